"""Each game is played beside a twin that keeps nothing, and the two must never differ."""

import pytest
from city_twins import play_beside_uncached_twin
from tables import new_table


@pytest.mark.parametrize(
    ("decks", "enemy", "agent"),
    [
        (["elves", "soldiers"], "goblin-army", "random"),
        (["vampires", "dragons"], "zombie-horde", "random"),
        (["elves", "vampires"], "sky-raid", "heuristic"),
    ],
)
def test_caches_change_nothing(decks, enemy, agent):
    table = new_table("city", decks, agent, enemy, {"reveal_divisor": 3, "turn_limit": 8})
    assert play_beside_uncached_twin(table, games=3) > 100
