"""Printing an answer, for a person or for a script."""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from sim.api.result import Result
    from sim.report.terminal import View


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
    if result.summary.get("errors") or result.summary.get("skill_check", {}).get("errors"):
        raise typer.Exit(1)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"Warning: {warning}", file=sys.stderr)
