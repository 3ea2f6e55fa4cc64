"""The practised player hears the heuristic's choice, and lets a learned network overrule it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from sim.agents.diary import Diary, whim
from sim.agents.network import Network
from sim.agents.senses import Senses
from sim.engine.agent import Agent
from sim.engine.spec import Setup
from sim.engine.state import State

_LONG_TURN: Final = 150
"""The decisions in a turn after which the heuristic plays on alone, since it knows when to stop."""


class LearnedAgent(Agent):
    def __init__(self, senses: Senses) -> None:
        super().__init__()
        self.senses: Final = senses

    def start_game(self, key: i64, seat: i64) -> None:
        super().start_game(key, seat)
        self.senses.start_game(key, seat)

    def appraise(self, state: State, side: i64) -> i64:
        return self.senses.heuristic.appraise(state, side)

    @final
    def thinks_about(self, state: State) -> bool:
        is_long = state.decisions - state.decisions_before_turn > _LONG_TURN
        return not is_long and self.senses.is_worth_a_thought(state)

    @final
    def take_in(self, state: State, network: Network, usual: i64) -> None:
        network.sight.face(state.team(state.decider), state.frame.node)
        self.senses.read_position(state, network.sight, usual)
        network.take_position()

    @final
    def score(self, state: State, network: Network, option: i64, usual: i64) -> i64:
        network.sight.size = 0
        self.senses.read_option(state, network.sight, option, usual)
        return network.score_option()


@final
class PractisedAgent(LearnedAgent):
    """This agent takes the option with the best score, unless that loses on the spot."""

    def __init__(self, senses: Senses, fit: Callable[[State], Network]) -> None:
        """`fit` gives the network for a state's cards."""
        super().__init__(senses)
        self._fit = fit
        self._setup: Setup | None = None
        self._network = Network({}, {})

    def choose(self, state: State) -> i64:
        usual = self.senses.heuristic.choose(state)
        if not self.thinks_about(state):
            return usual
        if state.setup is not self._setup:
            self._setup, self._network = state.setup, self._fit(state)
        network = self._network
        self.take_in(state, network, usual)
        best = usual
        most = self.score(state, network, usual, usual)
        for position in range(state.options.size):
            option = state.options.at(position)
            if option != usual and (score := self.score(state, network, option, usual)) > most:
                best, most = option, score
        return best if best == usual or self.senses.is_safe(state, best) else usual


@final
class ExploringAgent(LearnedAgent):
    """This agent takes each option as often as its score deserves, and keeps a diary."""

    def __init__(self, senses: Senses, network: Network, diary: Diary) -> None:
        super().__init__(senses)
        self._network = network
        self._diary = diary

    def choose(self, state: State) -> i64:
        usual = self.senses.heuristic.choose(state)
        if not self.thinks_about(state):
            return usual
        network, diary = self._network, self._diary
        self.take_in(state, network, usual)
        diary.positions.add(network.sight)
        taken: i64 = 0
        most: i64 = 0
        for position in range(state.options.size):
            score = self.score(state, network, state.options.at(position), usual)
            score += whim(self.stream)
            diary.options.add(network.sight)
            if position == 0 or score > most:
                taken, most = position, score
        network.sight.size = 0
        self.senses.read_hindsight(state, network.sight)
        diary.hindsights.add(network.sight)
        diary.add_decision(state, taken)
        return state.options.at(taken)
