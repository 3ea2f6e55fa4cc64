"""These words are about the creature type or the colours of one effect, or of its payment."""

from __future__ import annotations

import re
from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import NO_ANSWER, OPTION, action, detail_of
from sim.engine.errors import InputError
from sim.engine.judge import Judge
from sim.engine.nodes import Amount, Effect, Modifier, Selector
from sim.engine.query import has
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, COLORS, NOBODY, STACK, TAGS
from sim.engine.vocabulary import Vocabulary
from sim.magic.rules.colors_spent import spent_name
from sim.magic.rules.mechanics import AboutColorsSpent, Yield
from sim.magic.rules.state import magic
from sim.magic.rules.subtypes import OTHER_SUBTYPES
from sim.magic.terms import COLOR_NAMES
from sim.magic.words.mana import Produce
from sim.magic.words.memory import (
    CHOSEN_COLOR,
    CHOSEN_TYPE,
    ChooseColor,
    ChooseType,
    GainChosenType,
)
from sim.magic.words.shorthand import define
from sim.messages import _

WORDS: Final = Vocabulary()


@final
class ChooseFor(Effect):
    """This effect makes a choice that no card remembers, and is judged by what follows it."""

    def __init__(self, is_a_type: bool, effect: Effect) -> None:
        self.is_a_type = is_a_type
        self.plain_choice: Effect = ChooseType() if is_a_type else ChooseColor()
        self.name = CHOSEN_TYPE if is_a_type else CHOSEN_COLOR
        self.effect = effect

    def _options(self, state: State) -> i64:
        return len(magic(state).creature_types) if self.is_a_type else len(COLOR_NAMES)

    def run(self, state: State, frame: Frame) -> None:
        answer = frame.take_answer()
        if answer == NO_ANSWER and self._options(state):
            for number in range(self._options(state)):
                state.offer(action(OPTION, 0, number))
            state.ask(frame.controller)
            return
        frame.finish()
        if answer != NO_ANSWER:
            frame.bind_number(self.name, detail_of(answer))
        state.call(self.effect)

    def _worth_with(self, judge: Judge, scope: Scope, number: i64) -> i64:
        imagined = scope.fork()
        imagined.bind_number(self.name, number)
        return self.effect.worth(judge, imagined)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        options = range(self._options(judge.state))
        worths: list[int] = [self._worth_with(judge, scope, number) for number in options]
        return max(worths) if worths else 0

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        """Among answers that do as much, the player's own tribe or colour is best."""
        habit = self.plain_choice.worth_of_answer(judge, scope, answer)
        return 100 * self._worth_with(judge, scope, detail_of(answer)) + habit

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        return self.plain_choice.describe(state, frame, answer)


WORDS.add("clause", "with any creature type: {effects}", ChooseFor, True)
WORDS.add("clause", "with any color: {effects}", ChooseFor, False)


@final
class OnlyChosenType(Modifier):
    def __init__(self) -> None:
        super().__init__(TAGS)
        self.gaining = GainChosenType()

    def retag(self, state: State, scope: Scope, tags: frozenset[str]) -> frozenset[str]:
        return self.gaining.retag(state, scope, tags & OTHER_SUBTYPES)

    def rating(self, judge: Judge) -> i64:
        return 0

    def is_steady(self) -> bool:
        return True


WORDS.add("modifier", "only the chosen type", OnlyChosenType)


@final
class _HasColor(Amount):
    def __init__(self, color: i64, cards: Selector) -> None:
        self.color = color
        self.cards = cards

    def value(self, state: State, scope: Scope) -> i64:
        return int(any(has(state, c, COLORS, self.color) for c in self.cards.collect(state, scope)))


def _each_color_of(cards: Selector) -> Produce:
    return Produce([[Yield(1 << n, _HasColor(1 << n, cards)) for n in range(len(COLOR_NAMES))]])


WORDS.add("produce", "a mana of each color of {selector}", _each_color_of)


@final
class SpentOf(AboutColorsSpent):
    """This amount is how much of some coloured mana was spent on the source.

    An agent that has yet to pay expects to find two of the symbols.
    """

    def value(self, state: State, scope: Scope) -> i64:
        zone = state.card(scope.source).zone
        if scope.viewer != NOBODY and zone != STACK and zone != BATTLEFIELD:
            return min(len(self.letters), 2)
        total: i64 = 0
        for letter in dict.fromkeys(self.letters):
            spent = scope.lookup(spent_name(letter))
            if spent is not None:
                total += min(spent.number, self.letters.count(letter))
        return total


def _spent_of(symbols: str) -> Amount:
    if not re.fullmatch(r"(\{[WUBRGC]\})+", symbols):
        raise InputError(
            _("{symbols} is not mana of plain colours, such as {{R}}{{R}}.", symbols=symbols)
        )
    return SpentOf(symbols.replace("{", "").replace("}", ""))


WORDS.add("term", "mana spent among {symbols}", _spent_of)
define(WORDS, "term", "colors spent", "mana spent among {W}{U}{B}{R}{G}")
