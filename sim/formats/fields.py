"""This module reads a field of opponents: `SHARE DECK` lines, or a sheet of those two columns."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from sim.formats.names import loosen
from sim.formats.sheets import find_sheet
from sim.formats.text import located, place, quoted, refuse
from sim.messages import _

_TITLES = {
    "share": "share weight percent percentage count players シェア 割合 使用率 人数",
    "deck": "deck deckname opponent archetype list file code デッキ デッキ名 デッキコード",
}
# A comma before three digits may mark thousands or decimals, so it is neither.
_NUMBER = r"(?:\d{1,15}(?:[.．]\d{0,20}|,\d{1,2})?|\.\d{1,20})(?:[eE][+-]?\d{1,2})?"
_SHARE = rf"(?P<share>{_NUMBER})(?: ?[%％])?"
_LINES = [
    re.compile(rf"{_SHARE}(?!,\d{{3}}\b)[\s,;:]+(?P<deck>[^\s,;:].*)"),
    re.compile(rf"(?P<deck>[^\d\s].*?(?<![\s,;:]))[\s,;:]{{1,20}}{_SHARE}"),
]
# Neither the `#` in a deck's URL nor a spreadsheet's `#N/A` or `#DIV/0!` starts a comment.
_COMMENT = re.compile(r"(?:^|\s)#(?!N/A|[A-Z/0]+[!?])")
_BULLET = re.compile(r"^(?:[-*]\s+|[・•]\s*)")
_LONGEST_LINE = 2_000


class Opponent(NamedTuple):
    line: int
    share: float
    deck: str


def read_opponents(text: str, source: str) -> list[Opponent]:
    opponents, problems = list[Opponent](), []
    for line, written, share, deck in _entries(text, source):
        found = re.fullmatch(_SHARE, unicodedata.normalize("NFKC", share))
        if _is_total(deck) and opponents:
            continue
        if found and deck and (number := float(found["share"].replace(",", "."))):
            opponents.append(Opponent(line, number, deck))
        else:
            cause = _(
                "{text} is no line of a field. "
                "Write a share above 0, then a deck, as in `30 red` or `12.5% red`.",
                text=quoted(written),
            )
            problems.append(located(place(source, line), cause))
    refuse(problems)
    return opponents


def _is_total(deck: str) -> bool:
    return loosen(deck) in ("total", "grandtotal", "合計", "総計", "計")


def _entries(text: str, source: str) -> Iterator[tuple[int, str, str, str]]:
    """Yields each line's number and text, and what stands in it for the share and the deck."""
    sheet = find_sheet(text, source, lambda cells: len(_columns(cells)) == len(_TITLES))
    if sheet:
        share, deck = _columns(sheet.header)
        for line, cells in sheet.rows:
            padded = cells + [""] * len(sheet.header)
            if not _COMMENT.match(cells[0]):
                yield line, sheet.delimiter.join(cells), padded[share], padded[deck]
        return
    for line, raw in enumerate(text.split("\n"), 1):
        written = _COMMENT.split(raw, maxsplit=1)[0].strip().rstrip(",;")
        written = _BULLET.sub("", written)
        forms = _LINES if len(written) <= _LONGEST_LINE else []
        if found := next(filter(None, (form.fullmatch(written) for form in forms)), None):
            yield line, written, found["share"], found["deck"]
        elif written:
            yield line, written, "", ""


def _columns(cells: list[str]) -> list[int]:
    """Returns the positions of the share's and the deck's columns, if this row names them."""
    titles = [loosen(cell) for cell in cells]
    found = (
        next((titles.index(t) for t in map(loosen, words.split()) if t in titles), None)
        for words in _TITLES.values()
    )
    return [column for column in found if column is not None]
