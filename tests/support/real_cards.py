"""Real Magic cards, for the tests that have the card data beside the checkout."""

from functools import cache
from pathlib import Path

import pytest
from msgspec.structs import replace

from sim.games.city.game import GAME as CITY
from sim.magic.data.datafiles import read_card_data
from sim.magic.data.rows import merge
from sim.magic.oracle import compile_card

DATA = Path(__file__).parents[3] / "shared/data/magic"
needs_the_data = pytest.mark.skipif(not DATA.is_dir(), reason="needs the card data in ../shared")


@cache
def rows():
    return {row.id: row for row in merge(read_card_data(DATA / "cards.jsonl.gz").rows)}


@cache
def _by_front_face():
    return {row.faces[0].name: row for row in rows().values() if row.kind == "card"}


@cache
def real_card(name):
    """A fully modelled card, with the name of its front face as its id."""
    card = compile_card(CITY, _by_front_face()[name])
    assert card.support == "full", card.unmodelled
    return replace(card, id=name)
