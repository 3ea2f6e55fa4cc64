"""The grid's practised player plans its turn on imagined boards, which a learned valuation scores.

It plans anew at each choice of tactic, and remembers only the square or target that it had in mind.
It answers what abilities ask as the heuristic does, but with its own valuation and prices.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import PASS, action, card_of, verb_of
from sim.engine.terms import NOBODY
from sim.games.grid.player.attacks import best_attack, planned_target, screened_attack
from sim.games.grid.player.auras import best_aura
from sim.games.grid.player.heuristic import GridHeuristic, best_move, softening_attack
from sim.games.grid.player.judge import GridJudge
from sim.games.grid.player.learned_valuation import LearnedValuation, ValueNetwork
from sim.games.grid.player.placement import best_land
from sim.games.grid.player.prices import Prices
from sim.games.grid.player.summons import Summons
from sim.games.grid.rules.cards import GridCard, grid_card, is_a
from sim.games.grid.rules.combat import ATTACKING, DECLARE
from sim.games.grid.rules.playing import SETTING_LAND, SUMMONING
from sim.games.grid.rules.spells import SETTING_SPELL
from sim.games.grid.rules.squares import squares_in
from sim.games.grid.rules.state import Grid
from sim.games.grid.rules.turn import TURN
from sim.games.grid.terms import LASTING, SET_LAND, SQUARE

_LOW_LIFE: Final = 8
"""The life, of either player, from which a turn is planned with more care."""


@final
class GridPractised(GridHeuristic):
    def __init__(self, network: ValueNetwork, prices: Prices) -> None:
        super().__init__()
        self._network = network
        self._prices = prices
        self._summons: Summons | None = None
        self._sequel: i64 = PASS
        """The square or the target that goes with its last choice."""
        self._sequel_for: i64 = NOBODY
        self._sequel_at: i64 = NOBODY
        """The card of that choice, and the number of the decision that is to follow it."""

    def start_game(self, key: i64, seat: i64) -> None:
        super().start_game(key, seat)
        self._sequel_at = NOBODY

    def new_judge(self, game: Grid) -> GridJudge:
        return GridJudge(game, LearnedValuation(game, self._network), self._prices)

    def first_thought(self, game: Grid) -> i64:
        budget = self.budget_for(game)
        budget.judge.take_seat(game.decider)
        summons = self._summons
        if summons is None or summons.budget is not budget:
            summons = self._summons = Summons(budget)
        if game.frame.node is TURN:
            return self._tactic(game, summons)
        planned = self._planned_answer(game, summons)
        if planned != PASS and game.options.has(planned):
            return planned
        return super().first_thought(game)

    def _tactic(self, game: Grid, summons: Summons) -> i64:
        judge = summons.budget.judge
        land = i64(PASS) if game.land_is_set else best_land(judge)
        if verb_of(land) == SET_LAND:
            card = grid_card(game.cards[card_of(land)])
            return self._follow(game, land, self._place_for_land(summons, card))
        if land != PASS:
            return land
        is_tense = min(game.life(0), game.life(1)) <= _LOW_LIFE
        summons.plan(is_tense, None)
        if summons.square != NOBODY:
            attack, target = screened_attack(judge.evaluator, summons.board)
            if attack != PASS:
                return self._follow(game, attack, target)
            place = action(SQUARE, card_of(summons.purchase), summons.square)
            return self._follow(game, summons.purchase, place)
        chosen = summons.purchase if summons.purchase != PASS else self._fight(judge, is_tense)
        return summons.last_purchase if chosen == PASS else chosen

    def _fight(self, judge: GridJudge, is_tense: bool) -> i64:
        """Returns the next move or attack. To save time, moves are seldom weighed in between."""
        game = judge.game
        moves_first = is_tense or not _has_acted(game)
        move = best_move(game, judge) if moves_first else i64(PASS)
        if move != PASS:
            return move
        attack, target = best_attack(judge.evaluator)
        if attack != PASS:
            return self._follow(game, attack, target)
        move = i64(PASS) if moves_first else best_move(game, judge)
        return softening_attack(game, judge) if move == PASS else move

    def _follow(self, game: Grid, chosen: i64, sequel: i64) -> i64:
        self._sequel = sequel
        self._sequel_for = card_of(chosen)
        self._sequel_at = game.decisions + 1
        return chosen

    def _planned_answer(self, game: Grid, summons: Summons) -> i64:
        """Returns the square or target for a tactic, or `PASS` for any other question.

        It plans again if the tactic was not its own choice, as when it guides a search.
        """
        frame, evaluator = game.frame, summons.budget.judge.evaluator
        question, card = frame.node, grid_card(game.card(frame.source))
        if question is SETTING_SPELL and is_a(card, LASTING):
            return _place(card, best_aura(evaluator, card)[1])
        is_aiming = question is ATTACKING and frame.step == DECLARE and frame.picked.size == 0
        if not (is_aiming or question is SUMMONING or question is SETTING_LAND):
            return PASS
        if game.decisions == self._sequel_at and card.index == self._sequel_for:
            return self._sequel
        if question is SETTING_LAND:
            return self._place_for_land(summons, card)
        summons.plan(False, None if is_aiming else card)
        if is_aiming:
            return planned_target(
                evaluator, None if summons.square == NOBODY else summons.board, card
            )
        return _place(card, summons.square)

    def _place_for_land(self, summons: Summons, land: GridCard) -> i64:
        return _place(land, summons.land_square(land, self.right_handed))


def _place(card: GridCard, square: i64) -> i64:
    return i64(PASS) if square == NOBODY else action(SQUARE, card.index, square)


def _has_acted(game: Grid) -> bool:
    units = game.field(game.active).units
    for square in squares_in(units.filled):
        if units.at(square).acted:
            return True
    return False
