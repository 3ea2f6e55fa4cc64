"""This module finds a stored game by what it is, such as the closest."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from sim.engine.terms import DECIDED
from sim.messages import Message, _
from sim.runner.store.rows import Records, Rows

if TYPE_CHECKING:
    from sim.runner.store.chances import Chances

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Candidates:
    """These arrays have an entry for each game that may be picked."""

    games: Records
    usual_chance: Floats
    """The first side's chance of winning, averaged over the turns."""
    one_sidedness: Floats
    """How far that chance stood from even, averaged over the second half of the game."""

    @staticmethod
    def of(parts: Iterable[Rows], chance: Chances) -> Candidates:
        columns = zip(*((rows.games, *_courses(rows, chance)) for rows in parts), strict=True)
        return Candidates(*map(np.concatenate, columns))

    def won_by(self, side: int) -> NDArray[np.bool_]:
        won: NDArray[np.bool_] = (self.games["status"] == DECIDED) & (self.games["winner"] == side)
        return won

    def least(self, among: NDArray[np.bool_], *keys: NDArray[np.generic]) -> int | None:
        """Returns the index of the game with the least first key. Later keys break ties."""
        if not among.any():
            return None
        best = np.lexsort([key[among] for key in reversed(keys)])[0]
        return int(self.games["game"][among][best])


def _courses(rows: Rows, chance: Chances) -> tuple[Floats, Floats]:
    chances, count = chance.of(rows), len(rows.games)
    game = rows.turns["game"] - rows.games["game"][0]
    is_open = (chances > 0) & (chances < 1)
    is_late = is_open & (2 * rows.turns["turn"] >= rows.games["turns"][game])

    def mean(values: Floats, where: NDArray[np.bool_]) -> Floats:
        turns = np.bincount(game[where], minlength=count)
        return np.where(turns, np.bincount(game[where], values[where], count) / turns.clip(1), 0.5)

    return mean(chances, is_open), mean(abs(chances - 0.5), is_late)


def _typical_win(games: Candidates, side: int) -> int | None:
    """A typical win is of the median length, and as comfortable as the median win."""
    won = games.won_by(side)
    if not won.any():
        return None
    measures = games.games["turns"], games.usual_chance
    return games.least(won, *(abs(each - np.median(each[won])) for each in measures))


def _typical(games: Candidates) -> int | None:
    return _typical_win(games, int(games.won_by(1).sum() > games.won_by(0).sum()))


def _closest(games: Candidates) -> int | None:
    decided = games.games["status"] == DECIDED
    return games.least(decided, games.one_sidedness, -games.games["turns"])


def _longest(games: Candidates) -> int | None:
    rows = games.games
    return games.least(np.full(len(rows), True), -rows["turns"], -rows["decisions"])


def _fastest_loss(games: Candidates) -> int | None:
    return games.least(games.won_by(1), games.games["turns"], games.games["decisions"])


@dataclass(frozen=True)
class Pick:
    """A pick is a kind of game. Its wins and losses are the first side's."""

    title: Callable[[str], Message]
    """A function from that side's name."""
    find: Callable[[Candidates], int | None]


PICKS = {
    "typical": Pick(lambda side: _("A typical game"), _typical),
    "typical-win": Pick(
        lambda side: _("A typical win for {side}", side=side), partial(_typical_win, side=0)
    ),
    "typical-loss": Pick(
        lambda side: _("A typical loss for {side}", side=side), partial(_typical_win, side=1)
    ),
    "closest": Pick(lambda side: _("The closest game"), _closest),
    "longest": Pick(lambda side: _("The longest game"), _longest),
    "fastest-loss": Pick(lambda side: _("The fastest loss for {side}", side=side), _fastest_loss),
}
