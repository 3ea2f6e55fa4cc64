import numpy as np
import pytest

from sim.analysis.metagame import cycles, equilibrium, equilibrium_shares, significant_edges
from sim.analysis.scores import Scores


def margin(wins):
    return Scores.of_rate(wins) - Scores.of_rate(np.logical_not(wins))


def margins(rates, games, seed):
    random = np.random.default_rng(seed)
    return {cell: margin(random.random(games) < rate) for cell, rate in rates.items()}


def test_rock_paper_scissors_is_a_third_each():
    payoff = np.array([[0.0, -1, 1], [1, 0, -1], [-1, 1, 0]])
    assert equilibrium(payoff) == pytest.approx([1 / 3] * 3)


def test_a_rectangular_game_with_a_dominated_row():
    assert equilibrium(np.array([[3.0, -1], [-1, 1], [-2, -2]])) == pytest.approx([1 / 3, 2 / 3, 0])


def test_rows_that_tie_share_equally():
    assert equilibrium(np.array([[1.0, 1], [1, 1], [0, 1]])) == pytest.approx([0.5, 0.5, 0])


def test_bootstrap_intervals_cover_a_lopsided_cycle():
    # Each deck's share is in proportion to the margin between the other two.
    played = margins({(0, 1): 0.8, (1, 2): 0.7, (0, 2): 0.4}, 2000, seed=1)
    shares = equilibrium_shares(played, seed=1, symmetric=True, resamples=100)
    for share, truth in zip(shares, [2 / 6, 1 / 6, 3 / 6], strict=True):
        assert share.ci.covers(truth)
        assert 0.01 < share.ci.half_width < 0.05
    assert cycles(significant_edges(played)) == [(0, 1, 2)]


def test_unfinished_games_leave_the_equilibrium_open():
    counted = np.repeat([1, -1, 0], [300, 200, 500])
    played = {(0, 1): Scores(counted, counted - (counted == 0), counted + (counted == 0))}
    first, _ = equilibrium_shares(played, seed=1, symmetric=True, resamples=40)
    assert first[:3] == pytest.approx((1, 0, 1))
    assert not significant_edges(played)


def test_two_straight_wins_do_not_settle_the_equilibrium():
    first, _ = equilibrium_shares({(0, 1): margin([1, 1])}, seed=1, symmetric=True)
    assert first.ci == (0, 1)


def test_even_decks_seldom_show_any_edge():
    even = {(i, j): 0.5 for i in range(5) for j in range(i)}
    assert np.mean([bool(significant_edges(margins(even, 500, s))) for s in range(400)]) <= 0.06


def test_cycles():
    assert cycles(set()) == cycles({(0, 1), (1, 2), (0, 2)}) == []
    assert cycles({(1, 2), (2, 3), (3, 0), (0, 1), (4, 0)}) == [(0, 1, 2, 3)]
