import csv

import openpyxl
import pytest

from sim import InputError
from sim.report.export import export
from sim.runner.answer import Answer

NAMES = ["織田信長", "2-9", "=1+1", "+2 Mace", "-x", "@home", ' =HYPERLINK("x")', "a,b\nc"]
SUMMARY = {"seed": 2**62 + 1, "turns": {"ci": [1.5, 2.5]}, "cards": [], "warnings": ["careful"]}
ANSWER = Answer(
    None, SUMMARY, {"cards": [{"name": n, "worth": -0.5, "note": None} for n in NAMES]}, {}
)


def test_csv_is_marked_as_utf8_and_no_name_runs_as_a_formula(tmp_path):
    summary, cards = export(ANSWER, tmp_path / "tables")
    assert cards.read_bytes().startswith(b"\xef\xbb\xbfname,worth,note")
    with cards.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["name"] for row in rows] == [*NAMES[:2], *(f"'{n}" for n in NAMES[2:7]), NAMES[7]]
    assert {row["worth"] for row in rows} == {"-0.5"}
    assert "warning,careful" in summary.read_text(encoding="utf-8-sig")


def test_a_workbook_keeps_text_as_text_and_numbers_as_numbers(tmp_path):
    book = openpyxl.load_workbook(export(ANSWER, tmp_path / "result.xlsx")[0])
    names, worths, _ = book["cards"].iter_cols(min_row=2)
    assert [(cell.value, cell.data_type) for cell in names] == [(name, "s") for name in NAMES]
    assert {cell.value for cell in worths} == {-0.5}
    figures = dict(book["summary"].values)
    assert (figures["seed"], figures["turns.ci_high"]) == (str(2**62 + 1), 2.5)


@pytest.mark.parametrize("target", ["one.csv", "file/below"])
def test_a_target_that_cannot_hold_the_tables_is_refused(tmp_path, target):
    (tmp_path / "file").touch()
    with pytest.raises(InputError):
        export(ANSWER, tmp_path / target)
