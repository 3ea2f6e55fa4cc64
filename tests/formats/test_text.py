from datetime import date

import openpyxl
import pytest

from sim.engine.errors import InputError
from sim.formats.text import decode, read_pages, read_text

JAPANESE = ["utf-8", "cp932", "euc_jp", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize(
    ("text", "encodings"),
    [
        ("1 伊能忠敬\n", JAPANESE),
        ("3 藤原頼通\n1 スピリットアウェイ\n4 岡田以蔵 (第5弾)\n", JAPANESE),
        ("枚数,名前\n2,Maggot Carrier\n4,Head Games\n3,Crookshank Kobolds\n", JAPANESE),
        ("3 Ring of Ma'rûf\n1 Lim-Dûl’s Vault\n", ["utf-8", "cp1252", "utf-16-le"]),
        ("# Wizards® · 2026\n4 Forest\n", ["utf-8", "utf-8-sig"]),
        ("4 ｽﾄｰﾑ\n", ["utf-8", "utf-16"]),
    ],
)
def test_short_lists_are_read_in_every_encoding(text, encodings):
    for encoding in encodings:
        assert decode(text.encode(encoding), "f") == text, encoding


def test_a_workbook_reads_as_it_is_shown_and_a_line_is_a_row(tmp_path):
    rows = [[], [None, 4.0, 'Kong, "X"'], [None, 0.1 + 0.2, "a\nb", date(2026, 1, 2), '"q"']]
    text = read_text(workbook(tmp_path / "a.xlsx", deck=rows))
    assert text == '\n4\tKong, "X"\n0.3\ta¶b\t2026-01-02\t"""q"""\n'


def test_no_sheet_of_a_workbook_is_lost(tmp_path):
    path = workbook(tmp_path / "a.xlsx", main=[[4, "Forest"]], side=[[1, "Fog"]])
    assert read_pages(path) == {"main": "4\tForest\n", "side": "1\tFog\n"}
    with pytest.raises(InputError, match=r"several filled sheets \(main, side\)"):
        read_text(path)


def test_what_is_no_text_and_no_workbook_is_refused(tmp_path):
    whole = workbook(tmp_path / "a.xlsx", main=[[4, "Forest"]]).read_bytes()
    with pytest.raises(InputError, match="cannot be opened as a workbook"):
        decode(whole[:900], "f")
    with pytest.raises(InputError, match="not text"):
        decode(bytes(range(256)) * 9 + b"\xff", "f")


def test_merged_cells_and_errors_are_not_blanks(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Side", 4, "Fog"], [None, "#REF!", "Forest"]]:
        book.active.append(row)
    book.active.merge_cells("A1:A2")
    book.save(tmp_path / "a.xlsx")
    assert read_text(tmp_path / "a.xlsx") == "Side\t4\tFog\nSide\t#REF!\tForest\n"
