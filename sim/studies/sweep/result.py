"""These records hold how the metric moves with the knobs."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from sim.analysis.scores import Estimate
from sim.runner.figures.encoding import Inline, Listed, Main, Rows
from sim.runner.figures.records import Common, Seating, Tempo


class Point(Struct, kw_only=True):
    point: str
    settings: Inline[dict[str, Any]]
    games: int
    unfinished: int
    value: Main
    difference: Estimate
    """It is measured from the first point, pair by pair."""
    win_rate: Estimate
    first_player: Estimate | None = None
    turns: Estimate
    tempo: Inline[Tempo]
    own: Inline[dict[str, Estimate]]
    """These are the metrics that the game declares."""


class PointSeating(Struct):
    point: str
    settings: Inline[dict[str, Any]]
    seating: Inline[Seating]


class Result(Struct, kw_only=True):
    metric: str
    side: str
    knobs: Sequence[str]
    moves: bool
    """It is true if the highest point and the lowest clearly differ."""
    points: Listed[Point]
    opponents: Rows[PointSeating] = ()
    teams: Rows[PointSeating] = ()
    common: Inline[Common]
