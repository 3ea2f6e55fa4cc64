"""This module gives intervals for a proportion or a mean.

It is quick to import, since every run needs it.
"""

from math import inf, sqrt
from statistics import NormalDist
from typing import NamedTuple

ALPHA = 0.05
"""The error rate of every interval and verdict: they hold 95 times in 100."""


class Interval(NamedTuple):
    low: float
    high: float

    @property
    def half_width(self) -> float:
        return (self.high - self.low) / 2

    def covers(self, value: float) -> bool:
        return self.low <= value <= self.high


def normal_quantile(alpha: float = ALPHA) -> float:
    """Returns the z that a standard normal variable exceeds, either way, with chance `alpha`."""
    return -NormalDist().inv_cdf(alpha / 2)


def student_quantile(freedom: float, alpha: float = ALPHA) -> float:
    """Does for Student's t what `normal_quantile` does for the normal distribution."""
    if freedom < 500:
        from scipy.special import stdtrit

        return -float(stdtrit(freedom, alpha / 2))
    # Fisher's expansion is good to six places from here on, and spares a large run the import.
    z = normal_quantile(alpha)
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)


def discount(n: float, ceiling: float) -> float:
    """Returns what each of `n` games is worth, if they share an error that no more games remove.

    That error is as large as the sampling error of `ceiling` games, and the two variances add.
    """
    return 1 / (1 + n / ceiling)


def wilson(k: float, n: float, alpha: float = ALPHA, ceiling: float = inf) -> Interval:
    """Returns Wilson's score interval for `k` successes in `n` trials: 0 to 1 with no trials."""
    if not 0 <= k <= n:
        raise ValueError(f"{k} successes cannot come from {n} trials")
    if n == 0:
        return Interval(0.0, 1.0)
    z, worth = normal_quantile(alpha), discount(n, ceiling)
    k, n = k * worth, n * worth
    centre = (k + z * z / 2) / (n + z * z)
    half = z * sqrt(k * (n - k) / n + z * z / 4) / (n + z * z)
    return Interval(0.0 if k == 0 else centre - half, 1.0 if k == n else centre + half)


def mean_interval(
    n: float, total: float, squares: float, alpha: float = ALPHA, ceiling: float = inf
) -> Interval:
    """Returns the interval for the mean of `n` whole numbers, from their sum and sum of squares.

    It is Student's, with z² added to the squared deviations, as if a few more games had come out
    one away from the mean. So a sample without spread still leaves room for a rare exception.
    """
    if n < 2:
        return Interval(-inf, inf)
    deviations = max(squares - total * total / n, 0.0) + normal_quantile(alpha) ** 2
    half = student_quantile(n - 1, alpha) * sqrt(deviations / (n - 1) / n / discount(n, ceiling))
    return Interval(total / n - half, total / n + half)
