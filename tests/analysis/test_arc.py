import numpy as np

from sim.analysis import arc


def test_a_game_that_is_over_counts_as_it_ended_and_borrows_nothing_from_another():
    game, turn = np.array([0, 0, 0, 4, 7, 7]), np.array([1, 2, 3, 1, 1, 4])
    laid_out = arc.carried_on(game, turn, np.array([30, 20, 10, 0, 8, 9]), turns=4)
    assert laid_out.tolist() == [[30, 20, 10, 10], [0, 0, 0, 0], [8, 8, 8, 9]]


def test_a_game_is_settled_only_once_its_winner_stays_sure():
    chances = np.array([[0.95, 0.9, 0.99, 1], [0.5, 0.95, 0.2, 1], [0.5, 0.95, 0.95, 1]])
    assert arc.settled_after(chances).tolist() == [0, 3, 1]
