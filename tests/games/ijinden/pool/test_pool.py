"""The pool as a whole: against the reference data, in random decks, and word by word."""

import ast
import json
import re
from collections import Counter
from pathlib import Path

import pytest
from ijinden_pool import check_conformance, pool, random_table
from tables import catalog_of, new_table, play

from sim.engine import is_compiled
from sim.engine.spec import Deck
from sim.engine.terms import DECIDED
from sim.engine.words import shared_words
from sim.games.ijinden.game import GAME
from sim.games.ijinden.terms import COLOR_BITS
from sim.notation import define_cards
from sim.notation.parse_cache import parse_cache_of
from sim.notation.phrases import Phrase
from sim.notation.reader import Reader

TESTS = Path(__file__).parents[1]
REFERENCE = TESTS.parents[3] / "shared" / "data" / "ijinden"
TYPES = {1: "ijin", 2: "haikei", 4: "mahou", 8: "maryoku"}
PUBLISHED = {
    "red": 0,
    "blue": 1,
    "green": 2,
    "yellow": 3,
    "fes-2024": 4,
    "rs-colosseo": 5,
    "amida": 7,
    "column-red": 12,
    "column-arena": 13,
}


def reference(name):
    if not REFERENCE.is_dir():
        pytest.skip("the reference data is not beside this checkout")
    return json.loads((REFERENCE / name).read_text(encoding="utf-8"))


def legacy_of(text):
    """The notation for a printed legacy, told by a word in it."""
    for word, notation in [
        ("ドロー", "draw 1"),
        ("手札", "return this to hand"),
        ("山札", "put this on top of or under deck"),
    ]:
        if word in text:
            return notation
    return text


def test_every_printing_is_defined_and_fully_modelled():
    assert len(define_cards(GAME, pool())) == 576
    assert {card.support for card in pool().values()} == {"full"}


def test_every_printing_agrees_with_the_reference():
    printings = reference("cards.json")
    assert {printed["id"] for printed in printings} == set(pool())
    for printed in printings:
        card = pool()[printed["id"]]
        assert printed["displayName"] in (card.name, *card.aliases)
        assert (card.name, card.number, card.type) == (
            printed["name"],
            printed["orderTable"],
            TYPES[printed["type"]],
        )
        assert (card.level, card.power, card.cost) == (
            printed["level"],
            printed["power"] or 0,
            printed["cost"] or 0,
        )
        assert sum(COLOR_BITS[color] for color in card.colors) == printed["color"] & 31
        assert list(card.traits) == (printed["traitText"] or "").split()
        assert card.legacy == legacy_of(printed["legacyText"] or "")
        assert card.any_copies == printed["anyNumCopies"]
        assert bool(card.abilities) == bool(printed["ruleText"] and not card.any_copies)


@pytest.mark.parametrize("name", PUBLISHED)
def test_bundled_decks_are_the_published_lists(name):
    published = reference("decks.json")[PUBLISHED[name]]
    deck = catalog_of("ijinden").load_deck(name)
    assert (Counter(deck.cards), Counter(deck.side)) == (published["main"], published["side"])
    assert GAME.check_deck(deck, pool(), GAME.options(regulation="diver-2026")) == []


def test_the_purple_starter_has_two_of_each_card_and_stones_for_the_rest():
    deck = catalog_of("ijinden").load_deck("purple")
    assert Counter(deck.cards) == {f"P-{number}": 2 for number in range(1, 16)} | {"P-16": 10}


@pytest.mark.parametrize("name", [*PUBLISHED, "purple"])
def test_bundled_decks_finish_their_games(name):
    games = play(new_table("ijinden", [name, "amida"], "heuristic"), 100 if is_compiled() else 2)
    assert set(games["status"]) == {DECIDED}


@pytest.mark.parametrize(
    ("regulation", "card", "allowed"),
    [
        ("none", "4-36", 4),
        ("recommended", "4-36", 2),
        ("recommended", "4-59", 2),
        ("recommended", "1-33", 4),
        ("community-002", "4-36", 0),
        ("community-002", "4-59", 0),
        ("community-002", "1-33", 4),
        ("diver-2026", "1-33", 0),
        ("diver-2026", "4-59", 0),
    ],
)
def test_regulations_count_both_decks(regulation, card, allowed):
    def problems(copies):
        deck = Deck(
            name="",
            cards=("R-13",) * 40 + (card,) * (copies // 2),
            side=(card,) * (copies - copies // 2),
        )
        return GAME.check_deck(deck, pool(), GAME.options(regulation=regulation))

    assert problems(allowed) == []
    assert [problem.endswith("remove 1") for problem in problems(allowed + 1)] == [True]


@pytest.mark.parametrize("agent", ["random", "heuristic"])
def test_random_decks_conform(agent):
    for seed in range(20 if is_compiled() else 3):
        check_conformance(random_table(seed, agent))


@pytest.mark.parametrize("agent", ["random", "heuristic"])
def test_random_decks_raise_no_error(agent):
    for seed in range(100 if is_compiled() else 5):
        play(random_table(seed, agent), 20 if is_compiled() else 2)


def words_in(filling):
    if isinstance(filling, tuple):
        return {word for item in filling for word in words_in(item)}
    if not isinstance(filling, Phrase):
        return set()
    word = filling.word
    found = {(word.category, word.form)} | words_in(filling.slots)
    if word.build is None:
        meaning = word.meaning.format(*(slot.text for slot in filling.slots))
        found |= words_in(parse_cache_of(GAME.vocabulary).parse(word.category, meaning))
    return found


def words_of(cards):
    parse = parse_cache_of(GAME.vocabulary).parse
    phrases = [parse("ability", text) for card in cards for text in card.abilities]
    return words_in((*phrases, *(parse("legacy", card.legacy) for card in cards if card.legacy)))


def test_every_word_is_on_a_card_of_some_scenario():
    """Ijinden's own words, and the shared ones that its cards use."""
    ids, texts = set(), []
    for path in TESTS.rglob("test_*.py"):
        if path != Path(__file__):
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(node, ast.Constant) and isinstance(node.value, str):
                    ids.update(re.split("[ *]", node.value))
                elif isinstance(node, ast.Call) and getattr(node.func, "id", "") == "card":
                    texts += [arg.value for arg in node.args[1:] if isinstance(arg, ast.Constant)]
    tested = words_of([card for card in pool().values() if card.id in ids])
    tested |= words_in(tuple(parse_cache_of(GAME.vocabulary).parse("ability", t) for t in texts))
    # Keywords are left to the pool, since each has two spellings.
    own = {(w.category, w.form) for w in GAME.vocabulary.words() if w.category != "keyword"}
    own -= {(word.category, word.form) for word in shared_words().words()}
    untested = (own | words_of(pool().values())) - tested
    assert not untested, sorted(untested)


def test_the_examples_in_the_docs_can_be_read():
    page = (TESTS.parents[2] / "docs/reference/ijinden-cards.md").read_text(encoding="utf-8")
    table = page.partition("| Meaning | Example |")[2].partition("\n\n")[0]
    examples = [text for row in table.splitlines() for text in row.split(" | ")[1:]]
    texts = [text for cell in examples for text in re.findall("`(.+?)`", cell)]
    assert len(texts) > 30
    reader = Reader(GAME, {})
    for text in texts:
        assert reader.read("ability", text).members()
