"""A name in a knob or a swap means what it means in a deck list."""

import pytest

from sim.catalog import Catalog
from sim.engine.errors import InputError
from sim.registry import load_game
from sim.runner.spec.builder import SpecBuilder

BUILDER = SpecBuilder(Catalog(load_game("ijinden")), allow_illegal=True)


def duel(own, opponent):
    settings = [(f"decks.1.{own}", 2), (f"decks.2.{opponent}", 2)]
    return BUILDER.change(BUILDER.specify(["blue", "green"]), settings)


@pytest.mark.parametrize("printing", ["1-10", "2nd2-6"])
def test_the_opponents_printing_settles_nothing(printing):
    spec = duel("R-1", printing)
    with pytest.raises(InputError, match="could be several cards"):
        BUILDER.swap(spec, 0, "R-1", "徳川家康", 2)
    with pytest.raises(InputError, match="could be several cards"):
        BUILDER.knob(spec, "cards.徳川家康.power")


def test_a_decks_own_printing_is_the_one_that_leaves():
    assert BUILDER.knob(duel("2nd2-6", "1-10"), "decks.1.徳川家康").address == "decks.1.2nd2-6"
    spec = duel("2nd1-91", "R-13")
    assert BUILDER.knob(spec, "decks.1.レッドストーン").address == "decks.1.2nd1-91"


def test_a_change_by_name_passes_over_no_reprint():
    assert BUILDER.knob(duel("R-13", "R-1"), "cards.レッドストーン.level").card == "R-13"
    with pytest.raises(InputError, match=r"in play as .*2nd1-91"):
        BUILDER.knob(duel("R-13", "2nd1-91"), "cards.レッドストーン.level")
    changed = BUILDER.change(duel("R-1", "R-13"), ["cards.レッドストーン.level=2"])
    with pytest.raises(InputError, match="in play as R-13"):
        BUILDER.swap(changed, 0, "R-1", "レッドストーン", 2)
