"""The generator of abilities writes what the grammar reads, and its trial can tell idle cards."""

import grid_trial
import ijinden_trial
import pytest
from msgspec.structs import replace


def test_each_word_of_a_category_gets_a_phrase():
    phrases = grid_trial.PHRASES
    assert {"shroud", "no mobile", "reach +2", "counter 2"} <= set(phrases.each("modifier"))
    paired = phrases.pairings("{who} have {keyword}", who=["lands", "spells"])
    assert len(set(paired)) == 2 * len(phrases.each("keyword"))


@pytest.mark.parametrize(
    ("game", "carrier", "text", "has_effect"),
    [
        (grid_trial, "creature", "reach +1", True),
        (grid_trial, "creature", "when this enters: may do nothing", False),
        (ijinden_trial, "ijin", "when this attacks: draw 1", True),
        (ijinden_trial, "ijin", "when an ijin enters: choose one card: do nothing", False),
    ],
)
def test_a_trial_tells_an_effect_from_an_idle_question(game, carrier, text, has_effect):
    card = replace(game.CARRIERS[carrier], abilities=(text,))
    assert game.trial().has_effect(card, games=6) == has_effect
