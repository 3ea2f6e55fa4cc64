"""Typer's parameters, made from the options that studies declare."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from sim.messages import _
from sim.studies.shared import options


def described(option: options.Option) -> Any:
    if option.role == "argument":
        return Argument(metavar=option.metavar, help=option.help)
    flags = filter(None, [option.flag, option.short])
    return Option(*flags, metavar=option.metavar or None, help=option.help)


_SHARED = {option.name: described(option) for option in options.StudyOptions.declared()}

Game = Annotated[str, _SHARED["game"]]
Games = Annotated[int | None, _SHARED["games"]]
Seed = Annotated[int | None, _SHARED["seed"]]
Jobs = Annotated[int | None, _SHARED["jobs"]]
Cluster = Annotated[str | None, _SHARED["cluster"]]
Out = Annotated[Path | None, _SHARED["out"]]
Set = Annotated[list[str] | None, _SHARED["set"]]
Cards = Annotated[list[str] | None, _SHARED["cards"]]
Mayor = Annotated[list[str] | None, _SHARED["mayor"]]
Json = Annotated[bool, Option("--json", help=_("Print one JSON object, and nothing else."))]
