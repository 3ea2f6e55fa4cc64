import dataclasses
import sys
from types import ModuleType

import pytest

from sim import messages
from sim.games.city.game import GAME as CITY
from sim.magic import oracle
from sim.magic.data.card_cache import CardCache
from sim.magic.data.rows import Face, Row
from sim.messages import recalled

TEXTS = ["", "Flying\nWhen this creature enters, draw a card.", "Hum a tune.", "Partner"]


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TENBIN_CACHE", str(tmp_path))
    return tmp_path


def row(text):
    face = Face(name="Moth", type_line="Creature", oracle_text=text, power="*", toughness="1")
    return Row(id="Moth", name="Moth", faces=(face,))


def translated(card):
    return [recalled(text).worded("<{}>".format) for text in card.unmodelled + card.idle]


def test_a_kept_card_is_the_same_in_every_language_and_needs_no_compiler(monkeypatch):
    fresh = [oracle.compile_card(CITY, row(text)) for text in TEXTS]
    remarks = [translated(card) for card in fresh]
    assert any(card.idle for card in fresh) and len(set(fresh)) == len(TEXTS)
    first = CardCache(CITY)
    assert [first.compiled(row(text)) for text in TEXTS] == fresh

    monkeypatch.delattr(oracle, "compile_card")
    monkeypatch.setattr(messages, "_KEPT", {})
    second = CardCache(CITY)
    cards = [second.compiled(row(text)) for text in TEXTS]
    assert cards == fresh
    assert [translated(card) for card in cards] == remarks


def test_an_edit_to_the_code_of_a_game_leaves_the_kept_cards_behind(cache, monkeypatch):
    def define(spec, read):
        return CITY.define(spec, read)

    define.__module__ = "variant"
    module = ModuleType("variant")
    module.__file__ = str(cache / "variant.py")
    monkeypatch.setitem(sys.modules, "variant", module)
    for source in ["first", "second", "first"]:
        (cache / "variant.py").write_text(source)
        CardCache(dataclasses.replace(CITY, define=define))
    assert len(list(cache.glob("cards/*.sqlite"))) == 2


def test_a_damaged_or_unwritable_cache_changes_nothing(cache, monkeypatch):
    card = CardCache(CITY).compiled(row("Flying"))
    (stored,) = cache.glob("cards/*.sqlite")
    stored.write_bytes(b"not a database" * 100)
    assert CardCache(CITY).compiled(row("Flying")) == card
    monkeypatch.setenv("TENBIN_CACHE", str(stored))
    assert CardCache(CITY).compiled(row("Flying")) == card
