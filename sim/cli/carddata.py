"""`tenbin cards fetch` and `tenbin cards import`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sim.cli import output
from sim.cli.options import Json

if TYPE_CHECKING:
    from sim.formats.magic.datafiles import CardData


def fetch(json: Json = False) -> None:
    """Download the Magic cards, with their Japanese names."""
    from rich.console import Console
    from rich.progress import BarColumn, DownloadColumn, Progress, TaskID

    from sim.formats.magic.download import Watcher, fetch_card_data

    console = Console(stderr=True)
    columns = "{task.description}", BarColumn(), DownloadColumn()
    tasks: dict[str, TaskID] = {}
    with Progress(*columns, console=console, disable=not console.is_terminal) as bar:

        def advance(label: str, done: int, total: int | None) -> None:
            if label not in tasks:
                tasks[label] = bar.add_task(label, total=total)
            bar.update(tasks[label], completed=done)

        data = fetch_card_data(Watcher(advance, lambda notice: output.warn([notice])))
    _store([data], json)


def import_(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Scryfall or MTGJSON data, compressed or not."),
    ],
    json: Json = False,
) -> None:
    """Add Magic cards from files to those that every deck can use."""
    from sim.formats.magic.datafiles import read_card_data

    _store([read_card_data(file) for file in files], json)


def _store(sources: Sequence["CardData"], json: bool) -> None:
    from sim.formats.magic.store import import_rows, imported_path

    stored = import_rows(row for source in sources for row in source.rows)
    facts = {
        "read": sum(len(source.rows) for source in sources),
        "unplayable": sum(source.unplayable for source in sources),
        "stored": len(stored),
        "japanese_names": sum(bool(row.name_ja) for row in stored),
        "path": str(imported_path()),
    }
    left_out = ", and left out {unplayable:,} that no deck can hold" if facts["unplayable"] else ""
    text = (
        "Read {read:,} cards and tokens" + left_out + ".\n"
        "{stored:,} are now stored, {japanese_names:,} with a Japanese name, in {path}"
    )
    output.show(facts, [text.format(**facts)], json)
