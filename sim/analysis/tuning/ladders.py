"""A ladder holds the values of one knob that are worth trying, and says how far off each is."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from math import ceil, floor, log10

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

FEWEST_RUNGS = 20
"""A range that holds fewer values of two digits gets values of more."""
HALF_ROUND, UNROUND = 0.1, 0.4
"""To a person, 450 and 470 are as bad as a round number that is this much further off."""
CHANGED = 0.2
"""So much is added for changing a knob at all."""


@dataclass(frozen=True)
class Ladder:
    values: list[float]
    places: Floats
    """Where each value lies, in strides: a stride is about as far as one trial says anything."""
    costs: Floats
    """How far each value is from the written one, as the logarithm of a ratio, and how unround."""
    is_plain: NDArray[np.bool_]

    @staticmethod
    def between(low: float, high: float, written: float | None, whole: bool) -> "Ladder":
        """Returns the ladder from `low` to `high`, for a knob that the rules give as `written`."""
        # A range that holds zero has no ratios, so distances near zero are plain differences.
        size = abs(written or 0) / 2 or (high - low) / 8
        unit = low / 100 if low > 0 else max(size, 1) if whole else size
        given = {low, high} | (
            {written} if written is not None and low <= written <= high else set()
        )
        values = sorted(given | _round_values(low, high, low if low > 0 else unit / 10, whole))
        places = np.arcsinh(np.array(values) / unit)
        unroundness = np.array([0 if value == written else _unroundness(value) for value in values])
        unroundness -= unroundness.min()
        start = places.mean() if written is None else np.arcsinh(written / unit)
        stride = min((places[-1] - places[0]) / 4, 1.0) or 1.0
        costs = abs(places - start) + unroundness + CHANGED * (np.array(values) != written)
        is_plain = (unroundness <= HALF_ROUND) | (len(values) <= FEWEST_RUNGS)
        return Ladder(values, places / stride, costs, is_plain)

    def nearest(self, place: float) -> int:
        """Returns the rung of the plain value that lies nearest to `place`."""
        return int(np.argmin(np.where(self.is_plain, abs(self.places - place), np.inf)))


def _round_values(low: float, high: float, smallest: float, whole: bool) -> set[float]:
    found: set[float] = set()
    for digits in range(2, 13):
        found = set(_with_digits(digits, max(low, smallest), high))
        found |= {-size for size in _with_digits(digits, max(-high, smallest), -low)}
        found |= {0.0} if low <= 0 <= high else set()
        if whole:
            found = {int(value) for value in found if value.is_integer()}
        if len(found) >= (min(FEWEST_RUNGS, high - low + 1) if whole else FEWEST_RUNGS):
            break
    return found


def _with_digits(digits: int, low: float, high: float) -> Iterator[float]:
    """Yields the positive numbers from `low` to `high` that have so many significant digits."""
    for power in range(floor(log10(low)), floor(log10(high)) + 1) if low <= high else ():
        step = Decimal(10) ** (power + 1 - digits)
        first = max(ceil(Decimal(str(low)) / step), 10 ** (digits - 1))
        last = min(floor(Decimal(str(high)) / step), 10**digits - 1)
        yield from (float(count * step) for count in range(first, last + 1))


def _unroundness(value: float) -> float:
    digits = Decimal(str(value)).normalize().as_tuple().digits
    if len(digits) == 1 or digits in ((1, 5), (2, 5)):
        return 0.0
    if len(digits) == 2 and (digits[1] == 5 or digits[0] == 1) and abs(value) >= 10:
        return HALF_ROUND
    return HALF_ROUND if digits[1:] == (5,) or digits == (1, 2) else UNROUND * (len(digits) - 1)
