"""These words are Ijinden's own events."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.limits import ANY_CARD, NO_SORTS, Requirement
from sim.engine.nodes import (
    Selector,
    Trigger,
)
from sim.engine.review import NO_EVENTS, PossibleEvents, Referent, Review, possible_events_of
from sim.engine.scopes import Event, Scope
from sim.engine.state import State
from sim.engine.terms import (
    BATTLEFIELD,
    BY_ABILITY,
    ENTERS,
    EVERY_ZONE,
    FACE_DOWN,
    GRAVEYARD,
)
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.selectors import Group, Noun
from sim.engine.words.triggers import BECOMES_BLOCKED, Narrowed, between
from sim.games.ijinden import terms
from sim.games.ijinden.terms import LABEL_BITS
from sim.messages import _

WORDS: Final = Vocabulary()


WORDS.add("event", "{selector} is|are destroyed", Trigger, 1 << terms.IS_DESTROYED)
WORDS.adapt(BECOMES_BLOCKED, Trigger, 1 << terms.IS_BLOCKED)
WORDS.add("event", "{selector} wins its attack", Trigger, 1 << terms.WINS_ATTACK)
WORDS.add("event", "{selector} wins a fight", Trigger, 1 << terms.WINS_FIGHT)
WORDS.add("event", "{selector} defeats {selector}", between, terms.DEFEATS)
WORDS.add("event", "{selector} gains|gain placements", Trigger, 1 << terms.GAINS_PLACEMENTS)
WORDS.add("event", "{selector} gains|gain summons", Trigger, 1 << terms.GAINS_SUMMONS)
WORDS.alias("event", "own start phase ends", "own draw phase begins")


@final
class Played(Trigger):
    """This trigger fires as a card is played.

    The card's own abilities are lost as it leaves the hand.
    """

    def __init__(self, subject: Selector) -> None:
        super().__init__(1 << terms.IS_PLAYED, subject)

    def possible_events(self, review: Review) -> PossibleEvents:
        if self.is_self_only():
            reason = _("It is lost as the card leaves the hand. Write 'this enters', or 'on use:'.")
            review.fault(self, reason)
            return NO_EVENTS
        events = super().possible_events(review)
        events.subject = Referent(NO_SORTS, events.subject.read)
        return events


WORDS.add("event", "{selector} is|are played", Played)
WORDS.add(
    "event", "{selector} would be destroyed for losing its attack", Trigger, 1 << terms.LOSES_ATTACK
)


@final
class LabelActivates(Trigger):
    """This trigger fires as a labelled ability activates: any card's, or only the holders'.

    A legacy's holder is in the graveyard by then.
    """

    def __init__(self, label: str, holders: Selector | None = None) -> None:
        super().__init__(1 << terms.ACTIVATES, holders or Group([], Noun(0, BATTLEFIELD), []))
        self.bit: i64 = LABEL_BITS[label]
        self.anywhere = holders is None
        self.is_legacy = label == terms.LEGACY

    def zones(self) -> i64:
        return 1 << GRAVEYARD if self.is_legacy else 0

    def fires(self, state: State, scope: Scope, event: Event, card: Card) -> bool:
        if event.amount != self.bit:
            return False
        if self.is_legacy:
            return self.anywhere or self.subject.describes(state, scope, card)
        return self.anywhere or self.subject.matches(state, scope, card)

    def possible_events(self, review: Review) -> PossibleEvents:
        kind = review.limits.events[terms.ACTIVATES]
        if not review.can_answer(self, kind):
            return NO_EVENTS
        if self.is_legacy:
            need = Requirement(ANY_CARD, 1 << GRAVEYARD, _("A legacy activates in the graveyard."))
            return possible_events_of(
                kind, Referent(review.matching_need(self, self.subject, need))
            )
        holders = review.limits.everything if self.anywhere else self.subject.sorts(review)
        return possible_events_of(kind, Referent(review.require(self, holders, kind.subject)))


WORDS.add("event", "a|an {label} ability activates", LabelActivates)
WORDS.add("event", "a|an {label} ability of {selector} activates", LabelActivates)


@final
class WouldEnter(Trigger):
    """This trigger, for a replacement, sees a card as it would be on the battlefield."""

    def __init__(self, subject: Selector) -> None:
        super().__init__(1 << ENTERS + BATTLEFIELD, subject)

    def fires(self, state: State, scope: Scope, event: Event, card: Card) -> bool:
        arrived = state.new_card(card.index)
        arrived.copy_from(card)
        arrived.clear()
        arrived.zone = BATTLEFIELD
        arrived.face_down = event.manner & FACE_DOWN != 0
        arrived.definition = state.back_of(arrived) if arrived.face_down else card.printed
        return self.subject.describes(state, scope, arrived)

    def zones(self) -> i64:
        return 1 << BATTLEFIELD

    def possible_events(self, review: Review) -> PossibleEvents:
        kind = review.limits.events[ENTERS + BATTLEFIELD]
        arrived = review.matching_need(self, self.subject, kind.subject)
        zones = EVERY_ZONE if review.is_replacing else 1 << BATTLEFIELD
        events = possible_events_of(kind, Referent(review.limits.as_moved(arrived, zones)))
        events.destinations = 1 << BATTLEFIELD
        events.has_amount = True
        return events


WORDS.add("event", "{selector} would enter", WouldEnter)


@final
class CausedFrom(Narrowed):
    def __init__(self, event: Trigger, source_zones: i64) -> None:
        super().__init__(event)
        self.source_zones = source_zones

    def accepts(self, state: State, scope: Scope, event: Event) -> bool:
        return event.cause == BY_ABILITY and self.source_zones >> event.source_zone & 1 != 0

    def possible_events(self, review: Review) -> PossibleEvents:
        return self.caused_by(review, BY_ABILITY)


WORDS.add("event", "{event} by an ability in|on {zones}", CausedFrom)
