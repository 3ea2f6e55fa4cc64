"""These arrays of integers hold what a range of games leaves behind."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.engine.game import Game
from sim.engine.recorder import EVENT_COLUMNS, GAME_COLUMNS, TURN_COLUMNS, BatchRecorder

Records = NDArray[np.void]
Integers = NDArray[np.int64]

GAME = np.dtype([(name, np.int64) for name in GAME_COLUMNS])
EVENT = np.dtype([(name, np.int64) for name in EVENT_COLUMNS])


def turn_type(statistics: int) -> np.dtype[np.void]:
    keys: list[Any] = [(name, np.int64) for name in TURN_COLUMNS]
    return np.dtype([*keys, ("values", np.int64, (statistics,))])


def final_column(statistic: str, side: int = 0) -> str:
    return f"opponent_final_{statistic}" if side else f"final_{statistic}"


def end_type(game: Game) -> np.dtype[np.void]:
    """An end holds the side in whose turn a game ended, the game's totals and the standings."""
    standings = [statistic.name for statistic in game.statistics if statistic.is_standing]
    finals = [final_column(name, s) for s in range(1 if game.enemy else 2) for name in standings]
    return np.dtype([(name, np.int64) for name in ("last_side", *game.totals, *finals)])


@dataclass(frozen=True)
class Rows:
    games: Records
    """A row for each of some consecutive games, in order."""
    turns: Records
    """A row for each turn, whose `values` holds a column for each of the game's statistics."""
    errors: dict[int, str]
    events: Records = field(default_factory=lambda: np.empty(0, EVENT))
    words: Sequence[str] = ()
    """The texts that the `card` and `event` columns of `events` index."""
    ended_by: dict[int, str] = field(default_factory=dict)
    """The id of the card that decided a game by itself, by the game's index."""
    ends: Records | None = None
    """A row of `end_type` for each game. A part that an earlier release stored has none."""

    @staticmethod
    def of(batch: BatchRecorder, statistics: int) -> "Rows":
        return Rows(
            games=_records(batch.games, GAME),
            turns=_records(batch.turns, turn_type(statistics)),
            errors=dict(batch.errors),
            events=_records(batch.events, EVENT),
            words=list(batch.words),
            ended_by=dict(getattr(batch, "ended_by", ())),
        )

    def game_of(self, rows: Records, column: str) -> Integers:
        """Returns, for each row of turns or events, a column of the game that it belongs to."""
        values: Integers = self.games[column][rows["game"] - self.games["game"][0]]
        return values

    def are_open(self) -> NDArray[np.bool_]:
        """Returns, for each row of turns, whether play went on after it.

        A co-operative game counts the enemy's turns, and may end in the players' turn after one.
        """
        turns = self.turns
        goes_on = turns["turn"] < self.game_of(turns, "turns")
        if self.ends is None:  # only a duel has a first player
            ends_later = (self.games["first"] < 0) & (self.games["winner"] == 0)
            return np.asarray(goes_on | ends_later[turns["game"] - self.games["game"][0]])
        last_side = self.ends["last_side"][turns["game"] - self.games["game"][0]]
        return np.asarray(goes_on | (last_side != turns["side"]))

    def are_halfway(self) -> NDArray[np.bool_]:
        """Returns, for each row of turns, whether half of its game's turns had been played.

        A game that starts from a position counts its turns from there.
        """
        games, turns = self.turns["game"], self.turns["turn"]
        before = turns[games.searchsorted(games)] - 1
        return np.asarray(turns == (before + self.game_of(self.turns, "turns")) // 2)

    def leads(self, game: Game) -> Integers:
        values: Integers = self.turns["values"][:, game.statistic_names.index("lead")]
        return values


def _records(buffer: Any, dtype: np.dtype[np.void]) -> Records:
    return np.frombuffer(buffer, dtype) if len(buffer) else np.empty(0, dtype)
