import pytest
from running import QUICK

import sim
from sim.analysis.scores import Scores

CARDS = """
[cards.Dud]
type = "haikei"
level = 100

[cards.Giant]
type = "ijin"
color = "red"
level = 1
power = 90000
abilities = ["when this enters: draw 3"]

[cards.Peasant]
type = "ijin"
color = "red"
level = 5
power = 1000
any_copies = true
"""


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    folder = tmp_path_factory.mktemp("impact")
    (folder / "cards.toml").write_text(CARDS)
    (folder / "mine.txt").write_text("1 Dud\n4 Giant\n2 Peasant\n4 R-1\n4 R-6\n25 R-13")
    options = QUICK | {"agent": "heuristic", "cards": folder / "cards.toml"}
    return sim.impact("ijinden", "blue", folder / "mine.txt", of="mine", games=400, **options)


def test_a_card_like_the_blank_has_no_impact(result):
    dud = result.tables["cards"].set_index("card").loc["Dud"]
    assert not dud.significant
    assert dud.ci_low < 0 < dud.ci_high
    assert dud.impact == pytest.approx(0, abs=0.005)
    assert dud.played == 0


def test_nor_has_it_where_its_win_rate_when_drawn_misleads(tmp_path, monkeypatch):
    """A passive deck soon loses to red, and outlasts a shorter one by drawing most of its cards."""
    monkeypatch.chdir(tmp_path)
    files = {"cards.toml": CARDS, "mine": "1 Dud\n43 R-13", "short": "40 R-13"}
    for name, text in (files | {"field": "1 red\n1 short"}).items():
        (tmp_path / name).write_text(text)
    options = QUICK | {"agent": ["passive", "heuristic"], "cards": "cards.toml", "field": "field"}
    summary = sim.impact("ijinden", "mine", games=200, **options).summary
    (dud,) = (row for row in summary["cards"] if row["card"] == "Dud")
    assert (summary["base"]["value"], dud["impact"], dud["significant"]) == (0.5, 0, False)
    assert dud["win_rate_when_drawn"] > 0.6


def test_a_planted_overpowered_card_ranks_first_among_the_spells(result):
    cards = result.tables["cards"].query("card != 'R-13'")
    assert (cards.card.iloc[0], cards.significant.iloc[0]) == ("Giant", True)
    assert 0.5 < cards.played.iloc[0] <= cards.drawn.iloc[0] + 0.05


def test_each_interval_is_corrected_for_the_number_of_cards(result):
    cards, games = result.tables["cards"].set_index("card"), result.games
    base, blanked = (
        Scores.of_rate(games[games.point == point].sort_values("game").winner == "mine")
        for point in ("base", "without R-1")
    )
    wanted = (base - blanked).estimate(0.05 / len(cards))
    assert list(cards.loc["R-1", ["impact", "ci_low", "ci_high"]]) == pytest.approx(wanted[:3])


def test_the_blank_takes_the_cards_place(result):
    assert "Giant" in "".join(result.replay(index, full=True) for index in range(5))
    assert "Giant" not in "".join(result.replay(index, "without Giant", True) for index in range(5))
