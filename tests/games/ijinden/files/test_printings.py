import pytest

from sim.catalog import Catalog
from sim.engine.errors import InputError
from sim.registry import load_game

CATALOG = Catalog(load_game("ijinden"))


@pytest.mark.parametrize(
    ("text", "card_id"),
    [
        ("高杉晋作（第3弾）", "3-22"),
        ("高杉晋作【第三弾】", "3-22"),
        ("上杉謙信 (スターター)", "R-1"),
        ("徳川家康(6弾)", "2nd2-6"),
    ],
)
def test_a_set_may_follow_any_name(text, card_id):
    assert CATALOG.find_card(text).id == card_id


@pytest.mark.parametrize("text", ["高杉晋作（第1弾）", "高杉晋作（第9弾）"])
def test_a_printing_that_is_not_known_is_not_taken_for_another(text):
    with pytest.raises(InputError, match="unknown card"):
        CATALOG.find_card(text)
