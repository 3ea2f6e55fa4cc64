"""The check that every ability takes effect: that it can fail, and a sample of it."""

import pytest
from ablation import idle_lines
from ijinden_pool import pool
from ijinden_scenario import card


@pytest.mark.parametrize(
    "dud",
    [
        "when this enters: may do nothing",
        "voyage - when this attacks: may choose one ijin: tap all ijin with level > 99",
        "while number of ijin > 99: haste",
    ],
)
def test_a_line_that_does_nothing_is_found(dud):
    assert idle_lines(card("dud", dud, "when this enters: draw 1", power=1000), 2) == [dud]


@pytest.mark.parametrize("id", ["R-3", "P-11", "1-48", "2-32", "4-80"])
def test_the_lines_of_real_cards_take_effect(id):
    assert idle_lines(pool()[id], 20) == []
