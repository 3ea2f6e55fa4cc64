"""These records hold what meets the targets."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import replace

from sim.analysis.scores import Estimate
from sim.messages import Message
from sim.runner.figures import records
from sim.runner.figures.arc import Arc
from sim.runner.figures.encoding import Inline, Listed, Main, Rows, Table
from sim.studies.shared.skill.result import SkillCheck

LEAST_TURNS = 16
"""A schedule is given for at least so many, since people's games may outlast the agents'."""
NORMAL = "normal"


class Schedule(Struct):
    label: str
    counts: Sequence[int]
    usual_turns: int
    """99 games in 100 last no longer."""


class Measured(Struct):
    """This is a target, with what fresh seeds gave. It has a `value` unless it is a range."""

    metric: str
    value: float | None
    low: float
    high: float
    measured: Main
    met: bool


class Figure(Struct):
    label: Message
    value: int


class Offer(Struct, kw_only=True):
    """An offer is settings and what they gave on fresh seeds, perhaps for certain `players`."""

    agent: str | None = None
    players: int | str | None = None
    """How many they are, or how well they play."""
    level: str | None = None
    team: str | None = None
    set: dict[str, Any] = {}
    point: str
    win_rate: float
    measured: Main
    fresh_games: int
    reached: bool
    outcome: str | None = None
    at_fault: Sequence[str] = ()
    """The metrics that the outcome is about, if it is a miss."""
    targets: Sequence[Measured] = ()
    unplayable: Sequence[Message] = ()
    """Why no table could play it."""
    schedule: Schedule | None
    any_turn: Message | None = None
    """The schedule as a rule."""
    set_up: Sequence[Figure] = ()
    changes: Sequence[Message] = ()
    """Whatever else differs from the written rules."""


class Roll(Struct):
    faces: str
    text: Message


class Ability(Struct):
    text: Message
    rolls: Sequence[Roll]


class Rules(Struct):
    boss: str
    abilities: Sequence[Ability]
    reminder: Sequence[Message]


class Uneven(Struct):
    """The `teams` of so many `players` differ widely, at the setting for all of them."""

    players: int
    teams: int
    weakest: str
    weakest_wins: Estimate
    strongest: str
    strongest_wins: Estimate


class Range(Struct):
    knob: str
    written: float | None
    low: float
    high: float


class Tried(Struct):
    point: str
    team_size: int | None
    games: int
    knobs: Inline[dict[str, Any]]
    figures: Inline[dict[str, Estimate]]


class CardRow(Struct):
    """This is an offer as one flat row, for a spreadsheet."""

    team_size: int | str | None
    level: str | None
    team: str | None
    reached: bool
    figures: Inline[dict[str, Any]]

    @staticmethod
    def of(offer: Offer) -> "CardRow":
        figures = offer.set | {each.metric: each.measured for each in offer.targets}
        return CardRow(offer.players, offer.level, offer.team, offer.reached, figures)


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


class OneKnob(Struct, kw_only=True):
    knob: str
    value: float
    range: Span | None
    """These values were found to work."""
    searched: Sequence[float]
    nearest: Sequence[Trial]
    trials: Listed[Trial]


class Result(Struct, kw_only=True):
    metric: str
    """This, `target` and `tolerance` are those of the first target."""
    side: str
    target: float
    tolerance: float
    confirmation: Inline[Offer]
    one_knob: Inline[OneKnob | None] = None
    alternatives: Sequence[Offer]
    knobs: Sequence[Range] = ()
    """Only a search of several knobs or targets has them."""
    table: Sequence[Offer] = ()
    uneven: Sequence[Uneven] = ()
    team_table: Sequence[Offer] = ()
    rules: Rules | None = None
    card_rows: Annotated[Sequence[CardRow], Table("table")] = ()
    tried: Rows[Tried] = ()
    arc: Arc | None = None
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
        """The answer, or the nearest that was found."""
        search, offer = self.one_knob, self.confirmation
        return replace(offer, set=offer.set | {search.knob: search.value}) if search else offer

    @property
    def offer(self) -> Offer:
        return best_offer(self.own, self.alternatives)


def best_offer(own: Offer, alternatives: Sequence[Offer]) -> Offer:
    """What to play: other settings, if only they reach the target."""
    return next((other for other in alternatives if other.reached), own)


def counts(offers: Sequence[Offer]) -> list[Count]:
    rows = []
    for offer in offers:
        players = offer.players if isinstance(offer.players, str) else None
        point = None if players else offer.point
        for turn, count in enumerate(offer.schedule.counts if offer.schedule else (), 1):
            rows.append(Count(point=point, players=players, turn=turn, count=count))
    return rows
