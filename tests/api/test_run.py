import pandas as pd
import pytest
from running import figures, quick_run, tenbin

import sim
from sim import InputError
from sim.analysis.intervals import wilson
from sim.engine.agent import Agent
from sim.runner.agents import own_agents
from sim.runner.figures.measure import favoured
from sim.runner.workers import jobs

ODD_CARD = """
[cards.odd]
name = "Odd"
type = "ijin"
color = "red"
level = 1
power = 1000
unmodelled = ["wins on a full moon"]
"""


@pytest.fixture(scope="module")
def result():
    return quick_run(games=120, events=True)


def test_the_summary_agrees_with_the_rows(result):
    summary, games = result.summary, result.games
    for side, name in zip(summary["sides"], ("red", "blue"), strict=True):
        wins = (games.winner == name).sum()
        assert side == {
            "name": name,
            "wins": wins,
            "win_rate": wins / 120,
            "ci": list(wilson(wins, 120)),
            "modelled": 1.0,
        }
    assert games["first"].tolist() == ["red", "blue"] * 60
    assert summary["first_player"]["win_rate"] == (games.winner == games["first"]).mean()
    assert summary["turns"]["mean"] == pytest.approx(games.turns.mean())
    assert (summary["turns"]["min"], summary["turns"]["max"]) == (
        games.turns.min(),
        games.turns.max(),
    )
    assert summary["decisions"] == games.decisions.sum()
    assert sum(row["games"] for row in summary["endings"]) == 120 - summary["draws"]


def test_tempo_agrees_with_the_rows(result):
    turns = result.turns.assign(
        round=(result.turns.turn + 1) // 2, side=result.turns.side.astype(str)
    )
    tempo = result.tables["tempo"].set_index(["side", "round"]).sort_index()
    for statistic in result.turns.columns[4:]:
        groups = turns.groupby(["side", "round"])[statistic]
        assert tempo[statistic].tolist() == pytest.approx(groups.mean().tolist())
        assert tempo["games"].tolist() == groups.size().tolist()
    medians = turns.groupby(["side", "round"]).lead.quantile(0.5, interpolation="lower")
    assert tempo["lead_p50"].tolist() == medians.tolist()


def test_a_seed_repeats_and_another_differs(result):
    picked = quick_run(seed=None, games=10)
    assert figures(quick_run(seed=picked.summary["seed"], games=10).summary) == figures(
        picked.summary
    )
    assert quick_run(seed=2).games.decisions.tolist() != result.games.decisions[:40].tolist()


def test_a_loaded_result_is_the_fresh_one(tmp_path):
    fresh, loaded = quick_run(out=tmp_path, games=10), sim.load(tmp_path)
    assert (loaded.summary, repr(loaded), loaded.points) == (fresh.summary, repr(fresh), ["base"])
    assert loaded.replay(7) == fresh.replay(7) != fresh.replay(6)
    pd.testing.assert_frame_equal(loaded.tables["sides"], fresh.tables["sides"])
    assert "red wins" in loaded._repr_html_()
    with pytest.raises(InputError, match="Its games are 0 to 9"):
        loaded.replay(10)
    with pytest.raises(InputError, match="--events"):
        _ = loaded.events


def test_two_decks_of_mana_end_as_the_rules_say(tmp_path):
    (tmp_path / "mana.txt").write_text("40 R-13\n")
    summary = quick_run(
        tmp_path / "mana.txt", tmp_path / "mana.txt", games=10, agent="passive"
    ).summary
    assert summary["first_player"]["win_rate"] == 1
    assert (summary["turns"]["min"], summary["turns"]["max"]) == (62, 62)
    assert [(side["name"], side["wins"]) for side in summary["sides"]] == [
        ("mana", 5),
        ("mana#2", 5),
    ]


def test_a_field_is_weighted_and_given_for_each_opponent(tmp_path):
    (tmp_path / "mana.txt").write_text("40 R-13\n")
    (tmp_path / "field.txt").write_text("3 blue\n1 easy=mana.txt\n")
    result = quick_run("red", field=tmp_path / "field.txt")
    opponents, games = result.summary["opponents"], result.games
    assert [(row["name"], row["games"]) for row in opponents] == [("blue", 30), ("easy", 10)]
    weighted = sum(row["share"] * row["win_rate"] for row in opponents)
    assert result.summary["sides"][0]["win_rate"] == pytest.approx(weighted)
    assert (games[games.table == "easy"]["first"] == "red").sum() == 5
    against_blue = quick_run().games[games.table == "blue"]
    assert against_blue.decisions.tolist() == games[games.table == "blue"].decisions.tolist()


def test_precision_stops_once_it_is_reached_or_says_that_it_was_not():
    summary = quick_run(games=None, precision=0.06).summary
    low, high = summary["sides"][0]["ci"]
    assert (high - low) / 2 <= 0.06 and summary["games"] <= 300
    assert "short of --precision" in quick_run(games=10, precision=0.01).summary["warnings"][-1]


def test_timeouts_are_counted_apart_and_block_a_verdict():
    result = quick_run(set={"rules.turn_limit": 1})
    assert (result.summary["timeouts"], result.summary["favoured"]) == (40, None)
    assert [side["wins"] for side in result.summary["sides"]] == [0, 0]
    assert "40 of 40 games were cut off" in repr(result).splitlines()[0]
    counts = [(45, 15, 0), (15, 45, 0), (45, 15, 40)]
    assert [favoured(*each, "ab") for each in counts] == ["a", "b", None]


class Faulty(Agent):
    def choose(self, state):
        if state.first == 1:
            raise KeyError("boom")
        return state.options.at(0)


def test_a_game_that_raises_is_counted_with_its_index(monkeypatch, tmp_path):
    monkeypatch.setattr(jobs, "_simulations", jobs._Simulations())
    monkeypatch.setattr(own_agents, "seat_agent", lambda *seat: Faulty())
    done = tenbin("run", "ijinden", "red", "blue", "-n6", "-j1", "--json", "--out", tmp_path)
    assert (done.status, done.json()["errors"]) == (1, 3)
    assert "game 1: KeyError: 'boom'" in done.err
    assert sim.load(tmp_path).games.dropna(subset="error").game.tolist() == [1, 3, 5]


def test_unmodelled_cards_reach_the_headline_and_strict_refuses_them(tmp_path):
    (tmp_path / "odd.toml").write_text(ODD_CARD)
    options = {"cards": tmp_path / "odd.toml", "set": ["decks.1.R-1=0", "decks.1.odd=2"]}
    result = quick_run(events=True, **options)
    assert [side["modelled"] for side in result.summary["sides"]] == [0.95, 1]
    assert "Only 95.0% of the cards of red" in repr(result).splitlines()[0]
    (row,) = result.summary["unmodelled"]
    kept = result.events.query("event != 'mulligan'")
    drawn = kept.query("card.str.startswith('odd (as ')").game.nunique() / 40
    assert (row["name"], row["support"], row["share"], row["drawn"]) == ("Odd", "none", 0.05, drawn)
    assert 0 < drawn < 1
    with pytest.raises(InputError, match="not fully modelled: Odd"):
        quick_run(strict=True, **options)


def test_a_misspelt_option_is_named():
    with pytest.raises(TypeError, match="Did you mean 'seed'"):
        quick_run(sead=1)


def test_every_public_name_exists():
    assert all(getattr(sim, name).__doc__ for name in sim.__all__)
