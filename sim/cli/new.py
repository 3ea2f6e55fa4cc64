"""`tenbin new` writes commented files to start from."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sim.cli import output
from sim.engine.errors import InputError
from sim.messages import Message, _
from sim.render.language import translated

_WHERE = _("Where to write it. By default, print it.")
File = Annotated[Path | None, Argument(metavar="[FILE]", help=_WHERE)]


def enemy(
    file: File = None,
    name: Annotated[str | None, Option("--game", metavar="GAME", help=_("Whose enemy."))] = None,
) -> None:
    from sim.catalog import Catalog
    from sim.formats.templates import enemy_template
    from sim.registry import load_game, working_games

    game = load_game(name) if name else next(game for game in working_games() if game.enemy)
    if not game.enemy:
        raise InputError(_("{game} is a duel, and has no enemy.", game=game.name))
    catalog = Catalog(game)
    _give(enemy_template(game.name, catalog.load_enemy(game.enemy.default), catalog.cards), file)


def cards(
    game: Annotated[str | None, Argument(metavar="[GAME]", help=_("Whose cards."))] = None,
    file: File = None,
) -> None:
    from sim.catalog import Catalog, deck_names
    from sim.formats.templates import best_example, cards_template
    from sim.registry import load_game, working_games

    catalog = Catalog(load_game(game) if game else working_games()[0])
    names = deck_names(catalog.game)
    example = best_example(catalog.load_deck(names[0]), catalog.cards) if names else None
    _give(cards_template(catalog.game.name, example or catalog.game.blank), file)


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
