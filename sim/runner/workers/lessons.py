"""A worker's lesson turns some games of a duel into a direction in which its players improve."""

from dataclasses import dataclass
from functools import lru_cache

from sim.agents.learning.layout import Layout
from sim.agents.learning.lesson import Findings, lesson
from sim.agents.learning.weights import Weights
from sim.engine.state import State
from sim.runner.workers.jobs import simulation_of


@dataclass(frozen=True)
class Lesson:
    duel: bytes
    weights: Weights
    seed: int
    games: range

    def run(self) -> Findings:
        simulation = simulation_of(self.duel)
        state, learning = simulation.tables[0].state, simulation.game.learning
        assert learning is not None
        layout = _layout_for(state, self.weights.names)
        return lesson(layout, self.weights, learning.senses, [(state, self.games)], self.seed)


@lru_cache(maxsize=32)
def _layout_for(state: State, names: tuple[str, ...]) -> Layout:
    """Each thread has states of its own, and so layouts of its own."""
    return Layout(names, state.definitions.values())
