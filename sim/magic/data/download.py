"""This module fetches Scryfall's Oracle cards, and MTGJSON's names for them in other languages."""

import os
import ssl
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote
from urllib.request import getproxies, proxy_bypass

import truststore
import urllib3
from msgspec import Struct, json
from urllib3.exceptions import HTTPError, MaxRetryError

from sim.engine.errors import InputError
from sim.magic.data.datafiles import MAX_DOCUMENT_BYTES, CardData, read_card_data
from sim.magic.data.rows import with_names_of
from sim.magic.data.store import unwritable
from sim.messages import Message, _

SCRYFALL_URL = "https://api.scryfall.com/bulk-data/oracle-cards"
MTGJSON_URL = "https://mtgjson.com/api/v5/AtomicCards.json.gz"
RETRIES = 3
RATE_LIMIT_SECONDS = 30
"""The wait that Scryfall asks for after a 429 that gives no Retry-After."""
LONGEST_WAIT_SECONDS = 300

_HEADERS = {"User-Agent": "Tenbin/1 (card game simulator)", "Accept": "application/json, */*;q=0.8"}
_BY_HAND = _("You can also download the file yourself, and run `tenbin cards import FILE`.")


@dataclass(frozen=True)
class Watcher:
    progress: Callable[[str, int, int | None], None]
    """A function that is told the file's label, the bytes so far and the bytes in all."""
    notice: Callable[[Message], None]


class _BulkFile(Struct):
    jsonl_download_uri: str | None = None
    compressed_size: int | None = None
    download_uri: str | None = None


def fetch_card_data(watcher: Watcher) -> CardData:
    """Fetches the cards. If only the Japanese names cannot be had, it says so and goes on."""
    try:
        with tempfile.TemporaryDirectory() as folder:
            scratch = Path(folder, "download")
            cards = _fetch_scryfall(scratch, watcher)
            try:
                url = os.environ.get("TENBIN_MTGJSON_URL", MTGJSON_URL)
                _download(url, scratch, _("Japanese names"), watcher)
                japanese = {row.name: row for row in read_card_data(scratch, url).rows}
            except InputError as error:
                watcher.notice(_("No Japanese names were fetched. {cause}", cause=error))
                return cards
    except OSError as error:
        raise unwritable(error) from None
    rows = [with_names_of(row, japanese.get(row.name, row)) for row in cards.rows]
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
        raise InputError(
            _(
                "{url}: the answer names no bulk file to download. {fix}",
                url=index_url,
                fix=_BY_HAND,
            )
        )
    _download(url, scratch, _("Oracle cards"), watcher, bulk.compressed_size)
    return read_card_data(scratch, url)


def _download(url: str, path: Path, label: str, watcher: Watcher, size: int | None = None) -> None:
    if not url.startswith(("https://", "http://")):
        raise InputError(_("{url}: this is not a web address. {fix}", url=url, fix=_BY_HAND))
    retry = _retry_policy(url, watcher)
    try:
        with _connections(url) as pool:
            while True:
                answer = pool.request("GET", url, retries=retry, preload_content=False)
                try:
                    return _save(url, answer, path, label, watcher, size)
                except HTTPError as error:  # urllib3 itself retries only until the headers come
                    retry = retry.increment("GET", url, error=error)
                    retry.sleep()
                finally:
                    answer.close()
    except HTTPError as error:
        raise _failure(url, error.reason if isinstance(error, MaxRetryError) else error) from None


def _save(
    url: str,
    answer: urllib3.BaseHTTPResponse,
    path: Path,
    label: str,
    watcher: Watcher,
    size: int | None,
) -> None:
    if answer.status != 200:
        raise _failure(url, f"HTTP {answer.status} {answer.reason}")
    size = answer.length_remaining or size
    with path.open("wb") as file:
        for chunk in answer.stream():
            file.write(chunk)
            if file.tell() > MAX_DOCUMENT_BYTES:
                raise _failure(url, _("the file is far too large"))
            if label:
                watcher.progress(label, file.tell(), size)


def _connections(url: str) -> urllib3.PoolManager:
    """Returns connections that trust what the system trusts, and go through its proxy."""
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    address = urllib3.util.parse_url(url)
    proxy = getproxies().get(address.scheme or "")
    if not proxy or proxy_bypass(address.netloc or ""):
        return urllib3.PoolManager(headers=_HEADERS, ssl_context=context, timeout=60)
    proxy = proxy if "://" in proxy else f"http://{proxy}"
    login = urllib3.util.parse_url(proxy).auth
    return urllib3.ProxyManager(
        proxy,
        headers=_HEADERS,
        proxy_headers=urllib3.make_headers(proxy_basic_auth=login and unquote(login)),
        ssl_context=context,
        timeout=60,
    )


def _retry_policy(url: str, watcher: Watcher) -> urllib3.Retry:
    class Announced(urllib3.Retry):
        def sleep(self, response: urllib3.BaseHTTPResponse | None = None) -> None:
            last = self.history[-1]
            seconds = self.get_retry_after(response) if response else None
            if seconds is None:
                seconds = RATE_LIMIT_SECONDS if last.status == 429 else self.get_backoff_time()
            if seconds > LONGEST_WAIT_SECONDS:
                raise _failure(url, _("the site asks for a wait of {wait:,.0f} s", wait=seconds))
            watcher.notice(
                _(
                    "{url}: {cause}. Trying again in {wait:.0f} s.",
                    url=url,
                    cause=last.error or f"HTTP {last.status}",
                    wait=seconds,
                )
            )
            time.sleep(seconds)

    return Announced(
        total=10,  # which leaves room for redirects
        connect=RETRIES,
        read=RETRIES,
        status=RETRIES,
        other=0,
        status_forcelist=[429, 500, 502, 503, 504],
        raise_on_status=False,
        backoff_factor=1,
    )


def _failure(url: str, cause: object) -> InputError:
    return InputError(
        _("{url}: the download failed ({cause}). {fix}", url=url, cause=cause, fix=_BY_HAND)
    )
