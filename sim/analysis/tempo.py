"""This module finds when games are decided, from how often the leader goes on to win."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.analysis.chance import Floats, Positions
from sim.analysis.intervals import wilson

USUALLY = 2 / 3
"""The share of games that the leader must win for it to count as usual."""
_STRICT = 0.005
"""The error rate for one turn. It is strict because every turn gets a look."""


class Leader(NamedTuple):
    """This record counts how often the side that led after a turn went on to win."""

    turn: int
    games: int
    """The number of games that outlasted the turn with one side ahead, and had a winner."""
    wins: int


def leaders(seen: Positions, chances: Floats) -> list[Leader]:
    """`chances` are the first side's. The leader is the side with the better chance."""
    games = np.bincount(seen.turn, seen.games * (chances != 0.5))
    wins = np.bincount(seen.turn, seen.games * was_behind(~seen.won, chances))
    return [Leader(t, int(games[t]), int(wins[t])) for t in np.flatnonzero(games).tolist()]


def was_behind(is_first: NDArray[np.bool_], chances: Floats) -> NDArray[np.bool_]:
    """Tells whether the first side, or else the second, had the worse chance."""
    return np.where(is_first, chances < 0.5, chances > 0.5)


def decisive_turn(by_turn: Sequence[Leader], games: int) -> int | None:
    """Returns the first turn after which the leader wins `USUALLY`, then and over later turns.

    It must be clearly more than half, and a tenth of all the `games` must outlast the turn.
    """
    for position, (turn, outlasting, wins) in enumerate(by_turn):
        later = by_turn[position:]
        lasts = sum(each.wins for each in later) / sum(each.games for each in later) >= USUALLY
        clear = outlasting >= games / 10 and wilson(wins, outlasting, _STRICT).low > 0.5
        if lasts and clear and wins / outlasting >= USUALLY:
            return turn
    return None


def comebacks(seen: Positions, chances: Floats) -> int:
    """Counts the games whose winner was behind when half of their turns had been played."""
    return int(seen.games[seen.is_halfway & was_behind(seen.won, chances)].sum())
