"""This module decides who attacks the boss, who stays at home, and who blocks what."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import ACCEPT, PASS, action, card_of, verb_of
from sim.engine.cards import Card
from sim.engine.knowledge import look_alike
from sim.engine.terms import FOREVER
from sim.games.city.player import ability_worth
from sim.games.city.player.boosts import damage_through
from sim.games.city.player.fights import Fighter, block_gain, exchange, kills, stopped
from sim.games.city.player.judge import CityJudge
from sim.games.city.player.prices import HP
from sim.games.city.rules.race import is_plain_twin
from sim.magic.rules.cards import magic_card
from sim.magic.rules.combat import (
    LAST_PICKED,
    WHAT_IT_BLOCKS,
    WHO_HELPS,
    attackers,
    can_attack,
    can_block,
    distinct_attackers,
    free_blockers,
    is_ready_to_block,
    may_block,
    needs_two,
)
from sim.magic.terms import (
    ATTACK,
    BLOCK,
    CANNOT_ATTACK,
    DEFENDER,
    DOES_NOT_UNTAP,
    MENACE,
    TRAMPLE,
    VIGILANCE,
)

_DESPERATE: Final = 10_000
"""The price of life while an attack would be lethal."""
_SECOND_BLOCKER: Final = 30
_MOST_FIGHTS: Final = 12
"""The most blocked attackers, strongest first, that are weighed for further blockers."""


@final
class Tactics:
    def __init__(self, judge: CityJudge) -> None:
        self.judge = judge
        self.game = judge.game

    # Attacking. The enemy never blocks, so the only question is who is needed at home.

    def next_attacker(self) -> i64:
        game = self.game
        lethal = self.judge.race.is_won() or self._triggers_make_it_lethal()
        guards = [] if lethal else self._guards()
        able = [c for c in game.field(game.decider) if not c.attacking and can_attack(game, c)]
        going = [c for c in able if c not in guards and (lethal or self._attack_gain(c) > 0)]
        if len(going) == 0:
            return PASS
        if len(going) == len(able) and game.options.has(ACCEPT):
            return ACCEPT
        for position in range(game.options.size):
            option = game.options.at(position)
            if verb_of(option) == ATTACK and self._stands_for(option, going[0]):
                return option
        return PASS

    def _triggers_make_it_lethal(self) -> bool:
        game, race = self.game, self.judge.race
        damage = race.ready_power
        for seat in range(game.enemy):
            for card in game.field(seat):
                if game.is_creature(card) and race.will_attack(card):
                    damage += ability_worth.boosts_on_attacking(self.judge, card) // HP
        return damage >= game.boss_hp

    def _stands_for(self, option: i64, card: Card) -> bool:
        offered = self.game.cards[card_of(option)]
        return offered is card or look_alike(self.game, self.game.decider, offered, card)

    def _attack_gain(self, card: Card) -> i64:
        return HP * self.judge.race.offense(card) + ability_worth.on_attacking(self.judge, card)

    def _guards(self) -> list[Card]:
        """Returns the creatures to keep home, by playing out the best blocks of the next attack."""
        game, judge = self.game, self.judge
        threats = self._threats()
        if len(threats) == 0:
            return []
        defender = judge.next_defender()
        blockers = self._possible_guards()
        allowed = [
            FOREVER if seat == defender else int(game.dispatch) for seat in range(game.seats)
        ]
        incoming: i64 = 0
        for threat in threats:
            incoming += threat.copies * threat.damage()
        guards: list[Card] = []
        while True:
            # Whatever the enemy reveals first tends to make its attack stronger.
            price = _DESPERATE if 4 * incoming >= 3 * game.citizens() + 8 else judge.life_price
            best: Fighter | None = None
            victim = threats[0]
            most: i64 = 0
            for blocker in blockers:
                if blocker.copies > 0 and allowed[blocker.card.controller] > 0:
                    for threat in threats:
                        if threat.copies > 0 and can_block(game, blocker.card, threat.card):
                            gain = block_gain(game, blocker, threat, price)
                            gain = (gain // 2 if threat.keywords & MENACE else gain) - blocker.price
                            if gain > most:
                                best, victim, most = blocker, threat, gain
            if best is None:
                return guards
            if best.price:
                guards.append(best.card)
            best.copies = 0
            victim.copies -= 1
            allowed[best.card.controller] -= 1
            incoming -= stopped(game, best, victim)

    def _threats(self) -> list[Fighter]:
        game = self.game
        threats: list[Fighter] = []
        for card in game.field(game.enemy):
            for threat in threats:
                if is_plain_twin(threat.card, card):
                    threat.copies += 1
                    break
            else:
                held = DEFENDER | CANNOT_ATTACK | (DOES_NOT_UNTAP if card.tapped else 0)
                if game.is_creature(card) and game.keywords(card) & held == 0:
                    threats.append(self._fighter(card))
        return threats

    def _possible_guards(self) -> list[Fighter]:
        """Returns the possible blockers.

        One that could still attack has that attack as its price.
        """
        game = self.game
        found: list[Fighter] = []
        for seat in range(game.enemy):
            for card in game.field(seat):
                vigilant = game.is_creature(card) and game.keywords(card) & VIGILANCE != 0
                stays = (
                    vigilant or not card.attacking
                ) and not ability_worth.leaves_at_end_of_turn(game, card)
                if stays and is_ready_to_block(game, card):
                    fighter = self._fighter(card)
                    if seat >= game.decider and not vigilant and can_attack(game, card):
                        fighter.price = max(self._attack_gain(card), 1)
                    found.append(fighter)
        return found

    def _fighter(self, card: Card) -> Fighter:
        fighter = Fighter(self.game, card)
        fighter.worth = self.judge.death(card)
        return fighter

    # Blocking.

    def next_block(self) -> i64:
        game = self.game
        frame = game.frame
        price = _DESPERATE if self._incoming() >= game.citizens() else self.judge.life_price
        last = game.cards[frame[LAST_PICKED]]
        if frame.step == WHAT_IT_BLOCKS:
            return self._best_attacker(self._fighter(last), price)
        threats = [last] if frame.step == WHO_HELPS else self._worth_blocking()
        fighters = [self._fighter(card) for card in threats]
        free = free_blockers(game)
        best: i64 = PASS
        most = i64(-FOREVER) if frame.step == WHO_HELPS else i64(0)
        for position in range(game.options.size):
            option = game.options.at(position)
            if option == PASS:
                continue
            blocker = self._fighter(game.cards[card_of(option)])
            for attacker in fighters:
                if may_block(game, blocker.card, attacker.card, free):
                    # Of two that do as well, the lesser goes first.
                    gain = 64 * self._gain(blocker, attacker, price) - min(blocker.health, 63)
                    if gain > most:
                        best, most = option, gain
        return best

    def _worth_blocking(self) -> list[Card]:
        kinds = distinct_attackers(self.game)
        if len(kinds) <= _MOST_FIGHTS:
            return kinds
        blocked = [card for card in kinds if magic_card(card).blocked]
        blocked.sort(key=self.game.power, reverse=True)
        return [card for card in kinds if not magic_card(card).blocked] + blocked[:_MOST_FIGHTS]

    def _best_attacker(self, blocker: Fighter, price: i64) -> i64:
        game = self.game
        best, most = game.options.at(0), i64(-FOREVER)
        for card in self._worth_blocking():
            option = action(BLOCK, card.index)
            if game.options.has(option):
                gain = self._gain(blocker, self._fighter(card), price)
                if gain > most:
                    best, most = option, gain
        return best

    def _incoming(self) -> i64:
        game = self.game
        if self.judge.race.enemy_power < game.citizens():
            return 0
        total: i64 = 0
        for card in attackers(game):
            total += damage_through(game, Fighter(game, card))
        return total

    def _gain(self, blocker: Fighter, attacker: Fighter, price: i64) -> i64:
        game = self.game
        if not magic_card(attacker.card).blocked:
            gain = block_gain(game, blocker, attacker, price)
            return gain - _SECOND_BLOCKER if needs_two(game, attacker.card) else gain
        rest = Fighter(game, attacker.card)
        rest.worth = attacker.worth
        for card in game.blockers_of(attacker.card):
            earlier = Fighter(game, card)
            if kills(game, earlier, rest):
                rest.worth = 0
            rest.health -= earlier.damage()
        gain = exchange(game, blocker, rest)
        if attacker.keywords & TRAMPLE:
            gain += price * min(damage_through(game, attacker), blocker.health)
        return gain
