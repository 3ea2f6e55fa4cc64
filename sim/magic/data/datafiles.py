"""This module reads a file of card data into rows, whatever its source and compression."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import IO

import msgspec
from msgspec import Raw, Struct, json

from sim.engine.errors import InputError
from sim.formats.bulk import open_data
from sim.formats.text import place
from sim.magic.data.mtgjson import is_object, mtgjson_rows
from sim.magic.data.rows import Row
from sim.magic.data.scryfall import ScryfallCard, scryfall_row
from sim.messages import _

MAX_DOCUMENT_BYTES = 2**30
MAX_LINE_BYTES = 2**20
MAX_OBJECTS = 2_000_000

_EXPECTED = _(
    "Give a Scryfall bulk file, or one of MTGJSON's JSON files, plain or in gzip, xz or bzip2."
)


@dataclass(frozen=True)
class CardData:
    rows: list[Row]
    unplayable: int
    """The number of objects that cannot be in a deck: art cards, emblems, planes and the like."""


class _Envelope(Struct):
    data: Raw = Raw()
    has_more: bool = False


def read_card_data(path: Path, source: str = "") -> CardData:
    source = source or str(path)
    rows, unplayable = [], 0
    with open_data(path, source) as file:
        for row in _rows(file, source):
            if row is None:
                unplayable += 1
            else:
                rows.append(row)
            if len(rows) + unplayable > MAX_OBJECTS:
                raise InputError(
                    _(
                        "{source}: it is over the limit of {limit:,} cards.",
                        source=source,
                        limit=MAX_OBJECTS,
                    )
                )
    if not rows:
        raise InputError(
            _("{source}: there are no cards in it. {fix}", source=source, fix=_EXPECTED)
        )
    return CardData(rows, unplayable)


def _rows(file: IO[str], source: str) -> Iterator[Row | None]:
    decoder = json.Decoder(ScryfallCard)
    first, number = file.readline(MAX_LINE_BYTES), 1
    while first.isspace():
        first, number = file.readline(MAX_LINE_BYTES), number + 1
    if not first:
        return
    if not _is_one_card(first):
        yield from _document_rows(first, file, source)
        return
    lines = chain([first], iter(lambda: file.readline(MAX_LINE_BYTES), ""))
    for line_number, line in enumerate(lines, number):
        if not line.isspace():
            with _explained(place(source, line_number)):
                card = decoder.decode(line)
            yield scryfall_row(card)


def _is_one_card(line: str) -> bool:
    """Returns whether the file is JSON Lines, and not one document that lists its cards."""
    try:
        return not json.decode(line, type=_Envelope).data
    except (msgspec.DecodeError, RecursionError):
        return False


def _document_rows(start: str, file: IO[str], source: str) -> Iterator[Row | None]:
    document = bytearray(start.encode())
    while chunk := file.read(2**24):
        document += chunk.encode()
        if len(document) > MAX_DOCUMENT_BYTES:
            raise InputError(
                _(
                    "{source}: it is over the limit of {limit} GB for one JSON document. "
                    "Use Scryfall's Oracle Cards, or MTGJSON's AtomicCards.",
                    source=source,
                    limit=MAX_DOCUMENT_BYTES // 2**30,
                )
            )
    with _explained(source):
        is_list = start.lstrip().startswith("[")
        envelope = _Envelope(Raw(document)) if is_list else json.decode(document, type=_Envelope)
        if envelope.has_more:
            raise InputError(
                _(
                    "{source}: this is one page of a Scryfall search, which has more cards. "
                    "Run `tenbin cards fetch`, or give a bulk file.",
                    source=source,
                )
            )
        data = envelope.data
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
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(
            _(
                "{where}: this is not card data ({cause}). {fix}",
                where=where,
                cause=error,
                fix=_EXPECTED,
            )
        ) from None
