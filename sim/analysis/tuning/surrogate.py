"""A surrogate predicts one metric at any setting, from the trials so far."""

import warnings
from collections.abc import Sequence
from math import isfinite
from typing import Any

import numpy as np

from sim.analysis.tuning.bands import Reading
from sim.analysis.tuning.ladders import Floats

_REFIT_AT = 1.4
"""The kernel is fitted anew once there are so many times more trials."""
_POOLED_GAMES = 8
"""A trial's own spread is mixed with that of all trials, as if those were so many games."""
_LEAST_SIZE = 0.25
"""Trials that agree may be a plateau, so a metric is taken to vary by at least this elsewhere."""


class Surrogate:
    """This Gaussian process works on a scale on which a trial's noise hardly depends on its mean.

    Its kernel has a smooth part, and a rough one that lets neighbouring settings differ by a step.
    """

    def __init__(self, is_rate: bool) -> None:
        self._is_rate = is_rate
        self._process: Any = None
        self._fitted_to = 0
        self._level = 0.0
        self._variance = 0.25
        """That of one game, on the even scale."""

    def fit(self, places: Floats, trials: Sequence[Reading]) -> None:
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.gaussian_process import GaussianProcessRegressor

        known = [i for i, trial in enumerate(trials) if isfinite(trial.counted.value)]
        if not known:
            return
        means, noise = self._observations([trials[i] for i in known])
        self._level = float(means.mean())
        is_stale = len(known) >= _REFIT_AT * self._fitted_to
        self._fitted_to = len(known) if is_stale else self._fitted_to
        self._process = GaussianProcessRegressor(
            self._process.kernel_ if self._process else _kernel(places.shape[1]),
            alpha=noise + 1e-6,
            optimizer="fmin_l_bfgs_b" if is_stale else None,
        )
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)  # the bounds are there to be met
            self._process.fit(places[known], means - self._level)

    def predict(self, places: Floats) -> tuple[Floats, Floats]:
        """Returns the mean and its standard error at each place, both on the even scale."""
        if self._process is None:
            return np.zeros(len(places)), np.ones(len(places))
        means, errors = self._process.predict(places, return_std=True)
        return means + self._level, errors

    def error_of(self, games: int) -> float:
        """Returns the standard error of so many games, on the even scale."""
        return float(np.sqrt(self._variance / games))

    def restored(self, even: Floats) -> Floats:
        """Returns figures of the even scale in the metric's own unit."""
        return np.sin(np.clip(even, 0, np.pi / 2)) ** 2 if self._is_rate else np.sinh(even)

    def _observations(self, trials: Sequence[Reading]) -> tuple[Floats, Floats]:
        means, _lows, _highs, games = np.array([trial.counted for trial in trials], dtype=float).T
        if self._is_rate:
            return np.arcsin(np.sqrt((means * games + 0.25) / (games + 0.5))), 0.25 / games
        own = np.array([trial.variance for trial in trials]) / (1 + means**2)
        is_known = np.isfinite(own)
        if is_known.any():
            self._variance = float(np.average(own[is_known], weights=games[is_known]))
        own = np.where(is_known, own, self._variance)
        mixed = (games * own + _POOLED_GAMES * self._variance) / (games + _POOLED_GAMES)
        return np.arcsinh(means), mixed / games


def _kernel(knobs: int) -> Any:
    from sklearn.gaussian_process.kernels import ConstantKernel, Matern

    smooth = ConstantKernel(0.25, (_LEAST_SIZE**2, 25)) * Matern([2.0] * knobs, (0.7, 15), nu=2.5)
    rough = ConstantKernel(1e-3, (1e-4, 0.1)) * Matern(0.3, "fixed", nu=0.5)
    return smooth + rough
