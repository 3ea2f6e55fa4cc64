"""No copy and no reset misses a field of a state, or of anything that the state owns."""

from functools import cache

import pytest
from cases import CASES
from state_fields import KEY, missed_by_clear, missed_by_copy, missed_by_dealing

from sim.registry import game_names

each_game = pytest.mark.parametrize("game", game_names())
each_omission = pytest.mark.parametrize(
    ("game", "name"),
    [
        ("city", "monarch"),
        ("city", "extra_combats"),
        ("ijinden", "extra_battles"),
        ("ijinden", "cards_played"),
        ("grid", "cards_played"),
    ],
)


@cache
def maker(game):
    return next(case for case in CASES.values() if case.game == game).table().state.new_state


@each_game
@pytest.mark.parametrize(
    ("method", "find"),
    [("copy_from", missed_by_copy), ("clear", missed_by_clear), ("become_new", missed_by_dealing)],
)
def test_no_field_is_missed(game, method, find):
    missed = ", ".join(find(maker(game)))
    assert not missed, f"Handle these in `{method}`, or declare them Final or NotCopied: {missed}"


@each_omission
def test_a_copy_that_omits_a_field_is_caught(game, name):
    def copy_all_but_one(copy, original):
        kept = getattr(copy, name)
        copy.copy_from(original)
        setattr(copy, name, kept)

    assert missed_by_copy(maker(game), copy_all_but_one) == [name]


@each_omission
def test_a_reset_that_omits_a_field_is_caught(game, name):
    def clear_all_but_one(state):
        kept = getattr(state, name)
        state.clear(KEY)
        setattr(state, name, kept)

    assert missed_by_clear(maker(game), clear_all_but_one) == [name]
