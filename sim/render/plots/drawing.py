"""These functions draw each kind of chart on axes."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import Normalize
from matplotlib.lines import Line2D
from matplotlib.transforms import ScaledTranslation
from numpy.typing import NDArray
from rich.cells import cell_len

from sim.render.charts import Bars, Chart, Cloud, Curves, Forest, HeatMap, Scale, Target
from sim.render.plots import style
from sim.render.plots.style import COLORS, FAINT, GREY, INK, MARKERS

_LUMA = (0.299, 0.587, 0.114)
MOST_MARKERS = 25
LEAST_REACH = 0.2
"""A map of rates spans no less, so that a small difference does not look like a large one."""


def draw(ax: Axes, chart: Chart, small: bool = False) -> None:
    match chart:
        case Forest():
            _forest(ax, chart)
        case Curves():
            _curves(ax, chart, small)
        case Cloud():
            _cloud(ax, chart)
        case Bars():
            _bars(ax, chart)
        case HeatMap():
            _heat_map(ax, chart)
    style.dress(ax)


def _forest(ax: Axes, chart: Forest) -> None:
    marks = chart.marks
    values, lows, highs = _numbers([mark[1:4] for mark in marks]).T
    places = np.arange(len(marks))
    ax.hlines(places, lows, highs, color=COLORS[0], linewidth=2, gid="intervals")
    faces = [COLORS[0] if mark.solid else "white" for mark in marks]
    ax.scatter(values, places, 32, faces, edgecolors=COLORS[0], zorder=3, gid="values")
    ax.set_yticks(places, [style.wrapped(mark.name) for mark in marks])
    ax.set_ylim(len(marks) - 0.4, -0.6)
    ax.tick_params(axis="y", length=0)
    ax.grid(color=FAINT)
    _set_scale(ax, "x", chart.scale, room=32)


def _curves(ax: Axes, chart: Curves, small: bool) -> None:
    """The lines differ in their markers as well as their colours."""
    lines, names, handles = chart.lines, [line.name for line in chart.lines], []
    for number, (line, color) in enumerate(zip(lines, style.colors(names), strict=True)):
        every = -(-len(line.x) // MOST_MARKERS) or 1
        look = {"color": color, "marker": MARKERS[number], "markersize": 4, "markevery": every}
        handles += ax.plot(line.x, _numbers(line.y), gid="values", **look)  # type: ignore[arg-type]
        if line.spread:
            lows, highs = _numbers(line.spread).T
            if chart.spread == "bands" and len(line.x) > 1:
                ax.fill_between(line.x, lows, highs, color=color, alpha=0.16, lw=0, gid="intervals")
            else:
                upright = ax.vlines(line.x, lows, highs, color=color, alpha=0.6, gid="intervals")
                # Side by side, or the last line's bars would hide the others'.
                inches = (number - (len(lines) - 1) / 2) / 36
                aside = ScaledTranslation(inches, 0, ax.figure.dpi_scale_trans)
                upright.set_transform(ax.transData + aside)
    if len(lines) > 1:
        style.legend(ax, handles, names, 14 if small else 26)
    ax.grid(axis="y", color=FAINT)
    _set_scale(ax, "x", chart.x, room=34 if small else 56)
    _set_scale(ax, "y", chart.y, room=22 if small else 32)
    if chart.target:
        _target(ax, chart.target)


def _cloud(ax: Axes, chart: Cloud) -> None:
    heaviest = max((weight for group in chart.groups for weight in group.weights), default=1)
    handles: list[object] = []
    for group, color, marker in zip(chart.groups, COLORS, MARKERS, strict=False):
        sizes = 12 + 100 * _numbers(group.weights) / heaviest
        xs, ys = _numbers(group.x), _numbers(group.y)
        ax.scatter(xs, ys, sizes, color, marker=marker, alpha=0.6, lw=0, gid="values")
        handles.append(Line2D([], [], color=color, marker=marker, alpha=0.6, ls=""))
    star, names = chart.star, [group.name for group in chart.groups]
    handles += ax.plot(star.x, star.y, "*", color=INK, mec="white", ms=15, zorder=5, gid="answer")
    names.append(star.name)
    if box := chart.box:
        low, high = box.y
        area = ax.fill_between(box.x, low, high, color=COLORS[2], alpha=0.25, lw=0, gid="target")
        handles.append(area)
        names.append(box.name)
    style.legend(ax, handles, names, 28)
    ax.grid(color=FAINT)
    _set_scale(ax, "x", chart.x, room=56)
    _set_scale(ax, "y", chart.y, room=32)


def _bars(ax: Axes, chart: Bars) -> None:
    ax.bar(chart.series.x, _numbers(chart.series.y), width=0.85, color=COLORS[0])
    ax.grid(axis="y", color=FAINT)
    _set_scale(ax, "x", chart.x, room=56)
    _set_scale(ax, "y", chart.y, room=32)


def _target(ax: Axes, target: Target) -> None:
    name, level, tolerance, answer = target
    band = ax.axhspan(level - tolerance, level + tolerance, color=COLORS[2], alpha=0.2, lw=0)
    ax.axhline(level, color=COLORS[2], linewidth=1, gid="target")
    ax.vlines(answer.x, *_numbers(answer.spread).T, color=COLORS[1], linewidth=2, zorder=4)
    (star,) = ax.plot(answer.x, _numbers(answer.y), "*", color=COLORS[1], ms=12, zorder=5)
    star.set_gid("answer")
    style.legend(ax, [band, star], [name, answer.name], 30)


def _heat_map(ax: Axes, chart: HeatMap) -> None:
    (rows, columns), titles, scale = chart.names(), chart.titles, chart.scale
    cells = [[chart.cells[row, column] for column in columns] for row in rows]
    values = _numbers([[cell.value for cell in row] for row in cells])
    norm = Normalize(*(scale.limits or _range(np.append(values, chart.compared_with), scale)))
    colors = style.SEQUENTIAL if scale.reference is None else style.DIVERGING
    across, down = np.arange(len(columns) + 1) - 0.5, np.arange(len(rows) + 1) - 0.5
    mesh = ax.pcolormesh(across, down, values, cmap=colors, norm=norm, ec="white", gid="values")
    ax.set(facecolor=FAINT, ylim=(down[-1], down[0]))
    for (y, x), value in np.ndenumerate(values):
        if text := cells[y][x].text:
            is_dark = not np.isnan(value) and np.dot(mesh.cmap(norm(value))[:3], _LUMA) < 0.56
            ink = "white" if is_dark else INK
            ax.text(x, y, text, ha="center", va="center", size=8.5, color=ink, in_layout=False)
    ax.set_yticks(range(len(rows)), [style.wrapped(name, 20) for name in rows])
    if is_crowded(rows, columns):
        names = [style.shortened(name, 20) for name in columns]
        ax.set_xticks(range(len(names)), names, rotation=45, ha="right", rotation_mode="anchor")
    else:
        ax.set_xticks(range(len(columns)), columns)
    ax.tick_params(length=0)
    ax.set_ylabel(style.shortened(titles[0], 30))
    ax.set_xlabel(style.shortened(titles[1], 40))
    key = ax.figure.colorbar(mesh, ax=ax, aspect=max(15, 2 * len(rows)), pad=0.03)
    key.set_label(style.wrapped(scale.label, 26))
    key.ax.spines["outline"].set_visible(False)
    style.number_ticks(key.ax.yaxis, 100 if scale.percent else 1)
    style.dress(key.ax)
    ax.spines[:].set_visible(False)


def is_crowded(rows: Sequence[str], columns: Sequence[str]) -> bool:
    """Whether the columns' names, if level, would run into one another."""
    letters = 40 - min(20, max(map(cell_len, rows)))
    return max(map(cell_len, columns)) > max(4, letters // len(columns) - 1)


def _range(values: NDArray[np.float64], scale: Scale) -> tuple[float, float]:
    known, middle = values[~np.isnan(values)], scale.reference
    if middle is not None:
        reach = max([LEAST_REACH, *abs(known - middle)])
        return middle - reach, middle + reach
    low, high = (known.min(), known.max()) if len(known) else (0, 1)
    if scale.percent:
        low = min(low, max(high - LEAST_REACH, 0))
        return low, max(high, low + LEAST_REACH)
    return low, high if high > low else low + 1


def _set_scale(ax: Axes, which: Literal["x", "y"], scale: Scale, room: int) -> None:
    axis: Axis = ax.xaxis if which == "x" else ax.yaxis
    axis.set_label_text(style.wrapped(scale.label, room, 3), color=INK, size=style.TEXT_SIZE)
    if scale.ratios:
        ax.set(**{f"{which}scale": "log"})
    style.number_ticks(axis, 100 if scale.percent else 1, scale.whole)
    if scale.counts:
        ax.update_datalim([(0, 0), (1, 1)], updatex=which == "x", updatey=which == "y")
        ax.autoscale(axis=which)
    if scale.reference is not None:
        rule = ax.axvline if which == "x" else ax.axhline
        rule(scale.reference, color=GREY, linewidth=1, linestyle="--", zorder=1)
    if scale.limits:
        low, high = scale.limits
        margin = (high - low) / 40
        ax.set(**{f"{which}lim": (low - margin, high + margin)})


def _numbers(values: Sequence[object]) -> NDArray[np.float64]:
    return np.array(values, dtype=np.float64)
