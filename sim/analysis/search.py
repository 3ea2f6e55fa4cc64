"""This module searches, under noise, for the value of a knob at which a mean meets its target."""

from collections.abc import Callable, Sequence
from itertools import combinations, pairwise
from typing import Literal

from sim.analysis.scales import Scale
from sim.analysis.scores import Scores, simultaneous

Play = Callable[[Sequence[float], int], Sequence[Scores]]
"""A function from some values and a number of games to each value's scores, on shared seeds."""

Finding = Literal["found", "between_steps", "out_of_range", "not_monotone", "unfinished"]

FIRST_GAMES = 200
_EDGE_HALVINGS = 3
_STEERING_ALPHA = 0.02
"""The error rate for steering only. Wrong turns are undone, and fresh seeds measure the answer."""


class Search:
    """This bisection plays each value only until it is clearly above or below the target.

    So values far from the answer cost `FIRST_GAMES`, and only those near it cost `limit`.
    """

    def __init__(self, play: Play, target: float, tolerance: float, limit: int) -> None:
        self._play = play
        self._target = target
        self._tolerance = tolerance
        self._limit = limit
        self.trials: dict[float, Scores] = {}

    def scan(self, values: Sequence[float]) -> None:
        """Takes a first look at each value."""
        self._measure(values, FIRST_GAMES)

    def narrow(self, scale: Scale, prefer: float) -> None:
        """Closes in on the target, where the curve crosses it nearest to `prefer`."""
        while True:
            crossing = self.crossing(prefer)
            ends = crossing or (min(self.trials, key=self._miss),)
            if self._play_on([value for value in ends if self._may_be_within(value, 0)]):
                continue
            if any(self._is_within(value, self._tolerance / 3) for value in ends):
                return
            middle = scale.between(*crossing) if crossing else None
            if middle is not None:
                self.scan([middle])
            elif not self._play_on([v for v in ends if self._may_be_within(v, self._tolerance)]):
                return

    def may_lie_beyond(self, end: float) -> bool:
        """Tells whether no trial has passed the target, and the trial at `end` is as near as any.

        Trials that differ by no more than the tolerance count as equally near.
        """
        nearest = min(map(self._miss, self.trials))
        return not self._crossings() and self._miss(end) <= nearest + self._tolerance

    def crossing(self, prefer: float) -> tuple[float, float] | None:
        """Returns two neighbouring trials on either side of the target."""
        return min(self._crossings(), key=lambda pair: abs(sum(pair) / 2 - prefer), default=None)

    @property
    def best(self) -> float:
        """Returns the trial nearest to the target, of those that the search closed in on.

        The others played few games, and may have come near by luck.
        """
        hits = [value for value in self.trials if self._is_within(value, self._tolerance)]
        ends = [value for pair in self._crossings() for value in pair]
        return min(hits or ends or self.trials, key=self._miss)

    @property
    def finding(self) -> Finding:
        if not self._is_monotone():
            return "not_monotone"
        if self._is_within(self.best, self._tolerance):
            return "found"
        if any(map(self._could_hit_if_finished, self.trials.values())):
            return "unfinished"
        return "between_steps" if self.crossing(self.best) else "out_of_range"

    def working_range(self, scale: Scale) -> tuple[float, float]:
        """Returns the furthest values on either side of `best` that were within tolerance."""
        best = self.best
        lower = [value for value in sorted(self.trials, reverse=True) if value < best]
        higher = [value for value in sorted(self.trials) if value > best]
        return self._edge(scale, best, lower), self._edge(scale, best, higher)

    def _edge(self, scale: Scale, best: float, outwards: Sequence[float]) -> float:
        inside = best
        for outside in outwards:
            if not self._works(outside, best):
                break
            inside = outside
        else:
            return inside
        for _ in range(_EDGE_HALVINGS):
            middle = scale.between(min(inside, outside), max(inside, outside))
            if middle is None:
                break
            inside, outside = (middle, outside) if self._works(middle, best) else (inside, middle)
        return inside

    def _works(self, value: float, best: float) -> bool:
        """Tells whether a value is within tolerance, by its paired difference from `best`."""
        if value not in self.trials:
            self.scan([value])
        off_target = self.trials[best].mean - self._target
        while True:
            gap = (self.trials[value] - self.trials[best]).estimate(_STEERING_ALPHA)
            miss = abs(off_target + gap.value)
            if abs(miss - self._tolerance) > gap.ci.half_width or 4 * gap.games >= self._limit:
                return miss <= self._tolerance
            self._play_on([value])

    def _crossings(self) -> list[tuple[float, float]]:
        return [
            (low, high)
            for low, high in pairwise(sorted(self.trials))
            if (self.trials[low].mean < self._target) != (self.trials[high].mean < self._target)
        ]

    def _is_monotone(self) -> bool:
        """Returns False only if the mean clearly both rises and falls by over the tolerance."""
        pairs = list(combinations(sorted(self.trials), 2))
        alpha = simultaneous(len(pairs))
        moves = [(self.trials[high] - self.trials[low]).estimate(alpha) for low, high in pairs]
        rises = any(move.low > self._tolerance for move in moves)
        return not (rises and any(move.high < -self._tolerance for move in moves))

    def _could_hit_if_finished(self, scores: Scores) -> bool:
        least, most = scores.least.mean(), scores.most.mean()
        return bool(
            least < most and least - self._tolerance <= self._target <= most + self._tolerance
        )

    def _miss(self, value: float) -> float:
        return abs(self.trials[value].mean - self._target)

    def _is_within(self, value: float, distance: float) -> bool:
        return len(self.trials[value]) == self._limit and self._miss(value) <= distance

    def _may_be_within(self, value: float, distance: float) -> bool:
        estimate = self.trials[value].estimate(_STEERING_ALPHA)
        return estimate.low - distance <= self._target <= estimate.high + distance

    def _play_on(self, values: Sequence[float]) -> bool:
        """Doubles the games of the least played values. Returns False if all are at the limit."""
        fewest = min((len(self.trials[value]) for value in values), default=self._limit)
        if fewest < self._limit:
            self._measure([v for v in values if len(self.trials[v]) == fewest], 2 * fewest)
        return fewest < self._limit

    def _measure(self, values: Sequence[float], games: int) -> None:
        self.trials.update(zip(values, self._play(values, min(games, self._limit)), strict=True))
