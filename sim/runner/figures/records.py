"""These records describe one point's games. Where a study has several, `point` says which."""

from typing import Any

from msgspec import Struct

from sim.analysis.scores import Estimate
from sim.messages import Message
from sim.runner.figures.encoding import Inline, Listed, Main, Rows


class Totals(Struct):
    games: int
    draws: int
    timeouts: int
    errors: int
    decisions: int


class Wins(Struct):
    wins: int
    win_rate: Main


class Side(Struct):
    name: str
    result: Inline[Wins]
    modelled: float


class Seat(Struct):
    """A seat is a side of a duel when it `goes` first, or second."""

    side: str
    goes: str
    games: int
    result: Inline[Wins]


class Seating(Struct):
    """This is the first side's result against one opponent of a field, or with one team."""

    name: str
    share: float
    games: int
    result: Inline[Wins]


class Length(Struct, kw_only=True):
    point: str | None = None
    mean: Main
    p10: float
    p50: float
    p90: float
    min: int | None
    max: int | None


class LengthCount(Struct):
    turns: int
    games: int


class Ending(Struct):
    winner: str
    ending: str
    games: int
    share: float


class DecidingCard(Struct):
    """This card ended games by itself."""

    winner: str
    card: str
    name: str
    games: int
    share: float


class MetricValue(Struct):
    metric: str
    games: int
    """The games that count towards it."""
    value: Main


class Tempo(Struct, kw_only=True):
    point: str | None = None
    decisive_turn: int | None
    comebacks: Estimate


class Leader(Struct, kw_only=True):
    point: str | None = None
    turn: int
    games: int
    leader_wins: Main


class TurnFigures(Struct, kw_only=True):
    """These statistics are of the games that reach an enemy's `turn`, or a side's own `round`."""

    point: str | None = None
    side: str | None = None
    outcome: str | None = None
    round: int | None = None
    turn: int | None = None
    games: int
    figures: Inline[dict[str, Any]]
    """Each statistic has its mean under its name, and its quantiles as NAME_p10 and so on."""

    @property
    def number(self) -> int:
        return self.round or self.turn or 0

    def band(self, statistic: str) -> tuple[float, float]:
        """Returns the range of a statistic that holds four games in five."""
        return self.figures[f"{statistic}_p10"], self.figures[f"{statistic}_p90"]


class Survival(Struct):
    side: str
    turn: int
    standing: Main


class Square(Struct):
    side: str
    event: str
    line: int
    area: int
    times: int
    per_game: float


class UnmodelledCard(Struct, kw_only=True):
    side: str
    card: str
    name: str
    support: str
    share: float
    drawn: float
    left_out: Message
    stand_in: str | None = None


class Common(Struct, kw_only=True):
    """Every study ends with these, beside its own figures."""

    modelled: dict[str, float] = {}
    """At least this share of each side's cards is fully modelled."""
    ended_by: Listed[DecidingCard] = ()
    leaders: Rows[Leader]
    outcome_curves: Rows[TurnFigures]
    point_lengths: Rows[Length] = ()
    totals: Inline[Totals]
    """The totals of the question as it was put: a skill check counts its own games."""
