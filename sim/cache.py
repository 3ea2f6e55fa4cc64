"""The user's cache folder holds what Tenbin can fetch or work out again."""

import hashlib
import os
import sqlite3
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Any

_SECONDS_KEPT = 30 * 24 * 3600
"""How long the file of another edition outlives its last new entry."""


def cache_folder() -> Path:
    if chosen := os.environ.get("TENBIN_CACHE"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_cache_path("tenbin")


def source_of(parts: Iterable[object]) -> Iterator[bytes]:
    """Yields all the source of the packages that define these classes and functions."""
    packages = {(getattr(part, "__module__", "") or "").partition(".")[0] for part in parts}
    for name in sorted(packages & sys.modules.keys()):
        yield from (path.read_bytes() for path in _source_files(sys.modules[name]))


def _source_files(package: object) -> list[Path]:
    folders = map(Path, getattr(package, "__path__", []))
    files = sorted(path for folder in folders for path in folder.rglob("*.py"))
    own = Path(getattr(package, "__file__", None) or "")
    return files or ([own] if own.is_file() else [])


class DiskCache:
    """A disk cache keeps texts by key, from one command to the next.

    `edition` is all that decides a key's text besides the key, such as the code that works it out.
    Each edition has a file of its own, so that no entry is ever stale. The cache only ever saves
    time: where it cannot be read or written, it is empty.
    """

    def __init__(self, name: str, edition: Iterable[bytes]) -> None:
        digest = hashlib.sha256(b"\0".join(edition)).hexdigest()[:20]
        self._lock = Lock()
        self._database = _open(cache_folder() / name / f"{digest}.sqlite")

    def get(self, key: str) -> str | None:
        found = self._query("SELECT value FROM entries WHERE key = ?", key)
        return found[0][0] if found else None

    def put(self, key: str, value: str) -> None:
        self._query("INSERT OR REPLACE INTO entries VALUES (?, ?)", key, value)

    def _query(self, statement: str, *values: str) -> list[Any]:
        if self._database is not None:
            with self._lock, suppress(sqlite3.Error):
                return self._database.execute(statement, values).fetchall()
        return []


def _open(path: Path) -> sqlite3.Connection | None:
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            _remove_old_editions(path.parent)
        store = sqlite3.connect(path, timeout=0.05, isolation_level=None, check_same_thread=False)
        store.execute("PRAGMA synchronous = OFF")
        store.execute("CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, value TEXT)")
    except (OSError, sqlite3.Error):
        return None
    return store


def _remove_old_editions(folder: Path) -> None:
    for path in folder.glob("?" * 20 + ".sqlite"):
        with suppress(OSError):
            if path.stat().st_mtime < time.time() - _SECONDS_KEPT:
                path.unlink()
