"""These selectors join groups, or take a part of one: `(... or ...)`, `among`, `top`, `highest`."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.errors import InputError
from sim.engine.limits import NO_SORTS, CardSorts, lying_in
from sim.engine.nodes import Amount, Filter, Selector
from sim.engine.review import Review
from sim.engine.scopes import Scope
from sim.engine.state import State
from sim.engine.terms import (
    DECK,
    STACK,
)
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.selectors import Side, on_side, sorts_on
from sim.messages import _

WORDS: Final = Vocabulary()


@final
class Union(Selector):
    def __init__(self, first: Selector, rest: list[Selector]) -> None:
        self.members = [first, *rest]

    def collect(self, state: State, scope: Scope) -> list[Card]:
        found: dict[int, Card] = {}
        for member in self.members:
            for card in member.collect(state, scope):
                found[card.index] = card
        return list(found.values())

    def example(self, state: State, scope: Scope) -> Card | None:
        for member in self.members:
            if (card := member.example(state, scope)) is not None:
                return card
        return None

    def matches(self, state: State, scope: Scope, card: Card) -> bool:
        return any(member.matches(state, scope, card) for member in self.members)

    def describes(self, state: State, scope: Scope, card: Card) -> bool:
        return any(member.describes(state, scope, card) for member in self.members)

    def side_sign(self) -> i64:
        return sum(member.side_sign() for member in self.members) // len(self.members)

    def sorts(self, review: Review) -> CardSorts:
        return frozenset(sort for member in self.members for sort in member.sorts(review))

    def among(self, review: Review, sorts: CardSorts) -> CardSorts:
        return frozenset(sort for member in self.members for sort in member.among(review, sorts))

    def is_steady(self) -> bool:
        return all(member.is_steady() for member in self.members)


WORDS.add("group", "({selector} or {selector/or})", Union)
WORDS.add("reference", "({reference} and {reference/and})", Union)


@final
class Among(Selector):
    """This selector finds the known cards that a group describes, wherever they are."""

    def __init__(self, group: Selector, cards: Selector) -> None:
        self.group = group
        self.cards = cards

    def collect(self, state: State, scope: Scope) -> list[Card]:
        known = self.cards.collect(state, scope)
        return [card for card in known if self.group.describes(state, scope, card)]

    def may_match(self, state: State, controller: i64, card: Card) -> bool:
        return self.cards.may_match(state, controller, card)

    def sorts(self, review: Review) -> CardSorts:
        known = self.cards.sorts(review)
        reason = _("None of those cards is ever such a one. Change the group.")
        return review.matching(self, self.group, known, reason) if known else NO_SORTS

    def is_steady(self) -> bool:
        return self.cards.is_source() and self.group.is_steady()


WORDS.add("group", "{group} among {reference}", Among)


@final
class TopOfDeck(Selector):
    """This selector finds the top cards of a deck, the topmost first."""

    def __init__(self, count: Amount, side: Filter) -> None:
        if not isinstance(side, Side):
            raise InputError(
                _("say whose deck with 'own' or 'enemy', not {word!r}", word=side.text)
            )
        self.size = count
        self.side = side.side

    def collect(self, state: State, scope: Scope) -> list[Card]:
        found: list[Card] = []
        for seat in range(state.seats):
            if on_side(state, self.side, scope.controller, seat):
                deck = state.zone(seat, DECK)
                for depth in range(min(self.size.value(state, scope), deck.size)):
                    found.append(deck.cards[deck.size - 1 - depth])
        return found

    def may_match(self, state: State, controller: i64, card: Card) -> bool:
        return card.zone == DECK or card.zone == STACK  # or else it is imagined as a spell

    def is_complete(self, state: State, scope: Scope) -> bool:
        return self.count(state, scope) >= self.size.value(state, scope)

    def sorts(self, review: Review) -> CardSorts:
        deck = sorts_on(review, self.side, lying_in(1 << DECK, review.limits.everything))
        return deck if self.size.review(review) else NO_SORTS


WORDS.add("reference", "top {count} of {adjective} deck", TopOfDeck)


@final
class Extreme(Selector):
    """This selector finds the cards that tie for the highest or lowest of a characteristic."""

    def __init__(self, sign: i64, group: Selector, stat: i64) -> None:
        self.sign = sign
        self.group = group
        self.stat = stat

    def collect(self, state: State, scope: Scope) -> list[Card]:
        found: list[Card] = []
        best: i64 = 0
        for card in self.group.collect(state, scope):
            number = self.sign * state.number(card, self.stat) if scope.sees(card) else 0
            if not found or number > best:
                found, best = [card], number
            elif number == best:
                found.append(card)
        return found

    def side_sign(self) -> i64:
        return self.group.side_sign()

    def sorts(self, review: Review) -> CardSorts:
        sorts = self.group.sorts(review)
        review.with_stat(self, sorts, self.stat)
        return sorts


WORDS.add("group", "{group} with the highest {stat}", Extreme, 1)
WORDS.add("group", "{group} with the lowest {stat}", Extreme, -1)
