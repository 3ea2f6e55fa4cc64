"""This module finds when games are decided, from how often the leader goes on to win."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sim.analysis.intervals import wilson
from sim.analysis.scores import Integers

USUALLY = 2 / 3
"""The share of games that the leader must win for it to count as usual."""
_STRICT = 0.005
"""The error rate for one turn. It is strict because every turn gets a look."""


class Standing(NamedTuple):
    """A standing says where one game stood after a turn that did not end it."""

    turn: int
    is_halfway: int
    winner_leads: int
    """1 if the side that went on to win was ahead, -1 if it was behind, 0 if level."""


Standings = Counter[Standing]


def standings(
    turn: Integers, side: Integers, lead: Integers, length: Integers, winner: Integers
) -> Standings:
    """Counts standings in a turns table, given each game's length and winner (negative for none).

    A game's last turn is left out, since by then the lead predicts nothing.
    """
    ahead = np.sign(lead) * np.where(side == winner, 1, -1)
    cells = (turn * 2 + (turn == length // 2)) * 3 + ahead + 1
    counts = np.bincount(cells[(winner >= 0) & (turn < length)])
    return Counter(
        {
            Standing(cell // 6, cell // 3 % 2, cell % 3 - 1): int(counts[cell])
            for cell in np.flatnonzero(counts).tolist()
        }
    )


class Leader(NamedTuple):
    """This record counts how often the side that led after a turn went on to win."""

    turn: int
    games: int
    """The number of games that outlasted the turn with one side ahead, and had a winner."""
    wins: int


def leaders(seen: Standings) -> list[Leader]:
    games, wins = Counter[int](), Counter[int]()
    for standing, count in seen.items():
        if standing.winner_leads:
            games[standing.turn] += count
            wins[standing.turn] += count * (standing.winner_leads > 0)
    return [Leader(turn, games[turn], wins[turn]) for turn in sorted(games)]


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


def comebacks(seen: Standings) -> int:
    """Counts the games whose winner was behind when half of their turns had been played."""
    return sum(count for s, count in seen.items() if s.is_halfway and s.winner_leads < 0)
