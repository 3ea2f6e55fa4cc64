"""This module gives verdicts, and intervals that stay valid whenever one looks or stops."""

from collections.abc import Iterator
from dataclasses import replace
from math import erfc, log, sqrt
from typing import Literal

from sim.analysis.intervals import ALPHA, normal_quantile
from sim.analysis.scores import Estimate, Scores

Verdict = Literal["better", "worse", "same", "undecided"]

FIRST_LOOK = 500
_MIXTURE_GAMES = 500
"""The width of the mixture, in games. The interval is at its tightest near eight times this."""


def looks(limit: int, first: int = FIRST_LOOK) -> Iterator[int]:
    """Yields the numbers of games at which to look, doubling from `first` up to `limit`."""
    games = first
    while games < limit:
        yield games
        games *= 2
    yield limit


def anytime(scores: Scores, alpha: float = ALPHA) -> Estimate:
    """Returns an interval that covers the mean at every look at once, with chance 1 - `alpha`.

    The boundary is Robbins's normal mixture. It takes no account of a largest number of games,
    so a study that ended undecided can be extended.
    """
    spread = 1 + _MIXTURE_GAMES / max(len(scores), 1)
    z = sqrt(spread * log((1 + len(scores) / _MIXTURE_GAMES) / alpha**2))
    # Looking again draws other games, but the same practice, whose share needs no wider bound.
    scores = replace(scores, ceiling=scores.ceiling * (z / normal_quantile(alpha)) ** 2)
    return scores.estimate(max(erfc(z / sqrt(2)), 1e-100))


def verdict(difference: Estimate, margin: float = 0.0) -> Verdict:
    """Judges a difference: `better` is higher, and `same` has its interval within `margin` of 0."""
    if difference.low > 0:
        return "better"
    if difference.high < 0:
        return "worse"
    return "same" if -margin < difference.low and difference.high < margin else "undecided"
