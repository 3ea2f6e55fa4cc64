"""A skill check tries the answer at each level, and tunes anew for the weakest and strongest."""

import dataclasses
from collections.abc import Sequence

from msgspec.structs import astuple, replace

from sim.runner.spec.knobs import Knob
from sim.studies.shared.arms import Budget, play_arms
from sim.studies.shared.skill import play as skill
from sim.studies.tune.result import Offer, Result, TunedSkill, counts
from sim.studies.tune.search import Tuning

TOLERANCES = 2.5
"""A tuning holds for players whose result is within this many tolerances of the target."""
TRIALS = 6
"""So many values are tried for players whose games are dear."""
PLAYERS = {skill.CARELESS: "beginners", skill.SEARCH: "experts"}


def check_skill(
    checker: skill.SkillChecker, tuning: Tuning, knob: Knob, values: Sequence[float], found: Result
) -> TunedSkill:
    offered, levels, tuned = found.offer, {}, []
    for agent in skill.LEVELS:
        answer, levels[agent] = offered, offered.measured
        if not checker.was_asked(agent):
            games = checker.games(agent, offered.fresh_games, share=4)
            spec, budget, suffix = skill.played_by(agent, tuning.spec), Budget(games), f" ({agent})"
            again = dataclasses.replace(tuning, spec=spec, confirmation=budget, suffix=suffix)
            levels[agent] = again.confirm(offered.set).measured
            if agent == skill.CARELESS:
                answer = again.conduct(knob, values).offer
            elif agent == skill.SEARCH:
                answer = _retune(again, knob, 2 * games, found)
        if agent in PLAYERS:
            tuned.append(replace(answer, agent=agent, players=PLAYERS[agent]))
    margin, metric = TOLERANCES * tuning.tolerance, tuning.metric.name
    check = skill.check(metric, "near" if offered.reached else None, tuning.target, margin, levels)
    verdict, totals, checks, rows = astuple(checker.conclude([check]))
    return TunedSkill(verdict, totals, checks, rows, offered.set, tuned, counts(tuned))


def _retune(tuning: Tuning, knob: Knob, games: int, earlier: Result) -> Offer:
    """Walk from the earlier value until the target is passed, and then close in on it."""
    curve = {trial.value: trial.measured.value for trial in earlier.trials}
    schedule, target = earlier.confirmation.schedule, tuning.target
    scale = tuning.scale(knob, sorted(curve), schedule.usual_turns if schedule else 1)
    tried: dict[float, float] = {}
    value: float | None = earlier.value
    while value is not None and len(tried) < min(TRIALS, games):
        arm = tuning.arm({knob.address: knob.read(value)})
        play_arms(tuning.runner, [arm], max(games // TRIALS, 1))
        tried[value] = arm.scores(tuning.metric).mean
        ends = _bracket(tried, target)
        value = scale.between(*ends) if ends else _next_value(curve, tried, target)
    best = min(tried, key=lambda value: abs(tried[value] - target))
    return tuning.confirm({knob.address: knob.read(best)})


def _bracket(tried: dict[float, float], target: float) -> tuple[float, float] | None:
    """The closest two values whose results lie on either side of the target."""
    ascending = [(low, high) for low in tried for high in tried if low < high]
    pairs = [(a, b) for a, b in ascending if (tried[a] < target) != (tried[b] < target)]
    return min(pairs, key=lambda pair: pair[1] - pair[0], default=None)


def _next_value(
    curve: dict[float, float], tried: dict[float, float], target: float
) -> float | None:
    """The value further on the earlier players' curve, by as much as these players missed."""
    last = list(tried)[-1]
    miss = target - tried[last]
    upwards = (curve[max(curve)] > curve[min(curve)]) == (miss > 0)
    further = [v for v in curve if v not in tried and (v > last) == upwards]
    return min(further, key=lambda value: abs(curve[value] - curve[last] - miss), default=None)
