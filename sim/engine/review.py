"""A review finds the parts of a card's text that can never work, before any game is played.

Each node says what it needs, in its `review` or `sorts`, and a game's `Limits` say what there is.
Where a node does not say, it is taken to work.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from sim.engine.limits import (
    FACE_HIDDEN,
    NO_SORTS,
    CardSort,
    CardSorts,
    EventKind,
    Limits,
    Requirement,
)
from sim.engine.terms import ATTACKS, EVERY_ZONE, THIS_COMBAT, THIS_TURN, UNTIL_OWN_TURN
from sim.messages import Message, _

if TYPE_CHECKING:
    from sim.engine.nodes import Condition, Node, Selector

# The names under which a review keeps the pronouns that no effect binds.
THIS: Final = "this"
THAT: Final = "that card"
OTHER: Final = "the other card"

# How a card comes by an ability: a mask.
PRINTED: Final = 1
GRANTED: Final = 2
SUSTAINED: Final = 4

EITHER_SIDE: Final = frozenset([True, False])
_ANY_BEGINNING: Final = {True: -1, False: -1}


@final
class Referent:
    """A referent is what a pronoun can find, and what it can still read after a card has moved."""

    def __init__(self, found: CardSorts, read: CardSorts = NO_SORTS) -> None:
        self.found = found
        self.read = found | read

    def either(self, other: Referent) -> Referent:
        return Referent(self.found | other.found, self.read | other.read)


NO_REFERENT: Final = Referent(NO_SORTS)


@final
class PossibleEvents:
    """This class describes the events that fit a trigger. With no subject, there are none."""

    def __init__(self, subject: Referent) -> None:
        self.subject = subject
        self.other = NO_SORTS
        self.has_amount = False
        self.origins = EVERY_ZONE
        self.destinations = 0
        """The zones that the subject can move to, as a mask. It is 0 unless the event is a move."""
        self.is_departure = False
        self.begins_a_phase = False
        """Whether a phase is beginning, when nothing is being played and the stack is empty."""
        self.causes: frozenset[int] = frozenset()
        self.is_selective = False
        """Whether a test lets some such events through, as one of their cause does."""
        self.turns = EITHER_SIDE
        self.phases = -1

    def either(self, other: PossibleEvents) -> PossibleEvents:
        if not (self.subject.read and other.subject.read):
            return self if self.subject.read else other
        both = PossibleEvents(self.subject.either(other.subject))
        both.other = self.other | other.other
        both.has_amount = self.has_amount or other.has_amount
        both.origins = self.origins | other.origins
        both.destinations = self.destinations | other.destinations
        both.is_departure = self.is_departure and other.is_departure
        both.begins_a_phase = self.begins_a_phase and other.begins_a_phase
        both.causes = self.causes | other.causes
        both.is_selective = self.is_selective and other.is_selective
        both.turns = self.turns | other.turns
        both.phases = self.phases | other.phases
        return both


NO_EVENTS: Final = PossibleEvents(NO_REFERENT)


def possible_events_of(kind: EventKind, subject: Referent) -> PossibleEvents:
    events = PossibleEvents(subject)
    events.other = kind.other
    events.has_amount = kind.has_amount
    events.causes = kind.causes
    events.phases = kind.phases
    if kind.on_own_turn is not None:
        events.turns = frozenset(sort.own == kind.on_own_turn for sort in subject.read)
        sides = {sort.own for sort in subject.read}
        events.other = frozenset(sort for sort in kind.other if (not sort.own) in sides)
    return events


@final
class Review:
    """A review holds what is known at one point of an ability, and the faults found so far."""

    def __init__(self, limits: Limits, this: CardSorts) -> None:
        self.limits = limits
        self.names = {THIS: Referent(this)}
        self.possible_events = NO_EVENTS
        self.held = PRINTED
        self.you = frozenset([True])
        """The possible answers to whether `you` controls the card, as in `CardSort.own`."""
        self.turns = EITHER_SIDE
        """The possible answers to whether it is the turn of the card's controller."""
        self.phases = -1
        self.beginnings = _ANY_BEGINNING
        """For that player's turn and for the other's, the phases that can still begin."""
        self.zones = EVERY_ZONE
        """The zones that can hold a card at this point of the ability."""
        self.is_replacing = False
        self.expects_the_unusual = False
        """Whether the card's own text brings about what `Limits.unusual` holds."""
        self.handled: set[CardSort] = set()
        """What the effects so far may have moved, healed or changed."""
        self.faults: list[tuple[str, Message]] = []
        """The text of each part that cannot work, with the reason."""

    def fork(self) -> Review:
        """Returns a review with its own names and times, which shares this one's faults."""
        twin = self.for_holder(NO_SORTS)
        twin.names = self.names.copy()
        twin.possible_events = self.possible_events
        twin.held = self.held
        twin.you = self.you
        twin.turns = self.turns
        twin.beginnings = self.beginnings
        twin.zones = self.zones
        return twin

    def for_holder(self, holders: CardSorts) -> Review:
        """Returns the review of an ability granted to `holders`, which cannot see the giver."""
        twin = Review(self.limits, frozenset(sort._replace(own=True) for sort in holders))
        twin.held = GRANTED
        twin.expects_the_unusual = self.expects_the_unusual
        twin.faults = self.faults
        twin.handled = self.handled
        twin.phases = self.phases
        if all(sort.own for sort in holders):
            twin.turns = self.turns
            twin.beginnings = self.beginnings
        return twin

    def at_any_time(self) -> Review:
        twin = self.fork()
        twin.turns = EITHER_SIDE
        twin.phases = -1
        twin.beginnings = _ANY_BEGINNING
        twin.zones = EVERY_ZONE
        return twin

    def of_another_card(self) -> Review:
        """Returns the review of text that a card is made with, as a token is."""
        return self.at_any_time().for_holder(self.limits.everything)

    def lasting(self, until: int) -> Review:
        """Returns the review of what works from now until the end of that duration."""
        twin = self.at_any_time()
        # With no phase known, it may be earlier in the turn than any that a trigger names.
        later = -1 if self.phases == -1 else self.limits.yet_to_begin(self.phases)
        if until == THIS_TURN or until == THIS_COMBAT:
            twin.turns = self.turns
            if self.phases != -1:
                twin.phases = self.limits.rest_of_turn(self.phases)
            twin.beginnings = {True: later, False: later}
        if until == THIS_COMBAT:
            if self.phases & ~self.limits.battle_phases == 0:
                twin.phases = self.limits.battle_phases
            else:  # it lasts until the next battle ends, on whichever turn
                return self.at_any_time()
        elif until == UNTIL_OWN_TURN and self.you == {True}:
            twin.turns = self.turns | {False}
            twin.beginnings = {True: later, False: -1}
        return twin

    def is_in_time(self, events: PossibleEvents) -> bool:
        """Tells whether such an event can come in the time that is under review."""
        phases = self.phases & events.phases
        for turn in self.turns & events.turns:
            if phases & (self.beginnings[turn] if events.begins_a_phase else -1):
                return True
        return False

    def witness(self, events: PossibleEvents) -> None:
        """Learns of an event as it happens, when its subject is as it was."""
        self.possible_events = events
        self.turns &= events.turns
        self.phases &= events.phases
        self.names[THAT] = Referent(events.subject.read)
        self.names[OTHER] = Referent(events.other)

    def review_branches(self, nodes: list[Node], first_if: Condition | None = None) -> bool:
        """Reviews effects of which one may run, or none, and tells whether any can work."""
        branches = [self.fork() for node in nodes]
        if first_if is not None:
            first_if.assume(branches[0])
        works = [node.review(branch) for node, branch in zip(nodes, branches, strict=True)]
        for branch in branches:
            for name, known in branch.names.items():
                self.names[name] = known.either(self.names.get(name, NO_REFERENT))
        return any(works)

    def fault(self, node: Node, reason: Message) -> bool:
        """Notes a fault, and returns False for the caller to return."""
        if (node.text, reason) not in self.faults:
            self.faults.append((node.text, reason))
        return False

    def require(self, node: Node, sorts: CardSorts, need: Requirement) -> CardSorts:
        """Returns the sorts that meet the need, and notes a fault if that rules them all out."""
        met = need.met_by(sorts)
        if sorts and not met:
            self.fault(node, need.reason)
        elif not sorts <= self.limits.unusual:
            self.fault_if_unusual(node, met)
        return met

    def with_stat(self, node: Node, sorts: CardSorts, stat: int) -> CardSorts:
        """Returns the sorts that have the characteristic."""
        need = self.limits.stats.get(stat)
        return sorts if need is None else self.require(node, sorts, need.anywhere())

    def matching(
        self, node: Node, selector: Selector, sorts: CardSorts, reason: Message
    ) -> CardSorts:
        """Returns the sorts that the selector can describe. `reason` is the default fault."""
        known = len(self.faults)
        found = selector.among(self, sorts)
        if not found and len(self.faults) == known:
            self.fault(node, reason)
        self.fault_if_unusual(node, found)
        return found

    def matching_need(self, node: Node, selector: Selector, need: Requirement) -> CardSorts:
        return self.matching(node, selector, need.met_by(self.limits.everything), need.reason)

    def fault_if_unusual(self, node: Node, sorts: CardSorts) -> None:
        if sorts and sorts <= self.limits.unusual and not self.expects_the_unusual:
            reason = _(
                "It works only after another ability has changed a card's type, or has left one"
                " face up where the rules never do."
            )
            self.fault(node, reason)

    def can_answer(self, node: Node, kind: EventKind) -> bool:
        """Returns False for a replacement of an event that cannot be replaced."""
        if self.is_replacing and not kind.replaceable:
            return self.fault(node, self.limits.replaceable)
        return True

    def present(self, node: Node, sorts: CardSorts) -> CardSorts:
        """Returns the sorts that can be in their zone at this point of the ability."""
        reason = _("No card is being played as a phase begins. Change the trigger or the zone.")
        return self.require(node, sorts, Requirement(-1, self.zones, reason))

    def mark_moved(self, name: str) -> None:
        """Notes that a pronoun's cards have moved, so that it can only read them."""
        if name in self.names and not self.limits.is_rough:
            self.names[name] = Referent(NO_SORTS, self.names[name].read)

    def find(self, node: Node, name: str) -> CardSorts:
        if self.limits.is_rough and name != THIS:
            return self.limits.everything
        if self.readable(node, name) and not self.names[name].found:
            reason = _(
                "The card has changed zone by then, and is a new object. Write 'it' for a card"
                " that 'put' has just moved, or act before the move."
            )
            self.fault(node, reason)
        return self.names.get(name, NO_REFERENT).found

    def readable(self, node: Node, name: str) -> CardSorts:
        if self.limits.is_rough and name != THIS:
            return self.limits.everything
        if name not in self.names:
            reason = _("A granted ability knows nothing that its giver named. Say it in full.")
            self.fault(node, reason)
        return self.names.get(name, NO_REFERENT).read

    def on_side(self, own: bool, sorts: CardSorts) -> CardSorts:
        """Returns the sorts that can be on the side of `you`, or on the other side."""
        return frozenset(sort for sort in sorts if (sort.own == own) in self.you)

    def can_be_turn(self, own: bool) -> bool:
        """Tells whether it can be the turn of `you`, or the opponent's."""
        return any((turn == own) in self.you for turn in self.turns)

    def can_be_phase(self, node: Node, phases: int) -> bool:
        reason = _("It is always another phase then. Change the trigger or the test.")
        return self.phases & phases != 0 or self.fault(node, reason)

    def in_battle(self, node: Node, sorts: CardSorts, kind: int) -> CardSorts:
        """Returns the sorts that can be attacking now, or with `BLOCKS` blocking."""
        able = self.require(node, sorts, self.limits.events[kind].subject)
        return self.during_battle(node, able, kind == ATTACKS)

    def during_battle(self, node: Node, able: CardSorts, attacking: bool) -> CardSorts:
        """Returns the sorts that can be on the attacking or the defending side now."""
        now = frozenset(sort for sort in able if (sort.own == attacking) in self.turns)
        if able and not (now and self.phases & self.limits.battle_phases):
            self.fault(node, _("No such card is in a battle at that time. Change the trigger."))
            return NO_SORTS
        return now

    def this_in(self, zones: int = EVERY_ZONE) -> CardSorts:
        """Returns what the ability's card would be, face up, in those zones."""
        sorts = self.limits.as_moved(self.names[THIS].read, zones)
        return frozenset(sort for sort in sorts if not sort.types & FACE_HIDDEN)
