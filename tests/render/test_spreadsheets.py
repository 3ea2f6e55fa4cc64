import csv
import errno
from pathlib import Path

import openpyxl
import pytest
from running import quick_run, snapshot, tenbin

import sim
from sim import InputError
from sim.render import spreadsheets

NAMES = ["織田信長", "2-9", "=1+1", "+2 Mace", "-x", "@home", ' =HYPERLINK("x")', "a,b\nc"]
SUMMARY = {"seed": 2**62 + 1, "turns": {"ci": [1.5, 2.5]}, "cards": [], "warnings": ["careful"]}
TABLES = {"cards": [{"name": name, "worth": -0.5, "note": None} for name in NAMES]}


def export(path, summary=SUMMARY, tables=TABLES, force=False):
    return spreadsheets.export(summary, tables, path, force)


def test_csv_is_marked_as_utf8_and_no_name_runs_as_a_formula(tmp_path):
    summary, cards = export(tmp_path / "tables")
    assert cards.read_bytes().startswith(b"\xef\xbb\xbfname,worth,note")
    with cards.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["name"] for row in rows] == [*NAMES[:2], *(f"'{n}" for n in NAMES[2:7]), NAMES[7]]
    assert {row["worth"] for row in rows} == {"-0.5"}
    assert "warning,careful" in summary.read_text(encoding="utf-8-sig")


def test_a_workbook_keeps_text_as_text_and_numbers_as_numbers(tmp_path):
    book = openpyxl.load_workbook(export(tmp_path / "result.xlsx")[0])
    names, worths, _ = book["cards"].iter_cols(min_row=2)
    assert [(cell.value, cell.data_type) for cell in names] == [(name, "s") for name in NAMES]
    assert {cell.value for cell in worths} == {-0.5}
    figures = dict(book["summary"].values)
    assert (figures["seed"], figures["turns.ci_high"]) == (str(2**62 + 1), 2.5)


@pytest.mark.parametrize("target", ["one.csv", "file/below"])
def test_a_target_that_cannot_hold_the_tables_is_refused(tmp_path, target):
    (tmp_path / "file").touch()
    with pytest.raises(InputError):
        export(tmp_path / target)


@pytest.mark.parametrize("name", ["book.xlsx", "folder"])
def test_a_file_that_differs_is_replaced_only_by_force(tmp_path, name):
    quick_run(games=2, out=tmp_path / "a")
    quick_run(games=4, out=tmp_path / "b")
    target = tmp_path / "exported" / name
    assert [tenbin("export", tmp_path / "a", target).status for _twice in "12"] == [0, 0]
    before = snapshot(target.parent)
    refused = tenbin("export", tmp_path / "b", target)
    assert (refused.status, snapshot(target.parent)) == (2, before)
    assert "--force" in refused.err
    assert tenbin("export", tmp_path / "b", target, "--force").status == 0
    assert snapshot(target.parent) != before
    assert sim.load(tmp_path / "a").export(target, force=True)
    assert snapshot(target.parent) == before


def test_one_results_tables_are_never_left_among_anothers(tmp_path):
    export(tmp_path)
    before = snapshot(tmp_path)
    with pytest.raises(InputError, match=r"cards\.csv is no table of this result"):
        export(tmp_path, tables={"sides": [{"wins": 1}]}, force=True)
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize(("name", "room"), [("book.xlsx", 0), ("folder", 1)])
def test_a_full_disk_leaves_the_old_export_whole(tmp_path, monkeypatch, name, room):
    export(tmp_path / name)
    before, write, written = snapshot(tmp_path), Path.write_bytes, []

    def fill_up(path, data):
        written.append(write(path, data[:10] if len(written) == room else data))
        if len(written) > room:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(InputError, match="No space left"):
        export(tmp_path / name, {"seed": 2}, force=True)
    assert snapshot(tmp_path) == before
