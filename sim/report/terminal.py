"""Text output: the pieces that every command's view is made of, and the ways to show one."""

import io
import sys
from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import Any

from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from sim.runner.answer import Answer

View = Iterable[RenderableType]
"""Blocks, which are shown with an empty line between them."""

VIEWS = {
    "run": "sim.report.run",
    "compare": "sim.report.compare",
    "sweep": "sim.report.sweep",
    "tune": "sim.report.tune",
    "matchups": "sim.report.matchups",
    "impact": "sim.report.impact",
    "study": "sim.report.study",
}
"""For each command, the module whose `describe(answer)` gives its view."""

PLAIN_WIDTH = 120


def describe(answer: Answer) -> View:
    yield from import_module(VIEWS[answer.manifest.command]).describe(answer)
    if "skill_check" in answer.summary:
        yield from import_module("sim.report.skill").describe(answer.summary)


def percent(share: float | None) -> str:
    """Never 0% or 100% for a share that is neither."""
    if share is None:
        return "-"
    if 0 < share < 0.0005 or 0.9995 <= share < 1:
        return "<0.1%" if share < 0.5 else ">99.9%"
    return f"{share:.1%}"


def interval(low: float, high: float) -> str:
    return f"{percent(low)} to {percent(high)}"


def heading(text: str) -> Text:
    return Text(text, style="bold")


def table(
    title: str, columns: Sequence[str], rows: Iterable[Sequence[object]], words: int = 1
) -> RenderableType:
    """The first `words` columns hold words and sit on the left. The rest hold figures."""
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for position, column in enumerate(columns):
        grid.add_column(column, justify="left" if position < words else "right", overflow="fold")
    for row in rows:
        grid.add_row(*(cell if isinstance(cell, Text) else Text(str(cell)) for cell in row))
    return Group(heading(title), grid) if title else grid


def show(view: View) -> None:
    if sys.stdout.isatty():
        _print(_console(), view)
    else:
        print(as_text(view))


def as_text(view: View) -> str:
    text = io.StringIO()
    _print(_console(file=text, width=PLAIN_WIDTH, color_system=None, legacy_windows=False), view)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())


def _console(**options: Any) -> Console:
    # Card names hold brackets and colons, which must not be read as markup.
    return Console(markup=False, emoji=False, highlight=False, force_jupyter=False, **options)


def _print(console: Console, view: View) -> None:
    for position, block in enumerate(view):
        if position:
            console.line()
        console.print(block, soft_wrap=isinstance(block, str | Text))
