"""A base against one change, or against the best of several, on the same shuffles and dice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sim.analysis.racing import race
from sim.analysis.scores import Estimate, Scores, pairing_gain, simultaneous
from sim.analysis.sequential import anytime, looks, verdict
from sim.runner import tempo
from sim.runner.answer import Row
from sim.runner.lab import Lab
from sim.runner.spec import Spec
from sim.studies.arms import FRESH, Arm, Budget, play
from sim.studies.findings import Findings, findings
from sim.studies.metrics import Metric, figure, metrics_of

BASE = "base"
MOST_GAMES = 32_000
"""By default, for each arm of a race or of a sequential test."""


@dataclass(frozen=True)
class Comparison:
    lab: Lab
    metric: Metric
    margin: float
    budget: Budget
    sequential: bool

    def conduct(self, base: Spec, candidates: Mapping[str, Spec]) -> Findings:
        arms = [Arm(self.lab, name, spec) for name, spec in {BASE: base, **candidates}.items()]
        ranking = self._race(arms[0], arms[1:]) if len(candidates) > 1 else []
        name = ranking[0]["name"] if ranking else arms[1].name
        # The winner of a race was picked for its luck as well as its merit, so it starts afresh.
        before, after = (
            [
                Arm(self.lab, n + FRESH, s, stream=1)
                for n, s in ((BASE, base), (name, candidates[name]))
            ]
            if ranking
            else arms
        )
        self._settle(before, after)
        for arm in arms[1:]:
            if arm.plays_like(arms[0]):
                self.lab.notices.add(
                    f"{arm.name} altered no game: each had the same winner, length and number of "
                    "decisions as in the base."
                )
        rows = {
            metric: self._difference(metric, before.scores(metric), after.scores(metric))
            for metric in metrics_of(base)
        }
        tables = {
            "differences": [{"metric": metric.name, **row} for metric, row in rows.items()],
            "candidates": ranking,
            "opponents" if base.shares else "teams": self._by_seating(before, after),
        }
        summary = {
            "metric": self.metric.name,
            "side": base.sides()[0],
            "change": name,
            **rows[self.metric],
            "margin": self.margin,
            "sequential": self.sequential,
            "pairing_gain": pairing_gain(before.scores(self.metric), after.scores(self.metric)),
            **{key: table for key, table in tables.items() if table},
            "tempo": [{"point": a.name, **tempo.summary(a.point.total)} for a in (before, after)],
        }
        return findings(summary, tables, [before, after])

    def _race(self, base: Arm, candidates: Sequence[Arm]) -> list[Row]:
        def scores(running: Sequence[int], games: int) -> list[Scores]:
            play(self.lab, [base, *(candidates[i] for i in running)], games)
            return [candidates[i].scores(self.metric) for i in running]

        limit = min(self.budget.games, MOST_GAMES) if self.budget.precision else self.budget.games
        result = race(len(candidates), scores, limit, self.margin)
        alpha, before = simultaneous(len(candidates)), base.scores(self.metric)
        return [
            {
                "rank": rank,
                "name": candidates[i].name,
                "games": len(result.scores[i]),
                "changed": result.scores[i].mean,
                **figure("difference", anytime(result.scores[i] - before, alpha)),
                "dropped": i in result.dropped,
            }
            for rank, i in enumerate(result.ranking, 1)
        ]

    def _settle(self, before: Arm, after: Arm) -> None:
        def differences() -> Scores:
            return after.scores(self.metric) - before.scores(self.metric)

        if not self.sequential:
            return self.budget.spend(self.lab, [before, after], lambda: [differences()])
        for games in looks(self.budget.games):
            play(self.lab, [before, after], games)
            if verdict(anytime(differences()), self.margin) != "undecided":
                break

    def _estimate(self, differences: Scores) -> Estimate:
        return anytime(differences) if self.sequential else differences.estimate()

    def _difference(self, metric: Metric, before: Scores, after: Scores) -> Row:
        estimate = self._estimate(after - before)
        same_unit = metric.is_rate == self.metric.is_rate
        return {
            "pairs": estimate.games,
            "base": before.mean,
            "changed": after.mean,
            **figure("difference", estimate),
            "verdict": verdict(estimate, self.margin if same_unit else metric.margin),
        }

    def _by_seating(self, before: Arm, after: Arm) -> list[Row]:
        """Against each opponent of a field, or for each team, where both arms seat the same."""
        seatings = before.spec.seatings()
        if len(seatings) == 1 or [s.decks for s in seatings] != [
            s.decks for s in after.spec.seatings()
        ]:
            return []
        scores = before.scores(self.metric), after.scores(self.metric)
        return [
            {"name": seating.name, "share": seating.share}
            | self._difference(self.metric, *(s[before.games["table"] == table] for s in scores))
            for table, seating in enumerate(seatings)
        ]
