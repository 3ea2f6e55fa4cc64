"""A diary holds the decisions of games in which a learned player explores, to learn from them."""

from __future__ import annotations

import math
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from sim.agents.network import ONE
from sim.agents.sight import Sight
from sim.engine.state import State
from sim.engine.streams import RandomStream

_QUANTILES: Final = 4096
_GUMBEL: Final = vec[i64](
    [round(-ONE * math.log(-math.log((n + 0.5) / _QUANTILES))) for n in range(_QUANTILES)]
)


def whim(stream: RandomStream) -> i64:
    """Returns noise for a score, with which the best score is a sample of the scores' softmax."""
    return ONE * _GUMBEL[stream.below(_QUANTILES)]


@final
class Sights:
    """These sights lie end to end, as the rows of a sparse matrix do."""

    def __init__(self) -> None:
        self.rows = vec[i32]()
        self.ends = vec[i32]([0])

    def add(self, sight: Sight) -> None:
        rows = self.rows
        for position in range(sight.size):
            rows = append(rows, i32(sight.rows[position]))
        self.rows = rows
        self.ends = append(self.ends, i32(len(rows)))


@final
class Diary:
    def __init__(self) -> None:
        self.positions: Final = Sights()
        self.hindsights: Final = Sights()
        """What only the critic may know of each position."""
        self.options: Final = Sights()
        self.decisions = vec[i64]()
        """Four numbers for each: the team, the turn, the number of options, and which was taken."""

    def add_decision(self, state: State, taken: i64) -> None:
        self.decisions = append(self.decisions, state.team(state.decider))
        self.decisions = append(self.decisions, state.turn)
        self.decisions = append(self.decisions, state.options.size)
        self.decisions = append(self.decisions, taken)
