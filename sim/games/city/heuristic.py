"""A stand-in."""

from typing import final

from mypy_extensions import i64

from sim.engine.agent import Agent
from sim.engine.state import State


@final
class CityHeuristic(Agent):
    def choose(self, state: State) -> i64:
        return state.options.at(state.options.size - 1 if state.turns_taken else 0)  # type: ignore[attr-defined]
