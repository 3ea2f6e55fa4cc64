"""A scorebook keeps what the metrics need of each game of an arm, beyond its outcome."""

import numpy as np

from sim.analysis.chance import WinChance, rounded
from sim.analysis.scores import Scores
from sim.analysis.subsets import SubsetScores
from sim.analysis.tempo import was_behind
from sim.engine.game import Game, MetricSpec
from sim.engine.terms import DECIDED, ERROR, NOBODY, TIMEOUT
from sim.runner.store.played import UNCOUNTED, PlayedRows
from sim.runner.store.rows import Records, Rows

_HALFWAY = np.dtype([("turn", np.int16), ("side", np.int8), ("lead", np.int32)])
"""The position at halfway. In a game that is too short to have one, the side is `NOBODY`."""


class Scorebook:
    def __init__(self, game: Game) -> None:
        self._game = game
        columns = [(m.name, np.int8 if m.unit is None else np.int64) for m in game.metrics]
        self._scores: Records = np.empty(0, columns)
        self._halfway: Records = np.empty(0, _HALFWAY)

    def extend(self, games: int) -> None:
        """Makes room for so many games in all."""
        self._scores, self._halfway = (
            np.concatenate([kept, np.zeros(games - len(kept), kept.dtype)])
            for kept in (self._scores, self._halfway)
        )

    def keep(self, rows: Rows) -> None:
        games, played, is_halfway = (
            rows.games["game"],
            PlayedRows(rows, self._game),
            rows.are_halfway(),
        )
        for metric in self._game.metrics:
            self._scores[metric.name][games] = played.scores(metric)
        self._halfway["side"][games] = NOBODY
        turns = rows.turns[is_halfway]
        for column in ("turn", "side"):
            self._halfway[column][turns["game"]] = turns[column]
        self._halfway["lead"][turns["game"]] = rounded(rows.leads(self._game)[is_halfway])

    def scores(self, games: Records, metric: MetricSpec) -> Scores:
        values = self._scores[metric.name]
        if metric.is_share_of_all:
            return Scores.of_rate(values, np.isin(games["status"], (TIMEOUT, ERROR)))
        return SubsetScores.of(values == 1 if metric.unit is None else values, values != UNCOUNTED)

    def comebacks(self, games: Records, chance: WinChance) -> Scores:
        turn, side, lead = (self._halfway[column] for column in ("turn", "side", "lead"))
        chances = chance.after(turn, np.maximum(side, 0), lead)
        came_back = (side != NOBODY) & was_behind(games["winner"] == 0, chances)
        return SubsetScores.of(came_back, games["status"] == DECIDED)
