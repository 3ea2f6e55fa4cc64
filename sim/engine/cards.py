"""A `Definition` is what a card says, a `Card` is one copy in a game, and a `Zone` holds cards."""

from __future__ import annotations

import gc
import sys
from typing import Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64

from sim.engine.abilities import Ability, Replacement, Static
from sim.engine.markers import NotCopied
from sim.engine.scopes import AbilityInstance, Scope
from sim.engine.terms import BATTLEFIELD, KEYWORDS, MAX_STATS, NOBODY, NOWHERE
from sim.messages import Message

UNRATED: Final = -1_000_000_000
_FIRST_CAPACITY: Final = 8
_count_references: Final = sys.getrefcount
_INDEX_BITS: Final = 24
_CROWD: Final = 64
_NO_STATS: Final = vec[i64]([0] * MAX_STATS)


def tag_bit(tag: str) -> i64:
    return 1 << hash(tag) % 62


class Definition:
    """A definition is a card as printed. It is built once, and never changes."""

    def __init__(
        self,
        id: str,
        name: str,
        stats: dict[int, int],
        tags: frozenset[str],
        abilities: list[Ability],
        home: int = BATTLEFIELD,
    ) -> None:
        """`home` is the zone in which abilities work unless they name another."""
        self.id = id
        self.name = name
        self.tags = tags
        self.tag_bits: i64 = 0
        """A bit for each of the card's tags. Tags can share a bit."""
        for tag in tags:
            self.tag_bits |= tag_bit(tag)
        self.bit: i64 = 1
        """The card's bit in a mask. The notation hands the bits out in turn, so some may share."""
        self.rating: i64 = UNRATED
        """A cache for `Judge.abilities`."""
        self.profile: object = None
        """A cache for whatever else the game's heuristic reads off the card's text."""
        self.stats = _NO_STATS[:]
        for stat, number in stats.items():
            self.stats[stat] = number
        self.abilities: list[Ability] = []
        self.indexed_abilities: list[Ability] = []
        """The abilities that go into an index while the card is in one of `indexed_zones`."""
        self.indexed_zones: i64 = 0
        self.events: i64 = 0
        """The kinds of event that the card's abilities, or the ones that it grants, react to."""
        self.remembers: i64 = 0
        """The kinds of event that the card's abilities look back on."""
        self.has_replacements = False
        self.idle_parts: list[Message] = []
        """The notes of `check_abilities` about parts of the card's text that cannot work."""
        for written in abilities:
            for node in written.walk():
                self.remembers |= node.remembers()
                self.has_replacements |= isinstance(node, Replacement)
                if isinstance(node, Ability):
                    self.events |= node.events()
            for ability in written.members():
                self._add(ability, home)

    def _add(self, ability: Ability, home: int) -> None:
        self.abilities.append(ability)
        if isinstance(ability, Static) and ability.plain_keywords():
            self.stats[KEYWORDS] |= ability.plain_keywords()
            return
        ability.zones = ability.zones or 1 << home
        self.events |= ability.events()
        self.has_replacements |= isinstance(ability, Replacement)
        if ability.needs_index():
            self.indexed_abilities.append(ability)
            self.indexed_zones |= ability.zones


NO_DEFINITION: Final = Definition("", "", {}, frozenset(), [])
NO_COUNTERS: Final[dict[str, int]] = {}
NOTHING_PINNED: Final[list[AbilityInstance]] = []


class Card:
    """A card is one physical card, token or player. A game extends `clear` and `copy_from`.

    `counters` and `pinned` are shared between copies of a state: replace them, never change them.
    """

    def __init__(self, index: i64) -> None:
        # Fields of one type stand together, so that the compiler copies several at once.
        self.index: Final = index
        self.owner: i64 = NOBODY
        self.controller: i64 = NOBODY
        self.zone: i64 = NOWHERE
        self.version: i64 = 0
        """The number of times that the card has changed zone."""
        self.seen: i64 = 0
        """A bit for each team that knows what is printed on the card."""
        self.entered: i64 = 0
        """The turn in which the card came to its zone or its controller."""
        self.host: i64 = NOBODY
        self.blocks: i64 = NOBODY
        self.attachments: i64 = 0
        self.damage: i64 = 0
        self.modified: i64 = 0
        """The characteristics that `pinned` touches."""
        self.face_down = False
        self.tapped = False
        self.attacking = False
        self.indexed = False
        """Whether an index of the state holds one of the card's abilities."""
        self.token = False
        self.frozen: NotCopied[bool] = False
        """Whether this is a last-known copy, whose `definition` has its modifiers worked in."""
        self.printed = NO_DEFINITION
        self.definition = NO_DEFINITION
        """What the card counts as now. This differs from `printed` while it is face down."""
        self.counters = NO_COUNTERS
        self.pinned = NOTHING_PINNED
        """The modifiers that concern this card alone, in the order in which they apply."""
        self._scope: Final[NotCopied[Scope]] = Scope(index, NOBODY)

    @final
    @property
    def ref(self) -> i64:
        """Names this card until it next changes zone."""
        return self.index | self.version << _INDEX_BITS

    def scope(self) -> Scope:
        """Returns the scope of the card's own abilities.

        The object is reused: copy it to keep it.
        """
        scope = self._scope
        scope.source = self.ref
        scope.controller = self.controller
        return scope

    def become_new(self, definition: Definition, owner: i64, zone: i64) -> None:
        """Forgets everything, to be used again as another card."""
        self.clear()
        self.printed = self.definition = definition
        self.owner = self.controller = owner
        self.zone = zone
        self.seen = self.entered = 0
        self.token = False

    def clear(self) -> None:
        """Forgets what a card forgets when it changes zone."""
        if self.modified:
            self.pinned = NOTHING_PINNED
        self.host = self.blocks = NOBODY
        self.attachments = self.damage = self.modified = 0
        self.face_down = self.tapped = self.attacking = self.indexed = False
        if self.counters is not NO_COUNTERS:
            self.counters = NO_COUNTERS

    def copy_from(self, other: Card) -> None:
        if self.modified | other.modified:
            self.pinned = other.pinned
        self.owner = other.owner
        self.controller = other.controller
        self.zone = other.zone
        self.version = other.version
        self.seen = other.seen
        self.entered = other.entered
        self.host = other.host
        self.blocks = other.blocks
        self.attachments = other.attachments
        self.damage = other.damage
        self.modified = other.modified
        self.face_down = other.face_down
        self.tapped = other.tapped
        self.attacking = other.attacking
        self.indexed = other.indexed
        self.token = other.token
        self.printed = other.printed
        self.definition = other.definition
        self.counters = other.counters


def index_of(ref: i64) -> i64:
    return ref & (1 << _INDEX_BITS) - 1


def version_of(ref: i64) -> i64:
    return ref >> _INDEX_BITS


@final
class Zone:
    """A zone holds cards in order. The top of a deck is its last card.

    A loop over `cards` meets those that lay there as it began, and is free to move any of them.
    """

    def __init__(self) -> None:
        self._cards = vec[Card]()
        self._capacity: NotCopied[i64] = 0
        self._memory: NotCopied[object] = None
        """The buffer behind `_cards`, to which each running loop holds a reference."""
        self._idle_references: NotCopied[i64] = 0
        self._was_read: NotCopied[bool] = False
        """Whether a loop may have begun since the references were last counted."""
        self._reallocate(_FIRST_CAPACITY)
        self._idle_references = self._references()

    @property
    def cards(self) -> vec[Card]:
        self._was_read = True
        return self._cards

    @property
    def size(self) -> i64:
        return len(self._cards)

    def top(self) -> Card:
        return self._cards[-1]

    def to_list(self) -> list[Card]:
        return [card for card in self._cards]  # noqa: C416 (the loop is compiled, `list` is not)

    def add(self, card: Card) -> None:
        if self.size == self._capacity:
            self._reallocate(2 * self._capacity)
        self._cards = append(self._cards, card)

    def add_at_bottom(self, card: Card) -> None:
        self._leave_loops_behind()
        self.add(card)
        for position in range(self.size - 1, 0, -1):
            self._cards[position] = self._cards[position - 1]
        self._cards[0] = card

    def remove(self, card: Card) -> None:
        self._leave_loops_behind()
        position = self.size - 1
        if position >= _CROWD:
            position = self._search_from_both_ends(card)
        while self._cards[position] is not card:
            position -= 1
        self._cards, _ = pop(self._cards, position)

    def _search_from_both_ends(self, card: Card) -> i64:
        """Finds a card in a crowd, which often leaves in order, the oldest first."""
        low: i64 = 0
        high = self.size - 1
        while self._cards[high] is not card:
            if self._cards[low] is card:
                return low
            low += 1
            high -= 1
        return high

    def _leave_loops_behind(self) -> None:
        """A loop over a `vec` keeps the old length, so a shift in place would make it skip."""
        if self._was_read:
            self._was_read = False
            if self._references() != self._idle_references:
                self._reallocate(self._capacity)

    def _references(self) -> i64:
        return _count_references(self._memory)

    def _reallocate(self, capacity: i64) -> None:
        self._cards = vec[Card](self.to_list(), capacity=capacity)
        self._capacity = capacity
        [self._memory] = gc.get_referents(self._cards)

    def shrink(self, size: i64) -> None:
        """Drops cards from the top, for a reset or a copy."""
        while self.size > size:
            self._cards, _ = pop(self._cards)

    def copy_from(self, other: Zone, pool: vec[Card]) -> None:
        """Takes the order of `other`, with the cards of `pool`."""
        self.shrink(other.size)
        mine, theirs = self._cards, other._cards
        shared: i64 = len(mine)
        for position in range(shared):
            index = theirs[position].index
            if mine[position].index != index:
                mine[position] = pool[index]
        for position in range(shared, other.size):
            self.add(pool[theirs[position].index])
