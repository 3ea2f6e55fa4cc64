"""This module plans the team's attack. The enemy never blocks, so it asks who is needed at home."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from sim.engine.actions import ACCEPT, PASS, action
from sim.engine.cards import Card
from sim.engine.terms import FOREVER, NOBODY
from sim.games.city.player import ability_worth
from sim.games.city.player.fights import DESPERATE, Squad, block_gain, enlist, stopped
from sim.games.city.player.judge import CityJudge
from sim.magic.rules.combat import can_attack, can_block, is_ready_to_block
from sim.magic.terms import ATTACK, CANNOT_ATTACK, DEFENDER, DOES_NOT_UNTAP, MENACE, VIGILANCE

_CANNOT_COME: Final = DEFENDER | CANNOT_ATTACK


@final
class Guard:
    """A guard is a squad that could block the enemy's next attack, with its best block."""

    def __init__(self, squad: Squad, price: i64) -> None:
        self.squad = squad
        self.price = price
        """What one of the squad gives up by staying at home."""
        self.left = squad.size()
        self.victim: Squad | None = None
        self.gain: i64 = 0


@final
class AttackPlan:
    """The plan is made for all the players at once, as the first of them is asked."""

    def __init__(self, judge: CityJudge) -> None:
        self.judge: Final = judge
        self.game: Final = judge.game
        self._reading: i64 = NOBODY
        self._going: list[list[Card]] = []
        """Each seat's attackers, the next one last."""
        self._holding_back: i64 = 0
        """A bit for each seat that keeps at home a creature which could attack."""
        self._staying: list[Card] = []
        """The guards on which the plan counts, though they could attack."""
        self._seat_asked: i64 = NOBODY

    def next_attacker(self) -> i64:
        game = self.game
        if self._reading != self.judge.reading or self._has_a_teammate_strayed():
            self._reading = self.judge.reading
            self._plan()
        self._seat_asked = game.decider
        going = self._going[game.decider]
        while going:
            if self._holding_back >> game.decider & 1 == 0 and game.options.has(ACCEPT):
                return ACCEPT
            option = action(ATTACK, going[-1].index)
            if game.options.has(option):
                return option
            going.pop()
        return PASS

    def _has_a_teammate_strayed(self) -> bool:
        is_new_seat = self._seat_asked != self.game.decider
        return is_new_seat and any(card.attacking for card in self._staying)

    def _plan(self) -> None:
        game = self.game
        squads: list[Squad] = []
        for seat in range(game.enemy):
            for card in game.field(seat):
                if not card.tapped and game.is_creature(card):
                    enlist(game, squads, card)
        is_lethal = self._is_lethal(squads)
        guards: list[Guard] = []
        willing: list[Squad] = []
        self._holding_back, self._staying = 0, []
        for squad in squads:
            card, gain = squad.card, i64(0)
            if card.controller >= game.decider and not card.attacking and can_attack(game, card):
                gain = 1 if is_lethal else self._attack_gain(card)
                if gain > 0:
                    willing.append(squad)
                else:
                    self._holding_back |= 1 << card.controller
            if not is_lethal and self._could_guard(card):
                is_vigilant = game.has_keyword(card, VIGILANCE)
                guards.append(Guard(squad, i64(0) if is_vigilant else max(gain, 0)))
        if willing and guards:
            self._keep_guards_home(guards)
        self._going = [[] for _ in range(game.enemy)]
        # Of like creatures the first is on offer, so those that stay must be the last.
        while willing:
            cards = willing.pop().cards
            while cards:
                self._going[cards[-1].controller].append(cards[-1])
                cards.pop()

    def _is_lethal(self, squads: list[Squad]) -> bool:
        race = self.judge.race
        if race.is_won():
            return True
        damage = race.ready_power
        for squad in squads:
            if race.will_attack(squad.card):
                boost = ability_worth.boosts_on_attacking(self.judge, squad.card)
                damage += squad.size() * (boost // self.judge.damage_price)
        return damage >= self.game.boss_hp

    def _attack_gain(self, card: Card) -> i64:
        judge = self.judge
        return judge.missed_combat(card) + ability_worth.on_attacking(judge, card)

    def _could_guard(self, card: Card) -> bool:
        game = self.game
        if card.attacking and not game.has_keyword(card, VIGILANCE):
            return False
        return is_ready_to_block(game, card) and not ability_worth.leaves_at_end_of_turn(game, card)

    def _keep_guards_home(self, guards: list[Guard]) -> None:
        """Plays out the best blocks of the next attack, and takes the blockers off this one."""
        game, judge = self.game, self.judge
        threats = self._threats()
        if len(threats) == 0 and not game.enemy_haste:
            return
        allowed = vec[i64]([game.dispatch] * game.seats)
        allowed[judge.next_defender()] = FOREVER
        incoming: i64 = 0
        for threat in threats:
            incoming += threat.size() * judge.fighter(threat).damage()
        price: i64 = 0
        while True:
            # Whatever the enemy reveals first can more than double its attack.
            is_desperate = 5 * incoming >= 2 * game.citizens() + 10
            former, price = price, i64(DESPERATE) if is_desperate else judge.life_price
            best: Guard | None = None
            is_anyone_torn = False
            for guard in guards:
                if guard.left > 0 and allowed[guard.squad.card.controller] > 0:
                    victim = guard.victim
                    if price != former or (victim is not None and victim.size() == 0):
                        self._aim(guard, threats, price)
                    if guard.gain > (i64(0) if best is None else best.gain):
                        best = guard
                    is_anyone_torn = is_anyone_torn or (guard.gain > 0 and guard.price > 0)
            if best is None or best.victim is None or not is_anyone_torn:
                self._keep_spares_home(guards, allowed)
                return
            self._post(best, allowed)
            best.victim.cards.pop()
            incoming -= stopped(game, judge.fighter(best.squad), judge.fighter(best.victim))

    def _keep_spares_home(self, guards: list[Guard], allowed: vec[i64]) -> None:
        """Keeps a few cheap guards for what the enemy has yet to reveal, each worth less."""
        worth = self.judge.life_price
        while True:
            best: Guard | None = None
            for guard in guards:
                is_free = guard.left > 0 and allowed[guard.squad.card.controller] > 0
                if is_free and guard.price < (worth if best is None else best.price):
                    best = guard
            if best is None:
                return
            self._post(best, allowed)
            worth = worth * 2 // 3

    def _post(self, guard: Guard, allowed: vec[i64]) -> None:
        seat = guard.squad.card.controller
        if guard.price:
            self._staying.append(guard.squad.cards.pop())
            self._holding_back |= 1 << seat
        guard.left -= 1
        allowed[seat] -= 1

    def _aim(self, guard: Guard, threats: list[Squad], life_price: i64) -> None:
        game, blocker = self.game, self.judge.fighter(guard.squad)
        guard.victim, guard.gain = None, 0
        for threat in threats:
            if threat.size() > 0 and can_block(game, blocker.card, threat.card):
                attacker = self.judge.fighter(threat)
                gain = block_gain(game, blocker, attacker, life_price)
                gain = (gain // 2 if attacker.keywords & MENACE else gain) - guard.price
                if gain > guard.gain:
                    guard.victim, guard.gain = threat, gain

    def _threats(self) -> list[Squad]:
        game = self.game
        threats: list[Squad] = []
        for card in game.field(game.enemy):
            held: i64 = _CANNOT_COME | DOES_NOT_UNTAP if card.tapped else _CANNOT_COME
            if game.is_creature(card) and not game.has_keyword(card, held):
                enlist(game, threats, card)
        return threats
