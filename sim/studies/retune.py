"""Tuning again for players whose games are dear, from an earlier answer and in few games."""

from dataclasses import dataclass

from sim.runner.answer import Row
from sim.runner.knobs import Knob
from sim.studies.arms import play
from sim.studies.tune import Tuning

TRIALS = 6


@dataclass(frozen=True)
class Retuning:
    tuning: Tuning
    knob: Knob
    games: int
    """For the search. The confirmation has the tuning's own budget."""

    def answer(self, earlier: Row) -> Row:
        """Walks from the earlier value until the target is passed, and then closes in on it."""
        tuning, target = self.tuning, self.tuning.target
        curve = {trial["value"]: trial["measured"] for trial in earlier["trials"]}
        turns = earlier["schedule"]["usual_turns"] if earlier["schedule"] else 1
        scale = tuning.scale(self.knob, sorted(curve), turns)
        tried: dict[float, float] = {}
        value: float | None = earlier["value"]
        while value is not None and len(tried) < min(TRIALS, self.games):
            arm = tuning.arm(self._settings(value))
            play(tuning.lab, [arm], max(self.games // TRIALS, 1))
            tried[value] = arm.scores(tuning.metric).mean
            if ends := _bracket(tried, target):
                value = scale.between(*ends)
            else:
                value = _next_value(curve, tried, target)
        best = min(tried, key=lambda value: abs(tried[value] - target))
        return {"set": self._settings(best), **tuning.confirm(self._settings(best), stream=1)[1]}

    def _settings(self, value: float) -> dict[str, object]:
        return {self.knob.address: self.knob.read(value)}


def _bracket(tried: dict[float, float], target: float) -> tuple[float, float] | None:
    """The closest two values whose results lie on either side of the target."""
    pairs = [
        (low, high)
        for low in tried
        for high in tried
        if low < high and (tried[low] < target) != (tried[high] < target)
    ]
    return min(pairs, key=lambda pair: pair[1] - pair[0], default=None)


def _next_value(
    curve: dict[float, float], tried: dict[float, float], target: float
) -> float | None:
    """Further on the earlier players' curve, by as much as these players missed the target."""
    last = list(tried)[-1]
    miss = target - tried[last]
    upwards = (curve[max(curve)] > curve[min(curve)]) == (miss > 0)
    further = [v for v in curve if v not in tried and (v > last) == upwards]
    return min(further, key=lambda value: abs(curve[value] - curve[last] - miss), default=None)
