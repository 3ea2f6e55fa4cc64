"""A result's tables as CSV files or an Excel workbook, safe to open in a spreadsheet."""

import csv
import io
import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from sim.engine.errors import InputError
from sim.runner.answer import Answer, Row

Cell = str | int | float | bool | None
Sheet = list[list[Cell]]

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
_EXACT_IN_EXCEL = 10**15
_EXCEL_ROWS, _EXCEL_TEXT = 1_048_576, 32_767


def export(answer: Answer, path: Path) -> list[Path]:
    tables = {"summary": list(_figures(answer.summary, answer.tables)), **answer.tables}
    sheets = {name: _sheet(rows) for name, rows in tables.items() if rows}
    if path.suffix.lower() == ".xlsx":
        files = {path: _workbook(sheets)}
    elif path.suffix.lower() in (".csv", ".xls", ".ods"):
        raise InputError(
            f"{path}: a result is several tables. Name a .xlsx file, or a folder for CSV files."
        )
    else:
        files = {path / f"{name}.csv": _csv(sheet) for name, sheet in sheets.items()}
    for file, data in files.items():
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(data)
        except OSError as error:
            raise InputError(f"Cannot write {file}: {error.strerror or error}.") from None
    return list(files)


def _figures(
    summary: Mapping[str, Any], skip: Mapping[str, Any], prefix: str = ""
) -> Iterator[Row]:
    """What the summary holds beside the tables, a figure to a row."""
    for name, value in summary.items():
        if isinstance(value, dict):
            yield from _figures(value, {}, f"{prefix}{name}.")
        elif name == "ci" and value:
            yield from _figures({"ci_low": value[0], "ci_high": value[1]}, {}, prefix)
        elif name == "warnings":
            yield from ({"figure": "warning", "value": text} for text in value)
        elif value != [] and not (name in skip and isinstance(value, list)):
            yield {"figure": prefix + name, "value": value}


def _sheet(rows: list[Row]) -> Sheet:
    columns = list(dict.fromkeys(column for row in rows for column in row))
    return [[*columns], *([_cell(row.get(column)) for column in columns] for row in rows)]


def _cell(value: Any) -> Cell:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value


def _csv(sheet: Sheet) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in sheet
    )
    # Without the mark, Excel reads the file in the system's code page, and garbles Japanese.
    return text.getvalue().encode("utf-8-sig")


def _workbook(sheets: Mapping[str, Sheet]) -> bytes:
    from xlsxwriter import Workbook

    data = io.BytesIO()
    with Workbook(data, {"in_memory": True}) as book:
        bold, text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
        for name, rows in sheets.items():
            _check_fits(name, rows)
            page = book.add_worksheet(name[:31])
            for y, row in enumerate(rows):
                for x, cell in enumerate(row):
                    if isinstance(cell, str) or (type(cell) is int and cell >= _EXACT_IN_EXCEL):
                        page.write_string(y, x, str(cell), text if y else bold)
                    elif cell is not None:
                        page.write(y, x, cell)
            page.freeze_panes(1, 0)
            page.autofit()
    return data.getvalue()


def _check_fits(name: str, rows: Sheet) -> None:
    if len(rows) > _EXCEL_ROWS or any(len(str(cell)) > _EXCEL_TEXT for row in rows for cell in row):
        raise InputError(f"The table {name} is too large for Excel. Export to a folder, as CSV.")
