"""Each command speaks Japanese when asked, and its JSON stays as it is."""

import json
import re
import tomllib
from pathlib import Path

import pytest
from running import figures, tenbin

import sim
from sim.cli.app import app

PLAY = "--agent random -n 4 -j 1 --seed 1"
JAPANESE = re.compile("[ぁ-んァ-ヶ一-龠]")
ENGLISH = re.compile(r"(?<![\w-])(the|is|are|and|of|to|with)(?![\w-])")
COMMANDS = [
    *([each.name] for each in app.registered_commands),
    *(
        [group.name, each.name]
        for group in app.registered_groups
        for each in group.typer_instance.registered_commands
    ),
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def in_japanese(command, status=0):
    done = tenbin(*command.split(), "--lang", "ja")
    assert done.status == status, done.err
    text = done.out + done.err
    assert JAPANESE.search(text)
    assert not ENGLISH.search(text), text
    return text


@pytest.mark.parametrize("words", [[], ["cards"], ["new"], *COMMANDS], ids=" ".join)
def test_help(words):
    assert in_japanese(" ".join([*words, "--help"])).startswith("使い方：tenbin")


@pytest.mark.parametrize(
    "command",
    [
        "--version",
        "list",
        "check ijinden red",
        "cards search grid no-such-card",
        f"run grid red blue {PLAY}",
        f"compare ijinden red blue --change rules.guardians=5 {PLAY}",
        f"sweep ijinden red blue --vary rules.guardians=3,4 {PLAY}",
        f"tune ijinden red blue --vary rules.guardians=3..4 --target 0.5 {PLAY}",
        f"matchups ijinden red blue {PLAY}",
        f"impact ijinden red blue {PLAY}",
    ],
)
def test_answers(command):
    in_japanese(command)


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("rnu", "rnu というコマンドはありません。'run' の間違いではありませんか？"),
        ("run ijinden red blue -n x", "--games には整数を指定してください。"),
        ("run ijinden red blue --set rules.guardians=99", "指定できる値：0以上40以下の整数。"),
        ("check ijinden none.txt", "'none.txt' はファイルでも同梱のデッキでもありません。"),
        ("report nowhere", "nowhere というフォルダーはありません。"),
        ("replay nowhere 0", "nowhere というフォルダーはありません。"),
        ("export nowhere a.xlsx", "nowhere というフォルダーはありません。"),
        ("cards import none.json", "ファイルが見つかりません。"),
    ],
)
def test_errors(command, expected):
    assert expected in in_japanese(command, status=2)


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "ja_JP.UTF-8"}, "使い方"),
        ({"LANG": "ja_JP.UTF-8", "LC_ALL": "C"}, "Usage"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "ja:en"}, "使い方"),
        ({"LANG": "fr_FR.UTF-8"}, "Usage"),
    ],
)
def test_the_locale_gives_the_default(monkeypatch, variables, expected):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert tenbin("--help").out.startswith(expected)
    assert tenbin("--help", "--lang=en").out.startswith("Usage")


def test_a_warning_is_whole_in_a_stored_report_and_english_in_json():
    Path("mine.txt").write_text("My burn deck\n4 R-1\n36 R-13\n")
    command = f"run ijinden mine.txt blue --allow-illegal {PLAY} --json".split()
    english = tenbin(*command, "--out", "out").json()
    done = tenbin(*command, "--lang", "ja")
    assert figures(done.json()) == figures(english)
    assert done.json()["warnings"] == english["warnings"]
    warning = "はカード名ではないため、表題とみなしました。"
    assert f"mine.txt の1行目：'My burn deck' {warning}" in done.err
    tenbin("report", "out", "--lang", "ja")
    page = Path("out/report.html").read_text("utf-8")
    assert warning in page
    assert "is no card" not in page


@pytest.mark.parametrize("command", ["list", "check city elves", "cards show ijinden R-1"])
def test_json_has_no_language(command):
    words = [*command.split(), "--json"]
    assert tenbin(*words, "--lang", "ja").out == tenbin(*words).out


def test_a_decks_name_is_not_capitalised_where_it_opens_a_sentence():
    text = in_japanese(f"compare ijinden red blue --change rules.guardians=5 {PLAY}")
    assert "\nredの勝率は" in text
    assert "Red" not in text


@pytest.mark.parametrize("kind", ["study", "enemy", "cards"])
def test_a_new_file_differs_only_in_its_comments_and_questions(kind):
    def settings(text):
        text = re.sub(r"(?m)^(title|question) = .*", "", text)
        return tomllib.loads(text), re.findall(r"(?m)^# (?:\w+ = |\[\[).*", text)

    assert tenbin("new", kind, *["grid"] * (kind == "cards"), "a.toml", "--lang", "ja").status == 0
    text = Path("a.toml").read_text("utf-8")
    assert settings(text) == settings(tenbin("new", kind, *["grid"] * (kind == "cards")).out)
    assert JAPANESE.search(text.splitlines()[0])


def test_only_a_bundled_studys_title_and_questions_are_translated():
    text = in_japanese("study maryoku-count --only blue -n 1 -j 1")
    assert "デッキにマリョクは何枚必要か" in text
    assert "青の場合" in text
    Path("mine.toml").write_text(
        'title = "Cards"\ngame = "ijinden"\ndecks = ["red", "blue"]\nagent = "random"\n'
        '[[part]]\ncommand = "run"\nquestion = "And with three?"\n'
    )
    text = str(sim.study("mine.toml", games=2, jobs=1, quiet=True, lang="ja"))
    assert text.startswith("Cards\n")
    assert "And with three?" in text


def test_why_a_magic_card_is_not_modelled_is_translated_and_its_text_is_not():
    card = {"object": "card", "name": "Pincer", "layout": "normal", "mana_cost": "{1}"}
    card |= {"type_line": "Artifact", "oracle_text": "{9}: Pincer juggles."}
    Path("data.json").write_text(json.dumps([card]))
    Path("mine.txt").write_text("1 Pincer\n9 Mountain\n")
    options = ["--cards", "data.json", "--lang", "ja"]
    checked = tenbin("check", "city", "mine.txt", "--as-enemy", *options).out
    tenbin(*f"run city elves --enemy mine.txt --out out {PLAY}".split(), *options)
    for text in (checked, str(sim.load("out", lang="ja"))):
        assert "Pincer juggles." in text
        assert "対応していません" in text
        assert "not known" not in text
