import errno
import gc
import json
import os
from pathlib import Path

import pandas as pd
import pytest
from running import builder_and_spec, figures, quick_run, snapshot

import sim
from sim import InputError, RunError
from sim.games.ijinden import game as ijinden
from sim.runner.game_runner import open_runner
from sim.runner.store.folder import Folder


@pytest.fixture
def out(tmp_path):
    quick_run(games=10, out=tmp_path / "out")
    return tmp_path / "out"


def test_a_larger_count_extends_and_gives_what_one_run_gives(out):
    old_parts = snapshot(out / "games")
    extended, whole = quick_run(games=120, out=out, seed=None), quick_run(games=120)
    assert figures(extended.summary) == figures(whole.summary)
    assert old_parts.items() < snapshot(out / "games").items()
    for table in ("games", "turns"):
        pd.testing.assert_frame_equal(pd.read_parquet(out / table), getattr(whole, table))


def test_a_smaller_count_answers_for_the_first_games_and_keeps_the_rest(out):
    result = quick_run(games=4, out=out)
    assert figures(result.summary) == figures(quick_run(games=4).summary)
    assert "holds more games" in result.summary["warnings"][-1]
    assert (len(result.games), len(pd.read_parquet(out / "games"))) == (4, 10)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seed": 2}, "seed 1"),
        ({"agent": "passive"}, "other agents"),
        ({"set": "rules.guardians=3"}, "other rules"),
        ({"set": "cards.R-1.power=1"}, "other cards"),
        ({"set": "decks.1.R-1=3"}, "other decks"),
        ({"events": True}, "no --events"),
    ],
)
def test_another_study_is_refused_and_left_untouched(out, options, message):
    before = snapshot(out)
    with pytest.raises(InputError, match=message):
        quick_run(out=out, **options)
    assert snapshot(out) == before


@pytest.mark.parametrize("name", ["notes.txt", "manifest.json", ".bashrc"])
def test_other_files_are_refused_and_left_untouched(tmp_path, name):
    (tmp_path / name).write_text('{"format": 1}')
    before = snapshot(tmp_path)
    with pytest.raises(InputError, match="holds other files"):
        quick_run(out=tmp_path)
    with pytest.raises(InputError, match="is a file"):
        quick_run(out=tmp_path / name)
    with pytest.raises(InputError, match="--out"):
        quick_run(out=tmp_path / name / "below")
    assert snapshot(tmp_path) == before


def test_a_run_in_progress_is_refused_and_left_untouched(tmp_path):
    with open_runner("run", builder_and_spec()[1], folder=Folder(tmp_path), seed=1):
        before = snapshot(tmp_path)
        with pytest.raises(InputError, match="Another run"):
            quick_run(out=tmp_path)
        with pytest.raises(InputError, match="has not finished"):
            sim.load(tmp_path)
        assert snapshot(tmp_path) == before


@pytest.mark.parametrize("writes", range(7))
def test_a_disk_that_fills_at_any_write_loses_nothing(tmp_path, monkeypatch, writes):
    left = iter(range(writes))

    def fsync(_):
        if next(left, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        with pytest.raises(RunError, match="No space left"):
            quick_run(games=6, out=tmp_path)
    resumed, whole = quick_run(games=8, out=tmp_path), quick_run(games=8)
    assert figures(resumed.summary) == figures(whole.summary)
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / "turns"), whole.turns)


def test_a_damaged_part_is_named_with_its_cure(out):
    (part,) = (out / "games").iterdir()
    part.write_bytes(part.read_bytes()[:100])
    with pytest.raises(InputError, match=f"Delete .*{part.name}"):
        quick_run(games=10, out=out)
    part.unlink()
    assert len(quick_run(games=10, out=out).games) == 10


def test_another_version_of_the_rules_opens_and_replays_but_is_not_extended(out, monkeypatch):
    replay = sim.load(out).replay(0)
    monkeypatch.setitem(vars(ijinden.GAME), "version", ijinden.GAME.version + 1)
    result = sim.load(out)
    assert len(result.games) == 10
    assert result.replay(0) == replay
    with pytest.raises(InputError, match="of the rules and agents"):
        quick_run(out=out)


def test_play_that_changed_is_not_replayed(out):
    point = Folder(out).points()["base"]
    point.spec["agents"] = ["passive", "passive"]
    Folder(out).write_point(point)
    with pytest.raises(InputError, match="no longer play out"):
        sim.load(out).replay(5)


def test_a_later_format_asks_for_an_upgrade(out):
    (out / "manifest.json").write_text(json.dumps({"format": 99, "tenbin": "9.0"}))
    with pytest.raises(InputError, match="Upgrade"):
        sim.load(out)


def test_a_result_of_format_1_still_opens(tmp_path):
    stored = Folder(Path(__file__).parent / "format-1")
    result = sim.load(stored.path)
    wins = [side["wins"] for side in result.summary["sides"]]
    assert wins == [(result.games.winner == name).sum() for name in ("red", "blue")]
    assert sum(wins) == stored.tally(0).games == 6
    assert len(result.turns) == result.games.turns.sum()
    assert set(result.events.game) == set(range(6))
    assert "Tempo of red" in repr(result)
    assert result.export(tmp_path / "old.xlsx")[0].exists()


def test_a_study_that_is_refused_before_its_first_game_leaves_the_folder_free(tmp_path):
    with (
        pytest.raises(InputError, match="no such knob"),
        open_runner("sweep", builder_and_spec()[1], folder=Folder(tmp_path)) as runner,
    ):
        runner.point("first", builder_and_spec()[1])
        raise InputError("no such knob")
    assert quick_run(games=2, out=tmp_path).summary["games"] == 2


def test_rows_kept_without_a_folder_go_with_their_result():
    result = quick_run(games=2)
    scratch = result._folder.path
    assert scratch.exists()
    del result
    gc.collect()
    assert not scratch.exists()
