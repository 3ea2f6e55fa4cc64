"""A model estimates every card's worth from short trials of whole lists.

It is a Bayesian regression. Each copy adds its card's own effect and those of the card's traits,
so a trial tells of like cards too. A few totals, such as that of the mana base, also enter
squared, since too much of anything is bad. Effects are in standard deviations of one game.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy.linalg import cho_factor, cho_solve

from sim.analysis.lists.space import Floats
from sim.analysis.scores import Integers

_WHOLE_DECK = 1.2
"""A copy's effect has about this spread, divided by the size of the list."""
_SPREADS = (0.3, 0.6, 1.0, 1.7)
"""The trials choose one of these factors for the cards' own effects, and one for their traits'."""
_BEND = 0.05
"""A squared total is thought to cost this share of a copy's spread, give or take as much."""
_MISFIT = 0.05
"""A list is so far from the sum of its parts, however long it plays."""


@dataclass(frozen=True)
class Trial:
    counts: Integers
    games: int
    seeds: int
    """The trials with one number here played the same deals, and share their luck."""
    means: Floats
    variances: Floats
    """These two have an item for each metric. The variance is that of one game."""


@dataclass(frozen=True)
class Cards:
    """This is what is known before any game. Each array has a row for each card."""

    traits: Floats
    totals: Floats
    centre: Integers
    """The totals are measured from those of this list."""

    @property
    def spread(self) -> float:
        return _WHOLE_DECK / int(self.centre.sum())


@dataclass(frozen=True)
class Effects:
    """A metric's mean is `level` at the centre, and changes by these effects away from it."""

    level: float
    copies: Floats
    bends: Floats


class Model:
    """This model is of one metric. With no trials, it gives what was thought beforehand."""

    def __init__(self, cards: Cards, trials: Sequence[Trial], metric: int) -> None:
        trials = [trial for trial in trials if np.isfinite(trial.means[metric])]
        games = np.array([trial.games for trial in trials], float)
        means = np.array([trial.means[metric] for trial in trials])
        within = np.array([trial.variances[metric] for trial in trials])
        self._mean = float(means.mean()) if trials else 0.0
        self._unit = float(np.sqrt(max(within.mean() + means.var(), 1e-3))) if trials else 1.0
        self._cards, self._bend = cards, _BEND * cards.spread
        moves = np.array([trial.counts - cards.centre for trial in trials], float)
        moves = moves.reshape(len(trials), len(cards.centre))
        squares = (moves @ cards.totals) ** 2
        self._seen = (means - self._mean) / self._unit + self._bend * squares.sum(axis=1)
        self._noise = 1 / games + _MISFIT**2
        seeds = np.array([trial.seeds for trial in trials])
        luck = (seeds[:, None] == np.unique(seeds)) / np.sqrt(games)[:, None]
        rest = np.column_stack([np.ones(len(trials)), self._bend * squares, luck])
        by_card, by_trait = cards.spread * moves, cards.spread * moves @ cards.traits
        grams = [part @ part.T for part in (by_card, by_trait, rest)]

        def covariance(spreads: tuple[float, ...]) -> Floats:
            scaled = spreads[0] ** 2 * grams[0] + spreads[1] ** 2 * grams[1]
            return np.asarray(scaled + grams[2] + np.diag(self._noise))

        def evidence(spreads: tuple[float, ...]) -> float:
            factor = cho_factor(covariance(spreads))
            misfit = self._seen @ cho_solve(factor, self._seen)
            return float(-misfit / 2 - np.log(factor[0].diagonal()).sum())

        self._spreads = max(product(_SPREADS, repeat=2), key=evidence) if trials else (1.0, 1.0)
        self._design = np.hstack([self._spreads[0] * by_card, self._spreads[1] * by_trait, rest])
        self._factor = cho_factor(covariance(self._spreads)) if trials else None

    def draw(self, dice: np.random.Generator, doubt: float = 1.0) -> Effects:
        """Returns effects that the trials leave plausible, or with no `doubt` the likeliest."""
        causes = doubt * dice.standard_normal(self._design.shape[1])
        if self._factor:
            noise = doubt * np.sqrt(self._noise) * dice.standard_normal(len(self._noise))
            unexplained = self._seen - self._design @ causes - noise
            causes += self._design.T @ cho_solve(self._factor, unexplained)
        cards = self._cards
        ends = np.cumsum([*cards.traits.shape, 1, cards.totals.shape[1]])
        own, traits, level, bends, _luck = np.split(causes, ends)
        copies = cards.spread * (self._spreads[0] * own + self._spreads[1] * cards.traits @ traits)
        unit = self._unit
        return Effects(self._mean + unit * level[0], unit * copies, unit * self._bend * (bends - 1))
