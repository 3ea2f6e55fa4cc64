"""In a result folder on disk, each file appears whole or not at all, and is checked when read."""

import os
import re
import shutil
import tempfile
import weakref
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from sim.engine.errors import InputError
from sim.messages import Message, _, listed, sentences
from sim.runner.errors import RunError
from sim.runner.store import checksums
from sim.runner.store.answer import FORMAT, Answer, Manifest, Row, StoredPoint
from sim.runner.store.notes import Notes
from sim.runner.store.tally import StoredTally, Tally

T = TypeVar("T")

MANIFEST, SUMMARY, TABLES, LOCK = "manifest.json", "summary.json", "tables.json", ".lock"
COMMAND, REPORT, CARD = "command.txt", "report.html", "card.html"
STUDY = "study.json"
"""The file that marks the folder of a study file, which holds a result folder for each part."""
UNFINISHED = ".unfinished"
ROW_TABLES = ("turns", "events", "games")
"""The tables of a part, in the order of writing: a part exists once its `games` file does."""

_PART = re.compile(r"(\d+)-(\d+)-(\d+)\.parquet")
_UNREADABLE = (msgspec.MsgspecError, UnicodeDecodeError)


class _Format(msgspec.Struct):
    format: int
    tenbin: str


class _Tables(msgspec.Struct):
    tables: dict[str, list[Row]]
    played: dict[str, list[tuple[int, int]]]
    notes: Notes | None = None
    summary_checksum: str = ""
    """The summary's checksum, kept here so that the summary stays just what `--json` prints."""


class Folder:
    def __init__(self, path: Path, durable: bool = True) -> None:
        self.path = path
        self.durable = durable

    @staticmethod
    def scratch() -> "Folder":
        """Returns a temporary folder, which lasts as long as the object."""
        folder = Folder(Path(tempfile.mkdtemp(prefix="tenbin-")), durable=False)
        weakref.finalize(folder, shutil.rmtree, folder.path, ignore_errors=True)
        return folder

    def is_result(self) -> bool:
        """Returns whether Tenbin wrote this folder, though its manifest may be damaged or lost."""
        if (self.path / _point_name(0)).exists():
            return True
        try:
            msgspec.json.decode((self.path / MANIFEST).read_bytes(), type=_Format)
        except OSError:
            return False
        except _UNREADABLE:
            return (self.path / LOCK).exists()
        return True

    def has_checksums(self) -> bool:
        """Returns whether the files have checksums, which the first release did not write."""
        return checksums.KEY in self._fields(MANIFEST)

    def manifest(self) -> Manifest:
        path = self.path
        if (path / STUDY).exists():
            raise InputError(
                _(
                    "{path} holds a study file's parts. Name one of them: {parts}",
                    path=path,
                    parts=listed(file.parent for file in sorted(path.glob(f"*/{MANIFEST}"))),
                )
            )
        if not path.is_dir():
            raise InputError(
                _("{path} is no folder. Name a folder that was written with --out.", path=path)
            )
        if not self.is_result():
            raise InputError(
                _(
                    "{path} has no {file} of Tenbin's. Name a folder that was written with --out.",
                    path=path,
                    file=MANIFEST,
                )
            )
        stamp = self.read(MANIFEST, _Format)
        if stamp.format > FORMAT:
            raise InputError(
                _(
                    "{path} was written by Tenbin {release} in format {theirs}, and this release "
                    "reads up to format {ours}. Upgrade Tenbin.",
                    path=path,
                    release=stamp.tenbin,
                    theirs=stamp.format,
                    ours=FORMAT,
                )
            )
        return self.read(MANIFEST, Manifest)

    def points(self) -> dict[str, StoredPoint]:
        """Returns the points by name. They are numbered without a gap, and each part has one."""
        files = self.path.glob("points/[0-9]*.json")
        numbers = [int(file.stem) for file in files if file.stem.isdecimal()]
        points = {}
        for number in range(max([*numbers, *self.parts()], default=-1) + 1):
            point = self.read(_point_name(number), StoredPoint)
            try:
                point.outline()
            except msgspec.ValidationError:
                raise self.damaged_point(number) from None
            if point.number != number:
                raise self.damaged_point(number)
            points[point.name] = point
        return points

    def points_of(self, played: Mapping[str, object]) -> list[StoredPoint]:
        """Returns the points that an answer names, in its order."""
        points = self.points()
        if missing := [name for name in played if name not in points]:
            raise InputError(
                _(
                    "{tables} names the point {name!r}, and {points} lacks it, so one of them is "
                    "damaged. Restore the folder from a copy, or run the study again with a new "
                    "--out.",
                    tables=self.path / TABLES,
                    name=missing[0],
                    points=self.path / "points",
                )
            )
        return [points[name] for name in played]

    def part_file(self, table: str, point: int, games: range) -> Path:
        return self.path / table / f"{point:04}-{games.start:010}-{games.stop:010}.parquet"

    def parts(self, table: str = "games") -> dict[int, list[range]]:
        """Returns the stored ranges of games in order, by the point's number."""
        found: dict[int, list[range]] = {}
        for name in sorted(file.name for file in (self.path / table).glob("*.parquet")):
            if match := _PART.fullmatch(name):
                found.setdefault(int(match[1]), []).append(range(int(match[2]), int(match[3])))
        return found

    def tally(self, point: int) -> Tally:
        return self.read(tally_name(point), StoredTally).tally()

    def played(self) -> dict[str, list[tuple[int, int]]]:
        return self.read(TABLES, _Tables).played

    def answer(self) -> Answer:
        manifest = self.manifest()
        if not (self.path / SUMMARY).exists():
            raise InputError(
                _(
                    "{path} holds a `{command}` that has not finished. "
                    "The command that began it will resume it.",
                    path=self.path,
                    command=manifest.command,
                )
            )
        stored, summary = self.read(TABLES, _Tables), self._fields(SUMMARY)
        file = self.path / COMMAND
        command = file.read_text("utf-8", "replace").strip() if file.is_file() else None
        try:
            notes = stored.notes or Notes.migrated(command or "")
        except ValueError:
            raise self._damaged(COMMAND) from None
        answer = Answer(manifest, summary, stored.tables, stored.played, notes, command)
        if not stored.summary_checksum:
            from sim.runner.store.audit import check_summary

            check_summary(self, answer)
        elif stored.summary_checksum != checksums.of_value(summary):
            raise self._damaged(SUMMARY)
        return answer

    def write_manifest(self, manifest: Manifest) -> None:
        self.write_json(MANIFEST, manifest, pretty=True)

    def write_point(self, point: StoredPoint) -> None:
        self.write_json(_point_name(point.number), point)

    def write_part(self, point: int, games: range, files: dict[str, bytes]) -> None:
        for table in ROW_TABLES:
            if table in files:
                self.write(self.part_file(table, point, games), files[table])

    def write_answer(self, answer: Answer, tallies: dict[int, Tally]) -> None:
        # The summary vouches for the rest, so it goes first and comes back last.
        for name in (SUMMARY, COMMAND, REPORT, CARD):
            (self.path / name).unlink(missing_ok=True)
        for number, tally in tallies.items():
            self.write_json(tally_name(number), tally.stored())
        summary = pretty_json(answer.summary)
        checksum = checksums.of_value(msgspec.json.decode(summary))
        self.write_json(TABLES, _Tables(answer.tables, answer.played, answer.notes, checksum))
        if answer.command_line:
            self.write(self.path / COMMAND, f"{answer.command_line}\n".encode(errors="replace"))
        self.write(self.path / SUMMARY, summary)

    def write_json(self, name: str, value: object, pretty: bool = False) -> None:
        """Stores a struct or a dict with its checksum, for `read`."""
        fields = checksums.with_checksum(msgspec.json.decode(msgspec.json.encode(value)))
        self.write(self.path / name, pretty_json(fields) if pretty else msgspec.json.encode(fields))

    def write(self, path: Path, data: bytes) -> None:
        # Parquet readers pass over a name that starts with a dot.
        draft = path.with_name(f".{path.name}{UNFINISHED}")
        try:
            path.parent.mkdir(exist_ok=True)
            with draft.open("wb") as file:
                file.write(data)
                if self.durable:
                    file.flush()
                    os.fsync(file.fileno())
            draft.replace(path)
        except OSError as error:
            draft.unlink(missing_ok=True)
            raise RunError(
                _(
                    "Cannot write {path}: {error}. The games already stored are safe: make room, "
                    "and the same command will resume.",
                    path=path,
                    error=error.strerror or error,
                )
            ) from None

    def tidy(self) -> None:
        """Removes what a killed run left of the part that it was writing."""
        for pattern in (f".*{UNFINISHED}", f"*/.*{UNFINISHED}"):
            for draft in self.path.glob(pattern):
                draft.unlink()
        whole = {(point, games) for point, ranges in self.parts().items() for games in ranges}
        for table in ROW_TABLES[:-1]:
            for point, ranges in self.parts(table).items():
                for games in ranges:
                    if (point, games) not in whole:
                        self.part_file(table, point, games).unlink()

    def withdraw(self) -> None:
        """Undoes the start of a study that stored no game, so that another may have the folder."""
        if not self.parts():
            shutil.rmtree(self.path / "points", ignore_errors=True)
            (self.path / MANIFEST).unlink()

    def read(self, name: str, kind: type[T]) -> T:
        """Reads a JSON file, and refuses one that is missing, altered or of another shape."""
        fields = self._fields(name)
        if checksums.KEY in fields and fields.pop(checksums.KEY) != checksums.of_value(fields):
            raise self._damaged(name)
        try:
            return msgspec.convert(fields, kind, str_keys=True)
        except msgspec.ValidationError:
            raise self._damaged(name) from None

    def damaged_point(self, number: int) -> InputError:
        return self._damaged(_point_name(number))

    def _fields(self, name: str) -> dict[str, Any]:
        try:
            return msgspec.json.decode((self.path / name).read_bytes(), type=dict[str, Any])
        except OSError as error:
            raise InputError(sentences(unopened(self.path / name, error), _fix_for(name))) from None
        except _UNREADABLE:
            raise self._damaged(name) from None

    def _damaged(self, name: str) -> InputError:
        return InputError(sentences(damaged(self.path / name), _fix_for(name)))


def damaged(path: Path) -> Message:
    return _("{path} is damaged: it was cut short or changed after it was stored.", path=path)


def unopened(path: Path, error: OSError) -> Message:
    return _("{path} cannot be read: {error}.", path=path, error=error.strerror or error)


def _fix_for(name: str) -> Message:
    if name in (MANIFEST, STUDY) or name.startswith("points/"):
        return _("Restore it from a copy, or run the study again with a new --out.")
    return _("Repeat the command that wrote the folder, which makes it from the stored games.")


def _point_name(number: int) -> str:
    return f"points/{number:04}.json"


def tally_name(number: int) -> str:
    return f"tallies/{number:04}.json"


def pretty_json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=2) + b"\n"
