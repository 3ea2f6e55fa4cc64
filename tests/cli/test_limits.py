"""Each limit that the docs state is the one in force, and input past it is refused unplayed."""

from pathlib import Path

import pytest
from running import tenbin

from sim.runner.game_runner import GameRunner

LIMITS = (Path(__file__).parents[2] / "docs/reference/limits.md").read_text(encoding="utf-8")
DUEL = "ijinden red blue"
DEEP = "when this enters: " + "(" * 13 + "draw 1" + ")" * 13
LONG = "when this enters: " + ", then ".join(["draw 1"] * 100)
TWO_SPANS = "--vary cards.R-1.power=1..80 --vary cards.R-2.power=1..80"


@pytest.mark.parametrize(
    ("command", "file", "limit"),
    [
        ("run ijinden red FILE", "#" * (8 * 2**20 + 1), "8 MB"),
        ("study FILE", "#" * (8 * 2**20 + 1), "8 MB"),
        ("run ijinden red FILE --allow-illegal", "10001 R-13", "10,000"),
        (f"run {DUEL} --set decks.1.R-13=10001", "", "10,000"),
        (
            f"run {DUEL} --cards FILE",
            f'[cards.X]\ntype = "ijin"\nlevel = 1\npower = 0\nabilities = ["{DEEP}"]',
            "12 deep",
        ),
        (
            f"run {DUEL} --cards FILE",
            f'[cards.X]\ntype = "ijin"\nlevel = 1\npower = 0\nabilities = ["{LONG}"]',
            "250 words",
        ),
        (f"sweep {DUEL} --vary cards.R-1.power=1..999999999", "", "5,000"),
        (f"sweep {DUEL} {TWO_SPANS}", "", "5,000"),
        (f"sweep {DUEL} --vary cards.R-1.power=1..21 -n 10000000", "", "200,000,000"),
        (f"compare {DUEL} --with green -n 10000001", "", "10,000,000"),
        ("matchups ijinden" + " red" * 101, "", "5,000"),
        ("run ijinden red --field FILE", "1 blue\n" * 1001, "1,000"),
        ("study FILE", "[[part]]\n" * 201, "200"),
    ],
    ids=lambda value: value[:30],
)
def test_input_past_a_limit_is_refused_before_any_game(command, file, limit, tmp_path, monkeypatch):
    monkeypatch.delattr(GameRunner, "play")
    (tmp_path / "file.txt").write_text(file)
    done = tenbin(*(tmp_path / "file.txt" if w == "FILE" else w for w in command.split()))
    assert done.status == 2
    assert limit in done.err
    assert limit in LIMITS


def test_too_many_tokens_end_a_game_as_a_timeout_and_are_not_capped(tmp_path):
    (tmp_path / "cards.toml").write_text('[cards.spirit]\ntype = "ijin"\nlevel = 1\npower = 0')
    swarm = "--set=cards.R-1.abilities=['when this enters: create 20000 \"spirit\" tokens']"
    options = ["--cards", tmp_path / "cards.toml", "-n4", "-j1", "--seed=1", "--json"]
    done = tenbin("run", *DUEL.split(), swarm, *options)
    assert done.json()["timeouts"] > 0 == done.json()["errors"]
    assert "cut off" in done.err
    assert "| Cards and tokens | 20,000 |" in LIMITS
