"""How does the result move with one or two knobs?"""

from collections.abc import Iterable
from typing import Any, Unpack

from sim.api.reporting import reported
from sim.api.result import Result, finish
from sim.api.shared import Names, Settings, Shared, open_lab, prepare, settings
from sim.engine.errors import InputError
from sim.runner.addresses import spell, split_setting
from sim.runner.bench import Bench
from sim.runner.spec import Spec
from sim.studies import sweep as study
from sim.studies.arms import Budget
from sim.studies.metrics import find_metric
from sim.studies.values import read_values


@reported
def sweep(
    game: str,
    *decks: Names,
    vary: Settings,
    metric: str = "win_rate",
    games: int | None = None,
    precision: float | None = None,
    **shared: Unpack[Shared],
) -> Result:
    """Plays `games` games (4,000 by default) at every combination of values, on shared seeds.

    `vary` is one or two of `"KNOB=VALUES"`, or a mapping from each knob to its values.
    """
    budget = Budget.of(games, precision)
    bench, spec = prepare(game, decks, shared, check=False)
    looked_at = find_metric(metric, spec)
    axes = _axes(bench, spec, vary)
    cells = study.lay_out(bench, spec, axes)
    question = {"vary": list(axes.items()), "metric": metric}
    with open_lab("sweep", bench, spec, shared, question) as lab:
        return finish(lab, *study.sweep(lab, cells, looked_at, budget))


def _axes(bench: Bench, spec: Spec, vary: Settings) -> dict[str, list[Any]]:
    given = settings(vary)
    if not 1 <= len(given) <= 2:
        raise InputError(f"A sweep takes one or two --vary KNOB=VALUES, not {len(given)}.")
    axes: dict[str, list[Any]] = {}
    for setting in given:
        address, written = split_setting(setting) if isinstance(setting, str) else setting
        knob = bench.knob(spec, address)
        if knob.address in axes:
            raise InputError(f"{knob.address} is varied twice. List all of its values at once.")
        listed = read_values(written) if isinstance(written, str) else written
        values = [knob.read(v) for v in listed] if isinstance(listed, Iterable) else []
        if not values:
            raise InputError(f"{knob.address} needs a list of values to sweep, not {written!r}.")
        axes[knob.address] = list({spell(value): value for value in values}.values())
    return axes
