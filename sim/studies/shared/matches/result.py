"""These records describe the matches of a study."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct

from sim.analysis.scores import Estimate
from sim.runner.figures.encoding import Inline, Listed, Table
from sim.runner.figures.records import Wins


class Stages(Struct):
    """This counts some matches, and gives a side's share of the games before siding and after."""

    matches: int
    draws: int
    unfinished: int
    before_siding: Estimate
    after_siding: Estimate


class MatchSide(Struct):
    name: str
    result: Inline[Wins]
    stages: Inline[Stages]
    modelled: float


class MatchOpponent(Struct):
    name: str
    share: float
    result: Inline[Wins]
    stages: Inline[Stages]


class Score(Struct):
    won: int
    lost: int
    matches: int
    share: float


class SidedCard(Struct):
    deck: str
    opponent: str
    card: str
    name: str
    change: int


class Standings(Struct):
    """These are the matches of a single pairing, or of one deck against a field."""

    sides: Annotated[Sequence[MatchSide], Table("match_sides", in_summary=True)]
    favoured: str | None
    scores: Annotated[Sequence[Score], Table("match_scores", in_summary=True)]
    opponents: Annotated[Sequence[MatchOpponent], Table("match_opponents", in_summary=True)] = ()


class Matches(Struct):
    best_of: int
    count: int
    draws: int
    unfinished: int
    games: int
    timeouts: int
    errors: int
    side_plans: Listed[SidedCard]
    standings: Inline[Standings | None] = None

    @property
    def sides(self) -> Sequence[MatchSide]:
        return self.standings.sides if self.standings else ()
