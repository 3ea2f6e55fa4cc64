"""The question is asked again at each level of play, as further points of the study."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from sim.agents import CARELESS, HEURISTIC, PRACTISED, SEARCH
from sim.analysis.scores import Estimate
from sim.engine.errors import InputError
from sim.messages import _
from sim.runner.figures import measure
from sim.runner.game_runner import GameRunner
from sim.runner.limits import whole_number
from sim.runner.spec import Spec
from sim.studies.shared.arms import MAX_GAMES_AN_ARM
from sim.studies.shared.options import SkillOptions
from sim.studies.shared.skill.result import Check, Claim, Level, SkillCheck, Verdict

SEARCH_GAMES = 2_000
CLAIMS: dict[str, Claim] = {"better": "above", "worse": "below", "same": "near"}
"""Each verdict on a difference makes this claim."""


def search_games(options: SkillOptions) -> int | None:
    """The most games that `search` may play, or None for no skill check."""
    if options.skill_games is None:
        return SEARCH_GAMES if options.skill_check else None
    if not options.skill_check:
        raise InputError(_("--skill-games is the budget of a skill check. Add --skill-check."))
    return whole_number("--skill-games", options.skill_games, 20, MAX_GAMES_AN_ARM)


class SkillChecker:
    """It is made once the question has been answered as it was put."""

    def __init__(self, runner: GameRunner, spec: Spec, budget: int) -> None:
        self.runner, self._agents, self._budget = runner, set(spec.agents), budget
        self._earlier = set(runner.points)
        self.levels = CARELESS, HEURISTIC if self.was_asked(HEURISTIC) else PRACTISED, SEARCH

    def was_asked(self, agent: str) -> bool:
        """The question's own players are not asked twice."""
        return self._agents == {agent}

    def games(self, agent: str, asked: int, share: int = 1) -> int:
        """The games of one point: the question's count, but for `search` a share of the budget."""
        return min(asked, self._budget // share) if agent == SEARCH else asked

    def conclude(self, checks: Sequence[Check]) -> SkillCheck:
        return SkillCheck(
            _together(each.verdict for each in checks if each.claim),
            measure.totals(
                p for name, p in self.runner.points.items() if name not in self._earlier
            ),
            checks,
            [replace(level, metric=each.metric) for each in checks for level in each.levels],
        )


def played_by(agent: str, spec: Spec) -> Spec:
    return replace(spec, agents=(agent,) * len(spec.agents))


def check(
    metric: str, claim: Claim | None, reference: float, margin: float, found: Mapping[str, Estimate]
) -> Check:
    levels = []
    for agent, each in found.items():
        verdict = standing(claim, each.low - reference, each.high - reference, margin)
        levels.append(Level(agent=agent, games=each.games, value=each, verdict=verdict))
    return Check(metric, claim, reference, margin, _together(e.verdict for e in levels), levels)


def standing(claim: Claim | None, low: float, high: float, margin: float) -> Verdict:
    """Whether an interval, as distances from the claim's reference, bears the claim out."""
    if claim == "below":
        return standing("above", -high, -low, margin)
    within = -margin < low and high < margin
    if claim == "above":
        return "holds" if low > 0 else "fails" if high < 0 or within else "undecided"
    if claim == "near":
        return "holds" if within else "fails" if low > margin or high < -margin else "undecided"
    return "undecided"


def _together(verdicts: Iterable[Verdict]) -> Verdict:
    found = set(verdicts)
    return "fails" if "fails" in found else "holds" if found == {"holds"} else "undecided"
