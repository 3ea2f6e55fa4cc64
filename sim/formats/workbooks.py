"""This module turns a workbook's sheets into tab-separated text, which every reader takes."""

import io
from datetime import datetime, time

from python_calamine import CalamineError, CalamineWorkbook, CellError, MergedCellsNotSupported

from sim.engine.errors import InputError
from sim.messages import _

MAX_CELLS = 2_000_000
CELL_LINE_BREAK = "¶"
"""The mark for a line break inside a cell, so that a line's number is its row's."""

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def filled_sheets(data: bytes, source: str) -> dict[str, str]:
    """Returns each sheet that holds anything, by its title, from .xlsx, .xls or .ods."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        texts = {title: _sheet_text(book, title, source) for title in book.sheet_names}
    except CalamineError as error:
        raise InputError(
            _(
                "{source}: it cannot be opened as a workbook ({cause}). "
                "Save it again, with no password, as .xlsx or CSV.",
                source=source,
                cause=error,
            )
        ) from None
    return {title: text for title, text in texts.items() if text.strip()}


def _sheet_text(book: CalamineWorkbook, title: str, source: str) -> str:
    try:
        sheet = book.get_sheet_by_name(title, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:  # .ods
        sheet, merged = book.get_sheet_by_name(title, load_merged_cells=False), []
    last_row, last_column = sheet.end or (0, 0)
    if (last_row + 1) * (last_column + 1) > MAX_CELLS:
        raise InputError(
            _(
                "{source}: sheet {title!r} reaches row {row:,} and column {column:,}, "
                "which is over the limit of {limit:,} cells. Delete what is far out.",
                source=source,
                title=title,
                row=last_row + 1,
                column=last_column + 1,
                limit=MAX_CELLS,
            )
        )
    rows = [list(map(_cell, row)) for row in sheet.to_python(False, preserve_errors=True)]
    for (top, column), (bottom, _right) in merged:  # a tall cell holds for each row beside it
        for row in rows[top + 1 : bottom + 1]:
            if any(row) and column <= last_column:
                row[column] = rows[top][column]
    margin = (sheet.start or (0, 0))[1]
    return "".join("\t".join(row[margin:]).rstrip("\t") + "\n" for row in rows)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # as a spreadsheet shows it: 4, not 4.0 or 3.9999999999999996
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    text = CELL_LINE_BREAK.join(str(value).strip().splitlines()).replace("\t", " ")
    return '"' + text.replace('"', '""') + '"' if text.startswith('"') else text
