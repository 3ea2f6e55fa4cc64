"""A spreadsheet saved as CSV or TSV: where its header is, and a deck from its rows."""

import csv
import io
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from sim.engine.errors import InputError
from sim.formats.cardline import read_name
from sim.formats.decklist import DeckList, IsCard
from sim.formats.headings import section_named
from sim.formats.lines import MAX_LINE_LENGTH, LineReader
from sim.formats.names import loosen
from sim.formats.text import place, quoted

_ROWS_ABOVE_HEADER = 20
_COLUMNS = {
    "name": """name card cards cardname englishname japanesename
        名前 名称 カード カード名 英語名 日本語名""",
    "id": "id cardid no cardno cardnumber 番号 カード番号 型番",
    "count": "count quantity quantityx qty copies amount totalqty 枚数 数量 数 採用枚数",
    "section": "section board zone category categories 区分 ボード",
    "set": "setcode editioncode edition set",
}
_MEANINGS = {loosen(word): column for column, words in _COLUMNS.items() for word in words.split()}


@dataclass(frozen=True)
class Sheet:
    delimiter: str
    above: list[tuple[int, list[str]]]
    header_line: int
    header: list[str]
    rows: list[tuple[int, list[str]]]
    """Each with its line in the file. Blank rows are left out."""


def column_meaning(title: str) -> str | None:
    return _MEANINGS.get(loosen(title))


def find_sheet(text: str, source: str, is_header: Callable[[list[str]], bool]) -> Sheet | None:
    for delimiter in "\t,;":
        rows, above = _rows(text, delimiter, source), []
        with suppress(InputError):  # a stray quote above the header: this may be no sheet at all
            for row in islice(rows, _ROWS_ABOVE_HEADER):
                above.append(row)
                if is_header(row[1]):
                    break
        if above and is_header(above[-1][1]):
            return Sheet(delimiter, above[:-1], *above[-1], list(rows))
    return None


def _rows(text: str, delimiter: str, source: str) -> Iterator[tuple[int, list[str]]]:
    # Strict, or a quote that is never closed would swallow the rows below it.
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells) and not cells[0].lower().startswith("sep="):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{place(source, line)}: {error}. Is a closing quote missing?") from None


def is_deck_header(cells: list[str]) -> bool:
    meanings = {column_meaning(cell) for cell in cells}
    titled = sum(map(bool, cells)) > 1 and not any(cell.isdigit() for cell in cells)
    return titled and ("name" in meanings or {"id", "count"} <= meanings)


def read_deck_sheet(sheet: Sheet, source: str, is_card: IsCard) -> DeckList:
    deck = DeckList(source)
    headings = LineReader(deck, is_card)
    columns = [column_meaning(title) for title in sheet.header]
    for line, cells in sheet.above:
        text = " ".join(filter(None, cells))
        if not text.startswith(("#", "//")) and not headings.read_heading(text, line):
            deck.warn(line, f"{quoted(text)} is above the header, and was taken for a title.")
    if "count" not in columns:
        deck.warn(sheet.header_line, "no column is headed Count, so each row is one copy.")
    for line, cells in sheet.rows:
        text = " ".join(filter(None, cells))
        if cells == sheet.header or text.startswith(("# ", "//")):
            continue
        if not headings.read_heading(text, line):
            _read_row(_by_column(sheet, columns, cells), line, headings, is_card)
    return headings.finish()


def _by_column(sheet: Sheet, columns: list[str | None], cells: list[str]) -> dict[str, list[str]]:
    while len(cells) > len(columns) and not cells[-1]:
        cells = cells[:-1]
    if len(cells) > len(columns) and "name" in columns:  # a comma in a name that has no quotes
        start = columns.index("name")
        stop = start + 1 + len(cells) - len(columns)
        cells = [*cells[:start], f"{sheet.delimiter} ".join(cells[start:stop]), *cells[stop:]]
    row: dict[str, list[str]] = {column: [] for column in columns if column}
    for column, cell in zip(columns, cells, strict=False):
        if column and cell:
            row[column].append(cell)
    return row


def _read_row(row: dict[str, list[str]], line: int, headings: LineReader, is_card: IsCard) -> None:
    deck, ids, names = headings.deck, row.get("id", []), row.get("name", [])
    if not ids and not names:
        return deck.reject(line, "the row names no card. Fill in the name, or delete the row.")
    if any(len(cell) > MAX_LINE_LENGTH for cell in ids + names):
        return deck.reject(line, "the name is too long. Is a closing quote missing?")
    both = ids and names and is_card(ids[0]) and is_card(names[0])
    if both and loosen(ids[0]) != loosen(names[0]) and not is_card(f"{ids[0]} {names[0]}"):
        return deck.reject(line, f"{ids[0]} is not {quoted(names[0])}. Correct one of them.")
    entry = read_name(next(filter(is_card, ids + names), (names or ids)[0]), is_card)
    entry.line = line
    if entry.section == "main":
        named = filter(None, map(section_named, row.get("section", [])))
        entry.section = next(named, headings.section)
    if set_codes := [code for code in row.get("set", []) if code.isalnum() and len(code) <= 5]:
        entry.printing = replace(entry.printing, set_code=set_codes[0].lower())
    deck.add(next(iter(row.get("count", ["1"])), ""), entry)
    return None
