"""A heuristic tries a risky action on a copy first, so as not to lose the game on the spot."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.agents.tolls import Tolls
from sim.engine.actions import PASS
from sim.engine.agent import Agent
from sim.engine.errors import RunawayError
from sim.engine.state import State
from sim.engine.terms import DECIDED, PLAYING


class Foresight:
    """This guard vetoes a choice that ends in defeat before play has come to rest.

    A game subclasses it. The copy has the unseen cards dealt anew, by a key that the position sets.
    """

    def __init__(self, state: State, guide: Agent, tolls: Tolls) -> None:
        """`guide` is an agent without a guard, which makes every choice in the copy."""
        self.state: Final = state
        self._guide: Final = guide
        self._tolls: Final = tolls
        self._trial: State | None = None

    def margin(self, seat: i64) -> i64:
        """Returns the least toll that could lose the game for a seat."""
        raise NotImplementedError

    def is_at_rest(self, state: State) -> bool:
        """Tells whether all that the last action set off has happened."""
        raise NotImplementedError

    def safe_choice(self, chosen: i64) -> i64:
        """Returns the choice, or else the guide's best one that does not lose, if there is one."""
        if not self._is_risky(chosen) or not self.loses(chosen):
            return chosen
        vetoed: list[int] = [chosen]
        while len(vetoed) < self.state.options.size:
            trial = self._restart()
            for option in vetoed:
                trial.options.remove(option)
            other = self._guide.choose(trial)
            if not trial.options.has(other):
                other = trial.options.at(0)
            if not self.loses(other):
                return other
            vetoed.append(other)
        return chosen

    def loses(self, chosen: i64) -> bool:
        """Tries an action. To pass while play is at rest sets nothing off, and so never loses."""
        state = self.state
        if chosen == PASS and self.is_at_rest(state):
            return False
        trial = self._restart()
        try:
            trial.apply(chosen)
            while trial.status == PLAYING and not self.is_at_rest(trial):
                trial.apply(self._guide.choose(trial))
        except RunawayError:
            trial.break_off()
        if trial.ran_away:
            state.count_steps(trial.work.done - state.work.done)
        return trial.status == DECIDED and trial.winner != state.team(state.decider)

    def _is_risky(self, chosen: i64) -> bool:
        if not self._tolls.can_be_charged:
            return False
        return self._tolls.at_stake(chosen) >= self.margin(self.state.decider)

    def _restart(self) -> State:
        state, trial = self.state, self._trial
        if trial is None:
            trial = self._trial = state.new_state()
        trial.work.limit = state.work.limit
        trial.copy_from(state)
        trial.resample(state.decisions)
        self._guide.start_game(state.decisions, state.decider)
        return trial
