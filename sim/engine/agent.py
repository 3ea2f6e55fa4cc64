"""This module defines the interface through which a player makes choices."""

from __future__ import annotations

from mypy_extensions import i64, mypyc_attr

from sim.engine.state import State
from sim.engine.streams import AGENT, RandomStream


@mypyc_attr(allow_interpreted_subclasses=True)
class Agent:
    """An agent chooses for one seat, and must not use cards that the seat has not seen."""

    def __init__(self) -> None:
        self.stream = RandomStream()
        self.work: i64 = 0
        """The work that the agent's simulated games add to this game's."""

    def start_game(self, key: i64, seat: i64) -> None:
        self.stream.seed(key, AGENT, seat)
        self.work = 0

    def choose(self, state: State) -> i64:
        """Returns one of `state.options` for `state.decider`, and leaves the state unchanged."""
        raise NotImplementedError

    def appraise(self, state: State, side: i64) -> i64:
        """Returns how far ahead a side stands, for a search that this agent guides.

        The state is a sampled world, so hands may be read.
        """
        return state.evaluate(side)
