"""The table of commands, and the exit status of each way in which one can end."""

import errno
import io
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

import typer

import sim
from sim.cli import cards, new, studies
from sim.cli.check import check
from sim.cli.demo import demo
from sim.cli.export import export
from sim.cli.listing import list_
from sim.cli.replay import replay
from sim.cli.report import report
from sim.cli.run import run
from sim.cli.study import study

COMMANDS: dict[str, Callable[..., None]] = {
    "demo": demo,
    "run": run,
    "compare": studies.compare,
    "sweep": studies.sweep,
    "tune": studies.tune,
    "matchups": studies.matchups,
    "impact": studies.impact,
    "study": study,
    "report": report,
    "replay": replay,
    "export": export,
    "check": check,
    "list": list_,
}

BAD_INPUT, COULD_NOT_GO_ON = 2, 3

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for _name, _command in COMMANDS.items():
    app.command(
        _name,
        cls=studies.WithSwaps if _command is studies.compare else None,
        short_help=re.split(r"(?<=[.?])\s", _command.__doc__ or "")[0],
    )(_command)
app.add_typer(cards.app, name="cards")
app.add_typer(new.app, name="new")


def _print_version(wanted: bool) -> None:
    if wanted:
        from sim.engine import is_compiled

        print(f"tenbin {sim.__version__} ({'compiled' if is_compiled() else 'not compiled'})")
        raise typer.Exit


@app.callback()
def _tenbin(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """A Monte Carlo balance simulator for card games. Start with `tenbin demo`."""


def main(arguments: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        try:
            app(arguments, prog_name="tenbin")
        finally:
            sys.stdout.flush()
    except (sim.InputError, sim.RunError) as error:
        print(f"Error: {error}", file=sys.stderr)
        is_bad_input = isinstance(error, sim.InputError) and not _is_full_disk(error.__context__)
        sys.exit(BAD_INPUT if is_bad_input else COULD_NOT_GO_ON)
    except BrokenPipeError:
        _drop_output()
        sys.exit(1)
    except OSError as error:
        if not _is_full_disk(error):
            raise
        _drop_output()
        print(f"Error: {error.strerror}. Make room, and run the command again.", file=sys.stderr)
        sys.exit(COULD_NOT_GO_ON)


def _is_full_disk(error: BaseException | None) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)


def _drop_output() -> None:
    """Or Python would try to write it again on its way out, and complain."""
    with suppress(OSError):
        sys.stdout.close()
