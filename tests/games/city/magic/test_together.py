"""The examples of docs/reference/magic.md, and all the keywords at one table."""

import re
from pathlib import Path

import conformance
import pytest
from city_scenario import card
from tables import catalog_of, new_table

from sim.agents import make_agent
from sim.engine.spec import Deck
from sim.magic.words import keywords, rarer_keywords
from sim.notation.reader import Reader

PAGE = (Path(__file__).parents[4] / "docs/reference/magic.md").read_text(encoding="utf-8")
SLOTS = {"price": "{1}", "symbols": "{1}", "effect": "{1}", "number": "1", "group": "creatures"}
SLOTS["count"] = "1"
FORMS = keywords.WORDS.forms()["ability"] + rarer_keywords.WORDS.forms()["ability"]


def test_the_pages_examples_can_be_read():
    examples = re.findall(r"\| `([^`]+)` \|$", PAGE, re.MULTILINE)
    assert len(examples) > 70
    reader = Reader(catalog_of("city").game, {})
    for text in examples:
        assert reader.read("ability", text).members(), text


def test_the_page_lists_every_keyword():
    listed = PAGE.partition("## Keywords")[2]
    for form in FORMS:
        name = re.sub(r"^{\w+} ", "", form).partition(" {")[0]
        assert re.search(rf"\b{name}\b", listed), form


@pytest.mark.parametrize("agent", ["random", "heuristic"])
def test_a_table_of_all_the_keywords_conforms(agent):
    texts = [re.sub(r"\{(\w+)\}", lambda s: SLOTS.get(s[1], '"Forest"'), form) for form in FORMS]
    cards = [card(text, text, cost="{1}{G}", compiled=True) for text in texts]
    ids = tuple(texts)
    decks = [Deck(name=f"p{n}", cards=ids[n::2] + ("Forest",) * 25) for n in range(2)]
    foe = Deck(name="foe", cards=ids, leader="Boss")
    table = new_table("city", decks, agent, foe, cards=cards)
    for index in range(3):
        conformance.check_cards_are_conserved(table, index)
    conformance.check_copies_play_on_alike(table, 0)
    heuristic = make_agent("heuristic", catalog_of("city").game)
    conformance.check_hidden_cards_change_no_choice(table, 1, heuristic)
