"""This module reads the chance of winning off the rows of played games."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from sim.analysis.chance import Floats, WinChance
from sim.engine.game import Game
from sim.engine.terms import DECIDED
from sim.runner.store.rows import Rows


@dataclass(frozen=True)
class Chances:
    """These are the chances that the first side wins, if either does."""

    game: Game
    fitted: WinChance
    wins: Mapping[int, tuple[int, int]]
    """Each side's wins, by the side that went first."""

    def of(self, rows: Rows) -> Floats:
        """Returns the chance after each row of turns: 1 or 0 where that turn decided the game."""
        turns = rows.turns
        chances = self.fitted.after(turns["turn"], turns["side"], rows.leads(self.game))
        is_over = ~rows.are_open() & (rows.game_of(turns, "status") == DECIDED)
        return np.where(is_over, rows.game_of(turns, "winner") == 0, chances)

    def at_the_start(self, first: int) -> float:
        """Returns the chance before the deal, by Laplace's rule, which is never certain."""
        wins, losses = self.wins.get(first, (0, 0))
        return (wins + 1) / (wins + losses + 2)

    def curve(self, rows: Rows, index: int) -> list[tuple[int, float]]:
        """Returns one game's turns and chances: turn 0 first, and last its result if it has one."""
        own, game = rows.turns["game"] == index, rows.games[index - rows.games["game"][0]]
        points = zip(rows.turns["turn"][own].tolist(), self.of(rows)[own].tolist(), strict=True)
        curve = [(0, self.at_the_start(int(game["first"]))), *points]
        if game["status"] == DECIDED and rows.are_open()[own].all():
            curve.append((int(game["turns"]), float(game["winner"] == 0)))
        return curve
