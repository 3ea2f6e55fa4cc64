"""What every study has by being a study, whatever its question."""

import json
import re
import subprocess
import sys

import pytest
from reported import DUEL, KINDS, result
from running import QUICK, tenbin

import sim
from sim.engine.agent import Agent
from sim.messages import capitalised
from sim.render.plots import figures as pictures
from sim.runner.agents import own_agents
from sim.runner.workers import jobs
from sim.studies import STUDIES
from sim.studies.shared.metrics import WIN_RATE

NEW_STUDY = {
    "__init__": "",
    "options": """
from sim.studies.shared.kinds import WHOLE
from sim.studies.shared.options import StudyOptions, option

class Options(StudyOptions):
    purpose = "How many games are long?"
    at_least: int = option(WHOLE, "N", "A long game has so many turns.", 99)
""",
    "result": """
from msgspec import Struct

class Result(Struct):
    long_games: int
""",
    "play": """
from sim.studies.long.result import Result
from sim.studies.shared.arms import Arm, play_arms

def play(options, session):
    spec = session.specify()
    runner = session.open(spec)
    arm = Arm(runner, "base", spec)
    play_arms(runner, [arm], options.games)
    return Result(int((arm.games["turns"] >= options.at_least).sum()))
""",
    "view": """
def view(result, context):
    yield f"{result.long_games} games are long."
""",
}
ASK_THREE_WAYS = """
import importlib, os, sim.studies

sim.studies.__path__.append(os.getcwd())
sim.studies.STUDIES += ("long",)
importlib.reload(sim)

from sim.cli import main

print(sim.long("ijinden", "red", "blue", games=2, at_least=1, agent="random", jobs=1).findings()[0])
print(sim.study("long.toml", jobs=1).findings()[0])
main("long ijinden red blue -n4 --at-least=1 --agent=random -j1".split())
"""


def test_a_folder_and_a_name_make_a_command_a_call_and_a_part(tmp_path):
    (tmp_path / "long").mkdir()
    for module, source in NEW_STUDY.items():
        (tmp_path / "long" / f"{module}.py").write_text(source)
    part = {"command": "long", "game": "ijinden", "decks": ["red", "blue"], "agent": "random"}
    part |= {"games": 3, "at_least": 1}
    lines = ["[[part]]", *(f"{key} = {json.dumps(value)}" for key, value in part.items())]
    (tmp_path / "long.toml").write_text("\n".join(lines))
    done = subprocess.run([sys.executable, "-c", ASK_THREE_WAYS], cwd=tmp_path, capture_output=True)
    expected = ["2 games are long.", "1-long: 3 games are long.", "4 games are long."]
    assert done.stdout.decode().splitlines()[:3] == expected, done.stderr.decode()


def test_the_kinds_that_are_tested_cover_every_study():
    assert {result(kind).summary["command"] for kind in KINDS} == set(STUDIES)


@pytest.mark.parametrize("kind", KINDS)
def test_the_terminal_the_notebook_and_the_report_give_a_length(kind, tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "svg", lambda plot: b"")
    found = result(kind)
    report = found.report(tmp_path / "a.html").read_text("utf-8")
    length = r"(?:game lasts|game length is) \d[\d. to]* (?:enemy )?turns"
    told = [re.findall(length, text) for text in (repr(found), found._repr_html_(), report)]
    assert told[0]
    assert told[0] == told[1] == told[2]


class Faulty(Agent):
    def choose(self, state):
        raise KeyError("{boom}")


@pytest.mark.parametrize(
    ("study", "options"),
    [
        ("run", {}),
        ("run", {"best_of": 3}),
        ("compare", {"change": "rules.guardians=2"}),
        ("sweep", {"vary": "rules.guardians=1,2"}),
        ("tune", {"vary": "rules.guardians=1..2", "target": 0.5}),
        ("matchups", {}),
        ("impact", {}),
    ],
)
def test_a_study_in_which_every_game_raises_says_so(study, options, monkeypatch):
    monkeypatch.setattr(jobs, "_simulations", jobs._Simulations())
    monkeypatch.setattr(own_agents, "seat_agent", lambda *seat: Faulty())
    found = getattr(sim, study)("ijinden", "{a}=red", "{0=blue", games=1, **options, **QUICK)
    assert re.search(r"(\d+) of \1 games raised an error", repr(found).splitlines()[0])
    assert not re.search(r"\b(nan|inf|None)\b", repr(found))


def test_a_tuning_keeps_its_settings_on_its_card_even_if_stored_without_notes(tmp_path):
    knobs = ["boss.hp=50", 'boss.abilities=["own creatures have haste"]']
    options = {"vary": "rules.reveal_divisor=1..2", "target": 0.5, "set": knobs, "out": tmp_path}
    sim.tune("city", "elves", games=1, **options, **QUICK)
    stored = json.loads((tmp_path / "tables.json").read_text("utf-8"))
    as_first_stored = {key: stored[key] for key in ("tables", "played")}
    (tmp_path / "tables.json").write_text(json.dumps(as_first_stored))
    loaded = sim.load(tmp_path)
    assert "\nown creatures have haste" in repr(loaded)
    for later_key in ("set", "targets", "set_up", "any_turn", "rules"):
        del loaded.summary[later_key]
    assert f"Play with {' and '.join(knobs)}." in repr(loaded)


def test_a_deck_that_is_in_the_field_is_still_measured_against_all_of_it(tmp_path):
    (tmp_path / "field.txt").write_text("1 blue\n1 green\n")
    found = sim.matchups("ijinden", "blue", field=tmp_path / "field.txt", games=4, **QUICK)
    assert found.findings()[0].endswith("against the field.")


def test_the_length_of_matches_against_a_field_is_that_of_game_1(tmp_path):
    (tmp_path / "field.txt").write_text("1 blue\n1 green\n")
    options = {"field": tmp_path / "field.txt", "games": 4, "best_of": 3}
    found = sim.matchups("ijinden", "red", **options, **QUICK)
    mean = found.games.query("point == 'red vs field'").turns.mean()
    assert f"A game lasts {mean:.1f} turns on average" in repr(found)


def test_points_of_one_length_are_given_no_range():
    found = sim.sweep(*DUEL, vary="rules.guardians=1,2", set="rules.turn_limit=1", games=1, **QUICK)
    assert "A game lasts 1.0 turns on average." in repr(found)


def test_a_change_to_a_text_is_named_with_its_quotes():
    found = sim.compare(*DUEL, change={"cards.R-1.type": "ijin"}, games=1, **QUICK)
    assert found.summary["change"] == 'cards.R-1.type="ijin"'


def test_a_missing_option_or_a_bad_swap_is_named():
    with pytest.raises(sim.InputError, match="--target is missing"):
        sim.tune(*DUEL, vary="rules.guardians")
    with pytest.raises(sim.InputError, match="A swap is OUT, IN and COUNT"):
        sim.compare(*DUEL, swap=3)
    assert "--games takes a whole number" in tenbin("run", *DUEL, "--games=x").err
    assert "--target is missing" in tenbin("tune", *DUEL, "--vary=rules.guardians").err


def test_a_name_that_opens_a_translated_sentence_is_not_capitalised():
    subject = capitalised(WIN_RATE.of("red"))
    assert subject == subject.worded(str) == "The win rate of red"
    assert subject.worded(lambda text: text.replace("the win rate of {side}", "{side}!")) == "red!"
