"""Answers are printed for a person or for a script, in the language of this run."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING

import typer

from sim.messages import Message, _
from sim.render import terminal
from sim.render.language import translated

if TYPE_CHECKING:
    from sim.api.result import Result

LANGUAGE = ContextVar("language", default="en")


def show(text: Iterable[terminal.Paragraph], data: object = None, json: bool = False) -> None:
    """Print the text, or with `json` the data, whose messages are always in English."""
    if json:
        import msgspec

        encoded = msgspec.json.encode(data, enc_hook=str)
        show_file(msgspec.json.format(encoded, indent=2).decode() + "\n")
    else:
        terminal.show(text, LANGUAGE.get())


def show_file(text: str) -> None:
    """Print text that is not wrapped."""
    print(terminal.harmless(translated(text, LANGUAGE.get())), end="")


def show_result(result: "Result", json: bool) -> None:
    """It exits with 1 if a game raised."""
    show(() if json else terminal.paragraphs(result._view()), result.summary, json)
    if result._has_errors():
        raise typer.Exit(1)


def say(message: Message) -> None:
    terminal.say(message, LANGUAGE.get())


def warn(*warnings: Message) -> None:
    for warning in warnings:
        terminal.warn(warning, LANGUAGE.get())


@contextmanager
def playing(is_stored: bool) -> Iterator[None]:
    """Meanwhile, nothing reaches standard output, and Ctrl-C ends the command."""
    from sim.runner.workers.stdout import output_to_stderr

    try:
        with output_to_stderr():
            yield
    except KeyboardInterrupt:
        say(_("Interrupted. The same command will resume.") if is_stored else _("Interrupted."))
        raise typer.Exit(130) from None
