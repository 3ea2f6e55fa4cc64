"""A game's own metrics and final standings, checked against the stored rows."""

from dataclasses import replace

import numpy as np
import pytest
from running import QUICK, builder_and_spec, figures, quick_run

import sim
from sim.engine.game import MetricSpec
from sim.registry import load_game
from sim.runner.store import parquet
from sim.runner.store.played import PlayedRows
from sim.runner.workers.jobs import Simulation

CLOSE = {"rules.reveal_divisor": 0.44}
TEAM = ("city", "elves", "soldiers", "vampires")
NIGHT = QUICK | {"agent": "heuristic", "set": CLOSE, "games": 30}


def by_pandas(result, point="base"):
    games, turns = (rows[rows.point == point] for rows in (result.games, result.turns))
    won, peaks = games.winner == "city", turns.groupby("game").max(numeric_only=True)
    return {
        "life_left": games.final_life[won].mean(),
        "citizens_left": games.final_citizens[won].mean(),
        "boss_hp_left": games.final_boss_hp[~won].mean(),
        "early_defeats": (~won & (games.turns <= 4)).mean(),
        "most_revealed": peaks.revealed.mean(),
        "most_creatures": games.most_creatures.mean(),
    }


@pytest.fixture(scope="module")
def night():
    return sim.run(*TEAM, **NIGHT)


def test_a_run_gives_the_citys_metrics_over_the_games_that_count(night):
    rows = {row["metric"]: row for row in night.summary["metrics"]}
    assert {name: row["value"] for name, row in rows.items()} == pytest.approx(by_pandas(night))
    wins = night.summary["sides"][0]["wins"]
    assert (rows["life_left"]["games"], rows["boss_hp_left"]["games"]) == (wins, 30 - wins)
    assert "Life left at a win" in repr(night)


def test_the_final_standing_is_of_the_end_and_not_of_the_last_enemy_turn(night):
    wins = night.games[night.games.winner == "city"]
    assert (wins.final_boss_hp == 0).all() and (wins.last_side == "city").all()
    assert (night.turns.groupby("game").boss_hp.last()[wins.game] > 0).all()


def test_the_most_creatures_include_those_that_die_before_the_turn_ends(night):
    at_turn_ends = night.turns.groupby("game").enemy_creatures.max()
    more = night.games.set_index("game").most_creatures - at_turn_ends
    assert more.min() >= 0 < more.max()


def test_a_duels_final_standing_follows_the_decks_and_not_the_seats():
    result = quick_run(games=20)
    games, last = result.games, result.turns.groupby("game").last()
    assert set(games.last_side) == {"red", "blue"} and (games.last_side == last.side).all()
    of_last_side = games.final_power.where(games.last_side == "red", games.opponent_final_power)
    assert of_last_side.tolist() == last.power.tolist()
    assert (games.final_power != games.opponent_final_power).any()


def test_a_sweeps_point_has_the_runs_figures_and_intervals(night):
    swept = sim.sweep(*TEAM, vary="boss.hp=60,9999", metric="life_left", **NIGHT)
    first, hopeless = swept.summary["points"]
    for row in night.summary["metrics"]:
        found = [first[row["metric"] + end] for end in ("", "_low", "_high")]
        assert found == pytest.approx([row["value"], *row["ci"]])
    assert hopeless["value"] is None and not swept.summary["moves"]
    assert "At no other point" in swept.findings()[0]
    assert "boss.hp=60." in swept.findings()[0]


def test_compare_subtracts_each_metric_and_agrees_with_the_tempo():
    result = sim.compare(*TEAM, change="boss.hp=80", metric="boss_hp_left", **NIGHT)
    base, changed = by_pandas(result), by_pandas(result, "boss.hp=80")
    rows = {row["metric"]: row for row in result.summary["differences"]}
    for name in base:
        assert rows[name]["difference"] == pytest.approx(changed[name] - base[name])
    comebacks = [tempo["comebacks"] for tempo in result.summary["tempo"]]
    assert [rows["comebacks"]["base"], rows["comebacks"]["changed"]] == comebacks
    assert "the mean boss HP left at a loss" in result.findings()[0]


@pytest.mark.parametrize(
    ("study", "options"),
    [
        (sim.compare, {"change": "boss.hp=80"}),
        (sim.sweep, {"vary": "boss.hp=60,80"}),
        (sim.impact, {"of": "enemy"}),
    ],
)
def test_a_metric_that_no_game_counts_towards_is_said_to_have_no_value(study, options):
    options = QUICK | options | {"agent": "passive", "games": 2, "metric": "life_left"}
    result = study("city", "elves", **options)
    assert result.findings()[0].startswith("None of these games counts towards the mean life")
    assert "nan" not in repr(result).lower().split()


def test_a_game_that_is_cut_off_is_not_short_and_widens_the_interval():
    result = quick_run(games=20, set="rules.turn_limit=2")
    short = result.summary["metrics"][0]
    assert (short["metric"], short["value"], short["ci"]) == ("short_games", 0, [0, 1])


def test_parts_without_final_standings_open_and_resume_to_the_same_figures(tmp_path, monkeypatch):
    whole, write = quick_run(games=30), parquet._games
    with monkeypatch.context() as patch:
        patch.setattr(parquet, "_games", lambda spec, rows: write(spec, replace(rows, ends=None)))
        old = quick_run(games=20, out=tmp_path / "old")
    assert "final_hand" not in old.games
    assert old.replay(3).splitlines()[-1] == whole.replay(3).splitlines()[-1]
    assert figures(quick_run(games=30, out=tmp_path / "old").summary) == figures(whole.summary)


@pytest.mark.parametrize(
    ("metric", "complaint"),
    [
        (MetricSpec("m", "M", lambda games: games.turns), "true or false"),
        (MetricSpec("m", "M", lambda games: games.turns / 2, "turns"), "whole number"),
        (MetricSpec("m", "M", lambda games: -games.turns, "turns"), "0 or more"),
        (MetricSpec("m", "M", lambda games: np.int64(1), "turns"), "each game"),
        (MetricSpec("m", "M", lambda games: games.most("hnad"), "cards"), "Did you mean 'hand'"),
        (MetricSpec("m", "M", lambda games: games.final("played"), "cards"), "is_standing"),
    ],
)
def test_a_metric_that_is_declared_wrongly_is_refused_by_name(metric, complaint):
    rows = Simulation(builder_and_spec()[1]).play(1, range(2))
    with pytest.raises(sim.InputError, match=complaint):
        PlayedRows(rows, load_game("ijinden")).scores(metric)
