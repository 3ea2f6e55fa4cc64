import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from running import TENBIN, tenbin

RUN = ["run", "ijinden", "red", "blue", "--agent=random", "-n20"]


def test_run_prints_the_promised_json_and_nothing_else():
    done = tenbin(*RUN, "--seed=1", "--json")
    summary = done.json()
    assert done.status == 0
    assert summary.keys() >= {
        *("format", "game", "games", "seed", "compiled", "sides", "first_player", "draws"),
        *("timeouts", "errors", "turns", "decisions", "seconds", "warnings"),
    }
    assert (summary["format"], summary["game"], summary["games"]) == (1, "ijinden", 20)
    assert ("not compiled" in done.err) == (not summary["compiled"])


def test_a_stored_run_is_printed_plainly_replayed_and_exported(tmp_path):
    text = tenbin(*RUN, "--out", tmp_path / "out").out
    for expected in (
        "red wins",
        "seed ",
        "The first player wins",
        "How games end",
        "Tempo of blue",
    ):
        assert expected in text
    assert "\x1b" not in text and "…" not in text
    assert "Won by" in tenbin("replay", tmp_path / "out", 3).out
    assert tenbin("export", tmp_path / "out", tmp_path / "csv").status == 0
    assert (tmp_path / "csv" / "sides.csv").exists()


def test_each_deck_can_have_its_own_agent():
    agents = ["--agent=passive", "--agent=heuristic"]
    assert (
        tenbin("run", "ijinden", "red", "red", *agents, "-n6", "--json").json()["sides"][1]["wins"]
        == 6
    )


def test_check_lists_the_cards_of_an_illegal_deck_and_exits_1(tmp_path):
    (tmp_path / "five.txt").write_text("5 R-1\n35 R-13\n")
    done = tenbin("check", "ijinden", tmp_path / "five.txt", "--json")
    assert (done.status, done.json()["legal"], len(done.json()["problems"])) == (1, False, 1)
    assert [(card["count"], card["support"]) for card in done.json()["cards"]] == [
        (5, "full"),
        (35, "full"),
    ]
    legal = tenbin("check", "ijinden", "red")
    assert (legal.status, legal.out.split(",")[0]) == (0, "red is legal")


def test_an_illegal_deck_plays_only_when_allowed_and_says_so(tmp_path):
    (tmp_path / "short.txt").write_text("30 R-13\n")
    command = ["run", "ijinden", tmp_path / "short.txt", "red", "-n2", "--json"]
    assert tenbin(*command).status == 2
    assert "illegal" in tenbin(*command, "--allow-illegal").json()["warnings"][0]


def test_list_and_cards_show_what_there_is():
    (game,) = tenbin("list", "ijinden", "--json").json()["games"]
    assert {knob["knob"]: knob["default"] for knob in game["knobs"]}["rules.guardians"] == 4
    assert {"red", "blue", "green"} <= set(game["decks"])
    assert "heuristic" in tenbin("list").out
    assert "draw" in tenbin("list", "ijinden", "--words").out
    card = tenbin("cards", "show", "ijinden", "R-4", "--json").json()
    assert "R-4" in tenbin("cards", "search", "ijinden", card["name"]).out


@pytest.mark.parametrize(
    ("game", "card"), [("ijinden", "R-4"), ("grid", "plague-crow"), ("city", "Goblin Piledriver")]
)
def test_a_shown_card_can_be_copied_into_a_card_file(game, card, tmp_path):
    shown = tenbin("cards", "show", game, card).out
    (tmp_path / "mine.toml").write_text(re.sub(r"power = \d+", "power = 7", shown), "utf-8")
    bundled, edited = (
        tenbin("cards", "show", game, card, "--json", *more).json()
        for more in ([], ["--cards", tmp_path / "mine.toml"])
    )
    assert edited == bundled | {"power": 7}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "ijindn", "red", "blue"], "Did you mean 'ijinden'"),
        (["run", "ijinden", "red", "bleu"], "Did you mean 'blue'"),
        (["run", "ijinden", "rde.txt", "blue"], "'red'?"),
        (["run", "ijinden", "red"], "takes two decks"),
        ([*RUN, "--field=field.txt"], "second deck's place"),
        (["run", "ijinden", "red", "--field=missing.txt"], "no such file"),
        ([*RUN, "--enemy=red"], "no enemy"),
        ([*RUN, "--agent=random", "--agent=random"], "once for each of the 2 decks"),
        ([*RUN, "--agent=heurstic"], "Did you mean 'heuristic'"),
        ([*RUN, "--set=rules.gardians=3"], "Did you mean 'guardians'"),
        ([*RUN, "-n0"], "--games must be"),
        ([*RUN, "-n10000000000"], "--games must be"),
        ([*RUN, "-j0"], "--jobs must be"),
        ([*RUN, "--seed=-1"], "--seed must be"),
        ([*RUN, "--precision=1"], "give 0.01"),
        ([*RUN, "--precision=nan"], "give 0.01"),
        ([*RUN, "--events"], "Add --out"),
        ([*RUN, "-n2.5"], "--games takes a whole number"),
        ([*RUN, "--precision=fine"], "--precision takes a number"),
        ([*RUN, "--gmes=2"], "Did you mean '--games'"),
        ([*RUN, "--seed"], "--seed lacks its value"),
        (["rn"], "Did you mean 'run'"),
        (["tune", *RUN[1:]], "--vary is missing"),
        (["compare", *RUN[1:], "--swap", "R-1", "R-2", "--json"], "takes OUT IN COUNT"),
        (["run", "city", "elves", "--enemy=sky-raid", "--enemy=goblin-army"], "one --enemy"),
        (["check", "ijinden", "red", "blue"], "no more words, such as 'blue'"),
        (["replay", "nowhere", "0"], "is no folder"),
        (["cards", "show", "ijinden", "R-100"], "Did you mean"),
    ],
)
def test_bad_input_gets_one_message_and_exit_2(arguments, message):
    done = tenbin(*arguments)
    assert (done.status, done.out, done.err.count("Error:")) == (2, "", 1)
    assert message in done.err


@pytest.mark.parametrize(
    ("arguments", "spared"),
    [
        (["--help"], {"pandas", "matplotlib", "numpy", "scipy"}),
        (["check", "city", "elves"], {"pandas", "matplotlib", "numpy", "scipy"}),
        ([*RUN[:-1], "-n600"], {"pandas", "matplotlib", "scipy", "pyarrow"}),
    ],
)
def test_slow_libraries_stay_off_the_quick_paths(arguments, spared):
    command = [sys.executable, "-P", "-X", "importtime", "-m", "sim", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & spared


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_to_a_full_disk_gets_one_message_and_exit_3():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*TENBIN, "--version"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr.count(b"\n")) == (3, 1)
    assert b"No space left" in done.stderr


ESCAPES = "\x1b[2J\x9b\r\u202e"


def test_no_name_commands_the_terminal(tmp_path):
    name = f"Odd{ESCAPES}One"
    fields = 'type = "ijin"\ncolor = "red"\nlevel = 1\npower = 1000\nunmodelled = ["all"]'
    (tmp_path / "odd.toml").write_text(f"[cards.odd]\nname = {json.dumps(name)}\n{fields}")
    (tmp_path / "deck.txt").write_text("4 odd\n36 R-13")
    cards, deck = ["--cards", tmp_path / "odd.toml"], tmp_path / "deck.txt"
    run = ["run", "ijinden", deck, "red", "-n2", "--no-stand-ins", "--out", tmp_path / "out"]
    shown = {}
    for label, words in {
        "run": [*run, "--seed=1", *cards],
        "json": [*run, *cards, "--json"],
        "error": [*run, *cards, "--strict"],
        "replay": ["replay", tmp_path / "out", 0],
        "check": ["check", "ijinden", deck, *cards],
        "search": ["cards", "search", "ijinden", "odd", *cards],
        "show": ["cards", "show", "ijinden", "odd", *cards],
    }.items():
        shown[label] = done = tenbin(*words)
        assert "Odd\\u001b[2J" in done.out + done.err, label
        assert not set(done.out + done.err) & (set(ESCAPES) - set("[2J")), label
    assert shown["json"].json()["unmodelled"][0]["name"] == name
    assert tomllib.loads(shown["show"].out)["cards"]["odd"]["name"] == name
