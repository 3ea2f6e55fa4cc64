import json
from collections import Counter
from pathlib import Path

import pytest
from decklists import IJINDEN, load

from sim.engine.errors import InputError
from sim.games.ijinden.files.codes import read_code, write_code

DATA = Path(__file__).parents[5] / "shared/data/ijinden"
RED_STARTER = "CBABCABDABEABFABGABHABIABJABKABLABMABNAPAAA"


def test_the_red_starters_code():
    assert write_code([*range(1, 13)] * 2 + [13] * 16, []) == RED_STARTER


@pytest.mark.skipif(not DATA.is_dir(), reason="needs the reference data in ../shared")
def test_published_codes_are_read_and_written_back():
    ids = {
        card["orderTable"]: card["id"] for card in json.loads((DATA / "cards.json").read_bytes())
    }
    numbers = {card_id: number for number, card_id in ids.items()}
    published = [deck for deck in json.loads((DATA / "decks.json").read_bytes()) if "code" in deck]
    assert len(published) == 3
    for deck in published:
        entries = read_code(deck["code"], ids, "code").entries
        piles = {part: deck[part] for part in ("main", "side")}
        assert {p: {e.name: e.count for e in entries if e.section == p} for p in piles} == piles
        main, side = ([numbers[c] for c in Counter(pile).elements()] for pile in piles.values())
        assert write_code(main, side) == deck["code"]


@pytest.mark.parametrize(
    "form", ["{}", "# Mine\n{}\n", "https://sweetpotato.github.io/ijinden-deck-builder/#/deck/{}"]
)
def test_a_file_may_hold_a_code_or_its_address(form):
    deck, _ = load(form.format("BBQAACA"), IJINDEN)
    assert (deck.cards, deck.side) == (("R-1", "R-1"), ("R-2",))


@pytest.mark.parametrize(
    ("code", "cause"),
    [("BBQ", "cut short"), ("BBQAAC", "cut short"), ("DBQAA", "is B or C"), ("BDAAA", "number 3")],
)
def test_a_bad_code_is_refused(code, cause):
    with pytest.raises(InputError, match=cause):
        load(f"https://example.org/#/deck/{code}", IJINDEN)


def test_no_code_holds_65_copies():
    assert write_code([13] * 64, []) == "CNA_AAA"
    assert write_code([13] * 65, []) is None
