"""These commands read a stored result."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import sim
from sim.cli import output
from sim.cli.parameters import Json
from sim.messages import _, joined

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


def replay(
    folder: ResultFolder,
    index: Annotated[int, Argument(metavar="INDEX", help=_("The game's number, from 0."))],
    point: Annotated[
        str | None,
        Option(metavar="NAME", help=_("A sweep's point or a comparison's arm. Or its number.")),
    ] = None,
    json: Json = False,
) -> None:
    from sim.runner.replay import match_records, replays
    from sim.runner.store.answer import FORMAT
    from sim.runner.store.folder import Folder

    stored = Folder(folder)
    with output.playing(is_stored=False):
        lines = match_records.replay(stored, index, point)
    points = stored.points()
    name = replays.choose_point(points, point).name
    is_match = match_records.opens_matches(points, name)
    title = _("Match {index}", index=index) if is_match else _("Game {index}", index=index)
    title = _("{index} of {point}", index=title, point=name) if len(points) > 1 else title
    found = {"format": FORMAT, "index": index, "point": name, "lines": lines}
    output.show([[title], [joined(lines, "\n")]], found, json)
