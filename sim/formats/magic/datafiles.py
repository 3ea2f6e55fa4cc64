"""A file of card data to rows, whichever source wrote it and however it is compressed."""

import bz2
import codecs
import gzip
import lzma
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import IO, Any

import msgspec
from msgspec import Raw, Struct, json

from sim.engine.errors import InputError
from sim.formats.magic.mtgjson import is_object, mtgjson_rows
from sim.formats.magic.rows import Row
from sim.formats.magic.scryfall import ScryfallCard, scryfall_row
from sim.formats.text import place, unreadable

MAX_DOCUMENT_BYTES = 2**30
MAX_LINE_BYTES = 2**20
MAX_OBJECTS = 2_000_000

_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ": lzma.open,
    b"BZh9": bz2.open,
}
_JSON_START = re.compile(rb"(\xef\xbb\xbf)?\s*(\[\s*)?\{")
_EXPECTED = "Give a Scryfall bulk file, or one of MTGJSON's JSON files."


@dataclass(frozen=True)
class CardData:
    rows: list[Row]
    unplayable: int
    """Objects that cannot be in a deck: art cards, emblems, planes and the like."""


class _Envelope(Struct):
    data: Raw = Raw()


def is_card_data(path: Path) -> bool:
    try:
        if not path.is_file():  # a pipe can be read only once
            return False
        with path.open("rb") as file:
            start = file.read(1024)
    except OSError as error:
        raise unreadable(path, error) from None
    return start.startswith(tuple(_DECOMPRESSORS)) or _JSON_START.match(start) is not None


def read_card_data(path: Path, source: str = "") -> CardData:
    source = source or str(path)
    rows, unplayable = [], 0
    with _open(path, source) as file:
        for row in _rows(file, source):
            if row is None:
                unplayable += 1
            else:
                rows.append(row)
            if len(rows) + unplayable > MAX_OBJECTS:
                raise InputError(f"{source}: it is over the limit of {MAX_OBJECTS:,} cards.")
    if not rows:
        raise InputError(f"{source}: there are no cards in it. {_EXPECTED}")
    return CardData(rows, unplayable)


@contextmanager
def _open(path: Path, source: str) -> Iterator[IO[bytes]]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise unreadable(path, error) from None
    with file:
        start = file.peek(8)
        wrap = next((f for magic, f in _DECOMPRESSORS.items() if start.startswith(magic)), None)
        try:
            yield wrap(file) if wrap else file
        except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
            raise InputError(
                f"{source}: the file is damaged or cut short ({error}). Download it again."
            ) from None


def _rows(file: IO[bytes], source: str) -> Iterator[Row | None]:
    decoder = json.Decoder(ScryfallCard)
    first, number = file.readline(MAX_LINE_BYTES).removeprefix(codecs.BOM_UTF8), 1
    while first.isspace():
        first, number = file.readline(MAX_LINE_BYTES), number + 1
    if not first:
        return
    if not re.fullmatch(rb'\s*\{(?!\s*"(meta|data)"|\s*"object":\s*"list").*\}\s*', first):
        yield from _document_rows(first, file, source)
        return
    lines = chain([first], iter(lambda: file.readline(MAX_LINE_BYTES), b""))
    for line_number, line in enumerate(lines, number):
        if not line.isspace():
            with _explained(place(source, line_number)):
                card = decoder.decode(line)
            yield scryfall_row(card)


def _document_rows(start: bytes, file: IO[bytes], source: str) -> Iterator[Row | None]:
    document = bytearray(start)
    while chunk := file.read(2**24):
        document += chunk
        if len(document) > MAX_DOCUMENT_BYTES:
            raise InputError(
                f"{source}: it is over the limit of {MAX_DOCUMENT_BYTES // 2**30} GB for one JSON "
                "document. Use Scryfall's Oracle Cards, or MTGJSON's AtomicCards."
            )
    with _explained(source):
        is_list = start.lstrip().startswith(b"[")
        data = Raw(document) if is_list else json.decode(document, type=_Envelope).data
        if not data:
            yield scryfall_row(json.decode(document, type=ScryfallCard))
        elif is_object(data):
            yield from mtgjson_rows(data)
        else:
            yield from map(scryfall_row, json.decode(data, type=list[ScryfallCard]))


@contextmanager
def _explained(where: str) -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"{where}: this is not card data ({error}). {_EXPECTED}") from None
