"""This module lists the commands, and gives each way of ending its exit status."""

import errno
import io
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

import typer

import sim
from sim.cli import carddata, lookup, new, output, stored, usage
from sim.cli.demo import demo
from sim.cli.parameters import study_command, with_flags
from sim.messages import _
from sim.render.language import choose_language
from sim.studies import STUDIES, study_module
from sim.studies.shared.options import FileOptions, PlayOptions

BAD_INPUT, COULD_NOT_GO_ON = 2, 3


def _group(purpose: str) -> typer.Typer:
    return typer.Typer(
        cls=usage.Group,
        short_help=purpose,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


def _add(
    to: typer.Typer,
    name: str,
    run: Callable[..., None],
    purpose: str,
    more: str = "",
    kind: type[usage.Command] = usage.Command,
) -> None:
    to.command(name, cls=kind, short_help=purpose, help=more)(run)


app = _group(_("A Monte Carlo balance simulator for card games. Start with `tenbin demo`."))
_demo = with_flags(demo, PlayOptions)
_add(app, "demo", _demo, _("What can this do? It measures two starters, and tunes an enemy."))
for _name in STUDIES:
    _options = study_module(_name, "options").Options
    _add(app, _name, study_command(_name, _options), _options.purpose, _options.method)
_add(app, "study", study_command("study", FileOptions), FileOptions.purpose)
_add(app, "report", stored.report, _("Write DIR/report.html again, from the stored results."))
_add(
    app,
    "replay",
    stored.replay,
    _("What happened in that game or match? Read it, or watch it."),
    kind=stored.ReplayCommand,
)
_add(app, "export", stored.export, _("Write a stored result's tables for a spreadsheet."))
_add(app, "check", lookup.check, _("Is this deck legal, and is every card modelled?"))
_add(app, "list", lookup.list_games, _("The games, their decks and knobs, and the agents."))

app.add_typer(_cards := _group(_("Look cards up, and get Magic's card data.")), name="cards")
_add(_cards, "show", lookup.show_card, _("One card as it is played, in TOML for a --cards file."))
_add(_cards, "search", lookup.search_cards, _("The cards with this text in a name or an ability."))
_add(_cards, "fetch", carddata.fetch, _("Download the Magic cards, with their Japanese names."))
_add(_cards, "import", carddata.import_, _("Add Magic cards from files, for every deck to use."))

app.add_typer(_new := _group(_("A commented file that works, to start from.")), name="new")
_add(_new, "enemy", new.enemy, _("An enemy: a boss, a deck list and a card of its own."))
_add(_new, "cards", new.cards, _("Cards of your own, for --cards."))
_add(_new, "study", new.study, _("A study that can be kept and run again, for `tenbin study`."))


def _print_version(wanted: bool) -> None:
    if wanted:
        from sim.engine import is_compiled

        build = _("compiled") if is_compiled() else _("not compiled")
        output.show([[_("tenbin {version} ({build})", version=sim.__version__, build=build)]])
        raise typer.Exit


_VERSION = typer.Option("--version", callback=_print_version, help=_("Show the version."))


@app.callback()
def _tenbin(version: Annotated[bool, _VERSION] = False) -> None:
    pass


def main(arguments: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    output.LANGUAGE.set(choose_language(None))
    try:
        try:
            words = _take_language(sys.argv[1:] if arguments is None else arguments)
            status = app(words, "tenbin", standalone_mode=False)
        finally:
            sys.stdout.flush()
    except typer.TyperException as error:
        status = _fail(usage.mistake(error), BAD_INPUT)
    except (sim.InputError, sim.RunError) as error:
        is_bad_input = isinstance(error, sim.InputError) and not _is_full_disk(error.__context__)
        status = _fail(error, BAD_INPUT if is_bad_input else COULD_NOT_GO_ON)
    except OSError as error:
        if not (isinstance(error, BrokenPipeError) or _is_full_disk(error)):
            raise
        with suppress(OSError):  # or Python would try to write it again on its way out
            sys.stdout.close()
        advice = _("{cause}. Make room, and run the command again.", cause=error.strerror)
        status = _fail(advice, COULD_NOT_GO_ON) if _is_full_disk(error) else 1
    sys.exit(status or 0)


def _take_language(arguments: list[str]) -> list[str]:
    """`--lang` is read before all else, so that help and mistakes are in that language too."""
    rest, words = [], iter(arguments)
    for word in words:
        flag, equals, attached = word.partition("=")
        if flag == "--lang":
            output.LANGUAGE.set(choose_language(attached if equals else next(words, "")))
        else:
            rest.append(word)
    return rest


def _fail(cause: object, status: int) -> int:
    output.say(_("Error: {cause}", cause=cause))
    return status


def _is_full_disk(error: BaseException | None) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
