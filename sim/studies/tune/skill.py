"""A skill check tries the answer at each level, and tunes anew for the weakest and strongest."""

import dataclasses
from collections.abc import Sequence

from msgspec.structs import astuple, replace

from sim.agents import CARELESS, SEARCH
from sim.runner.spec.knobs import Knob
from sim.studies.shared.arms import Budget, play_arms
from sim.studies.shared.skill import play as skill
from sim.studies.shared.skill.result import Check, Claim
from sim.studies.tune.one_knob import Found, Tuning
from sim.studies.tune.result import Offer, TunedSkill, counts
from sim.studies.tune.several import JointTuning

TOLERANCES = 2.5
"""A tuning holds for players whose result is within this many tolerances of the target."""
TRIALS = 6
"""So many values are tried for players whose games are dear."""
PLAYERS = {CARELESS: "beginners", SEARCH: "experts"}


def check_one_knob(
    checker: skill.SkillChecker, tuning: Tuning, knob: Knob, values: Sequence[float], found: Found
) -> TunedSkill:
    offered, levels, tuned = found.to_play, {}, []
    for agent in checker.levels:
        answer, levels[agent] = offered, offered.measured
        if not checker.was_asked(agent):
            games = checker.games(agent, offered.fresh_games, share=4)
            spec, budget, suffix = skill.played_by(agent, tuning.spec), Budget(games), f" ({agent})"
            again = dataclasses.replace(tuning, spec=spec, confirmation=budget, suffix=suffix)
            levels[agent] = again.confirm(offered.set).measured
            if agent == CARELESS:
                answer = again.conduct(knob, values).to_play
            elif agent == SEARCH:
                answer = _retune(again, knob, 2 * games, found)
        if agent in PLAYERS:
            tuned.append(replace(answer, agent=agent, players=PLAYERS[agent]))
    margin, metric = TOLERANCES * tuning.aim.tolerance, tuning.metric.name
    check = skill.check(metric, "near" if offered.reached else None, tuning.target, margin, levels)
    return _concluded(checker, [check], offered, tuned)


def check_several(checker: skill.SkillChecker, tuning: JointTuning, offered: Offer) -> TunedSkill:
    """Each target is checked. Players whose games are dear search once, from the answer."""
    levels, tuned = {}, []
    for agent in checker.levels:
        levels[agent] = answer = offered
        if not checker.was_asked(agent):
            games = checker.games(agent, tuning.games, share=4)
            spec, budget, suffix = skill.played_by(agent, tuning.spec), Budget(games), f" ({agent})"
            again = dataclasses.replace(
                tuning, spec=spec, games=games, confirmation=budget, suffix=suffix
            )
            if agent == SEARCH:
                knobs = [each.starting_at(offered.set[each.address]) for each in tuning.knobs]
                again = dataclasses.replace(again, knobs=knobs)
            levels[agent] = again.measure(offered.set)
            if agent == CARELESS:
                answer = again.find(tuning.targets)
            elif agent == SEARCH:
                answer = again.find(tuning.targets, budget=2 * games, tries=1)
        if agent in PLAYERS:
            tuned.append(replace(answer, agent=agent, players=PLAYERS[agent]))
    checks = []
    for number, target in enumerate(tuning.targets):
        band, found = target.band, {a: o.targets[number].measured for a, o in levels.items()}
        margin = band.half_width + (TOLERANCES - 1) * target.tolerance
        claim: Claim | None = "near" if offered.targets[number].met else None
        checks.append(skill.check(target.metric.name, claim, band.middle, margin, found))
    return _concluded(checker, checks, offered, tuned)


def _concluded(
    checker: skill.SkillChecker, made: Sequence[Check], offered: Offer, tuned: Sequence[Offer]
) -> TunedSkill:
    verdict, totals, checks, rows = astuple(checker.conclude(made))
    return TunedSkill(verdict, totals, checks, rows, offered.set, tuned, counts(tuned))


def _retune(tuning: Tuning, knob: Knob, games: int, earlier: Found) -> Offer:
    """Walk from the earlier value until the target is passed, and then close in on it."""
    curve = {trial.value: trial.measured.value for trial in earlier.search.trials}
    schedule, target = earlier.offer.schedule, tuning.target
    scale = tuning.scale(knob, sorted(curve), schedule.usual_turns if schedule else 1)
    tried: dict[float, float] = {}
    value: float | None = earlier.search.value
    while value is not None and len(tried) < min(TRIALS, games):
        arm = tuning.arm({knob.address: knob.read(value)})
        play_arms(tuning.session.runner, [arm], max(games // TRIALS, 1))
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
