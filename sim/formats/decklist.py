"""Every deck format is read into these records, before its names are looked up."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from sim.formats.text import located, page_source, place, quoted
from sim.messages import Message, _, listed

MAX_DECK_CARDS = 10_000
MAX_LINE_LENGTH = 500
_NAMES_SHOWN = 5

Section = Literal["main", "side", "leader", "outside"]
"""`outside` holds what a list mentions but does not play: a maybeboard, or a companion."""

IsCard = Callable[[str], bool]
"""A test that tells a name from what surrounds it: `1996 World Champion` is one card."""


@dataclass(frozen=True)
class Printing:
    """This is what a list says beside a name. It matters only where tokens share the name."""

    set_code: str = ""
    token: bool = False
    size: str = ""


@dataclass
class Entry:
    count: int
    name: str
    line: int | None = None
    section: Section = "main"
    printing: Printing = Printing()
    block: int = 0
    """The number of the entry's block, which goes up at each run of blank lines."""
    may_be_title: bool = False
    among_tokens: bool = False
    """Whether the entry is filed under Tokens, as a horde's body and a player's props are."""
    has_heading: bool = True
    """Whether a heading is above the entry. Moxfield puts the commander above all headings."""
    page: str = ""
    """The title of the entry's sheet, in a workbook of several."""


@dataclass
class DeckList:
    source: str
    entries: list[Entry] = field(default_factory=list)
    problems: list[tuple[int, Message]] = field(default_factory=list)
    warnings: list[Message] = field(default_factory=list)

    def section(self, section: Section) -> list[Entry]:
        return [entry for entry in self.entries if entry.section == section]

    def add(self, count: str, entry: Entry) -> None:
        """Adds an entry whose count is still as a cell or an attribute has it."""
        number = read_count(count)
        if number is None:
            self.reject(entry, bad_count(entry.name, count))
        else:
            entry.count = number
            self.entries.append(entry)

    def reject(self, at: Entry | int | None, cause: str | Exception) -> None:
        """Records a problem at an entry, or at a line."""
        line = at.line if isinstance(at, Entry) else at
        self.problems.append((line or 0, located(self._place(at), cause)))

    def warn(self, at: Entry | int | None, remark: str) -> None:
        self.warnings.append(located(self._place(at), remark))

    def _place(self, at: Entry | int | None) -> Message:
        if isinstance(at, Entry):
            return place(page_source(self.source, at.page), at.line)
        return place(self.source, at)


def read_count(cell: str) -> int | None:
    plain = unicodedata.normalize("NFKC", cell).strip().lower()
    if re.fullmatch(r"\d(?:\.\d{1,20})?e\+\d\d", plain):  # a spreadsheet's scientific format
        return int(value) if (value := float(plain)).is_integer() else None
    number = re.fullmatch(r"'?[x×]? ?(\d{1,99})(?:[.,]00?)? ?[x枚]?", plain)
    return int(number[1]) if number else None


def bad_count(name: str, count: str) -> Message:
    if not count.strip():
        return _("the count of {name} is missing. Give a whole number.", name=quoted(name))
    return _(
        "the count of {name} is {count}. Give a whole number.",
        name=quoted(name),
        count=quoted(count),
    )


def total_of(entries: Iterable[Entry]) -> int:
    return sum(entry.count for entry in entries)


def some_of(names: Sequence[str]) -> Message:
    """Returns the first few names in quotes, and the number of the rest."""
    shown = listed(map(quoted, names[:_NAMES_SHOWN]))
    rest = len(names) - _NAMES_SHOWN
    return _("{names} and {count} more", names=shown, count=rest) if rest > 0 else shown
