"""Passive players only draw, so the longer deck wins, and of two equal decks a fixed seat does."""

import numpy as np
import pytest
from running import QUICK, figures, quick_run, tenbin

import sim
from sim.engine.terms import DRAW, ERROR, NOBODY
from sim.runner.store.rows import Rows
from sim.runner.workers.jobs import Simulation

PASSIVE = QUICK | {"agent": "passive"}


@pytest.fixture(autouse=True)
def decks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "short": "40 R-13\nSideboard\n10 B-13",
        "middle": "44 R-13",
        "long": "54 R-13",
        "plan": "[short]\n+10 B-13",
        "field": "2 middle.txt\n1 long.txt",
    }
    for name, text in files.items():
        (tmp_path / f"{name}.txt").write_text(text)


def sided(*opponent, **options):
    options = PASSIVE | {"games": 6, "side_plan": "plan.txt"} | options
    return sim.run("ijinden", "short.txt", *opponent, **options)


def rates(row):
    return row["win_rate"], row["before_siding"], row["after_siding"]


def test_a_plan_that_turns_every_game_wins_every_match_two_to_one():
    result = sided("middle.txt")
    matches = result.summary["matches"]
    assert [rates(side) for side in matches["sides"]] == [(1, 0, 1), (0, 1, 0)]
    assert matches["sides"][0]["ci"] == pytest.approx([0.6097, 1], abs=1e-4)  # Wilson's, 6 of 6
    assert matches["scores"] == [{"won": 2, "lost": 1, "matches": 6, "share": 1}]
    assert (matches["favoured"], matches["count"], matches["games"]) == ("short", 6, 18)
    assert repr(result).startswith("short wins 100.0% (61.0% to 100.0%) of best-of-three matches")
    findings = result.findings()
    assert findings[0].startswith("short wins 100.0% (61.0% to 100.0%) of best-of-three matches")
    assert findings[2].startswith("Game 1: short wins 0.0%")
    assert result.plots[0] == "matches"


def test_game_2_is_begun_by_the_other_side_and_game_3_by_either():
    result = sim.run("ijinden", "a=middle.txt", "b=middle.txt", games=4, best_of=3, **PASSIVE)
    games = result.games.set_index(["point", "game"])
    played = [games.loc[taken] for taken in result.matches.games]
    assert ["".join(match["first"]) for match in played] == ["aba", "bab", "abb", "baa"]
    assert list(result.matches.winner) == [match.winner.iloc[-1] for match in played]


def test_a_field_is_weighted_and_given_by_opponent():
    matches = sided(field="field.txt").summary["matches"]
    by_opponent = [(row["name"], row["matches"], *rates(row)) for row in matches["opponents"]]
    assert by_opponent == [("middle", 4, 1, 0, 1), ("long", 2, 0, 0, 0)]
    assert rates(matches["sides"][0]) == pytest.approx((2 / 3, 0, 2 / 3))


def test_a_game_that_is_cut_off_is_nobodys_loss():
    longest = sided("middle.txt", games=2).summary["turns"]["max"]
    result = sided("middle.txt", set={"rules.turn_limit": longest + 1})
    matches = result.summary["matches"]
    assert (result.summary["timeouts"], matches["timeouts"], matches["unfinished"]) == (0, 12, 6)
    assert [(side["wins"], side["ci"]) for side in matches["sides"]] == [(0, [0, 1])] * 2
    assert matches["favoured"] is None
    assert "cannot tell which is stronger. 12 of 18 games were cut off." in repr(result)
    assert "6 of 6 matches stopped at a game that did not finish" in str(result.summary["warnings"])
    assert "12 of 18 games were cut off." in result.findings()
    assert any("6 of 6 matches stopped" in text for text in result.summary["warnings"])


def overrule(monkeypatch, status, size):
    """Gives this status to every game in which the first deck has `size` cards."""
    play = Simulation.play

    def overruled(simulation_of, *arguments):
        rows = play(simulation_of, *arguments)
        if len(simulation_of.spec.decks[0].cards) != size:
            return rows
        games = rows.games.copy()
        games["status"], games["winner"], games["ending"] = status, NOBODY, NOBODY
        errors = dict.fromkeys(games["game"].tolist(), "planted") if status == ERROR else {}
        return Rows(games, rows.turns, errors)

    monkeypatch.setattr(Simulation, "play", overruled)


def test_an_error_after_siding_gives_exit_status_1(monkeypatch):
    overrule(monkeypatch, ERROR, size=50)
    options = ["--side-plan=plan.txt", "--agent=passive", "-n2", "-j1", "--json"]
    done = tenbin("run", "ijinden", "short.txt", "middle.txt", *options)
    assert (done.status, done.json()["errors"], done.json()["matches"]["unfinished"]) == (1, 0, 2)
    assert "planted" in done.err


def test_a_drawn_game_counts_for_neither_side(monkeypatch):
    overrule(monkeypatch, DRAW, size=40)
    matches = sided("middle.txt", games=3).matches
    assert [(match.score, len(match.games)) for match in matches.itertuples()] == [("2-0", 3)] * 3


def test_the_usual_keys_are_those_of_a_plain_run_and_later_games_are_dealt_anew():
    result = quick_run(games=8, best_of=3)
    summary = figures(result.summary)
    del summary["matches"]
    assert summary == figures(quick_run(games=8).summary)
    before, after = (rows.decisions[:8] for _, rows in result.games.groupby("point", observed=True))
    assert not np.array_equal(before, after)


def test_matches_are_stored_extended_reloaded_and_replayed(tmp_path):
    (tmp_path / "plan.txt").write_text("-2 2-59\n+2 4-74\n[vs blue]\n-4 R-11\n+4 3-47")
    (tmp_path / "field.txt").write_text("2 red\n1 blue")

    def run(games, **options):
        return quick_run(
            "rs-colosseo", games=games, field="field.txt", side_plan="plan.txt", **options
        )

    run(3, out="out")
    extended, whole, loaded = run(7, out="out"), run(7, jobs=2), sim.load("out")
    assert figures(extended.summary) == figures(whole.summary) == figures(loaded.summary)
    assert loaded.matches.equals(whole.matches)
    for match in loaded.matches[1:3].itertuples():
        told = tenbin("replay", "out", match.match).out
        assert told.startswith(f"Match {match.match}")
        assert told.count("## Game") == len(match.games)
        assert loaded.replay(*match.games[1][::-1]) in told
        assert told.strip().endswith(f"wins the match: rs-colosseo {match.score} {match.table}.")
    (tmp_path / "plan.txt").write_text("-1 2-59\n+1 4-74")
    with pytest.raises(sim.InputError, match="another `side_plan`"):
        run(7, out="out")


def test_precision_is_of_the_matches():
    matches = sided("middle.txt", games=3, precision=0.01)
    assert any(text.startswith("3 matches give ±0.28") for text in matches.summary["warnings"])


def test_matchups_rank_decks_by_matches():
    decks = ("middle.txt", "short.txt")
    result = sim.matchups("ijinden", decks, games=2, side_plan="plan.txt", **PASSIVE)
    cells = {(row["name"], row["opponent"]): row for row in result.summary["matchups"]}
    assert rates(cells["short", "middle"]) == (1, 0, 1)
    assert rates(cells["middle", "short"]) == (0, 1, 0)
    assert rates(cells["short", "short"]) == (0.5, 0.5, 0.5)
    assert [row["name"] for row in result.summary["decks"]] == ["short", "middle"]
    assert result.findings()[0].startswith("Best of three: short wins 100.0%")
    assert result.replay(0, "middle vs short").endswith("short wins the match: middle 1-2 short.")


def test_a_study_file_plays_matches_against_a_field(tmp_path, monkeypatch):
    (tmp_path / "study.toml").write_text(
        'game = "ijinden"\nagent = "passive"\ngames = 6\nfield = "field.txt"\n[[part]]\n'
        'command = "matchups"\ndecks = ["short.txt"]\nbest_of = 3\nside_plan = "plan.txt"'
    )
    monkeypatch.chdir(tmp_path.parent)
    (part,) = sim.study(tmp_path / "study.toml", jobs=1, quiet=True).summary["parts"]
    assert [rates(row) for row in part["matchups"]] == [(1, 0, 1), (0, 0, 0)]


def test_any_duel_plays_matches():
    assert quick_run(game="grid", games=2, best_of=3).summary["matches"]["games"] == 6


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("run ijinden red blue --best-of 5", "is 1 or 3, not 5"),
        ("run ijinden red blue --best-of 1 --side-plan plan.txt", "Give --best-of 3"),
        ("run ijinden red blue --best-of 3 --skill-check", "for single games"),
        ("run ijinden red blue --side-plan plans.txt", "Did you mean 'plan.txt'"),
        ("run city elves --best-of 3", "are for duels"),
        ("matchups ijinden red blue --side-plan bare.txt", "line 1: with several decks"),
    ],
)
def test_bad_options(tmp_path, command, message):
    (tmp_path / "bare.txt").write_text("-1 R-4")
    done = tenbin(*command.split())
    assert done.status == 2
    assert message in done.err
