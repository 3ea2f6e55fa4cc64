"""This module seats a game's learned player, with its general weights and those of practice."""

from functools import cache

from sim.agents.learning.layout import Layout
from sim.agents.learning.weights import Weights
from sim.agents.network import Network
from sim.agents.practised import PractisedAgent
from sim.engine.game import Learning
from sim.engine.state import State


@cache
def general_weights(learning: Learning) -> Weights:
    return Weights.decode(learning.weights.read_bytes())


def learned_player(learning: Learning, practised: Weights) -> PractisedAgent:
    def fit(state: State) -> Network:
        weights = general_weights(learning).updated(practised)
        layout = Layout(weights.names, state.definitions.values())
        layout.load(weights)
        return layout.network

    return PractisedAgent(learning.senses(), fit)
