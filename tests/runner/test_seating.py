from collections import Counter

import numpy as np
import pytest

from sim import InputError
from sim.engine.spec import Deck, Options
from sim.runner.spec import Spec
from sim.runner.spec.seating import read_field, table_order


def spec(decks, **more):
    listed = tuple(Deck(name=name, cards=()) for name in decks)
    return Spec(game="any", options=Options(), decks=listed, agents=(), cards={}, **more)


@pytest.mark.parametrize("shares", [(3, 1), (33.3, 12.7, 54), (0.333333, 0.141593, 0.001)])
def test_a_field_is_met_in_proportion_from_the_start_and_each_goes_first_equally(shares):
    tables = np.resize(table_order(spec("abcd"[: len(shares) + 1], shares=shares)), 10_000)
    for table, share in enumerate(shares):
        pairs = np.cumsum(tables[::2] == table)
        assert np.abs(pairs - np.arange(1, 5_001) * share / sum(shares)).max() < 1.5
    assert (tables[::2] == tables[1::2]).all()


def test_a_small_team_rotates_through_every_choice_of_decks():
    table = spec("abcd", enemy=Deck(name="horde", cards=()), players=2)
    teams = [table.seatings()[number].name for number in np.resize(table_order(table), 60)]
    assert Counter(teams) == dict.fromkeys(
        ["a + b", "a + c", "a + d", "b + c", "b + d", "c + d"], 10
    )


def test_a_field_file_takes_percentages_comments_urls_and_spaces(tmp_path):
    file = tmp_path / "field.txt"
    file.write_text(
        "# meta\n30% red  # aggro\n\n2.5\tmy deck.txt\n1 https://example.org/#/deck/B\n"
    )
    assert read_field(file) == [
        (2, 30, "red"),
        (4, 2.5, "my deck.txt"),
        (5, 1, "https://example.org/#/deck/B"),
    ]


@pytest.mark.parametrize(
    "line", ["red", "red three", "0 red", "-1 red", "nan red", "inf red", "1e-9 red"]
)
def test_a_bad_line_of_a_field_is_named(tmp_path, line):
    file = tmp_path / "field.txt"
    file.write_text(f"1 blue\n{line}\n")
    with pytest.raises(InputError, match=r"field\.txt, line 2"):
        read_field(file)


def test_an_empty_field_is_refused(tmp_path):
    (tmp_path / "field.txt").write_text("# nothing\n")
    with pytest.raises(InputError, match="not 0"):
        read_field(tmp_path / "field.txt")
