"""Typer's parameters and commands are made here, from the options that studies declare."""

from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Annotated, Any

import typer

import sim
from sim.cli import output
from sim.messages import _
from sim.studies.shared.options import Option, PlayOptions, StudyOptions


def _described(option: Option) -> Any:
    if option.role == "argument":
        return typer.Argument(metavar=option.metavar, help=option.help)
    flags = filter(None, [option.flag, option.short])
    return typer.Option(*flags, metavar=option.metavar or None, help=option.help)


_SHARED = {option.name: _described(option) for option in StudyOptions.declared()}

Game = Annotated[str, _SHARED["game"]]
Set = Annotated[list[str] | None, _SHARED["set"]]
Cards = Annotated[list[str] | None, _SHARED["cards"]]
Mayor = Annotated[list[str] | None, _SHARED["mayor"]]
Json = Annotated[bool, typer.Option("--json", help=_("Print one JSON object, and nothing else."))]


def with_flags(command: Callable[..., None], declared: type[PlayOptions]) -> Callable[..., None]:
    """Tell Typer that `command` takes these options and `json`, as keywords."""
    parameters, keyword = [], Parameter.KEYWORD_ONLY
    for each in declared.declared("argument", "question", "conduct"):
        typed, default = Annotated[each.kind.typed, _described(each)], each.default or None
        parameters.append(Parameter(each.name, keyword, default=default, annotation=typed))
    parameters.append(Parameter("json", keyword, default=False, annotation=Json))
    command.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    return command


def study_command(name: str, declared: type[PlayOptions]) -> Callable[..., None]:
    """Return the command that makes the Python call of this name, and prints its result."""

    def command(json: bool, **given: Any) -> None:
        for each in declared.declared():
            if (size := each.kind.words) > 1 and (words := given[each.name]):
                given[each.name] = [words[at : at + size] for at in range(0, len(words), size)]
        arguments = [given.pop(each.name) for each in declared.declared("argument")]
        output.show_result(play(name, *arguments, **given), json)

    return with_flags(command, declared)


def play(name: str, *arguments: Any, **options: Any) -> "sim.Result":
    call: Callable[..., sim.Result] = getattr(sim, name)
    with output.playing(is_stored=options["out"] is not None):
        return call(*arguments, **options, keep_rows=False, lang=output.LANGUAGE.get())
