"""This module keeps card data in SQLite, so that a deck reads its own rows and no others."""

import hashlib
import os
import sqlite3
import tempfile
import weakref
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from msgspec import json

from sim.cache import cache_folder
from sim.engine.errors import InputError
from sim.formats.names import fold, loosen
from sim.magic.data.datafiles import read_card_data
from sim.magic.data.rows import Row, merge
from sim.messages import _

FORMAT = 1
"""The version in each file's name. Raise it when `fold` or `loosen` changes, or rows do."""

_READERS_VERSION = 2
"""The readers' version. Raise it when more is read, so that files are indexed again."""
_OTHER_NAME = 3
"""The rank of a name in another language or on a renamed printing."""
_WORTH_CACHING_BYTES = 2**20
_SCHEMA = """
    CREATE TABLE rows (number INTEGER PRIMARY KEY, data TEXT);
    CREATE TABLE names (name TEXT, exact TEXT, loose TEXT, rank INTEGER, row INTEGER);
"""


def imported_path() -> Path:
    return cache_folder() / f"magic-{FORMAT}.sqlite"


class Store:
    def __init__(self, database: sqlite3.Connection, source: str) -> None:
        self._database = database
        self._source = source
        weakref.finalize(self, database.close)

    @classmethod
    def open(cls, path: Path) -> "Store":
        try:
            # Not a `file:` URI with mode=ro, since SQLite refuses one that names a network share.
            database = sqlite3.connect(path, check_same_thread=False)
            database.execute("PRAGMA query_only = ON")
            return cls(database, str(path))
        except sqlite3.Error as error:
            raise _damaged(str(path), error) from None

    @classmethod
    def in_memory(cls, rows: Sequence[Row]) -> "Store":
        database = sqlite3.connect(":memory:", check_same_thread=False)
        _fill(database, rows)
        return cls(database, _("card data"))

    def exact(self, name: str) -> list[Row]:
        return self._named("exact", fold(name))

    def loose(self, name: str) -> list[Row]:
        return self._named("loose", loosen(name))

    def names(self) -> dict[str, str]:
        """Returns each English and Japanese name, by its loose form."""
        return dict(self._query(f"SELECT loose, name FROM names WHERE rank < {_OTHER_NAME}"))

    def search(self, text: str) -> list[Row]:
        """Returns the rows that have the text in a name."""
        return self._rows(
            "WHERE number IN (SELECT row FROM names WHERE instr(loose, ?))", loosen(text)
        )

    def rows(self) -> list[Row]:
        return self._rows("")

    def _named(self, column: str, key: str) -> list[Row]:
        best = f"SELECT min(rank) FROM names WHERE {column} = :key"
        matches = f"SELECT row FROM names WHERE {column} = :key AND rank = ({best})"
        return self._rows(f"WHERE number IN ({matches})".replace(":key", "?"), key, key)

    def _rows(self, condition: str, *values: str) -> list[Row]:
        found = self._query(f"SELECT data FROM rows {condition} ORDER BY number", *values)
        try:
            return [json.decode(data, type=Row) for (data,) in found]
        except ValueError as error:
            raise _damaged(self._source, error) from None

    def _query(self, sql: str, *values: str) -> list[Any]:
        try:
            return self._database.execute(sql, values).fetchall()
        except UnicodeEncodeError:  # a command's argument that is not text names no card
            return []
        except sqlite3.Error as error:
            raise _damaged(self._source, error) from None


def _damaged(source: str, error: Exception) -> InputError:
    return InputError(
        _(
            "{source}: the stored card data cannot be read ({cause}). "
            "Delete that file, and fetch or import the cards again.",
            source=source,
            cause=error,
        )
    )


def _ranked_names(row: Row) -> Iterator[tuple[str, int]]:
    """Yields a row's names with ranks: the whole name first, then the front's, then the back's."""
    ranks = dict.fromkeys([row.id, row.name, row.name_ja], 0)
    for index, face in enumerate(row.faces):
        for name in (face.name, face.name_ja):
            ranks.setdefault(name, 2 if index else 1)
    for face in row.faces:
        ranks = dict.fromkeys(face.other_names, _OTHER_NAME) | ranks
    return ((name, rank) for name, rank in ranks.items() if name)


def _fill(database: sqlite3.Connection, rows: Sequence[Row]) -> None:
    database.executescript(_SCHEMA)
    database.executemany("INSERT INTO rows VALUES (?, ?)", enumerate(map(json.encode, rows)))
    database.executemany(
        "INSERT INTO names VALUES (?, ?, ?, ?, ?)",
        (
            (name, fold(name), loosen(name) or None, rank, number)
            for number, row in enumerate(rows)
            for name, rank in _ranked_names(row)
        ),
    )
    database.executescript(
        "UPDATE names SET loose = exact WHERE loose IS NULL;"
        "CREATE INDEX by_exact ON names (exact); CREATE INDEX by_loose ON names (loose);"
    )


def _save(rows: Sequence[Row], path: Path) -> None:
    """Writes the rows so that a reader sees the old file or the new one, never a part."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, path.name)
            with closing(sqlite3.connect(draft)) as database:
                _fill(database, rows)
            draft.replace(path)
    except (OSError, sqlite3.Error) as error:
        raise unwritable(error) from None


def unwritable(error: Exception) -> InputError:
    return InputError(
        _(
            "{folder}: the card data cannot be written there ({cause}). "
            "Free some space, or set TENBIN_CACHE to another folder.",
            folder=cache_folder(),
            cause=error,
        )
    )


def imported_store() -> Store | None:
    return Store.open(imported_path()) if os.path.isfile(imported_path()) else None  # noqa: PTH113


def import_rows(rows: Iterable[Row]) -> list[Row]:
    """Adds to what was imported before, and returns all that is now stored."""
    before = imported_store()
    merged = merge([*(before.rows() if before else ()), *rows])
    del before  # Windows cannot replace an open file
    _save(merged, imported_path())
    return merged


def store_for(paths: Sequence[Path]) -> Store:
    """Returns a store of the files' rows. Big files are indexed again only when they change."""
    stats = [path.stat() for path in paths]
    files = _digest([str(path.resolve()) for path in paths])
    version = _digest(
        [FORMAT, _READERS_VERSION, [(stat.st_size, stat.st_mtime_ns) for stat in stats]]
    )
    cached = cache_folder() / "files" / f"{files}-{version}.sqlite"
    with suppress(OSError):
        if cached.is_file():
            return Store.open(cached)
    rows = merge(row for path in paths for row in read_card_data(path).rows)
    if sum(stat.st_size for stat in stats) >= _WORTH_CACHING_BYTES:
        with suppress(InputError, OSError):  # with no cache it is slower, and as right
            for outdated in set(cached.parent.glob(f"{files}-*.sqlite")) - {cached}:
                outdated.unlink()
            _save(rows, cached)
            return Store.open(cached)
    return Store.in_memory(rows)


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]
