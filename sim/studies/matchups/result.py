"""These records hold how the decks rank."""

from collections.abc import Sequence

from msgspec import Struct

from sim.analysis.scores import Estimate
from sim.runner.figures.encoding import Inline, Listed, Main
from sim.runner.figures.records import Common, Tempo
from sim.studies.shared.matches.result import Matches, Stages


class Matchup(Struct):
    """Against a field, it has only the win rate and the stages."""

    name: str
    opponent: str
    point: str
    games: int
    win_rate: Main
    draws: int | None = None
    unfinished: int | None = None
    going_first: Estimate | None = None
    going_second: Estimate | None = None
    first_player: Estimate | None = None
    stages: Inline[Stages | None] = None
    turns: Estimate | None = None
    tempo: Inline[Tempo | None] = None


class Standing(Struct):
    """A standing is one side's mean win rate over some matchups."""

    name: str
    games: int
    win_rate: Main
    equilibrium: Estimate | None = None
    stages: Inline[Stages | None] = None
    tempo: Inline[Tempo | None] = None


class Mean(Struct):
    mean: Main


class Spread(Struct):
    value: Main


class FirstPlayer(Struct):
    win_rate: Main


class RoundRobin(Struct):
    turns: Mean
    spread: Spread
    """It is the best deck's win rate less the worst's."""
    first_player: FirstPlayer
    cycles: Sequence[Sequence[str]]


class Result(Struct, kw_only=True):
    players: int | None = None
    matchups: Listed[Matchup]
    decks: Listed[Standing]
    teams: Listed[Standing] = ()
    enemies: Listed[Standing] = ()
    round_robin: Inline[RoundRobin | None] = None
    matches: Matches | None = None
    common: Inline[Common]
