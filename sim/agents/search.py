"""Monte Carlo search: the legal actions race each other through the same sampled worlds."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from sim.agents.rollouts import Rollouts
from sim.engine.agent import Agent
from sim.engine.state import State


@final
class Candidate:
    """An action, and its gains over the heuristic's choice in the worlds so far."""

    def __init__(self, action: i64) -> None:
        self.action = action
        self.total: i64 = 0
        self.squares: i64 = 0


@final
class SearchAgent(Agent):
    def __init__(self, guide: Agent, iterations: i64, horizon: i64, scale: i64) -> None:
        super().__init__()
        self._guide = guide
        self._iterations = iterations
        self._horizon = horizon
        self._scale = scale
        self._rollouts: Rollouts | None = None

    def choose(self, state: State) -> i64:
        rollouts = self._rollouts
        if rollouts is None or rollouts.setup is not state.setup:
            rollouts = self._rollouts = Rollouts(state, self._guide, self._horizon, self._scale)
        rollouts.deal(state, self.stream.bits())
        usual = rollouts.usual_choice()
        running = [Candidate(option) for option in state.options.to_list() if option != usual]
        left = self._iterations
        worlds: i64 = 0
        while running and left > len(running):
            if worlds:
                rollouts.deal(state, self.stream.bits())
            worlds += 1
            left -= len(running) + 1
            baseline = rollouts.value(usual)
            for candidate in running:
                gain = rollouts.value(candidate.action) - baseline
                candidate.total += gain
                candidate.squares += gain * gain
            running = [candidate for candidate in running if candidate.total > 0]
        best, most = usual, i64(0)
        for candidate in running:
            if candidate.total > most and candidate.total * candidate.total > candidate.squares:
                best, most = candidate.action, candidate.total
        return best
