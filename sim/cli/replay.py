from typing import Annotated

import typer

from sim.cli.options import Json, ResultFolder
from sim.cli.output import show


def replay(
    folder: ResultFolder,
    index: Annotated[int, typer.Argument(metavar="INDEX", help="The game's number, from 0.")],
    point: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="A sweep's point or a comparison's arm. Or its number."),
    ] = None,
    json: Json = False,
) -> None:
    """What happened in that game or match, move by move?"""
    from sim.runner import match_records, replays
    from sim.runner.answer import FORMAT
    from sim.runner.folder import Folder

    stored = Folder(folder)
    lines = match_records.replay(stored, index, point)
    points = stored.points()
    name = replays.choose_point(points, point).name
    kind = "Match" if match_records.opens_matches(points, name) else "Game"
    title = f"{kind} {index}" + (f" of {name}" if len(points) > 1 else "")
    found = {"format": FORMAT, "index": index, "point": name, "lines": lines}
    show(found, [title, "\n".join(lines)], json)
