"""These words test the position, and what has happened this turn."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.limits import CardSorts
from sim.engine.nodes import Amount, Condition, Filter, Selector, Trigger
from sim.engine.review import Review
from sim.engine.scopes import Scope
from sim.engine.state import State
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.amounts import Constant, compare
from sim.messages import _

WORDS: Final = Vocabulary()
WORDS.same("condition", "{test}")
WORDS.same("test", "({condition})")


@final
class Joined(Condition):
    def __init__(self, needs_all: bool, first: Condition, rest: list[Condition]) -> None:
        self.needs_all = needs_all
        self.tests = [first, *rest]

    def holds(self, state: State, scope: Scope) -> bool:
        for test in self.tests:
            if test.holds(state, scope) != self.needs_all:
                return not self.needs_all
        return self.needs_all

    def review(self, review: Review) -> bool:
        so_far = review.fork()
        can_hold: list[bool] = []
        for test in self.tests:
            can_hold.append(test.review(so_far))
            if self.needs_all and can_hold[-1]:
                test.assume(so_far)
        return all(can_hold) if self.needs_all else any(can_hold)

    def assume(self, review: Review) -> None:
        if self.needs_all:
            for test in self.tests:
                test.assume(review)


WORDS.add("condition", "{test} and {test/and}", Joined, True)
WORDS.add("condition", "{test} or {test/or}", Joined, False)


@final
class Negated(Condition):
    def __init__(self, test: Condition) -> None:
        self.test = test

    def holds(self, state: State, scope: Scope) -> bool:
        return not self.test.holds(state, scope)


WORDS.add("test", "not {test}", Negated)


@final
class Compared(Condition):
    def __init__(self, left: Amount, comparison: i64, right: Amount) -> None:
        self.left = left
        self.comparison = comparison
        self.right = right

    def holds(self, state: State, scope: Scope) -> bool:
        left = self.left.value(state, scope)
        return compare(left, self.comparison, self.right.value(state, scope))

    def review(self, review: Review) -> bool:
        varies = self.left.review(review)
        self.right.review(review)
        if varies or not isinstance(self.right, Constant):
            return True
        return compare(0, self.comparison, self.right.number)


WORDS.add("test", "{amount} {comparison} {amount}", Compared)


@final
class Exists(Condition):
    def __init__(self, wanted: bool, selector: Selector) -> None:
        self.wanted = wanted
        self.selector = selector

    def holds(self, state: State, scope: Scope) -> bool:
        return (self.selector.count(state, scope) > 0) == self.wanted

    def review(self, review: Review) -> bool:
        return bool(self.selector.sorts(review)) or not self.wanted


WORDS.add("test", "there is|are {selector}", Exists, True)
WORDS.add("test", "there is|are no {group}", Exists, False)


@final
class Is(Condition):
    """This condition holds if any of the cards passes the filter."""

    def __init__(self, cards: Selector, word: Filter) -> None:
        self.cards = cards
        self.word = word

    def holds(self, state: State, scope: Scope) -> bool:
        for card in self.cards.last_known(state, scope):
            if not scope.sees(card) or self.word.passes(state, scope, card):
                return True
        return False

    def review(self, review: Review) -> bool:
        sorts, known = self.cards.readable_sorts(review), len(review.faults)
        if self.word.narrow(review, sorts):
            return True
        if sorts and len(review.faults) == known:
            review.fault(self, _("That card is never such a one. Name another card."))
        return False


@final
class Described(Filter):
    def __init__(self, group: Selector) -> None:
        self.group = group

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return self.group.describes(state, scope, card)

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        return self.group.among(review, sorts)


def _is_one_of(cards: Selector, group: Selector) -> Is:
    return Is(cards, Described(group))


WORDS.add("test", "{reference} is|are {adjective}", Is)
WORDS.add("test", "{reference} has|have {feature}", Is)
WORDS.add("test", "{reference} is a|an {group}", _is_one_of)


@final
class WhoseTurn(Condition):
    def __init__(self, own: bool) -> None:
        self.own = own

    def holds(self, state: State, scope: Scope) -> bool:
        return (state.team(state.active) == state.team(scope.controller)) == self.own

    def review(self, review: Review) -> bool:
        reason = _("It is always the other player's turn then. Change the trigger or the test.")
        return review.can_be_turn(self.own) or review.fault(self, reason)

    def assume(self, review: Review) -> None:
        review.turns = frozenset(turn for turn in review.turns if (turn == self.own) in review.you)


WORDS.add("test", "it is own turn", WhoseTurn, True)
WORDS.add("test", "it is enemy turn", WhoseTurn, False)
IT_IS_THE_PHASE: Final = WORDS.hook("test", "it is the {phase}")


@final
class TimesThisTurn(Amount):
    def __init__(self, trigger: Trigger) -> None:
        self.trigger = trigger

    def remembers(self) -> i64:
        return self.trigger.kinds

    def value(self, state: State, scope: Scope) -> i64:
        times: i64 = 0
        for event in state.history:
            if self.trigger.kinds >> event.kind & 1:
                times += self.trigger.fires(state, scope, event, cast(Card, event.last_known))
        return times

    def review(self, review: Review) -> bool:
        return self.trigger.review(review)


WORDS.add("term", "times this turn ({trigger})", TimesThisTurn)
WORDS.alias("test", "this turn ({trigger})", "times this turn ({0}) > 0")
