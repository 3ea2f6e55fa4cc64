"""An answer is made of these blocks, whichever way it is shown. A bare message is a finding."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isfinite
from typing import Literal, TypeVar

from sim.messages import Message
from sim.render.charts import Chart

T = TypeVar("T")


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Caution:
    """A caution weakens the findings, and is shown with the first of them."""

    text: Message


@dataclass(frozen=True)
class Table:
    """Every cell is already in words. A table with no rows is not shown."""

    title: str
    columns: Sequence[object]
    rows: Sequence[Sequence[object]]
    words: int = 1
    """So many columns, from the left, hold words and not figures."""
    note: str = ""
    wide: bool = False
    """If so, a narrow screen may cut it into pieces, each with the first column."""
    place: Literal["main", "folded", "report only", "overview"] = "main"
    """A report folds the second and third. The last is set beside other parts' of a study file."""


@dataclass(frozen=True)
class Plot:
    name: str
    title: str
    note: str
    chart: Chart
    place: Literal["main", "by turn", "on request"] = "main"
    """A report has it here, and leaves out one that is on request."""


@dataclass(frozen=True)
class CardPart:
    title: str
    blocks: Sequence[str | Table]


@dataclass(frozen=True)
class TableCard:
    """Players keep this page on the table. Its two tables have the same rows."""

    title: str
    stamps: Sequence[str]
    set_up: Table
    schedule: Table
    parts: Sequence[CardPart]
    reminder: CardPart
    """Only the page has it."""
    note: str


Block = str | Heading | Caution | Table | Plot | TableCard


@dataclass(frozen=True)
class View:
    title: str
    blocks: Sequence[Block]
    """The first finding answers the question."""
    provenance: str = ""
    """This line says what was played."""
    lineup: str = ""
    """It says who played and what was changed, for a reader who never saw the command."""
    warnings: Sequence[str] = ()
    command: str | None = None
    parts: Sequence["View"] = ()
    """A study file has a view for each part."""
    name: str = ""
    """Only a part has a name."""

    def each(self, kind: type[T]) -> list[T]:
        return [block for block in self.blocks if isinstance(block, kind)]

    @property
    def findings(self) -> list[str]:
        return self.each(str)

    @property
    def cautions(self) -> list[str]:
        return [caution.text for caution in self.each(Caution)]

    @property
    def plots(self) -> list[Plot]:
        return self.each(Plot)

    @property
    def cards(self) -> list[TableCard]:
        return self.each(TableCard)

    def tables(self, *places: str) -> list[Table]:
        return [table for table in self.each(Table) if table.rows and table.place in places]


def percent(share: float) -> str:
    """The share in percent, but never 0% or 100% for one that is neither."""
    if not isfinite(share):
        return "-"
    if 0 < share < 0.0005 or 0.9995 <= share < 1:
        return "<0.1%" if share < 0.5 else ">99.9%"
    return f"{share:.1%}"
