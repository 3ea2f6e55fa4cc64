"""Which value gives this result?"""

from math import ceil
from typing import Unpack

from sim.api.reporting import reported
from sim.api.result import Result, finish
from sim.api.shared import Names, Shared, open_lab, prepare
from sim.engine.errors import InputError
from sim.runner.addresses import split_setting
from sim.studies.arms import MAX_GAMES_AN_ARM, Budget
from sim.studies.metrics import find_metric, positive
from sim.studies.skill import SkillCheck, search_games
from sim.studies.tune import Tuning, starting_values
from sim.studies.values import read_bounds

GAMES_AT_USUAL_TOLERANCE = 10_000
"""Puts the standard error of a rate at a quarter of the tolerance."""


@reported
def tune(
    game: str,
    *decks: Names,
    vary: str,
    target: float,
    tolerance: float | None = None,
    metric: str = "win_rate",
    games: int | None = None,
    precision: float | None = None,
    skill_check: bool = False,
    skill_games: int | None = None,
    **shared: Unpack[Shared],
) -> Result:
    """Searches for the value of a knob at which the metric is within `tolerance` of `target`.

    `vary` is `"KNOB"` or `"KNOB=LOW..HIGH"`. `games` are played at each value near the answer, and
    again at the answer on fresh seeds; `precision` applies to that last measurement.
    """
    if not isinstance(vary, str):
        raise InputError(f"A tuning varies one knob, as KNOB or KNOB=LOW..HIGH, not {vary!r}.")
    skill = search_games(skill_check, skill_games)
    bench, spec = prepare(game, decks, shared, check=False)
    looked_at = find_metric(metric, spec)
    largest = 1 if looked_at.is_rate else spec.options.turn_limit
    target = positive("--target", target, largest)
    if tolerance is None:
        tolerance = looked_at.tolerance
    scale = looked_at.tolerance / positive("--tolerance", tolerance, largest)
    usual = min(ceil(GAMES_AT_USUAL_TOLERANCE * min(scale, 100) ** 2 / 200) * 200, MAX_GAMES_AN_ARM)
    most, confirmation = Budget.of(games, None, usual).games, Budget.of(games, precision, usual)
    address, bounds = split_setting(vary) if "=" in vary else (vary, None)
    knob = bench.knob(spec, address)
    values = starting_values(bench, spec, knob, None if bounds is None else read_bounds(bounds))
    question = {
        "vary": [knob.address, values[0], values[-1]],
        "metric": metric,
        "target": target,
        "tolerance": tolerance,
    }
    with open_lab("tune", bench, spec, shared, question) as lab:
        tuning = Tuning(
            lab, bench, spec, looked_at, target, tolerance, most, confirmation, may_widen=not bounds
        )
        found = tuning.conduct(knob, values)
        if skill:
            found = SkillCheck(lab, spec, skill, found).of_tuning(tuning, knob, values)
        return finish(lab, *found)
