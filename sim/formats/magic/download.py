"""Fetches Scryfall's Oracle cards, and MTGJSON's Japanese names for them."""

import os
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from msgspec import Struct, json

from sim.engine.errors import InputError
from sim.formats.magic.datafiles import MAX_DOCUMENT_BYTES, CardData, read_card_data
from sim.formats.magic.rows import with_japanese_names
from sim.formats.magic.store import unwritable

SCRYFALL_URL = "https://api.scryfall.com/bulk-data/oracle-cards"
MTGJSON_URL = "https://mtgjson.com/api/v5/AtomicCards.json.gz"
ATTEMPTS = 4
RATE_LIMIT_SECONDS = 30

_HEADERS = {"User-Agent": "Tenbin/1 (card game simulator)", "Accept": "application/json, */*;q=0.8"}
_BY_HAND = "You can also download the file yourself, and run `tenbin cards import FILE`."


@dataclass(frozen=True)
class Watcher:
    progress: Callable[[str, int, int | None], None]
    """Told the file's label, the bytes so far and the bytes in all."""
    notice: Callable[[str], None]


class _BulkFile(Struct):
    jsonl_download_uri: str | None = None
    compressed_size: int | None = None
    download_uri: str | None = None


class _TransferError(Exception):
    def __init__(self, cause: str, status: int | None = None) -> None:
        super().__init__(cause)
        self.status = status


def fetch_card_data(watcher: Watcher) -> CardData:
    """Where only the Japanese names cannot be had, gives the cards without them and says so."""
    try:
        with tempfile.TemporaryDirectory() as folder:
            scratch = Path(folder, "download")
            cards = _fetch_scryfall(scratch, watcher)
            try:
                url = os.environ.get("TENBIN_MTGJSON_URL", MTGJSON_URL)
                _download(url, scratch, "Japanese names", watcher)
                japanese = {row.name: row for row in read_card_data(scratch, url).rows}
            except InputError as error:
                watcher.notice(f"No Japanese names were fetched. {error}")
                return cards
    except OSError as error:
        raise unwritable(error) from None
    rows = [with_japanese_names(row, japanese.get(row.name, row)) for row in cards.rows]
    return CardData(rows, cards.unplayable)


def _fetch_scryfall(scratch: Path, watcher: Watcher) -> CardData:
    index_url = os.environ.get("TENBIN_SCRYFALL_URL", SCRYFALL_URL)
    _download(index_url, scratch, "", watcher)
    try:
        bulk = json.decode(scratch.read_bytes(), type=_BulkFile)
    except ValueError:
        bulk = _BulkFile()
    url = bulk.jsonl_download_uri or bulk.download_uri
    if not url:
        raise InputError(f"{index_url}: the answer names no bulk file to download. {_BY_HAND}")
    _download(url, scratch, "Oracle cards", watcher, bulk.compressed_size)
    return read_card_data(scratch, url)


def _download(url: str, path: Path, label: str, watcher: Watcher, size: int | None = None) -> None:
    if not url.startswith(("https://", "http://")):
        raise InputError(f"{url}: this is not a web address. {_BY_HAND}")
    for attempt in range(1, ATTEMPTS + 1):
        try:
            return _transfer(url, path, label, watcher, size)
        except _TransferError as error:
            lasting = error.status is not None and error.status < 500 and error.status != 429
            if lasting or attempt == ATTEMPTS:
                raise InputError(f"{url}: the download failed ({error}). {_BY_HAND}") from None
            seconds = RATE_LIMIT_SECONDS if error.status == 429 else 2 ** (attempt - 1)
            watcher.notice(f"{url}: {error}. Trying again in {seconds} s.")
            time.sleep(seconds)


def _transfer(url: str, path: Path, label: str, watcher: Watcher, size: int | None) -> None:
    try:
        with urlopen(Request(url, headers=_HEADERS), timeout=60) as answer, path.open("wb") as file:
            promised = int(answer.headers.get("Content-Length") or 0)
            while chunk := answer.read(2**16):
                file.write(chunk)
                if file.tell() > MAX_DOCUMENT_BYTES:
                    raise _TransferError("the file is far too large", status=413)
                if label:
                    watcher.progress(label, file.tell(), promised or size)
            if file.tell() < promised:
                raise _TransferError(f"it stopped after {file.tell():,} of {promised:,} bytes")
    except HTTPError as error:
        error.close()
        raise _TransferError(f"HTTP {error.code} {error.reason}", error.code) from None
    except (OSError, HTTPException, ValueError) as error:
        raise _TransferError(str(getattr(error, "reason", error))) from None
