"""These words are the events that an ability can wait for, replace or look back on."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.events import other_card
from sim.engine.limits import FACE_HIDDEN, EventKind, lying_in
from sim.engine.nodes import Condition, Selector, Trigger
from sim.engine.review import NO_EVENTS, PossibleEvents, Referent, Review, possible_events_of
from sim.engine.scopes import Event, Scope
from sim.engine.state import State
from sim.engine.terms import (
    ATTACKS,
    BATTLEFIELD,
    BLOCKS,
    BY_ABILITY,
    BY_COMBAT,
    DRAWS,
    ENTERS,
    EVERY_ZONE,
    LEAVES,
    MAX_ZONES,
    NOBODY,
    PHASE_BEGINS,
    TAPS,
    UNTAPS,
)
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.references import TurnPlayer
from sim.engine.words.selectors import ALLIED, ANYONE, ENEMY, on_side, sorts_on
from sim.messages import _

WORDS: Final = Vocabulary()
WORDS.constant("cause", "an ability", BY_ABILITY)
WORDS.same("trigger", "{event}")
WORDS.add("event", "{selector} attacks|attack", Trigger, 1 << ATTACKS)
WORDS.add("event", "{selector} blocks|block", Trigger, 1 << BLOCKS)
WORDS.add("event", "{selector} becomes|become tapped", Trigger, 1 << TAPS)
WORDS.add("event", "{selector} becomes|become untapped", Trigger, 1 << UNTAPS)
WORDS.add("event", "{selector} draws|draw", Trigger, 1 << DRAWS)


def _moves(review: Review, trigger: Trigger, origins: i64, zones: i64) -> dict[int, EventKind]:
    """Returns the moves that the trigger can answer, by zone. It is a fault if there is none."""
    if origins == zones and zones & (zones - 1) == 0 and not zones & review.limits.reentered:
        review.fault(trigger, _("No card goes from that zone to itself. Name another."))
        return {}
    events = review.limits.events
    asked = {
        z: events[ENTERS + z] for z in range(MAX_ZONES) if zones >> z & 1 and ENTERS + z in events
    }
    heard = {zone: kind for zone, kind in asked.items() if kind.subject.types}
    able = {
        zone: kind for zone, kind in heard.items() if kind.replaceable or not review.is_replacing
    }
    if not able:
        for kind in asked.values():
            review.fault(trigger, review.limits.replaceable if heard else kind.subject.reason)
    return able


def _moving(origins: i64, kinds: dict[int, EventKind], subject: Referent) -> PossibleEvents:
    events = PossibleEvents(subject)
    events.has_amount = True
    events.origins = origins
    for zone, kind in kinds.items():
        events.destinations |= 1 << zone
        events.causes |= kind.causes
    return events


@final
class Arrives(Trigger):
    """This trigger fires as a card enters a zone, and sees the card as it is after the move."""

    def __init__(self, subject: Selector, destinations: i64, origins: i64) -> None:
        super().__init__(destinations << ENTERS, subject)
        self.destinations = destinations
        self.origins = origins

    def fires(self, state: State, scope: Scope, event: Event, card: Card) -> bool:
        return self.origins >> event.origin & 1 != 0 and self.subject.describes(state, scope, card)

    def zones(self) -> i64:
        return self.destinations

    def possible_events(self, review: Review) -> PossibleEvents:
        limits, kinds = review.limits, _moves(review, self, self.origins, self.destinations)
        if not kinds:
            return NO_EVENTS
        needs = [kind.subject for kind in kinds.values()]
        able = frozenset(sort for need in needs for sort in need.met_by(limits.everything))
        before = limits.as_moved(
            frozenset(s for s in able if not s.types & FACE_HIDDEN), self.origins
        )
        seen = before if review.is_replacing else able
        found = review.matching(self, self.subject, seen, needs[0].reason)
        if found and not limits.as_moved(found, self.origins):
            review.fault(self, _("Such a card never comes from there. Name another zone."))
            return NO_EVENTS
        return _moving(self.origins, kinds, Referent(found))


def _arrives(subject: Selector, destinations: int = 1 << BATTLEFIELD) -> Arrives:
    return Arrives(subject, destinations, EVERY_ZONE)


WORDS.add("event", "{selector} enters|enter", _arrives)
WORDS.add("event", "{selector} enters|enter {zones}", _arrives)
WORDS.add("event", "{selector} enters|enter {zones} from {zones}", Arrives)


@final
class Departs(Trigger):
    """This trigger fires as a card leaves a zone, and sees the card as it was before the move."""

    def __init__(self, subject: Selector, origins: i64, destinations: i64) -> None:
        super().__init__(origins << LEAVES, subject)
        self.origins = origins
        self.destinations = destinations

    def fires(self, state: State, scope: Scope, event: Event, card: Card) -> bool:
        going_there = self.destinations >> event.destination & 1 != 0
        return going_there and self.subject.describes(state, scope, card)

    def zones(self) -> i64:
        return self.origins

    def possible_events(self, review: Review) -> PossibleEvents:
        limits, kinds = review.limits, _moves(review, self, self.origins, self.destinations)
        if not kinds:
            return NO_EVENTS
        reason = _("Such a card is never face up in the zone that it would leave. Name another.")
        found = review.matching(
            self, self.subject, lying_in(self.origins, limits.everything), reason
        )
        if review.is_replacing:
            return _moving(self.origins, kinds, Referent(found))
        events = _moving(
            self.origins, kinds, Referent(limits.as_moved(found, self.destinations), found)
        )
        events.is_departure = True
        return events


def _departs(subject: Selector, origins: int = 1 << BATTLEFIELD) -> Departs:
    return Departs(subject, origins, EVERY_ZONE)


WORDS.add("event", "{selector} leaves|leave", _departs)
WORDS.add("event", "{selector} leaves|leave {zones}", _departs)
WORDS.add("event", "{selector} leaves|leave {zones} for {zones}", Departs)
WORDS.alias("event", "{selector} dies|die", "{0} leaves battlefield for graveyard")
WORDS.alias("event", "{selector} is|are discarded", "{0} leaves hand for graveyard")


@final
class PhaseBegins(Trigger):
    def __init__(self, side: i64, phase: i64) -> None:
        super().__init__(1 << PHASE_BEGINS, TurnPlayer())
        self.side = side
        self.phase = phase

    def fires(self, state: State, scope: Scope, event: Event, card: Card) -> bool:
        return event.amount == self.phase and on_side(
            state, self.side, scope.controller, card.index
        )

    def phases(self) -> i64:
        return 1 << self.phase

    def possible_events(self, review: Review) -> PossibleEvents:
        kind = review.limits.events[PHASE_BEGINS]
        if not review.can_answer(self, kind):
            return NO_EVENTS
        players = sorts_on(review, self.side, kind.subject.met_by(review.limits.everything))
        events = possible_events_of(kind, Referent(players))
        events.phases = self.phases()
        events.begins_a_phase = True
        return events


WORDS.add("event", "own {phase} begins", PhaseBegins, ALLIED)
WORDS.add("event", "enemy {phase} begins", PhaseBegins, ENEMY)
WORDS.add("event", "each {phase} begins", PhaseBegins, ANYONE)


class Narrowed(Trigger):
    """This trigger adds a further test to another trigger."""

    def __init__(self, event: Trigger) -> None:
        super().__init__(event.kinds, event.subject)
        self.event = event

    def accepts(self, state: State, scope: Scope, event: Event) -> bool:
        raise NotImplementedError

    def fires(self, state: State, scope: Scope, event: Event, card: Card) -> bool:
        return self.accepts(state, scope, event) and self.event.fires(state, scope, event, card)

    def zones(self) -> i64:
        return self.event.zones()

    def possible_events(self, review: Review) -> PossibleEvents:
        return self.event.possible_events(review)

    def caused_by(self, review: Review, cause: i64) -> PossibleEvents:
        events = self.event.possible_events(review)
        if not events.subject.read:
            return NO_EVENTS
        events.is_selective |= cause != BY_COMBAT
        sorts, need = events.subject.read, review.limits.causes.get(cause)
        origins = events.origins & review.limits.origins.get(cause, EVERY_ZONE)
        if not (cause in events.causes and origins):
            review.fault(self, _("That event never has that cause. Change the event or the cause."))
            return NO_EVENTS
        return events if need is None or review.require(self, sorts, need) else NO_EVENTS


@final
class Caused(Narrowed):
    def __init__(self, event: Trigger, cause: i64) -> None:
        super().__init__(event)
        self.cause = cause

    def accepts(self, state: State, scope: Scope, event: Event) -> bool:
        return event.cause == self.cause

    def possible_events(self, review: Review) -> PossibleEvents:
        return self.caused_by(review, self.cause)


WORDS.add("event", "{event} by {cause}", Caused)


@final
class CausedByCard(Narrowed):
    def __init__(self, event: Trigger, source: Selector) -> None:
        super().__init__(event)
        self.source = source

    def accepts(self, state: State, scope: Scope, event: Event) -> bool:
        source = state.card(event.source)
        return event.cause == BY_ABILITY and self.source.describes(state, scope, source)

    def possible_events(self, review: Review) -> PossibleEvents:
        events = self.caused_by(review, BY_ABILITY)
        return events if self.source.among(review, review.limits.everything) else NO_EVENTS


WORDS.add("event", "{event} by an ability of {selector}", CausedByCard)


@final
class Involving(Narrowed):
    """This trigger fires on an event whose second card fits a description."""

    def __init__(self, event: Trigger, other: Selector) -> None:
        super().__init__(event)
        self.other = other

    def accepts(self, state: State, scope: Scope, event: Event) -> bool:
        if event.other == NOBODY:
            return False
        return self.other.describes(state, scope, other_card(state, event))

    def possible_events(self, review: Review) -> PossibleEvents:
        events = self.event.possible_events(review)
        if not events.subject.read:
            return NO_EVENTS
        reason = _("The second card in that event is never such a one. Name another.")
        events.other = review.matching(self, self.other, events.other, reason)
        return events if events.other else NO_EVENTS


def between(kind: int, subject: Selector, other: Selector) -> Trigger:
    return Involving(Trigger(1 << kind, subject), other)


WORDS.add("event", "{selector} blocks|block {selector}", between, BLOCKS)
BECOMES_BLOCKED: Final = WORDS.hook("event", "{selector} is|are|becomes|become blocked")


@final
class While(Narrowed):
    """Its condition is tested as the event happens, and never again."""

    def __init__(self, event: Trigger, condition: Condition) -> None:
        super().__init__(event)
        self.condition = condition

    def accepts(self, state: State, scope: Scope, event: Event) -> bool:
        witness = scope.fork()
        witness.event = event
        return self.condition.holds(state, witness)

    def possible_events(self, review: Review) -> PossibleEvents:
        events, then = self.event.possible_events(review), review.fork()
        if not events.subject.read:
            return NO_EVENTS
        events.is_selective = True
        then.witness(events)
        return events if self.condition.review(then) else NO_EVENTS


WORDS.add("event", "{event} while ({condition})", While)
WORDS.alias(
    "event", "{event} for time {number} this turn", "{0} while (times this turn ({0}) plus 1 = {1})"
)


@final
class EitherEvent(Trigger):
    def __init__(self, first: Trigger, second: Trigger) -> None:
        super().__init__(first.kinds | second.kinds, first.subject)
        self.first = first
        self.second = second

    def fires(self, state: State, scope: Scope, event: Event, card: Card) -> bool:
        return _fires(self.first, state, scope, event, card) or _fires(
            self.second, state, scope, event, card
        )

    def is_self_only(self) -> bool:
        return self.first.is_self_only() and self.second.is_self_only()

    def zones(self) -> i64:
        if not (self.first.zones() or self.second.zones()):
            return 0
        return (self.first.zones() or 1 << BATTLEFIELD) | (self.second.zones() or 1 << BATTLEFIELD)

    def possible_events(self, review: Review) -> PossibleEvents:
        return self.first.possible_events(review).either(self.second.possible_events(review))


def _fires(trigger: Trigger, state: State, scope: Scope, event: Event, card: Card) -> bool:
    return trigger.kinds >> event.kind & 1 != 0 and trigger.fires(state, scope, event, card)


WORDS.add("trigger", "{trigger} or when|whenever {event}", EitherEvent)
