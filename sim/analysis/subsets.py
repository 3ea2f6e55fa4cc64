"""This module estimates means that are taken over some of the games only, such as the wins."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf, nan, sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sim.analysis.intervals import (
    ALPHA,
    Interval,
    discount,
    normal_quantile,
    student_quantile,
    wilson,
)
from sim.analysis.scores import RATE, Estimate, Scores


class _Term(NamedTuple):
    values: NDArray[Any]
    among: NDArray[np.bool_]

    @property
    def mean(self) -> float:
        return float(self.values[self.among].mean()) if self.among.any() else nan

    def influence(self) -> NDArray[np.float64]:
        """Returns each game's pull on the mean. The squares add up to the mean's variance."""
        size = int(self.among.sum())
        return np.where(self.among, self.values - self.mean, 0.0) / sqrt(max(size * (size - 1), 1))


@dataclass(frozen=True)
class SubsetScores(Scores):
    """These scores are a mean over the games that count, or a sum of such means.

    Two arms count different games, so their difference is no mean of differences. It is paired by
    the delta method: `counted` holds the mean plus each game's pull on it, and those do subtract.
    """

    terms: Sequence[_Term] = ()

    @staticmethod
    def of(values: ArrayLike, among: ArrayLike) -> SubsetScores:
        """Scores truths as a rate, and numbers as counts."""
        term = _Term(np.asarray(values), np.asarray(among, dtype=bool))
        return _summed([term], RATE if term.values.dtype == bool else Interval(0.0, inf))

    def __getitem__(self, games: slice | NDArray[np.bool_]) -> Scores:
        terms = [_Term(term.values[games], term.among[games]) for term in self.terms]
        return _summed(terms, self.possible, self.ceiling)

    def __neg__(self) -> Scores:
        terms = [_Term(-term.values.astype(np.int64), term.among) for term in self.terms]
        return _summed(terms, Interval(-self.possible.high, -self.possible.low), self.ceiling)

    def __add__(self, other: Scores) -> Scores:
        assert isinstance(other, SubsetScores), "scores of two metrics do not add"
        shared = min(len(self), len(other))
        terms = [_Term(t.values[:shared], t.among[:shared]) for t in (*self.terms, *other.terms)]
        ours, theirs = self.possible, other.possible
        possible = Interval(ours.low + theirs.low, ours.high + theirs.high)
        return _summed(terms, possible, min(self.ceiling, other.ceiling))

    def as_counted(self) -> Scores:
        return replace(self, ceiling=inf)

    @property
    def mean(self) -> float:
        return sum(term.mean for term in self.terms)

    @property
    def variance(self) -> float:
        return float(self.counted.var()) if len(self) else nan

    def estimate(self, alpha: float = ALPHA) -> Estimate:
        """One mean gets the interval of a plain sample. A sum is as sure as its smallest part."""
        size = min(int(term.among.sum()) for term in self.terms)
        if self.possible == RATE:
            values, among = self.terms[0]
            interval = wilson(int(values[among].sum()), size, alpha, self.ceiling)
            return Estimate(self.mean, *interval, len(self))
        if size < 2:
            return Estimate(self.mean, *self.possible, len(self))
        variance = self.variance / len(self) + normal_quantile(alpha) ** 2 / size / (size - 1)
        variance /= discount(size, self.ceiling)
        mean, half = self.mean, student_quantile(size - 1, alpha) * sqrt(variance)
        low, high = max(mean - half, self.possible.low), min(mean + half, self.possible.high)
        return Estimate(mean, low, high, len(self))


def _summed(terms: Sequence[_Term], possible: Interval, ceiling: float = inf) -> SubsetScores:
    counted: Any = sum(term.mean + len(term.among) * term.influence() for term in terms)
    return SubsetScores(counted, counted, counted, possible, terms, ceiling=ceiling)
