"""This module scores each game, and makes estimates that allow for unfinished games."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from math import inf, nan
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sim.analysis.intervals import ALPHA, Interval, mean_interval, wilson

Integers = NDArray[np.int64]
_Values = NDArray[np.signedinteger[Any]]
"""An array of scores in the narrowest safe type, since a study may hold millions."""

RATE, _ANYTHING = Interval(0.0, 1.0), Interval(-inf, inf)


class Estimate(NamedTuple):
    """An estimate is a mean whose interval holds however the unfinished games would have ended."""

    value: float
    low: float
    high: float
    games: int = 0
    """The number of games behind the estimate, where that is known."""

    @property
    def ci(self) -> Interval:
        return Interval(self.low, self.high)


@dataclass(frozen=True)
class Scores:
    """Scores are kept in the order of the games, so two arms on one seed subtract pair by pair."""

    counted: _Values
    least: _Values
    most: _Values
    """The bounds on each game's score, which differ only if the game did not finish."""
    possible: Interval = _ANYTHING
    """The range of any game's score, so that no interval claims more."""
    ceiling: float = field(default=inf, kw_only=True)
    """The most games that the scores can be worth, since all rest on one practice."""

    @staticmethod
    def of_rate(successes: ArrayLike, unfinished: ArrayLike = False) -> Scores:
        counted = np.asarray(successes, dtype=np.int8)
        return Scores(counted, counted, np.where(unfinished, 1, counted), RATE)

    @staticmethod
    def of_count(counts: ArrayLike, unfinished: ArrayLike = False, limit: int = 0) -> Scores:
        """Scores counts. An unfinished game could have gone on from its count as far as `limit`."""
        counted = np.asarray(counts, dtype=np.int32)
        most = np.where(unfinished, np.maximum(counted, limit), counted)
        return Scores(counted, counted, most, Interval(0.0, inf))

    def __len__(self) -> int:
        return len(self.counted)

    def __getitem__(self, games: slice | NDArray[np.bool_]) -> Scores:
        return replace(
            self, counted=self.counted[games], least=self.least[games], most=self.most[games]
        )

    def __neg__(self) -> Scores:
        possible = Interval(-self.possible.high, -self.possible.low)
        return Scores(-self.counted, -self.most, -self.least, possible, ceiling=self.ceiling)

    def __add__(self, other: Scores) -> Scores:
        """Adds game by game, over the games that both have played."""
        a, b = self[: len(other)], other[: len(self)]
        possible = Interval(a.possible.low + b.possible.low, a.possible.high + b.possible.high)
        counted = np.add(a.counted, b.counted, dtype=np.int32)
        ceiling = min(a.ceiling, b.ceiling)
        if a._is_exact and b._is_exact:
            return Scores(counted, counted, counted, possible, ceiling=ceiling)
        least = np.add(a.least, b.least, dtype=np.int32)
        most = np.add(a.most, b.most, dtype=np.int32)
        return Scores(counted, least, most, possible, ceiling=ceiling)

    def __mul__(self, times: int) -> Scores:
        """Weighs each game by a whole number of 0 or more."""
        counted, least, most = (
            np.multiply(each, times, dtype=np.int32)
            for each in (self.counted, self.least, self.most)
        )
        return Scores(counted, least, most, ceiling=self.ceiling)

    def __sub__(self, other: Scores) -> Scores:
        return self + -other

    def as_counted(self) -> Scores:
        """Returns the scores without the doubts that no more games remove.

        Those are how the unfinished games would have ended, and what other practice would teach.
        """
        return Scores(self.counted, self.counted, self.counted, self.possible)

    @property
    def _is_exact(self) -> bool:
        return np.array_equal(self.least, self.most)

    @property
    def mean(self) -> float:
        return float(self.counted.mean()) if len(self) else nan

    @property
    def variance(self) -> float:
        """The variance of one game's score."""
        games, total = len(self), int(self.counted.sum())
        return (_squares(self.counted) * games - total**2) / games**2

    def estimate(self, alpha: float = ALPHA) -> Estimate:
        """Estimates the mean, for a number of games fixed without regard to the results."""
        low, high = self._interval(self.least, alpha).low, self._interval(self.most, alpha).high
        low, high = max(low, self.possible.low), min(high, self.possible.high)
        return Estimate(self.mean, low, high, len(self))

    def _interval(self, values: _Values, alpha: float) -> Interval:
        if self.possible == RATE:
            return wilson(int(values.sum()), len(values), alpha, self.ceiling)
        return mean_interval(len(values), int(values.sum()), _squares(values), alpha, self.ceiling)


def _squares(values: _Values) -> int:
    return int(np.einsum("i,i", values, values, dtype=np.int64))


def _total(rates: Sequence[Scores]) -> Scores:
    """Sums one deck's rates. Half of what practice left to chance is its own, and in them all."""
    total = sum(rates[1:], rates[0])
    return replace(total, ceiling=total.ceiling * 2 / (len(rates) + 1))


def average(rates: Sequence[Scores], alpha: float = ALPHA) -> Estimate:
    """Returns the mean of several rates.

    They are summed seed by seed, since seeds correlate them.
    """
    value, low, high, seeds = _total(rates).estimate(alpha)
    return Estimate(value / len(rates), low / len(rates), high / len(rates), seeds * len(rates))


def spread(groups: Sequence[Sequence[Scores]]) -> Estimate:
    """Returns the highest `average` less the lowest, among groups of one size.

    Luck alone parts the best from the worst, so the interval is built from those of every gap.
    """
    sums = [_total(rates) for rates in groups]
    pairs, size = list(combinations(sums, 2)), len(groups[0])
    gaps = [(one - other).estimate(simultaneous(len(pairs))) for one, other in pairs]
    return Estimate(
        max(abs(gap.value) for gap in gaps) / size,
        max(max(gap.low, -gap.high, 0.0) for gap in gaps) / size,
        max(max(gap.high, -gap.low) for gap in gaps) / size,
        gaps[0].games * size * len(groups),
    )


def simultaneous(comparisons: int, alpha: float = ALPHA) -> float:
    """Returns the error rate for each of several intervals that must all hold (Bonferroni)."""
    return alpha / max(comparisons, 1)


def pairing_gain(base: Scores, changed: Scores) -> float:
    """Returns how many times more games unpaired runs would need, or NaN if no pair differed."""
    paired = (changed - base).variance
    return (base.variance + changed.variance) / paired if paired else nan
