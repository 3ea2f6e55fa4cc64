"""What every deck format is read into, before its names are looked up."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from sim.formats.text import place, quoted

MAX_DECK_CARDS = 10_000

Section = Literal["main", "side", "leader", "outside"]
"""`outside` holds what a list mentions but does not play: a maybeboard, or tokens to bring."""

IsCard = Callable[[str], bool]
"""Lets a reader tell a name from what surrounds it: `1996 World Champion` is one card."""


@dataclass(frozen=True)
class Printing:
    """What a list says beside a name. It matters only where tokens share the name."""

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
    """Goes up at each run of blank lines."""
    may_be_title: bool = False


@dataclass
class DeckList:
    source: str
    entries: list[Entry] = field(default_factory=list)
    problems: list[tuple[int, str]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def add(self, count: str, entry: Entry) -> None:
        """Adds an entry whose count is still as a cell or an attribute has it."""
        plain = unicodedata.normalize("NFKC", count).strip().lower()
        if number := re.fullmatch(r"[x×]? ?(\d{1,9})(?:[.,]00?)? ?[x枚]?", plain):
            entry.count = int(number[1])
            self.entries.append(entry)
        else:
            found = f"is {quoted(count)}" if plain else "is missing"
            self.reject(
                entry.line, f"the count of {quoted(entry.name)} {found}. Give a whole number."
            )

    def reject(self, line: int | None, cause: str) -> None:
        self.problems.append((line or 0, f"{place(self.source, line)}: {cause}"))

    def warn(self, line: int | None, remark: str) -> None:
        self.warnings.append(f"{place(self.source, line)}: {remark}")
