"""What must hold for all the bundled cards, decks and enemies."""

import gzip
import json
import re
import runpy
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from city_cards import SHOWN
from tables import catalog_of, new_state

from sim.engine.terms import KEYWORDS
from sim.games.city.game import GAME
from sim.games.city.spec import CityOptions
from sim.magic.terms import KEYWORD_BITS

DATA = Path(__file__).parents[5] / "shared/data/magic"
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="needs the reference data in ../shared")

CATALOG = catalog_of("city")
TEAM = ["elves", "soldiers", "vampires", "dragons"]
ENEMIES = ["goblin-army", "zombie-horde", "sky-raid"]
CARDS = {card.id: card for card in CATALOG.cards.values() if "boss" not in card.types}


@cache
def printed():
    """The reference's cards by name. Of the tokens of one name, the first."""
    with gzip.open(DATA / "cards.jsonl.gz", "rt", encoding="utf-8") as lines:
        cards = [card for card in map(json.loads, lines) if card["name"] in CARDS]
    return {card["name"]: card for card in reversed(cards) if card.get("x_kind") != "challenge"}


def test_every_card_has_a_scenario():
    for path in Path(__file__).parent.glob("test_*.py"):
        runpy.run_path(path)
    assert sorted(CARDS.keys() ^ SHOWN) == []


@pytest.mark.parametrize("name", TEAM)
def test_a_bundled_deck_is_legal(name):
    assert GAME.check_deck(CATALOG.load_deck(name), CATALOG.cards, CityOptions()) == []


def test_every_card_is_modelled_in_full():
    assert [name for name, card in CARDS.items() if card.unmodelled] == []


@needs_data
def test_the_numbers_and_names_are_those_of_the_reference():
    for name, card in CARDS.items():
        real = printed()[name]
        size = [int(real.get(stat, "0").replace("*", "0")) for stat in ("power", "toughness")]
        assert (card.cost, card.type) == (real["mana_cost"], real["type_line"].replace("—", "-"))
        assert [card.power, card.toughness] == size, name
        assert set(card.colors) == set(real["colors"]), name
        assert set(card.color_identity) == set(real["color_identity"]), name
        assert "x_name_ja" not in real or real["x_name_ja"] in card.aliases


@needs_data
def test_the_keywords_are_those_of_the_reference():
    definitions = new_state("city", TEAM[:2], "goblin-army", cards=list(CARDS)).definitions
    for name in CARDS:
        text = re.sub(r" ?\(.*?\)", "", printed()[name]["oracle_text"]).lower()
        lines = [re.split("[,;] ", line) for line in text.splitlines()]
        words = [word for line in lines if line[0] in KEYWORD_BITS for word in line]
        have = definitions[name].stats[KEYWORDS]
        assert {word for word, bit in KEYWORD_BITS.items() if have & bit} == set(words), name


@needs_data
def test_the_goblin_army_is_the_authors_list():
    lines = (DATA / "decks/enemy/city_defense_goblin_army.txt").read_text("utf-8").splitlines()
    entries = [line.split(" ", 1) for line in lines if line[:1].isdigit()]
    listed = Counter(CATALOG.load_enemy("goblin-army").cards)
    assert listed == {name: int(count) for count, name in entries}
