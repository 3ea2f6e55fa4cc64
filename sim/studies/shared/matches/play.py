"""A series is an arm that plays best-of-three matches."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sim.analysis.scores import Estimate, Scores
from sim.messages import _
from sim.runner import matches
from sim.runner.figures import measure
from sim.runner.figures.records import Wins
from sim.runner.game_runner import GameRunner
from sim.runner.matches import BEST_OF, DRAWN, MATCH_OUTCOMES, UNFINISHED
from sim.runner.spec import Spec
from sim.runner.spec.siding import Siding
from sim.runner.store.rows import Integers
from sim.studies.shared.arms import Arm
from sim.studies.shared.matches import result
from sim.studies.shared.metrics import WIN_RATE, Metric

Chosen = slice | NDArray[np.bool_]
"""This picks some of an arm's games."""
ALL = slice(None)


class Series(Arm):
    """Its own games are game 1 of each match, and its win rate is that of the matches."""

    unit = _("matches")

    def __init__(
        self,
        runner: GameRunner,
        name: str,
        spec: Spec,
        duels: Sequence[Spec],
        stream: int = 0,
        cards: bool = False,
    ) -> None:
        """`duels` are the specifications after siding. Each table's takes the next stream."""
        super().__init__(runner, name, spec, stream, cards)
        self.sided = [
            Arm(runner, point, duels[table], stream + 1 + table)
            for table, point in enumerate(matches.later_points(name, spec))
        ]
        self._arms = {arm.name: arm for arm in (self, *self.sided)}
        self.settle()

    def needs(self, games: int) -> list[tuple[Arm, int]]:
        tables = matches.seats(self.spec, np.arange(games))[0]
        counts = np.bincount(tables, minlength=len(self.sided)).tolist()
        return [(self, games), *zip(self.sided, map(matches.later_games, counts), strict=True)]

    def settle(self) -> None:
        played = np.arange(len(self.games))
        self.matches = matches.assemble(self.name, self.spec, played, self._read)

    def scores(self, metric: Metric, side: int = 0) -> Scores:
        if metric is not WIN_RATE:
            return super().scores(metric, side)
        winners = self.matches.winners()
        return self.allowing_for_practice(Scores.of_rate(winners == side, winners == UNFINISHED))

    def stages(self, side: int, chosen: Chosen = ALL) -> result.Stages:
        winners, results = self.matches.winners()[chosen], self.matches.results[:, chosen]

        def rate(games: NDArray[np.int8]) -> Estimate:
            wins = Scores.of_rate(games == side, games == UNFINISHED)
            return self.allowing_for_practice(wins).estimate()

        drawn, unfinished = (int((winners == end).sum()) for end in (DRAWN, UNFINISHED))
        # Every later game counts, needed or not: in a field, closer pairings need more games 3.
        before, after = rate(results[0]), rate(results[1:].ravel())
        return result.Stages(len(winners), drawn, unfinished, before, after)

    def standings(self) -> result.Standings:
        names = self.spec.sides()
        sides = [
            result.MatchSide(name, self._wins(side), self.stages(side), self._modelled(side))
            for side, name in enumerate(names)
        ]
        opponents = []
        for table, each in enumerate(self.spec.seatings() if self.spec.shares else ()):
            here = self.matches.tables == table
            won, stages = self._wins(0, here), self.stages(0, here)
            opponents.append(result.MatchOpponent(each.name, each.share, won, stages))
        wins, losses = (side.result.wins for side in sides)
        unfinished, ceiling = sides[0].stages.unfinished, self.point.total.ceiling
        ahead = measure.favoured(wins, losses, unfinished, names, ceiling)
        return result.Standings(sides, ahead, _scores(self.matches), opponents)

    def _wins(self, side: int, chosen: Chosen = ALL) -> Wins:
        wins = self.scores(WIN_RATE, side)[chosen]
        return Wins(int(wins.counted.sum()), wins.estimate())

    def _modelled(self, side: int) -> float:
        """The least share of this side's cards that is modelled, before siding or after."""
        return min(measure.sides(a.spec, a.point.total)[side].modelled for a in self._arms.values())

    def _read(self, name: str, games: Integers) -> Integers:
        return matches.results_of(self._arms[name].games[games])


def overview(runner: GameRunner, series: Sequence[Series], siding: Siding) -> result.Matches:
    """What every study of matches reports. It also warns of those that did not finish."""
    stages, totals = [arm.stages(0) for arm in series], measure.totals(runner.points.values())
    count, unfinished = sum(s.matches for s in stages), sum(s.unfinished for s in stages)
    if unfinished:
        arm = next(arm for arm in series if arm.stages(0).unfinished)
        index = int(np.argmax(arm.matches.winners() == UNFINISHED))
        runner.notices.add(
            _(
                "{unfinished:,} of {count:,} matches stopped at a game that did not finish. They "
                "count for neither side, and the intervals allow for any ending. The first is "
                "match {first}.",
                unfinished=unfinished,
                count=count,
                first=_("{index} of {point}", index=index, point=arm.name) if series[1:] else index,
            )
        )
    draws, plans = sum(s.draws for s in stages), [result.SidedCard(**r) for r in siding.applied]
    return result.Matches(
        BEST_OF, count, draws, unfinished, totals.games, totals.timeouts, totals.errors, plans
    )


def _scores(found: matches.Matches) -> list[result.Score]:
    """The finished matches, by the games that the first side won and lost. Its best come first."""
    counts = Counter[tuple[int, int]]()
    for match_outcome, count in zip(
        MATCH_OUTCOMES, np.bincount(found.outcomes).tolist(), strict=False
    ):
        if count and match_outcome.result != UNFINISHED:
            counts[match_outcome.wins] += count
    return [
        result.Score(won, lost, count, count / len(found))
        for (won, lost), count in sorted(counts.items(), key=lambda item: item[0][1] - item[0][0])
    ]
