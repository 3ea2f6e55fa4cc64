"""This module gives means and quantiles of histograms, which merge exactly across batches."""

from collections.abc import Mapping
from math import inf, nan

from sim.analysis.intervals import ALPHA, Interval, mean_interval

Histogram = Mapping[int, int]
"""How many times each value was seen."""


def size(histogram: Histogram) -> int:
    return sum(histogram.values())


def power_sum(histogram: Histogram, power: int) -> int:
    # Python's integers, since NumPy's would overflow.
    return int(sum(int(value) ** power * int(count) for value, count in histogram.items()))


def mean(histogram: Histogram) -> float:
    """Returns the mean, or NaN for an empty histogram."""
    n = size(histogram)
    return power_sum(histogram, 1) / n if n else nan


def interval(histogram: Histogram, alpha: float = ALPHA, ceiling: float = inf) -> Interval:
    """Returns the interval for the mean."""
    total, squares = power_sum(histogram, 1), power_sum(histogram, 2)
    return mean_interval(size(histogram), total, squares, alpha, ceiling)


def quantile(histogram: Histogram, share: float) -> float:
    """Returns the least value with at least `share` of the sample at or below it, or NaN."""
    if not 0 <= share <= 1:
        raise ValueError(f"a quantile lies between 0 and 1, not at {share}")
    n, seen = size(histogram), 0
    for value in sorted(histogram):
        seen += histogram[value]
        if seen and seen / n >= share:
            return value
    return nan
