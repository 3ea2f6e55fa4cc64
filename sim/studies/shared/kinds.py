"""An option's kind says how it is typed in a command, written in a file and given in Python."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from os import PathLike
from typing import Any

from sim.engine.errors import InputError
from sim.messages import Message, _

Name = str | PathLike[str]
Names = Name | Iterable["Names"]
Setting = str | tuple[str, Any]
"""A setting is `KNOB=VALUE`, or an address and a value."""


@dataclass(frozen=True)
class Kind:
    typed: Any
    """The command line parses this type."""
    written: Any
    """A study file holds this type."""
    described: Message
    read: Callable[[Any], Any] = lambda value: value
    """It turns any way of giving the option into its own value."""
    spell: Callable[[Any], list[list[str]]] = lambda value: [[str(value)]]
    """It turns that value into the words after each use of its flag."""
    unset: Any = None
    names_files: bool = False
    """If so, a study file's own folder is searched first."""
    words: int = 1
    """So many words follow its flag."""


def names(given: Names | None) -> list[str]:
    """One name, several or none, as a flat list."""
    if given is None:
        return []
    if isinstance(given, str | PathLike):
        return [str(given)]
    if not isinstance(given, Iterable):
        raise InputError(_("Expected a name or a path, not {given}.", given=repr(given)))
    return [name for item in given for name in names(item)]


def settings(given: Any) -> list[Setting]:
    several = given if isinstance(given, list | tuple | Iterator) else [given]
    found: list[Setting] = []
    for item in given.items() if isinstance(given, Mapping) else several:
        if isinstance(item, tuple) and len(item) == 2:
            # An iterator of values is read twice: to play them, and to write the command.
            found.append((item[0], list(item[1]) if isinstance(item[1], Iterator) else item[1]))
        else:
            found += names(item)
    return found


def spell_setting(setting: Setting, several: bool = False) -> str:
    """Spell it as `--set` takes it, or with `several` values as `--vary` does."""
    from sim.runner.spec.addresses import spell
    from sim.runner.store.answer import plain

    if isinstance(setting, str):
        return setting
    knob, value = setting
    values = value if several and not isinstance(value, str) else [value]
    return f"{knob}=" + ",".join(v if isinstance(v, str) else spell(plain(v)) for v in values)


def _each(texts: Iterable[Setting]) -> list[list[str]]:
    return [[spell_setting(text)] for text in texts]


def _agents(given: Any) -> list[str]:
    from sim.runner.agents.own_agents import name_of

    several = isinstance(given, list | tuple | Iterator)
    return [name_of(agent) for agent in (given if several else [given])]


def _given(given: Any) -> str:
    from sim.positions.writing import inline

    return inline(given) if isinstance(given, Mapping) else str(given)


TEXT = Kind(str, str, _("text in quotes"))
FILE = replace(TEXT, read=str, names_files=True)
GIVEN = Kind(str, str | dict[str, Any], _("text in quotes, or a table"), _given, names_files=True)
WHOLE = Kind(int, int, _("a whole number"))
NUMBER = Kind(float, float, _("a number"))
FLAG = Kind(bool, bool, _("true or false"), spell=lambda _on: [[]], unset=False)
TEXTS = Kind(list[str], str | list[str], _("text in quotes, or a list of such"), names, _each, ())
FILES = replace(TEXTS, names_files=True)
AGENTS = replace(TEXTS, read=_agents)
_TABLE = _('a list of "KNOB=VALUE", or a table of knobs')
KNOBS = replace(TEXTS, written=TEXTS.written | dict[str, Any], described=_TABLE, read=settings)
