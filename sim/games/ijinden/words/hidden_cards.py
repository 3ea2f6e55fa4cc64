"""These words deal with the order of a deck, and with cards that a player has not seen."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import NO_ANSWER, OPTION, action, detail_of
from sim.engine.cards import Card
from sim.engine.judge import Judge
from sim.engine.limits import ANY_CARD, NO_SORTS, CardSorts, Requirement, lying_in
from sim.engine.nodes import (
    Amount,
    Effect,
    Filter,
    Selector,
)
from sim.engine.review import Referent, Review
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import (
    DECK,
    HAND,
)
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.selections import OnCards
from sim.games.ijinden.words.filters import is_hidden_from
from sim.messages import _

WORDS: Final = Vocabulary()


def _own_deck(review: Review) -> CardSorts:
    return review.on_side(True, lying_in(1 << DECK, review.limits.everything))


@final
class BottomOfDeck(Selector):
    def __init__(self, count: Amount) -> None:
        self.size = count

    def collect(self, state: State, scope: Scope) -> list[Card]:
        size = max(0, self.size.value(state, scope))
        return state.zone(scope.controller, DECK).to_list()[:size]

    def is_complete(self, state: State, scope: Scope) -> bool:
        return self.count(state, scope) >= self.size.value(state, scope)

    def sorts(self, review: Review) -> CardSorts:
        return _own_deck(review) if self.size.review(review) else NO_SORTS


WORDS.add("reference", "bottom {count} of own deck", BottomOfDeck)


@final
class TopDownTo(Selector):
    """This selector finds one's deck from the top to the first card that fits, or all of it."""

    def __init__(self, wanted: Selector) -> None:
        self.wanted = wanted

    def collect(self, state: State, scope: Scope) -> list[Card]:
        found: list[Card] = []
        for card in reversed(state.zone(scope.controller, DECK).to_list()):
            found.append(card)
            if self.wanted.describes(state, scope, card):
                break
        return found

    def sorts(self, review: Review) -> CardSorts:
        return _own_deck(review)


WORDS.add("reference", "top of own deck down to ({selector})", TopDownTo)


@final
class Conceal(OnCards):
    """This effect makes others lose track of the cards, so they cannot tell which was chosen."""

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            if card.zone == HAND:
                card.seen = 1 << card.owner

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return 0

    def review_on(self, review: Review, sorts: CardSorts) -> bool:
        need = Requirement(
            ANY_CARD, 1 << HAND, _("Only a card in hand can be concealed. Add 'in hand'.")
        )
        return bool(review.require(self, sorts, need))


WORDS.add("effect", "conceal {selection}", Conceal)

_NAME: Final = "that name"


@final
class NameACard(Effect):
    """This effect offers only the names in the opponent's list, since any other would miss."""

    def __init__(self, effect: Effect) -> None:
        self.effect = effect

    def run(self, state: State, frame: Frame) -> None:
        answer = frame.take_answer()
        if answer == NO_ANSWER:
            for rank in _names(state, frame):
                state.offer(action(OPTION, 0, rank))
            state.ask(frame.controller)
        else:
            frame.finish()
            frame.bind_number(_NAME, detail_of(answer))
            state.call(self.effect)

    def possible(self, state: State, scope: Scope) -> bool:
        return self.effect.possible(state, scope)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return max([self._worth_of(judge, scope, rank) for rank in _names(judge.state, scope)])

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        return self._worth_of(judge, scope, detail_of(answer))

    def _worth_of(self, judge: Judge, scope: Scope, rank: i64) -> i64:
        """Prices naming a card. The name with most unseen copies is the likeliest to match."""
        state = judge.state
        name = state.ranked[rank].name
        unseen = [card for card in _enemy_cards(state, scope) if not judge.knows(card)]
        imagined = scope.fork()
        imagined.bind_number(_NAME, rank)
        return self.effect.worth(judge, imagined) + sum(c.printed.name == name for c in unseen)

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        return _("name {card}", card=state.ranked[detail_of(answer)].name)

    def review(self, review: Review) -> bool:
        review.names[_NAME] = Referent(review.limits.everything)
        return self.effect.review(review)


def _enemy_cards(state: State, scope: Scope) -> list[Card]:
    cards = [state.cards[index] for index in range(state.seats, state.card_count)]
    return [card for card in cards if card.owner != scope.controller and not card.token]


def _names(state: State, scope: Scope) -> list[int]:
    """Returns the rank of one printing of each name."""
    ranks = sorted({state.ranks[card.printed] for card in _enemy_cards(state, scope)})
    return list({state.ranked[rank].name: rank for rank in ranks}.values()) or [0]


@final
class BearsTheName(Filter):
    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        named = scope.lookup(_NAME)
        if named is None:
            return False
        return is_hidden_from(scope, card) or card.printed.name == state.ranked[named.number].name

    def narrow(self, review: Review, sorts: CardSorts) -> CardSorts:
        if _NAME not in review.names:
            review.fault(self, _("No card has been named. Write 'name a card:' before it."))
            return NO_SORTS
        return sorts


WORDS.add("clause", "name a card: {effects}", NameACard)
WORDS.add("feature", "that name", BearsTheName)
