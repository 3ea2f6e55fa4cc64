"""Every combination of the values of one or two knobs, on shared seeds."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import comb, prod
from typing import Any, NamedTuple

from sim.analysis.scores import simultaneous
from sim.engine.errors import InputError
from sim.runner import figures, tempo
from sim.runner.addresses import spell
from sim.runner.answer import Row
from sim.runner.bench import Bench
from sim.runner.lab import Lab
from sim.runner.limits import MAX_POINTS
from sim.runner.spec import Spec
from sim.studies.arms import Arm, Budget
from sim.studies.findings import Findings, findings
from sim.studies.metrics import Metric, columns, figure, metrics_of

Axes = Mapping[str, Sequence[Any]]
"""The values of each knob, by its address."""


class Cell(NamedTuple):
    settings: dict[str, Any]
    spec: Spec


def name_of(settings: Mapping[str, object]) -> str:
    """A point's name: what `--set` would take to play it."""
    return " ".join(f"{address}={spell(value)}" for address, value in settings.items())


def lay_out(bench: Bench, spec: Spec, axes: Axes) -> list[Cell]:
    """Each point's specification, checked before any game is played."""
    if (size := prod(map(len, axes.values()))) > MAX_POINTS:
        raise InputError(f"These values make {size:,} points, and the limit is {MAX_POINTS:,}.")
    cells = []
    for values in product(*axes.values()):
        settings = dict(zip(axes, values, strict=True))
        try:
            cells.append(Cell(settings, bench.change(spec, settings.items())))
        except InputError as error:
            raise InputError(f"At {name_of(settings)}: {error}") from None
    return cells


def sweep(lab: Lab, cells: Sequence[Cell], metric: Metric, budget: Budget) -> Findings:
    arms = [Arm(lab, name_of(cell.settings), cell.spec) for cell in cells]
    budget.spend(lab, arms, lambda: (arm.scores(metric) for arm in arms))
    knobs, first = list(cells[0].settings), arms[0].scores(metric)
    for knob in knobs:
        _warn_if_idle(lab, knob, cells, arms)
    points, seatings = [], []
    for cell, arm in zip(cells, arms, strict=True):
        place = {"point": arm.name, **cell.settings}
        row: Row = {**place, "games": len(arm.games), "unfinished": arm.point.total.unfinished}
        row |= figure("value", arm.scores(metric).estimate())
        row |= columns("difference", (arm.scores(metric) - first).estimate())
        for each in metrics_of(arm.spec):
            row |= columns(each.name, arm.scores(each).estimate())
        points.append(row | tempo.summary(arm.point.total))
        if len(arm.spec.seatings()) > 1:
            seatings += [place | table for table in figures.seatings(arm.spec, arm.point.total)]
    spec = cells[0].spec
    lowest, highest = (pick(arms, key=lambda a: a.scores(metric).mean) for pick in (min, max))
    widest = highest.scores(metric) - lowest.scores(metric)
    summary = {
        "metric": metric.name,
        "side": spec.sides()[0],
        "knobs": knobs,
        # The two extremes were picked from all the pairs, and the test allows for that.
        "moves": widest.estimate(simultaneous(comb(len(arms), 2))).low > 0,
        "points": points,
    }
    tables = {"points": points, "opponents" if spec.shares else "teams": seatings}
    return findings(summary, tables, arms)


def _warn_if_idle(lab: Lab, knob: str, cells: Sequence[Cell], arms: Sequence[Arm]) -> None:
    lines: dict[str, list[Arm]] = {}
    for cell, arm in zip(cells, arms, strict=True):
        lines.setdefault(name_of({**cell.settings, knob: None}), []).append(arm)
    if len(lines) < len(arms) and all(
        a.plays_like(line[0]) for line in lines.values() for a in line
    ):
        lab.notices.add(f"{knob} altered no game at any of these values.")
