"""This module defines the kinds of ability, which are the roots of the trees of card text."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

from sim.engine.errors import InputError
from sim.engine.limits import CardSorts, Limits, Requirement, lying_in
from sim.engine.nodes import Condition, Effect, EventChange, Modifier, Node, Selector, Trigger
from sim.engine.review import GRANTED, PRINTED, SUSTAINED, THAT, THIS, Referent, Review
from sim.engine.terms import ABILITIES, BATTLEFIELD, EVERY_ZONE, GRAVEYARD, STACK
from sim.messages import _

if TYPE_CHECKING:
    from sim.engine.judge import Judge
    from sim.engine.scopes import Scope
    from sim.engine.state import State


@mypyc_attr(allow_interpreted_subclasses=True)
class Ability(Node):
    """An ability is one thing that a card does. A game adds its own kinds, such as spells."""

    def __init__(self) -> None:
        self.zones: i64 = 0
        """The zones in which the ability works, as a mask. 0 stands for the card's usual zone."""
        self.conditions: list[Condition] = []
        self.label = ""
        self.unlosable = False
        self.uses_per_turn: i64 = 0
        """The most uses in one turn, or 0 for no limit."""

    def members(self) -> list[Ability]:
        return [self]

    def events(self) -> i64:
        """Returns the kinds of event that the ability waits for or replaces."""
        return 0

    def needs_index(self) -> bool:
        """Tells whether the state must index the ability to find it when it matters."""
        return False

    def rating(self, judge: Judge) -> i64:
        """Returns what the ability usually adds to the worth of its card in play."""
        return 0

    def uses_zones(self) -> bool:
        """Returns False for a kind of ability that the rules look for in a place of their own."""
        return True

    def needs_of_its_card(self, limits: Limits) -> list[Requirement]:
        return []

    def allowed_holdings(self) -> int:
        """Returns the ways in which a card may have the ability for the rules to find it."""
        return PRINTED | GRANTED

    def counts_uses(self) -> bool:
        """Tells whether `once a turn:` limits the ability."""
        return False

    def review(self, review: Review) -> bool:
        if not self.allowed_holdings() & review.held:
            if self.allowed_holdings() & GRANTED:
                reason = _("Only a card can have it. Write 'this gains (...) this turn'.")
            else:
                reason = _("It works only as a line of the card's own text. Write it there.")
            return review.fault(self, reason)
        if self.uses_per_turn and not self.counts_uses():
            review.fault(self, _("It has no uses to count, so its limit is idle. Remove that."))
        return self.can_work(review)

    def can_work(self, review: Review) -> bool:
        return self.conditions_can_hold(review)

    def conditions_can_hold(self, review: Review) -> bool:
        for condition in self.conditions:
            if not condition.review(review):
                return False
            condition.assume(review)
        return True


@final
class AbilityGroup(Ability):
    """This group holds the several abilities of one line of text."""

    def __init__(self, abilities: list[Ability]) -> None:
        super().__init__()
        self.abilities = [member for ability in abilities for member in ability.members()]

    def members(self) -> list[Ability]:
        return self.abilities

    def review(self, review: Review) -> bool:
        works = [ability.review(review.fork()) for ability in self.abilities]
        return any(works)


@final
class Static(Ability):
    """A static ability applies a modifier to some cards for as long as it works."""

    def __init__(self, subject: Selector, modifier: Modifier) -> None:
        super().__init__()
        self.subject = subject
        self.modifier = modifier
        self.self_only = subject.is_source()
        self.has_steady_subject: Final = subject.is_steady()
        self.has_steady_modifier: Final = modifier.is_steady()

    def plain_keywords(self) -> i64:
        """Returns the keywords that the card always has, which can go into its definition."""
        qualified = self.conditions or self.zones or self.unlosable or not self.self_only
        return 0 if qualified else self.modifier.plain_keywords()

    def needs_index(self) -> bool:
        return True

    def rating(self, judge: Judge) -> i64:
        reach: i64 = 1 if self.self_only else 2 * self.subject.side_sign()
        return self.modifier.rating(judge) * reach // (2 if self.conditions else 1)

    def needs_of_its_card(self, limits: Limits) -> list[Requirement]:
        return self.modifier.needs(limits) if self.self_only else []

    def allowed_holdings(self) -> int:
        return PRINTED | GRANTED | SUSTAINED

    def counts_uses(self) -> bool:
        return self.modifier.counts_uses()

    def can_work(self, review: Review) -> bool:
        printed = review.held == PRINTED and self.plain_keywords() != 0
        matters = self.modifier.review_on(review, self.subject.sorts(review), printed)
        return self.conditions_can_hold(review) and matters


class Reaction(Ability):
    """A reaction waits for an event. One about its own card is found through that card."""

    def __init__(self, trigger: Trigger) -> None:
        super().__init__()
        self.trigger = trigger
        self.self_only = trigger.is_self_only()
        self.collective = False
        """Whether the ability answers simultaneous events once, and not once each."""
        self.once = False
        """Whether the first event uses the ability up, as with a delayed trigger."""

    def events(self) -> i64:
        return self.trigger.kinds

    def needs_index(self) -> bool:
        return not self.self_only

    def allowed_holdings(self) -> int:
        return PRINTED | GRANTED | SUSTAINED

    def counts_uses(self) -> bool:
        return True

    def meets_event(self, review: Review) -> bool:
        """Tells whether the event can come with the conditions true, and notes it in the review."""
        events = self.trigger.possible_events(review)
        if not events.subject.read:
            return False
        if not review.is_in_time(events):
            reason = _("It is over before that can happen. Write a longer duration.")
            return review.fault(self.trigger, reason)
        review.witness(events)
        if events.begins_a_phase:
            review.zones &= ~(1 << STACK)
            if review.held != SUSTAINED and not review.present(self, review.names[THIS].found):
                return False
        can_hold = self.conditions_can_hold(review)
        review.names[THAT] = events.subject
        return can_hold


@final
class Triggered(Reaction):
    def __init__(self, trigger: Trigger, effect: Effect) -> None:
        super().__init__(trigger)
        self.effect = effect
        if self.self_only:
            self.zones = trigger.zones()

    def rating(self, judge: Judge) -> i64:
        # One that fires as its card moves is judged then, by its effect.
        return 0 if self.self_only and self.trigger.zones() else judge.recurring_ability()

    def can_work(self, review: Review) -> bool:
        if not self.meets_event(review):
            return False
        # An ability that sees its own card move follows it.
        this, events = review.names[THIS], review.possible_events
        leaving = lying_in(events.origins, this.found & events.subject.read)
        if not events.is_departure:
            leaving = frozenset(s for s in leaving if events.destinations != 1 << s.zone)
        moved = review.limits.as_moved(leaving, events.destinations)
        has_left = self.self_only and events.is_departure
        review.names[THIS] = Referent(moved if has_left else this.found | moved, this.read)
        return self.effect.review(review)


@final
class Replacement(Reaction):
    """A replacement puts an effect in the place of an event, or changes the event."""

    def __init__(self, optional: bool, trigger: Trigger, instead: Effect | EventChange) -> None:
        super().__init__(trigger)
        self.optional = optional
        self.instead = instead
        if self.self_only and trigger.zones():
            self.zones = EVERY_ZONE  # it applies before the card has arrived

    def can_work(self, review: Review) -> bool:
        review.is_replacing = True
        if not self.meets_event(review):
            return False
        if self.self_only:
            review.names[THIS] = review.possible_events.subject
        review.handled.clear()
        works = self.instead.review(review.fork())
        if self._never_lets_die(review):
            raise InputError(
                _(
                    "{text!r} would repeat without end, since a card with no toughness left"
                    " dies again at once. Have it move or heal the card, or put 'once a turn:'"
                    " before it.",
                    text=self.text,
                )
            )
        # An effect that is idle still keeps the event from happening.
        return works or isinstance(self.instead, Effect)

    def _never_lets_die(self, review: Review) -> bool:
        """Tells whether it replaces every death of a card, and leaves the card as it was."""
        events, limits = review.possible_events, review.limits
        if self.conditions or self.uses_per_turn or events.is_selective:
            return False
        if not (events.origins >> BATTLEFIELD & 1 and events.destinations >> GRAVEYARD & 1):
            return False
        subjects = lying_in(1 << BATTLEFIELD, events.subject.read)
        mortal = frozenset(sort for sort in subjects if sort.types & limits.mortal)
        is_sure = mortal == subjects or not limits.is_rough
        return bool(mortal) and is_sure and mortal.isdisjoint(review.handled)


@final
class Grant(Modifier):
    """This modifier gives a card whole abilities."""

    def __init__(self, ability: Ability) -> None:
        super().__init__(ABILITIES, is_ability=True)
        self.abilities = ability.members()

    def granted(self, state: State, scope: Scope) -> list[Ability]:
        return self.abilities

    def rating(self, judge: Judge) -> i64:
        return sum(ability.rating(judge) for ability in self.abilities)

    def review_on(self, review: Review, sorts: CardSorts, printed: bool) -> bool:
        works = [_works_for(review, ability, sorts) for ability in self.abilities]
        return any(works)

    def is_steady(self) -> bool:
        return True


def _works_for(review: Review, granted: Ability, holders: CardSorts) -> bool:
    there = lying_in(granted.zones or EVERY_ZONE, holders)
    if holders and not there:
        reason = _("The cards are not granted it in the zone where it works. Name that zone.")
        return review.fault(granted, reason)
    return bool(there) and granted.review(review.for_holder(there))
