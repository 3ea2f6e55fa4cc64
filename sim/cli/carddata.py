"""`tenbin cards fetch` and `tenbin cards import` store Magic's card data."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sim.cli import output
from sim.cli.parameters import Json
from sim.messages import _
from sim.render.language import translated

if TYPE_CHECKING:
    from sim.magic.data.datafiles import CardData


def fetch(json: Json = False) -> None:
    from rich.console import Console
    from rich.progress import BarColumn, DownloadColumn, Progress, TaskID

    from sim.magic.data.download import Watcher, fetch_card_data

    console = Console(stderr=True)
    columns = "{task.description}", BarColumn(), DownloadColumn()
    tasks: dict[str, TaskID] = {}
    with Progress(*columns, console=console, disable=not console.is_terminal) as bar:

        def advance(label: str, done: int, total: int | None) -> None:
            if label not in tasks:
                tasks[label] = bar.add_task(translated(label, output.LANGUAGE.get()), total=total)
            bar.update(tasks[label], completed=done)

        data = fetch_card_data(Watcher(advance, output.warn))
    _store([data], json)


def import_(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help=_("Scryfall or MTGJSON data, compressed or not.")),
    ],
    json: Json = False,
) -> None:
    from sim.magic.data.datafiles import read_card_data

    _store([read_card_data(file) for file in files], json)


def _store(sources: Sequence["CardData"], json: bool) -> None:
    from sim.magic.data.store import import_rows, imported_path

    stored = import_rows(row for source in sources for row in source.rows)
    facts = {
        "read": sum(len(source.rows) for source in sources),
        "unplayable": sum(source.unplayable for source in sources),
        "stored": len(stored),
        "japanese_names": sum(bool(row.name_ja) for row in stored),
        "path": str(imported_path()),
    }
    text = [
        _("Read {read:,} cards and tokens.", **facts),
        _("Left out {unplayable:,} that no deck can hold.", **facts) if facts["unplayable"] else "",
        _("{stored:,} are now stored, {japanese_names:,} with a Japanese name, in {path}", **facts),
    ]
    output.show([text], facts, json)
