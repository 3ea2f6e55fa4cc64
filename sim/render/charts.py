"""A chart is plain data, of a few kinds. A figure that the games cannot give is NaN."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple


@dataclass(frozen=True)
class Scale:
    """An axis takes a table's own values, so a share stays a share until it is labelled."""

    label: str
    percent: bool = False
    whole: bool = False
    limits: tuple[float, float] | None = None
    reference: float | None = None
    """A line here marks no effect, or an even game."""
    counts: bool = False
    """If so, 0 and 1 are always in view."""
    ratios: bool = False
    """If so, equal distances are equal ratios."""


class Mark(NamedTuple):
    name: str
    value: float
    low: float
    high: float
    solid: bool = True


class Series(NamedTuple):
    name: str
    x: Sequence[float]
    y: Sequence[float]
    spread: Sequence[tuple[float, float]] = ()


class Target(NamedTuple):
    """A target shows the band that was aimed at, and the answer's own measurement."""

    name: str
    level: float
    tolerance: float
    answer: Series


class Dots(NamedTuple):
    name: str
    x: Sequence[float]
    y: Sequence[float]
    weights: Sequence[float] = ()
    """A heavier dot is drawn larger."""


class Cell(NamedTuple):
    value: float
    text: str


@dataclass(frozen=True)
class Forest:
    """A forest has a point and its interval on each line, from the top down."""

    marks: Sequence[Mark]
    scale: Scale


@dataclass(frozen=True)
class Curves:
    lines: Sequence[Series]
    x: Scale
    y: Scale
    spread: Literal["bands", "bars"] = "bands"
    target: Target | None = None


@dataclass(frozen=True)
class Cloud:
    """A cloud has groups of dots, a star for the one that matters, and perhaps a box to aim at."""

    groups: Sequence[Dots]
    x: Scale
    y: Scale
    star: Dots
    box: Dots | None = None
    """Its two dots are opposite corners."""


@dataclass(frozen=True)
class Bars:
    series: Series
    x: Scale
    y: Scale


@dataclass(frozen=True)
class HeatMap:
    """Its colours diverge from the scale's reference, if there is one."""

    cells: Mapping[tuple[str, str], Cell]
    """Each key is a row and a column, which are drawn in the order of first mention."""
    titles: tuple[str, str]
    """They name the rows, and the columns."""
    scale: Scale
    compared_with: Sequence[float] = ()
    """Its colours span these values too, so that two maps give one rate one colour."""

    def names(self) -> tuple[list[str], list[str]]:
        rows, columns = (list(dict.fromkeys(names)) for names in zip(*self.cells, strict=True))
        return rows, columns


Chart = Forest | Curves | Cloud | Bars | HeatMap
MOST_CURVES = 6
"""Only so many colours can be told apart by everyone."""
