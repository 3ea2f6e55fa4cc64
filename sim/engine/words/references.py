"""These words are pronouns: a `reference` means cards or players that the ability already knows."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.limits import NO_SORTS, PLAYER, CardSort, CardSorts, lying_in
from sim.engine.nodes import Selector
from sim.engine.review import OTHER, THAT, THIS, Review
from sim.engine.scopes import EVENT, IT, Scope
from sim.engine.state import State
from sim.engine.terms import (
    BATTLEFIELD,
    NOBODY,
    SEAT,
)
from sim.engine.vocabulary import Vocabulary
from sim.messages import _

WORDS: Final = Vocabulary()


class OneCard(Selector):
    """This selector refers to one card, and no longer finds it once it has moved."""

    def ref(self, state: State, scope: Scope) -> i64:
        raise NotImplementedError

    def collect(self, state: State, scope: Scope) -> list[Card]:
        card = self.example(state, scope)
        return [] if card is None else [card]

    def example(self, state: State, scope: Scope) -> Card | None:
        ref = self.ref(state, scope)
        return None if ref == NOBODY else state.find(ref)

    def matches(self, state: State, scope: Scope, card: Card) -> bool:
        return card.ref == self.ref(state, scope)

    def last_known(self, state: State, scope: Scope) -> list[Card]:
        card = self.last_known_card(state, scope)
        return [] if card is None else [card]

    @final
    def last_known_card(self, state: State, scope: Scope) -> Card | None:
        ref = self.ref(state, scope)
        return None if ref == NOBODY else _as_last_known(state, scope, ref)


def _as_last_known(state: State, scope: Scope, ref: i64) -> Card:
    kept = state.last_known(scope, ref)
    if kept is not None:
        return kept
    card = state.card(ref)
    event = scope.event
    known = None if event is None else event.last_known
    if known is None or known.index != card.index:
        return card
    gone = card.ref != ref or (known.zone == BATTLEFIELD and card.zone != BATTLEFIELD)
    return known if gone else card


@final
class This(OneCard):
    def ref(self, state: State, scope: Scope) -> i64:
        return scope.source

    def is_source(self) -> bool:
        return True

    def pronoun(self) -> str:
        return THIS

    def is_steady(self) -> bool:
        return True


WORDS.add("reference", "this", This)


@final
class Host(OneCard):
    """The host is the card to which the ability's card is attached."""

    def ref(self, state: State, scope: Scope) -> i64:
        return state.host_of(scope)

    def may_match(self, state: State, controller: i64, card: Card) -> bool:
        return card.attachments > 0

    def sorts(self, review: Review) -> CardSorts:
        if not review.require(self, review.readable(self, THIS), review.limits.attached):
            return NO_SORTS
        return lying_in(1 << BATTLEFIELD, review.limits.everything)

    def is_steady(self) -> bool:
        return True


HOST: Final = WORDS.add("reference", "host", Host)


@final
class InEvent(OneCard):
    """This selector finds the subject of the triggering event, or that event's other card."""

    def __init__(self, other: bool) -> None:
        self.other = other

    def needs_name(self) -> str:
        return EVENT

    def ref(self, state: State, scope: Scope) -> i64:
        event = scope.event
        return i64(NOBODY) if event is None else event.other if self.other else event.subject

    def pronoun(self) -> str:
        return OTHER if self.other else THAT

    def sorts(self, review: Review) -> CardSorts:
        return review.find(self, self.pronoun()) if self.readable_sorts(review) else NO_SORTS

    def readable_sorts(self, review: Review) -> CardSorts:
        if self.other and review.possible_events.subject.read and not review.possible_events.other:
            review.fault(self, _("That event has no second card. Write 'that card', or a group."))
            return NO_SORTS
        return review.readable(self, self.pronoun())


WORDS.add("reference", "that card|player", InEvent, False)
WORDS.add("reference", "the other card|player", InEvent, True)


def _players(sides: frozenset[bool]) -> CardSorts:
    return frozenset(CardSort(SEAT, PLAYER, own) for own in sides)


@final
class You(OneCard):
    def ref(self, state: State, scope: Scope) -> i64:
        return scope.controller

    def sorts(self, review: Review) -> CardSorts:
        return _players(review.you)

    def is_steady(self) -> bool:
        return True


WORDS.add("reference", "you", You)


@final
class TurnPlayer(OneCard):
    def ref(self, state: State, scope: Scope) -> i64:
        return state.active

    def side_sign(self) -> i64:
        return 0

    def sorts(self, review: Review) -> CardSorts:
        return _players(review.turns)


WORDS.add("reference", "the turn player", TurnPlayer)


@final
class Named(Selector):
    """This selector finds the cards that an earlier part of the ability chose or handled."""

    def __init__(self, name: str) -> None:
        self.name = name

    def needs_name(self) -> str:
        return self.name

    def collect(self, state: State, scope: Scope) -> list[Card]:
        binding = scope.lookup(self.name)
        if binding is None:
            return []
        return [state.card(ref) for ref in binding.refs if state.find(ref) is not None]

    def last_known(self, state: State, scope: Scope) -> list[Card]:
        binding = scope.lookup(self.name)
        return [] if binding is None else [_as_last_known(state, scope, r) for r in binding.refs]

    def pronoun(self) -> str:
        return self.name


WORDS.add("reference", "it|them", Named, IT)
WORDS.add("reference", "{letter}", Named)


@final
class ControllerOf(Selector):
    def __init__(self, owner: bool, cards: Selector) -> None:
        self.owner = owner
        self.cards = cards

    def collect(self, state: State, scope: Scope) -> list[Card]:
        players: list[Card] = []
        for card in self.cards.last_known(state, scope):
            seat = card.owner if self.owner else card.controller
            if seat != NOBODY and state.cards[seat] not in players:
                players.append(state.cards[seat])
        return players

    def sorts(self, review: Review) -> CardSorts:
        return _players(frozenset(sort.own for sort in self.cards.readable_sorts(review)))


WORDS.add("reference", "controller of {reference}", ControllerOf, False)
WORDS.add("reference", "owner of {reference}", ControllerOf, True)
