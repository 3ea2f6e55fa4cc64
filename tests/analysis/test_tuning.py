"""The search of several knobs, on made-up problems. benchmarks/tuning.py tries many more seeds."""

import made_up
import numpy as np
import pytest
from made_up import GAMES, HP, PACE, problem

from sim.analysis.tuning.bands import Band
from sim.analysis.tuning.ladders import Ladder
from sim.analysis.tuning.search import Search


@pytest.mark.parametrize("kind", [made_up.smooth, made_up.steps, made_up.plateau])
def test_it_finds_the_nearest_setting_that_meets_the_targets(kind):
    made = problem(kind, 1)
    found = made.solve()
    assert (found.outcome, made.fault(found)) == ("reached", None)
    assert made.games < 5 * GAMES


@pytest.mark.parametrize(
    ("kind", "outcome", "at_fault"),
    [(made_up.conflict, "conflict", (0, 1)), (made_up.out_of_reach, "out_of_range", (0,))],
)
def test_it_names_the_targets_that_cannot_be_met(kind, outcome, at_fault):
    assert problem(kind, 1).solve()[1:] == (outcome, at_fault)


def test_a_second_goal_learns_from_the_first_and_both_keep_to_allowed_settings_and_steps():
    made = problem(made_up.smooth, 2)
    made.allows = lambda setting: setting[0] >= 3
    search = Search(made, made.ladders, [True, False], GAMES, step=6)
    normal = search.find(made.goal)
    first = made.games
    hard = search.find([Band(0.35, 0.45, aims_at_middle=True), Band(6, 12)], budget=300, tries=1)
    assert normal.setting[0] == hard.setting[0] == 3
    assert hard.setting[1] > normal.setting[1]
    assert made.games - first <= 300 + GAMES
    assert min(setting[0] for setting, _is_fresh in made.totals) >= 3
    assert all(total[0] % 6 == 0 for (_setting, fresh), total in made.totals.items() if not fresh)


def test_it_goes_no_further_past_a_hopeless_and_very_costly_setting():
    made = made_up.Problem(lambda pace, hp: (0.6 if hp <= 500 else 0, 3), np.random.default_rng(1))
    cheap = made._sample
    made._sample = lambda at, *more: cheap(at, *more)._replace(work=100 if at[1] > 500 else 1)
    made.solve()
    assert 500 < max(setting[1] for setting, _is_fresh in made.totals) < 2_000


def test_a_ladder_prefers_the_written_value_and_then_round_ones():
    cost = dict(zip(HP.values, HP.costs, strict=True))
    assert cost[60] == 0
    assert cost[400] < cost[450] < cost[500] < cost[470]
    assert {0.5, 1.5, 2, 2.5, 3} <= set(np.array(PACE.values)[PACE.is_plain])


@pytest.mark.parametrize(
    ("low", "high", "written", "whole", "some"),
    [
        (1001, 1005, 60, True, {1001, 1003, 1005}),
        (-10, 10, 0, True, set(range(-10, 11))),
        (0, 1, None, True, {0, 1}),
        (0.99, 1, 2, False, {0.99, 0.995, 1}),
        (0, 10**6, 3000, True, {0, 500, 3000, 250_000}),
    ],
)
def test_a_ladder_has_values_enough_in_any_range(low, high, written, whole, some):
    ladder = Ladder.between(low, high, written, whole)
    assert some <= set(ladder.values)
    assert (ladder.values[0], ladder.values[-1]) == (low, high)
    assert len(ladder.values) < 500
    assert np.all(np.diff(ladder.places) > 0)
