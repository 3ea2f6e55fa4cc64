import numpy as np
import pytest
from scipy.special import ndtr

from sim.analysis import tempo
from sim.analysis.chance import Positions, WinChance, rounded


def positions(leads, won):
    """`leads` is the first side's, by game and turn. The sides take turns to own the row."""
    games, turns = leads.shape
    turn = np.tile(np.arange(1, turns + 1), games)
    side = turn % 2
    lead, is_halfway = rounded(leads.ravel() * (1 - 2 * side)), turn == (turns + 1) // 2
    rows = np.stack([turn, side, lead, is_halfway, np.repeat(won, turns)])
    (turn, side, lead, is_halfway, won), counts = np.unique(rows, axis=1, return_counts=True)
    return Positions(turn, side, lead, is_halfway == 1, won == 1, counts)


def rated(seen):
    return seen, WinChance.fit(seen).after(seen.turn, seen.side, seen.lead)


def walks(games, drift=0.0, seed=1):
    """Returns where each walk stood before its last step, and whether it ended above 0."""
    places = np.random.default_rng(seed).normal(drift, size=(games, 10)).cumsum(axis=1)
    return places[:, :-1], places[:, -1] > 0


def test_two_games_whose_figures_can_be_counted():
    seen = positions(np.array([[1, -5, 2], [0, -1, -1]]), won=np.array([True, False]))
    chances = 0.5 + np.sign(seen.lead * (1 - 2 * seen.side)) / 4
    assert tempo.leaders(seen, chances) == [(1, 1, 1), (2, 2, 1), (3, 2, 2)]
    assert tempo.comebacks(seen, chances) == 1


@pytest.mark.parametrize(("scale", "offset", "for_moving"), [(30, 0, 0), (10**6, -4, 1)])
def test_the_chance_is_the_true_one_whatever_the_leads_scale_and_bias(scale, offset, for_moving):
    turn = np.arange(1, 10)

    def leads(places):
        return (scale * (places + offset + for_moving * (1 - 2 * (turn % 2)))).astype(int)

    places, won = walks(6_000, drift=0.2)
    fitted = WinChance.fit(positions(leads(places), won))
    places, turns = walks(500, drift=0.2, seed=2)[0], np.tile(turn, 500)
    given = fitted.after(turns, turns % 2, leads(places).ravel() * (1 - 2 * (turns % 2)))
    errors = given.reshape(places.shape) - ndtr((places + 0.2 * (10 - turn)) / np.sqrt(10 - turn))
    assert abs(errors).mean() < 0.02
    assert abs(errors.mean(axis=0)).max() < 0.015


def test_a_lead_that_rises_unevenly_with_the_chance_is_corrected():
    random, truth = np.random.default_rng(3), np.array([0.1, 0.2, 0.44, 0.5, 0.56, 0.8, 0.9])
    lead = random.integers(7, size=100_000)
    seen, chances = rated(positions(lead[:, None] - 3, random.random(len(lead)) < truth[lead]))
    assert chances == pytest.approx(truth[3 - seen.lead], abs=0.02)


def test_a_random_walk_is_decided_where_theory_says():
    # After t of T steps the leader wins 1/2 + asin(sqrt(t / T)) / pi: two in three at a quarter.
    places, won = walks(12_000)
    seen = rated(positions((100 * places + 500).astype(int), won))
    assert tempo.decisive_turn(tempo.leaders(*seen), 12_000) == 3
    assert tempo.comebacks(*seen) / 12_000 == pytest.approx(0.25, abs=0.01)


def test_a_lead_that_predicts_nothing_is_seldom_decisive():
    random, decisive = np.random.default_rng(2), 0
    for _ in range(60):
        seen = rated(positions(random.integers(-9, 9, size=(30, 20)), random.random(30) < 0.5))
        decisive += tempo.decisive_turn(tempo.leaders(*seen), 30) is not None
    assert decisive <= 3


def test_a_side_that_always_won_is_likely_to_win_and_never_certain():
    chances = rated(positions((100 * walks(50)[0]).astype(int), np.ones(50, bool)))[1]
    assert np.median(chances) > 0.95 and chances.max() < 1
