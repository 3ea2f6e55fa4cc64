"""These arrays of integers hold what a range of games leaves behind."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.engine.recorder import EVENT_COLUMNS, GAME_COLUMNS, TURN_COLUMNS, BatchRecorder

Records = NDArray[np.void]
Integers = NDArray[np.int64]

GAME = np.dtype([(name, np.int64) for name in GAME_COLUMNS])
EVENT = np.dtype([(name, np.int64) for name in EVENT_COLUMNS])


def turn_type(statistics: int) -> np.dtype[np.void]:
    keys: list[Any] = [(name, np.int64) for name in TURN_COLUMNS]
    return np.dtype([*keys, ("values", np.int64, (statistics,))])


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


def _records(buffer: Any, dtype: np.dtype[np.void]) -> Records:
    return np.frombuffer(buffer, dtype) if len(buffer) else np.empty(0, dtype)
