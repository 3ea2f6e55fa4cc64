import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from sim.engine.errors import InputError

app = typer.Typer(no_args_is_help=True, help="A commented file that works, to start from.")

File = Annotated[
    Path | None, typer.Argument(metavar="[FILE]", help="Where to write it. By default, print it.")
]


@app.command()
def enemy(file: File = None) -> None:
    """An enemy: a boss, a deck list and a card of its own."""
    from sim.catalog import MAGIC_GAME, Catalog, load_game
    from sim.formats.templates import enemy_template

    game = load_game(MAGIC_GAME)
    assert game.enemy
    catalog = Catalog(game)
    _give(enemy_template(game.name, catalog.load_enemy(game.enemy.default), catalog.cards), file)


@app.command()
def cards(
    game: Annotated[str, typer.Argument(metavar="[GAME]", help="Whose cards.")] = "ijinden",
    file: File = None,
) -> None:
    """Cards of your own, for --cards."""
    from sim.catalog import Catalog, deck_names, load_game
    from sim.formats.templates import best_example, cards_template

    catalog = Catalog(load_game(game))
    deck = catalog.load_deck(deck_names(catalog.game)[0])
    _give(cards_template(game, best_example(deck, catalog.cards)), file)


@app.command()
def study(file: File = None) -> None:
    """A study that can be kept and run again, for `tenbin study`."""
    from sim.studies.files import template

    _give(template(), file)


def _give(text: str, file: Path | None) -> None:
    if file is None:
        print(text, end="")
        return
    try:
        with file.open("x", encoding="utf-8") as output:
            output.write(text)
    except FileExistsError:
        raise InputError(f"{file}: it exists, and was left as it is. Give another name.") from None
    except OSError as error:
        with suppress(OSError):
            file.unlink()
        raise InputError(f"{file}: cannot be written: {error.strerror}.") from None
    print(f"Wrote {file}. Its comments say how to use it.", file=sys.stderr)
