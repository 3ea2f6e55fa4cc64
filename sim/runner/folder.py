"""A result folder on disk. Every file in it appears whole or not at all."""

import os
import re
import shutil
import tempfile
import weakref
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from sim.engine.errors import InputError
from sim.runner.answer import FORMAT, Answer, Manifest, Row, StoredPoint
from sim.runner.errors import RunError
from sim.runner.notes import Notes
from sim.runner.tally import Tally

T = TypeVar("T")

MANIFEST, SUMMARY, TABLES, LOCK = "manifest.json", "summary.json", "tables.json", ".lock"
COMMAND, REPORT = "command.txt", "report.html"
STUDY = "study.json"
"""Marks the folder of a study file, which holds a result folder for each part."""
UNFINISHED = ".unfinished"
ROW_TABLES = ("turns", "events", "games")
"""In the order of writing: a part exists once its `games` file does."""

_PART = re.compile(r"(\d+)-(\d+)-(\d+)\.parquet")


class _Format(msgspec.Struct):
    format: int
    tenbin: str


class _Tables(msgspec.Struct):
    tables: dict[str, list[Row]]
    played: dict[str, list[tuple[int, int]]]
    notes: Notes | None = None


class Folder:
    def __init__(self, path: Path, durable: bool = True) -> None:
        self.path = path
        self.durable = durable

    @staticmethod
    def scratch() -> "Folder":
        """A temporary folder, which lasts as long as the object."""
        folder = Folder(Path(tempfile.mkdtemp(prefix="tenbin-")), durable=False)
        weakref.finalize(folder, shutil.rmtree, folder.path, ignore_errors=True)
        return folder

    def is_result(self) -> bool:
        try:
            msgspec.json.decode((self.path / MANIFEST).read_bytes(), type=_Format)
        except (OSError, msgspec.MsgspecError):
            return False
        return True

    def manifest(self) -> Manifest:
        if (self.path / STUDY).exists():
            parts = ", ".join(str(file.parent) for file in sorted(self.path.glob(f"*/{MANIFEST}")))
            raise InputError(f"{self.path} holds a study file's parts. Name one of them: {parts}")
        if not self.is_result():
            fault = f"has no {MANIFEST} of Tenbin's" if self.path.is_dir() else "is no folder"
            raise InputError(f"{self.path} {fault}. Name a folder that was written with --out.")
        stamp = self.read(MANIFEST, _Format)
        if stamp.format > FORMAT:
            raise InputError(
                f"{self.path} was written by Tenbin {stamp.tenbin} in format {stamp.format}, and "
                f"this release reads up to format {FORMAT}. Upgrade Tenbin."
            )
        return self.read(MANIFEST, Manifest)

    def points(self) -> dict[str, StoredPoint]:
        files = sorted(self.path.glob("points/[0-9]*.json"))
        points = [self.read(f"points/{file.name}", StoredPoint) for file in files]
        return {point.name: point for point in points}

    def part_file(self, table: str, point: int, games: range) -> Path:
        return self.path / table / f"{point:04}-{games.start:010}-{games.stop:010}.parquet"

    def parts(self, table: str = "games") -> dict[int, list[range]]:
        """By point's number, the ranges that are stored, in order."""
        found: dict[int, list[range]] = {}
        for name in sorted(file.name for file in (self.path / table).glob("*.parquet")):
            if match := _PART.fullmatch(name):
                found.setdefault(int(match[1]), []).append(range(int(match[2]), int(match[3])))
        return found

    def tally(self, point: int) -> Tally:
        name = f"tallies/{point:04}.json"
        try:
            return Tally.decode((self.path / name).read_bytes())
        except (OSError, msgspec.MsgspecError) as error:
            raise self._damaged(name, error) from None

    def answer(self) -> Answer:
        manifest = self.manifest()
        if not (self.path / SUMMARY).exists():
            raise InputError(
                f"{self.path} holds a `{manifest.command}` that has not finished. "
                "The command that began it will resume it."
            )
        stored = self.read(TABLES, _Tables)
        summary, file = self.read(SUMMARY, dict[str, Any]), self.path / COMMAND
        command = file.read_text("utf-8", "replace").strip() if file.is_file() else None
        notes = stored.notes or Notes.migrated(command or "")
        return Answer(manifest, summary, stored.tables, stored.played, notes, command)

    def write_manifest(self, manifest: Manifest) -> None:
        self.write(self.path / MANIFEST, pretty_json(manifest))

    def write_point(self, point: StoredPoint) -> None:
        self.write(self.path / f"points/{point.number:04}.json", msgspec.json.encode(point))

    def write_part(self, point: int, games: range, files: dict[str, bytes]) -> None:
        for table in ROW_TABLES:
            if table in files:
                self.write(self.part_file(table, point, games), files[table])

    def write_answer(self, answer: Answer, tallies: dict[int, Tally]) -> None:
        # The summary vouches for the rest, so it goes first and comes back last.
        for name in (SUMMARY, COMMAND, REPORT):
            (self.path / name).unlink(missing_ok=True)
        for number, tally in tallies.items():
            self.write(self.path / f"tallies/{number:04}.json", tally.encode())
        tables = _Tables(answer.tables, answer.played, answer.notes)
        self.write(self.path / TABLES, msgspec.json.encode(tables))
        if answer.command_line:
            self.write(self.path / COMMAND, f"{answer.command_line}\n".encode(errors="replace"))
        self.write(self.path / SUMMARY, pretty_json(answer.summary))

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
                f"Cannot write {path}: {error.strerror or error}. The games already stored are "
                "safe: make room, and the same command will resume."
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
        try:
            return msgspec.json.decode((self.path / name).read_bytes(), type=kind)
        except (OSError, msgspec.MsgspecError) as error:
            raise self._damaged(name, error) from None

    def _damaged(self, name: str, error: Exception) -> InputError:
        return InputError(
            f"{self.path / name} is damaged or missing ({error}). Run the study again."
        )


def pretty_json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=2) + b"\n"
