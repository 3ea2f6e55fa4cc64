"""A scale says which values of a knob are worth telling apart, and picks round ones."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from math import ceil, floor, log10
from typing import Protocol


class Scale(Protocol):
    def between(self, low: float, high: float) -> float | None:
        """Returns a value about halfway between the two, or None if they are neighbours."""


def roundest_decimal(low: Fraction, high: Fraction) -> float:
    """Returns the decimal with the fewest digits from `low` up to, but not including, `high`."""
    middle = (low + high) / 2
    for places in count(-ceil(log10(high - low)) - 1):
        unit = Fraction(10) ** -places
        first, last = ceil(low / unit), ceil(high / unit) - 1
        if first <= last:
            return float(min(max(round(middle / unit), first), last) * unit)
    raise AssertionError("unreachable")


def exact(value: float) -> Fraction:
    """Returns the decimal that was written, not the binary fraction that stands for it."""
    return Fraction(str(value))


def spread(low: float, high: float, points: int, whole: bool) -> list[float]:
    """Returns up to `points` round values from `low` to `high`, in equal ratios if far apart."""
    shares = [i / (points - 1) for i in range(1, points - 1)]
    if low > 0 and high >= 8 * low:
        inner = [low * (high / low) ** share for share in shares]
    else:
        inner = [low + (high - low) * share for share in shares]
    places = 1 - floor(log10(inner[0] - low))
    rounded = (round(round(value, places)) if whole else round(value, places) for value in inner)
    return sorted({low, high, *(value for value in rounded if low < value < high)})


class Whole:
    def between(self, low: float, high: float) -> float | None:
        return int(low + high) // 2 if high - low > 1 else None


@dataclass(frozen=True)
class Continuous:
    resolution: float

    def between(self, low: float, high: float) -> float | None:
        if high - low <= self.resolution:
            return None
        third = (exact(high) - exact(low)) / 3
        return roundest_decimal(exact(low) + third, exact(high) - third)


class Stepped:
    """This is the scale of a knob whose effect is the same from each break up to the next."""

    def __init__(self, breaks: Iterable[Fraction]) -> None:
        self._breaks = sorted(set(breaks))

    def step(self, value: float) -> tuple[Fraction | None, Fraction | None]:
        """Returns where the step of `value` starts and where the next does, if they do."""
        above = bisect_right(self._breaks, exact(value))
        return (
            self._breaks[above - 1] if above else None,
            self._breaks[above] if above < len(self._breaks) else None,
        )

    def between(self, low: float, high: float) -> float | None:
        first, last = (bisect_right(self._breaks, exact(value)) for value in (low, high))
        if last - first < 2:
            return None
        middle = (first + last) // 2
        return roundest_decimal(self._breaks[middle - 1], self._breaks[middle])
