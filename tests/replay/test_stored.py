"""A stored game is found by its number or its kind, and a report does without one if it must."""

import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from running import quick_run, tenbin

import sim
from sim.engine.replay.story import Story, Turn
from sim.render.plots import figures
from sim.runner.replay import picking, stories
from sim.runner.store.folder import Folder
from sim.runner.store.rows import GAME, Rows, turn_type


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("replay") / "out"
    quick_run("red", "blue", games=12, out=folder)
    return folder


def test_each_kind_of_game_is_what_it_says(out):
    games, stored = sim.load(out).games, stories.StoredGames(Folder(out), None)

    def picked(kind):
        return games.iloc[stored.index_of(kind)]

    lost = games[games.winner == "blue"]
    assert picked("longest").turns == games.turns.max()
    fastest, typical = picked("fastest-loss"), picked("typical-loss")
    assert (fastest.winner, fastest.turns) == ("blue", lost.turns.min())
    distances = abs(lost.turns - lost.turns.median())
    assert (typical.winner, distances[typical.game]) == ("blue", distances.min())
    assert picked("typical").winner == games.winner.value_counts().idxmax()


def test_the_closest_game_is_in_doubt_late_and_has_a_winner():
    courses = [[0.5, 0.5, 0.9, 0.9], [0.9, 0.1, 0.55, 0.45], [0.5] * 4]
    games, turns = np.zeros(3, GAME), np.zeros(12, turn_type(1))
    games["game"], games["turns"], games["status"] = range(7, 10), 5, [0, 0, 2]
    turns["game"], turns["turn"] = np.repeat(games["game"], 4), [1, 2, 3, 4] * 3

    class Known:
        def of(self, rows):
            return np.ravel(courses)

    candidates = picking.Candidates.of([Rows(games, turns, {})], Known())
    assert picking.PICKS["closest"].find(candidates) == 8
    assert picking.PICKS["fastest-loss"].find(candidates) is None


@pytest.mark.parametrize(("winner", "last"), [(0, 0), (1, -0.8)])
def test_a_turning_point_is_a_large_swing_or_an_upset(winner, last):
    turns = tuple(Turn("", 0, (), (), "", (), number) for number in (0, 1, 0, 2, 3, 4))
    curve = [(0, 0.5), (1, 0.55), (2, 0.3), (3, 0.8), (4, 1 - winner)]
    story = stories._with_chances(Story(turns, "", winner, (), ()), curve)
    assert [turn.chance for turn in story.turns] == [None, 0.55, None, 0.3, 0.8, 1 - winner]
    assert [turn.swing for turn in story.turns] == pytest.approx([0, 0, 0, -0.25, 0.5, last])


def test_the_command_is_brief_unless_asked_and_writes_a_page(out, tmp_path):
    brief, full = (tenbin("replay", out, 3, *flags).out for flags in ([], ["--full"]))
    assert " draws " in full and " draws " not in brief and "Chance for red: " in brief
    assert sim.load(out).replay(3) in brief and sim.load(out).replay(3, full=True) in full
    file = tmp_path / "game.html"
    assert tenbin("replay", out, 3, "--html", file).out == f"{file}\n"
    written = tenbin("replay", out, "longest", "--html", "--json").json()
    assert written["file"] == str(out / f"replay-{written['index']}.html")
    assert "The longest game" in Path(written["file"]).read_text("utf-8")


def test_a_position_is_written_and_an_edited_one_is_kept(out, tmp_path):
    file = tmp_path / "turn.toml"
    command = "replay", out, 3, "--position", file, "--turn", 4
    assert tenbin(*command).status == 0
    assert file.read_text("utf-8") == sim.load(out).position(3, 4)
    file.write_text("edited")
    assert "--force" in tenbin(*command).err and file.read_text() == "edited"
    assert tenbin(*command, "--force").status == 0 and file.read_text("utf-8") != "edited"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["closets"], "Did you mean 'closest'?"),
        (["12"], "Its games are 0 to 11."),
        (["0", "--html", "notes.txt"], "End it in .html."),
        (["0", "--turn", "3"], "go together"),
    ],
)
def test_a_mistake_is_named(out, words, message):
    refused = tenbin("replay", out, *words)
    assert refused.status == 2 and message in refused.err


def test_a_result_that_cannot_be_replayed_still_has_its_report(out, tmp_path, monkeypatch):
    monkeypatch.setattr(figures, "svg", lambda plot: b"")
    copy = shutil.copytree(out, tmp_path / "copy")
    play = stories.Simulation.play
    monkeypatch.setattr(stories.Simulation, "play", lambda s, seed, games: play(s, seed + 1, games))
    page = sim.load(copy).report().read_text("utf-8")
    assert "no longer play out as they were stored" in page and "<script" not in page
    assert 'class="headline"' in page


def test_the_report_of_a_study_file_has_a_game_of_each_part(tmp_path, monkeypatch):
    monkeypatch.setattr(figures, "svg", lambda plot: b"")
    file = tmp_path / "study.toml"
    file.write_text(
        'game = "ijinden"\ndecks = ["red", "blue"]\nagent = "random"\nseed = 1\ngames = 2\n'
        '[[part]]\nname = "short"\ncommand = "run"\nset = { rules.turn_limit = 2 }\n'
        '[[part]]\nname = "five"\ncommand = "compare"\nchange = { rules.guardians = 5 }\n'
    )
    study = sim.study(file, jobs=1, quiet=True)
    page = study.report(tmp_path / "report.html").read_text("utf-8")
    assert page.count('<div class="replay"') == 1
    assert "short: The longest game" in page and "five: The closest game" in page
    assert "played at the point 'base'" in page


def test_games_with_no_winner_have_no_chances_and_the_report_shows_the_longest():
    result = quick_run(games=2, set={"rules.turn_limit": 2})
    assert "Cut off in turn 2" in result.replay(0) and "Chance" not in result.replay(0)
    assert [story.title for story in result._highlights().stories] == ["The longest game"]
    with pytest.raises(sim.InputError, match="won 0 and lost 0 of 2"):
        result.replay("closest")


def test_a_report_imports_no_agent_that_a_folder_names(tmp_path, monkeypatch):
    source = "import sim\nclass First(sim.Agent):\n  def choose(self, view): return view.actions[0]"
    (tmp_path / "reported_agent.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    result = quick_run(games=1, agent="reported_agent:First")
    assert result._highlights().stories
    monkeypatch.delitem(sys.modules, "reported_agent")
    assert "does not load the agent" in result._highlights().conclusion
    assert "reported_agent" not in sys.modules
