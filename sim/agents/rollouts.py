"""A rollout plays a short future of a decision, in a world that fits what the player has seen."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.agent import Agent
from sim.engine.errors import RunawayError, yield_to_python
from sim.engine.state import State
from sim.engine.terms import DECIDED, PLAYING

WIN: Final = 1000
"""The value of a won game. A lost one has the opposite, and an even one 0."""
_A_TURN_SOONER: Final = 40
"""The bonus for each turn by which a game ends sooner: a later end rests on more guesses."""
_THIS_TURN: Final = WIN // 2
"""The bonus for an ending in this very turn, large enough for a small budget to tell apart."""


@final
class Rollouts:
    """This class plays rollouts, with the guide in every seat and seeing only that seat's cards.

    So neither the player's later self nor an opponent acts on a card that it could not know.
    """

    def __init__(self, state: State, guide: Agent, horizon: i64, scale: i64) -> None:
        self.setup = state.setup
        self._guide = guide
        self._horizon = horizon
        self._scale = scale
        # New states have recorders of their own, which keep nothing.
        self._world = state.new_state()
        self._future = state.new_state()
        self._future.work.limit = self._world.work.limit = state.work.limit
        self._key: i64 = 0
        self.work: i64 = 0
        """The work that the last rollout took."""
        self.ran_away = False
        """Whether the last rollout was broken off."""

    def sample_world(self, state: State, key: i64) -> None:
        """Samples the world in which the next rollouts are played."""
        self._world.copy_from(state)
        self._world.resample(key)
        self._key = key

    def usual_choice(self) -> i64:
        return self._guide.choose(self._restart())

    def value(self, action: i64) -> i64:
        """Returns how the decider stands once the action is taken and the horizon is reached."""
        future = self._restart()
        side = future.team(future.decider)
        end = future.turn + self._horizon
        lead: i64 = 0
        yield_to_python()
        try:
            future.apply(action)
            while future.status == PLAYING and future.turn < end:
                future.apply(self._guide.choose(future))
            if future.status == PLAYING:
                lead = self._guide.appraise(future, side)
        except RunawayError:
            future.break_off()
        self.work = future.work.done - self._world.work.done
        self.ran_away = future.ran_away
        if future.status == PLAYING:
            size = WIN * abs(lead) // (abs(lead) + self._scale)
            return size if lead > 0 else -size
        if future.status != DECIDED:
            return 0
        size = WIN + _A_TURN_SOONER * (end - future.turn)
        if future.turn == self._world.turn:
            size += _THIS_TURN
        return size if future.winner == side else -size

    def _restart(self) -> State:
        self._future.copy_from(self._world)
        self._guide.start_game(self._key, self._world.decider)
        return self._future
