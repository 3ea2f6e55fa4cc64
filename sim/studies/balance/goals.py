"""Goals say what a balanced format is, and how far some win rates fall short of that."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import combinations
from math import inf, pi, sqrt

import numpy as np
from scipy.special import expit, ndtr

from sim.analysis.chance import Floats
from sim.analysis.intervals import ALPHA, Interval, normal_quantile
from sim.engine.errors import InputError
from sim.formats.text import located
from sim.messages import _
from sim.studies.balance.options import Options
from sim.studies.shared.metrics import WIN_RATE
from sim.studies.shared.values import read_bounds

_DASH = re.compile(r"[-~\N{EN DASH}\N{WAVE DASH}]| to ")
_LOPSIDED = 0.65
_PAIRING_WEIGHT = 0.5
"""A point of one lopsided pairing matters less than a point of a deck against all."""


@dataclass(frozen=True)
class Goals:
    band: Interval
    lopsided: float
    first_player: Interval | None

    @staticmethod
    def of(options: Options, rules_are_open: bool) -> "Goals":
        """No card gives the first player an edge, so that is a goal only where rules may change."""
        band = _band("--band", options.band)
        lopsided = min(max(_LOPSIDED, round(band.high + 0.1, 9)), 1)
        if options.lopsided is not None:
            most = options.lopsided / 100 if 50 < options.lopsided <= 100 else options.lopsided
            lopsided = WIN_RATE.below(1, "--lopsided", most) if most != 1 else 1
            if lopsided <= 0.5:
                raise InputError(
                    _("--lopsided must be above 0.5, since some deck wins that often.")
                )
        if options.first_player is not None:
            return Goals(band, lopsided, _band("--first-player", options.first_player))
        return Goals(band, lopsided, band if rules_are_open else None)


def _band(option: str, text: str) -> Interval:
    """A band lies around a half, so shares and percentages cannot be mistaken for each other."""
    plain = unicodedata.normalize("NFKC", text).replace("%", "")
    try:
        low, high = read_bounds(_DASH.sub("..", plain))
    except InputError:
        low = high = 0
    if high > 50 and not 0 < low < 1:
        low, high = round(low / 100, 9), round(high / 100, 9)
    if not 0 <= low < 0.5 < high <= 1:
        cause = _("give two shares on either side of 0.5, as in 0.45..0.55")
        raise InputError(located(f"{option} {text}", cause))
    return Interval(low, high)


def pairings_of(decks: int) -> list[tuple[int, int]]:
    return list(combinations(range(decks), 2))


class Shortfall:
    """It tells by how much a confirmation is expected to miss the goals, as a share of games.

    It takes *figures*: the log odds of each pairing's first deck, and then, if the seat is a
    goal, those of each pairing's first player. The last axis of an array runs over the figures.
    """

    def __init__(
        self, goals: Goals, decks: int, games: int, undecided: Floats, ceiling: float = inf
    ) -> None:
        """Each pairing will be confirmed by `games`, of which a share is `undecided`.

        After practice, its games are worth no more than the `ceiling`.
        """
        pairings = pairings_of(decks)
        count, seats = len(pairings), int(goals.first_player is not None)
        self.figures = count * (1 + seats)
        self.weights = np.zeros((self.figures, decks + count + seats))
        """Each goal's rate is a weighted sum of the figures' rates, and a constant."""
        self._constant = np.zeros(decks + count + seats)
        for place, (first, second) in enumerate(pairings):
            self.weights[place, [first, second]] = np.array([1, -1]) / (decks - 1)
            self.weights[place, decks + place] = 1
            self._constant[second] += 1 / (decks - 1)
            self._constant[[first, second]] -= undecided[place] / 2 / (decks - 1)
        self.weights[count:, -1] = 1 / count
        self._constant[decks + count :] = -undecided.mean() / 2
        bands = [goals.band] * decks + [Interval(1 - goals.lopsided, goals.lopsided)] * count
        low, high = np.array([*bands, *filter(None, [goals.first_player])]).T
        self._middle = (low + high) / 2
        self._noise = (self.weights**2).sum(axis=0) / 4 / max(games, 1)
        # A goal is met only if its whole interval is, so the search aims inside the band.
        practice = (1 + (self.weights**2).sum(axis=0)) / 8 / ceiling
        reach = normal_quantile(ALPHA) * np.sqrt(self._noise + practice)
        self._room = np.maximum((high - low) / 2 - reach, (high - low) / 5)
        self._importance = np.array([1] * decks + [_PAIRING_WEIGHT] * count + [1] * seats)

    def __call__(self, figures: Floats, doubt: Floats | float, hope: float = 0) -> Floats:
        """`doubt` is the variance of each goal's rate. `hope` gives it the benefit of that."""
        distance = np.abs(expit(figures) @ self.weights + self._constant - self._middle)
        if hope:
            distance, doubt = np.maximum(distance - hope * np.sqrt(doubt), 0), doubt / 4
        spread = np.sqrt(self._noise + doubt)
        z = (distance - self._room) / spread
        excess: Floats = spread * (z * ndtr(z) + np.exp(-(z**2) / 2) / sqrt(2 * pi))
        total: Floats = excess @ self._importance
        return total

    def slope(self, figures: Floats) -> Floats:
        """Returns how the shortfall grows with each figure, smoothed over a few points."""
        nudges, doubt = 0.01 * np.eye(len(figures)), 0.02**2
        rise: Floats = self(figures + nudges, doubt) - self(figures - nudges, doubt)
        return rise / 0.02
