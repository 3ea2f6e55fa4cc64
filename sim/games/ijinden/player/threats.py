"""How near an attack with everything comes to winning, its triggers and evasion included."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.abilities import Ability, Static, Triggered
from sim.engine.cards import Card, Definition
from sim.engine.nodes import Effect, Node, Selector
from sim.engine.query import is_modified, value
from sim.engine.terms import ATTACKS, BATTLEFIELD, KEYWORDS
from sim.engine.words.control import Choose
from sim.engine.words.effects import Destroy, Put, SetTapped
from sim.engine.words.selections import All, OnCards, Some
from sim.engine.words.triggers import PhaseBegins
from sim.games.ijinden.rules.battle import can_attack, evades, is_ready_to_block
from sim.games.ijinden.rules.cards import Evasion
from sim.games.ijinden.rules.state import Ijinden
from sim.games.ijinden.rules.timing import Activation
from sim.games.ijinden.terms import (
    CANNOT_ATTACK,
    DOUBLE_PRESSURE,
    END_PHASE,
    EVADES,
    HASTE,
    QUADRUPLE_PRESSURE,
    TRIPLE_PRESSURE,
)

PLENTY: Final = 99


def pressure_of(keywords: i64) -> i64:
    if keywords & QUADRUPLE_PRESSURE:
        return 4
    return 3 if keywords & TRIPLE_PRESSURE else 2 if keywords & DOUBLE_PRESSURE else 1


@final
class Temper:
    """What a card's printed abilities do in a battle, read once from their trees."""

    def __init__(self, definition: Definition) -> None:
        self.prey: Selector | None = None
        """The cards of which it removes one as it attacks."""
        self.falls = False
        """Whether it destroys itself as it attacks."""
        self.rally: i64 = 0
        """The pressure that it gives to its side as it attacks."""
        self.on_attack: Effect | None = None
        """The effect that does these things, and whose cost they depend on."""
        self.rests = False
        """Whether it untaps its side at the end of the turn."""
        self.evasive = False
        self.surprises = definition.stats[KEYWORDS] & HASTE != 0
        """Whether it can upset a count of blockers in the turn in which it is played."""
        for ability in definition.abilities:
            self.evasive |= isinstance(ability, Evasion)
            self.rests |= _untaps_all_at_end(ability)
            if (
                isinstance(ability, Triggered)
                and ability.personal
                and ability.events() >> ATTACKS & 1
            ):
                self._read_attack(ability)
            elif not ability.needs_index():
                self.surprises |= any(_prey_of(node) is not None for node in ability.walk())

    def _read_attack(self, ability: Triggered) -> None:
        effect = ability.effect
        self.on_attack = effect.body if isinstance(effect, Activation) else effect
        for node in ability.walk():
            if self.prey is None:
                self.prey = _prey_of(node)
            if isinstance(node, Destroy) and isinstance(node.selection, All):
                self.falls |= node.selection.selector.is_source()
            if isinstance(node, Static) and not node.personal:
                needs = pressure_of(node.modifier.plain_keywords())
                if needs > 1:
                    self.rally = needs


def _removes(node: Node) -> bool:
    return isinstance(node, Destroy | Put) or (isinstance(node, SetTapped) and node.tapped)


def _prey_of(node: Node) -> Selector | None:
    if isinstance(node, OnCards) and isinstance(node.selection, Some):
        chooses = isinstance(node, Choose) and any(_removes(part) for part in node.effect.walk())
        if (chooses or _removes(node)) and node.selection.selector.leaning() <= 0:
            return node.selection.selector
    return None


def _untaps_all_at_end(ability: Ability) -> bool:
    trigger = ability.trigger if isinstance(ability, Triggered) else None
    if isinstance(trigger, PhaseBegins) and trigger.phase == END_PHASE:
        for node in ability.walk():
            if isinstance(node, SetTapped) and not node.tapped:
                return isinstance(node.selection, All)
    return False


@final
class Threats:
    """Call `measure`, and read the fields."""

    def __init__(self, game: Ijinden) -> None:
        self.game = game
        self._tempers = {definition: Temper(definition) for definition in game.ranked}
        self._surprises = [sum(self.temper(card).surprises for card in deck) for deck in game.lists]
        self.spare: i64 = 0
        """The blockers, less those that the attackers need."""
        self.ceiling: i64 = PLENTY
        """The same for the evasive attacker that is hardest to block, alone."""
        self.hunters: list[Card] = []
        """The attackers that remove a card."""

    def temper(self, definition: Definition) -> Temper:
        temper = self._tempers.get(definition)
        if temper is None:
            temper = self._tempers[definition] = Temper(definition)
        return temper

    def surprises(self, seat: i64) -> i64:
        """The percentage of the seat's deck list that `surprises`."""
        return 100 * self._surprises[seat] // max(1, len(self.game.lists[seat]))

    def rally(self, attacker: Card, temper: Temper) -> i64:
        return temper.rally if temper.rally and self.can_pay(attacker, temper) else i64(0)

    def can_pay(self, attacker: Card, temper: Temper) -> bool:
        effect = temper.on_attack
        return effect is not None and effect.possible(self.game, attacker.scope())

    def is_evasive(self, attacker: Card, temper: Temper) -> bool:
        return temper.evasive or is_modified(self.game, attacker, EVADES)

    def spare_blockers(self, seat: i64, this_turn: bool) -> i64:
        """Below 0, the attack wins."""
        self.measure(seat, this_turn)
        hunted: i64 = 0
        if self.hunters:
            for card in self.game.zone(seat, BATTLEFIELD).cards:
                if self.is_hunted(card) and is_ready_to_block(self.game, card):
                    hunted += 1
        return min(self.spare - min(hunted, len(self.hunters)), self.ceiling)

    def measure(self, seat: i64, this_turn: bool) -> None:
        """Of an attack on the seat, in this turn or in its opponent's next."""
        game = self.game
        blockers: i64 = 0
        for card in game.zone(seat, BATTLEFIELD).cards:
            if is_ready_to_block(game, card):
                blockers += 1
        self.ceiling = PLENTY
        if self.hunters:
            self.hunters.clear()
        count: i64 = 0
        needed: i64 = 0
        rally: i64 = 0
        for card in game.zone(1 - seat, BATTLEFIELD).cards:
            if not (can_attack(game, card) if this_turn else game.is_ijin(card)):
                continue
            keywords = value(game, card, KEYWORDS)
            temper = self.temper(card.definition)
            if keywords & CANNOT_ATTACK:
                continue
            if temper.prey is not None and self.can_pay(card, temper):
                self.hunters.append(card)
            if not temper.falls:
                count += 1
                needed += pressure_of(keywords)
                rally = max(rally, self.rally(card, temper))
                if self.is_evasive(card, temper):
                    able = self._able_to_block(seat, card)
                    self.ceiling = min(self.ceiling, able - pressure_of(keywords))
        self.spare = blockers - max(needed, rally * count)

    def is_hunted(self, card: Card) -> bool:
        for hunter in self.hunters:
            prey = self.temper(hunter.definition).prey
            if prey is not None and prey.matches(self.game, hunter.scope(), card):
                return True
        return False

    def _able_to_block(self, seat: i64, attacker: Card) -> i64:
        able: i64 = 0
        for card in self.game.zone(seat, BATTLEFIELD).cards:
            if is_ready_to_block(self.game, card) and not evades(self.game, attacker, card):
                able += 1
        return able
