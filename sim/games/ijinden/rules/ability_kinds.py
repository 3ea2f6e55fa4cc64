"""This module sorts abilities by their labels and by what they do, for the cards that ask."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from sim.engine.abilities import Ability, Static, Triggered
from sim.engine.nodes import Condition, Node, Selection
from sim.engine.query import has
from sim.engine.scopes import Event, Scope
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, COLORS, GRAVEYARD, HAND
from sim.engine.words.control import Choose
from sim.engine.words.effects import Put
from sim.engine.words.references import Named, This
from sim.engine.words.selectors import Group
from sim.engine.words.triggers import Arrives, Narrowed
from sim.games.ijinden.rules.cards import Equip, LentTrigger
from sim.games.ijinden.terms import (
    AFTERLIFE,
    DISCARDING,
    EQUIPMENT,
    FADING,
    LABEL_BITS,
    MAGIC,
    MANA,
    OTHER_LEGACY,
    TRIGGERED,
    WITHOUT_LEGACY,
)


@final
class LeavesALegacy(Narrowed):
    """This trigger fires a card's legacy as it goes from the battlefield to the graveyard."""

    def __init__(self, kind: i64) -> None:
        """`kind` is the bit of the legacy's name, or 0 if it has none."""
        super().__init__(Arrives(This(), 1 << GRAVEYARD, 1 << BATTLEFIELD))
        self.kind = kind

    def accepts(self, state: State, scope: Scope, event: Event) -> bool:
        return event.manner & WITHOUT_LEGACY == 0


@final
class ColorMagic(Condition):
    """魔導 holds if a card of the colour is on one's own battlefield or in one's own mana zone."""

    def __init__(self, color: i64) -> None:
        self.color = color

    def holds(self, state: State, scope: Scope) -> bool:
        for zone in (BATTLEFIELD, MANA):
            for card in state.zone(scope.controller, zone).cards:
                if has(state, card, COLORS, self.color):
                    return True
        return False


def nodes_of(root: Node) -> list[Node]:
    """Lists a tree's nodes as `walk` does, plus the modifiers that words build for themselves."""
    nodes = root.walk()
    for node in nodes.copy():
        if isinstance(node, Ability):
            for member in node.members():
                if isinstance(member, Static):
                    nodes += nodes_of(member.modifier)
    return nodes


def lent_trigger_of(node: Node) -> LentTrigger | None:
    if isinstance(node, Triggered) and isinstance(node.effect, LentTrigger):
        return node.effect
    return None


def kinds_of(ability: Ability) -> i64:
    kinds: i64 = LABEL_BITS.get(ability.label, 0)
    if (
        isinstance(ability, Triggered)
        and ability.label != FADING
        and lent_trigger_of(ability) is None
    ):
        kinds |= TRIGGERED
    if isinstance(ability, Triggered) and isinstance(ability.trigger, LeavesALegacy):
        name = ability.trigger.kind
        kinds |= name if name == AFTERLIFE else name | OTHER_LEGACY
    nodes = ability.walk()
    if any(isinstance(node, ColorMagic) for node in nodes):
        kinds |= MAGIC
    if any(isinstance(node, Equip) for node in nodes):
        kinds |= EQUIPMENT
    return kinds | DISCARDING if _discards(nodes) else kinds


def _discards(nodes: list[Node]) -> bool:
    """Tells whether any of the nodes puts a card from a hand into the graveyard."""
    chosen: list[str] = []
    destinations: i64 = 0
    for node in nodes:
        if isinstance(node, Choose) and _is_from_hand(node.selection, chosen):
            chosen.append(node.name)
        elif isinstance(node, Put) and _is_from_hand(node.selection, chosen):
            destinations |= 1 << node.zone
    return destinations >> GRAVEYARD & 1 != 0


def _is_from_hand(selection: Selection, chosen: list[str]) -> bool:
    for node in selection.walk():
        if isinstance(node, Group) and node.zones >> HAND & 1:
            return True
        if isinstance(node, Named) and node.name in chosen:
            return True
    return False
