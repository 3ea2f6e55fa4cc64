"""The two baseline agents."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from sim.engine.actions import PASS
from sim.engine.agent import Agent
from sim.engine.state import State


@final
class PassiveAgent(Agent):
    def choose(self, state: State) -> i64:
        return PASS if state.options.has(PASS) else state.options.at(0)


@final
class RandomAgent(Agent):
    def choose(self, state: State) -> i64:
        return state.options.at(self.stream.below(state.options.size))
