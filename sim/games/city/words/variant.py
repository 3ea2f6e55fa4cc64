"""These are the variant's words: citizens, and what a boss can do."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.errors import InputError
from sim.engine.judge import Judge
from sim.engine.nodes import Amount, Effect, Node, Selector
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, TYPES
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.effects import LOSES, WINS
from sim.engine.words.filters import HasBits
from sim.engine.words.selectors import Noun
from sim.games.city.rules.enemy import cast_for_free
from sim.games.city.rules.state import city
from sim.games.city.terms import BOSS, CITIZEN
from sim.messages import _

WORDS: Final = Vocabulary()
WORDS.add("adjective", "citizen", HasBits, TYPES, CITIZEN)
WORDS.add("noun", "citizen|citizens", Noun, CITIZEN, BATTLEFIELD)
WORDS.add("noun", "boss", Noun, BOSS, BATTLEFIELD)


@final
class WinOrLose(Effect):
    """This effect does nothing, since only HP, life and citizens can end the game."""

    def __init__(self, players: Selector) -> None:
        self.players = players

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return 0


WORDS.adapt(WINS, WinOrLose)
WORDS.adapt(LOSES, WinOrLose)


@final
class RevealOneMore(Effect):
    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        card = city(state).exile_top_card()
        if card is not None:
            cast_for_free(city(state), card)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return 200 * judge.favor(scope, city(judge.state).enemy)


WORDS.add("effect", "the enemy casts its top card", RevealOneMore)


@final
class Outcome(Node):
    def __init__(self, low: i64, high: i64, effect: Effect) -> None:
        self.low = low
        self.high = high
        self.effect = effect


def _single(number: int, effect: Effect) -> Outcome:
    return Outcome(number, number, effect)


WORDS.add("outcome", "{number} ({effects})", _single)
WORDS.add("outcome", "{number} to {number} ({effects})", Outcome)

_AGAIN: Final = "roll again"
_ROLL: Final = "roll"
_MOST_ROLLS_WEIGHED: Final = 6


@final
class Roll(Effect):
    """This effect rolls a die and follows a table.

    A number that the table leaves out does nothing.
    """

    def __init__(self, sides: i64, outcomes: list[Outcome]) -> None:
        if sides < 1:
            raise InputError(_("a die needs at least one side. Write 'roll d6'."))
        last: i64 = 0
        for outcome in outcomes:
            if not last < outcome.low <= outcome.high <= sides:
                raise InputError(
                    _(
                        "{text!r} does not fit the table. List the results in rising order,"
                        " each once, from 1 to {sides}.",
                        text=outcome.text,
                        sides=sides,
                    )
                )
            last = outcome.high
        self.sides = sides
        self.outcomes = outcomes

    def run(self, state: State, frame: Frame) -> None:
        again = frame.lookup(_AGAIN)
        if frame.step == 1 and (again is None or again.number == 0):
            frame.finish()
            return
        frame.step = 1
        frame.bind_number(_AGAIN, 0)
        roll = 1 + state.dice.below(self.sides)
        frame.bind_number(_ROLL, roll)
        for outcome in self.outcomes:
            if outcome.low <= roll <= outcome.high:
                if state.narrating:
                    state.say(_("it rolls {roll}", roll=roll))
                state.call(outcome.effect)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        total: i64 = 0
        for outcome in self.outcomes:
            stride = 1 + (outcome.high - outcome.low) // _MOST_ROLLS_WEIGHED
            roll = outcome.low
            while roll <= outcome.high:
                rolled = scope.fork()
                rolled.bind_number(_ROLL, roll)
                total += min(stride, outcome.high + 1 - roll) * outcome.effect.worth(judge, rolled)
                roll += stride
        return total // self.sides


@final
class RollAgain(Effect):
    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        frame.bind_number(_AGAIN, 1)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return 0


WORDS.add("effect", "roll d{number} ({outcome/,})", Roll)
WORDS.add("effect", "roll again", RollAgain)


@final
class _Rolled(Amount):
    def value(self, state: State, scope: Scope) -> i64:
        roll = scope.lookup(_ROLL)
        return i64(0) if roll is None else roll.number


def _roll_for(sides: int, effect: Effect) -> Roll:
    return Roll(sides, [Outcome(1, sides, effect)])


WORDS.add("term", "the roll", _Rolled)
WORDS.add("clause", "roll d{number}: {effects}", _roll_for)
