"""These words put, remove and count counters on permanents."""

from __future__ import annotations

import re
from typing import Final, final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.errors import InputError
from sim.engine.judge import Judge
from sim.engine.limits import CardSorts, Requirement
from sim.engine.nodes import Amount, Effect, Filter, Selection, Selector
from sim.engine.review import Review
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, DECK, FOREVER, GRAVEYARD, HAND, SEAT
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.amounts import Constant
from sim.engine.words.selections import All, OnCards, Some
from sim.engine.words.selectors import Group, Noun
from sim.engine.words.subsets import Union
from sim.magic.rules.cards import EntersWith
from sim.magic.rules.judge import magic_judge
from sim.magic.rules.state import magic
from sim.messages import _

WORDS: Final = Vocabulary()


def _sizing(sign: str, power: int, toughness: int) -> str:
    return f"{sign}{power}/{sign}{toughness}"


def _named(name: str) -> str:
    if not re.match(r"\w", name):
        raise InputError(
            _("a counter's name starts with a letter. Write {name!r} without quotes.", name=name)
        )
    return name


WORDS.add("counter", "+{number}/+{number}", _sizing, "+")
WORDS.add("counter", "-{number}/-{number}", _sizing, "-")
WORDS.add("counter", "{quoted}", _named)
WORDS.add("ability", "enters with {count} {counter} counter|counters", EntersWith)


@final
class ChangeCounters(OnCards):
    def __init__(self, sign: i64, count: Amount, kind: str, selection: Selection) -> None:
        super().__init__(selection)
        self.sign = sign
        self.count = count
        self.kind = kind

    def possible(self, state: State, scope: Scope) -> bool:
        """As a cost, removal needs all of the counters to be there."""
        if self.sign < 0 and isinstance(self.selection, All):
            cards = self.selection.selector.collect(state, scope)
            if sum([card.counters.get(self.kind, 0) for card in cards]) < self.count.value(
                state, scope
            ):
                return False
        return super().possible(state, scope)

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return self.sign > 0 or self.kind in card.counters

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        count = self.sign * max(self.count.value(state, frame), 0)
        for card in cards:
            magic(state).put_counters(card, self.kind, count)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        count = self.sign * self.count.value(judge.state, scope)
        gain = magic_judge(judge).counters(card, self.kind, count)
        return judge.favor(scope, card.controller) * gain

    def review_on(self, review: Review, sorts: CardSorts) -> bool:
        reason = _("A card in a hand, a library or a graveyard has no use for counters.")
        zones = ~(1 << HAND | 1 << DECK | 1 << GRAVEYARD)
        return bool(review.require(self, sorts, Requirement(-1, zones, reason)))


WORDS.add("effect", "put {count} {counter} counter|counters on {selection}", ChangeCounters, 1)
WORDS.add(
    "effect", "remove {count} {counter} counter|counters from {selection}", ChangeCounters, -1
)


@final
class CountersOn(Amount):
    def __init__(self, kind: str, cards: Selector) -> None:
        self.kind = kind
        self.cards = cards

    def value(self, state: State, scope: Scope) -> i64:
        total: i64 = 0
        for card in self.cards.last_known(state, scope):
            total += card.counters.get(self.kind, 0)
        return total


WORDS.add("term", "number of {counter} counters on {reference}", CountersOn)


@final
class HasCounter(Filter):
    def __init__(self, kind: str) -> None:
        self.kind = kind

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return self.kind in card.counters


WORDS.add("feature", "a|an {counter} counter", HasCounter)


@final
class _HasAnyCounter(Filter):
    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return len(card.counters) > 0


@final
class Proliferate(OnCards):
    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return len(card.counters) > 0

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            for kind in list(card.counters):
                magic(state).put_counters(card, kind, 1)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        gain = sum([magic_judge(judge).counters(card, kind, 1) for kind in card.counters])
        return judge.favor(scope, card.controller) * gain


def _proliferate() -> Effect:
    everything = Union(Group([], Noun(0, BATTLEFIELD), []), [Group([], Noun(0, SEAT), [])])
    return Proliferate(Some(Constant(0), Constant(FOREVER), everything))


WORDS.add("feature", "a counter", _HasAnyCounter)
WORDS.add("effect", "proliferate", _proliferate)
