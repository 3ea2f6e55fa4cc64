"""One picture of a result, ready to be drawn on any axes."""

import io
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import matplotlib as mpl
from matplotlib import style as sheets
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from rich.cells import cell_len

from sim.report.plots import charts, style
from sim.report.plots.charts import Cell, Mark, Scale

WIDTH = 5.2
"""In inches. At this width, the text is still legible on a phone."""
USUAL, SMALL = (WIDTH, 3.2), (3.5, 2.5)

Place = Literal["main", "by turn", "on request"]


@dataclass(frozen=True)
class Plot:
    name: str
    title: str
    note: str
    draw: Callable[[Axes], Axes]
    size: tuple[float, float] = USUAL
    place: Place = "main"
    """Where a report has it. One that is on request is left out."""

    def show(self, ax: Axes | None) -> Axes:
        """With its title, on these axes or on a new figure of pyplot's."""
        if ax is None:
            from matplotlib import pyplot

            size = max(self.size[0], WIDTH), self.size[1] + 0.4
            ax = pyplot.figure(figsize=size, layout="constrained").add_subplot()
        style.entitle(self.draw(ax), self.title)
        return ax

    def figure(self) -> Figure:
        """Without its title, and unknown to pyplot."""
        figure = Figure(self.size, layout="constrained")
        self.draw(figure.add_subplot())
        return figure

    def svg(self) -> bytes:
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
            self.figure().savefig(data, format="svg", metadata=unsigned)
        return data.getvalue()


def forest(name: str, title: str, note: str, marks: Sequence[Mark], scale: Scale) -> Plot:
    """As tall as its lines need."""
    is_wrapped = any("\n" in style.wrapped(mark.name) for mark in marks)
    height = 1.0 + len(marks) * (0.38 if is_wrapped else 0.26)
    return Plot(name, title, note, lambda ax: charts.forest(ax, marks, scale), (WIDTH, height))


def heat_map(
    name: str,
    title: str,
    note: str,
    cells: dict[tuple[str, str], Cell],
    titles: tuple[str, str],
    scale: Scale,
) -> Plot:
    """As large as its cells need. They are by row and column, in the order of first mention."""
    rows, columns = (list(dict.fromkeys(names)) for names in zip(*cells, strict=True))
    grid = [[cells[row, column] for column in columns] for row in rows]
    beside, below = (0.09 * min(20, max(map(cell_len, names))) for names in (rows, columns))
    width = max(WIDTH, 1.4 + beside + 0.44 * len(columns))
    height = 0.7 + max(2.1, 0.38 * len(rows)) + 0.75 * below * charts.is_crowded(rows, columns)

    def draw(ax: Axes) -> Axes:
        return charts.heat_map(ax, grid, rows, columns, titles, scale)

    return Plot(name, title, note, draw, (width, height))
