"""A toll is the most that a text could take from a player, in life or whatever else loses a game.

Tolls are read off the trees, and err on the high side: they only say when to look closer.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.abilities import Grant, Reaction, Static, Triggered
from sim.engine.actions import PASS, card_of
from sim.engine.cards import Card
from sim.engine.index import AbilityIndex, lowest_bit
from sim.engine.knowledge import knows
from sim.engine.nodes import Amount, Node
from sim.engine.query import abilities, is_modified
from sim.engine.state import State
from sim.engine.terms import ABILITIES, BATTLEFIELD, ENTERS, PHASE_BEGINS
from sim.engine.words.amounts import Constant
from sim.engine.words.control import ForEach, Repeat
from sim.engine.words.damage import Damage
from sim.engine.words.life import ChangeLife, PayLife

UNBOUNDED: Final = 1_000_000
_NOT_SET_OFF: Final = 1 << PHASE_BEGINS | 1 << ENTERS + BATTLEFIELD
"""The events of its own that no action can bring about for a card on the battlefield."""


class Tolls:
    """This class adds up the tolls that an action could set off. A game may extend `of_word`."""

    def __init__(self, state: State) -> None:
        self.state: Final = state
        self._known: Final[dict[Node, int]] = {}
        self.can_be_charged = False
        """Whether any card of this game has a toll."""
        self._lies_in_wait = False
        """Whether any card of this game has a toll that an event sets off."""
        for definition in state.definitions.values():
            for ability in definition.abilities:
                self.can_be_charged |= self.of(ability) > 0

    def of_word(self, node: Node) -> i64:
        """Returns the toll of one word, without that of its parts."""
        if isinstance(node, Damage):
            return most_of(node.amount)
        if isinstance(node, PayLife):
            return most_of(node.amount)
        if isinstance(node, ChangeLife) and node.sign <= 0:
            return most_of(node.amount) if node.sign else i64(UNBOUNDED)
        return 0

    def of(self, node: Node) -> i64:
        known = self._known.get(node)
        if known is not None:
            return known
        toll = self.of_word(node)
        for part in _parts_of(node):
            toll += self.of(part)
        if toll and isinstance(node, (ForEach, Repeat)):
            toll = UNBOUNDED
        if toll and isinstance(node, Reaction):
            ignored: i64 = _NOT_SET_OFF if node.self_only else 1 << PHASE_BEGINS
            self._lies_in_wait |= node.events() & ~ignored != 0
        self._known[node] = toll
        return toll

    def at_stake(self, chosen: i64) -> i64:
        """Adds up the chosen card, what is under way, and whatever waits for an event."""
        state = self.state
        toll = self.under_way()
        if chosen != PASS:
            toll += self.of_card(state.cards[card_of(chosen)])
        if self._lies_in_wait:
            toll += self._of_own_events()
            toll += state.in_play * self._of_watchers(state.triggers)
            toll += state.in_play * self._of_watchers(state.replacements)
        return toll

    def under_way(self) -> i64:
        """Adds up the cards whose abilities are running or waiting."""
        state = self.state
        toll: i64 = 0
        for depth in range(state.depth):
            toll += self.of_card(state.card(state.frames[depth].source))
        for waiting in state.waiting:
            if knows(state, state.decider, state.card(waiting.source)):
                toll += self.of(waiting.ability)
        return toll

    def of_card(self, card: Card) -> i64:
        state = self.state
        toll: i64 = 0
        if card.index >= state.seats and knows(state, state.decider, card):
            for ability in card.printed.abilities:
                toll += self.of(ability)
        return toll

    def _of_own_events(self) -> i64:
        """Adds up the abilities that wait for an event of their own card, such as its death."""
        state = self.state
        toll: i64 = 0
        for seat in range(state.seats):
            for card in state.zone(seat, BATTLEFIELD).cards:
                if card.face_down:
                    toll += self.of_card(card)
                elif card.definition.events & ~_NOT_SET_OFF or is_modified(state, card, ABILITIES):
                    for ability in abilities(state, card):
                        if ability.events() & ~_NOT_SET_OFF:
                            toll += self.of(ability)
        return toll

    def _of_watchers(self, index: AbilityIndex) -> i64:
        state = self.state
        toll: i64 = 0
        kinds = index.kinds & ~(1 << PHASE_BEGINS)
        while kinds:
            for listed in index.of(lowest_bit(kinds)):
                if knows(state, state.decider, state.card(listed.source)):
                    toll += self.of(listed.ability)
            kinds &= kinds - 1
        return toll


def _parts_of(node: Node) -> list[Node]:
    """Returns a node's children, even where one line built several abilities and kept the parts."""
    if isinstance(node, Static):
        return [node.modifier]
    if isinstance(node, Grant):
        return list(node.abilities)
    if isinstance(node, Triggered) and not node.parts:
        return [node.effect]
    return list(node.parts)


def most_of(amount: Amount) -> i64:
    return max(amount.number, 0) if isinstance(amount, Constant) else i64(UNBOUNDED)
