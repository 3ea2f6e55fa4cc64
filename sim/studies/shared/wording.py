"""Several views are made of these small pieces."""

from collections.abc import Iterable, Mapping, Sequence
from math import isnan
from typing import Any

import oslex

from sim.analysis.scores import Estimate
from sim.messages import Message, _, all_of, listed
from sim.render.charts import Cell, Forest, Mark, Scale, Series
from sim.render.view import Plot
from sim.runner.spec.addresses import spell
from sim.studies.shared.context import Context
from sim.studies.shared.metrics import WIN_RATE, Metric

GAMES, SHARE = _("Games"), _("Share")
LINES = _("Lines are 95% intervals.")
HOLLOW = _("A hollow point is not shown to differ from 0.")
TOGETHER = _("The intervals hold together, at 95%.")
REACH = _("± reaches the further end of the 95% interval.")
MOST_NAMED = 5
WIDE_RATIOS = (8, 100)
"""A knob whose largest value is so many times its smallest gets an axis of ratios."""


def some(names: Sequence[str]) -> Message:
    if len(names) <= MOST_NAMED:
        return all_of(names)
    first, more = listed(names[:MOST_NAMED]), len(names) - MOST_NAMED
    return _("{names} and {count} more", names=first, count=more)


def unmeasured(subject: str) -> Message:
    return _("None of these games counts towards {subject}, so it has no value.", subject=subject)


def knob_value(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.10g}"
    return value if isinstance(value, str) else spell(value)


def spelled(settings: Mapping[str, Any]) -> str:
    return " ".join(f"{knob}={knob_value(value)}" for knob, value in settings.items())


def flags(settings: Mapping[str, Any]) -> str:
    """The settings as a command takes them."""
    return " ".join(f"--set {oslex.quote(spelled({k: value}))}" for k, value in settings.items())


def mark(name: str, figure: Estimate, solid: bool = True) -> Mark:
    return Mark(name, figure.value, figure.low, figure.high, solid)


def rates(context: Context, name: str, title: str, marks: Iterable[Mark]) -> Plot:
    """Return the plot of some win rates."""
    return Plot(name, title, LINES, Forest([*marks], WIN_RATE.level_scale(even=not context.enemy)))


def curve(name: str, points: Iterable[tuple[float, Estimate]]) -> Series:
    xs, ys = zip(*sorted(points), strict=True)
    return Series(name, xs, [y.value for y in ys], [(y.low, y.high) for y in ys])


def cell(metric: Metric, figure: Estimate) -> Cell:
    text = f"{(100 if metric.is_rate else 1) * figure.value:.1f}"
    text += "" if isnan(figure.low + figure.high) else f"\n±{metric.reach(figure)}"
    return Cell(figure.value, "" if isnan(figure.value) else text)


def knob_scale(knob: str, values: Sequence[float]) -> Scale:
    if all(isinstance(value, int) for value in values):
        return Scale(knob, whole=True)
    least, most = WIDE_RATIOS
    return Scale(knob, ratios=min(values) > 0 and least <= max(values) / min(values) <= most)
