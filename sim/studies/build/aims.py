"""An aim says what makes one list better than another: more wins, or nearness to some targets."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from sim.analysis.intervals import ALPHA
from sim.analysis.lists.space import Floats
from sim.studies.shared.arms import Arm
from sim.studies.shared.metrics import WIN_RATE, Metric
from sim.studies.tune.targets import Target


class Wins:
    metrics: Sequence[Metric] = (WIN_RATE,)
    targets: Sequence[Target] = ()
    price = 0.003
    """A swap is made only if it is thought to gain this much."""

    def worth(self, means: Floats) -> Floats:
        """The metrics lie along the last axis."""
        return means[..., 0]

    def merit(self, arm: Arm, games: int) -> Floats:
        """Returns a figure for each of the first games, whose mean is the arm's worth."""
        return arm.scores(WIN_RATE).counted[:games].astype(float)

    def is_better(self, before: Arm, after: Arm) -> bool:
        return (after.scores(WIN_RATE) - before.scores(WIN_RATE)).estimate().low > 0


@dataclass(frozen=True)
class Targets:
    targets: Sequence[Target]
    price = 0.02

    @property
    def metrics(self) -> Sequence[Metric]:
        return [target.metric for target in self.targets]

    def worth(self, means: Floats) -> Floats:
        """It falls smoothly as a mean nears the edge of its band, and on beyond it."""
        gaps = [
            np.maximum(target.band.outside(means[..., i]) / target.band.half_width + inset, 0)
            for i, target in enumerate(self.targets)
            for inset in [1 if target.band.aims_at_middle else 0.25]
        ]
        return np.asarray(-np.sum([np.hypot(1, gap) - 1 for gap in gaps], axis=0))

    def merit(self, arm: Arm, games: int) -> Floats:
        """Each game adds its pull on the worth, by the slope at the means."""
        scores = np.column_stack([arm.scores(metric)[:games].counted for metric in self.metrics])
        scores = np.nan_to_num(scores.astype(float))
        means, steps = scores.mean(axis=0), [t.band.half_width / 2 for t in self.targets]
        rises = self.worth(means + np.diag(steps)) - self.worth(means - np.diag(steps))
        return np.asarray(self.worth(means) + (scores - means) @ (rises / 2 / steps))

    def is_better(self, before: Arm, after: Arm) -> bool:
        """A list that meets every target cannot be bettered."""
        games = len(before.games)
        if games < 2 or all(target.measured(before).met for target in self.targets):
            return False
        gains = self.merit(after, games) - self.merit(before, games)
        doubt = NormalDist().inv_cdf(1 - ALPHA / 2) * gains.std(ddof=1) / np.sqrt(games)
        return bool(gains.mean() > doubt)


Aim = Wins | Targets
