"""What the playout asks of a player."""

from __future__ import annotations

from mypy_extensions import i64, mypyc_attr

from sim.engine.state import State
from sim.engine.streams import AGENT, RandomStream


@mypyc_attr(allow_interpreted_subclasses=True)
class Agent:
    """Chooses for one seat. Its choice must not depend on cards that the seat has not seen."""

    def __init__(self) -> None:
        self.stream = RandomStream()
        self.work: i64 = 0
        """What its simulated games count for in this game, beside the state's own work."""

    def start_game(self, key: i64, seat: i64) -> None:
        self.stream.seed(key, AGENT, seat)
        self.work = 0

    def choose(self, state: State) -> i64:
        """One of `state.options`, for `state.decider`. The state is left as it was found."""
        raise NotImplementedError

    def appraise(self, state: State, side: i64) -> i64:
        """How far ahead a side stands, for a search that this agent guides.

        The state is a sampled world, so hands may be read.
        """
        return state.evaluate(side)
