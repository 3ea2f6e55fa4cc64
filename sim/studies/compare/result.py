"""These records hold what the change does."""

from collections.abc import Sequence

from msgspec import Struct

from sim.messages import Message
from sim.runner.figures.encoding import Inline, Listed, Main
from sim.runner.figures.records import Common, Tempo
from sim.studies.shared.skill.result import SkillCheck


class Difference(Struct, kw_only=True):
    """This is changed minus base: in one `metric`, or against one opponent or for one team."""

    metric: str = ""
    name: str | None = None
    share: float | None = None
    pairs: int
    base: float
    changed: float
    difference: Main
    verdict: str


class Candidate(Struct):
    rank: int
    name: Message
    games: int
    changed: float
    difference: Main
    dropped: bool


class Result(Struct, kw_only=True):
    side: str
    change: Message
    asked: Inline[Difference]
    margin: float
    sequential: bool
    pairing_gain: float
    differences: Listed[Difference]
    candidates: Listed[Candidate] = ()
    opponents: Listed[Difference] = ()
    teams: Listed[Difference] = ()
    tempo: Sequence[Tempo]
    common: Inline[Common]
    skill_check: SkillCheck | None = None
