"""These records hold what reaches the target."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import replace

from sim.runner.figures import records
from sim.runner.figures.encoding import Inline, Listed, Main, Rows, Table
from sim.studies.shared.skill.result import SkillCheck

LEAST_TURNS = 16
"""A schedule is given for at least so many, since people's games may outlast the agents'."""


class Schedule(Struct):
    label: str
    counts: Sequence[int]
    usual_turns: int
    """99 games in 100 last no longer."""


class Offer(Struct, kw_only=True):
    """An offer is settings and what they gave on fresh seeds, perhaps for certain `players`."""

    agent: str | None = None
    players: str | None = None
    set: dict[str, Any] = {}
    point: str
    win_rate: float
    measured: Main
    fresh_games: int
    reached: bool
    schedule: Schedule | None


class Trial(Struct):
    value: float
    games: int
    measured: Main


class Span(Struct):
    low: float
    high: float
    includes_high: bool


class Count(Struct, kw_only=True):
    """This is one turn of the schedule of a `point`, or of that for some `players`."""

    point: str | None = None
    players: str | None = None
    turn: int
    count: int


class TunedSkill(SkillCheck):
    set: dict[str, Any]
    tuned: Sequence[Offer]
    counts: Annotated[Sequence[Count], Table("skill_schedule")] = ()


class Result(Struct, kw_only=True):
    knob: str
    metric: str
    side: str
    target: float
    tolerance: float
    value: float
    confirmation: Inline[Offer]
    outcome: str
    range: Span | None
    """These values were found to work."""
    searched: Sequence[float]
    nearest: Sequence[Trial]
    alternatives: Sequence[Offer]
    trials: Listed[Trial]
    tempo: records.Tempo
    lengths: Rows[records.LengthCount]
    reveal_curve: Rows[records.TurnFigures] = ()
    survival: Rows[records.Survival] = ()
    opponents: Rows[records.Seating] = ()
    teams: Rows[records.Seating] = ()
    counts: Annotated[Sequence[Count], Table("schedule")] = ()
    common: Inline[records.Common]
    skill_check: TunedSkill | None = None

    @property
    def own(self) -> Offer:
        """The knob's value, or the nearest that was found."""
        return replace(self.confirmation, set={self.knob: self.value})

    @property
    def offer(self) -> Offer:
        """What to play: other settings, if only they reach the target."""
        return next((other for other in self.alternatives if other.reached), self.own)


def counts(offers: Sequence[Offer]) -> list[Count]:
    rows = []
    for offer in offers:
        point = None if offer.players else offer.point
        for turn, count in enumerate(offer.schedule.counts if offer.schedule else (), 1):
            rows.append(Count(point=point, players=offer.players, turn=turn, count=count))
    return rows
