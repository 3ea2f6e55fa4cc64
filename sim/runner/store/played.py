"""This module scores a range of games by the metrics that their game declares."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sim.engine.errors import InputError, did_you_mean
from sim.engine.game import Game, MetricSpec
from sim.engine.terms import DECIDED, DRAW, ERROR
from sim.messages import _
from sim.runner.store.rows import Integers, Rows, final_column

UNCOUNTED = -1
"""The score of a game that a metric leaves out."""

Truths = NDArray[np.bool_]


@dataclass(frozen=True)
class PlayedRows:
    """These rows are what a metric sees as `Played`."""

    rows: Rows
    game: Game

    def scores(self, metric: MetricSpec) -> Integers:
        """Returns each game's score. One that raised has none, unless it is one of a share."""
        values, sound = np.asarray(metric.score(self)), self.rows.games["status"] != ERROR
        among = sound & np.asarray(metric.among(self) if metric.among else True, dtype=bool)
        kinds = "b" if metric.unit is None else "iu"
        if values.shape != among.shape or values.dtype.kind not in kinds or any(values[among] < 0):
            raise InputError(
                _(
                    "The metric {name!r} of {game} must give each game a whole number of 0 or more "
                    "if it has a unit, and else true or false. Mend the game's package.",
                    name=metric.name,
                    game=self.game.name,
                )
            )
        left_out = 0 if metric.is_share_of_all else UNCOUNTED
        return np.where(among, values.astype(np.int64), left_out)

    @property
    def turns(self) -> Integers:
        return self.rows.games["turns"].astype(np.int64)

    @property
    def finished(self) -> Truths:
        return np.isin(self.rows.games["status"], (DECIDED, DRAW))

    @property
    def won(self) -> Truths:
        return np.asarray(self.rows.games["winner"] == 0)

    @property
    def lost(self) -> Truths:
        return np.asarray(self.rows.games["winner"] == 1)

    def final(self, statistic: str, side: int = 0) -> Integers:
        assert self.rows.ends is not None, "a part that lacks its ends is played again"
        if statistic in self.game.totals:
            return self.rows.ends[statistic].copy()
        standings = [each.name for each in self.game.statistics if each.is_standing]
        self._require(statistic, [*standings, *self.game.totals])
        return self.rows.ends[final_column(statistic, 0 if self.game.enemy else side)].copy()

    def most(self, statistic: str) -> Integers:
        names, games, turns = self.game.statistic_names, self.rows.games, self.rows.turns
        self._require(statistic, names)
        most = np.zeros(len(games), np.int64)
        values = turns["values"][:, names.index(statistic)]
        np.maximum.at(most, turns["game"] - games["game"][0], values)
        return most

    def _require(self, statistic: str, known: list[str]) -> None:
        if statistic not in known:
            raise InputError(
                _(
                    "A metric of {game} reads {name!r}, which is no statistic, or is read as final "
                    "without is_standing.{near} Mend the game's package.",
                    game=self.game.name,
                    name=statistic,
                    near=did_you_mean(statistic, known),
                )
            )
