"""A view is shown as text."""

import io
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from rich import box, table
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from sim.messages import Message, _, joined, sentences
from sim.render.language import translated
from sim.render.view import Heading, Table, TableCard, View

PLAIN_WIDTH = 120
_CONTROL = re.compile("[\0-\b\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")

Paragraph = Sequence[str | Heading | Table]
"""A paragraph stands between two empty lines."""


def harmless(text: str) -> str:
    """Spell out what would command a terminal, as JSON and TOML spell it in their strings."""
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def paragraphs(view: View) -> Iterator[Paragraph]:
    if view.parts:
        yield [Heading(view.title)]
        for number, part in enumerate(view.parts, 1):
            yield [Heading(joined(filter(None, [f"== {number}. {part.name}", part.title]), ": "))]
            yield from paragraphs(part)
    else:
        headline, *findings = view.findings
        yield [Heading(sentences(headline, *view.cautions)), view.provenance]
        yield findings
    for card in view.cards:
        yield from _card(card)
    yield from ([each] for each in view.tables("main", "folded"))


def _card(card: TableCard) -> Iterator[Paragraph]:
    title = joined([_("At the table: {who}", who=card.title), *card.stamps], " · ")
    yield [replace(card.set_up, title=title)]
    yield [card.schedule]
    yield from ([Heading(part.title), *part.blocks] for part in card.parts)


def show(text: Iterable[Paragraph], language: str) -> None:
    if sys.stdout.isatty():
        _print(_console(), text, language)
    else:
        print(as_text(text, language))


def as_text(text: Iterable[Paragraph], language: str, width: int = PLAIN_WIDTH) -> str:
    file = io.StringIO()
    plain = _console(file=file, width=width, color_system=None, legacy_windows=False)
    _print(plain, text, language)
    return "\n".join(line.rstrip() for line in file.getvalue().splitlines())


def _console(**options: Any) -> Console:
    return Console(highlight=False, force_jupyter=False, **options)


def _print(console: Console, text: Iterable[Paragraph], language: str) -> None:
    for position, paragraph in enumerate(filter(None, translated(list(text), language))):
        if position:
            console.line()
        for block in paragraph:
            if isinstance(block, Table):
                _print_table(console, block)
            elif isinstance(block, Heading):
                _print_line(console, block.text, "bold")
            else:
                _print_line(console, block)


def _print_line(console: Console, line: str, style: str = "") -> None:
    if line:
        console.print(_cell(line), style=style, soft_wrap=True)


def _print_table(console: Console, whole: Table) -> None:
    _print_line(console, whole.title, "bold")
    lines = [[*map(_cell, line)] for line in (whole.columns, *whole.rows)]
    first, *widths = (max(cell_len(c.plain) for c in each) + 2 for each in zip(*lines, strict=True))
    step = max(1, (console.width - first) // max(widths) if whole.wide else len(widths))
    for start in range(1, max(len(widths), 1) + 1, step):
        header, *rows = ([line[0], *line[start : start + step]] for line in lines)
        grid = table.Table(
            box=box.SIMPLE_HEAD if any(header) else None,
            show_header=any(header),
            show_edge=False,
            pad_edge=False,
            collapse_padding=any(header),
        )
        for position, column in enumerate(header):
            is_words = position < whole.words
            grid.add_column(column, justify="left" if is_words else "right", overflow="fold")
        for row in rows:
            grid.add_row(*row)
        console.line(start > 1)
        console.print(grid)
    _print_line(console, whole.note)


def _cell(value: object) -> Text:
    """As `Text`, a name's brackets and colons are not read as markup."""
    return Text(harmless(str(value)))


def say(message: Message, language: str) -> None:
    """Tell the user something that is no part of the answer."""
    print(harmless(translated(message, language)), file=sys.stderr, flush=True)


def warn(warning: Message, language: str) -> None:
    say(_("Warning: {warning}", warning=warning), language)
