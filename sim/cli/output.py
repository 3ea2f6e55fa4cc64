"""Printing an answer, for a person or for a script."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from sim.api.result import Result
    from sim.report.terminal import View

_FURTHER_GAMES = ("skill_check", "matches")
"""The keys of a summary under which games are counted that its own `errors` may leave out."""


def show(data: object, view: "View", json: bool) -> None:
    if json:
        import msgspec

        print(msgspec.json.format(msgspec.json.encode(data), indent=2).decode())
    else:
        from sim.report import terminal

        terminal.show(view)


def show_result(result: "Result", json: bool) -> None:
    """Prints it, and exits with 1 if a game raised."""
    from sim.report import terminal

    show(result.summary, terminal.describe(result._answer), json)
    for part in result.summary.get("parts", [result.summary]):
        if part["errors"] or any(part.get(key, {}).get("errors") for key in _FURTHER_GAMES):
            raise typer.Exit(1)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"Warning: {warning}", file=sys.stderr)


@contextmanager
def interruptible(out: Path | None) -> Iterator[None]:
    from sim.runner.chatter import output_to_stderr

    try:
        with output_to_stderr():
            yield
    except KeyboardInterrupt:
        print("Interrupted." + " The same command will resume." * bool(out), file=sys.stderr)
        raise typer.Exit(130) from None
