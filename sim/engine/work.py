"""This module bounds one game by a count of its work, which is the same on every machine."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.errors import RunawayError, yield_to_python
from sim.engine.markers import NotCopied

# Past these a game is taken to be looping, and ends as a timeout.
MAX_STEPS_A_TURN: Final = 2_000_000
MAX_DECISIONS_A_TURN: Final = 5_000
MAX_DEPTH: Final = 1_000
MAX_CARDS: Final = 20_000
MAX_WAITING: Final = 100_000
MAX_WORK: Final = 20_000_000
"""The most work in one game. One unit is a modifier applied or a trigger tested."""

_BETWEEN_PAUSES: Final = 20_000


def work_of_step(in_play: i64) -> i64:
    """Returns the work of one step, which may look at all that is in play."""
    return 4 + (in_play >> 4)


def work_of_decision(in_play: i64, options: i64) -> i64:
    """Returns the work of a decision, which may weigh each option against all that is in play."""
    return 16 + (in_play * options >> 2)


def work_of_indexing(listed: i64) -> i64:
    """Returns the work of indexing one more ability, which copies the list of its kind."""
    return 1 + (listed >> 3)


@final
class WorkCounter:
    """This counter adds up a game's work, and raises `RunawayError` past the limit."""

    def __init__(self) -> None:
        self.limit: NotCopied[i64] = MAX_WORK
        self.done: i64 = 0
        self._next_pause: NotCopied[i64] = 0

    def set(self, done: i64) -> None:
        self.done = done
        self._next_pause = min(done + _BETWEEN_PAUSES, self.limit)

    def add(self, units: i64) -> None:
        self.done += units
        if self.done > self._next_pause:
            self._pause()

    def _pause(self) -> None:
        if self.done > self.limit:
            raise RunawayError
        self.set(self.done)
        yield_to_python()
