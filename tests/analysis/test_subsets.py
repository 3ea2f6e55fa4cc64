from math import inf, isnan

import numpy as np
import pytest

from sim.analysis.racing import race
from sim.analysis.scores import Scores, pairing_gain
from sim.analysis.sequential import anytime, verdict
from sim.analysis.subsets import SubsetScores


def life_at_a_win(luck, noise, bar):
    """A game is won if its luck passes the bar, and leaves more life the luckier it was."""
    return SubsetScores.of(np.floor(40 * (luck - bar) + noise).clip(0).astype(int), luck > bar)


def test_one_mean_is_that_of_the_games_that_count_alone():
    scores = SubsetScores.of([3, 99, 5, 10, 99, 6], [1, 0, 1, 1, 0, 1])
    assert scores.estimate()[:3] == pytest.approx(Scores.of_count([3, 5, 10, 6]).estimate()[:3])
    assert (len(scores), scores.mean, scores[:3].mean) == (6, 6, 4)
    share = SubsetScores.of([True, True, False, False], [1, 0, 1, 1])
    assert share.estimate()[:3] == Scores.of_rate([1, 0, 0]).estimate()[:3]


def test_a_difference_is_of_the_two_means_and_not_of_the_games_that_count_in_both():
    base, changed = SubsetScores.of([2, 4, 0], [1, 1, 0]), SubsetScores.of([3, 5, 13], [1, 1, 1])
    assert (changed - base).estimate().value == 7 - 3


@pytest.mark.parametrize(("games", "bar"), [(300, 0.4), (150, 0.9)])
def test_a_paired_difference_covers_the_truth_and_gains_by_pairing(games, bar):
    random, covered = np.random.default_rng(1), 0
    for _ in range(600):
        luck, noise = random.random(games), random.integers(8, size=games)
        base, changed = (life_at_a_win(luck, noise, each) for each in (bar, bar - 0.1))
        covered += (changed - base).estimate().ci.covers(2)  # half of 40 × 0.1
    assert 0.935 < covered / 600 < 0.99
    assert pairing_gain(base, changed) > 1.5


def test_a_mean_over_no_games_has_no_value_settles_nothing_and_wins_no_race():
    never, some = SubsetScores.of([1] * 600, [0] * 600), SubsetScores.of([5] * 600, [1] * 600)
    assert isnan(never.mean) and never.estimate().ci == (0, inf)
    assert verdict(anytime(some - never), 100) == "undecided"
    raced = race(2, lambda running, games: [(never, some)[i] for i in running], 600, 1)
    assert raced.ranking == [1, 0]
