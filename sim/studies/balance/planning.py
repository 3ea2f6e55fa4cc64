"""A planner finds the patches that are best if the model is right. It plays no game."""

from collections.abc import Collection, Sequence

import numpy as np

from sim.analysis.chance import Floats
from sim.studies.balance.changes import Change, Patch
from sim.studies.balance.goals import Shortfall

_FLOOR, _PRICE = 0.008, 0.06
"""A change must take about 6% off the sum of the shortfall and this floor."""


def badness(shortfall: Floats, bother: Floats) -> Floats:
    """Weighs how far some patches miss against how much they change. The least is the best."""
    return np.log(shortfall + _FLOOR) + _PRICE * bother


class Planner:
    def __init__(self, changes: Sequence[Change], shortfall: Shortfall, most_knobs: int) -> None:
        self._shortfall, self._most_knobs = shortfall, most_knobs
        self._knobs = np.array([len(change.turns) for change in changes])
        numbers: dict[str, int] = {}
        ends = [(change.turns[0][0], change.turns[-1][0]) for change in changes]
        self._dials = np.array(
            [[numbers.setdefault(dial.address, len(numbers)) for dial in two] for two in ends]
        )

    def knobs(self, patch: Patch) -> int:
        return int(self._knobs[list(patch)].sum())

    def best(
        self,
        start: Floats,
        effects: Floats,
        doubts: Floats,
        bother: Floats,
        barred: Collection[Patch],
        width: int,
    ) -> list[Patch]:
        """Returns the best few patches of each size, by a beam search.

        `start` holds the unchanged figures, and the other arrays have a row for each change.
        """

        def extended(patch: Patch) -> dict[Patch, float]:
            has = list(patch)
            fits = self._knobs <= self._most_knobs - self.knobs(patch)
            fits &= ~np.isin(self._dials, self._dials[has]).any(axis=1) & np.isfinite(bother)
            more = np.flatnonzero(fits)
            figures = start + effects[has].sum(axis=0) + effects[more]
            shortfall = self._shortfall(figures, doubts[has].sum(axis=0) + doubts[more])
            marks = badness(shortfall, bother[has].sum() + bother[more])
            order = np.argsort(marks, kind="stable")[: width + len(barred)]
            longer = {tuple(sorted([*has, int(more[i])])): float(marks[i]) for i in order}
            return {each: mark for each, mark in longer.items() if each not in barred}

        found: list[Patch] = []
        beam: list[Patch] = [()]
        while marks := {new: mark for patch in beam for new, mark in extended(patch).items()}:
            # The best single change is often too blunt beside a second, so each is chosen again.
            leader = min(marks, key=marks.__getitem__)
            for dropped in leader if leader[1:] else ():
                marks |= extended(tuple(change for change in leader if change != dropped))
            ranked = sorted(marks, key=marks.__getitem__)
            beam = ranked[:width]
            found += ranked[: 2 * width]
        return found
