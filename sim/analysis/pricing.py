"""This module finds the cost at which a card gains nothing over a standard."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile
from math import lcm, nan
from operator import itemgetter

import numpy as np

from sim.analysis.intervals import ALPHA, normal_quantile
from sim.analysis.scores import Estimate, Scores

_STEPS = 10
"""A range is given in tenths of a cost."""
_RULED_OUT = 0.01
"""The error rate with which a search sets one cost aside."""


@dataclass(frozen=True)
class Gain:
    """A gain in win rate is `scores` ÷ `parts`, seed by seed, which keeps every sum whole."""

    scores: Scores
    parts: int

    @staticmethod
    def over(wins: Scores, others: Sequence[Scores]) -> Gain:
        """Returns the gain over the mean of several others."""
        return Gain(wins * len(others) - sum(others[1:], others[0]), len(others))

    @staticmethod
    def mean_of(gains: Sequence[Gain], weights: Sequence[int] = ()) -> Gain:
        parts, weights = lcm(*(gain.parts for gain in gains)), weights or [1] * len(gains)
        terms = [g.scores * (w * parts // g.parts) for g, w in zip(gains, weights, strict=True)]
        return Gain(sum(terms[1:], terms[0]), parts * sum(weights))

    def estimate(self, alpha: float = ALPHA) -> Estimate:
        value, low, high, games = self.scores.estimate(alpha)
        # Games that all came out alike still leave room for a few that would not.
        least = normal_quantile(alpha) ** 2 / max(games, 1)
        low, high = min(low / self.parts, value / self.parts - least), high / self.parts
        high = max(high, value / self.parts + least)
        return Estimate(value / self.parts, max(low, -1.0), min(high, 1.0), games)


def break_even(gains: Mapping[int, Gain]) -> Estimate:
    """Returns the cost at which the gain falls through 0, or else the nearer end of the costs.

    The range holds every cost at which a gain of 0 cannot be ruled out, as Fieller's does. So it
    assumes no shape of curve. An end that the costs do not reach is NaN.
    """
    from scipy.optimize import isotonic_regression

    costs, line = sorted(gains), dict(_line(gains))
    means = [gains[cost].estimate().value for cost in costs]
    falling = isotonic_regression(means, increasing=False).x
    value = float(np.interp(0.0, -falling, costs))
    low = _last_of_run(line, [each.low > 0 for each in line.values()])
    high = _last_of_run([*line][::-1], [each.high < 0 for each in line.values()][::-1])
    return Estimate(round(float(np.fmin(np.fmax(value, low), high)), 2), low, high)


def in_doubt(gains: Mapping[int, Gain]) -> list[int]:
    """Returns the costs that may be fair, and those on either side of where the gain meets 0."""
    costs, value = sorted(gains), break_even(gains).value
    nearest = [c for c in costs if c <= value][-1:] + [c for c in costs if c >= value][:1]
    doubtful = [c for c in costs if gains[c].estimate(_RULED_OUT).ci.covers(0)] + nearest
    # A range can close only beside a cost that is ruled out.
    return [c for c in costs if min(doubtful) - 1 <= c <= max(doubtful) + 1]


def _line(gains: Mapping[int, Gain]) -> Iterator[tuple[float, Estimate]]:
    """Yields the gain at each cost, and on the straight line between two that are neighbours."""
    costs = sorted(gains)
    for cost, following in pairwise(costs):
        for step in range(_STEPS if following == cost + 1 else 1):
            between = Gain.mean_of([gains[cost], gains[following]], [_STEPS - step, step])
            yield round(cost + step / _STEPS, 1), between.estimate()
    yield float(costs[-1]), gains[costs[-1]].estimate()


def _last_of_run(places: Iterable[float], holds: Sequence[bool]) -> float:
    """Returns the last place of the run that holds from the first on, or NaN if there is none."""
    run = takewhile(itemgetter(1), zip(places, holds, strict=True))
    return [nan, *(place for place, _holds in run)][-1]
