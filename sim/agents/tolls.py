"""A toll is the most that a text could take from a team, in life or whatever else loses a game.

Tolls are read off the trees, and err on the high side: they only say when to look closer.
A `side` says whose a text is, or whom it reaches.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.abilities import Grant, Reaction, Static, Triggered
from sim.engine.actions import PASS, card_of
from sim.engine.cards import Card
from sim.engine.index import AbilityIndex, lowest_bit
from sim.engine.knowledge import knows
from sim.engine.nodes import Amount, Node, Selection, Selector
from sim.engine.query import abilities, is_modified
from sim.engine.scopes import AbilityInstance
from sim.engine.state import State
from sim.engine.terms import ABILITIES, ATTACKS, BATTLEFIELD, ENTERS, PHASE_BEGINS
from sim.engine.words.amounts import Constant
from sim.engine.words.control import ForEach, May, Repeat
from sim.engine.words.damage import Damage
from sim.engine.words.life import ChangeLife, PayLife
from sim.engine.words.references import You
from sim.engine.words.selections import All, Some
from sim.engine.words.selectors import Group

OWN: Final = 1
EITHER: Final = 0
FOE: Final = -1
UNBOUNDED: Final = 1_000_000
_NOT_SET_OFF: Final = 1 << PHASE_BEGINS | 1 << ENTERS + BATTLEFIELD
"""The events of its own that no action can bring about for a card on the battlefield."""


class Tolls:
    """This class adds up the tolls that an action could set off. A game may extend `of_word`."""

    def __init__(self, state: State) -> None:
        self.state: Final = state
        self._known: Final[list[dict[Node, int]]] = [{}, {}, {}]
        """The toll of each node, by its side."""
        self._lies_in_wait = False
        """Whether any card of this game has a toll that an event sets off."""
        self.bits: i64 = 0
        """The bit of each definition that has a toll, for either team."""
        for definition in state.definitions.values():
            if any(self.of(ability, EITHER) for ability in definition.abilities):
                self.bits |= definition.bit | 1  # the first is also that of tokens and copies

    def of_word(self, node: Node, side: i64) -> i64:
        """Returns the toll of one word, without that of its parts."""
        if isinstance(node, Damage):
            return self.of_loss(node.selection, most_of(node.amount), side)
        if isinstance(node, ChangeLife) and node.sign <= 0:
            amount = most_of(node.amount) if node.sign else i64(UNBOUNDED)
            return self.of_loss(node.selection, amount, side)
        return most_of(node.amount) if isinstance(node, PayLife) and side != FOE else i64(0)

    def of_loss(self, selection: Selection, amount: i64, side: i64) -> i64:
        """Returns the toll of a loss to each card or player that is selected."""
        spares_us = isinstance(selection, (All, Some)) and reach(selection.selector, side) == FOE
        return i64(0) if spares_us else amount

    def of(self, node: Node, side: i64) -> i64:
        known = self._known[side + 1].get(node)
        if known is not None:
            return known
        inner = side
        times: i64 = 1
        if isinstance(node, Repeat):
            times = most_of(node.times)
        elif isinstance(node, ForEach):
            times = self.state.seats - 1 if node.as_player else i64(UNBOUNDED)
            inner = reach(node.cards, side) if node.as_player else side
        elif isinstance(node, Grant):
            inner = EITHER
        toll = self.of_word(node, side)
        for part in _parts_of(node):
            toll = min(toll + times * self.of(part, inner), UNBOUNDED)
        if toll and isinstance(node, Reaction):
            ignored: i64 = _NOT_SET_OFF if node.self_only else 1 << PHASE_BEGINS
            self._lies_in_wait |= node.events() & ~ignored != 0
        self._known[side + 1][node] = toll
        return toll

    def at_stake(self, chosen: i64) -> i64:
        """Adds up the chosen card, what is under way, and whatever waits for an event."""
        toll = self.under_way()
        if chosen != PASS:
            toll += self.of_card(self.state.cards[card_of(chosen)], 0)
        return toll + self.lying_in_wait(-1)

    def lying_in_wait(self, events: i64) -> i64:
        """Adds up the abilities that some kinds of event could set off."""
        state = self.state
        toll: i64 = 0
        if self._lies_in_wait:
            toll += self._of_watchers(state.triggers, events)
            toll += self._of_watchers(state.replacements, events)
            for seat in range(state.seats):
                for card in state.zone(seat, BATTLEFIELD).cards:
                    toll += self.of_card(card, events & ~_NOT_SET_OFF)
        return toll

    def under_way(self) -> i64:
        """Adds up the abilities that are running or waiting."""
        state = self.state
        toll: i64 = 0
        for depth in range(state.depth):
            toll += self.of_card(state.card(state.frames[depth].source), 0)
        for waiting in state.waiting:
            toll += self.of_instance(waiting)
        return toll

    def of_instance(self, instance: AbilityInstance) -> i64:
        state = self.state
        if not knows(state, state.decider, state.card(instance.source)):
            return 0
        return self.of(instance.ability, self._side_of(instance.controller))

    def of_card(self, card: Card, events: i64) -> i64:
        """Adds up a card's abilities, or only those that wait for some events of its own."""
        state = self.state
        shown = card.printed if card.face_down else card.definition
        is_harmless = shown.bit & self.bits == 0 or (events != 0 and shown.events & events == 0)
        if is_harmless and not is_modified(state, card, ABILITIES):
            return 0
        toll: i64 = 0
        if knows(state, state.decider, card):
            for ability in shown.abilities if card.face_down else abilities(state, card):
                is_own_event = isinstance(ability, Reaction) and ability.self_only
                if events == 0 or (is_own_event and ability.events() & events):
                    toll += self.of(ability, self._side_of(card.controller))
        return toll

    def _of_watchers(self, index: AbilityIndex, events: i64) -> i64:
        toll: i64 = 0
        kinds = index.kinds & events & ~(1 << PHASE_BEGINS)
        while kinds:
            kind = lowest_bit(kinds)
            kinds &= kinds - 1
            for listed in index.of(kind):
                if each := self.of_instance(listed):
                    toll += each * self.most_events(listed, kind)
        return toll

    def most_events(self, watcher: AbilityInstance, kind: i64) -> i64:
        """An action may befall all that is in play, but brings the foe few arrivals or attacks."""
        ability, side = watcher.ability, self._side_of(watcher.controller)
        if side == OWN and isinstance(ability, Triggered) and isinstance(ability.effect, May):
            return 0  # it can be declined
        is_rare = kind == ENTERS + BATTLEFIELD or kind == ATTACKS
        if (
            is_rare
            and isinstance(ability, Reaction)
            and reach(ability.trigger.subject, side) == FOE
        ):
            return 1
        return self.state.in_play + 1

    def _side_of(self, seat: i64) -> i64:
        state = self.state
        return i64(OWN) if state.team(seat) == state.team(state.decider) else i64(FOE)


def reach(selector: Selector, side: i64) -> i64:
    """Returns the side whose cards a selector can find, in a text of the given side."""
    if isinstance(selector, Group):
        return selector.side_sign() * side
    return side if isinstance(selector, You) else i64(EITHER)


def most_of(amount: Amount) -> i64:
    return max(amount.number, 0) if isinstance(amount, Constant) else i64(UNBOUNDED)


def _parts_of(node: Node) -> list[Node]:
    """Returns a node's children, even where one line built several abilities and kept the parts."""
    if isinstance(node, Static):
        return [node.modifier]
    if isinstance(node, Grant):
        return list(node.abilities)
    if isinstance(node, Triggered) and not node.parts:
        return [node.effect]
    return list(node.parts)
