"""An arm that plays best-of-three matches, and the figures that describe them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.analysis.scores import Estimate, Scores
from sim.runner import figures, matches
from sim.runner.answer import Row
from sim.runner.lab import Lab
from sim.runner.matches import BEST_OF, COURSES, DRAWN, UNFINISHED
from sim.runner.rows import Integers
from sim.runner.siding import Siding
from sim.runner.spec import Spec
from sim.studies.arms import ALL, Arm, Chosen
from sim.studies.findings import Findings
from sim.studies.metrics import WIN_RATE, Metric, columns, figure


class Series(Arm):
    """Its own games are game 1 of each match, and its win rate is that of the matches."""

    def __init__(
        self,
        lab: Lab,
        name: str,
        spec: Spec,
        duels: Sequence[Spec],
        stream: int = 0,
        cards: bool = False,
    ) -> None:
        """`duels` are the specifications after siding. Each table's takes the next stream."""
        super().__init__(lab, name, spec, stream, cards)
        self.sided = [
            Arm(lab, point, duels[table], stream + 1 + table)
            for table, point in enumerate(matches.later_points(name, spec))
        ]
        self._arms = {arm.name: arm for arm in (self, *self.sided)}
        self.settle()

    def needs(self, games: int) -> list[tuple[Arm, int]]:
        tables, _ = matches.seats(self.spec, np.arange(games))
        counts = np.bincount(tables, minlength=len(self.sided)).tolist()
        return [(self, games), *zip(self.sided, map(matches.later_games, counts), strict=True)]

    def settle(self) -> None:
        played = np.arange(len(self.games))
        self.matches = matches.assemble(self.name, self.spec, played, self._read)

    def scores(self, metric: Metric, side: int = 0) -> Scores:
        if metric is not WIN_RATE:
            return super().scores(metric, side)
        winners = self.matches.winners()
        return Scores.of_rate(winners == side, winners == UNFINISHED)

    def details(self, side: int, chosen: Chosen = ALL) -> Row:
        winners, results = self.matches.winners()[chosen], self.matches.results[:, chosen]

        def rate(games: NDArray[np.int8]) -> Estimate:
            return Scores.of_rate(games == side, games == UNFINISHED).estimate()

        return {
            "matches": len(winners),
            "draws": int((winners == DRAWN).sum()),
            "unfinished": int((winners == UNFINISHED).sum()),
            **columns("before_siding", rate(results[0])),
            # Needed or not: in a field, the closer pairings need more games 3.
            **columns("after_siding", rate(results[1:].ravel())),
        }

    def modelled(self, side: int) -> float:
        """The least share of this side's cards that is modelled, before siding or after."""
        arms = self._arms.values()
        return float(min(figures.sides(a.spec, a.point.total)[side]["modelled"] for a in arms))

    def _read(self, name: str, games: Integers) -> Integers:
        return matches.results_of(self._arms[name].games[games])


def overview(lab: Lab, series: Sequence[Series], siding: Siding) -> Row:
    """What every study of matches reports. It also warns of those that did not finish."""
    counts = [arm.details(0) for arm in series]
    totals = [point.total for point in lab.points.values()]
    count, unfinished = (sum(row[key] for row in counts) for key in ("matches", "unfinished"))
    if unfinished:
        arm = next(arm for arm, row in zip(series, counts, strict=True) if row["unfinished"])
        first = f"{np.argmax(arm.matches.winners() == UNFINISHED)}"
        lab.notices.add(
            f"{unfinished:,} of {count:,} matches stopped at a game that did not finish. They "
            "count for neither side, and the intervals allow for any ending. The first is match "
            f"{first}{f' of {arm.name}' * (len(series) > 1)}."
        )
    return {
        "best_of": BEST_OF,
        "count": count,
        "draws": sum(row["draws"] for row in counts),
        "unfinished": unfinished,
        **{key: sum(getattr(t, key) for t in totals) for key in ("games", "timeouts", "errors")},
        "side_plans": siding.applied,
    }


def describe_matches(lab: Lab, series: Series, siding: Siding) -> Findings:
    """The summary and the tables of one specification's matches."""
    spec, found = series.spec, series.matches

    def rates(side: int, chosen: Chosen = ALL) -> Row:
        wins = series.scores(WIN_RATE, side)[chosen]
        won = {"wins": int(wins.counted.sum()), **figure("win_rate", wins.estimate())}
        return won | series.details(side, chosen)

    summary: dict[str, Any] = overview(lab, [series], siding)
    summary["sides"] = [
        {"name": name, **rates(side), "modelled": series.modelled(side)}
        for side, name in enumerate(spec.sides())
    ]
    wins = [side["wins"] for side in summary["sides"]]
    ahead = figures.favoured(wins[0], wins[1], summary["unfinished"])
    summary["favoured"] = None if ahead is None else spec.sides()[ahead]
    summary["scores"] = _scores(found)
    if spec.shares:
        summary["opponents"] = [
            {"name": seating.name, "share": seating.share, **rates(0, found.tables == table)}
            for table, seating in enumerate(spec.seatings())
        ]
    tables = {f"match_{key}": summary.get(key) for key in ("sides", "opponents", "scores")}
    tables["side_plans"] = siding.applied
    return summary, {name: list(map(figures.flat, rows)) for name, rows in tables.items() if rows}


def _scores(found: matches.Matches) -> list[Row]:
    """The finished matches, by the games that the first side won and lost. Its best come first."""
    counts = Counter[tuple[int, int]]()
    for course, count in zip(COURSES, np.bincount(found.courses).tolist(), strict=False):
        if count and course.result != UNFINISHED:
            counts[course.wins] += count
    return [
        {"won": won, "lost": lost, "matches": count, "share": count / len(found)}
        for (won, lost), count in sorted(counts.items(), key=lambda item: item[0][1] - item[0][0])
    ]
