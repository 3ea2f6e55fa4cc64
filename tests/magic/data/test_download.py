"""Downloads, from a loopback server that serves the genuine samples."""

import gzip
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from running import tenbin

from sim.engine.errors import InputError
from sim.magic.data import download
from sim.magic.data.download import Watcher, fetch_card_data
from sim.magic.data.store import imported_store

SAMPLES = Path(__file__).parents[4] / "shared/data/magic/samples"
pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="needs the samples in ../shared")

ZEALOT = {"name": "Ash Zealot", "layout": "normal", "type_line": "Creature", "oracle_text": ""}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        faults = self.server.faults.get(self.path)
        fault = faults.pop(0) if faults else None
        if not self.headers["User-Agent"].startswith("Tenbin") or not self.headers["Accept"]:
            fault = 400
        if isinstance(fault, tuple):
            self.send_response(fault[0])
            self.send_header(*fault[1:])
            return self.end_headers()
        if isinstance(fault, int):
            return self.send_error(fault)
        body = self.server.files[self.path]
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if fault == "cut" else body)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch, tmp_path):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        url = f"http://127.0.0.1:{server.server_port}"
        lines = (SAMPLES / "scryfall_2026.jsonl").read_bytes() + json.dumps(ZEALOT).encode()
        cards = gzip.compress(lines)
        index = {"jsonl_download_uri": f"{url}/cards", "compressed_size": len(cards)}
        names = gzip.compress((SAMPLES / "mtgjson_AtomicCards_excerpt.json").read_bytes())
        server.files = {"/index": json.dumps(index).encode(), "/cards": cards, "/names": names}
        server.faults, server.waits, server.progress, server.notices = {}, [], [], []
        server.watcher = Watcher(lambda *step: server.progress.append(step), server.notices.append)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("TENBIN_CACHE", str(tmp_path))
        monkeypatch.setenv("TENBIN_SCRYFALL_URL", f"{url}/index")
        monkeypatch.setenv("TENBIN_MTGJSON_URL", f"{url}/names")
        monkeypatch.setattr(download.time, "sleep", server.waits.append)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_the_cards_come_from_scryfall_and_only_their_japanese_names_from_mtgjson(server):
    rows = {row.name: row for row in fetch_card_data(server.watcher).rows}
    assert len(rows) == 17
    assert (rows["Ash Zealot"].name_ja, rows["Ash Zealot"].size) == ("灰の盲信者", "")
    size = len(server.files["/cards"])
    assert ("Oracle cards", size, size) in server.progress
    assert server.notices == []


def test_a_passing_fault_is_retried_and_a_rate_limit_is_waited_out(server):
    server.faults = {"/index": [429], "/cards": [503, "cut"]}
    assert len(fetch_card_data(server.watcher).rows) == 18
    assert server.waits == [30, 0, 0]


def test_the_wait_that_a_site_asks_for_is_kept_unless_it_is_too_long(server):
    server.faults = {"/index": [(429, "Retry-After", "7"), (302, "Location", "/index")]}
    assert len(fetch_card_data(server.watcher).rows) == 18
    assert (server.waits, server.notices[0].endswith("Trying again in 7 s.")) == ([7], True)
    server.faults = {"/index": [(503, "Retry-After", "3600")]}
    with pytest.raises(InputError, match="a wait of 3,600 s"):
        fetch_card_data(server.watcher)


def test_the_systems_proxy_is_used(server, monkeypatch):
    url = f"http://127.0.0.1:{server.server_port}"
    monkeypatch.setenv("no_proxy", "other.invalid")
    monkeypatch.setenv("http_proxy", url)
    server.files = {url + path: body for path, body in server.files.items()}
    assert len(fetch_card_data(server.watcher).rows) == 18


def test_a_file_that_is_always_cut_short_is_given_up(server):
    server.faults = {"/cards": ["cut"] * 4}
    with pytest.raises(InputError, match="the download failed"):
        fetch_card_data(server.watcher)


@pytest.mark.parametrize(("faults", "waits"), [([404], []), ([500] * 4, [0, 2, 4])])
def test_a_lasting_fault_gives_the_other_way_to_get_the_cards(server, faults, waits):
    server.faults = {"/cards": faults}
    with pytest.raises(InputError, match=rf"HTTP {faults[0]}.*tenbin cards import FILE"):
        fetch_card_data(server.watcher)
    assert server.waits == waits


def test_an_answer_that_names_no_file_is_refused(server):
    server.files["/index"] = b"<html>Sign in to this network</html>"
    with pytest.raises(InputError, match="names no bulk file"):
        fetch_card_data(server.watcher)


def test_without_mtgjson_the_cards_still_come(server):
    server.faults = {"/names": [404]}
    assert len(fetch_card_data(server.watcher).rows) == 18
    assert server.notices[0].startswith("No Japanese names were fetched.")


def test_the_command_stores_the_cards_and_a_failed_fetch_keeps_them(server):
    assert tenbin("cards", "fetch", "--json").json()["stored"] == 17
    server.files["/cards"] = server.files["/cards"][:-100]
    failed = tenbin("cards", "fetch")
    assert (failed.status, "cut short" in failed.err) == (2, True)
    assert [row.name for row in imported_store().exact("灰の盲信者")] == ["Ash Zealot"]
