"""These records hold who wins and how the games go."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct

from sim.runner.figures import records
from sim.runner.figures.arc import Arc
from sim.runner.figures.encoding import Inline, Listed, Main, Rows, Table
from sim.studies.shared.matches.result import Matches
from sim.studies.shared.skill.result import SkillCheck


class FirstPlayer(Struct):
    wins: int
    win_rate: Main
    favoured: str | None
    """It is `first` or `second`."""


class Duel(Struct):
    favoured: str | None
    first_player: FirstPlayer


class GameError(Struct):
    game: int
    error: str


class Result(Struct, kw_only=True):
    """With `matches`, all else describes game 1 of each, and so equals a plain run."""

    matches: Matches | None = None
    sides: Listed[records.Side]
    duel: Inline[Duel | None] = None
    seats: Rows[records.Seat] = ()
    opponents: Listed[records.Seating] = ()
    teams: Listed[records.Seating] = ()
    turns: records.Length
    endings: Listed[records.Ending]
    lengths: Rows[records.LengthCount]
    rounds: Annotated[Sequence[records.TurnFigures], Table("tempo")] = ()
    reveal_curve: Listed[records.TurnFigures] = ()
    survival: Rows[records.Survival] = ()
    squares: Rows[records.Square] = ()
    tempo: records.Tempo
    metrics: Listed[records.MetricValue] = ()
    arc: Arc | None = None
    common: Inline[records.Common]
    unmodelled: Sequence[records.UnmodelledCard]
    unmodelled_table: Annotated[Sequence[records.UnmodelledCard], Table("unmodelled")] = ()
    first_errors: Sequence[GameError]
    skill_check: SkillCheck | None = None
