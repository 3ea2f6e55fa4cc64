import dataclasses
import re
import sys
import threading
from pathlib import Path
from random import Random

import conformance
import pytest
from cases import CASES
from ijinden_scenario import duel, side
from running import figures, quick_run, tenbin

import sim
from sim.catalog import load_game
from sim.runner import own_agents
from sim.runner.view import Viewer

PAGE = (Path(__file__).parents[2] / "docs" / "agents.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```python\n(.*?)```", PAGE, re.S)[1]


@pytest.fixture
def write_module(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield (tmp_path / "mine.py").write_text
    sys.modules.pop("mine", None)


def agent_that(choose):
    """As in a notebook: no worker can import its class."""
    return type("Mine", (sim.Agent,), {"choose": choose, "__module__": "__main__"})()


def view_of(state, game="ijinden"):
    return Viewer(load_game(game)).view(state, state.options.at(0), Random(0))


def test_the_documented_example_plays_alike_as_an_object_and_by_name(write_module, capsys):
    assert len(EXAMPLE.splitlines()) <= 20
    exec(EXAMPLE.replace("200", "10"), {"__name__": "__main__"})
    as_object = float(capsys.readouterr().out)
    write_module(EXAMPLE)
    agents = ["--agent", "mine:Bold", "--agent", "heuristic"]
    options = ["-n", 10, "--seed", 1, "-j", 2, "--out", "out", "--json"]
    named = tenbin("run", "ijinden", "red", "red", *agents, *options).json()
    assert named["sides"][0]["win_rate"] == as_object
    usual = quick_run("red", "red", agent="heuristic", games=10)
    assert named["decisions"] != usual.summary["decisions"]
    assert "attack with" in tenbin("replay", "out", 3).out


def test_following_every_suggestion_is_the_heuristic():
    follower = agent_that(lambda self, view: view.suggestion.name)
    ours, theirs = (quick_run(agent=agent, games=6) for agent in (follower, "heuristic"))
    assert figures(ours.summary) == figures(theirs.summary)


def test_an_object_with_memory_and_dice_plays_the_same_games_in_workers():
    def choose(self, view):
        self.seen.append(view.turn)
        return view.random.choice(view.actions) if len(self.seen) % 3 else view.suggestion

    agent = agent_that(choose)
    agent.seen = []
    here, there = (quick_run(agent=agent, games=6, jobs=jobs) for jobs in (1, 2))
    assert figures(here.summary) == figures(there.summary)
    assert here.replay(5) == there.replay(5)
    assert agent.seen == []


def test_a_stored_result_holds_no_code(tmp_path, monkeypatch):
    quick_run(agent=agent_that(lambda self, view: view.actions[0]), games=2, out=tmp_path)
    monkeypatch.setattr(own_agents, "_objects", {})
    with pytest.raises(sim.InputError, match="was given as an object"):
        sim.load(tmp_path).replay(0)


@pytest.mark.parametrize("answer", [None, 0, "win at once", sim.Action("win at once", None)])
def test_an_illegal_action_stops_the_study_and_lists_the_legal_ones(answer):
    with pytest.raises(sim.InputError, match=r"Game 0 of seed 1: .* not a legal action") as caught:
        quick_run(agent=agent_that(lambda self, view: answer))
    assert str(caught.value).endswith("\n  keep the hand\n  redraw the hand")


@pytest.mark.parametrize(
    ("name", "source", "complaint"),
    [
        ("nowhere:A", "", "there is no module 'nowhere'"),
        ("mine.py:A", "", "write `module:Class`"),
        ("mine:A", "import nowhere", r"raised ModuleNotFoundError.*mine.py, line 2"),
        ("mine:Bolt", "class Bold(sim.Agent): pass", "Did you mean 'Bold'"),
        ("mine:A", "class A: pass", r"class A\(sim.Agent\)"),
        ("mine:A", "class A(sim.Agent): pass", "needs a method choose"),
        ("mine:A", "class A(sim.Agent):\n def __init__(self, x): pass", "Making the agent"),
        ("mine:A", "class A(sim.Agent):\n def choose(self, v): 1 / 0", r"ZeroDiv.*mine.py, line 3"),
        ("search:0", "", "a whole number from 1"),
        ("search:1.5", "", "a whole number from 1"),
        ("serch", "", "Did you mean 'search'"),
    ],
)
def test_a_bad_agent_gets_one_clear_error(name, source, complaint, write_module):
    write_module(f"import sim\n{source}")
    finished = tenbin("run", "ijinden", "red", "blue", "--agent", name, "-n", 2, "-j", 1)
    assert finished.status == 2
    assert re.search(complaint, finished.err)


def test_an_object_that_is_no_agent_or_cannot_travel_is_refused():
    with pytest.raises(sim.InputError, match="An agent is a name"):
        quick_run(agent=lambda view: view.suggestion)
    agent = agent_that(lambda self, view: view.suggestion)
    agent.lock = threading.Lock()
    with pytest.raises(sim.InputError, match="cannot be copied"):
        quick_run(agent=agent)


def test_a_view_shows_what_the_player_can_see_and_cannot_be_changed():
    view = view_of(duel(side(hand="R-1", field="i3000"), side(hand="B-2", guardians="B-1")).state)
    (held,), (fighter,) = view.me.zones["hand"], view.me.zones["battlefield"]
    assert (held.id, held.printed["type"], fighter.numbers["power"]) == ("R-1", "ijin", 3000)
    assert {a.name: a.card for a in view.actions}["attack with i3000"] == fighter
    assert [card.id for card in view.opponent.zones["hand"]] == [None]
    assert [(c.id, c.face_down) for c in view.opponent.zones["battlefield"]] == [(None, True)]
    with pytest.raises(dataclasses.FrozenInstanceError):
        fighter.tapped = True
    with pytest.raises(TypeError):
        held.printed["level"] = 0


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_hidden_cards_change_no_view(case):
    table = case.table("heuristic")
    twin, viewer = table.state.new_state(), Viewer(load_game(case.game))
    for state in conformance.decisions(table, 0):
        if state.decisions % 3 == 0:
            twin.copy_from(state)
            twin.resample(state.decisions)
            real, dealt = (viewer.view(s, s.options.at(0), Random(0)) for s in (state, twin))
            assert real == dealt
