"""`tenbin cards fetch` and `tenbin cards import` store a game's published card data."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sim.cli import output
from sim.cli.parameters import Json
from sim.engine.errors import InputError
from sim.messages import _
from sim.render.language import translated

if TYPE_CHECKING:
    from sim.engine.game import CardData, Imported

_WHOSE = _("Whose cards. By default, those of the first game that has card data.")
Game = Annotated[str | None, typer.Option("--game", metavar="GAME", help=_WHOSE)]


def fetch(game: Game = None, json: Json = False) -> None:
    from rich.console import Console
    from rich.progress import BarColumn, DownloadColumn, Progress, TaskID

    source = _card_data(game)
    console = Console(stderr=True)
    columns = "{task.description}", BarColumn(), DownloadColumn()
    tasks: dict[str, TaskID] = {}
    with Progress(*columns, console=console, disable=not console.is_terminal) as bar:

        def advance(label: str, done: int, total: int | None) -> None:
            if label not in tasks:
                tasks[label] = bar.add_task(translated(label, output.LANGUAGE.get()), total=total)
            bar.update(tasks[label], completed=done)

        imported = source.fetch(advance, output.warn)
    _report(imported, json)


def import_(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help=_("Scryfall or MTGJSON data, compressed or not.")),
    ],
    game: Game = None,
    json: Json = False,
) -> None:
    _report(_card_data(game).import_files(files), json)


def _card_data(name: str | None) -> "CardData":
    from sim.registry import load_game, working_games

    game = load_game(name) if name else next(game for game in working_games() if game.card_data)
    if not game.card_data:
        raise InputError(_("{game} has no card data. Leave --game out.", game=game.name))
    return game.card_data


def _report(imported: "Imported", json: bool) -> None:
    facts = asdict(imported)
    text = [
        _("Read {read:,} cards and tokens.", **facts),
        _("Left out {unplayable:,} that no deck can hold.", **facts) if facts["unplayable"] else "",
        _("{stored:,} are now stored, {japanese_names:,} with a Japanese name, in {path}", **facts),
    ]
    output.show([text], facts, json)
