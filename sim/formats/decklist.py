"""What every deck format is read into, before its names are looked up."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from sim.formats.text import place

MAX_DECK_CARDS = 10_000

Section = Literal["main", "side", "leader", "outside"]
"""`outside` holds what a list mentions but does not play: a maybeboard, or tokens to bring."""

IsCard = Callable[[str], bool]


@dataclass(frozen=True)
class Entry:
    count: int
    name: str
    line: int | None = None
    section: Section = "main"


@dataclass
class DeckList:
    source: str
    entries: list[Entry] = field(default_factory=list)
    problems: list[tuple[int, str]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def reject(self, line: int | None, cause: str) -> None:
        self.problems.append((line or 0, f"{place(self.source, line)}: {cause}"))

    def warn(self, line: int | None, remark: str) -> None:
        self.warnings.append(f"{place(self.source, line)}: {remark}")
