"""The arc of a typical game, and the chances behind it, checked against the stored rows."""

from pathlib import Path

import pytest
from running import QUICK, figures, quick_run

import sim

SOLO = QUICK | {"agent": "heuristic", "enemy": "sky-raid", "set": "boss.hp=200", "games": 150}


@pytest.fixture(scope="module")
def night():
    return sim.run("city", "soldiers", **SOLO)


def test_a_late_turn_describes_every_game_and_not_only_those_that_reach_it(night):
    arc, games = night.tables["arc"].set_index(["outcome", "turn"]), night.games.set_index("game")
    lost = games[games.winner != "city"]
    turn = int(lost.turns.median()) + 1
    reached = night.turns.query("turn == @turn").set_index("game").boss_hp.reindex(lost.index)
    assert 0 < reached.count() < len(lost) / 2
    expected = reached.fillna(lost.final_boss_hp).quantile(0.5, interpolation="lower")
    assert arc.boss_hp["lost", turn] == expected != reached.median()
    assert arc.boss_hp["won"].iloc[-1] == 0 and arc.chance["won"].iloc[-1] == 1


def test_the_worst_moment_is_found_in_each_win(night):
    wins = night.games.game[night.games.winner == "city"]
    chances = night.chances[night.chances.game.isin(wins)]
    worst = chances.loc[chances.groupby("game").chance.idxmin()]
    lowest = night.summary["arc"]["lowest"]
    assert lowest["turn"] == worst.turn.quantile(0.5, interpolation="lower")
    assert lowest["chance"] == pytest.approx(worst.chance.quantile(0.5, interpolation="lower"))
    assert lowest["in_danger"] == pytest.approx((worst.chance < 1 / 3).mean())
    assert any(text.startswith("Most games are not decided early") for text in night.findings())
    assert {"arc_chance", "arc_life", "arc_boss_hp", "arc_lowest"} < set(night.plots)


def test_a_win_in_the_citys_turn_leaves_the_last_enemy_turn_in_doubt(night):
    last, games = night.chances.groupby("game").chance.last(), night.games.set_index("game")
    assert last[games.last_side == "city"].between(0, 1, inclusive="neither").all()
    assert set(last[games.last_side != "city"]) == {0}


def test_a_hopeless_table_is_decided_before_it_begins_however_it_is_resumed(tmp_path):
    options = {"game": "city", "agent": "passive", "set": "rules.life_base=11"}
    whole = quick_run("soldiers", games=130, **options)
    quick_run("soldiers", games=30, out=tmp_path, **options)
    resumed = quick_run("soldiers", games=130, out=tmp_path, **options)
    assert figures(resumed.summary) == figures(whole.summary)
    assert (whole.summary["arc"]["settled_turn"], whole.summary["arc"]["lowest"]) == (0, None)
    assert any("decided before they begin" in text for text in whole.findings())


def test_a_result_of_format_1_has_chances_from_its_rows():
    old = sim.load(Path(__file__).parents[1] / "runner" / "format-1")
    by_game = old.chances.groupby("game").chance
    assert by_game.last().tolist() == (old.games.winner == "red").tolist()
    assert by_game.first().between(0, 1, inclusive="neither").all()
