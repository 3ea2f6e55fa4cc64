from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct

from sim.studies.shared.encoding import Inline, Listed, Rows, Table
from sim.studies.shared.games import result as games
from sim.studies.shared.matches.result import Matches
from sim.studies.shared.skill.result import SkillCheck


class FirstPlayer(Struct):
    result: Inline[games.Wins]
    favoured: str | None
    """`first` or `second`."""


class Duel(Struct):
    favoured: str | None
    first_player: FirstPlayer


class GameError(Struct):
    game: int
    error: str


class Result(Struct, kw_only=True):
    """With `matches`, all else describes game 1 of each, and so equals a plain run."""

    matches: Matches | None = None
    sides: Listed[games.Side]
    duel: Inline[Duel | None] = None
    seats: Rows[games.Seat] = ()
    opponents: Listed[games.Seating] = ()
    teams: Listed[games.Seating] = ()
    turns: games.Length
    endings: Listed[games.Ending]
    lengths: Rows[games.LengthCount]
    rounds: Annotated[Sequence[games.TurnFigures], Table("tempo")] = ()
    reveal_curve: Listed[games.TurnFigures] = ()
    survival: Rows[games.Survival] = ()
    squares: Rows[games.Square] = ()
    tempo: games.Tempo
    common: Inline[games.Common]
    unmodelled: Sequence[games.UnmodelledCard]
    unmodelled_table: Annotated[Sequence[games.UnmodelledCard], Table("unmodelled")] = ()
    first_errors: Sequence[GameError]
    skill_check: SkillCheck | None = None
