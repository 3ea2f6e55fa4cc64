"""The space of lists keeps its limits, and the model finds effects that were planted."""

from dataclasses import replace
from itertools import product

import numpy as np
from threadpoolctl import threadpool_limits

from sim.analysis.lists.model import Cards, Model, Trial
from sim.analysis.lists.space import Guess, Mana, Space

#                   red land, blue land, red spell, red creature, blue creature, blue spell
IS_LAND = np.array([1, 1, 0, 0, 0, 0], bool)
COLORS = np.array([[1, 0], [0, 1], [1, 0], [1, 0], [0, 1], [0, 1]], bool)
MANA = Mana(range(6, 9), IS_LAND, COLORS & ~IS_LAND[:, None], COLORS & IS_LAND[:, None])
SPACE = Space(
    own=np.array([7, 0, 4, 4, 0, 0]),
    least=np.array([0, 0, 2, 0, 0, 0]),
    most=np.array([15, 15, 4, 4, 4, 4]),
    names=np.array([0, 1, 2, 3, 4, 4]),
    name_limits=np.array([99, 99, 4, 4, 4]),
    is_free=np.zeros(6, bool),
    most_new=7,
    kinds=np.array([[0], [0], [0], [1], [1], [0]], bool),
    quotas=np.array([3]),
    mana=MANA,
)


def is_allowed(space, counts):
    return (
        counts.sum() == 15
        and (space.least <= counts).all()
        and (counts <= space.most).all()
        and counts[4:].sum() <= 4
        and counts[3:5].sum() >= 3
        and space.new_copies(counts) <= space.most_new
        and not MANA.fault(counts)
    )


def test_a_mana_base_needs_its_size_and_each_colours_share():
    faults = [MANA.fault(np.array([*lands, 4, 0, 4, 0])) for lands in ([4, 3], [6, 1], [5, 5])]
    assert faults == [0, 3, 2]


def test_dual_lands_do_not_excuse_basic_lands_that_are_all_of_one_colour():
    gives = np.array([[1, 0], [0, 1], [1, 1], [0, 0], [0, 0]], bool)
    needs = np.array([[0, 0], [0, 0], [0, 0], [1, 0], [0, 1]], bool)
    mana = Mana(range(24, 25), gives.any(axis=1), needs, gives)
    assert mana.fault(np.array([6, 6, 12, 18, 18])) == 0
    assert mana.fault(np.array([12, 0, 12, 18, 18])) == 5


def test_a_climb_keeps_every_limit_and_ends_where_no_swap_gains():
    dice = np.random.default_rng(1)
    start = np.array([4, 3, 4, 4, 0, 0])
    for _trial in range(10):
        guess = Guess.linear(dice.normal(size=6))
        found = SPACE.climb(start, guess)
        assert is_allowed(SPACE, found)
        for out, in_ in product(np.eye(6, dtype=int), repeat=2):
            other = found - out + in_
            is_one_name = found[4:].sum() == 4 and in_[4:].any()
            if is_allowed(SPACE, other) and not is_one_name:
                assert guess.of(other) <= guess.of(found) + 1e-9


def test_a_climb_mends_a_quota_though_it_must_pass_the_limit_on_new_cards():
    space = replace(SPACE, own=np.array([11, 0, 4, 0, 0, 0]), most_new=0)
    assert space.climb(space.own, Guess.linear(np.zeros(6))).tolist() == [8, 0, 4, 3, 0, 0]


@threadpool_limits.wrap(1)
def test_the_model_ranks_planted_effects_and_doubts_them_rightly():
    dice, centre = np.random.default_rng(2), np.full(20, 2)
    truth = dice.normal(0, 0.015, 20)
    trials = []
    for number in range(150):
        counts = dice.multinomial(40, np.full(20, 0.05))
        rate = dice.binomial(200, np.clip(0.5 + (counts - centre) @ truth, 0, 1)) / 200
        trials.append(Trial(counts, 200, number // 50, np.array([rate]), np.array([0.25])))
    model = Model(Cards(np.zeros((20, 1)), np.zeros((20, 1)), centre), trials, 0)
    # Only differences between cards can be known, since the size of a list is fixed.
    draws = np.array([model.draw(dice).copies for _draw in range(200)])
    draws -= draws.mean(axis=1, keepdims=True)
    errors = (draws.mean(axis=0) - (truth - truth.mean())) / draws.std(axis=0)
    assert np.corrcoef(model.draw(dice, 0).copies, truth)[0, 1] > 0.97
    assert 0.4 < errors.std() < 1.4
