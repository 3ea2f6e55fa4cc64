"""These records describe a skill check."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Struct

from sim.runner.figures.encoding import Inline, Main, Table
from sim.runner.figures.records import Totals

Claim = Literal["above", "below", "near"]
Verdict = Literal["holds", "fails", "undecided"]


class Level(Struct, kw_only=True):
    metric: str | None = None
    agent: str
    games: int
    value: Main
    verdict: Verdict


class Check(Struct):
    """A check asks at each level if the metric is above the reference, below it or near it."""

    metric: str
    claim: Claim | None
    reference: float
    margin: float
    verdict: Verdict
    levels: Sequence[Level]


class SkillCheck(Struct):
    verdict: Verdict
    totals: Inline[Totals]
    checks: Sequence[Check]
    levels: Annotated[Sequence[Level], Table("skill_check")]
