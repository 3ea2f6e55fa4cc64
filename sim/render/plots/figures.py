"""A plot is drawn on axes, as a figure, or as an SVG file."""

import io
import warnings

import matplotlib as mpl
from matplotlib import style as sheets
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from rich.cells import cell_len

from sim.render.charts import Forest, HeatMap
from sim.render.plots import drawing, style
from sim.render.view import Plot

WIDTH = 5.2
"""At this width, in inches, the text is still legible on a phone."""
USUAL, SMALL = (WIDTH, 3.2), (3.5, 2.5)


def size(plot: Plot) -> tuple[float, float]:
    """The inches that its lines or cells need."""
    if isinstance(plot.chart, Forest):
        is_wrapped = any("\n" in style.wrapped(mark.name) for mark in plot.chart.marks)
        return WIDTH, 1.0 + len(plot.chart.marks) * (0.38 if is_wrapped else 0.26)
    if isinstance(plot.chart, HeatMap):
        rows, columns = plot.chart.names()
        beside, below = (0.09 * min(20, max(map(cell_len, names))) for names in (rows, columns))
        slanted = 0.75 * below if drawing.is_crowded(rows, columns) else 0
        width = max(WIDTH, 1.4 + beside + 0.44 * len(columns))
        return width, 0.7 + max(2.1, 0.38 * len(rows)) + slanted
    return SMALL if plot.place == "by turn" else USUAL


def show(plot: Plot, ax: Axes | None) -> Axes:
    """Draw it with its title, on these axes or on a new figure of pyplot's."""
    if ax is None:
        from matplotlib import pyplot

        width, height = size(plot)
        inches = max(width, WIDTH), height + 0.4
        ax = pyplot.figure(figsize=inches, layout="constrained").add_subplot()
    drawing.draw(ax, plot.chart, small=plot.place == "by turn")
    style.entitle(ax, plot.title)
    return ax


def figure(plot: Plot) -> Figure:
    """Draw it without its title, on a figure that pyplot does not know."""
    drawn = Figure(size(plot), layout="constrained")
    drawing.draw(drawn.add_subplot(), plot.chart, small=plot.place == "by turn")
    return drawn


def svg(plot: Plot) -> bytes:
    """Its text is outlines, which need no font. The same plot always gives the same bytes."""
    data = io.BytesIO()
    with (
        sheets.context("default"),
        mpl.rc_context({"svg.hashsalt": "tenbin"}),
        warnings.catch_warnings(),
    ):
        # A name in a script that the fonts lack is still in the report's tables.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        unsigned = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure(plot).savefig(data, format="svg", metadata=unsigned)
    return data.getvalue()
