"""Real cards in the positions of `tests/magic/rulings`, whose form `rulings.py` describes."""

import tomllib
from pathlib import Path

import pytest
from real_cards import needs_the_data, real_card
from rulings import Ruling, names_in

pytestmark = needs_the_data
RULINGS = {
    f"{path.stem}: {title}": lines
    for path in sorted((Path(__file__).parents[1] / "rulings").glob("*.toml"))
    for title, lines in tomllib.loads(path.read_text("utf-8")).items()
}


@pytest.mark.parametrize("title", RULINGS)
def test_ruling(title):
    position, steps, claims = RULINGS[title]
    ruling = Ruling(position, [real_card(name) for name in sorted(names_in(position))])
    assert not ruling.play(steps).untrue(claims), ruling.game.story
