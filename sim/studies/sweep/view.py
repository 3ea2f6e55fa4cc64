"""This view tells how the metric moves with the knobs."""

from collections.abc import Iterator
from math import isnan

from sim.analysis.scores import Estimate
from sim.messages import Message, _, all_of, capitalised, one_of, plural, sentences
from sim.render.charts import MOST_CURVES, Curves, Forest, HeatMap
from sim.render.view import Block, Plot, Table, percent
from sim.studies.shared import wording
from sim.studies.shared.context import Context
from sim.studies.shared.games import view as games
from sim.studies.shared.metrics import (
    COMEBACKS,
    FIRST_PLAYER,
    TURNS,
    WIN_RATE,
    Metric,
    own_metrics,
    with_interval,
)
from sim.studies.shared.wording import LINES, REACH, knob_value, spelled
from sim.studies.sweep.result import Point, Result


def view(result: Result, context: Context) -> Iterator[Block]:
    metric = context.metric(result.metric)
    subject = metric.of(context.named(result.side))
    yield _headline(result, metric, subject)
    yield from games.length(context, result.common.point_lengths)
    yield from _tables(result, metric)
    yield _own_metrics(result, context)
    yield from games.deciding_cards(context, result.common)
    title = _("How {subject} moves with {knobs}", subject=subject, knobs=all_of(result.knobs))
    yield from _plots(result, metric, title, even=not context.enemy)


def _headline(result: Result, metric: Metric, subject: Message) -> Message:
    known = [row for row in result.points if not isnan(row.value.value)]
    if not known:
        return wording.unmeasured(subject)
    low, high = (pick(known, key=lambda row: row.value.value) for pick in (min, max))
    if low.value.value == high.value.value and len(known) == len(result.points):
        level = metric.stated(low.value.value)
        found = _("{subject} is {level} at every point.", subject=capitalised(subject), level=level)
    elif len(known) == 1:
        return _(
            "{subject} is {level} at {point}. At no other point does a game count towards it.",
            subject=capitalised(subject),
            level=metric.estimate(low.value),
            point=spelled(low.settings),
        )
    else:
        found = _(
            "{subject} runs from {low} at {low_point} to {high} at {high_point}.",
            subject=capitalised(subject),
            low=metric.estimate(low.value),
            low_point=spelled(low.settings),
            high=metric.estimate(high.value),
            high_point=spelled(high.settings),
        )
    doubt = _("These games cannot tell whether it depends on {knobs}.", knobs=one_of(result.knobs))
    return found if result.moves else sentences(found, doubt)


def _tables(result: Result, metric: Metric) -> Iterator[Table]:
    first = result.points[0]
    shared = (WIN_RATE, FIRST_PLAYER, TURNS)
    others = [each for each in shared if each is not metric and getattr(first, each.name)]
    rows = [
        [*map(knob_value, row.settings.values()), *metric.cells(row.value)]
        + [with_interval(*metric.change_cells(row.difference)) if row is not first else ""]
        + [each.level(getattr(row, each.name).value) for each in others]
        + [str(row.tempo.decisive_turn or "-"), percent(row.tempo.comebacks.value)]
        for row in result.points
    ]
    columns = [*result.knobs, *metric.columns, _("Against the first")]
    columns += [*(each.title for each in others), _("Decided by turn"), COMEBACKS.title]
    title = plural(
        "{count:,} game at each point, on shared seeds",
        "{count:,} games at each point, on shared seeds",
        first.games,
    )
    if len(result.knobs) == 1:
        yield Table(title, columns, rows)
        return
    (down, across), figures = _grid(result)
    ys, xs = (list(dict.fromkeys(values)) for values in zip(*figures, strict=True))
    lines = [[y, *(with_interval(*metric.cells(figures[y, x])) for x in xs)] for y in ys]
    heads = [down, *(f"{across}={x}" for x in xs)]
    yield Table(_("{metric}: {title}", metric=metric.title, title=title), heads, lines, wide=True)
    yield Table(_("Each point"), columns, rows, words=2, place="report only")


def _own_metrics(result: Result, context: Context) -> Table:
    metrics = [each for each in own_metrics(context.game) if each.name in result.points[0].own]
    rows = [
        [*map(knob_value, row.settings.values())]
        + [with_interval(*each.cells(row.own[each.name])) for each in metrics]
        for row in (result.points if metrics else ())
    ]
    columns = [*result.knobs, *(each.title for each in metrics)]
    return Table(_("More figures"), columns, rows, len(result.knobs), place="report only")


def _counts(result: Result) -> dict[str, int]:
    """How many values each knob has."""
    return {k: len({knob_value(row.settings[k]) for row in result.points}) for k in result.knobs}


def _grid(result: Result) -> tuple[tuple[str, str], dict[tuple[str, str], Estimate]]:
    """Two knobs, of which the one with more values runs down, and the figure at their values."""
    down, across = sorted(result.knobs, key=lambda knob: -_counts(result)[knob])
    return (down, across), {
        (knob_value(row.settings[down]), knob_value(row.settings[across])): row.value
        for row in result.points
    }


def _plots(result: Result, metric: Metric, title: str, even: bool) -> Iterator[Plot]:
    points, scale = result.points, metric.level_scale(even)
    counts = _counts(result)
    numeric = [k for k in counts if all(type(row.settings[k]) in (int, float) for row in points)]
    along, *rest = sorted(counts, key=lambda knob: (knob not in numeric, -counts[knob]))
    if along in numeric and all(counts[knob] <= MOST_CURVES for knob in rest):
        groups: dict[str, list[Point]] = {}
        for row in points:
            groups.setdefault(spelled({knob: row.settings[knob] for knob in rest}), []).append(row)
        lines = [
            wording.curve(name, [(row.settings[along], row.value) for row in rows])
            for name, rows in groups.items()
        ]
        x = wording.knob_scale(along, [row.settings[along] for row in points])
        yield Plot("sweep", title, LINES, Curves(lines, x, scale, spread="bars"))
    elif not rest:
        marks = [wording.mark(knob_value(row.settings[along]), row.value) for row in points]
        yield Plot("sweep", title, LINES, Forest(marks, scale))
    if rest:
        titles, figures = _grid(result)
        cells = {place: wording.cell(metric, figure) for place, figure in figures.items()}
        yield Plot("sweep_map", title, REACH, HeatMap(cells, titles, scale))
