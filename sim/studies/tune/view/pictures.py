"""These plots show where a search went, and what its targets cost one another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import isfinite

from sim.messages import _, sentences
from sim.render.charts import Cloud, Curves, Dots, Scale, Target
from sim.render.view import Plot
from sim.studies.shared import wording
from sim.studies.shared.context import Context
from sim.studies.tune.result import Measured, Offer, OneKnob, Result, Tried
from sim.studies.tune.view.wording import aim, row_name, team_size

_TITLE = _("The search for the target")
_SIZES = _("A dot is a setting that was tried, and a larger one played more games.")
_IN_VIEW = 10
"""A plot of one knob shows values up to so many times the answer, and down to that share of it."""
_NEIGHBOURS = 3


def of_one_knob(result: Result, search: OneKnob, context: Context) -> Plot:
    metric, value = context.metric(result.metric), wording.knob_value(search.value)
    reached, nearest = _("Answer: {value}", value=value), _("Nearest: {value}", value=value)
    name = reached if result.own.reached else nearest
    answer = wording.curve(name, [(search.value, result.own.measured)])
    shown = in_view([row.value for row in search.trials], search.value)
    line = wording.curve("", [(r.value, r.measured) for r in search.trials if r.value in shown])
    level = _("Target: {level}", level=metric.stated(result.target))
    target = Target(level, result.target, result.tolerance, answer)
    chart = Curves([line], _knob_scale(search.knob, shown), metric.level_scale(), "bars", target)
    note = _(
        "Points are the search, and the star was measured on fresh seeds, with 95% intervals. "
        "The band is the tolerance."
    )
    cut = _("Values far from the answer are left out.") if len(shown) < len(search.trials) else ""
    return Plot("tuning", _TITLE, sentences(note, cut), chart)


def in_view(values: Sequence[float], answer: float) -> list[float]:
    """Of these sorted values, those that leave the answer room on its axis."""
    if values[0] > 0:
        is_near = [1 / _IN_VIEW <= value / answer <= _IN_VIEW for value in values]
    else:
        is_near = [abs(value - answer) <= _NEIGHBOURS * max(abs(answer), 2) for value in values]
    place = values.index(answer) if answer in values else 0
    return [v for i, v in enumerate(values) if is_near[i] or abs(i - place) <= 1]


def _knob_scale(knob: str, values: Sequence[float]) -> Scale:
    scale = wording.knob_scale(knob, values)
    is_wide = min(values) > 0 and max(values) > _IN_VIEW * min(values)
    return replace(scale, ratios=True) if is_wide else scale


def of_several(result: Result, context: Context) -> Iterator[Plot]:
    main = result.own
    if result.one_knob:
        yield of_one_knob(result, result.one_knob, context)
    else:
        yield _map(result, context, main)
    missed = [row for row in result.table if not row.reached]
    for number, offer in enumerate(missed or [main]):
        if len(offer.targets) > 1:
            name = f"trade_off_{number + 1}" if number else "trade_off"
            yield _trade_off(result, context, offer, name)


def _trials(result: Result, offer: Offer) -> list[Tried]:
    return [row for row in result.tried if row.team_size in (None, offer.set.get("players"))]


def _dots(name: str, rows: Sequence[Tried], x: str, y: str) -> Dots:
    spots = [row.knobs | {key: mean.value for key, mean in row.figures.items()} for row in rows]
    xs, ys = ([spot[key] for spot in spots] for key in (x, y))
    return Dots(name, xs, ys, [row.games for row in rows])


def _star(offer: Offer) -> str:
    return _("The answer") if offer.reached else _("The nearest")


def _map(result: Result, context: Context, offer: Offer) -> Plot:
    """The two knobs that were tried at the most values, and how the first target fared."""
    rows, first = _trials(result, offer), offer.targets[0]
    knobs = [each.knob for each in result.knobs]
    x, y = sorted(knobs, key=lambda knob: -len({row.knobs[knob] for row in rows}))[:2]
    title = context.metric(first.metric).title
    groups: list[list[Tried]] = [[], [], []]
    for row in rows:
        if isfinite(mean := row.figures[first.metric].value):
            groups[0 if mean > first.high else 1 if mean < first.low else 2].append(row)
    names = [
        _("{metric}: too high", metric=title),
        _("{metric}: too low", metric=title),
        _("{metric}: on target", metric=title),
    ]
    chart = Cloud(
        [_dots(name, group, x, y) for name, group in zip(names, groups, strict=True)],
        _knob_scale(x, [row.knobs[x] for row in rows]),
        _knob_scale(y, [row.knobs[y] for row in rows]),
        star=Dots(_star(offer), [offer.set[x]], [offer.set[y]]),
    )
    size = _("With {setting}.", setting=team_size(offer.set["players"])) if result.table else ""
    return Plot("tuning", _TITLE, sentences(_SIZES, size), chart)


def _trade_off(result: Result, context: Context, offer: Offer, name: str) -> Plot:
    """The two targets at fault, or else the two that matter most."""
    y, x = sorted(offer.targets, key=lambda target: target.metric not in offer.at_fault)[:2]

    def scale(target: Measured) -> Scale:
        return context.metric(target.metric).level_scale()

    chart = Cloud(
        [_dots(_("Settings tried"), _trials(result, offer), x.metric, y.metric)],
        scale(x),
        scale(y),
        star=Dots(_star(offer), [x.measured.value], [y.measured.value]),
        box=Dots(_("Both targets"), [x.low, x.high], [y.low, y.high]),
    )
    title = _("The trade-off between two targets")
    if offer.level:
        title = _("{row}: {finding}", row=row_name(offer), finding=title)
    box = _("The box is {one} and {other}.", one=aim(context, y), other=aim(context, x))
    return Plot(name, title, sentences(_SIZES, box), chart)
