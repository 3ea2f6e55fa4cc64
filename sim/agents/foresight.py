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

    def backfires(self, chosen: i64, trial: State) -> bool:
        """Tells whether a choice did more harm than good in the copy, short of losing it."""
        return False

    def safe_choice(self, chosen: i64) -> i64:
        """Returns the choice, or else the guide's best one that is no blunder, if there is one."""
        if not self.is_risky(chosen) or not self.is_a_blunder(chosen):
            return chosen
        vetoed: list[int] = [chosen]
        while len(vetoed) < self.state.options.size:
            trial = self._restart()
            for option in vetoed:
                trial.options.remove(option)
            other = self._guide.choose(trial)
            if not trial.options.has(other):
                other = trial.options.at(0)
            if not self.is_a_blunder(other):
                return other
            vetoed.append(other)
        return chosen

    def is_a_blunder(self, chosen: i64) -> bool:
        if self._is_idle(chosen):
            return False
        trial = self.try_out(chosen)
        return self.is_lost(trial) if trial.status == DECIDED else self.backfires(chosen, trial)

    def try_out(self, chosen: i64) -> State:
        """Returns the copy, played on from a choice until it is at rest or over."""
        trial = self._restart()
        try:
            trial.apply(chosen)
            while trial.status == PLAYING and not self.is_at_rest(trial):
                trial.apply(self._guide.choose(trial))
        except RunawayError:
            trial.break_off()
        if trial.ran_away:
            self.state.count_steps(trial.work.done - self.state.work.done)
        return trial

    def is_lost(self, trial: State) -> bool:
        return trial.status == DECIDED and trial.winner != self.state.team(self.state.decider)

    def is_risky(self, chosen: i64) -> bool:
        if self._tolls.bits == 0 or self._is_idle(chosen):
            return False
        return self._tolls.at_stake(chosen) >= self.margin(self.state.decider)

    def _is_idle(self, chosen: i64) -> bool:
        """Tells whether a choice sets nothing off, and so is always safe."""
        return chosen == PASS and self.is_at_rest(self.state)

    def _restart(self) -> State:
        state, trial = self.state, self._trial
        if trial is None:
            trial = self._trial = state.new_state()
            trial.skips_forced = False  # or play would run on past the point of rest
        trial.work.limit = state.work.limit
        trial.copy_from(state)
        trial.resample(state.decisions)
        self._guide.start_game(state.decisions, state.decider)
        return trial
