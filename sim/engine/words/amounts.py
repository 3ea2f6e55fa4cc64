"""These words are numbers. A `count` can stand before a noun, and an `amount` is any number."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.errors import InputError
from sim.engine.nodes import Amount, Selector
from sim.engine.review import Review
from sim.engine.scopes import EVENT, Scope
from sim.engine.state import State
from sim.engine.terms import POWER
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.references import OneCard
from sim.messages import _

WORDS: Final = Vocabulary()
WORDS.constant("stat", "power", POWER)
WORDS.same("count", "({amount})")
WORDS.same("term", "{count}")


@final
class Constant(Amount):
    def __init__(self, number: i64) -> None:
        self.number = number

    def value(self, state: State, scope: Scope) -> i64:
        return self.number

    def typical(self) -> i64:
        return self.number

    def is_steady(self) -> bool:
        return True


WORDS.add("count", "{number}", Constant)
WORDS.add("count", "one", Constant, 1)


@final
class Variable(Amount):
    """A variable is a named number, or the number of cards that a name stands for."""

    def __init__(self, name: str) -> None:
        self.name = name

    def needs_name(self) -> str:
        return self.name

    def value(self, state: State, scope: Scope) -> i64:
        binding = scope.lookup(self.name)
        return 0 if binding is None else binding.number

    def review(self, review: Review) -> bool:
        return bool(review.readable(self, self.name))


WORDS.add("count", "X", Variable, "X")
WORDS.add("count", "Y", Variable, "Y")


@final
class EventAmount(Amount):
    def needs_name(self) -> str:
        return EVENT

    def value(self, state: State, scope: Scope) -> i64:
        event = scope.event
        return 0 if event is None else event.amount

    def review(self, review: Review) -> bool:
        reason = _("That event has no amount. Write a number, or one such as 'power of that card'.")
        return review.possible_events.has_amount or review.fault(self, reason)


WORDS.add("count", "that many|much", EventAmount)


@final
class Per(Amount):
    def __init__(self, each: i64, selector: Selector) -> None:
        self.each = each
        self.selector = selector

    def value(self, state: State, scope: Scope) -> i64:
        return self.each * self.selector.count(state, scope)

    def typical(self) -> i64:
        return 2 * self.each

    def review(self, review: Review) -> bool:
        return bool(self.selector.sorts(review))


NUMBER_OF: Final = WORDS.add("term", "number of {selector}", Per, 1)
PER: Final = WORDS.add("term", "{number} per {selector}", Per)


@final
class StatOf(Amount):
    """This amount is the total, or the highest, of a characteristic among some cards."""

    def __init__(self, highest: bool, stat: i64, selector: Selector) -> None:
        self.highest = highest
        self.stat = stat
        self.selector = selector

    def value(self, state: State, scope: Scope) -> i64:
        selector = self.selector
        if isinstance(selector, OneCard) and not self.highest:
            only = selector.last_known_card(state, scope)
            if only is None or not scope.sees(only):
                return 0
            return state.number(only, self.stat)
        result: i64 = 0
        for card in selector.last_known(state, scope):
            if scope.sees(card):
                number = state.number(card, self.stat)
                result = max(result, number) if self.highest else result + number
        return result

    def review(self, review: Review) -> bool:
        return bool(review.with_stat(self, self.selector.readable_sorts(review), self.stat))


WORDS.add("term", "{stat} of {reference}", StatOf, False)
WORDS.add("term", "total {stat} of {selector}", StatOf, False)
WORDS.add("term", "highest {stat} of {selector}", StatOf, True)


@final
class Sum(Amount):
    def __init__(self, sign: i64, left: Amount, right: Amount) -> None:
        self.sign = sign
        self.left = left
        self.right = right

    def value(self, state: State, scope: Scope) -> i64:
        return self.left.value(state, scope) + self.sign * self.right.value(state, scope)

    def typical(self) -> i64:
        return self.left.typical() + self.sign * self.right.typical()

    def review(self, review: Review) -> bool:
        return self.left.review(review) | self.right.review(review)

    def is_steady(self) -> bool:
        return self.left.is_steady() and self.right.is_steady()


WORDS.same("amount", "{term}")
WORDS.add("amount", "{amount} plus {term}", Sum, 1)
WORDS.add("amount", "{amount} minus {term}", Sum, -1)


@final
class Times(Amount):
    def __init__(self, factor: i64, amount: Amount) -> None:
        self.factor = factor
        self.amount = amount

    def value(self, state: State, scope: Scope) -> i64:
        return self.factor * self.amount.value(state, scope)

    def typical(self) -> i64:
        return self.factor * self.amount.typical()

    def review(self, review: Review) -> bool:
        return self.amount.review(review)

    def is_steady(self) -> bool:
        return self.amount.is_steady()


WORDS.add("term", "{number} x {term}", Times)
WORDS.same("change", "+{amount}")
WORDS.add("change", "-{amount}", Times, -1)


@final
class Quotient(Amount):
    """This amount divides another, rounding down."""

    def __init__(self, amount: Amount, divisor: i64) -> None:
        if divisor == 0:
            raise InputError(_("nothing can be divided by 0. Use 1 or more."))
        self.amount = amount
        self.divisor = divisor

    def value(self, state: State, scope: Scope) -> i64:
        return self.amount.value(state, scope) // self.divisor

    def typical(self) -> i64:
        return self.amount.typical() // self.divisor

    def review(self, review: Review) -> bool:
        return self.amount.review(review)


WORDS.add("amount", "{amount} divided by {number}", Quotient)


@final
class Half(Amount):
    def __init__(self, rounding: i64, amount: Amount) -> None:
        self.rounding = rounding
        self.amount = amount

    def value(self, state: State, scope: Scope) -> i64:
        return (self.amount.value(state, scope) + self.rounding) // 2

    def review(self, review: Review) -> bool:
        return self.amount.review(review)


WORDS.add("term", "half of {term} rounded down", Half, 0)
WORDS.add("term", "half of {term} rounded up", Half, 1)

# A comparison is a mask of the results that satisfy it.
LESS: Final = 1
EQUAL: Final = 2
MORE: Final = 4
WORDS.constant("comparison", "<", LESS)
WORDS.constant("comparison", "<=", LESS | EQUAL)
WORDS.constant("comparison", "=", EQUAL)
WORDS.constant("comparison", "!=", LESS | MORE)
WORDS.constant("comparison", ">=", MORE | EQUAL)
WORDS.constant("comparison", ">", MORE)


def compare(left: i64, comparison: i64, right: i64) -> bool:
    return comparison & (LESS if left < right else MORE if left > right else EQUAL) != 0
