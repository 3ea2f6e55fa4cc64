"""A study file lists commands in TOML, with the options that they share."""

import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from sim.catalog import data_folder
from sim.engine.errors import InputError, did_you_mean
from sim.formats.text import near_files, place, quoted, read_text, refuse
from sim.messages import Message, _, label, listed
from sim.runner.spec.builder import beside
from sim.runner.spec.patches import flattened
from sim.studies import STUDIES, study_module
from sim.studies.shared.kinds import GIVEN, TEXT, Kind, settings
from sim.studies.shared.options import REQUIRED, StudyOptions

MAX_PARTS = 200

_PART_KEYS = dict.fromkeys(["name", "command", "question"], TEXT)
_FILE_KEYS = {
    "title": TEXT,
    "part": Kind(None, list[dict[str, Any]], _("tables, each headed [[part]]")),
}
_HEADING = re.compile(r"\s*\[\[\s*part\s*\]\]")


@dataclass(frozen=True)
class Part:
    name: str
    """It names the part's folder too."""
    question: str
    command: str
    options: dict[str, Any]
    """These are its own and the file's, as the keywords of its Python call."""
    place: str


@dataclass(frozen=True)
class StudyFile:
    title: str
    parts: list[Part]


def bundled() -> dict[str, Path]:
    paths = sorted(data_folder("experiments").glob("*.toml"))
    return {path.stem: path for path in paths if path.stem != "template"}


def template() -> Message:
    return label(read_text(data_folder("experiments") / "template.toml"))


def bundled_texts(title: str) -> dict[str, Message]:
    """The title and questions of the bundled study with this title, which have translations."""
    for path in bundled().values():
        study = tomllib.loads(read_text(path))
        if study["title"] == title:
            return {text: label(text) for text in (title, *(p["question"] for p in study["part"]))}
    return {}


def read_study(argument: str) -> StudyFile:
    """Read a bundled study by its name, or a file."""
    path = bundled().get(argument, Path(os.path.expanduser(argument)))  # noqa: PTH111
    if not path.suffix and not path.exists():
        raise InputError(
            _(
                "{name} is neither a file nor a bundled study.{near} The bundled ones are {all}.",
                name=quoted(argument),
                near=near_files(path, bundled()),
                all=listed(bundled()),
            )
        )
    return _Reader(path).read()


class _Reader:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.lines = read_text(path).split("\n")
        self.problems: list[Message] = []

    def read(self) -> StudyFile:
        try:
            document = tomllib.loads("\n".join(self.lines))
        except (ValueError, RecursionError) as error:
            cause = _("{path}: not valid TOML: {cause}.", path=self.path, cause=error)
            raise InputError(cause) from None
        shared = self._checked(document, _keys(StudyOptions) | _FILE_KEYS, start=0)
        refuse(self.problems)
        title, tables = shared.pop("title", self.path.stem), shared.pop("part", [])
        if not 1 <= len(tables) <= MAX_PARTS:
            raise InputError(
                _(
                    "{path}: a study holds 1 to {most} tables headed [[part]], not {count:,}. "
                    "`tenbin new study` writes one to start from.",
                    path=self.path,
                    most=MAX_PARTS,
                    count=len(tables),
                )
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
        if not isinstance(command, str) or command not in STUDIES:
            values = {"all": listed(STUDIES), "near": did_you_mean(str(command), STUDIES)}
            self._reject(start, "command", _("`command` must be one of {all}.{near}", **values))
            return []
        declared: type[StudyOptions] = study_module(command, "options").Options
        own = self._checked(table, _keys(declared) | _PART_KEYS, start)
        for key in (each.key for each in declared.declared() if each.default is REQUIRED):
            if key not in table and key not in shared:
                self._reject(start, key, _("this {study} needs `{key}`.", study=command, key=key))
        name, question = own.pop("name", f"{len(taken) + 1}-{command}"), own.pop("question", "")
        if not re.fullmatch(r"\w[\w-]{0,59}", name) or name.casefold() in taken:
            cause = _(
                "{name} cannot name a part. Use up to 60 letters, digits and dashes, and a "
                "different name for each part.",
                name=quoted(name),
            )
            self._reject(start, "name", cause)
        knobs = [*settings(shared.get("set")), *settings(own.get("set"))]
        given = shared | own | {"set": knobs}
        options = {each.name: given[each.key] for each in declared.declared() if each.key in given}
        return [Part(name, question, command, options, place(str(self.path), start))]

    def _checked(
        self, table: dict[str, Any], known: Mapping[str, Kind], start: int
    ) -> dict[str, Any]:
        checked = {}
        for key, value in table.items():
            if key not in known:
                fix = did_you_mean(key, known) or _(" The keys here are {all}.", all=listed(known))
                self._reject(start, key, _("unknown key {key}.{fix}", key=quoted(key), fix=fix))
                continue
            try:
                checked[key] = self._meaning(msgspec.convert(value, known[key].written), known[key])
            except msgspec.ValidationError:
                values = {"key": key, "kind": known[key].described, "value": repr(value)[:60]}
                self._reject(start, key, _("`{key}` takes {kind}, not {value}.", **values))
        return checked

    def _meaning(self, value: Any, kind: Kind) -> Any:
        if isinstance(value, dict):
            return value if kind is GIVEN else list(flattened(value))
        if kind.names_files and isinstance(value, list):
            return [beside(self.path, argument) for argument in value]
        return beside(self.path, value) if kind.names_files else value

    def _reject(self, start: int, key: str, cause: Message) -> None:
        """Name the line on which the key is set, or else that of its table's heading."""
        line = start
        for number, text in enumerate(self.lines[start:], start + 1):
            if _HEADING.match(text):
                break
            if re.match(rf"""[\s\["']*{re.escape(key)}["']?\s*[=.\]]""", text):
                line = number
                break
        self.problems.append(_("{place}: {cause}", place=place(str(self.path), line), cause=cause))


def _keys(declared: type[StudyOptions]) -> dict[str, Kind]:
    return {each.key: each.kind for each in declared.declared("argument", "question")}
