"""This module chooses attackers and blockers, from one model of how a defender blocks."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.index import lowest_bit
from sim.engine.query import abilities, has, is_modified, value
from sim.engine.terms import ABILITIES, ATTACKS, BATTLEFIELD, HAND, KEYWORDS, NOBODY
from sim.games.ijinden.player.defence import MAX_FIGHTERS, WIN, Defence, Fighter, count_of
from sim.games.ijinden.player.judge import IjindenJudge
from sim.games.ijinden.player.race import GAME_POINT
from sim.games.ijinden.player.synergies import worth_after_attacker_dies
from sim.games.ijinden.player.threats import pressure_of
from sim.games.ijinden.rules.battle import (
    ATTACKER_IN_QUESTION,
    can_attack,
    evades,
    face_of,
    is_ready_to_block,
    stand_blockers,
)
from sim.games.ijinden.rules.cards import Evasion
from sim.games.ijinden.terms import (
    ACTIVATES,
    CANNOT_ATTACK,
    LABEL_BITS,
    MANA,
    MORTAL,
    UNBEATABLE,
    WATCHER,
)

_UNKNOWN: Final = -1_000_000
_A_BLOCKER: Final = 90
"""What any blocker is worth beyond its card, since the game is lost when they run out."""
_A_WINNING_THREAT: Final = 380
"""An Ijin's extra worth for each blocker that it needs, if its side can win next turn."""


@final
class BattleReader:
    """This class reads the cards of a battle into a `Defence`."""

    def __init__(self, judge: IjindenJudge) -> None:
        self.judge: Final = judge
        self.game: Final = judge.game
        self.defence: Final = Defence()
        self._own_death_triggers: i64 = _UNKNOWN
        self._enemy_death_triggers: i64 = _UNKNOWN

    def begin(self) -> None:
        """Lines up the blockers, and no attacker yet."""
        game, defence = self.game, self.defence
        seat = 1 - game.active
        self._own_death_triggers = self._enemy_death_triggers = _UNKNOWN
        defence.attackers.size = defence.blockers.size = 0
        defence.reserves = defence.granted_pressure = defence.premium = 0
        guardian: i64 = _UNKNOWN
        for card in game.zone(seat, BATTLEFIELD).cards:
            if not is_ready_to_block(game, card):
                continue
            if defence.blockers.size == MAX_FIGHTERS:
                defence.reserves += 1
            elif game.is_ijin(card):
                card.blocks = seat  # as if it blocked, for its bonuses
                power = game.power(card)
                card.blocks = NOBODY
                self._add_blocker(card, power, self._loss_if_destroyed(card))
            else:
                if guardian == _UNKNOWN:
                    guardian = self.judge.body(card)
                self._add_blocker(card, 0, max(10, guardian - self.judge.legacy(card)))
        if game.has_stand and seat == self.judge.seat:
            for card in stand_blockers(game, seat):
                if defence.blockers.size < MAX_FIGHTERS:
                    power = game.power(face_of(game, card))
                    self._add_blocker(card, power, self.judge.card_now(card))
        defence.blockers.sort(1)

    def _add_blocker(self, card: Card, power: i64, worth: i64) -> None:
        blocker = self.defence.blockers.add(card, power)
        blocker.worth = worth + _A_BLOCKER
        keywords = i64(CANNOT_ATTACK) if card.face_down else value(self.game, card, KEYWORDS)
        blocker.threat = i64(0) if keywords & CANNOT_ATTACK else pressure_of(keywords)

    def add_attacker(self, card: Card) -> Fighter:
        """Adds an attacker. The card must be marked as attacking, for its bonuses."""
        game = self.game
        fighter = self.defence.attackers.add(card, game.power(card))
        keywords = value(game, card, KEYWORDS)
        fighter.needs = pressure_of(keywords)
        fighter.mortal = keywords & MORTAL != 0
        self.defence.line_up(fighter)
        if self._is_evasive(card):
            blockers = self.defence.blockers
            for position in range(blockers.size):
                blocker = blockers.at[position].card
                if evades(game, card, face_of(game, blocker) if blocker.zone == MANA else blocker):
                    fighter.able &= ~(1 << position)
        fighter.worth = i64(0) if keywords & UNBEATABLE else self._loss_if_destroyed(card)
        return fighter

    def value_rare_blockers(self) -> None:
        """Raises the worth of blockers that can stop an evasive attacker, for later turns too."""
        attackers, blockers = self.defence.attackers, self.defence.blockers
        for position in range(attackers.size):
            able = attackers.at[position].able
            if able != blockers.everyone:
                for blocker in range(blockers.size):
                    if able >> blocker & 1:
                        blockers.at[blocker].worth += _A_BLOCKER // count_of(able)
                return

    def _is_evasive(self, card: Card) -> bool:
        game, threats = self.game, self.judge.race.threats
        if threats.is_evasive(card, threats.profile(card.definition)):
            return True
        if not is_modified(game, card, ABILITIES):
            return False
        return any(isinstance(ability, Evasion) for ability in abilities(game, card))

    def _loss_if_destroyed(self, card: Card) -> i64:
        """Prices a death, taking other cards' triggers to be the same for all of a side's Ijin."""
        judge = self.judge
        own = card.controller == judge.seat
        death_triggers = self._own_death_triggers if own else self._enemy_death_triggers
        if death_triggers == _UNKNOWN:
            death_triggers = judge.death_triggers(card) // 2
            if own:
                self._own_death_triggers = death_triggers
            else:
                self._enemy_death_triggers = death_triggers
        return max(10, judge.body(card) - judge.worth_when_destroyed(card) - death_triggers)


def _strongest(blockers: i64) -> i64:
    while blockers & blockers - 1:
        blockers &= blockers - 1
    return blockers


def next_blocker(reader: BattleReader) -> Card | None:
    """Returns the next blocker for the attacker that the defender is being asked about."""
    game, defence = reader.game, reader.defence
    frame = game.frame
    attacker = game.cards[frame.picked.at(frame[ATTACKER_IN_QUESTION])]
    needs = pressure_of(value(game, attacker, KEYWORDS))
    power: i64 = 0
    filled = False
    for card in game.zone(frame.controller, BATTLEFIELD).cards:
        if card.blocks == attacker.index:
            needs -= 1
            if game.is_ijin(card):
                power += game.power(card)
            else:
                filled = True  # guardians come last, to make up the number
    if needs <= 0 and (filled or power >= game.power(attacker)):
        return None
    counterattack = reader.judge.race.spare_blockers(game.active)
    reader.judge.ignores_lethal = True
    reader.begin()
    for position in range(
        frame[ATTACKER_IN_QUESTION],
        min(frame.picked.size, frame[ATTACKER_IN_QUESTION] + MAX_FIGHTERS),
    ):
        reader.add_attacker(game.cards[frame.picked.at(position)])
    reader.value_rare_blockers()
    defence.premium = _A_WINNING_THREAT if counterattack < 0 else 80 if counterattack == 0 else 0
    first = defence.attackers.at[0]
    first.needs = max(0, needs)
    defence.block(first, defence.attackers.everyone - 1, defence.blockers.everyone, power)
    for position in range(defence.blockers.size - 1, -1, -1):
        if defence.chosen >> position & 1:
            return defence.blockers.at[position].card
    return None


@final
class AttackPlanner:
    """This class plans a whole attack, weighing what it wins against the counterattack.

    The plan owes nothing to who is already declared, so it can be kept from one declaration to
    the next and still be what a fresh agent would make.
    """

    def __init__(self, reader: BattleReader) -> None:
        self.reader: Final = reader
        self.judge: Final = reader.judge
        self.game: Final = reader.game
        self.defence: Final = reader.defence
        self._plan: i64 = 0
        self._planned_at: i64 = NOBODY
        """The game's count of decisions when the plan was last used."""
        self._margin: i64 = 0
        """The blockers to spare in the next turn, if nobody attacks and none is removed."""
        self._ceiling: i64 = 0
        self._home_blockers: i64 = 0
        """The attackers that could block in the next turn, if they stayed home."""
        self._removers: i64 = 0
        self._removable: i64 = 0
        """The home blockers that the enemy's attack triggers can remove."""
        self._removable_at_home: i64 = 0
        self._risk: i64 = 0
        """The chance of a surprise from the enemy's hand, in percent."""

    def forget(self) -> None:
        self._planned_at = NOBODY

    def next_attacker(self, continuing: bool) -> Card | None:
        """Returns one more attacker for the best attack that includes the declared ones."""
        game, attackers = self.game, self.defence.attackers
        if not (continuing and self._planned_at == game.decisions - 1):
            ready = [c for c in game.field(game.active) if c.attacking or can_attack(game, c)]
            if not ready:
                return None
            self._read_position(ready)
            self._plan = self._best_squad(0)
        self._planned_at = game.decisions
        declared: i64 = 0
        for position in range(attackers.size):
            if attackers.at[position].card.attacking:
                declared |= 1 << position
        squad = self._best_squad(declared) if declared & ~self._plan else self._plan
        if squad != declared:
            return attackers.at[lowest_bit(squad & ~declared)].card
        if attackers.size == MAX_FIGHTERS and squad == attackers.everyone:
            return next((card for card in game.field(game.active) if can_attack(game, card)), None)
        return None

    def _best_squad(self, declared: i64) -> i64:
        """Tries each attacker with all stronger ones, and then adding or dropping each once."""
        attackers = self.defence.attackers
        squad = declared
        best = self._score(squad)
        for last in range(attackers.size):
            wave = declared | (2 << last) - 1
            if declared >> last & 1 == 0 and (score := self._score(wave)) > best:
                squad, best = wave, score
        if best < WIN:
            for position in range(attackers.size):
                other = squad ^ 1 << position
                is_wave = other & other + 1 == 0 and declared == 0
                is_new = declared >> position & 1 == 0 and not is_wave
                if is_new and (score := self._score(other)) > best:
                    squad, best = other, score
        return squad

    def _score(self, squad: i64) -> i64:
        defence = self.defence
        free = fewest = defence.blockers.everyone  # to win, any price is paid for a removal
        removable = self._removable_at_home + count_of(self._removable & ~squad)
        margin = (
            self._margin - count_of(squad & self._home_blockers) - min(removable, self._removers)
        )
        score: i64 = 0
        defence.granted_pressure = 0
        rest = squad
        while rest:
            attacker = defence.attackers.at[lowest_bit(rest)]
            rest &= rest - 1
            score += attacker.bonus
            defence.granted_pressure = max(defence.granted_pressure, attacker.granted_pressure)
            removal_target = _strongest(attacker.removes & fewest)
            fewest ^= removal_target
            if removal_target and attacker.bonus > 0:
                free ^= removal_target
                margin += defence.blockers.at[lowest_bit(removal_target)].threat
            elif attacker.removes_non_blocker:
                margin += 1
        if not defence.can_hold(squad, fewest):
            return WIN + 100 * count_of(squad)
        defence.premium = _A_WINNING_THREAT if margin < 0 else i64(0)
        rest = squad
        while rest:
            attacker = defence.attackers.at[lowest_bit(rest)]
            rest &= rest - 1
            if attacker.needs:
                score -= defence.block(attacker, rest, free, 0)
                free &= ~defence.chosen
                fallen = self._threat_of(defence.chosen & attacker.victims)
                score -= defence.premium * fallen
                margin += fallen
        return min(WIN - 1, score - self._danger(min(margin, self._ceiling)))

    def _threat_of(self, blockers: i64) -> i64:
        threat: i64 = 0
        while blockers:
            threat += self.defence.blockers.at[lowest_bit(blockers)].threat
            blockers &= blockers - 1
        return threat

    def _danger(self, margin: i64) -> i64:
        """Prices the counterattack. With no blocker to spare, a removal or a hasty Ijin wins."""
        if margin < 0:
            return GAME_POINT - 15 * margin
        if margin == 0:
            return 130 + 9 * self._risk // 2
        return 30 + self._risk // 2 if margin == 1 else i64(10 if margin == 2 else 0)

    def _read_position(self, ready: list[Card]) -> None:
        """Takes in the position as it was before the first attacker was declared."""
        game, judge = self.game, self.judge
        declared = [card for card in ready if card.attacking]
        battled, game.battled = game.battled, False
        for card in declared:
            card.attacking = False
        judge.take_seat(game.active)
        judge.ignores_lethal = True
        self.reader.begin()
        for card in ready:
            if self.defence.attackers.size < MAX_FIGHTERS:
                self._add_candidate(card)
        self.defence.attackers.sort(-1)
        self.reader.value_rare_blockers()
        self._read_next_turn()
        game.battled = battled
        for card in declared:
            card.attacking = True

    def _add_candidate(self, card: Card) -> None:
        """Adds the card as it would be if it attacked, with what its attack triggers would do."""
        card.attacking = True
        fighter = self.reader.add_attacker(card)
        card.attacking = False
        fighter.bonus = fighter.removes = fighter.granted_pressure = 0
        fighter.removes_non_blocker = False
        if card.definition.events >> ATTACKS & 1:
            self._read_triggers(fighter)

    def _read_triggers(self, fighter: Fighter) -> None:
        game, judge, card = self.game, self.judge, fighter.card
        fighter.bonus = judge.triggers(card, card.definition, ATTACKS) // 2
        for ability in card.definition.abilities:
            if ability.label and ability.events() >> ATTACKS & 1:
                fighter.bonus += judge.other_triggers(card, ACTIVATES, LABEL_BITS[ability.label])
        profile = judge.race.threats.profile(card.definition)
        fighter.granted_pressure = judge.race.threats.granted_pressure(card, profile)
        if profile.destroys_itself:
            fighter.needs = 0
            fighter.bonus += worth_after_attacker_dies(judge)
        removal_target = profile.removal_target
        if removal_target is not None and judge.race.threats.can_pay(card, profile):
            blockers = self.defence.blockers
            for position in range(blockers.size):
                if removal_target.matches(game, card.scope(), blockers.at[position].card):
                    fighter.removes |= 1 << position
            for other in game.zone(1 - game.active, BATTLEFIELD).cards:
                if fighter.bonus > 0 and other.tapped and game.is_ijin(other):
                    fighter.removes_non_blocker = (
                        fighter.removes_non_blocker
                        or removal_target.matches(game, card.scope(), other)
                    )

    def _read_next_turn(self) -> None:
        game, threats, attackers = self.game, self.judge.race.threats, self.defence.attackers
        seat = game.active
        game.active = 1 - seat  # some abilities work only in one player's turn
        threats.measure(seat, False)
        self._margin, self._ceiling = threats.spare, threats.ceiling
        self._removers = len(threats.removers)
        self._home_blockers = self._removable = self._removable_at_home = 0
        untaps_at_end = False
        for card in game.zone(seat, BATTLEFIELD).cards:
            untaps_at_end = untaps_at_end or (
                not card.face_down and threats.profile(card.definition).untaps_at_end
            )
            if self._removers and threats.is_removable(card) and is_ready_to_block(game, card):
                self._removable_at_home += 1
        for position in range(i64(0) if untaps_at_end else attackers.size):
            card = attackers.at[position].card
            if is_ready_to_block(game, card) and not has(game, card, KEYWORDS, WATCHER):
                self._home_blockers |= 1 << position
                if self._removers and threats.is_removable(card):
                    self._removable |= 1 << position
                    self._removable_at_home -= 1
        game.active = seat
        cards = 1 + game.zone(1 - seat, HAND).size
        self._risk = min(100, cards * threats.surprises(1 - seat))
