"""This module holds the baseline agents."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import PASS
from sim.engine.agent import Agent
from sim.engine.state import State

_CHOICES_A_SLIP: Final = 10


@final
class PassiveAgent(Agent):
    def choose(self, state: State) -> i64:
        return PASS if state.options.has(PASS) else state.options.at(0)


@final
class RandomAgent(Agent):
    def choose(self, state: State) -> i64:
        return state.options.at(self.stream.below(state.options.size))


@final
class CarelessAgent(Agent):
    def __init__(self, heuristic: Agent) -> None:
        super().__init__()
        self._heuristic = heuristic

    def start_game(self, key: i64, seat: i64) -> None:
        super().start_game(key, seat)
        self._heuristic.start_game(self.stream.bits(), seat)

    def choose(self, state: State) -> i64:
        if self.stream.below(_CHOICES_A_SLIP) == 0:
            return state.options.at(self.stream.below(state.options.size))
        return self._heuristic.choose(state)
