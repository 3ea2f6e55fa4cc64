"""This module measures how near an all-out attack comes to winning, with triggers and evasion."""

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
    LEGACY,
    QUADRUPLE_PRESSURE,
    TRIPLE_PRESSURE,
)

PLENTY: Final = 99


def pressure_of(keywords: i64) -> i64:
    if keywords & QUADRUPLE_PRESSURE:
        return 4
    return 3 if keywords & TRIPLE_PRESSURE else 2 if keywords & DOUBLE_PRESSURE else 1


@final
class BattleProfile:
    """A profile says what a card's printed abilities do in a battle. It is read once."""

    def __init__(self, definition: Definition) -> None:
        self.removal_target: Selector | None = None
        """The cards of which this card removes one as it attacks."""
        self.destroys_itself = False
        """Whether the card destroys itself as it attacks."""
        self.granted_pressure: i64 = 0
        """The pressure that the card gives to its side as it attacks."""
        self.on_attack: Effect | None = None
        """The effect of the card's attack trigger, on whose cost the fields above depend."""
        self.untaps_at_end = False
        """Whether the card untaps its side at the end of the turn."""
        self.evasive = False
        self.has_legacy = any(ability.label == LEGACY for ability in definition.abilities)
        self.surprises = definition.stats[KEYWORDS] & HASTE != 0
        """Whether the card can upset a count of blockers in the turn in which it is played."""
        for ability in definition.abilities:
            self.evasive |= isinstance(ability, Evasion)
            self.untaps_at_end |= _untaps_all_at_end(ability)
            if (
                isinstance(ability, Triggered)
                and ability.self_only
                and ability.events() >> ATTACKS & 1
            ):
                self._read_attack(ability)
            elif not ability.needs_index():
                self.surprises |= any(
                    _removal_target_of(node) is not None for node in ability.walk()
                )

    def _read_attack(self, ability: Triggered) -> None:
        effect = ability.effect
        self.on_attack = effect.body if isinstance(effect, Activation) else effect
        for node in ability.walk():
            if self.removal_target is None:
                self.removal_target = _removal_target_of(node)
            if isinstance(node, Destroy) and isinstance(node.selection, All):
                self.destroys_itself |= node.selection.selector.is_source()
            if isinstance(node, Static) and not node.self_only:
                needs = pressure_of(node.modifier.plain_keywords())
                if needs > 1:
                    self.granted_pressure = needs


def _removes(node: Node) -> bool:
    return isinstance(node, Destroy | Put) or (isinstance(node, SetTapped) and node.tapped)


def _removal_target_of(node: Node) -> Selector | None:
    if isinstance(node, OnCards) and isinstance(node.selection, Some):
        chooses = isinstance(node, Choose) and any(_removes(part) for part in node.effect.walk())
        if (chooses or _removes(node)) and node.selection.selector.side_sign() <= 0:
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
    """This class measures an all-out attack. Call `measure`, and then read the fields."""

    def __init__(self, game: Ijinden) -> None:
        self.game: Final = game
        self._surprises = [
            sum(self.profile(card).surprises for card in deck) for deck in game.lists
        ]
        self.spare: i64 = 0
        """The number of blockers, less the number that the attackers need."""
        self.ceiling: i64 = PLENTY
        """The spare blockers against the evasive attacker that is hardest to block, alone."""
        self.removers: list[Card] = []
        """The attackers that remove a card."""

    def profile(self, definition: Definition) -> BattleProfile:
        profile = definition.profile
        if not isinstance(profile, BattleProfile):
            profile = definition.profile = BattleProfile(definition)
        return profile

    def surprises(self, seat: i64) -> i64:
        """Returns the percentage of the seat's deck list that can upset a count of blockers."""
        return 100 * self._surprises[seat] // max(1, len(self.game.lists[seat]))

    def granted_pressure(self, attacker: Card, profile: BattleProfile) -> i64:
        return (
            profile.granted_pressure
            if profile.granted_pressure and self.can_pay(attacker, profile)
            else i64(0)
        )

    def can_pay(self, attacker: Card, profile: BattleProfile) -> bool:
        effect = profile.on_attack
        return effect is not None and effect.possible(self.game, attacker.scope())

    def is_evasive(self, attacker: Card, profile: BattleProfile) -> bool:
        return profile.evasive or is_modified(self.game, attacker, EVADES)

    def spare_blockers(self, seat: i64, this_turn: bool) -> i64:
        """Counts the seat's spare blockers against an all-out attack. Below 0, the attack wins."""
        self.measure(seat, this_turn)
        removable: i64 = 0
        if self.removers:
            for card in self.game.zone(seat, BATTLEFIELD).cards:
                if self.is_removable(card) and is_ready_to_block(self.game, card):
                    removable += 1
        return min(self.spare - min(removable, len(self.removers)), self.ceiling)

    def measure(self, seat: i64, this_turn: bool) -> None:
        """Measures an attack on the seat, in this turn or in its opponent's next."""
        game = self.game
        blockers: i64 = 0
        for card in game.zone(seat, BATTLEFIELD).cards:
            if is_ready_to_block(game, card):
                blockers += 1
        self.ceiling = PLENTY
        if self.removers:
            self.removers.clear()
        count: i64 = 0
        needed: i64 = 0
        granted_pressure: i64 = 0
        for card in game.zone(1 - seat, BATTLEFIELD).cards:
            if not (can_attack(game, card) if this_turn else game.is_ijin(card)):
                continue
            keywords = value(game, card, KEYWORDS)
            profile = self.profile(card.definition)
            if keywords & CANNOT_ATTACK:
                continue
            if profile.removal_target is not None and self.can_pay(card, profile):
                self.removers.append(card)
            if not profile.destroys_itself:
                count += 1
                needed += pressure_of(keywords)
                granted_pressure = max(granted_pressure, self.granted_pressure(card, profile))
                if self.is_evasive(card, profile):
                    able = self._able_to_block(seat, card)
                    self.ceiling = min(self.ceiling, able - pressure_of(keywords))
        self.spare = blockers - max(needed, granted_pressure * count)

    def is_removable(self, card: Card) -> bool:
        for remover in self.removers:
            removal_target = self.profile(remover.definition).removal_target
            if removal_target is not None and removal_target.matches(
                self.game, remover.scope(), card
            ):
                return True
        return False

    def _able_to_block(self, seat: i64, attacker: Card) -> i64:
        able: i64 = 0
        for card in self.game.zone(seat, BATTLEFIELD).cards:
            if is_ready_to_block(self.game, card) and not evades(self.game, attacker, card):
                able += 1
        return able
