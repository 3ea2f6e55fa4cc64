"""`tenbin new` writes commented files to start from."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Argument

from sim.cli import output
from sim.engine.errors import InputError
from sim.messages import Message, _
from sim.render.language import translated

_WHERE = _("Where to write it. By default, print it.")
File = Annotated[Path | None, Argument(metavar="[FILE]", help=_WHERE)]


def enemy(file: File = None) -> None:
    from sim.catalog import MAGIC_GAME, Catalog, load_game
    from sim.formats.templates import enemy_template

    game = load_game(MAGIC_GAME)
    assert game.enemy
    catalog = Catalog(game)
    _give(enemy_template(game.name, catalog.load_enemy(game.enemy.default), catalog.cards), file)


def cards(
    game: Annotated[str, Argument(metavar="[GAME]", help=_("Whose cards."))] = "ijinden",
    file: File = None,
) -> None:
    from sim.catalog import Catalog, deck_names, load_game
    from sim.formats.templates import best_example, cards_template

    catalog = Catalog(load_game(game))
    deck = catalog.load_deck(deck_names(catalog.game)[0])
    _give(cards_template(game, best_example(deck, catalog.cards)), file)


def study(file: File = None) -> None:
    from sim.api.study_files import template

    _give(template(), file)


def _give(text: Message, file: Path | None) -> None:
    if file is None:
        output.show_file(text)
        return
    try:
        with file.open("x", encoding="utf-8") as opened:
            opened.write(translated(text, output.LANGUAGE.get()))
    except FileExistsError:
        refusal = _("{file}: it exists, and was left as it is. Give another name.", file=file)
        raise InputError(refusal) from None
    except OSError as error:
        with suppress(OSError):
            file.unlink()
        refusal = _("Cannot write {file}: {cause}.", file=file, cause=error.strerror)
        raise InputError(refusal) from None
    output.say(_("Wrote {file}. Its comments say how to use it.", file=file))
