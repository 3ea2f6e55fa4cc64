"""A space holds every setting of several knobs. It names each by a rung of every ladder."""

from collections.abc import Iterable, Sequence
from itertools import product
from math import prod

import numpy as np
from numpy.typing import NDArray

from sim.analysis.tuning.ladders import Floats, Ladder

Setting = tuple[float, ...]
"""A value for each knob."""
Rungs = tuple[int, ...]
Many = NDArray[np.intp]
"""A row of rungs for each of many settings."""

_MOST_PLAIN = 1500
"""Where there are more plain settings, a fixed sample of so many stands for them."""
_A_STEP = 0.5
"""A step back gains at least this much distance."""


class Space:
    def __init__(self, ladders: Sequence[Ladder]) -> None:
        self._ladders = ladders
        self.knobs = len(ladders)
        self.start: Rungs = tuple(int(np.argmin(ladder.costs)) for ladder in ladders)
        """The setting that is nearest to the written one."""
        plain = [np.flatnonzero(ladder.is_plain) for ladder in ladders]
        if prod(map(len, plain)) <= _MOST_PLAIN:
            self.plain: Many = np.array(list(product(*plain)))
        else:
            generator = np.random.default_rng(0)
            self.plain = np.stack([generator.choice(each, _MOST_PLAIN) for each in plain], axis=1)

    def setting(self, rungs: Rungs) -> Setting:
        return tuple(ladder.values[i] for ladder, i in zip(self._ladders, rungs, strict=True))

    def places(self, many: Many) -> Floats:
        return np.stack([each.places[many[:, i]] for i, each in enumerate(self._ladders)], axis=1)

    def costs(self, many: Many) -> Floats:
        """Returns the sum over the knobs, so that a knob that need not move stays as written."""
        costs = np.stack([each.costs[many[:, i]] for i, each in enumerate(self._ladders)])
        total: Floats = costs.sum(axis=0)
        return total

    def around_start(self, strides: float) -> list[Rungs]:
        """Returns the start, and a step each way along each knob and along all at once."""
        axes, diagonal = np.eye(self.knobs), np.ones(self.knobs)
        found = [
            tuple(
                ladder.nearest(ladder.places[rung] + strides * along) if along else rung
                for ladder, rung, along in zip(self._ladders, self.start, step, strict=True)
            )
            for step in (*axes, *-axes, diagonal, -diagonal)
        ]
        return list(dict.fromkeys([self.start, *found]))

    def steps_back(self, rungs: Rungs) -> list[Rungs]:
        """Returns the setting with each knob in turn moved towards the start, by a round step."""
        found = []
        for knob, (ladder, rung, start) in enumerate(
            zip(self._ladders, rungs, self.start, strict=True)
        ):
            gains = ladder.costs[rung] - ladder.costs
            between = range(min(rung, start), max(rung, start) + 1)
            steps = [i for i in between if ladder.is_plain[i] and gains[i] >= _A_STEP]
            if rung != start:
                back = min(steps, key=gains.__getitem__, default=start)
                found.append((*rungs[:knob], back, *rungs[knob + 1 :]))
        return found

    def lines_through(self, settings: Iterable[Rungs]) -> Many:
        """Returns every setting that differs from one of these in a single knob."""
        lines = []
        for through, (knob, ladder) in product(settings, enumerate(self._ladders)):
            lines.append(np.tile(through, (len(ladder.values), 1)))
            lines[-1][:, knob] = range(len(ladder.values))
        return np.concatenate(lines)
