"""What a study leaves in `out` for people: the report, and the command that reproduces it."""

import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import wraps
from inspect import signature
from typing import Any, ParamSpec, TypeVar

from sim.api.result import Result
from sim.api.shared import agent_names, names, settings
from sim.report.language import Language
from sim.runner.addresses import spell
from sim.runner.folder import COMMAND
from sim.runner.lab import plain

P = ParamSpec("P")
R = TypeVar("R", bound=Result)

_CHANGE_NO_FIGURE = {"jobs", "cluster", "quiet", "keep_rows", "report", "lang", "out"}


def reported(call: Callable[P, R]) -> Callable[P, R]:
    """Makes a public call write its report, when it is given `out`."""

    @wraps(call)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
        options: dict[str, Any] = {name: _reusable(value) for name, value in kwargs.items()}
        lang, arguments = Language(options.get("lang", "en")).code, _reusable(list(args))
        result = call(*arguments, **options)
        record(result, command_line(call, arguments, options | {"seed": result.summary["seed"]}))
        if options.get("out") is not None and options.get("report", True):
            result.report(lang=lang)
        return result

    return wrapper


def record(result: Result, command: str) -> None:
    result._answer = replace(result._answer, command_line=command)
    if folder := result._folder:
        folder.write(folder.path / COMMAND, f"{command}\n".encode(errors="replace"))


def _reusable(value: Any) -> Any:
    """With each iterator as a list, since the call and its command both read them."""
    if isinstance(value, Mapping):
        return {key: _reusable(item) for key, item in value.items()}
    return [_reusable(item) for item in value] if isinstance(value, Iterator | list) else value


def command_line(
    call: Callable[..., Result], arguments: list[Any], given: Mapping[str, Any]
) -> str:
    """The command that does what this call does."""
    parameters, options = signature(call).parameters, dict(given)
    first = next(iter(parameters))
    words = ["tenbin", call.__name__, *names([options.pop(first, None), *arguments])]
    for name, value in options.items():
        default = parameters[name].default if name in parameters else None
        is_default = isinstance(value, str | int) and str(value) == str(default)
        if name not in _CHANGE_NO_FIGURE and not is_default:
            flag = "--" + name.rstrip("_").replace("_", "-")
            words += [word for values in _uses(name, value) for word in (flag, *values)]
    if options.get("events"):
        words += ["--out", "results"]
    return shlex.join(words)


def _uses(name: str, value: Any) -> list[list[str]]:
    """The words after each use of an option."""
    if value is None or isinstance(value, bool):
        return [[]] if value else []
    if name == "agent":
        return [[word] for word in agent_names({"agent": value})]
    if name == "swap":
        swaps = [value] if value and isinstance(value[0], str) else value
        return [[str(word) for word in swap] for swap in swaps]
    if name in ("set", "change", "vary"):
        return [[s if isinstance(s, str) else _setting(name, *s)] for s in settings(value)]
    return [[word] for word in names(value)] if isinstance(value, Iterable) else [[str(value)]]


def _setting(option: str, knob: str, value: Any) -> str:
    values = value if option == "vary" and not isinstance(value, str) else [value]
    return f"{knob}=" + ",".join(v if isinstance(v, str) else spell(plain(v)) for v in values)
