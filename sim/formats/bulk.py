"""Card data comes in bulk as JSON, which may be compressed."""

import bz2
import gzip
import io
import lzma
import os
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from json import detect_encoding
from pathlib import Path
from typing import IO, Any

from sim.engine.errors import InputError
from sim.formats.text import unreadable
from sim.messages import _

_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ": lzma.open,
    b"BZh": bz2.open,
}


def is_card_data(path: Path) -> bool:
    """Returns whether the file holds JSON objects, as no card file of Tenbin's own does."""
    if not os.path.isfile(path):  # noqa: PTH113 (a pipe can be read only once)
        return False
    with open_data(path, str(path), errors="replace") as file:
        return re.match(r"\s*(\[\s*)?\{", file.read(1024)) is not None


@contextmanager
def open_data(path: Path, source: str, errors: str = "strict") -> Iterator[IO[str]]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise unreadable(path, error) from None
    with file:
        start = file.peek(8)
        wrap = next((f for magic, f in _DECOMPRESSORS.items() if start.startswith(magic)), None)
        try:
            plain = wrap(file) if wrap else file
            with io.TextIOWrapper(plain, detect_encoding(plain.peek(4)[:4]), errors) as text:
                yield text
        except (OSError, EOFError, UnicodeError, zlib.error, lzma.LZMAError) as error:
            raise InputError(
                _(
                    "{source}: the file is damaged or cut short ({cause}). Download it again.",
                    source=source,
                    cause=error,
                )
            ) from None
