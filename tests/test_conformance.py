"""What must hold for every game. A game joins by adding its setups to `support/cases.py`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import conformance
import pytest
from cases import CASES
from fingerprint import fingerprints
from tables import play
from transcript import transcript

from sim.agents import AGENTS, make_agent
from sim.engine import is_compiled
from sim.engine.terms import DECIDED, DRAW
from sim.registry import game_names, load_game

TESTS = Path(__file__).parent
GAMES = 4
each_case = pytest.mark.parametrize("case", CASES.values(), ids=CASES)
each_player = pytest.mark.parametrize("agent", ["random", "heuristic"])


def test_every_game_has_a_case():
    assert {case.game for case in CASES.values()} == set(game_names())


@each_case
@each_player
@pytest.mark.parametrize(
    "check",
    [
        conformance.check_cards_are_conserved,
        conformance.check_copies_play_on_alike,
        conformance.check_every_action_applies,
        conformance.check_replay_matches,
    ],
)
def test_play(case, agent, check):
    table = case.table(agent)
    for index in range(GAMES if agent == "random" else 1):
        check(table, index)


@each_case
@each_player
def test_games_end(case, agent):
    games = play(case.table(agent), 100 if is_compiled() and case.is_bundled else 10)
    assert set(games["status"]) <= {DECIDED, DRAW}


@each_case
def test_a_game_depends_only_on_its_seed_and_index(case):
    table = case.table()
    games = play(table, 12)
    table.play(1, 7)
    assert (table.state.turn, table.state.decisions) == (games[7]["turns"], games[7]["decisions"])
    assert len({tuple(transcript(table, 1, index)) for index in range(6)}) == 6
    assert transcript(table, 1, 2) != transcript(table, 2, 2) != transcript(table, 1, 3)


@each_case
@each_player
def test_resampling_moves_hidden_cards_and_keeps_known_ones(case, agent):
    assert conformance.check_resampling(case.table(agent), 0) > 100


@each_case
@pytest.mark.parametrize("name", AGENTS)
def test_hidden_cards_change_no_choice(case, name):
    slow = name == "search"
    agent = make_agent("search:12" if slow else name, load_game(case.game))
    every = 1 if not slow else 3 if is_compiled() and case.is_bundled else 10
    for player in ("random", "heuristic"):
        table = case.table(player)
        for index in range(GAMES if name == "heuristic" else 1):
            conformance.check_hidden_cards_change_no_choice(table, index, agent, every)


def test_the_build_under_test_is_the_expected_one():
    if not os.environ.get("TENBIN_EXPECT_COMPILED"):
        pytest.skip("either build will do outside `make test`")
    assert is_compiled()


@pytest.mark.skipif(not is_compiled(), reason="needs the compiled build to compare with")
def test_compiled_and_interpreted_games_agree():
    checkout = subprocess.run(
        [sys.executable, TESTS / "support" / "fingerprint.py"],
        env=os.environ | {"PYTHONPATH": str(TESTS.parent)},
        capture_output=True,
        check=True,
    )
    assert json.loads(checkout.stdout) == {"compiled": False, "fingerprints": fingerprints()}


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if case.transcript])
@each_player
def test_golden_transcript(name, agent):
    """After a change that is meant, set TENBIN_REWRITE_GOLDEN and read the difference."""
    path = TESTS / "golden" / f"{name}-{agent}.txt"
    told = "\n".join(transcript(CASES[name].table(agent), 1, 0)) + "\n"
    if os.environ.get("TENBIN_REWRITE_GOLDEN"):
        path.write_text(told, encoding="utf-8")
    assert told == path.read_text(encoding="utf-8")
