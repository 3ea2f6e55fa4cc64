"""The skill check: does a verdict hold for careless, competent and strong players alike?"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import msgspec

from sim.analysis.intervals import wilson
from sim.analysis.scores import Estimate
from sim.analysis.sequential import verdict
from sim.engine.errors import InputError
from sim.runner import figures
from sim.runner.answer import Row
from sim.runner.knobs import Knob
from sim.runner.lab import Lab
from sim.runner.limits import whole_number
from sim.runner.spec import Spec
from sim.runner.tally import Tally
from sim.studies.arms import FRESH, MAX_GAMES_AN_ARM, Arm, Budget, play
from sim.studies.compare import BASE, Comparison
from sim.studies.findings import Findings
from sim.studies.metrics import FIRST_PLAYER, WIN_RATE, figure
from sim.studies.retune import Retuning
from sim.studies.tune import Tuning

CARELESS, HEURISTIC, SEARCH = LEVELS = ("careless", "heuristic", "search")
SEARCH_GAMES = 2_000
EVEN = 0.05
"""A win rate within this of a half counts as even."""
TOLERANCES = 2.5
"""A tuning holds for players whose result is within this many tolerances of the target."""

Claim = Literal["above", "below", "near"] | None
_CLAIMS: dict[str, Claim] = {"better": "above", "worse": "below", "same": "near"}


def search_games(wanted: bool, games: int | None) -> int | None:
    """The most games that `search` may play, or None for no skill check."""
    if games is None:
        return SEARCH_GAMES if wanted else None
    if not wanted:
        raise InputError("--skill-games is the budget of a skill check. Add --skill-check.")
    return whole_number("--skill-games", games, 20, MAX_GAMES_AN_ARM)


def standing(claim: Claim, low: float, high: float, margin: float) -> str:
    """Whether an interval, as distances from the claim's reference, bears the claim out."""
    if claim == "below":
        return standing("above", -high, -low, margin)
    within = -margin < low and high < margin
    if claim == "above":
        return "holds" if low > 0 else "fails" if high < 0 or within else "undecided"
    if claim == "near":
        return "holds" if within else "fails" if low > margin or high < -margin else "undecided"
    return "undecided"


def _together(verdicts: Iterable[str]) -> str:
    found = set(verdicts)
    return "fails" if "fails" in found else "holds" if found == {"holds"} else "undecided"


def _check(
    metric: str, claim: Claim, reference: float, margin: float, levels: Mapping[str, Estimate]
) -> Row:
    rows = [
        {
            "agent": agent,
            "games": each.games,
            **figure("value", each),
            "verdict": standing(claim, each.low - reference, each.high - reference, margin),
        }
        for agent, each in levels.items()
    ]
    return {
        "metric": metric,
        "claim": claim,
        "reference": reference,
        "margin": margin,
        "verdict": _together(str(row["verdict"]) for row in rows),
        "levels": rows,
    }


def _played_by(agent: str, spec: Spec) -> Spec:
    return msgspec.structs.replace(spec, agents=(agent,) * len(spec.agents))


def _rate(wins: int, tally: Tally) -> Estimate:
    low, high = wilson(wins, tally.games).low, wilson(wins + tally.unfinished, tally.games).high
    return Estimate(wins / tally.games, low, high, tally.games)


def _stored(value: float, ci: Sequence[float], games: int) -> Estimate:
    return Estimate(value, ci[0], ci[1], games)


@dataclass(frozen=True)
class SkillCheck:
    """Asks again with each level of player, after `found` has answered the question as put.

    Its games are further points of the same lab. The question's own players are not asked twice.
    """

    lab: Lab
    spec: Spec
    budget: int
    found: Findings

    def of_run(self, asked: Tally) -> Findings:
        def tally(agent: str) -> Tally:
            if self._was_asked(agent):
                return asked
            point = self.lab.point(f"{BASE} ({agent})", _played_by(agent, self.spec))
            return self.lab.play([(point, range(self._games(agent, asked.games)))])[0]

        before = self._totals()
        tallies = {agent: tally(agent) for agent in LEVELS}
        rates: dict[str, Callable[[Tally], int]] = {WIN_RATE.name: lambda t: t.wins(0)}
        if self.spec.enemy is None:
            rates[FIRST_PLAYER.name] = lambda t: t.first_wins
        checks = []
        for metric, wins in rates.items():
            value, low, high, games = _rate(wins(asked), asked)
            claim = _CLAIMS.get(verdict(Estimate(value - 0.5, low - 0.5, high - 0.5, games), EVEN))
            levels = {agent: _rate(wins(each), each) for agent, each in tallies.items()}
            checks.append(_check(metric, claim, 0.5, EVEN, levels))
        return self._findings(before, checks)

    def of_comparison(self, comparison: Comparison, changed: Spec) -> Findings:
        """Of a race, only the winner is asked about, on the fresh seeds that confirmed it."""
        summary, metric = self.found[0], comparison.metric
        fresh = int("candidates" in summary)

        def difference(agent: str) -> Estimate:
            if self._was_asked(agent):
                return _stored(summary["difference"], summary["ci"], summary["pairs"])
            old, new = arms = [
                Arm(self.lab, f"{name}{FRESH * fresh} ({agent})", _played_by(agent, spec), fresh)
                for name, spec in ((BASE, self.spec), (summary["change"], changed))
            ]
            play(self.lab, arms, self._games(agent, summary["pairs"], share=2))
            return (new.scores(metric) - old.scores(metric)).estimate()

        before = self._totals()
        levels = {agent: difference(agent) for agent in LEVELS}
        claim = _CLAIMS.get(summary["verdict"])
        return self._findings(before, [_check(metric.name, claim, 0, comparison.margin, levels)])

    def of_tuning(self, tuning: Tuning, knob: Knob, values: Sequence[float]) -> Findings:
        """Measures the answer with each level, and tunes anew for the weakest and strongest."""
        summary, before = self.found[0], self._totals()
        offered = _answer_of(summary)
        settings, fresh_games = offered["set"], offered["fresh_games"]
        levels, tuned = {}, []
        for agent in LEVELS:
            answer = offered
            if self._was_asked(agent):
                levels[agent] = _stored(answer["measured"], answer["ci"], fresh_games)
            else:
                games = self._games(agent, fresh_games, share=4)
                again = replace(
                    tuning,
                    spec=_played_by(agent, self.spec),
                    confirmation=Budget(games),
                    suffix=f" ({agent})",
                )
                row = again.confirm(settings, stream=1)[1]
                levels[agent] = _stored(row["measured"], row["ci"], games)
                if agent == CARELESS:
                    answer = _answer_of(again.conduct(knob, values)[0])
                elif agent == SEARCH:
                    answer = Retuning(again, knob, 2 * games).answer(summary)
            if agent != HEURISTIC:
                players = "beginners" if agent == CARELESS else "experts"
                tuned.append({"agent": agent, "players": players, **answer})
        claim: Claim = "near" if offered["reached"] else None
        margin = TOLERANCES * tuning.tolerance
        checks = [_check(tuning.metric.name, claim, tuning.target, margin, levels)]
        return self._findings(before, checks, {"set": settings, "tuned": tuned})

    def _was_asked(self, agent: str) -> bool:
        return set(self.spec.agents) == {agent}

    def _games(self, agent: str, asked: int, share: int = 1) -> int:
        """For one point: as many as the question had, but for `search` a share of the budget."""
        return min(asked, self.budget // share) if agent == SEARCH else asked

    def _totals(self) -> dict[str, int]:
        return {
            name: sum(getattr(point.total, name) for point in self.lab.points.values())
            for name in ("games", "draws", "timeouts", "errors", "decisions")
        }

    def _findings(
        self, before: Mapping[str, int], checks: Sequence[Row], more: Row | None = None
    ) -> Findings:
        """The summary's own counts stay those of the question as it was put."""
        summary, tables = self.found
        section: dict[str, Any] = {
            "verdict": _together(check["verdict"] for check in checks if check["claim"]),
            **{name: total - before[name] for name, total in self._totals().items()},
            "checks": checks,
            **(more or {}),
        }
        added = {
            "skill_check": [
                {"metric": check["metric"], **figures.flat(level)}
                for check in checks
                for level in check["levels"]
            ],
            "skill_schedule": [
                {"players": row["players"], "turn": turn, "count": count}
                for row in section.get("tuned", [])
                if row["schedule"]
                for turn, count in enumerate(row["schedule"]["counts"], 1)
            ],
        }
        tables = tables | {name: rows for name, rows in added.items() if rows}
        return {**summary, **before, "skill_check": section}, tables


def _answer_of(summary: Row) -> Row:
    """The settings that a tuning offers: an alternative that reaches the target, or its value."""
    own = {**summary, "set": {summary["knob"]: summary["value"]}}
    offered = next((row for row in summary["alternatives"] if row["reached"]), own)
    keys = ("set", "point", "win_rate", "measured", "ci", "fresh_games", "reached", "schedule")
    return {key: offered[key] for key in keys}
