import json
import re
import runpy
from pathlib import Path

import nbformat
import pytest

FOLDER = Path(__file__).parents[2] / "notebooks"
RERUN = runpy.run_path(FOLDER / "rerun.py")
NOTEBOOKS = pytest.mark.parametrize("path", sorted(FOLDER.glob("*.ipynb")), ids=lambda p: p.stem)


def outputs(notebook):
    return [output for cell in notebook["cells"] for output in cell.get("outputs", [])]


@NOTEBOOKS
def test_a_notebook_runs_to_its_conclusion_with_few_games(path, monkeypatch):
    monkeypatch.setenv("NOTEBOOK_GAMES", "4")
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    shown = outputs(RERUN["execute"](path))
    assert any("image/png" in output.get("data", {}) for output in shown)
    assert "cannot" in shown[-1]["data"]["text/markdown"], "four games settle nothing"


@NOTEBOOKS
def test_a_notebook_is_kept_small_and_with_clean_outputs(path):
    text = path.read_text(encoding="utf-8")
    notebook = json.loads(text)
    counts = [cell["execution_count"] for cell in notebook["cells"] if cell["cell_type"] == "code"]
    assert counts == list(range(1, len(counts) + 1))
    assert {output["output_type"] for output in outputs(notebook)} <= {
        "display_data",
        "execute_result",
    }
    assert not re.search(r"\W/(tmp|home|Users|usr)/\w+/", text)
    assert len(text) < 400_000


def test_the_pictures_in_the_docs_are_those_of_the_notebooks():
    drawn = {}
    for path in FOLDER.glob("*.ipynb"):
        drawn |= RERUN["pictures"](nbformat.read(path, as_version=4))
    assert drawn
    assert drawn == {file.name: file.read_bytes() for file in RERUN["IMAGES"].iterdir()}
