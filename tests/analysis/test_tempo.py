import numpy as np
import pytest

from sim.analysis import tempo


def seen(leads, winner):
    """`leads` is the first side's, by game and turn. The sides take turns to own the row."""
    games, length = leads.shape
    turn = np.tile(np.arange(1, length + 1), games)
    side = turn % 2
    lead = leads.ravel() * (1 - 2 * side)
    return tempo.standings(turn, side, lead, np.full_like(turn, length), np.repeat(winner, length))


def test_three_games_by_hand():
    leads = np.array([[1, -5, 2, 9], [0, -1, -1, -9], [3, 3, 3, 3]])
    standings = seen(leads, winner=np.array([0, 1, -1]))
    assert tempo.leaders(standings) == [(1, 1, 1), (2, 2, 1), (3, 2, 2)]
    assert tempo.comebacks(standings) == 1


def test_a_random_walk_is_decided_where_theory_says():
    # After t of T steps the leader wins 1/2 + asin(sqrt(t / T)) / pi: two in three at a quarter.
    leads = (np.random.default_rng(1).normal(size=(20_000, 18)).cumsum(axis=1) * 1e6).astype(int)
    standings = seen(leads, winner=(leads[:, -1] < 0).astype(int))
    assert tempo.decisive_turn(tempo.leaders(standings), 20_000) == 5
    assert tempo.comebacks(standings) / 20_000 == pytest.approx(0.25, abs=0.01)


def test_a_lead_that_predicts_nothing_is_never_decisive():
    random = np.random.default_rng(2)
    for _ in range(50):
        standings = seen(random.integers(-9, 9, size=(30, 20)), winner=random.integers(2, size=30))
        assert tempo.decisive_turn(tempo.leaders(standings), 30) is None
