"""Study files: a list of commands in TOML, with the options that they share."""

import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from sim.catalog import data_folder
from sim.engine.errors import InputError, did_you_mean
from sim.formats.text import near_files, place, quoted, read_text, refuse
from sim.runner.addresses import join_address
from sim.runner.bench import beside

MAX_PARTS = 200

_TEXT = str, "text in quotes"
_TEXTS = str | list[str], "text in quotes, or a list of such"
_WHOLE = int, "a whole number"
_NUMBER = float, "a number"
_FLAG = bool, "true or false"
_KNOBS = str | list[str] | dict[str, Any], 'a list of "KNOB=VALUE", or a table of knobs'
_SWAPS = tuple[tuple[str, str, int], ...], 'a list of ["OUT", "IN", COUNT]'

_SHARED = {
    **dict.fromkeys(["game", "field"], _TEXT),
    **dict.fromkeys(["decks", "agent", "cards", "mayor"], _TEXTS),
    **dict.fromkeys(["games", "seed"], _WHOLE),
    **dict.fromkeys(["allow_illegal", "strict", "events"], _FLAG),
    "enemy": _TEXT,
    "precision": _NUMBER,
    "set": _KNOBS,
}
_SKILL = {"skill_check": _FLAG, "skill_games": _WHOLE}
_MATCHES = {"best_of": _WHOLE, "side_plan": _TEXTS}
OPTIONS: dict[str, Mapping[str, tuple[Any, str]]] = {
    "run": _SHARED | _SKILL | _MATCHES,
    "compare": _SHARED
    | _SKILL
    | {"change": _KNOBS, "swap": _SWAPS, "with": _TEXTS}
    | {"metric": _TEXT, "margin": _NUMBER, "sequential": _FLAG},
    "sweep": _SHARED | {"vary": _KNOBS, "metric": _TEXT},
    "tune": _SHARED
    | _SKILL
    | {"vary": _TEXT, "target": _NUMBER, "tolerance": _NUMBER, "metric": _TEXT},
    "matchups": _SHARED | _MATCHES | {"enemy": _TEXTS},
    "impact": _SHARED | {"of": (str | int, "a deck's name or position"), "metric": _TEXT},
}
"""For each command: the type of each key, and that type in words."""

_NEEDED = {"sweep": ["vary"], "tune": ["vary", "target"]}
_PART_KEYS = dict.fromkeys(["name", "command", "question"], _TEXT)
_FILE_KEYS = {"title": _TEXT, "part": (list[dict[str, Any]], "tables, each headed [[part]]")}
_FILE_OPTIONS = ("decks", "with", "enemy", "field", "cards", "side_plan")
_HEADING = re.compile(r"\s*\[\[\s*part\s*\]\]")


@dataclass(frozen=True)
class Part:
    name: str
    """Also the name of its folder."""
    question: str
    command: str
    options: dict[str, Any]
    """Its own and the file's, by their keys in the file."""
    place: str


@dataclass(frozen=True)
class StudyFile:
    title: str
    parts: list[Part]


def bundled() -> dict[str, Path]:
    paths = sorted(data_folder("experiments").glob("*.toml"))
    return {path.stem: path for path in paths if path.stem != "template"}


def template() -> str:
    return read_text(data_folder("experiments") / "template.toml")


def read_study(argument: str) -> StudyFile:
    """From a bundled study's name, or a file."""
    path = bundled().get(argument, Path(os.path.expanduser(argument)))  # noqa: PTH111
    if not path.suffix and not path.exists():
        near = near_files(path, bundled())
        raise InputError(
            f"{quoted(argument)} is neither a file nor a bundled study.{near} "
            f"The bundled ones are {', '.join(bundled())}."
        )
    return _Reader(path).read()


class _Reader:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = read_text(path)
        self.lines = self.text.split("\n")
        self.problems: list[str] = []

    def read(self) -> StudyFile:
        try:
            document = tomllib.loads(self.text)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{self.path}: not valid TOML: {error}.") from None
        shared = self._checked(document, {**_SHARED, **_FILE_KEYS}, start=0)
        refuse(self.problems)
        title, tables = shared.pop("title", self.path.stem), shared.pop("part", [])
        if not 1 <= len(tables) <= MAX_PARTS:
            raise InputError(
                f"{self.path}: a study holds 1 to {MAX_PARTS} tables headed [[part]], not "
                f"{len(tables):,}. `tenbin new study` writes one to start from."
            )
        starts = [n for n, line in enumerate(self.lines, 1) if _HEADING.match(line)]
        if len(starts) != len(tables):  # written inline
            starts = [0] * len(tables)
        parts: list[Part] = []
        for table, start in zip(tables, starts, strict=True):
            parts += self._part(table, shared, start, [part.name.casefold() for part in parts])
        refuse(self.problems)
        return StudyFile(title, parts)

    def _part(
        self, table: dict[str, Any], shared: dict[str, Any], start: int, taken: list[str]
    ) -> list[Part]:
        command = table.get("command")
        if not isinstance(command, str) or command not in OPTIONS:
            near = did_you_mean(str(command), OPTIONS)
            self._reject(start, "command", f"`command` must be one of {', '.join(OPTIONS)}.{near}")
            return []
        own = self._checked(table, {**OPTIONS[command], **_PART_KEYS}, start)
        for key in ["game", "decks", *_NEEDED.get(command, [])]:
            if key not in table and key not in shared:
                self._reject(start, key, f"this {command} needs `{key}`.")
        name, question = own.pop("name", f"{len(taken) + 1}-{command}"), own.pop("question", "")
        if not re.fullmatch(r"\w[\w-]{0,59}", name) or name.casefold() in taken:
            self._reject(
                start,
                "name",
                f"{quoted(name)} cannot name a part. Use up to 60 letters, digits and dashes, "
                "and a different name for each part.",
            )
        del own["command"]
        options = shared | own | {"set": [*shared.get("set", []), *own.get("set", [])]}
        return [Part(name, question, command, options, place(str(self.path), start))]

    def _checked(
        self, table: dict[str, Any], known: Mapping[str, tuple[Any, str]], start: int
    ) -> dict[str, Any]:
        checked = {}
        for key, value in table.items():
            if key not in known:
                fix = did_you_mean(key, known) or f" The keys here are {', '.join(known)}."
                self._reject(start, key, f"unknown key {quoted(key)}.{fix}")
                continue
            try:
                checked[key] = self._meaning(key, msgspec.convert(value, known[key][0]), known[key])
            except msgspec.ValidationError:
                self._reject(start, key, f"`{key}` takes {known[key][1]}, not {repr(value)[:60]}.")
        return checked

    def _meaning(self, key: str, value: Any, kind: tuple[Any, str]) -> Any:
        listed = [value] if isinstance(value, str) else value
        if kind is _KNOBS:
            return list(_flattened(value, [])) if isinstance(value, dict) else listed
        if key in _FILE_OPTIONS:
            paths = [beside(self.path, argument) for argument in listed]
            return paths[0] if isinstance(value, str) else paths
        return value

    def _reject(self, start: int, key: str, cause: str) -> None:
        """Names the line on which the key is set, or else that of its table's heading."""
        line = start
        for number, text in enumerate(self.lines[start:], start + 1):
            if _HEADING.match(text):
                break
            if re.match(rf"""[\s\["']*{re.escape(key)}["']?\s*[=.\]]""", text):
                line = number
                break
        self.problems.append(f"{place(str(self.path), line)}: {cause}")


def _flattened(table: Mapping[str, Any], prefix: list[str]) -> Iterator[tuple[str, Any]]:
    """Knobs and their values. TOML nests a bare `rules.x`, and leaves a quoted one whole."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, [*prefix, key])
        else:
            yield join_address([*prefix, key]) if prefix else key, value
