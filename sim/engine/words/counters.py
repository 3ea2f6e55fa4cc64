"""These words put, remove and count named counters, which do only what some card says of them."""

from __future__ import annotations

import re
from typing import Final, final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.errors import InputError
from sim.engine.judge import Judge
from sim.engine.limits import CardSorts, Requirement
from sim.engine.moves import add_counters
from sim.engine.nodes import Amount, Filter, Selection, Selector
from sim.engine.review import Review
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import DECK, GRAVEYARD, HAND
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.selections import All, OnCards
from sim.messages import _

WORDS: Final = Vocabulary()


def _named(name: str) -> str:
    if not re.match(r"\w", name):
        raise InputError(
            _("a counter's name starts with a letter. Write {name!r} without quotes.", name=name)
        )
    return name


WORDS.add("counter", "{quoted}", _named)


class AddCounters(OnCards):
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
            add_counters(card, self.kind, count)
            if state.narrating:
                name, left = state.name(card), card.counters.get(self.kind, 0)
                state.say(
                    _("{kind} counters on {card}: {count}", kind=self.kind, card=name, count=left)
                )

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        """Whoever puts a counter is taken to have a use for it, wherever it lies."""
        return self.sign * self.count.value(judge.state, scope) * judge.recurring_ability() // 3

    def review_on(self, review: Review, sorts: CardSorts) -> bool:
        reason = _("A card in a hand, a library or a graveyard has no use for counters.")
        zones = ~(1 << HAND | 1 << DECK | 1 << GRAVEYARD)
        return bool(review.require(self, sorts, Requirement(-1, zones, reason)))


PUT_COUNTERS: Final = WORDS.add(
    "effect", "put {count} {counter} counter|counters on {selection}", AddCounters, 1
)
REMOVE_COUNTERS: Final = WORDS.add(
    "effect", "remove {count} {counter} counter|counters from {selection}", AddCounters, -1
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
