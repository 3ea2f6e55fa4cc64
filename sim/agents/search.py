"""In this Monte Carlo search, the legal actions race through the same sampled worlds."""

from __future__ import annotations

import math
from typing import Final, final

from mypy_extensions import i64

from sim.agents.rollouts import WIN, Rollouts
from sim.engine.agent import Agent
from sim.engine.errors import RunawayError
from sim.engine.game import SearchPlan
from sim.engine.state import State

_FEWEST_WORLDS: Final = 2
"""The number of worlds after which an action that changed nothing counts as a mere reordering."""
_DISCOUNT: Final = 16
"""The work that a search may do for each iteration of its budget, in plain games."""


@final
class Candidate:
    """A candidate is an action, with its gains over the heuristic's choice in the worlds so far."""

    def __init__(self, action: i64, extra_spread: i64) -> None:
        self.action = action
        self.extra_spread = extra_spread
        self.worlds: i64 = 0
        self.total: i64 = 0
        self.squares: i64 = 0
        self.error: i64 = 0
        """The standard error of `total`."""

    def add(self, gain: i64) -> None:
        self.worlds += 1
        self.total += gain
        self.squares += gain * gain
        spread = self.squares - self.total * self.total // self.worlds
        self.error = int(math.sqrt(float(spread + self.extra_spread * self.extra_spread)))

    def lower_bound(self) -> i64:
        return self.total - self.error

    def may_beat(self, total: i64) -> bool:
        changes_nothing = self.squares == 0 and self.worlds >= _FEWEST_WORLDS
        return self.total + self.error // 2 > total and not changes_nothing


@final
class SearchAgent(Agent):
    """This agent departs from its guide's choice only on evidence. An iteration is one rollout.

    Most races end at once, since every other action is plainly worse or changes nothing. So the
    budget, which is for one decision, is spent only where the choice is both close and weighty.
    """

    def __init__(self, guide: Agent, iterations: i64, plan: SearchPlan) -> None:
        super().__init__()
        self._guide = guide
        self._iterations = iterations
        self._horizon: i64 = plan.horizon
        self._scale: i64 = plan.scale
        self._extra_spread: i64 = round(WIN * plan.extra_spread)
        self._rollouts: Rollouts | None = None

    def choose(self, state: State) -> i64:
        rollouts = self._rollouts
        if rollouts is None or rollouts.setup is not state.setup:
            rollouts = self._rollouts = Rollouts(state, self._guide, self._horizon, self._scale)
        rollouts.sample_world(state, self.stream.bits())
        usual = rollouts.usual_choice()
        running = self._candidates(state, usual)
        left = self._iterations
        while left > len(running):
            left -= len(running) + 1
            baseline = self._try(state, rollouts, usual)
            for candidate in running:
                candidate.add(self._try(state, rollouts, candidate.action) - baseline)
            running = _survivors(running)
            if not running or (len(running) == 1 and running[0].total > 3 * running[0].error):
                break
            rollouts.sample_world(state, self.stream.bits())
        leader = _leader(running)
        return usual if leader is None else leader.action

    def _try(self, state: State, rollouts: Rollouts, action: i64) -> i64:
        """Returns the value of one rollout.

        A rollout that loops counts in full as the game's work.
        """
        value = rollouts.value(action)
        self.work += rollouts.work // (
            i64(1) if rollouts.ran_away else _DISCOUNT * self._iterations
        )
        if self.work > state.work.limit:
            raise RunawayError
        return value

    def _candidates(self, state: State, usual: i64) -> list[Candidate]:
        """Returns the other actions, or a random few if the budget cannot try each twice."""
        others = [option for option in state.options.to_list() if option != usual]
        candidates = [Candidate(option, self._extra_spread) for option in others]
        while len(candidates) > max(1, self._iterations // _FEWEST_WORLDS - 1):
            candidates.pop(self.stream.below(len(candidates)))
        return candidates


def _leader(running: list[Candidate]) -> Candidate | None:
    """Returns the action whose gain has the highest lower bound, if any bound is above 0."""
    leader: Candidate | None = None
    most: i64 = 0
    for candidate in running:
        if candidate.lower_bound() > most:
            leader, most = candidate, candidate.lower_bound()
    return leader


def _survivors(running: list[Candidate]) -> list[Candidate]:
    leader = _leader(running)
    bar = i64(0) if leader is None else leader.lower_bound()
    return [candidate for candidate in running if candidate.may_beat(bar)]
