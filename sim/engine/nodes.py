"""Abilities are built from these kinds of node. `words/` and the games supply the nodes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64, mypyc_attr

from sim.engine.limits import CardSorts, Limits, Requirement
from sim.engine.review import NO_EVENTS, PossibleEvents, Referent, Review, possible_events_of
from sim.engine.scopes import EVENT
from sim.engine.terms import ADJUSTING, PHASE_BEGINS

if TYPE_CHECKING:
    from sim.engine.abilities import Ability
    from sim.engine.cards import Card
    from sim.engine.judge import Judge
    from sim.engine.scopes import AbilityInstance, Event, Frame, Scope
    from sim.engine.state import State


@mypyc_attr(allow_interpreted_subclasses=True)
class Node:
    """A node is one part of an ability's tree.

    The notation builds it once, fills in `text` and `parts`, and shares it among games.
    """

    text: str = ""
    parts: tuple[Node, ...] = ()

    def walk(self) -> list[Node]:
        """Returns this node and all the nodes below it."""
        nodes: list[Node] = [self]
        for part in self.parts:
            nodes.extend(part.walk())
        return nodes

    def remembers(self) -> i64:
        """Returns the kinds of event that the state must keep for this node to look back on."""
        return 0

    def is_steady(self) -> bool:
        """Tells whether the node reads only what `SteadyCache` watches. False is always safe."""
        return False

    def needs_name(self) -> str:
        """Returns the pronoun or letter that an earlier part must have bound, if any."""
        return ""

    def binds_names(self) -> list[str]:
        """Returns the names that are bound once the node's first part has been read."""
        return []

    def review(self, review: Review) -> bool:
        """Returns False for an effect, condition or amount that is always idle, false or 0.

        It tells the review why, and what it binds.
        """
        self.review_parts(review)
        for name in self.binds_names():
            review.names[name] = Referent(review.limits.everything)
        return True

    def review_parts(self, review: Review) -> None:
        for part in self.parts:
            part.review(review)


@mypyc_attr(allow_interpreted_subclasses=True)
class Amount(Node):
    def value(self, state: State, scope: Scope) -> i64:
        raise NotImplementedError

    def typical(self) -> i64:
        """Returns a guess at the value with no game to look at."""
        return 2


@mypyc_attr(allow_interpreted_subclasses=True)
class Condition(Node):
    def holds(self, state: State, scope: Scope) -> bool:
        raise NotImplementedError

    def assume(self, review: Review) -> None:
        """Tells the review what time it is, if this holds."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Filter(Node):
    """A filter is an adjective, a noun or a qualifier that a card passes or fails."""

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        raise NotImplementedError

    def tag_bits(self) -> i64:
        """Returns the bits of the tags that a card must have to pass."""
        return 0

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        """Returns the sorts of which some card can pass the filter."""
        self.review_parts(review)
        return sorts

    def narrow_to_others(self, review: Review, sorts: CardSorts) -> CardSorts:
        """Returns the sorts of which some card can fail the filter."""
        self.narrow(review, sorts)
        return sorts


@mypyc_attr(allow_interpreted_subclasses=True)
class Selector(Node):
    """A selector describes cards or players, and chooses none."""

    def collect(self, state: State, scope: Scope) -> list[Card]:
        raise NotImplementedError

    def matches(self, state: State, scope: Scope, card: Card) -> bool:
        for member in self.collect(state, scope):
            if member.ref == card.ref:
                return True
        return False

    def describes(self, state: State, scope: Scope, card: Card) -> bool:
        """Tests a card as `matches` does but in any zone, for the subject of a move."""
        return self.matches(state, scope, card)

    def may_match(self, state: State, controller: i64, card: Card) -> bool:
        """Tests a card quickly, with no scope. It returns False only where `matches` would."""
        return True

    def count(self, state: State, scope: Scope) -> i64:
        return len(self.collect(state, scope))

    def example(self, state: State, scope: Scope) -> Card | None:
        """Returns one of the cards that `collect` finds, for a caller that may need no more."""
        found = self.collect(state, scope)
        return found[0] if found else None

    def last_known(self, state: State, scope: Scope) -> list[Card]:
        """Collects cards for reading only, giving any that has since moved as it last was."""
        return self.collect(state, scope)

    def is_complete(self, state: State, scope: Scope) -> bool:
        """Tells whether every card that the selector refers to is there, as a cost requires."""
        return True

    def is_source(self) -> bool:
        """Tells whether the selector always means the card that has the ability."""
        return False

    def side_sign(self) -> i64:
        """Returns 1 if the selector means one's own cards, -1 if the enemy's, and 0 if both."""
        return 1

    def pronoun(self) -> str:
        """Returns the name under which a review knows the selector's cards, if any."""
        return ""

    def sorts(self, review: Review) -> CardSorts:
        """Returns the sorts of card that `collect` can find."""
        if self.pronoun():
            return review.find(self, self.pronoun())
        self.review_parts(review)
        return review.limits.everything

    def readable_sorts(self, review: Review) -> CardSorts:
        """Returns the sorts of card that `last_known` can find."""
        return review.readable(self, self.pronoun()) if self.pronoun() else self.sorts(review)

    def among(self, review: Review, sorts: CardSorts) -> CardSorts:
        """Returns the given sorts of which `describes` can be true."""
        return sorts & self.sorts(review)

    def review(self, review: Review) -> bool:
        return bool(self.readable_sorts(review))


class Selection(Node):
    """A selection settles which cards an effect handles, asking a player if there is a choice."""

    def pick(self, state: State, frame: Frame, effect: CardEffect) -> list[Card] | None:
        """Returns the cards, or asks a question and returns None, to be called with the answer."""
        raise NotImplementedError

    def possible(self, state: State, scope: Scope, effect: CardEffect) -> bool:
        """Tells whether there are as many suitable cards as the selection asks for."""
        raise NotImplementedError

    def worth(self, judge: Judge, scope: Scope, effect: CardEffect) -> i64:
        """Returns the worth of the effect on the cards that would be picked."""
        raise NotImplementedError

    def sorts(self, review: Review) -> CardSorts:
        """Returns the sorts of card that the selection can pick."""
        self.review_parts(review)
        return review.limits.everything

    def pronoun(self) -> str:
        """Returns the pronoun of which the selection takes every card, if any."""
        return ""

    def needs_a_card(self) -> bool:
        """Tells whether the selection is impossible when there is no card to pick."""
        return False


@mypyc_attr(allow_interpreted_subclasses=True)
class Effect(Node):
    """An effect is a step of an ability, a cost, or a procedure of the rules."""

    def run(self, state: State, frame: Frame) -> None:
        """Does the next piece: asks a question, starts other frames, or finishes this one.

        Whatever may be replaced may start a frame, so return before relying on its result.
        """
        raise NotImplementedError

    def possible(self, state: State, scope: Scope) -> bool:
        """Tells whether the effect can be done in full, as a cost must."""
        return True

    def worth(self, judge: Judge, scope: Scope) -> i64:
        """Returns the effect's worth now to the scope's controller, in hundredths of a card."""
        raise NotImplementedError

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        """Returns the worth of one answer to the question that the effect has asked."""
        raise NotImplementedError

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        """Describes one answer to the effect's question, as a verb phrase."""
        raise NotImplementedError

    def is_worth_telling(self, state: State, frame: Frame, answer: i64) -> bool:
        """Returns False if the next line of a replay makes the answer plain."""
        return True


@mypyc_attr(allow_interpreted_subclasses=True)
class CardEffect(Effect):
    """This effect acts on cards or players. Words extend its subclass `OnCards`, which runs it."""

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        """Tells whether the effect can be done to the card: a tapped card cannot be tapped."""
        return True

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        raise NotImplementedError


class EventChange(Node):
    """This node is the part of a replacement that changes an event and lets it go on."""

    def change_event(self, state: State, scope: Scope, event: Event) -> bool:
        """Changes the event in place. Returns False if nothing is left of it."""
        raise NotImplementedError


@mypyc_attr(allow_interpreted_subclasses=True)
class Trigger(Node):
    """A trigger is a pattern of events."""

    def __init__(self, kinds: i64, subject: Selector) -> None:
        self.kinds = kinds
        self.subject = subject

    def binds_names(self) -> list[str]:
        return [EVENT]

    def fires(self, state: State, scope: Scope, event: Event, card: Card) -> bool:
        """Tests an event of one of `kinds`. `card` is its subject, perhaps as last known."""
        return self.subject.describes(state, scope, card)

    def phases(self) -> i64:
        """Returns a bit for each phase whose beginning may fire the trigger."""
        return -(self.kinds >> PHASE_BEGINS & 1)

    def is_self_only(self) -> bool:
        """Tells whether only events of the ability's own card can fire the trigger."""
        return self.subject.is_source()

    def zones(self) -> i64:
        """Returns where a card is when its own event fires the trigger, or 0 for its usual zone."""
        return 0

    def possible_events(self, review: Review) -> PossibleEvents:
        """Describes the events that can fire the trigger."""
        kind = review.limits.events[int(self.kinds).bit_length() - 1]
        if not review.can_answer(self, kind):
            return NO_EVENTS
        return possible_events_of(
            kind, Referent(review.matching_need(self, self.subject, kind.subject))
        )

    def review(self, review: Review) -> bool:
        return bool(self.possible_events(review.at_any_time()).subject.read)


@mypyc_attr(allow_interpreted_subclasses=True)
class Modifier(Node):
    """A modifier changes one characteristic."""

    def __init__(self, stat: i64, layer: i64 = ADJUSTING, is_ability: bool = False) -> None:
        self.stat = stat
        self.layer = layer
        self.is_ability = is_ability
        """Whether a card loses the modifier when it loses its abilities."""
        self.only_raises = False
        """Whether the modifier adds a fixed number, of 0 or more."""

    def apply(
        self, state: State, scope: Scope, instance: AbilityInstance, card: Card, value: i64
    ) -> i64:
        raise NotImplementedError

    def retag(self, state: State, scope: Scope, tags: frozenset[str]) -> frozenset[str]:
        """Takes the place of `apply` for `TAGS`."""
        raise NotImplementedError

    def granted(self, state: State, scope: Scope) -> list[Ability]:
        """Takes the place of `apply` for `ABILITIES`."""
        raise NotImplementedError

    def fixed(self, state: State, scope: Scope) -> Modifier:
        """Returns the modifier with its amounts fixed now, for an effect that resolves once."""
        return self

    def plain_keywords(self) -> i64:
        """Returns the keywords that the modifier adds, if it does nothing else."""
        return 0

    def rating(self, judge: Judge) -> i64:
        """Returns what the modifier is usually worth to a card that keeps it."""
        raise NotImplementedError

    def changed_bits(self) -> i64:
        """Returns the bits that the modifier changes, in a characteristic that is a mask."""
        return 0

    def counts_uses(self) -> bool:
        """Tells whether `once a turn:` limits the modifier."""
        return False

    def needs(self, limits: Limits) -> list[Requirement]:
        """Returns what a card must be for each part of the change to matter."""
        by_bit = limits.bits.get(self.stat, {})
        needs = [need for bits, need in by_bit.items() if bits & self.changed_bits()]
        return needs or ([limits.stats[self.stat]] if self.stat in limits.stats else [])

    def review_on(self, review: Review, sorts: CardSorts, printed: bool) -> bool:
        """Tells whether the modifier can matter to any sort. `printed` marks plain keywords."""
        met = [
            review.fault(self, need.reason)
            if need.printed and not printed
            else bool(review.require(self, sorts, need))
            for need in self.needs(review.limits)
        ]
        return self.review(review) and any(met or [bool(sorts)])
