import numpy as np
import pytest
from running import QUICK, quick_run

import sim
from sim.analysis.scores import Scores, spread


def test_a_round_robin_with_a_hopeless_deck(tmp_path):
    (tmp_path / "stones.txt").write_text("40 R-13")
    result = sim.matchups("ijinden", "red", "blue", tmp_path / "stones.txt", games=100, **QUICK)
    cells = result.tables["matchups"].set_index(["name", "opponent"])
    games = result.games.query("point == 'red vs blue'")
    assert cells.win_rate["blue", "red"] == (games.winner == "blue").mean()
    begun = games[games["first"] == "blue"]
    assert cells.going_first["blue", "red"] == (begun.winner == "blue").mean()
    assert cells.first_player["stones", "stones"] == 1

    decks = result.tables["decks"].set_index("name")
    others = cells.win_rate["red"].drop("red")
    assert decks.win_rate["red"] == pytest.approx(others.mean())
    assert (decks.index[-1], decks.equilibrium_high["stones"]) == ("stones", 0)
    assert decks.equilibrium.sum() == pytest.approx(1)
    assert result.summary["cycles"] == []
    gap = result.summary["spread"]
    assert gap["ci"][0] < gap["value"] < gap["ci"][1]
    assert gap["value"] == pytest.approx(decks.win_rate.max() - decks.win_rate.min())
    played = cells.drop_duplicates("point")
    assert result.summary["turns"]["mean"] == pytest.approx(played.turns.mean())


def test_no_two_pairings_deal_a_deck_the_same_hands():
    events = sim.matchups("ijinden", "red", "blue", games=2, events=True, best_of=3, **QUICK).events
    hands = events.query("event == 'opening' and game == 0").groupby(
        ["point", "seat"], observed=True
    )
    assert len({tuple(hand.card) for _, hand in hands}) == len(hands) == 3 * 2 * 2


def test_the_spread_of_equal_decks_is_seldom_called_real():
    generator = np.random.default_rng(5)

    def of(rates):
        return spread([[Scores.of_rate(generator.random(300) < p)] * 2 for p in rates])

    assert sum(of([0.5] * 5).low > 0 for _ in range(200)) <= 10
    gaps = [of([0.4, 0.5, 0.7]) for _ in range(100)]
    assert sum(0 < gap.low <= 0.3 <= gap.high for gap in gaps) >= 95


def test_a_study_sets_its_matchups_side_by_side():
    parts = ["as-written", "free-setting"]
    study = sim.study("grid-proposals", only=parts, games=2, jobs=1, quiet=True)
    *_, written, free = str(study).splitlines()
    assert (written.split()[0], free.split()[0]) == tuple(parts)
    assert f"{study['free-setting'].summary['turns']['mean']:.2f}" in free


def test_each_deck_against_a_field(tmp_path):
    (tmp_path / "field").write_text("3 blue\n1 green")
    result = sim.matchups("ijinden", "red", "blue", field=tmp_path / "field", games=80, **QUICK)
    cells, decks = result.tables["matchups"], result.tables["decks"].set_index("name")
    assert list(cells.games) == [60, 20, 60, 20]
    run = quick_run("blue", field=tmp_path / "field", games=80)
    assert decks.win_rate["blue"] == run.summary["sides"][0]["win_rate"]


def test_one_deck_is_too_few():
    with pytest.raises(sim.InputError, match="two decks or more"):
        sim.matchups("ijinden", "red", **QUICK)
