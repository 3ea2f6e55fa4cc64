"""This module finds the header and the rows of a table that a spreadsheet or Markdown saved."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from sim.engine.errors import InputError
from sim.formats.names import loosen
from sim.formats.text import located, place
from sim.messages import _

_ROWS_ABOVE_HEADER = 20
_COLUMNS = {
    "name": """name card cards cardname englishname japanesename
        名前 名称 カード カード名 英語名 日本語名""",
    "id": "id cardid no cardno cardnumber 番号 カード番号 型番",
    "count": "count quantity quantityx qty copies amount totalqty 枚数 数量 数 採用枚数",
    "board": "board zone mainside mainorside ms mbsb mdsb ボード メインサイド",
    "section": "section 区分",
    "category": "category categories カテゴリ カテゴリー",
    "set": "setcode editioncode edition set setid printing",
}
_MEANINGS = {loosen(word): column for column, words in _COLUMNS.items() for word in words.split()}
_MARKDOWN_RULER = re.compile(r"^(?=[ :|-]*\|)(?=[ :|-]*--)[ :|-]+$", re.MULTILINE)
_MARKDOWN_EDGES = re.compile(r"^ *\||\| *$", re.MULTILINE)


@dataclass(frozen=True)
class Sheet:
    delimiter: str
    above: list[tuple[int, list[str]]]
    header_line: int
    header: list[str]
    rows: list[tuple[int, list[str]]]
    """The rows below the header, each with its line in the file. Blank rows are left out."""


def column_meaning(title: str) -> str | None:
    return _MEANINGS.get(loosen(title))


def find_sheet(text: str, source: str, is_header: Callable[[list[str]], bool]) -> Sheet | None:
    delimiters = "\t,;"
    if "|" in text and _MARKDOWN_RULER.search(text):
        text, delimiters = _MARKDOWN_EDGES.sub("", _MARKDOWN_RULER.sub("", text)), "|"
    for delimiter in delimiters:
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
        cause = _("{cause}. Is a closing quote missing?", cause=error)
        raise InputError(located(place(source, line), cause)) from None
