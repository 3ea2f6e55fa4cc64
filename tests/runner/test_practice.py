"""Practice before a study: what decides it, where it is kept, and what a result says of it."""

import json
import pickle
import shutil
from math import inf

import numpy as np
import pytest
from running import QUICK, builder_and_spec, figures, quick_run, tenbin

import sim
from sim.agents.practised import PractisedAgent
from sim.analysis.intervals import wilson
from sim.analysis.scores import Estimate
from sim.engine import is_compiled
from sim.runner.agents import shelf
from sim.runner.practice import coach, rounds
from sim.runner.practice.records import Plan
from sim.runner.workers import jobs
from sim.runner.workers.unfinished import EndlessError

BRIEF = {"agent": None, "practice": 4, "games": 4}


@pytest.fixture
def brief(monkeypatch):
    """Practice is of a few games, and is always kept. The list gains each plan that is played."""
    plans, practise = [], rounds.practise
    monkeypatch.setattr(rounds, "_GAMES_A_LESSON", 2)
    monkeypatch.setattr(rounds, "is_better", lambda gains: True)
    monkeypatch.setattr(
        rounds, "practise", lambda plan, *rest: plans.append(plan) or practise(plan, *rest)
    )
    monkeypatch.setattr(coach, "DiskCache", lambda name, edition: Memory())
    coach._cache_for.cache_clear()
    yield plans
    coach._cache_for.cache_clear()


class Memory(dict):
    put = dict.__setitem__


def forget(monkeypatch):
    """Makes this process like a new one, with an empty cache."""
    monkeypatch.setattr(shelf, "_encoded", {})
    for kept in (coach._cache_for, shelf.decoded, jobs._simulations.get):
        kept.cache_clear()


def weights_of(folder):
    points = sorted((folder / "points").glob("*.json"))
    return [json.loads(point.read_text())["spec"].get("weights") for point in points]


def test_weights_depend_on_neither_workers_nor_cache_nor_seed(brief, monkeypatch, tmp_path):
    first = quick_run(**BRIEF, out=tmp_path / "first")
    quick_run(**BRIEF, seed=2, out=tmp_path / "cached")
    assert len(brief) == 1
    forget(monkeypatch)
    pooled = quick_run(**BRIEF, jobs=2, out=tmp_path / "pooled")
    assert len(brief) == 2
    assert figures(pooled.summary) == figures(first.summary)
    [digest] = weights_of(tmp_path / "first")
    assert digest and weights_of(tmp_path / "pooled") == weights_of(tmp_path / "cached") == [digest]


def test_a_result_replays_and_resumes_from_its_own_weights(brief, monkeypatch, tmp_path):
    quick_run(**BRIEF, out=tmp_path)
    told = tenbin("replay", tmp_path, 1)
    forget(monkeypatch)
    assert (told.status, tenbin("replay", tmp_path, 1).out) == (0, told.out)
    forget(monkeypatch)
    assert quick_run(**BRIEF | {"games": 6}, out=tmp_path).summary["games"] == 6
    assert len(brief) == 1
    with pytest.raises(sim.InputError, match="another `practice`"):
        quick_run(**BRIEF | {"practice": 8}, out=tmp_path)

    shutil.rmtree(tmp_path / "practice")
    assert "lacks what the players learned" in tenbin("replay", tmp_path, 1).err
    quick_run(**BRIEF, out=tmp_path)
    assert tenbin("replay", tmp_path, 1).out == told.out


def test_the_arms_of_a_comparison_practise_together(brief, tmp_path):
    options = QUICK | BRIEF | {"change": "rules.guardians=3", "out": tmp_path}
    result = sim.compare("ijinden", "red", "blue", **options)
    [plan] = brief
    assert [duel.options.guardians for duel in plan.duels] == [4, 3]
    base, changed = weights_of(tmp_path)
    assert base and base == changed
    assert [deck["name"] for deck in result.summary["practice"]["decks"]] == ["red", "blue"]


def test_intervals_allow_for_the_chance_of_practice(brief, monkeypatch):
    def intervals(ceiling):
        monkeypatch.setattr(coach, "CEILING", ceiling)
        options = QUICK | BRIEF | {"games": 8}
        run, duel = quick_run(**options).summary, ("ijinden", "red", "blue")
        side, worth = run["sides"][0], 1 / (1 + 8 / ceiling)
        assert side["ci"] == pytest.approx([*wilson(side["wins"] * worth, 8 * worth)])
        compared = sim.compare(*duel, change="rules.guardians=1", metric="turns", **options)
        matches = quick_run(**options | {"best_of": 3}).summary["matches"]
        return np.diff([compared.summary["ci"], matches["sides"][0]["ci"]])

    assert (intervals(8) > intervals(inf)).all()


def test_a_round_robin_practises_each_pairing(brief):
    sim.matchups("ijinden", "red", "blue", "green", **QUICK | BRIEF | {"games": 2})
    pairs = [tuple(deck.name for deck in duel.decks) for duel in brief[0].duels]
    assert pairs == [("red", "blue"), ("red", "green"), ("blue", "green")]


def test_weights_that_do_not_help_are_dropped_and_the_result_says_so(brief, monkeypatch):
    monkeypatch.setattr(rounds, "is_better", lambda gains: False)
    command = ["run", "ijinden", "red", "blue", "-n4", "--seed=1", "-j1"]
    assert "did not help" in tenbin(*command, "--practice=4").out
    dropped, plain = quick_run(**BRIEF).summary, quick_run(agent="heuristic", games=4).summary
    assert dropped.pop("practice")["kept"] is False
    assert figures(dropped) == figures(plain)


def test_the_decks_are_judged_together():
    gain, loss = Estimate(0.03, 0.01, 0.05), Estimate(-0.02, -0.04, 0)
    assert rounds.is_better({"red": gain, "blue": loss})
    assert not rounds.is_better({"red": gain, "blue": loss, "green": loss})


def test_search_and_practised_share_a_plan_which_a_seed_changes():
    practised, search = (builder_and_spec(agent=name)[1] for name in ("practised", "search:4"))
    assert Plan.of([practised], 10).key() == Plan.of([search, practised], 10).key()
    assert Plan.of([practised], 10).key() != Plan.of([practised], 10, seed=1).key()


def test_only_players_who_gain_by_it_practise(brief):
    quick_run(**BRIEF | {"agent": "heuristic"})
    quick_run(**BRIEF | {"practice": 0})
    in_grid = quick_run(game="grid", **BRIEF | {"games": 1}).summary
    assert brief == [] and "practice" not in in_grid
    assert not any("practised" in warning for warning in in_grid["warnings"])


def test_a_study_file_practises_once_and_resumes(brief, tmp_path):
    file = tmp_path / "study.toml"
    part = 'name = "a"\ncommand = "run"\ngame = "ijinden"\ndecks = ["red", "blue"]\npractice = 4'
    file.write_text(f"[[part]]\n{part}")
    for games in (2, 4):
        sim.study(file, games=games, seed=1, jobs=1, out=tmp_path / "out")
    assert len(brief) == 1


def test_impact_practises_the_deck_without_each_card(brief):
    result = sim.impact("ijinden", "red", "blue", **QUICK | BRIEF | {"games": 1})
    assert len(brief[0].duels) == result.summary["games"] > 2


def test_an_environment_keeps_what_its_others_practised(brief, monkeypatch):
    pytest.importorskip("pettingzoo")
    pickled = pickle.dumps(sim.env("ijinden", "red", "blue", others="practised", practice=4))
    forget(monkeypatch)
    copy = pickle.loads(pickled)
    assert len(brief) == 1 and isinstance(copy._simulation.tables[0].agents[1], PractisedAgent)


def test_practice_that_does_not_finish_is_given_up_and_the_result_says_so(brief, monkeypatch):
    def endless(*arguments):
        raise EndlessError("endless")

    monkeypatch.setattr(rounds._Examination, "winners", endless)
    result = quick_run(**BRIEF)
    assert result.summary["practice"] == {"games": 0, "kept": False, "decks": []}
    assert "practice did not finish" in repr(result)


@pytest.mark.parametrize("games", ["-1", "many", "1000001"])
def test_a_bad_amount_of_practice_is_refused(games, monkeypatch):
    command = ["run", "ijinden", "red", "blue", "-n1"]
    assert "--practice" in tenbin(*command, f"--practice={games}").err
    monkeypatch.setenv("TENBIN_PRACTICE", games)
    assert "TENBIN_PRACTICE must be a whole number from 0 to 1,000,000" in tenbin(*command).err


@pytest.mark.skipif(not is_compiled(), reason="takes a minute interpreted")
def test_practice_teaches_a_combo_deck():
    result = quick_run("rs-colosseo", "column-red", agent="practised", practice=2000, games=2)
    assert result.summary["practice"]["kept"]
    assert result.summary["practice"]["decks"][0]["ci"][0] > 0
