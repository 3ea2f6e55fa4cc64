"""A tuning checks its options, searches, and may then check its answer for skill."""

from math import ceil

from sim.engine.errors import InputError
from sim.messages import _
from sim.runner.spec.addresses import split_setting
from sim.studies.shared.arms import MAX_GAMES_AN_ARM, Budget
from sim.studies.shared.metrics import find_metric
from sim.studies.shared.session import Session
from sim.studies.shared.skill.play import SkillChecker, search_games
from sim.studies.shared.values import read_bounds
from sim.studies.tune.bounds import starting_values
from sim.studies.tune.options import Options
from sim.studies.tune.result import Result
from sim.studies.tune.search import Tuning
from sim.studies.tune.skill import check_skill

GAMES_AT_USUAL_TOLERANCE = 10_000
"""So many put the standard error of a rate at a quarter of the tolerance."""


def play(options: Options, session: Session) -> Result:
    if len(options.vary) != 1 or not isinstance(vary := options.vary[0], str):
        raise InputError(
            _("A tuning takes one --vary, as KNOB or KNOB=LOW..HIGH. Fix any other with --set.")
        )
    skill_games, spec = search_games(options), session.specify(check=False)
    metric = find_metric(options.metric, spec)
    target, tolerance = metric.checked("--target", options.target, spec), metric.tolerance
    if options.tolerance is not None:
        tolerance = metric.checked("--tolerance", options.tolerance, spec)
    scale = min(metric.tolerance / tolerance, 100)
    usual = min(ceil(GAMES_AT_USUAL_TOLERANCE * scale**2 / 200) * 200, MAX_GAMES_AN_ARM)
    confirmation = Budget.of(options, usual)
    most = usual if options.games is None else confirmation.games
    address, bounds = split_setting(vary) if "=" in vary else (vary, None)
    knob = session.builder.knob(spec, address)
    values = starting_values(session, spec, knob, None if bounds is None else read_bounds(bounds))
    question = {"metric": metric.name, "target": target, "tolerance": tolerance}
    runner = session.open(spec, {"vary": [knob.address, values[0], values[-1]], **question})
    tuning = Tuning(
        runner, session, spec, metric, target, tolerance, most, confirmation, not bounds
    )
    result = tuning.conduct(knob, values)
    if skill_games:
        checker = SkillChecker(runner, spec, skill_games)
        result.skill_check = check_skill(checker, tuning, knob, values, result)
    return result
