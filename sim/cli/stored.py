"""These commands read a stored result."""

from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import sim
from sim.cli import output, usage
from sim.cli.parameters import Json
from sim.engine.errors import InputError
from sim.messages import _
from sim.render.files import write_files

ResultFolder = Annotated[Path, Argument(metavar="DIR", help=_("A folder written with --out."))]


def report(folder: ResultFolder) -> None:
    output.show_file(f"{sim.load(folder, output.LANGUAGE.get()).report()}\n")


def export(
    folder: ResultFolder,
    target: Annotated[
        Path, Argument(metavar="TARGET", help=_("A .xlsx file, or a folder for CSV files."))
    ],
    force: Annotated[bool, Option("--force", help=_("Replace files of the same names."))] = False,
) -> None:
    output.show_file("".join(f"{file}\n" for file in sim.load(folder).export(target, force)))


_GAME = _(
    "A game's number, from 0, or typical, typical-win, typical-loss, closest, longest or "
    "fastest-loss."
)
_HTML = _("Write a page on which to watch it. By default the file is DIR/replay-INDEX.html.")
_POSITION = _("Write the position of a --turn as a file for --given.")
_REVEAL = _("Name the hidden cards in the --position too.")


class ReplayCommand(usage.Command):
    """Typer has no option whose value may be left out, so a bare `--html` gets an empty one."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        words = [
            "--html=" if word == "--html" and following.startswith("-") else word
            for word, following in pairwise([*args, "-"])
        ]
        return super().parse_args(ctx, words)


def replay(
    folder: ResultFolder,
    game: Annotated[str, Argument(metavar="INDEX", help=_GAME)],
    point: Annotated[
        str | None,
        Option(metavar="NAME", help=_("A sweep's point or a comparison's arm. Or its number.")),
    ] = None,
    full: Annotated[bool, Option("--full", help=_("Tell every move."))] = False,
    html: Annotated[str | None, Option(metavar="[FILE]", help=_HTML)] = None,
    position: Annotated[Path | None, Option(metavar="FILE", help=_POSITION)] = None,
    turn: Annotated[int | None, Option(metavar="N", help=_("The turn of the --position."))] = None,
    reveal: Annotated[bool, Option("--reveal", help=_REVEAL)] = False,
    force: Annotated[bool, Option("--force", help=_("Replace the --position file."))] = False,
    json: Json = False,
) -> None:
    from sim.api.watching import ReplayPage
    from sim.render.replay import text
    from sim.runner.replay.positions import stored_position
    from sim.runner.replay.stories import StoredGames
    from sim.runner.store.answer import FORMAT
    from sim.runner.store.folder import Folder

    if (position is None) != (turn is None):
        raise InputError(
            _("--position and --turn go together, as in --position turn-5.toml --turn 5.")
        )
    if position is None and (reveal or force):
        raise InputError(_("--reveal and --force are for --position, which is missing."))
    if position is not None and html is not None:
        raise InputError(_("--html and --position each write a file. Give one at a time."))
    language, stored = output.LANGUAGE.get(), StoredGames(Folder(folder), point)
    with output.playing(is_stored=False):
        index = stored.index_of(game)
        if position is not None and turn is not None:
            written = stored_position(Folder(folder), index, turn, stored.point.name, reveal).text
        else:
            told = stored.replay(game, with_scenes=html is not None)
    found = {"format": FORMAT, "index": index, "point": stored.point.name}
    if position is not None:
        (file,) = write_files({position.expanduser(): written.encode()}, replace=force)
    elif html is not None:
        number = f"{stored.point.number + 1}-{index}" if stored.point.number else index
        file = ReplayPage(told, language).save(html or folder / f"replay-{number}.html")
    else:
        lines = text.lines(told, full, "en" if json else language)
        return output.show([[told.title], ["\n".join(lines)]], found | {"lines": lines}, json)
    output.show([[str(file)]], found | {"file": str(file)}, json)
