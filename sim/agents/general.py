"""The general heuristic plays a game that brings no heuristic of its own."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from sim.agents.rollouts import Rollouts
from sim.engine.actions import PASS
from sim.engine.agent import Agent
from sim.engine.cards import Card, Definition
from sim.engine.errors import RunawayError
from sim.engine.judge import Judge
from sim.engine.state import State
from sim.engine.streams import subkey
from sim.engine.terms import BATTLEFIELD, HAND, NOBODY, SEAT, TOUGHNESS

_IN_HAND: Final = 100
_IN_PLAY: Final = 200
_A_POINT: Final = 25
_SCALE: Final = 2000
"""It is large, so that a rollout's value tells small gains apart even far from an even game."""
_RANDOM_ENDS: Final = 3
"""An action is tried with so many random ends of the turn, beside the one that does no more."""
_DISCOUNT: Final = 256
"""The agent may do so many times the work of a plain game."""


@mypyc_attr(allow_interpreted_subclasses=True)
class GeneralJudge(Judge):
    """These round prices suit any game roughly. A game's own judge may start from them."""

    def card_in(self, card: Card, zone: i64, manner: i64) -> i64:
        if zone == BATTLEFIELD:
            return self.token(card.printed) if self.knows(card) else i64(_IN_PLAY)
        return i64(_IN_HAND) if zone == HAND else i64(0)

    def card_now(self, card: Card) -> i64:
        return self.card_in(card, card.zone, 0)

    def token(self, definition: Definition) -> i64:
        return _IN_PLAY + self.abilities(definition)

    def destruction(self, card: Card) -> i64:
        return self.card_now(card)

    def damage(self, card: Card, amount: i64) -> i64:
        if card.zone == SEAT:
            return _A_POINT * amount
        is_deadly = card.damage + amount >= self.state.number(card, TOUGHNESS)
        return self.destruction(card) if amount > 0 and is_deadly else i64(0)

    def number(self, stat: i64, change: i64) -> i64:
        """The scale of a game's numbers is not known, so a large change counts as a card."""
        return max(-_IN_HAND, min(_IN_HAND, _A_POINT * change))

    def bits(self, stat: i64, gained: i64) -> i64:
        return i64(_A_POINT) if gained else i64(0)


@final
class _Finisher(Agent):
    """Plays a turn out. It answers abilities by their words' worth, and declines all else.

    The `explorer` seat acts at random instead of declining, to find what an action leads to.
    """

    def __init__(self) -> None:
        super().__init__()
        self.explorer: i64 = NOBODY
        self.attempt: i64 = 0

    def start_game(self, key: i64, seat: i64) -> None:
        super().start_game(subkey(key, self.attempt), seat)

    def choose(self, state: State) -> i64:
        judge = GeneralJudge(state)
        judge.seat = state.decider
        try:
            return judge.best_answer()
        except NotImplementedError:  # a procedure of the rules need not price its answers
            if state.decider == self.explorer:
                return state.options.at(self.stream.below(state.options.size))
            return PASS if state.options.has(PASS) else state.options.at(0)

    def appraise(self, state: State, side: i64) -> i64:
        judge = GeneralJudge(state)
        lead = state.evaluate(side)
        for seat in range(state.seats):
            for card in state.zone(seat, BATTLEFIELD).to_list():
                worth = judge.abilities(card.definition)
                lead += worth if state.team(seat) == side else -worth
        return lead


@final
class GeneralHeuristic(Agent):
    """Tries each action with a few ends of the turn, and takes the one that can lead furthest.

    All of that happens in one world in which the cards that it has not seen are dealt anew.
    """

    def __init__(self) -> None:
        super().__init__()
        self._finisher = _Finisher()
        self._rollouts: Rollouts | None = None

    def choose(self, state: State) -> i64:
        rollouts = self._rollouts
        if rollouts is None or rollouts.setup is not state.setup:
            rollouts = self._rollouts = Rollouts(state, self._finisher, 1, _SCALE)
        rollouts.sample_world(state, self.stream.bits())
        self._finisher.explorer = NOBODY
        usual = best = rollouts.usual_choice()
        most = self._best_end(state, rollouts, usual)
        for option in state.options.to_list():
            if option != usual:
                value = self._best_end(state, rollouts, option)
                if value > most:
                    best, most = option, value
        return best

    def appraise(self, state: State, side: i64) -> i64:
        return self._finisher.appraise(state, side)

    def _best_end(self, state: State, rollouts: Rollouts, action: i64) -> i64:
        self._finisher.explorer = NOBODY
        most = self._try(state, rollouts, action)
        self._finisher.explorer = state.decider
        for attempt in range(_RANDOM_ENDS):
            self._finisher.attempt = attempt
            most = max(most, self._try(state, rollouts, action))
        return most

    def _try(self, state: State, rollouts: Rollouts, action: i64) -> i64:
        value = rollouts.value(action)
        self.work += rollouts.work // (i64(1) if rollouts.ran_away else _DISCOUNT)
        if self.work > state.work.limit:
            raise RunawayError
        return value
