"""The PettingZoo environment passes that library's tests, hides cards, and agrees with a run."""

import copy

import numpy as np
import pytest
from running import QUICK

import sim

pettingzoo_tests = pytest.importorskip("pettingzoo.test")

LINEUPS = [("ijinden", "red", "blue"), ("grid", "red", "blue"), ("city", "elves", "soldiers")]


@pytest.mark.filterwarnings("ignore::UserWarning")  # it advises against dicts, which masks need
@pytest.mark.parametrize("lineup", LINEUPS, ids=lambda lineup: lineup[0])
def test_pettingzoos_own_tests_pass(lineup):
    env = sim.env(*lineup, quiet=True)
    pettingzoo_tests.api_test(env, num_cycles=30)
    pettingzoo_tests.seed_test(lambda: copy.deepcopy(env), num_cycles=30)


@pytest.mark.parametrize("lineup", LINEUPS, ids=lambda lineup: lineup[0])
def test_an_observation_owes_nothing_to_unseen_cards(lineup):
    env = sim.env(*lineup, quiet=True)
    env.reset(seed=1)
    for step, agent in enumerate(env.agent_iter(25)):
        before = env.observe(agent)
        env._table.state.resample(step)
        env._view = env._viewer.view(env._table.state, env._table.state.options.at(0), None)
        if not env._narrowed:
            assert all(np.array_equal(before[key], env.observe(agent)[key]) for key in before)
        env.step(highest(env.observe(agent)))


def highest(observation):
    return np.flatnonzero(observation["action_mask"])[-1]


class Highest(sim.Agent):
    def __init__(self, encoding):
        self.encoding = encoding

    def choose(self, view):
        return self.encoding.choose(view, highest)


def test_a_policy_brought_back_as_an_agent_plays_the_games_that_it_played_in_training():
    env, rewards, turns = sim.env("grid", "red", "blue", others="random", quiet=True), [], []
    for game in range(4):
        env.reset(seed=1, options={"game": game})
        for _agent in env.agent_iter():
            observation, reward, is_over, is_cut_off, _info = env.last()
            turn = env.view().turn
            env.step(None if is_over or is_cut_off else highest(observation))
        rewards.append(reward)
        turns.append(turn)
    agents = {"agent": [Highest(env.encoding), "random"]}
    games = sim.run("grid", "red", "blue", games=4, **QUICK | agents).games
    assert rewards == [1 if winner == "red" else -1 for winner in games.winner]
    assert turns == list(games.turns)


def test_an_action_outside_the_mask_is_refused():
    env = sim.env("ijinden", "red", "blue", quiet=True)
    env.reset(seed=1)
    with pytest.raises(sim.InputError, match="not legal"):
        env.step(int(np.argmin(env.last()[0]["action_mask"])))
