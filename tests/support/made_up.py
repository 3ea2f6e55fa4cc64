"""Tuning problems whose answers are known, since each mean is a formula. A seed varies each one."""

from dataclasses import dataclass, field
from itertools import product
from math import sqrt

import numpy as np
from scipy.special import expit

from sim.analysis.intervals import wilson
from sim.analysis.scores import Estimate
from sim.analysis.tuning.bands import Band, Reading
from sim.analysis.tuning.ladders import Ladder
from sim.analysis.tuning.search import Sample, Search

GAMES = 800
WINS, TURNS = Band(0.55, 0.65, aims_at_middle=True), Band(6, 9)
SLACK = 0.7
"""An answer may be so much further off than the best, which is one knob at twice its value."""
PACE, HP = Ladder.between(0.5, 8, 2, whole=False), Ladder.between(20, 20_000, 60, whole=True)


@dataclass
class Problem:
    """`means` gives a win rate, and then a length whose games have a deviation of 1.3."""

    means: object
    generator: np.random.Generator
    ladders: tuple = (PACE, HP)
    goal: tuple = (WINS, TURNS)
    totals: dict = field(default_factory=dict)

    def allows(self, setting):
        return True

    def play(self, games):
        return [self._sample(setting, False, count) for setting, count in games.items()]

    def confirm(self, setting):
        return self._sample(setting, True, self.totals.get((setting, True), [0])[0] + GAMES)

    def _sample(self, setting, is_fresh, games):
        had, wins, turns = self.totals.get((setting, is_fresh), (0, 0, 0))
        (rate, length), more = self.means(*setting), games - had
        wins += self.generator.binomial(more, rate)
        turns += self.generator.normal(more * length, 1.3 * sqrt(more))
        self.totals[setting, is_fresh] = games, wins, turns
        mean, reach = turns / games, 1.96 * 1.3 / sqrt(games)
        figures = [(wins / games, *wilson(wins, games)), (mean, mean - reach, mean + reach)]
        return Sample(games, [Reading(Estimate(*f, games), 1.3**2, f[0], f[0]) for f in figures])

    @property
    def games(self):
        return sum(games for games, _wins, _turns in self.totals.values())

    def solve(self):
        return Search(self, self.ladders, [True, False], GAMES).find(self.goal)

    def cost(self, setting):
        return sum(d.costs[d.values.index(v)] for d, v in zip(self.ladders, setting, strict=True))

    def least_cost(self, share):
        """That of the nearest setting within this share of each band's half-width, if any.

        Only the first two knobs of a problem do anything.
        """
        first, second, *idle = self.ladders
        rest = [ladder.values[np.argmin(ladder.costs)] for ladder in idle]
        means = self.means(*np.array(list(product(first.values, second.values))).T, *rest)
        inside = [
            abs(mean - (band.low + band.high) / 2)
            <= (share if band.aims_at_middle else (3 + share) / 4) * band.half_width
            for band, mean in zip(self.goal, means, strict=True)
        ]
        costs = np.add.outer(first.costs, second.costs).ravel()[np.all(inside, axis=0)]
        return costs.min() if len(costs) else None

    def fault(self, finding):
        """What is wrong with a finding, or None."""
        if self.least_cost(1) is None:
            return finding.outcome if finding.outcome in ("reached", "unconfirmed") else None
        if finding.outcome != "reached":
            return finding.outcome
        if not all(map(Band.has, self.goal, self.means(*finding.setting))):
            return "off target"
        best = self.least_cost(0.5)
        return "far" if best is not None and self.cost(finding.setting) > best + SLACK else None


def evening(pace, hp, strength, ease):
    """More HP makes a longer and harder game, and a slower pace an easier one."""
    effort = np.log(hp / strength)
    return expit(ease + 2 * np.log(pace / 3) - 1.8 * effort), 7.5 * np.exp(0.25 * effort)


def smooth(generator):
    strength, ease = generator.uniform(300, 2000), generator.uniform(-0.5, 1.5)
    return Problem(lambda pace, hp: evening(pace, hp, strength, ease), generator)


def steps(generator):
    """Both knobs act in steps of a third, and one pair of steps is on target."""
    strength, rung = generator.uniform(300, 2000), generator.uniform(1.5, 4)

    def means(pace, hp):
        pace = 3 * 1.35 ** np.round(np.log(pace / rung) / np.log(1.35))
        hp = strength * 1.35 ** np.round(np.log(hp / strength) / np.log(1.35))
        return evening(pace, hp, strength, 0.4)

    return Problem(means, generator)


def plateau(generator):
    """Nothing changes until the HP is 10 to 30 times the written one."""
    edge = generator.uniform(600, 1800)

    def means(pace, hp):
        effort = np.log(np.maximum(hp / edge, 1))
        return np.exp(-1.5 * effort**2 / np.sqrt(pace)), 3 + 4 * effort

    return Problem(means, generator)


def wide_answer(generator):
    """Every setting past some HP is on target, so only the nearest is right."""
    edge = generator.uniform(150, 1500)

    def means(pace, hp):
        share = np.minimum(hp / edge, 1) + 0 * pace
        return 1 - 0.4 * share, 3 + 4.5 * share

    return Problem(means, generator)


def idle_knobs(generator):
    """Two more knobs, which do nothing and should stay as they are."""
    simple = smooth(generator)
    idle = Ladder.between(0, 16, 4, whole=True), Ladder.between(20, 320, 80, whole=True)
    return Problem(lambda pace, hp, *_: simple.means(pace, hp), generator, (PACE, HP, *idle))


def conflict(generator):
    """Each target can be met, but the games that are won often enough are too short."""
    strength = generator.uniform(300, 2000)

    def means(pace, hp):
        effort = np.log(hp / strength) - 0.3 * np.log(pace)
        return expit(0.4 - 1.8 * effort), 5 * np.exp(0.25 * effort)

    return Problem(means, generator)


def out_of_reach(generator):
    """The win rate never falls below 72%."""
    simple = smooth(generator)

    def means(pace, hp):
        rate, turns = simple.means(pace, hp)
        return 0.72 + 0.28 * rate, turns

    return Problem(means, generator)


def cliff(generator):
    """The win rate jumps over its target, from 80% to 40%."""
    simple = smooth(generator)

    def means(pace, hp):
        rate, turns = simple.means(pace, hp)
        return np.where(rate > 0.6, np.maximum(rate, 0.8), np.minimum(rate, 0.4)), turns

    return Problem(means, generator)


KINDS = (smooth, steps, plateau, wide_answer, idle_knobs, conflict, out_of_reach, cliff)


def problem(kind, seed):
    return kind(np.random.default_rng([seed, KINDS.index(kind)]))
