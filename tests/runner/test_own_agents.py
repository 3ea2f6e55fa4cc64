import dataclasses
import importlib
import json
import re
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import conformance
import pytest
from cases import CASES
from ijinden_scenario import duel, side
from running import TENBIN, figures, quick_run, tenbin

import sim
from sim.registry import load_game
from sim.runner.agents import own_agents
from sim.runner.agents.view import Viewer

PAGE = (Path(__file__).parents[2] / "docs/reference/agents.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```python\n(.*?)```", PAGE, re.S)[1]


@pytest.fixture
def write_module(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield (tmp_path / "mine.py").write_text
    forget_modules()


def forget_modules():
    """As a new process would have it."""
    for name in ("mine", "beside", "late"):
        sys.modules.pop(name, None)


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
    assert "attacks with" in tenbin("replay", "out", 3).out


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
        ("mine:A", "raise SystemExit(0)", r"importing it raised SystemExit: 0.*mine.py, line 2"),
        ("mine:A", "class A(sim.Agent):\n def __init__(s): raise SystemExit", "raised SystemExit"),
        ("mine:A", "class A(sim.Agent):\n def choose(s, v): raise SystemExit(0)", "SystemExit: 0"),
        ("mine:A", "class A(sim.Agent):\n def choose(s, v): raise GeneratorExit", "GeneratorExit"),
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


@pytest.mark.parametrize("kind", [SystemExit, KeyboardInterrupt])
def test_an_agent_that_exits_in_a_worker_is_an_error_of_the_agent(kind):
    def choose(self, view):
        raise kind

    with pytest.raises(sim.InputError, match=f"Game 0 of seed 1: .* raised {kind.__name__}"):
        quick_run(agent=agent_that(choose), jobs=2)


CHATTY = """
import os, sys, sim
print("on import")

class Chatty(sim.Agent):
    def choose(self, view):
        print("by print")
        print("by the first stream", file=sys.__stdout__, flush=True)
        os.write(1, b"by descriptor")
        return view.suggestion
"""


@pytest.mark.parametrize("jobs", ["-j1", "-j2"])
def test_what_an_agent_prints_goes_to_standard_error(jobs, write_module):
    write_module(CHATTY)
    command = ["run", "ijinden", "red", "blue", "--agent=mine:Chatty", "-n1", "--json", jobs]
    done = subprocess.run([*TENBIN, *command], capture_output=True, text=True, check=True)
    assert json.loads(done.stdout)["games"] == 1
    for words in ("on import", "by print", "by the first stream", "by descriptor"):
        assert words in done.stderr


FILES = {
    "mine.py": """
import functools, pathlib, sim
from beside import patience

WEIGHT = int(pathlib.Path("weight.txt").read_text())
NAMES = {"a", "set", "has", "no", "order"}
SEEN = {}

class Mine(sim.Agent):
    def __init__(self):
        self.start = int(pathlib.Path("start.txt").read_text())

    def choose(self, view):
        import late
        SEEN[view.turn] = len(NAMES)
        is_late = view.turn > 900 + patience() + WEIGHT + self.start + late.TURNS
        return view.actions[0] if is_late else view.suggestion
""",
    "beside.py": "def patience(): return 900",
    "late.py": "TURNS = 900",
    "weight.txt": "900",
    "start.txt": "900",
}


def write_files():
    for name, text in FILES.items():
        Path(name).write_text(text)


@pytest.mark.parametrize("edited", FILES)
def test_an_edited_agent_is_refused_the_old_games_though_they_would_replay(edited, write_module):
    write_files()
    first = quick_run(agent="mine:Mine", games=1, out="out")
    Path(edited).write_text(FILES[edited].replace("900", "901"))
    forget_modules()
    with pytest.raises(sim.InputError, match="the agent mine:Mine, and its code or its data"):
        quick_run(agent="mine:Mine", games=1, out="out")
    assert sim.load("out").summary == first.summary


def test_an_agent_that_is_as_it_was_resumes_here_and_in_another_process(write_module):
    write_files()
    for games in (1, 2):
        quick_run(agent="mine:Mine", games=games, out="out")
    write_module("# A comment changes nothing.\n" + FILES["mine.py"])
    command = ["run", "ijinden", "red", "blue", "--agent=mine:Mine", "-n3", "-j1", "--out=out"]
    subprocess.run([*TENBIN, *command], capture_output=True, check=True)
    assert len(sim.load("out").games) == 3


def test_a_module_that_was_edited_and_not_reloaded_is_refused(write_module):
    write_files()
    quick_run(agent="mine:Mine", games=1)
    Path("beside.py").write_text("def patience(): return 0")
    with pytest.raises(sim.InputError, match=r"beside\.py was edited after Python loaded it"):
        quick_run(agent="mine:Mine", games=1)
    importlib.reload(sys.modules["beside"])
    assert quick_run(agent="mine:Mine", games=1).summary["games"] == 1


CELL = """
import dataclasses, functools, numpy, sim
LIMIT = 901

@functools.cache
def helper(extra=902):
    return 903 + extra + LIMIT

class Base(sim.Agent):
    @property
    def margin(self):
        return 904

@dataclasses.dataclass
class Mine(Base):
    weights: object
    shared = {"turns": 905}

    def choose(self, view):
        return view.actions[0] if view.turn > 906 + helper() else view.suggestion

agent = Mine(numpy.array([907]))
"""


def test_each_edit_to_a_notebooks_agent_gives_it_another_name(monkeypatch):
    def name(cell):
        notebook = type(sys)("__main__")
        monkeypatch.setitem(sys.modules, "__main__", notebook)
        exec(cell, vars(notebook))
        return own_agents.name_of(notebook.agent)

    assert name(CELL) == name("unrelated = 1\n" + CELL)
    assert len({name(CELL.replace(str(number), "0")) for number in range(900, 908)}) == 8


def test_an_object_of_an_edited_class_is_another_agent(write_module):
    write_files()
    own_agents.seat_agent("mine:Mine", load_game("ijinden"))
    quick_run(agent=sys.modules["mine"].Mine(), games=1, out="out")
    write_module(FILES["mine.py"].replace("900", "901"))
    with pytest.raises(sim.InputError, match="holds another study"):
        quick_run(agent=importlib.reload(sys.modules["mine"]).Mine(), games=1, out="out")


def test_two_threads_that_ask_the_same_get_the_games_of_one():
    def choose(self, view):
        time.sleep(0)  # lets the other thread in
        return view.suggestion

    def ask(_):
        return figures(quick_run(agent=agent_that(choose), games=4).summary)

    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(ask, range(2))) == [ask(0)] * 2
