"""The page of a replay is driven in a real browser, as a person would drive it."""

import os
import shutil
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from playwright.sync_api import sync_playwright
from running import QUICK

import sim
from sim.registry import game_names
from sim.render.plots import figures

HOSTILE = '</script><img src="//a.invalid/x" onerror="document.title=1">&amp;{x}'
DECKS = {
    "ijinden": ("red", "blue"),
    "grid": ("red", "white"),
    "city": ("elves", "soldiers"),
    "brawl": ("swarm", "giants"),  # `make test` installs it
}
FREE_CARDS = {
    "ijinden": 'type = "ijin"\nlevel = 1\npower = 500',
    "grid": 'type = "land"\ncolor = "red"',
    "city": 'type = "Land"',
    "brawl": "cost = 1\npower = 1\ntoughness = 1",
}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    program = os.environ.get("TENBIN_BROWSER") or next(found, None)
    if program is None:
        why = "no browser: install Chromium, or set TENBIN_BROWSER to the path of one"
        (pytest.fail if os.environ.get("TENBIN_EXPECT_BROWSER") else pytest.skip)(why)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def visit(browser):
    """Opens a file. The test fails if that asks for anything else, or if its script complains."""
    faults, pages = [], []

    def visit(file, **device):
        page = browser.new_page(offline=True, **device)
        pages.append(page)
        page.on("request", lambda sent: sent.url == file.as_uri() or faults.append(sent.url))
        page.on("pageerror", faults.append)
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        page.goto(file.as_uri())
        return page

    yield visit
    for page in pages:
        page.close()
    assert faults == []


@cache
def played(game):
    """The first deck has ten copies of a card whose name is markup."""
    with TemporaryDirectory() as folder:
        cards = Path(folder, "cards.toml")
        cards.write_text(f"[cards.x]\nname = '{HOSTILE}'\n{FREE_CARDS[game]}")
        return sim.run(
            game,
            DECKS[game],
            games=1,
            cards=cards,
            set={"decks.1.x": 10},
            allow_illegal=True,
            **QUICK,
        )


def move_of(page):
    return int(page.get_attribute(".curve", "aria-valuenow"))


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth") > PHONE["viewport"]["width"]


@pytest.mark.parametrize("game", [game for game in DECKS if game in game_names()])
def test_stepping_to_the_end_shows_the_stored_result_and_names_stay_text(game, visit, tmp_path):
    result = played(game)
    stored = result.games.iloc[0]
    page = visit(result.watch(0).save(tmp_path / "game.html"), **PHONE)
    assert page.locator(".verdict").count() == 0
    names = page.evaluate(
        """() => {
            const next = document.querySelector("[data-step=next_turn]"), names = new Set();
            while (next.getAttribute("aria-disabled") === "false") {
                next.click();
                for (const name of document.querySelectorAll(".table .name")) {
                    names.add(name.textContent);
                }
            }
            return [...names];
        }"""
    )
    verdict = page.inner_text(".verdict")
    assert verdict.startswith(f"Won by {stored.winner} in".replace("by city", "by the city"))
    assert verdict.endswith(f"turn {stored.turns}: {stored.ending}.")
    assert HOSTILE in names
    assert (page.locator("img").count(), page.title()) == (0, "Game 0")
    assert not overflows(page)


def test_the_keys_the_curve_and_the_cards_answer(visit, tmp_path):
    page = visit(played("grid").watch(0, lang="ja").save(tmp_path / "game.html"))
    last = int(page.get_attribute(".curve", "aria-valuemax"))
    for key, move in [("ArrowRight", 2), ("ArrowLeft", 1), ("ArrowLeft", 1), ("End", last)]:
        page.keyboard.press(key)
        assert move_of(page) == move
    assert "の勝利" in page.inner_text(".verdict")
    assert page.locator(".square").count() == 18
    page.keyboard.press("Shift+ArrowLeft")
    assert f"第{played('grid').games.turns[0] - 1}ターン" in page.inner_text(".when")
    page.click(".curve")
    assert 1 < move_of(page) < last
    card = page.locator(".square .piece").first
    card.click()
    assert card.locator(".name").text_content() in page.inner_text(".reader")


def test_three_hundred_tokens_are_a_few_stacks_in_a_small_file(visit, tmp_path):
    swarm = 'when own first main phase begins: create 300 (1/1 red "Goblin" creature) tokens'
    result = sim.run("city", DECKS["city"], games=1, set={"boss.abilities": [swarm]}, **QUICK)
    file = result.watch(0).save(tmp_path / "game.html")
    assert file.stat().st_size < 200_000
    page = visit(file, **PHONE)
    page.tap("[data-step=last]")
    stacks = page.locator(".side-1 .field .piece")
    counts = [int(text[1:]) for text in stacks.locator(".copies").all_inner_texts()]
    assert sum(counts) >= 300 and stacks.count() < 10
    assert not overflows(page)


def test_a_report_and_a_notebook_hold_games_to_watch(visit, tmp_path, monkeypatch):
    monkeypatch.setattr(figures, "svg", lambda plot: b"<svg xmlns='http://www.w3.org/2000/svg'/>")
    result = sim.run("grid", ("red", "blue"), games=8, **QUICK)
    page = visit(result.report(tmp_path / "report.html"))
    tabs = page.locator(".games button")
    assert tabs.all_inner_texts() == [
        "A typical win for red",
        "A typical loss for red",
        "The closest game",
    ]
    for tab, winner in zip(tabs.all(), ("red", "blue"), strict=False):
        tab.click()
        page.keyboard.press("End")
        assert page.inner_text(".verdict").startswith(f"Won by {winner}")
    notebook = tmp_path / "notebook.html"
    notebook.write_text(
        '<meta charset="utf-8">' + result.watch("typical-loss")._repr_html_(), "utf-8"
    )
    frame = visit(notebook).frame_locator("iframe")
    frame.locator("[data-step=last]").click()
    assert frame.locator(".verdict").inner_text().startswith("Won by blue")
