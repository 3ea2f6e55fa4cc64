"""Help and mistakes of usage are worded here, since Typer words its own only in English."""

from collections.abc import Iterator
from itertools import islice
from shutil import get_terminal_size
from typing import Any

from typer import TyperException
from typer.core import TyperCommand, TyperGroup

from sim.cli import output
from sim.engine.errors import InputError, did_you_mean
from sim.messages import Message, _, label, sentences, verbatim
from sim.render import terminal
from sim.render.view import Table


class Command(TyperCommand):
    allow_extra_args = True

    def get_help(self, ctx: Any) -> str:
        return _help(self, ctx)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if sum(word.partition("=")[0] == "--given" for word in args) > 1:  # the last would win
            raise InputError(_('Give --given once, as in --given "hand=A, B; top=C", or a file.'))
        if extra := super().parse_args(ctx, list(self._spread(iter(args)))):
            values = {"extra": " ".join(extra), "command": ctx.command_path}
            raise InputError(_("`{command}` takes no more words, such as {extra!r}.", **values))
        return []

    def _spread(self, args: Iterator[str]) -> Iterator[str]:
        """Typer has no repeatable option of several words, so each word gets a flag of its own."""
        forms = {param.opts[0]: (param.metavar or "").split() for param in self.params}
        for word in args:
            flag, equals, attached = word.partition("=")
            if len(form := forms.get(flag, [])) < 2:
                yield word
                continue
            given = [attached] if equals else []
            given += islice(args, len(form) - len(given))
            if len(given) < len(form) or any(each.startswith("--") for each in given):
                values = {"flag": flag, "form": " ".join(form), "given": " ".join(given)}
                raise InputError(_("{flag} takes {form}, not {given!r}.", **values))
            yield from (f"{flag}={each}" for each in given)


class Group(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        return _help(self, ctx)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, args or ["--help"])

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in self.commands:
            values = {"name": args[0], "near": did_you_mean(args[0], self.commands)}
            raise InputError(sentences(_("No such command: {name}.{near}", **values), _hint(ctx)))
        return super().resolve_command(ctx, args)


def mistake(error: TyperException) -> Message:
    """Typer's classes of error are private, so they are told apart by what they hold."""
    ctx, param = getattr(error, "ctx", None), getattr(error, "param", None)
    flag = getattr(error, "option_name", None)
    name = param and (param.opts[0] if param.param_type_name == "option" else param.metavar)
    numbers = {"int": _("a whole number"), "float": _("a number")}
    if param and hasattr(error, "param_type"):
        cause = _("{name} is missing.", name=name)
    elif param and param.bare_type() in numbers:
        cause = _("{name} takes {kind}.", name=name, kind=numbers[param.bare_type()])
    elif ctx and hasattr(error, "possibilities"):
        flags = [each for known in ctx.command.params for each in known.opts if each[0] == "-"]
        cause = _("No such option: {flag}.{near}", flag=flag, near=did_you_mean(str(flag), flags))
    elif flag:
        cause = _("{flag} lacks its value, or has one that it does not take.", flag=flag)
    else:
        cause = verbatim(error.format_message())
    return sentences(cause, _hint(ctx))


def _hint(ctx: Any) -> Message:
    return _("See `{command} --help`.", command=ctx.command_path if ctx else "tenbin COMMAND")


def _help(command: Any, ctx: Any) -> str:
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    commands = [[name, label(c.short_help)] for name, c in getattr(command, "commands", {}).items()]
    options = []
    for each in (each for each in command.params if each not in arguments):
        form = f"{', '.join(sorted(each.opts, key=len))} {each.metavar or ''}"
        options.append([form, sentences(label(each.help), _("Required.") if each.required else "")])
    options.append(["--lang CODE", _("en or ja. By default, the language of your locale.")])
    options.append(["-h, --help", _("Show this help.")])
    words = ["COMMAND"] if commands else [each.metavar for each in arguments]
    tables = {
        _("Commands"): commands,
        _("Arguments"): [[each.metavar, label(each.help)] for each in arguments],
        _("Options"): options,
    }
    text: list[terminal.Paragraph] = [
        [_("Usage: {words}", words=" ".join([ctx.command_path, *words, "[OPTIONS]"]))],
        [Table("", [""], [[sentences(label(command.short_help), label(command.help or ""))]])],
        *([Table(title, ["", ""], rows, words=2)] for title, rows in tables.items() if rows),
    ]
    return terminal.as_text(text, output.LANGUAGE.get(), min(100, get_terminal_size().columns))
