"""These words pick cards without a target, and tie each pick to those before it."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.errors import InputError
from sim.engine.judge import Judge
from sim.engine.nodes import Amount, Effect, Filter, Selection
from sim.engine.review import Referent, Review
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.selections import OnCards, Some, picked_cards
from sim.magic.rules.mechanics import note_deed
from sim.magic.words.library import SEARCH
from sim.messages import _

WORDS: Final = Vocabulary()


@final
class Pick(OnCards):
    """This effect names as many cards as it can. Unlike `choose`, it goes on with fewer."""

    def __init__(self, is_a_search: bool, selection: Selection, name: str, effect: Effect) -> None:
        if not isinstance(selection, Some):
            raise InputError(_("'pick' takes a number of cards, as in 'pick 2 own lands as A:'."))
        super().__init__(selection)
        self.is_a_search = is_a_search
        self.some = selection
        self.name = name
        self.effect = effect

    def binds_names(self) -> list[str]:
        return [self.name]

    def run(self, state: State, frame: Frame) -> None:
        cards = self.selection.pick(state, frame, self)
        if cards is not None:
            frame.finish()
            frame.bind(self.name, cards)
            state.call(self.effect)
            if self.is_a_search:
                note_deed(state, state.cards[frame.controller], SEARCH)

    def possible(self, state: State, scope: Scope) -> bool:
        return True

    def _worth_with(self, judge: Judge, scope: Scope, cards: list[Card]) -> i64:
        imagined = scope.fork()
        imagined.bind(self.name, cards)
        return self.effect.worth(judge, imagined)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        """Tries the last cards only, since picks within picks would multiply."""
        cards = self.some.selector.collect(judge.state, scope)
        most = self.some.most.value(judge.state, scope)
        return self._worth_with(judge, scope, cards[max(len(cards) - most, 0) :])

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return self._worth_with(judge, scope, [card]) - self._worth_with(judge, scope, [])

    def review(self, review: Review) -> bool:
        review.names[self.name] = Referent(self.selection.sorts(review))
        return self.effect.review(review)


WORDS.add("clause", "pick {selection} as {letter}: {effects}", Pick, False)
WORDS.add("clause", "find {selection} as {letter}: {effects}", Pick, True)


class AmongPicks(Filter):
    """This filter compares a card with those that the running question has picked so far."""

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        picks = picked_cards(state, scope) if isinstance(scope, Frame) else []
        return self.fits(state, scope, card, [pick for pick in picks if pick is not card])

    def fits(self, state: State, scope: Scope, card: Card, picks: list[Card]) -> bool:
        raise NotImplementedError


@final
class _UnlikeInName(AmongPicks):
    def fits(self, state: State, scope: Scope, card: Card, picks: list[Card]) -> bool:
        return all(pick.definition.name != card.definition.name for pick in picks)


@final
class _UnlikeIn(AmongPicks):
    def __init__(self, stat: i64) -> None:
        self.stat = stat

    def fits(self, state: State, scope: Scope, card: Card, picks: list[Card]) -> bool:
        return all(state.number(pick, self.stat) != state.number(card, self.stat) for pick in picks)


@final
class _ByPlayer(AmongPicks):
    def __init__(self, is_the_same: bool) -> None:
        self.is_the_same = is_the_same

    def fits(self, state: State, scope: Scope, card: Card, picks: list[Card]) -> bool:
        return all((pick.controller == card.controller) == self.is_the_same for pick in picks)


@final
class _WithinTotal(AmongPicks):
    def __init__(self, stat: i64, most: Amount) -> None:
        self.stat = stat
        self.most = most

    def fits(self, state: State, scope: Scope, card: Card, picks: list[Card]) -> bool:
        total = sum([state.number(pick, self.stat) for pick in [card, *picks]])
        return total <= self.most.value(state, scope)


WORDS.add("qualifier", "picked with different names", _UnlikeInName)
WORDS.add("qualifier", "picked with different {stat}", _UnlikeIn)
WORDS.add("qualifier", "picked from different players", _ByPlayer, False)
WORDS.add("qualifier", "picked from one player", _ByPlayer, True)
WORDS.add("qualifier", "picked within a total {stat} of {count}", _WithinTotal)
