"""This search finds the setting nearest to the written one, of those that meet every target.

Each round fits the surrogates, and plays the *leader*, the best setting by their means, beside the
*challengers* with the most expected improvement on it. Only fresh seeds say that a target is met.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from math import ceil
from typing import Literal, NamedTuple, Protocol

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import ndtri
from threadpoolctl import threadpool_limits

from sim.analysis.tuning.bands import MISSED, Band, Reading
from sim.analysis.tuning.ladders import Floats, Ladder
from sim.analysis.tuning.space import Many, Rungs, Setting, Space
from sim.analysis.tuning.surrogate import Surrogate

Goal = Sequence[Band]
"""A band for each metric. The first matters most."""

CONFIRMATIONS = 3
"""The search goes on after a confirmation that fails or leaves doubt, and makes at most so many."""
SURE = 0.95
REACH = 1.3
"""A new trial is at most so many strides from an old one, so far settings are played last."""
COSTLY = 8
"""The search goes no further past a setting whose games take so many times the leader's work."""
_FEWEST_TO_RETRY = 100
"""A smaller confirmation fails by luck so often that another would tell little."""
_CHALLENGERS = 3
_WORTH_A_TRIAL = 0.04
"""A challenger is played if it is expected to be better by this much."""
_DRAWS = 24


class Sample(NamedTuple):
    """A sample is all the games of one setting so far, either in the search or on fresh seeds."""

    games: int
    readings: Sequence[Reading]
    work: float = 1.0
    """What one game costs, in any unit that does not depend on the machine."""


class Subject(Protocol):
    def allows(self, setting: Setting) -> bool:
        """Tells whether the setting can be played at all."""

    def play(self, games: Mapping[Setting, int]) -> Sequence[Sample]:
        """Brings each setting up to at least so many games, on seeds of its own."""

    def confirm(self, setting: Setting) -> Sample:
        """Plays one more confirmation, on seeds that the search never plays."""


Outcome = Literal[
    "reached", "conflict", "out_of_range", "between_steps", "unfinished", "unconfirmed"
]


class Finding(NamedTuple):
    setting: Setting
    """The answer, or else the setting that came nearest."""
    outcome: Outcome
    at_fault: tuple[int, ...] = ()
    """The positions of the targets that the outcome is about."""


@dataclass(frozen=True)
class _Forecast:
    """Each array has a row for each metric, if any, and then a column for each candidate."""

    rungs: Many
    places: Floats
    means: Floats
    doubt: Floats
    """How many times a confirmation's variance is left in the least certain mean that matters."""
    loss: Floats
    """The loss if the means are right."""
    losses: Floats
    """The loss under each of several draws of what the means may be."""


class Search:
    def __init__(
        self,
        subject: Subject,
        ladders: Sequence[Ladder],
        rates: Sequence[bool],
        games: int,
        step: int = 1,
    ) -> None:
        """`rates` tells which metrics are shares, and `games` is the size of a confirmation.

        Each trial plays a multiple of `step` games.
        """
        self._subject, self._space, self._games = subject, Space(ladders), games
        self._surrogates = [Surrogate(is_rate) for is_rate in rates]
        self._step = step
        self._glance = step * ceil(max(games / 60, min(games / 12, 12)) / step)
        generator = np.random.default_rng(0)
        quantiles = ndtri((np.arange(_DRAWS) + 0.5) / _DRAWS)
        self._draws = [generator.permutation(quantiles) for _rate in rates]
        self._allowed: dict[Rungs, bool] = {}
        self._samples: dict[tuple[Rungs, bool], Sample] = {}
        """By a setting's rungs, and whether the seeds were fresh."""
        self._leaders = [self._space.start]

    def find(self, goal: Goal, budget: int | None = None, tries: int = CONFIRMATIONS) -> Finding:
        """Searches, with all that was learnt for earlier goals, and confirms.

        `budget` is the most games to play before the first confirmation.
        """
        # A handful of games is a rehearsal, which is not worth setting up many trials for.
        usual = self._games * min(1 + self._space.knobs, self._games / 4)
        with threadpool_limits(1):  # threads only slow such small matrices down
            return self._find(goal, budget or ceil(usual), tries)

    def _find(self, goal: Goal, budget: int, tries: int) -> Finding:
        limit = self._played() + budget
        if not self._samples:
            self._play(dict.fromkeys(self._opening()[:budget], self._glance))
        found: dict[Rungs, Finding] = {}
        for _try in range(tries if self._games >= _FEWEST_TO_RETRY else 1):
            while self._played() < limit and (games := self._within(limit, self._next_round(goal))):
                self._play(games)
            best = self._best(goal)
            sample = self._subject.confirm(self._space.setting(best))
            self._learn({(best, True): sample})
            found[best] = last = self._judge(goal, self._space.setting(best), sample.readings)
            if last.outcome == "reached" and self._chance(goal, best) >= SURE:
                return last
            is_final = last.outcome in ("conflict", "out_of_range", "unfinished")
            if is_final and not self._could_meet_more(goal, best):
                break
            limit = self._played() + self._games
        return next((each for each in (last, *found.values()) if each.outcome == "reached"), last)

    def _chance(self, goal: Goal, rungs: Rungs) -> float:
        """The chance that a setting's true means are in their bands, by all that was played."""
        forecast = self._forecast(goal, np.array([rungs]))
        return float(np.mean(forecast.losses < MISSED + self._space.costs(forecast.rungs)))

    def _could_meet_more(self, goal: Goal, rungs: Rungs) -> bool:
        """Whether some other setting seems to miss fewer targets than this one."""
        own = self._forecast(goal, np.array([rungs])).loss[0]
        return bool(self._forecast(goal, self._candidates()).loss.min() < own - MISSED)

    def _judge(self, goal: Goal, setting: Setting, readings: Sequence[Reading]) -> Finding:
        pairs = list(enumerate(zip(goal, readings, strict=True)))
        missed = {number: pair for number, pair in pairs if not Band.holds(*pair)}
        if not missed:
            return Finding(setting, "reached")
        if all(r.least < r.most and band.overlaps(r.least, r.most) for band, r in missed.values()):
            return Finding(setting, "unfinished", tuple(missed))
        if conflict := self._conflict(goal):
            return Finding(setting, "conflict" if len(conflict) > 1 else "out_of_range", conflict)
        # The surrogates are smooth, so they promise a setting even where the result jumps.
        if clear := [n for n, (band, r) in missed.items() if not band.overlaps(*r.counted.ci)]:
            return Finding(setting, "between_steps", tuple(clear))
        return Finding(setting, "unconfirmed", tuple(missed))

    def _opening(self) -> list[Rungs]:
        """The first settings to play. If none can be played, the subject will say why."""
        space = self._space
        if allowed := list(filter(self._allows, space.around_start(REACH))):
            return allowed
        nearest_first = np.argsort(space.costs(space.plain), kind="stable")
        return [next(self._playable(space.plain, nearest_first), space.start)]

    def _next_round(self, goal: Goal) -> dict[Rungs, int]:
        forecast = self._forecast(goal, self._candidates())
        rungs, games = forecast.rungs, {}
        leader = next(self._playable(rungs, np.argsort(forecast.loss, kind="stable")), None)
        if leader is None:
            return {}
        self._leaders.append(leader)
        first = _position(rungs, leader)
        is_feasible = forecast.loss[first] < MISSED + self._space.costs(rungs)[first]
        # Where nothing seems to work, a rough look at the leader will do.
        if forecast.doubt[first] > (1.2 if is_feasible else 6) or not self._count(leader):
            games[leader] = self._more(leader, forecast.doubt[first])
        gains = np.maximum(forecast.loss[first] - forecast.losses, 0).mean(axis=0)
        gains[(forecast.doubt < 1.2) | (np.arange(len(rungs)) == first)] = 0
        for _challenger in range(_CHALLENGERS):
            order = np.argsort(-gains, kind="stable")[: np.count_nonzero(gains > _WORTH_A_TRIAL)]
            if (challenger := next(self._playable(rungs, order), None)) is None:
                break
            place = _position(rungs, challenger)
            games[challenger] = self._more(challenger, forecast.doubt[place] * 2)
            apart = cdist(forecast.places[[place]], forecast.places)[0]
            gains *= np.minimum(apart / 0.7, 1) ** 2
        if is_feasible and self._count(leader) >= self._games / 8:
            games = dict(self._plainer(goal, leader)) | games
        if not is_feasible:
            games = dict.fromkeys(self._unexplored(forecast), self._glance) | games
        return games

    def _plainer(self, goal: Goal, leader: Rungs) -> Iterator[tuple[Rungs, int]]:
        """The leader with one knob moved back is played until its own games rule it out.

        A few unlucky glances can mislead the surrogates about all that lies around them.
        """
        for rungs in filter(self._allows, self._space.steps_back(leader)):
            sample = self._samples.get((rungs, False))
            if sample is None:
                yield rungs, self._glance
            elif sample.games < self._games / 8 and all(
                band.overlaps(*each.counted.ci)
                for band, each in zip(goal, sample.readings, strict=True)
            ):
                yield rungs, sample.games + 3 * self._glance

    def _within(self, limit: int, games: Mapping[Rungs, int]) -> dict[Rungs, int]:
        """As much of a round as the budget has room for."""
        steps, kept = (limit - self._played()) // self._step, {}
        for rungs, count in games.items():
            if (more := min((count - self._count(rungs)) // self._step, steps)) > 0:
                kept[rungs], steps = self._count(rungs) + more * self._step, steps - more
        return kept

    def _more(self, rungs: Rungs, doubt: float) -> int:
        """As many more games as are already known of the setting, which halves its variance."""
        worth = self._step * ceil(self._games / max(doubt, 2.5) / self._step)
        return self._count(rungs) + max(worth, self._glance)

    def _unexplored(self, forecast: _Forecast) -> list[Rungs]:
        gaps = cdist(forecast.places, self._space.places(self._tried()), "chebyshev").min(axis=1)
        order = np.argsort(-gaps, kind="stable")[: np.count_nonzero(gaps > 0.7)]
        return list(islice(self._playable(forecast.rungs, order), 1))

    def _best(self, goal: Goal) -> Rungs:
        """The setting with the least expected loss, of those that were played."""
        forecast = self._forecast(goal, self._tried())
        unsure = [not self._is_sound(tuple(rungs), goal) for rungs in forecast.rungs.tolist()]
        loss = (forecast.losses.mean(axis=0) + forecast.loss) / 2 + MISSED * np.array(unsure)
        return tuple(forecast.rungs[np.argmin(loss)].tolist())

    def _is_sound(self, rungs: Rungs, goal: Goal) -> bool:
        """Whether so many of its games finish that it could be confirmed."""
        readings = zip(goal, self._samples[rungs, False].readings, strict=True)
        return not any(each.most - each.least > band.half_width for band, each in readings)

    def _conflict(self, goal: Goal) -> tuple[int, ...]:
        """The fewest targets that no setting seems to meet together, if there are any."""
        candidates = self._candidates()
        means = self._forecast(goal, candidates).means
        inside = np.array([band.outside(row) <= 0 for band, row in zip(goal, means, strict=True)])
        for size in range(1, len(goal) + 1):
            for some in combinations(range(len(goal)), size):
                meeting = np.flatnonzero(inside[list(some)].all(axis=0))
                if next(self._playable(candidates, meeting), None) is None:
                    return some
        return ()

    def _forecast(self, goal: Goal, rungs: Many) -> _Forecast:
        places, costs = self._space.places(rungs), self._space.costs(rungs)
        loss, losses = costs.copy(), np.tile(costs, (_DRAWS, 1))
        means, doubt = [], np.zeros(len(rungs))
        for number, (band, surrogate) in enumerate(zip(goal, self._surrogates, strict=True)):
            even, error = surrogate.predict(places)
            mean, luck = surrogate.restored(even), surrogate.error_of(self._games)
            room = surrogate.restored(even + 1.5 * luck) - surrogate.restored(even - 1.5 * luck)
            drawn = surrogate.restored(even + np.outer(self._draws[number], error))
            weight = 1 if number else 2
            loss += band.loss(mean, room, weight)
            each = band.loss(drawn, room, weight)
            losses += each
            matters = np.ptp(each, axis=0) > 0.1
            doubt = np.maximum(doubt, matters * error**2 / (luck**2 + 1e-5))
            means.append(mean)
        return _Forecast(rungs, places, np.array(means), doubt, loss, losses)

    def _candidates(self) -> Many:
        """The plain settings, and each that is one knob from a leader, as far as trials reach."""
        tried = self._tried()
        lines = self._space.lines_through([self._space.start, *self._leaders[-2:]])
        rungs = np.unique(np.concatenate([self._space.plain, tried, lines]), axis=0)
        work = np.array([self._samples[tuple(each), False].work for each in tried.tolist()])
        leading = self._samples.get((self._leaders[-1], False))
        is_cheap = work <= COSTLY * max(leading.work if leading else 0, np.median(work))
        apart = cdist(self._space.places(rungs), self._space.places(tried), "chebyshev")
        # A knob of few values may have more than a stride between neighbours.
        is_next = cdist(rungs, tried[is_cheap], "chebyshev").min(axis=1) <= 1
        in_reach = is_next | (apart[:, is_cheap].min(axis=1) <= REACH)
        within: Many = rungs[in_reach & is_cheap[apart.argmin(axis=1)]]
        return within

    def _playable(self, rungs: Many, order: Many) -> Iterator[Rungs]:
        return filter(self._allows, (tuple(rungs[i].tolist()) for i in order))

    def _allows(self, rungs: Rungs) -> bool:
        if rungs not in self._allowed:
            self._allowed[rungs] = self._subject.allows(self._space.setting(rungs))
        return self._allowed[rungs]

    def _play(self, games: Mapping[Rungs, int]) -> None:
        samples = self._subject.play({self._space.setting(r): count for r, count in games.items()})
        self._learn({(rungs, False): sample for rungs, sample in zip(games, samples, strict=True)})

    def _learn(self, samples: Mapping[tuple[Rungs, bool], Sample]) -> None:
        self._samples |= samples
        places = self._space.places(np.array([rungs for rungs, _is_fresh in self._samples]))
        for number, surrogate in enumerate(self._surrogates):
            surrogate.fit(places, [each.readings[number] for each in self._samples.values()])

    def _tried(self) -> Many:
        return np.array([rungs for rungs, is_fresh in self._samples if not is_fresh])

    def _count(self, rungs: Rungs) -> int:
        return self._samples[rungs, False].games if (rungs, False) in self._samples else 0

    def _played(self) -> int:
        return sum(each.games for (_rungs, fresh), each in self._samples.items() if not fresh)


def _position(rungs: Many, wanted: Rungs) -> int:
    return int(np.argmax((rungs == wanted).all(axis=1)))
