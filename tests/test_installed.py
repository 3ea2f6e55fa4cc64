"""The installed command, from an empty folder: it must need nothing of the checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import sim

pytestmark = pytest.mark.skipif(
    "site-packages" not in Path(sim.__file__).parts, reason="needs an installed wheel"
)


def tenbin(folder, *arguments):
    command = shutil.which("tenbin", path=Path(sys.executable).parent)
    done = subprocess.run([command, *arguments], cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(
    "players", ["ijinden red blue", "grid red white", "city elves soldiers vampires"]
)
def test_each_game_plays(tmp_path, players):
    summary = json.loads(tenbin(tmp_path, "run", *players.split(), "-n", "10", "--json"))
    assert (summary["games"], summary["errors"]) == (10, 0)
    assert summary["compiled"] or not os.environ.get("TENBIN_EXPECT_COMPILED")


def test_a_bundled_study_runs_and_has_a_report(tmp_path):
    tenbin(tmp_path, "study", "ijinden-starters", "-n", "4", "--out", "starters")
    report = tmp_path / "starters" / "report.html"
    report.unlink()
    tenbin(tmp_path, "report", "starters", "--lang", "ja")
    assert "イジンデンのスターター" in report.read_text(encoding="utf-8")
