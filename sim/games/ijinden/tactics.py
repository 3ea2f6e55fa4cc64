"""Whom to attack with and whom to block with, from one model of how a defender blocks."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.abilities import Triggered
from sim.engine.cards import Card, Definition
from sim.engine.nodes import Node
from sim.engine.query import abilities, has, is_modified
from sim.engine.terms import ATTACKS, BATTLEFIELD, KEYWORDS, NOBODY, PHASE_BEGINS
from sim.engine.words.effects import Destroy, SetTapped
from sim.engine.words.selections import All, Some
from sim.engine.words.triggers import PhaseBegins
from sim.games.ijinden.appraisals import levies
from sim.games.ijinden.battle import (
    blockers_of,
    can_attack,
    evades,
    face_of,
    is_ready_to_block,
    pressure,
    standers,
)
from sim.games.ijinden.cards import Evasion
from sim.games.ijinden.judge import GAME_POINT, IjindenJudge
from sim.games.ijinden.terms import (
    ACTIVATES,
    CANNOT_ATTACK,
    END_PHASE,
    EVADES,
    LABEL_BITS,
    MANA,
    MORTAL,
    UNBEATABLE,
    WATCHER,
)

_MAX_BLOCKERS: Final = 60
"""How many are weighed at once, as the bits of a mask. The rest come up as these are assigned."""
_WIN: Final = 10 * GAME_POINT
_SPARED_BLOCKER: Final = 90
"""About what a defender loses by blocking with a card that does not survive."""


@final
class Fighter:
    def __init__(self, card: Card, power: i64, worth: i64) -> None:
        self.card = card
        self.power = power
        self.worth = worth
        """What its side loses if it loses."""
        self.needs: i64 = 1
        self.blockable_by: i64 = -1
        self.mortal = False
        self.bonus: i64 = 0
        """What its attack triggers are worth."""
        self.removes: i64 = 0
        """The blockers of which its attack triggers can destroy one."""
        self.blocks_later = False
        """Whether attacking costs its side a blocker in the next turn."""


def _count(mask: i64) -> i64:
    count: i64 = 0
    while mask:
        mask &= mask - 1
        count += 1
    return count


@final
class Defence:
    """Blocks the strongest attacker first, each as cheaply as leaves enough for the rest."""

    def __init__(self, blockers: list[Fighter]) -> None:
        self.blockers = blockers
        self.everyone: i64 = (1 << len(blockers)) - 1
        self.chosen: i64 = 0
        """The blockers of the attacker last looked at."""

    def can_hold(self, attackers: list[Fighter], start: i64, free: i64) -> bool:
        needed: i64 = 0
        for position in range(start, len(attackers)):
            able = attackers[position].blockable_by & free
            needed += attackers[position].needs
            if able != free and self._needs_within(attackers, start, free, able) > _count(able):
                return False
        return needed <= _count(free)

    def _needs_within(self, attackers: list[Fighter], start: i64, free: i64, able: i64) -> i64:
        needed: i64 = 0
        for position in range(start, len(attackers)):
            if attackers[position].blockable_by & free & ~able == 0:
                needed += attackers[position].needs
        return needed

    def block(self, attackers: list[Fighter], at: i64, free: i64, power: i64) -> i64:
        """Sets `chosen`, and gives the defender's gain. `power` is that of earlier blockers."""
        attacker = attackers[at]
        able = attacker.blockable_by & free
        best: i64 = -4 * _WIN
        best_gain: i64 = 0
        self.chosen = 0
        # Beyond the cheapest that make up the number, try each blocker and each pair of Ijin.
        for first in range(-1, len(self.blockers)):
            if first >= 0 and not self._is_new(able, first):
                continue
            for second in range(first, len(self.blockers) if first >= 0 else 0):
                pair = second != first
                if pair and not self._gang_up(attacker, able, first, second):
                    continue
                tried = i64(0) if first < 0 else 1 << first | 1 << second
                group = self._filled(attacker, able, tried)
                gain = self._gain(attacker, group, power)
                outlook = gain + self._easy_kills(attackers, at + 1, free & ~group)
                if outlook > best and not self.can_hold(attackers, at + 1, free & ~group):
                    outlook -= _WIN
                if outlook > best:
                    best, best_gain, self.chosen = outlook, gain, group
        return best_gain

    def _easy_kills(self, attackers: list[Fighter], start: i64, free: i64) -> i64:
        """What the free blockers could gain from later attackers that are weaker than they are."""
        gain: i64 = 0
        for at in range(start, len(attackers)):
            attacker = attackers[at]
            killer: i64 = -1
            for position in range(len(self.blockers)):
                power = self.blockers[position].power
                able = (attacker.blockable_by & free) >> position & 1 and power > attacker.power
                if able and (killer < 0 or power < self.blockers[killer].power):
                    killer = position
            if killer >= 0 and attacker.needs:
                free &= ~(1 << killer)
                gain += attacker.worth + _SPARED_BLOCKER
        return gain

    def _is_new(self, able: i64, position: i64) -> bool:
        """Whether it may block, and is no twin of the one before."""
        if able >> position & 1 == 0:
            return False
        if position == 0 or able >> (position - 1) & 1 == 0:
            return True
        blocker, before = self.blockers[position], self.blockers[position - 1]
        return blocker.power != before.power or blocker.worth != before.worth

    def _gang_up(self, attacker: Fighter, able: i64, first: i64, second: i64) -> bool:
        one, other = self.blockers[first].power, self.blockers[second].power
        return able >> second & 1 != 0 and max(one, other) < attacker.power <= one + other

    def _filled(self, attacker: Fighter, able: i64, group: i64) -> i64:
        missing = attacker.needs - _count(group)
        while missing > 0:
            missing -= 1
            cheapest: i64 = -1
            least: i64 = 0
            for position in range(len(self.blockers)):
                if (able & ~group) >> position & 1:
                    loss = _loss(attacker, self.blockers[position])
                    if cheapest < 0 or loss < least:
                        cheapest, least = position, loss
            if cheapest >= 0:
                group |= 1 << cheapest
        return group

    def _gain(self, attacker: Fighter, group: i64, power: i64) -> i64:
        gain: i64 = 0
        for position in range(len(self.blockers)):
            if group >> position & 1:
                blocker = self.blockers[position]
                power += blocker.power
                # Of two that do the job, keep the stronger for the next attacker.
                gain -= _loss(attacker, blocker) + 1 + blocker.power // 2000
        if _count(group) < attacker.needs:
            return gain - _WIN
        if power >= attacker.power:
            return gain + attacker.worth
        return gain - _WIN if attacker.mortal else gain


def _loss(attacker: Fighter, blocker: Fighter) -> i64:
    return blocker.worth if 0 < attacker.power >= blocker.power else i64(0)


@final
class Tactics:
    def __init__(self, judge: IjindenJudge) -> None:
        self.judge = judge
        self.game = judge.game
        self._attack_nodes: dict[Definition, list[Node]] = {}
        self._untappers: dict[Definition, bool] = {}

    def next_blocker(self) -> Card | None:
        """For the attacker that the defender is being asked about."""
        game = self.game
        frame = game.frame
        defence = self._defence(frame.controller)
        line = [
            self._attacker(game.cards[frame.picked.at(position)], defence)
            for position in range(frame.count, frame.picked.size)
        ]
        already = blockers_of(game, line[0].card)
        line[0].needs = max(0, line[0].needs - len(already))
        power = sum(game.power(card) for card in already if game.is_ijin(card))
        defence.block(line, 0, defence.everyone, power)
        for position, blocker in enumerate(defence.blockers):
            if defence.chosen >> position & 1:
                return blocker.card
        return None

    def next_attacker(self) -> Card | None:
        """One more for the best attack that includes those already declared."""
        game = self.game
        field = game.field(game.active)
        ready = [card for card in field if card.attacking or can_attack(game, card)]
        if not ready:
            return None
        defence = self._defence(1 - game.active)
        rests = self._untaps_at_end(field)
        squad: list[Fighter] = []
        for card in ready:
            _insert_by_power(squad, self._candidate(card, defence, rests))
        declared = [fighter for fighter in squad if fighter.card.attacking]
        margin = self._margin_next_turn()
        best = self._score(declared, defence, margin)
        choice: Card | None = None
        # Try each alone, and each with all that are stronger.
        for newcomer in squad:
            if not newcomer.card.attacking:
                alone = [f for f in squad if f is newcomer or f.card.attacking]
                score = self._score(alone, defence, margin)
                wave = [f for f in squad if f.power >= newcomer.power or f.card.attacking]
                if len(wave) > len(alone):
                    score = max(score, self._score(wave, defence, margin))
                if score > best:
                    best, choice = score, newcomer.card
        return choice

    def _score(self, squad: list[Fighter], defence: Defence, margin: i64) -> i64:
        """The attacker's gain. `margin` is the blockers that it has to spare in the next turn."""
        free = defence.everyone
        score: i64 = 0
        for attacker in squad:
            score += attacker.bonus
            margin -= attacker.blocks_later
            for position in range(len(defence.blockers) - 1, -1, -1):
                if (attacker.removes & free) >> position & 1:
                    free &= ~(1 << position)
                    margin += 1
                    break
        if not defence.can_hold(squad, 0, free):
            return _WIN + 100 * len(squad)
        for at, attacker in enumerate(squad):
            if attacker.needs:
                score -= defence.block(squad, at, free, 0)
                free &= ~defence.chosen
        return score - _danger(margin)

    def _margin_next_turn(self) -> i64:
        game = self.game
        seat = game.active
        margin: i64 = 0
        game.active = 1 - seat  # some abilities work only in one player's turn
        for card in game.zone(seat, BATTLEFIELD).cards:
            margin += is_ready_to_block(game, card)
        for card in game.zone(1 - seat, BATTLEFIELD).cards:
            if game.is_ijin(card) and not has(game, card, KEYWORDS, CANNOT_ATTACK):
                margin -= pressure(game, card)
                for node in self._nodes_on_attack(card.definition):
                    if isinstance(node, Destroy):
                        margin -= 1 if isinstance(node.selection, Some) else -_is_self(node)
        game.active = seat
        return margin

    def _defence(self, seat: i64) -> Defence:
        game = self.game
        blockers: list[Fighter] = []
        for card in game.zone(seat, BATTLEFIELD).cards:
            if is_ready_to_block(game, card) and len(blockers) < _MAX_BLOCKERS:
                card.blocks = seat  # as if it blocked, for its bonuses
                power = game.power(card) if game.is_ijin(card) else i64(0)
                card.blocks = NOBODY
                blockers.append(Fighter(card, power, self._stake(card)))
        if game.has_stand and seat == self.judge.seat:
            for card in standers(game, seat)[: _MAX_BLOCKERS - len(blockers)]:
                power = game.power(face_of(game, card))
                blockers.append(Fighter(card, power, self.judge.card_now(card)))
        return Defence(blockers)

    def _stake(self, card: Card) -> i64:
        return max(10, self.judge.body(card) - self.judge.legacy(card))

    def _attacker(self, card: Card, defence: Defence) -> Fighter:
        game = self.game
        safe = has(game, card, KEYWORDS, UNBEATABLE)
        fighter = Fighter(card, game.power(card), i64(0) if safe else self._stake(card))
        fighter.needs = pressure(game, card)
        fighter.mortal = has(game, card, KEYWORDS, MORTAL)
        evasive = any(isinstance(ability, Evasion) for ability in abilities(game, card))
        if evasive or is_modified(game, card, EVADES):
            for position, blocker in enumerate(defence.blockers):
                shown = face_of(game, blocker.card) if blocker.card.zone == MANA else blocker.card
                if evades(game, card, shown):
                    fighter.blockable_by &= ~(1 << position)
        return fighter

    def _candidate(self, card: Card, defence: Defence, rests: bool) -> Fighter:
        """The card as it would be if it attacked, with what its attack triggers would do."""
        game = self.game
        declared = card.attacking
        card.attacking = True
        fighter = self._attacker(card, defence)
        card.attacking = False
        fighter.bonus = self.judge.triggers(card, card.definition, ATTACKS)
        for ability in card.definition.abilities:
            if ability.label and ability.events() >> ATTACKS & 1:
                fighter.bonus += self.judge.onlookers(card, ACTIVATES, LABEL_BITS[ability.label])
        card.attacking = declared
        vigilant = rests or has(game, card, KEYWORDS, WATCHER)
        fighter.blocks_later = is_ready_to_block(game, card) and not vigilant
        for node in self._nodes_on_attack(card.definition):
            if isinstance(node, Destroy):
                selection = node.selection
                if _is_self(node):
                    fighter.needs = 0
                    fighter.bonus += levies(self.judge)
                elif isinstance(selection, Some) and fighter.bonus > 0:
                    for position, blocker in enumerate(defence.blockers):
                        if selection.selector.matches(game, card.scope(), blocker.card):
                            fighter.removes |= 1 << position
        return fighter

    def _nodes_on_attack(self, definition: Definition) -> list[Node]:
        if definition not in self._attack_nodes:
            self._attack_nodes[definition] = [
                node
                for ability in definition.abilities
                if isinstance(ability, Triggered) and ability.personal
                if ability.trigger.kinds >> ATTACKS & 1
                for node in ability.walk()
            ]
        return self._attack_nodes[definition]

    def _untaps_at_end(self, field: list[Card]) -> bool:
        for card in field:
            definition = card.definition
            if definition.events >> PHASE_BEGINS & 1:
                if definition not in self._untappers:
                    self._untappers[definition] = _untaps_all_at_end(definition)
                if self._untappers[definition]:
                    return True
        return False


def _untaps_all_at_end(definition: Definition) -> bool:
    for ability in definition.abilities:
        trigger = ability.trigger if isinstance(ability, Triggered) else None
        if isinstance(trigger, PhaseBegins) and trigger.phase == END_PHASE:
            for node in ability.walk():
                if isinstance(node, SetTapped) and not node.tapped:
                    return isinstance(node.selection, All)
    return False


def _is_self(destroy: Destroy) -> bool:
    selection = destroy.selection
    return isinstance(selection, All) and selection.selector.is_source()


def _danger(margin: i64) -> i64:
    """The risk in the next turn. With none to spare, one removal or one hasty Ijin wins."""
    if margin < 0:
        return GAME_POINT - 20 * margin
    return 220 if margin == 0 else 40 if margin == 1 else 0


def _insert_by_power(squad: list[Fighter], fighter: Fighter) -> None:
    position = len(squad)
    while position > 0 and squad[position - 1].power < fighter.power:
        position -= 1
    squad.insert(position, fighter)
