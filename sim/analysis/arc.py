"""This module follows whole games turn by turn. Each array has a row for each game."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.analysis.chance import Floats
from sim.analysis.scores import Integers

SURE = 0.9
"""A game is as good as decided once its winner's chance stays at least this."""


def carried_on(game: Integers, turn: Integers, values: NDArray[Any], turns: int) -> NDArray[Any]:
    """Lays out values that come by game and by turn from 1. Each game's last value carries on.

    So a late turn describes every game, and not only those that were close enough to reach it.
    """
    step = int(max(turn.max(initial=0), turns)) + 1
    wanted = np.unique(game)[:, None].astype(np.int64) * step + np.arange(1, turns + 1)
    return values[(game.astype(np.int64) * step + turn).searchsorted(wanted, "right") - 1]


def quartiles(values: NDArray[Any]) -> NDArray[Any]:
    """Returns the lower quartile, the median and the upper one, each of which some game had."""
    return np.asarray(np.quantile(values, [0.25, 0.5, 0.75], axis=0, method="inverted_cdf"))


def settled_after(winners_chances: Floats) -> Integers:
    """Returns the column from which each game's winner stayed `SURE`. The last column is 1."""
    columns = np.arange(1, winners_chances.shape[1] + 1)
    return np.asarray((columns * (winners_chances < SURE)).max(axis=1))
