"""A race finds the best of several candidates on shared seeds, and drops the hopeless early."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf, isnan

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
