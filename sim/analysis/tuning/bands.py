"""A band is a target as the search sees it: where a metric's mean must lie."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sim.analysis.scores import Estimate
from sim.analysis.tuning.ladders import Floats

OFF_CENTRE, AT_THE_EDGE = 1.2, 3.5
"""Near an edge, a mean is as bad as a setting that is further off: up to the sum of these.

The first grows gently, and the second only where other seeds might well miss the target.
"""
MISSED = 12.0
"""A mean outside its band is worse than any distance."""
PER_HALF_WIDTH = 6.0
LEAST_ROOM = 0.25
"""The edge of a range begins at least this share of its half-width inside it."""


class Reading(NamedTuple):
    """A reading is one metric's mean in some games."""

    counted: Estimate
    """This takes each unfinished game as it stood."""
    variance: float
    """That of one game, or NaN if the games are too few to tell."""
    least: float
    most: float
    """However those games would have ended, the mean lies from `least` to `most`."""


@dataclass(frozen=True)
class Band:
    low: float
    high: float
    aims_at_middle: bool = False
    """If so, the target is one value with a tolerance. Else any mean in the band is as good."""

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    @property
    def half_width(self) -> float:
        return (self.high - self.low) / 2

    def holds(self, reading: Reading) -> bool:
        """Tells whether the mean is in the band, however the unfinished games would have ended."""
        return self.has(reading.least) and self.has(reading.most)

    def has(self, mean: float) -> bool:
        return round(mean - self.low, 12) >= 0 and round(self.high - mean, 12) >= 0

    def overlaps(self, low: float, high: float) -> bool:
        return low <= self.high and high >= self.low

    def outside(self, means: Floats) -> Floats:
        """Returns how far each mean is beyond the nearer edge, which is negative inside."""
        # No mean can fall short of a band that starts at zero, so that edge needs no room.
        below = self.low - means if self.low or self.aims_at_middle else -np.inf
        return np.maximum(below, means - self.high)

    def loss(self, means: Floats, room: Floats, weight: float) -> Floats:
        """Returns how bad each mean is. One within `room` of an edge may fail on other seeds."""
        least = self.half_width * (1 if self.aims_at_middle else LEAST_ROOM)
        room = np.clip(room, least, self.half_width)
        outside = self.outside(means)
        nearness = np.clip(1 + outside / room, 0, 1) ** 2
        risk = nearness * (OFF_CENTRE + AT_THE_EDGE * nearness * nearness)
        miss = MISSED + PER_HALF_WIDTH * np.log1p(np.maximum(outside, 0) / self.half_width)
        return risk + np.where(outside > 0, weight * miss, 0)
