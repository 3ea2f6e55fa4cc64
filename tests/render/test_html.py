import base64
import io
import re
import shlex
import shutil
from html import unescape
from html.parser import HTMLParser
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont
from reported import DUEL, FORMULA, KINDS, SCRIPT, result, rewritten
from running import QUICK, figures, quick_run, tenbin

import sim
from sim.engine.replay.story import Replay
from sim.render.plots import figures as pictures


@pytest.fixture
def undrawn(monkeypatch):
    """Plots and replays take most of a report's time, and have their own tests."""
    monkeypatch.setattr(pictures, "svg", lambda plot: b"")
    monkeypatch.setattr(sim.Result, "_highlights", lambda result, *kinds: Replay("", ()))


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.source, self.tags, self.addresses = Path(path).read_text("utf-8"), set(), []
        self.feed(self.source)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def texts(self, pattern):
        found = re.findall(pattern, self.source, re.S)
        return [unescape(re.sub("<[^>]*>", "", text)) for text in found]

    def embedded(self, kind):
        found = re.findall(rf"data:{re.escape(kind)};base64,([\w+/=]+)", unescape(self.source))
        return [base64.b64decode(text) for text in found]


def test_the_report_is_one_file_in_which_names_stay_text(tmp_path):
    decks = f"{FORMULA}=red", "織田=blue"
    found = sim.matchups(
        "ijinden", decks, games=2, out=tmp_path, lang="ja", **QUICK | {"report": 1}
    )
    page = Page(tmp_path / "report.html")
    assert all(address.startswith(("data:", "#")) for address in page.addresses)
    assert re.findall(r"url\((?!data:)|@import|https?:", page.source) == []
    drawings = page.embedded("image/svg+xml")
    assert len(drawings) == len(found.plots)
    for picture in drawings:
        assert re.findall(rb'<text|<script|href="(?!#|data:)', picture) == []
    (font,) = page.embedded("font/woff")
    japanese = {ord(character) for character in page.source if character >= "\u3000"}
    assert ord("織") in japanese
    assert japanese <= TTFont(io.BytesIO(font)).getBestCmap().keys()
    assert len(page.source) < 300_000


def test_markup_in_a_name_or_a_warning_is_escaped(tmp_path, undrawn):
    found = rewritten("compare", change=SCRIPT, side=SCRIPT, warnings=[SCRIPT])
    page = Page(found.report(tmp_path / "a.html"))
    assert "script" not in page.tags
    assert SCRIPT in page.texts('<p class="headline">(.*?)</p>')[0]
    assert "<script" not in found._repr_html_()


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_opens_with_its_findings(kind, tmp_path, undrawn):
    page = Page(result(kind).report(tmp_path / "a.html"))
    (opening,) = page.texts('<div class="findings">(.*?)</div>')
    assert all(sentence in opening for sentence in result(kind).findings())
    assert "None" not in page.texts("<body>(.*)")[0]
    assert "<table>" in result(kind)._repr_html_()


def test_what_weakens_the_answer_is_in_the_headline(tmp_path, undrawn):
    summary = result("troubled").summary
    sides = [summary["sides"][0] | {"modelled": 0.9}, summary["sides"][1]]
    page = Page(rewritten("troubled", sides=sides, errors=1).report(tmp_path / "a.html"))
    assert page.texts('<p class="caution">(.*?)</p>') == [
        "Only 90.0% of the cards of $x^$ are fully modelled, so the real game may differ.",
        "$x^$ is not a legal deck.",
        f"{summary['timeouts']} of 10 games were cut off.",
        "1 of 10 games raised an error.",
    ]


def test_the_card_has_the_schedule_that_reaches_the_target(tmp_path, undrawn):
    options = {"vary": "rules.reveal_divisor=1..2", "target": 0.5, "games": 2, "set": "players=2"}
    tuning = sim.tune("city", "elves", "soldiers", "dragons", **options, **QUICK)

    def card(**summary):
        tuning.summary.update(summary)
        page = Page(tuning.report(tmp_path / "a.html"))
        return page.texts('"card">\\s*<h3>(.*?)</h3>'), page.texts('"count[^>]*>(.*?)</td>')

    schedule = tuning.summary["schedule"] | {"counts": [1, 2, 3, 4], "usual_turns": 3}
    assert card(reached=True, alternatives=[], unplayable=[], schedule=schedule) == (
        ["City Defense · goblin-army"],
        ["1", "2", "3", f"t ÷ {tuning.summary['value']:g}"],
    )
    assert card(reached=False)[0][0].endswith("Off target")
    other = tuning.summary | {"reached": True, "schedule": schedule | {"counts": [7, 8, 9]}}
    title, counts = card(alternatives=[other], modelled={"city": 0.5})
    assert (title, counts[:3]) == (["City Defense · goblin-army Provisional"], ["7", "8", "9"])


def test_a_report_says_who_played_and_what_was_changed(tmp_path, undrawn):
    source = Page(result("team").report(tmp_path / "a.html")).source
    assert "Decks: elves, soldiers, dragons. Against: goblin-army. Changed: players=2." in source


def test_a_skill_check_is_told_with_the_findings(tmp_path, undrawn):
    levels = [
        {
            "agent": agent,
            "games": 900,
            "value": rate,
            "ci": [rate - 0.03, rate + 0.03],
            "verdict": v,
        }
        for agent, rate, v in [("careless", 0.4, "fails"), ("search", 0.6, "holds")]
    ]
    check = {"metric": "win_rate", "claim": "above", "reference": 0.5, "margin": 0.02}
    checks = [check | {"verdict": "fails", "levels": levels}]
    section = {"verdict": "fails", "timeouts": 0, "errors": 0, "checks": checks}
    found = rewritten("run", skill_check=section)
    page = Page(found.report(tmp_path / "a.html"))
    assert "that the win rate of red is above 50.0% fails with careless play" in page.source
    assert page.texts('"caution">(.*?)</p>') == ["The answer depends on how well people play."]
    assert "skill_win_rate" in found.plots


@pytest.mark.parametrize(
    ("call", "options"),
    [
        (sim.run, {"set": {"rules.mulligan": False}, "agent": ["random", "passive"]}),
        (sim.compare, {"change": [("rules.guardians", 2)], "swap": ("R-1", "R-2", 1)}),
        (sim.sweep, {"vary": {"rules.guardians": iter([1, 3])}, "metric": "turns"}),
    ],
)
def test_the_command_in_a_report_gives_the_same_figures(call, options, tmp_path, undrawn):
    found = call("ijinden", "my deck=red", "blue", games=4, **QUICK | {"seed": None} | options)
    (command,) = Page(found.report(tmp_path / "a.html")).texts("<pre>(.*?)</pre>")
    again = tenbin(*shlex.split(command)[1:], "-j1", "--json").json()
    assert figures(again) == figures(found.summary)


def test_report_needs_no_rows_and_writes_the_same_page_again(tmp_path, undrawn):
    file = tmp_path / "report.html"
    assert tenbin("run", *DUEL, "-n2", "-j1", "--out", tmp_path).status == 0
    first = file.read_bytes()
    for rows in ("games", "turns"):
        shutil.rmtree(tmp_path / rows)
    assert tenbin("report", tmp_path, "--lang", "ja").out == f"{file}\n"
    assert '<html lang="ja">' in file.read_text("utf-8")
    tenbin("report", tmp_path)
    assert file.read_bytes() == first


def test_a_report_of_fewer_games_does_not_outlive_them(tmp_path, undrawn):
    quick_run(games=2, out=tmp_path, report=True)
    quick_run(games=4, out=tmp_path, report=False)
    assert not (tmp_path / "report.html").exists()


def test_a_study_has_one_report_with_each_part(tmp_path, undrawn):
    file, out = tmp_path / "s.toml", tmp_path / "out"
    head = 'game = "ijinden"\ndecks = ["red", "blue"]\nagent = "random"\nseed = 5\n'
    file.write_text(head + "".join(f'[[part]]\nname = "{n}"\ncommand = "run"\n' for n in "ab"))
    for part, games in (("a", 2), ("b", 4)):
        assert tenbin("study", file, "--only", part, "-n", games, "-j1", "--out", out).status == 0
    commands = Page(out / "report.html").texts("<pre>.*?(--only.*?)</pre>")
    assert commands == ["--only a --games 2 --seed 5", "--only b --games 4 --seed 5"]
    assert "b/lengths" in sim.load(out).plots


def test_a_study_sets_its_round_robins_side_by_side(tmp_path, undrawn):
    file = tmp_path / "s.toml"
    head = 'game = "ijinden"\ndecks = ["red", "blue"]\nagent = "random"\nseed = 5\n'
    file.write_text(head + "".join(f'[[part]]\nname = "{n}"\ncommand = "matchups"\n' for n in "ab"))
    study = sim.study(file, games=4, jobs=1, quiet=True)
    study["b"].summary["spread"] = {"value": 0.25, "ci": [0.125, 0.5]}
    cells = Page(study.report(tmp_path / "a.html")).texts("<td.*?</td>")
    ranked = list(study["b"].tables["decks"].name)
    assert cells[6:10] == ["b", *ranked, "25.0 points (12.5 to 50.0)"]
    assert cells[11].startswith(f"{study['b'].games.turns.mean():.2f} turns")


def test_a_result_of_the_first_format_has_a_report(tmp_path, undrawn):
    stored = sim.load(Path(__file__).parents[1] / "runner" / "format-1")
    assert "The command was not recorded" in Page(stored.report(tmp_path / "a.html")).source


def test_bad_requests_are_refused_before_any_game(tmp_path, undrawn):
    refused = tenbin("run", *DUEL, "--lang", "fr", "--out", tmp_path / "out")
    assert (refused.status, refused.err) == (2, "Error: --lang is en or ja, not 'fr'.\n")
    assert not (tmp_path / "out").exists()
    assert tenbin("report", tmp_path).status == 2
    with pytest.raises(sim.InputError, match="Name the file"):
        result("run").report()
    with pytest.raises(sim.InputError, match="Cannot write"):
        result("run").report(tmp_path)
