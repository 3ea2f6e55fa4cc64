"""What a study can look at in each game."""

from dataclasses import dataclass

import numpy as np

from sim.analysis.scores import Estimate, Scores
from sim.engine.errors import InputError, did_you_mean
from sim.engine.terms import DECIDED, ERROR, TIMEOUT
from sim.runner.answer import Row
from sim.runner.rows import Records
from sim.runner.spec import Spec


@dataclass(frozen=True)
class Metric:
    name: str
    is_rate: bool
    margin: float
    """By default, a difference smaller than this does not matter."""
    tolerance: float
    """By default, a tuning that comes this near has reached its target."""

    def scores(self, games: Records, spec: Spec, side: int = 0) -> Scores:
        unfinished = np.isin(games["status"], (TIMEOUT, ERROR))
        if not self.is_rate:
            return Scores.of_count(games["turns"], unfinished, spec.options.turn_limit)
        wanted = games["first"] if self is FIRST_PLAYER else side
        won = (games["status"] == DECIDED) & (games["winner"] == wanted)
        return Scores.of_rate(won, unfinished)


WIN_RATE = Metric("win_rate", is_rate=True, margin=0.01, tolerance=0.02)
FIRST_PLAYER = Metric("first_player", is_rate=True, margin=0.01, tolerance=0.02)
TURNS = Metric("turns", is_rate=False, margin=0.1, tolerance=0.2)


def metrics_of(spec: Spec) -> list[Metric]:
    return [WIN_RATE, TURNS] if spec.enemy else [WIN_RATE, FIRST_PLAYER, TURNS]


def find_metric(name: str, spec: Spec) -> Metric:
    known = {metric.name: metric for metric in metrics_of(spec)}
    if name not in known:
        raise InputError(
            f"{spec.game} has no --metric {name!r}.{did_you_mean(str(name), known)} "
            f"Its metrics are {', '.join(known)}."
        )
    return known[name]


def positive(option: str, value: object, below: float) -> float:
    """`value`, if it is a number above 0 and under `below`."""
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value < below:
        hint = " Rates are shares: 0.05 is five points." if below == 1 else ""
        raise InputError(f"{option} must lie between 0 and {below:,g}, not {value!r}.{hint}")
    return value


def figure(name: str, estimate: Estimate) -> Row:
    """A row's main figure. Its interval is the row's `ci`."""
    return {name: estimate.value, "ci": estimate.ci}


def columns(name: str, estimate: Estimate) -> Row:
    """One of a row's further figures."""
    return {name: estimate.value, f"{name}_low": estimate.low, f"{name}_high": estimate.high}
