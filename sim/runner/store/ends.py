"""This module notes how each game stood as it ended."""

import numpy as np

from sim.engine.actions import IntList
from sim.engine.game import Game
from sim.engine.state import State
from sim.engine.terms import ERROR, NOBODY
from sim.runner.store.rows import Records, end_type


class EndRecorder:
    """This recorder keeps a row of `end_type` for each game."""

    def __init__(self, game: Game) -> None:
        self._type = end_type(game)
        standings = [at for at, statistic in enumerate(game.statistics) if statistic.is_standing]
        # A co-operative game's statistics are the enemy's, and tell of both sides.
        self._sides = [] if not standings else [1] if game.enemy else [0, 1]
        self._totals = list(game.totals.values())
        head, size = 1 + len(self._totals), len(game.statistics)
        self._width = head + size * len(self._sides)
        finals = [start + at for start in range(head, self._width, size) for at in standings]
        self._kept = [*range(head), *finals]
        self._numbers = IntList()

    def add(self, state: State) -> None:
        if state.status == ERROR:
            for _column in range(self._width):
                self._numbers.add(NOBODY)
            return
        self._numbers.add(state.team(state.active))
        done = state.work.done
        state.work.set(0)  # a game that ended near the limit of its work is measured too
        for total in self._totals:
            self._numbers.add(total(state))
        for side in self._sides:
            state.measure(side, self._numbers)
        state.work.set(done)

    def records(self) -> Records:
        numbers = np.array(self._numbers.to_list(), np.int64).reshape(-1, self._width)
        return np.ascontiguousarray(numbers[:, self._kept]).view(self._type).reshape(-1)
