from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import replace

from sim.studies.shared.encoding import Inline, Listed, Main, Rows, Table
from sim.studies.shared.games import result as games
from sim.studies.shared.skill.result import SkillCheck


class Schedule(Struct):
    label: str
    counts: Sequence[int]
    usual_turns: int
    """As many as 99 games in 100 do not pass."""


class Offer(Struct, kw_only=True):
    """Settings, and what they gave on fresh seeds. In a skill check, for some kind of `players`."""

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
    """One turn of the schedule of a `point`, or of that for some `players`."""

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
    """The values that were found to work."""
    searched: Sequence[float]
    nearest: Sequence[Trial]
    alternatives: Sequence[Offer]
    trials: Listed[Trial]
    tempo: games.Tempo
    lengths: Rows[games.LengthCount]
    reveal_curve: Rows[games.TurnFigures] = ()
    survival: Rows[games.Survival] = ()
    opponents: Rows[games.Seating] = ()
    teams: Rows[games.Seating] = ()
    counts: Annotated[Sequence[Count], Table("schedule")] = ()
    common: Inline[games.Common]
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
    return [
        Count(
            point=None if offer.players else offer.point,
            players=offer.players,
            turn=turn,
            count=count,
        )
        for offer in offers
        for turn, count in enumerate(offer.schedule.counts if offer.schedule else (), 1)
    ]
