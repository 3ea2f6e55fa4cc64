"""The search for a target, on planted curves."""

from fractions import Fraction
from math import ceil

import numpy as np
import pytest

from sim.analysis.scales import Continuous, Stepped, Whole, exact, roundest_decimal, spread
from sim.analysis.scores import Scores
from sim.analysis.search import Search

LIMIT = 8000


def search(curve, scale, low, high, target, seed=1):
    random = np.random.default_rng(seed)
    common, together, own = random.random(LIMIT), random.random(LIMIT) < 0.6, {}

    def play(values, games):
        for value in values:
            own.setdefault(value, np.where(together, common, random.random(LIMIT)))
        return [Scores.of_rate(own[value][:games] < curve(value)) for value in values]

    found = Search(play, target, 0.02, LIMIT)
    found.scan(spread(low, high, 7, whole=isinstance(scale, Whole)))
    found.narrow(scale, prefer=low)
    return found


def logistic(value):
    return 1 / (1 + np.exp(4 - 2 * value))


def test_finds_a_planted_answer_and_spends_its_games_near_it():
    searches = [search(logistic, Continuous(0.001), 0.5, 8, 0.6, seed) for seed in range(60)]
    assert all(found.finding == "found" for found in searches)
    assert np.mean([abs(logistic(found.best) - 0.6) <= 0.02 for found in searches]) >= 0.95
    games = [(abs(logistic(v) - 0.6), len(s)) for f in searches for v, s in f.trials.items()]
    assert sum(n for miss, n in games if miss < 0.05) > 0.75 * sum(n for _, n in games)


def test_a_falling_whole_knob():
    found = search(lambda hp: 1 - hp / 20, Whole(), 1, 19, 0.4)
    assert (found.finding, found.best, found.working_range(Whole())) == ("found", 12, (12, 12))


def test_the_working_range_is_where_the_curve_is_within_tolerance():
    low, high = search(lambda hp: 1 - hp / 200, Whole(), 10, 190, 0.4).working_range(Whole())
    assert (low, high) == pytest.approx((116, 124), abs=4)
    assert low < 120 < high


def test_a_target_out_of_range_gives_the_nearest_end():
    found = search(lambda value: 0.2 + value / 50, Whole(), 0, 10, 0.9)
    assert (found.finding, found.best) == ("out_of_range", 10)


def test_a_target_between_two_steps_gives_both():
    def curve(divisor):
        return 1.9 - sum(ceil(t / exact(divisor)) for t in range(1, 9)) / 20 if divisor > 1 else 0

    steps = Stepped(Fraction(t, k) for t in range(1, 9) for k in range(1, 17))
    found = search(curve, steps, 1, 4, 0.8)
    low, high = found.crossing(2)
    assert found.finding == "between_steps"
    assert steps.step(low)[1] == steps.step(high)[0] == 2


def test_the_nearest_value_is_next_to_the_cliff_and_not_a_lucky_one_far_from_it():
    cliffs = (search(lambda v: 0.45 if v < 8 else 0.8, Whole(), 0, 10, 0.55, s) for s in range(30))
    assert {found.best for found in cliffs} == {7}


def test_a_hump_is_not_monotone():
    found = search(lambda value: 0.8 - (value - 5) ** 2 / 40, Whole(), 0, 10, 0.6)
    assert found.finding == "not_monotone"


def test_a_flat_noisy_curve_is_not_called_a_hump():
    findings = {search(lambda _: 0.5, Whole(), 0, 10, 0.6, seed).finding for seed in range(50)}
    assert findings == {"out_of_range"}


@pytest.mark.parametrize(
    ("low", "high", "plain"),
    [("2", "7/3", 2), ("7/4", "2", 1.9), ("4/3", "7/5", 1.37), ("95", "130", 100), ("-1", "1", 0)],
)
def test_plainest(low, high, plain):
    assert roundest_decimal(Fraction(low), Fraction(high)) == plain
