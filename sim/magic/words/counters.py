"""These words put, remove and count counters on permanents."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from sim.engine.actions import NO_ANSWER, OPTION, action, detail_of
from sim.engine.cards import Card
from sim.engine.judge import Judge
from sim.engine.nodes import Amount, Effect, Filter, Selection, Selector
from sim.engine.scopes import Binding, Event, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, BY_ABILITY, FOREVER, SEAT
from sim.engine.vocabulary import Vocabulary
from sim.engine.words import counters
from sim.engine.words.amounts import Constant
from sim.engine.words.counters import PUT_COUNTERS, REMOVE_COUNTERS, AddCounters
from sim.engine.words.selections import OnCards, Some
from sim.engine.words.selectors import Group, Noun
from sim.engine.words.subsets import Union
from sim.engine.words.triggers import Narrowed
from sim.magic.rules.cards import EntersWith
from sim.magic.rules.judge import magic_judge
from sim.magic.rules.state import magic
from sim.magic.terms import GETS_COUNTERS
from sim.messages import _

WORDS: Final = Vocabulary(counters.WORDS)


def _sizing(sign: str, power: int, toughness: int) -> str:
    return f"{sign}{power}/{sign}{toughness}"


WORDS.add("counter", "+{number}/+{number}", _sizing, "+")
WORDS.add("counter", "-{number}/-{number}", _sizing, "-")
WORDS.add("ability", "enters with {count} {counter} counter|counters", EntersWith)


@final
class ChangeCounters(AddCounters):
    def __init__(self, sign: i64, count: Amount, kind: str, selection: Selection) -> None:
        super().__init__(sign, count, kind, selection)
        self.cause: i64 = BY_ABILITY
        """It is `BY_RULE` for a cost, which is no effect."""

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        count = self.sign * max(self.count.value(state, frame), 0)
        for card in cards:
            magic(state).put_counters(card, self.kind, count, self.cause)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        count = self.sign * self.count.value(judge.state, scope)
        gain = magic_judge(judge).counters(card, self.kind, count)
        return judge.favor(scope, card.controller) * gain


WORDS.adapt(PUT_COUNTERS, ChangeCounters, 1)
WORDS.adapt(REMOVE_COUNTERS, ChangeCounters, -1)


@final
class _PutByYou(Narrowed):
    def accepts(self, state: State, scope: Scope, event: Event) -> bool:
        return event.kind == GETS_COUNTERS and event.receiver == scope.controller


WORDS.add("event", "{event} put by you", _PutByYou)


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
WORDS.add("effect", "proliferate on {selection}", Proliferate)


@final
class PutLikeCounters(OnCards):
    """This effect gives cards the counters that others have, or had as they left."""

    def __init__(self, models: Selector, selection: Selection) -> None:
        super().__init__(selection)
        self.models = models

    def _counters(self, state: State, scope: Scope) -> list[tuple[str, int]]:
        return [
            pair
            for model in self.models.last_known(state, scope)
            for pair in model.counters.items()
        ]

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for kind, count in self._counters(state, frame):
            for card in cards:
                magic(state).put_counters(card, kind, count)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        gain: i64 = 0
        for kind, count in self._counters(judge.state, scope):
            gain += magic_judge(judge).counters(card, kind, count)
        return judge.favor(scope, card.controller) * gain


WORDS.add("effect", "put the counters of {reference} on {selection}", PutLikeCounters)

_BEARER: Final = "bearer of counters"


@final
class _RemovingOne(Effect):
    """This effect takes one counter off a card, of a kind that the player picks."""

    def _bearer(self, state: State, scope: Scope) -> Card:
        return state.card(cast(Binding, scope.lookup(_BEARER)).refs[0])

    def run(self, state: State, frame: Frame) -> None:
        card, answer = self._bearer(state, frame), frame.take_answer()
        if answer == NO_ANSWER and len(card.counters) > 1:
            for number in range(len(card.counters)):
                state.offer(action(OPTION, 0, number))
            state.ask(frame.controller)
            return
        frame.finish()
        if card.counters:
            magic(state).put_counters(card, sorted(card.counters)[detail_of(max(answer, 0))], -1)

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        card = self._bearer(judge.state, scope)
        return _worth_of_removing(judge, scope, card, sorted(card.counters)[detail_of(answer)], 1)

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        kind = sorted(self._bearer(state, frame).counters)[detail_of(answer)]
        return _("remove a {kind} counter", kind=kind)


_REMOVING_ONE: Final = _RemovingOne()


def _worth_of_removing(judge: Judge, scope: Scope, card: Card, kind: str, count: i64) -> i64:
    return judge.favor(scope, card.controller) * magic_judge(judge).counters(card, kind, -count)


@final
class RemoveAnyCounters(OnCards):
    """This effect removes one counter of any kind from each card, or all of its counters."""

    def __init__(self, takes_all: bool, selection: Selection) -> None:
        super().__init__(selection)
        self.takes_all = takes_all

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return len(card.counters) > 0

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            if self.takes_all:
                for kind, count in card.counters.items():
                    magic(state).put_counters(card, kind, -count)
            else:
                state.begin(_REMOVING_ONE, frame, frame.cause).bind(_BEARER, [card])

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        worths: list[int] = [
            _worth_of_removing(judge, scope, card, kind, count if self.takes_all else 1)
            for kind, count in card.counters.items()
        ]
        return sum(worths) if self.takes_all or not worths else max(worths)


WORDS.add("effect", "remove any one counter from {selection}", RemoveAnyCounters, False)
WORDS.add("effect", "remove all counters from {selection}", RemoveAnyCounters, True)
