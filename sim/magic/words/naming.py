"""These words name what an effect has handled, and test what can be done."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.judge import Judge
from sim.engine.nodes import Amount, Condition, Effect, Selector
from sim.engine.scopes import IT, Binding, Frame, Scope
from sim.engine.state import State
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.control import payable
from sim.engine.words.selections import OnCards

WORDS: Final = Vocabulary()


@final
class NameOutcome(Effect):
    """This effect keeps another's `it` under a letter, which later effects do not overwrite."""

    def __init__(self, adds: bool, effect: Effect, name: str) -> None:
        self.adds = adds
        self.effect = effect
        self.name = name

    def binds_names(self) -> list[str]:
        return [self.name]

    def run(self, state: State, frame: Frame) -> None:
        if frame.step == 0:
            frame.step = 1
            frame.bind(IT, [])
            state.call(self.effect)
            return
        frame.finish()
        handled, earlier = frame.lookup(IT), frame.lookup(self.name)
        refs = [] if handled is None else handled.refs
        if self.adds and earlier is not None:
            refs = earlier.refs + refs
        frame.bindings = Binding(self.name, refs, len(refs), frame.bindings)

    def possible(self, state: State, scope: Scope) -> bool:
        return payable(state, scope, self.effect)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return self.effect.worth(judge, scope)


WORDS.add("effect", "({effects}) as {letter}", NameOutcome, False)
WORDS.add("effect", "({effects}) as part of {letter}", NameOutcome, True)


@final
class NameCards(Effect):
    """This effect names some cards. Unlike `choose`, it goes on when there are none."""

    def __init__(self, name: str, cards: Selector, effect: Effect) -> None:
        self.name = name
        self.cards = cards
        self.effect = effect

    def binds_names(self) -> list[str]:
        return [self.name]

    def _naming(self, state: State, scope: Scope) -> Scope:
        imagined = scope.fork()
        imagined.bind(self.name, self.cards.collect(state, scope))
        return imagined

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        frame.bind(self.name, self.cards.collect(state, frame))
        state.call(self.effect)

    def possible(self, state: State, scope: Scope) -> bool:
        return self.effect.possible(state, self._naming(state, scope))

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return self.effect.worth(judge, self._naming(judge.state, scope))


WORDS.add("clause", "with {letter} = {reference}: {effects}", NameCards)


@final
class ForSome(Condition):
    def __init__(self, cards: Selector, name: str, condition: Condition) -> None:
        self.cards = cards
        self.name = name
        self.condition = condition

    def binds_names(self) -> list[str]:
        return [self.name]

    def holds(self, state: State, scope: Scope) -> bool:
        for card in self.cards.collect(state, scope):
            imagined = scope.fork()
            imagined.bind(self.name, [card])
            if self.condition.holds(state, imagined):
                return True
        return False


WORDS.add("test", "for some {group} {letter} ({condition})", ForSome)


@final
class Impossible(Effect):
    def possible(self, state: State, scope: Scope) -> bool:
        return False

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return 0


WORDS.add("effect", "the impossible", Impossible)


@final
class CanDo(Condition):
    def __init__(self, effect: Effect) -> None:
        self.effect = effect

    def holds(self, state: State, scope: Scope) -> bool:
        return payable(state, scope, self.effect)


WORDS.add("test", "you can ({effects})", CanDo)


@final
class Note(OnCards):
    """This effect does nothing but leave cards or players as `it`, to be named."""

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        pass

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return 0


WORDS.add("effect", "note {selection}", Note)


@final
class AsTheyWere(Selector):
    """This selector finds named cards by what they last were, even tokens that are gone."""

    def __init__(self, group: Selector, cards: Selector) -> None:
        self.group = group
        self.cards = cards

    def collect(self, state: State, scope: Scope) -> list[Card]:
        known = self.cards.last_known(state, scope)
        return [card for card in known if self.group.describes(state, scope, card)]


WORDS.add("group", "{group} as they were among {reference}", AsTheyWere)


@final
class MostOfOnePlayer(Amount):
    def __init__(self, cards: Selector) -> None:
        self.cards = cards

    def value(self, state: State, scope: Scope) -> i64:
        owners: list[int] = [card.owner for card in self.cards.last_known(state, scope)]
        return max([owners.count(owner) for owner in owners]) if owners else 0


WORDS.add("term", "the most of one player among {reference}", MostOfOnePlayer)
