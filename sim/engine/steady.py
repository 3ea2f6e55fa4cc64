"""This module keeps the characteristics that steady modifiers give, for games with large boards.

A node is *steady* if it reads nothing but what this cache watches: the card's zone, controller,
definition, pinned modifiers and attachments, whether it attacks, and the modifier's source.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from sim.engine.abilities import Ability
from sim.engine.actions import IntList
from sim.engine.cards import NO_DEFINITION, NOTHING_PINNED, Card
from sim.engine.nodes import Selector
from sim.engine.scopes import Scope
from sim.engine.terms import (
    ABILITIES_LOST,
    COLORS,
    MAX_STATS,
    NOBODY,
    POWER,
    TAGS,
    TOUGHNESS,
    TYPES,
)

_FOUNDATIONS: Final = 1 << ABILITIES_LOST | 1 << TYPES | 1 << COLORS | 1 << TAGS
"""The characteristics that a steady node may ask about."""
_SIZES: Final = 1 << POWER | 1 << TOUGHNESS
_ZEROS: Final = vec[i64]([0] * MAX_STATS)


@final
class KnownCard:
    """This entry holds one card's characteristics, and what the card was as they were found."""

    def __init__(self) -> None:
        self.stats: i64 = 0
        """A bit for each characteristic that is known."""
        self.values: Final = _ZEROS[:]
        self.steps: Final = _ZEROS[:]
        """The work of finding each. It is counted at each use, so no cut-off owes to the cache."""
        self.tags: frozenset[str] = NO_DEFINITION.tags
        self.abilities: list[Ability] = NO_DEFINITION.abilities
        self._epoch: i64 = NOBODY
        self._version: i64 = 0
        self._zone: i64 = 0
        self._controller: i64 = 0
        self._attachments: i64 = 0
        self._attacking = False
        self._definition = NO_DEFINITION
        self._pinned = NOTHING_PINNED

    def has(self, stat: i64) -> bool:
        return self.stats >> stat & 1 != 0

    def is_current(self, card: Card, epoch: i64) -> bool:
        return (
            self._epoch == epoch
            and self._version == card.version
            and self._zone == card.zone
            and self._controller == card.controller
            and self._attachments == card.attachments
            and self._attacking == card.attacking
            and self._definition is card.definition
            and self._pinned is card.pinned
        )

    def start_over(self, card: Card, epoch: i64) -> None:
        self.stats = 0
        self._epoch = epoch
        self._version = card.version
        self._zone = card.zone
        self._controller = card.controller
        self._attachments = card.attachments
        self._attacking = card.attacking
        self._definition = card.definition
        self._pinned = card.pinned


@final
class Census:
    """A census holds the permanents that a steady group found, until the battlefield changes."""

    def __init__(self) -> None:
        self.count: i64 = 0
        self.cards: list[Card] | None = None
        """The cards, unless they were only counted."""
        self.steps: i64 = 0
        self._stamp: i64 = NOBODY
        self._scope: Final = Scope(NOBODY, NOBODY)

    def is_current(self, stamp: i64, scope: Scope) -> bool:
        taken_for = self._scope
        return (
            self._stamp == stamp
            and taken_for.source == scope.source
            and taken_for.controller == scope.controller
            and taken_for.viewer == scope.viewer
            and taken_for.event is scope.event
            and taken_for.bindings is scope.bindings
        )

    def keep(self, stamp: i64, scope: Scope, count: i64, cards: list[Card] | None) -> None:
        self._stamp = stamp
        self._scope.adopt(scope)
        self.count = count
        self.cards = cards


@final
class CardSet:
    """This set holds cards' indexes in the order in which they came."""

    def __init__(self) -> None:
        self.indexes: Final = IntList()
        self._is_member = vec[bool]()

    def add(self, card: Card) -> None:
        while len(self._is_member) <= card.index:
            self._is_member = append(self._is_member, False)
        if not self._is_member[card.index]:
            self._is_member[card.index] = True
            self.indexes.add(card.index)

    def move_into(self, taken: IntList) -> None:
        """Empties the set into a list."""
        taken.copy_from(self.indexes)
        for position in range(taken.size):
            self._is_member[taken.at(position)] = False
        self.indexes.clear()


@final
class SteadyCache:
    """An entry goes stale when its card changes, and all do when the modifiers change."""

    def __init__(self) -> None:
        self.is_on = False
        """A game that turns the cache on calls `forget` as its state is reset or copied into."""
        self.epoch: i64 = 0
        self.pinnings: i64 = 0
        """How often pinned modifiers have changed more than a size, for caches of many cards."""
        self.movements: i64 = 0
        """The game counts here each permanent that comes, goes, or starts or stops attacking."""
        self.changed: Final = CardSet()
        """The cards that have changed since the game last looked. It adds its own to these."""
        self.unsteady_reads: i64 = 0
        """An answer may be kept only if this count stood still while it was worked out."""
        self.busy_stats: i64 = 0
        """The characteristics of which some modifier is `busy`, and so is left out."""
        self._cards = vec[KnownCard]()
        self._censuses: Final[dict[Selector, Census]] = {}

    def forget(self) -> None:
        """Notes that a modifier has come or gone, or that its source has changed."""
        self.epoch += 1

    def note_pinning(self, card: Card) -> None:
        if self.is_on:
            self.pinnings += card.modified & ~_SIZES != 0
            self.changed.add(card)
            if card.modified >> ABILITIES_LOST & 1:  # its own modifiers stop or start working
                self.forget()

    def serves(self, stat: i64) -> bool:
        return self.is_on and self.busy_stats & (_FOUNDATIONS | 1 << stat) == 0

    def serves_censuses(self) -> bool:
        return self.is_on and self.busy_stats & _FOUNDATIONS == 0

    def battlefield_stamp(self) -> i64:
        return self.epoch + self.pinnings + self.movements

    def census(self, group: Selector) -> Census:
        census = self._censuses.get(group)
        if census is None:
            census = self._censuses[group] = Census()
        return census

    def entry(self, card: Card) -> KnownCard:
        while len(self._cards) <= card.index:
            self._cards = append(self._cards, KnownCard())
        known = self._cards[card.index]
        if not known.is_current(card, self.epoch):
            known.start_over(card, self.epoch)
        return known
