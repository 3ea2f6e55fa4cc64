"""A race finds the best of several candidates on shared seeds, and drops the hopeless early."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil, inf, isnan, log2, nan, sqrt

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sim.analysis.scores import Scores, simultaneous
from sim.analysis.sequential import anytime, looks

Play = Callable[[Sequence[int], int], Sequence[Scores]]
"""A function from some candidates and a number of games to each candidate's scores."""


@dataclass(frozen=True)
class Race:
    """A race holds what was learnt about each candidate."""

    scores: list[Scores]
    """Each candidate's scores, for as long as it ran."""
    dropped: frozenset[int]
    """The candidates that were shown to be behind another."""

    @property
    def ranking(self) -> list[int]:
        """Ranks the candidates, best first: by how long each lasted, then by its mean score."""
        return sorted(
            range(len(self.scores)),
            key=lambda i: (i in self.dropped, -len(self.scores[i]), -_merit(self.scores[i])),
        )


def _merit(scores: Scores) -> float:
    """A mean over no games, such as the wins of a deck that never wins, ranks last."""
    return -inf if isnan(mean := scores.mean) else mean


def race(candidates: int, play: Play, limit: int, margin: float) -> Race:
    """Runs until no rival can be `margin` better than the leader, or for `limit` games.

    The chance that the truly best candidate is ever dropped is at most 5%.
    """
    alpha = simultaneous(candidates - 1)
    running = list(range(candidates))
    scores: dict[int, Scores] = {}
    for games in looks(limit):
        scores.update(zip(running, play(running, games), strict=True))
        leader = max(running, key=lambda i: _merit(scores[i]))
        gaps = {i: anytime(scores[i] - scores[leader], alpha) for i in running if i != leader}
        running = [i for i in running if i == leader or gaps[i].high >= 0]
        if all(gap.high < margin for gap in gaps.values()):
            break
    everyone = range(candidates)
    return Race([scores[i] for i in everyone], frozenset(everyone) - frozenset(running))


Round = Callable[[Sequence[int], int, int], Sequence[ArrayLike]]
"""A function that plays one round, and gives each running candidate's merit on each seed so far.

It takes those candidates, the number of rounds still to be paid for, and the seeds already played.
"""

_PLAINLY_WORSE = 3.0
"""A candidate that trails by so many standard errors leaves at once."""
_FEWEST_SEEDS = 30
"""Fewer give no standard error that can be trusted."""


@dataclass(frozen=True)
class Standings:
    ranking: list[int]
    """The candidates, best first: by how long each lasted, then by its mean."""
    means: list[float]
    games: list[int]
    """Each one's mean merit, over this many seeds. The leaders' means are flattered by luck."""


def halving(candidates: int, play: Round, keep: int = 1) -> Standings:
    """Finds the `keep` best of many on a fixed budget, by successive halving on shared seeds.

    Unlike `race`, it promises no error rate. Its choice must be measured again on fresh seeds.
    """
    running = list(range(candidates))
    left: list[int] = []
    means, games = [nan] * candidates, [0] * candidates
    while running:
        rounds = max(ceil(log2(len(running) / keep)), 1)
        played = play(running, rounds, games[running[0]])
        merits = {i: np.asarray(each, float) for i, each in zip(running, played, strict=True)}
        for i, merit in merits.items():
            means[i], games[i] = float(merit.mean()) if len(merit) else nan, len(merit)
        running.sort(key=lambda i: inf if isnan(means[i]) else -means[i])
        if rounds == 1:
            break
        bar, half = merits[running[keep - 1]], running[keep : ceil(len(running) / 2)]
        staying = [*running[:keep], *(i for i in half if not _trails(merits[i] - bar))]
        left = [i for i in running if i not in staying] + left
        running = staying
        if len(running) == keep:
            break
    return Standings(running + left, means, games)


def _trails(gaps: NDArray[np.float64]) -> bool:
    if len(gaps) < _FEWEST_SEEDS:
        return False
    return bool(gaps.mean() + _PLAINLY_WORSE * gaps.std(ddof=1) / sqrt(len(gaps)) < 0)
