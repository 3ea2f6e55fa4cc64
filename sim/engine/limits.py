"""A game's limits say what its rules allow at all. `review` checks each ability against them."""

from __future__ import annotations

from typing import Final, NamedTuple, final

from sim.engine.terms import EVERY_ZONE, GRAVEYARD, HAND, SEAT
from sim.messages import Message, _

# Stand-ins in a mask of types, for what has no type in play.
PLAYER: Final = 1 << 40
FACE_HIDDEN: Final = 1 << 41  # face down, or worn as equipment
ANY_CARD: Final = ~PLAYER


class CardSort(NamedTuple):
    """A sort is as much of a card or a player as a text can tell with no game to look at."""

    zone: int
    types: int
    own: bool
    """Whether the card is on the side of the card that has the ability."""


CardSorts = frozenset[CardSort]
NO_SORTS: Final[CardSorts] = frozenset()


def sorts_in(zones: list[int], types: list[int]) -> CardSorts:
    sides = (True, False)
    return frozenset(CardSort(zone, one, own) for zone in zones for one in types for own in sides)


def lying_in(zones: int, sorts: CardSorts) -> CardSorts:
    return frozenset(sort for sort in sorts if zones >> sort.zone & 1)


@final
class Requirement:
    """A requirement is what a word asks of its cards: one of some types, in one of some zones."""

    def __init__(
        self,
        types: int,
        zones: int,
        reason: Message,
        *,
        also: CardSorts = NO_SORTS,
        printed: bool = False,
        follows_use: bool = False,
    ) -> None:
        self.types = types
        self.zones = zones
        self.reason = reason
        """Whole sentences, with the likely fix, for the author of a text that falls short."""
        self.also = also
        self.printed = printed
        """Whether the rules read the word only off the printed card."""
        self.follows_use = follows_use
        """Whether a card that says the word of itself means these zones, unless it names others."""

    def met_by(self, sorts: CardSorts) -> CardSorts:
        met = [sort for sort in sorts if self.zones >> sort.zone & 1 and sort.types & self.types]
        return frozenset(met) | sorts & self.also

    def anywhere(self) -> Requirement:
        """Returns the same requirement in every zone, for a word that only reads a card."""
        return Requirement(self.types, EVERY_ZONE, self.reason)


A_PLAYER: Final = Requirement(
    PLAYER, EVERY_ZONE, _("Only a player can do or have that. Say it of 'you' or 'opponent'.")
)
A_CARD: Final = Requirement(
    ANY_CARD, EVERY_ZONE, _("Only a card can do or have that. Name a card.")
)


@final
class EventKind:
    """This class describes a game's events of one kind."""

    def __init__(
        self,
        subject: Requirement,
        causes: list[int],
        *,
        other: CardSorts = NO_SORTS,
        has_amount: bool = False,
        replaceable: bool = False,
        on_own_turn: bool | None = None,
        phases: int = -1,
    ) -> None:
        self.subject = subject
        self.causes = frozenset(causes)
        """The causes of such an event that a text can name."""
        self.other = other
        self.has_amount = has_amount
        self.replaceable = replaceable
        self.on_own_turn = on_own_turn
        """Whether the event's subject is the turn player's, or None if it can be either's."""
        self.phases = phases


@final
class Limits:
    """Limits describe the cards and events that a game can have.

    A characteristic, a bit, a cause or an arrival that is left out suits every card.
    """

    def __init__(
        self,
        *,
        cards: CardSorts,
        unusual: CardSorts,
        stats: dict[int, Requirement],
        bits: dict[int, dict[int, Requirement]],
        events: dict[int, EventKind],
        causes: dict[int, Requirement],
        origins: dict[int, int],
        arrivals: dict[int, Requirement],
        tappable: Requirement,
        attached: Requirement,
        standing: Requirement,
        replaceable: Message,
        battle_phases: int,
        destroys_at_once: bool,
        turn: list[int],
        living: Requirement = A_PLAYER,
        mortal: int = 0,
        reentered: int = ~(1 << HAND | 1 << GRAVEYARD),
        has_one_color: bool = False,
        is_rough: bool = False,
    ) -> None:
        self.everything: Final = cards | unusual | sorts_in([SEAT], [PLAYER])
        self._printed_types = 0
        for sort in lying_in(1 << HAND, cards):
            self._printed_types |= sort.types
        self.unusual = unusual
        """The sorts of card that only another card's ability can bring about."""
        self.stats = stats
        """The cards that have a use for each characteristic."""
        self.bits = bits
        """The cards that have a use for each bit of a mask, such as a keyword."""
        self.events = events
        """The game's events by kind. A move is known by its `ENTERS` kind alone."""
        self.causes = causes
        """The cards to which an event of each cause can happen."""
        self.origins = origins
        """The zones out of which each cause can move a card."""
        self.arrivals = arrivals
        """The cards that an ability can put into each zone."""
        self.tappable = tappable
        self.living = living
        """What has life, in a game that has any."""
        self.attached = attached
        """The cards that can have a `host`."""
        self.standing = standing
        """The cards that stay face up in their usual zone long enough for abilities to work."""
        self.replaceable = replaceable
        """A sentence that says which events can be replaced."""
        self.battle_phases = battle_phases
        self.turn = turn
        """A mask of phases for each part of a turn, in order. Only battle phases come again."""
        self.mortal = mortal
        """The types that the rules destroy for as long as they have no toughness left."""
        self.reentered = reentered
        """The zones to which a card can go from the same zone."""
        self.has_one_color = has_one_color
        self.is_rough = is_rough
        """Whether cards change type and side so freely that only `this` can be followed."""
        self.destroys_at_once = destroys_at_once
        """Whether a card is gone before the rest of the ability that destroys it."""

    def rest_of_turn(self, phases: int) -> int:
        """Returns the phases that it can be from one of these on."""
        for position, part in enumerate(self.turn):
            if part & phases:
                return sum(self.turn[position:])
        return -1

    def yet_to_begin(self, phases: int) -> int:
        """Returns the phases that can begin later in the turn than one of these has."""
        for position, part in enumerate(self.turn):
            if part & phases:
                return sum(self.turn[position + 1 :]) | part & self.battle_phases
        return -1

    def as_moved(self, sorts: CardSorts, zones: int) -> CardSorts:
        """Returns what the sorts may become in the zones, having turned over or changed type."""
        cards = [sort for sort in sorts if sort.zone != SEAT]
        there = lying_in(zones & ~(1 << SEAT), self.everything)
        return frozenset(new for new in there if any(self._may_become(old, new) for old in cards))

    def _may_become(self, old: CardSort, new: CardSort) -> bool:
        if old.own != new.own:
            return False
        if old.types == new.types or self._hides(old, new) or self._hides(new, old):
            return True
        if self.is_rough:
            return old.types & ~new.types == 0
        return old.types & new.types != 0 and (old in self.unusual or new in self.unusual)

    def _hides(self, back: CardSort, face: CardSort) -> bool:
        """Tells whether a back can hide a face. A back that shows a type hides only that type."""
        told = 0 if back in self.unusual else back.types & self._printed_types
        return back.types & FACE_HIDDEN != 0 and (told == 0 or told & face.types != 0)
