"""This module turns a game's estimate of the lead into a chance of winning.

A lead is worth more in some matchups than in others, more late than early, and less to the side
that has just moved. So the chance is fitted anew for each point, on that point's own games.
"""

from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from threadpoolctl import ThreadpoolController

from sim.analysis.scores import Integers

Floats = NDArray[np.float64]

_LEAD_BITS = 6
_KNOTS = 12
"""The most turns that have weights of their own. Those between them are interpolated."""
_LEVEL_SPREAD, _STEP_SPREAD = 2.0, 0.2
"""The prior's standard deviations: of a weight, and of its change from one knot to the next."""
_BANDS = np.array([-4, -2.2, -1.4, -0.85, -0.4, 0, 0.4, 0.85, 1.4, 2.2, 4])
"""The log-odds of 2%, of 10% to 90%, and of 98%. The fit is corrected at each."""
_CORRECTION_SPREAD = 0.12
_MOST_STEPS = 50


class Positions(NamedTuple):
    """Each row counts like positions, as a turn ends, in games that went on to have a winner."""

    turn: Integers
    side: Integers
    """The side whose turn it was."""
    lead: Integers
    """That side's lead, `rounded`."""
    is_halfway: NDArray[np.bool_]
    won: NDArray[np.bool_]
    """Whether the first side won."""
    games: Integers


def rounded(lead: ArrayLike) -> Integers:
    """Keeps a lead's first few bits, so that a histogram stays small at any scale."""
    mantissa, exponent = np.frexp(np.clip(lead, -(2**30), 2**30))
    kept = np.ldexp(np.round(np.ldexp(mantissa, _LEAD_BITS)), exponent - _LEAD_BITS)
    return np.asarray(kept, dtype=np.int64)


@dataclass(frozen=True)
class WinChance:
    """This is a logistic regression on the lead, with weights for each side and stage of a game."""

    knots: Floats
    centre: float
    scale: float
    weights: Floats
    corrections: Floats

    @staticmethod
    def fit(seen: Positions) -> "WinChance":
        """Fits the positions. The prior keeps a few games, or a lopsided few, from certainty."""
        if not len(seen.games):
            return WinChance(np.zeros(1), 0.0, 1.0, np.zeros(6), np.zeros(len(_BANDS)))
        shares = np.linspace(0, 0.99, _KNOTS)
        knots = np.unique(_quantiles(seen.turn, seen.games, shares))
        low, centre, high = _quantiles(_of_first(seen.side, seen.lead), seen.games, [0.1, 0.5, 0.9])
        blank = WinChance(knots, centre, max((high - low) / 2.5, 1.0), np.zeros(0), np.zeros(0))
        features = blank._features(seen.turn, seen.side, seen.lead)
        spreads = np.full(features.shape[1], _STEP_SPREAD)
        spreads[: 4 * len(knots) : len(knots)] = _LEVEL_SPREAD
        # The positions of one game share its result, so they say less than so many games would.
        counts = seen.games / np.sqrt(seen.games.sum() / np.bincount(seen.turn, seen.games).max())
        with _threads().limit(limits=1):  # more only spin on so small a matrix
            weights = _regression(features * spreads, seen.won, counts, 0.0) * spreads
            log_odds = features @ weights
            bands = np.column_stack([np.interp(log_odds, _BANDS, at) for at in np.eye(len(_BANDS))])
            corrections = _regression(bands * _CORRECTION_SPREAD, seen.won, counts, log_odds)
        return replace(blank, weights=weights, corrections=corrections * _CORRECTION_SPREAD)

    def after(self, turn: Integers, side: Integers, lead: Integers) -> Floats:
        """Returns the first side's chance as each of these turns of `side` ends with that lead."""
        places = np.stack([turn, side, rounded(lead)]).astype(np.int64)
        keys = places[0] << 33 | places[1] << 32 | places[2] + 2**30
        _keys, firsts, inverse = np.unique(keys, return_index=True, return_inverse=True)
        log_odds = np.einsum("ij,j", self._features(*places[:, firsts]), self.weights)
        return _logistic(log_odds + np.interp(log_odds, _BANDS, self.corrections))[inverse]

    def _features(self, turn: Integers, side: Integers, lead: Integers) -> Floats:
        ramps = np.clip((turn[:, None] - self.knots[:-1]) / np.diff(self.knots), 0, 1)
        stages = np.column_stack([np.ones(len(turn)), ramps])
        ahead, mover = (_of_first(side, lead) - self.centre) / self.scale, 0.5 - side
        # One extreme lead, as of an army that doubles each turn, must not decide the slope.
        ahead = 3 * np.arcsinh(ahead / 3)
        terms = (np.ones(len(turn)), ahead, mover, mover * ahead)
        bends = np.abs(ahead), ahead * np.abs(ahead)
        return np.column_stack([*(stages * term[:, None] for term in terms), *bends])


@cache
def _threads() -> ThreadpoolController:
    return ThreadpoolController()


def _of_first(side: Integers, lead: Integers) -> Integers:
    return np.where(side == 0, lead, -lead)


def _quantiles(values: Integers, counts: Integers, shares: ArrayLike) -> Floats:
    order = np.argsort(values, kind="stable")
    reached = np.cumsum(counts[order])
    return np.asarray(values[order][reached.searchsorted(np.multiply(shares, reached[-1]))], float)


def _logistic(log_odds: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2))


def _regression(
    features: Floats, won: NDArray[np.bool_], counts: Floats, offsets: Floats | float
) -> Floats:
    """Finds the likeliest weights under a standard normal prior, by Newton's method.

    Every study needs it, and to import a library's takes longer than a short study does.
    """
    weights = np.zeros(features.shape[1])
    for _step in range(_MOST_STEPS):
        chances = _logistic(features @ weights + offsets)
        curvature = features.T * (counts * chances * (1 - chances)) @ features
        slope = features.T @ (counts * (won - chances)) - weights
        step = np.linalg.solve(curvature + np.eye(len(weights)), slope)
        weights += step
        if np.abs(step).max() < 1e-6:
            break
    return weights
