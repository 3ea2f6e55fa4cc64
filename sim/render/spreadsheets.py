"""A result's tables become CSV files or an Excel workbook that is safe to open."""

import csv
import io
import json
import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from sim.engine.errors import InputError
from sim.messages import _
from sim.render.files import write_files

Row = dict[str, Any]
Cell = str | int | float | bool | None
Sheet = list[list[Cell]]

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
_EXACT_IN_EXCEL = 10**15
_EXCEL_ROWS, _EXCEL_TEXT = 1_048_576, 32_767


def export(summary: Row, tables: Mapping[str, list[Row]], path: Path, force: bool) -> list[Path]:
    """With `force`, a file may take another's place. None is ever deleted."""
    tables = {"summary": list(_figures(summary, tables)), **tables}
    sheets = {name: _sheet(rows) for name, rows in tables.items() if rows}
    if path.suffix.lower() == ".xlsx":
        files = {path: _workbook(sheets)}
    elif path.suffix.lower() in (".csv", ".xls", ".ods"):
        raise InputError(
            _("{path}: a result is several tables. Name a .xlsx file, or a folder.", path=path)
        )
    else:
        files = {path / f"{name}.csv": _csv(sheet) for name, sheet in sheets.items()}
        if others := sorted(set(path.glob("*.csv")) - files.keys()):
            raise InputError(
                _(
                    "{file} is no table of this result, and would be taken for one. "
                    "Name a new folder, or move that folder's CSV files away.",
                    file=others[0],
                )
            )
    return write_files(files, replace=force)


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
        # Undated, so that exporting the same result again is known for what it is.
        book.set_properties({"created": datetime(2000, 1, 1, tzinfo=UTC)})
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
        raise InputError(
            _("The table {name} is too large for Excel. Export to a folder, as CSV.", name=name)
        )
