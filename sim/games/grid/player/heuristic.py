"""The grid heuristic sets a land, spends its mana, moves, attacks, and answers with chants.

No choice depends on an earlier one: `Outcomes` only saves work.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.actions import PASS, PICK, action, card_of, detail_of, verb_of
from sim.engine.agent import Agent
from sim.engine.cards import Card
from sim.engine.index import lowest_bit
from sim.engine.state import State
from sim.engine.terms import FOREVER, NOBODY, SEAT, STACK
from sim.games.grid.player.budget import Budget
from sim.games.grid.player.caution import GridForesight, GridTolls
from sim.games.grid.player.judge import GridJudge
from sim.games.grid.player.placement import (
    best_land,
    need_for,
    square_fit,
    square_worth,
    unit_worth,
)
from sim.games.grid.player.prices import Prices
from sim.games.grid.player.valuation import Valuation
from sim.games.grid.rules.cards import GridCard, grid_card, is_a
from sim.games.grid.rules.combat import ATTACKING, DECLARE, MOVING, THE_PLAYER, targets_of
from sim.games.grid.rules.mana import MANA_OWED, PAYING
from sim.games.grid.rules.placing import SHIFTING, OnSquare, destinations
from sim.games.grid.rules.playing import STACKING
from sim.games.grid.rules.spells import ANSWERING, OCCASION
from sim.games.grid.rules.squares import FRONT_AREA, area_of, squares_in
from sim.games.grid.rules.state import Grid, grid, mana_of
from sim.games.grid.rules.turn import TURN
from sim.games.grid.terms import (
    AN_ACTIVATION,
    AN_ATTACK,
    ANY_COLOR,
    ATTACK,
    LASTING,
    MOVE,
    SUMMON,
    THE_END_PHASE,
)

_WORTH_A_LASTING_CHANT: Final = 250


class GridHeuristic(Agent):
    def __init__(self, is_careful: bool = True) -> None:
        """A careful player tries a risky choice on a copy first."""
        super().__init__()
        self._is_careful = is_careful
        self._foresight: GridForesight | None = None
        self._budget: Budget | None = None
        self.right_handed = False

    def start_game(self, key: i64, seat: i64) -> None:
        """Picks at random whether ties between squares go left or right in this game."""
        super().start_game(key, seat)
        self.right_handed = self.stream.below(2) == 1

    def choose(self, state: State) -> i64:
        chosen = self.first_thought(grid(state))
        return self.foresight(state).safe_choice(chosen) if self._is_careful else chosen

    def foresight(self, state: State) -> GridForesight:
        foresight = self._foresight
        if foresight is None or foresight.state is not state:
            guide = GridHeuristic(False)
            foresight = self._foresight = GridForesight(state, guide, GridTolls(state))
        return foresight

    def budget_for(self, game: Grid) -> Budget:
        budget = self._budget
        if budget is None or budget.game is not game:
            budget = self._budget = Budget(self.new_judge(game))
        return budget

    def new_judge(self, game: Grid) -> GridJudge:
        return GridJudge(game, Valuation(), Prices())

    def first_thought(self, game: Grid) -> i64:
        budget = self.budget_for(game)
        judge = budget.judge
        judge.take_seat(game.decider)
        question = game.frame.node
        if question is TURN:
            return _tactic(game, budget)
        if question is ATTACKING and game.frame.step == DECLARE:
            planned = _planned_target(game, judge)
            if game.options.has(planned):
                return planned
        if question is ATTACKING or question is ANSWERING or question is PAYING:
            return _best_option(game, judge)
        if isinstance(question, OnSquare):
            return _best_square(game, judge, self.right_handed)
        return judge.best_answer()


# The tactics phase.


def _tactic(game: Grid, budget: Budget) -> i64:
    judge = budget.judge
    chosen = i64(PASS) if game.land_is_set else best_land(judge)
    if chosen != PASS:
        return chosen
    mana = game.mana(game.active, ANY_COLOR)
    budget.list_purchases(True, mana)
    budget.spend(mana)
    chosen = budget.next_purchase(True)
    if verb_of(chosen) == SUMMON and _should_attack_first(judge, game.cards[card_of(chosen)]):
        attack = _planned_attack(game, judge)
        chosen = chosen if attack == PASS else attack
    if chosen == PASS:
        chosen = best_move(game, judge)
    if chosen == PASS:
        chosen = _planned_attack(game, judge)
    if chosen == PASS:
        chosen = softening_attack(game, judge)
    return budget.next_purchase(False) if chosen == PASS else chosen


def _should_attack_first(judge: GridJudge, card: Card) -> bool:
    """Tells whether to attack before a summon that would shorten the reach of the units behind."""
    evaluator = judge.evaluator
    own = evaluator.imagine().attackers
    ready, present = own.ready, own.present
    free = judge.game.free_squares(card)
    screening: i64 = 0
    for area in range(2):
        if present & FRONT_AREA << 3 * area == 0 and ready >> 3 * (area + 1):
            screening |= free & FRONT_AREA << 3 * area
    if screening == 0:
        return False
    at_once = later = -FOREVER
    for square in squares_in(free):
        at_once = max(at_once, unit_worth(judge, grid_card(card), square))
        if screening >> square & 1:
            evaluator.imagine().finish_turn()
            evaluator.add(card, square)
            fit = square_fit(judge, grid_card(card), square)
            later = max(later, evaluator.score(card.controller) + fit)
    return later > at_once


def best_move(game: Grid, judge: GridJudge) -> i64:
    best: i64 = PASS
    most = judge.prices.move
    for position in range(game.options.size):
        option = game.options.at(position)
        if verb_of(option) == MOVE:
            unit = grid_card(game.cards[card_of(option)])
            for square in squares_in(destinations(game, unit)):
                gain = judge.step(unit, square, True)
                if gain > most:
                    best, most = option, gain
    return best


def _planned_attack(game: Grid, judge: GridJudge) -> i64:
    """Returns the model's next attack, without blockers that do better to stay untapped."""
    evaluator = judge.evaluator
    held: i64 = 0
    while True:
        plan = evaluator.imagine()
        plan.attackers.ready &= ~held
        plan.plan_attack()
        square = plan.attacker
        if square == NOBODY:
            return PASS
        if plan.attackers.blockers >> square & 1:
            held |= 1 << square
            plan.attacker = NOBODY
            plan.attackers.ready &= ~held
            if evaluator.gain(game.active) > 0:
                continue
        attack = action(ATTACK, game.field(game.active).units.at(square).index)
        if game.options.has(attack):
            return attack
        held |= 1 << square


def _planned_target(game: Grid, judge: GridJudge) -> i64:
    plan = judge.evaluator.imagine()
    plan.plan_attack()
    if game.frame.picked.size or plan.attacker != grid_card(game.card(game.frame.source)).square:
        return NOBODY
    if plan.aim == THE_PLAYER:
        return action(PICK, 1 - game.active)
    return action(PICK, game.field(1 - game.active).units.at(lowest_bit(plan.aim)).index)


def softening_attack(game: Grid, judge: GridJudge) -> i64:
    """Returns an attack that kills nothing by the plan, but leaves damage that may yet matter."""
    for position in range(game.options.size):
        option = game.options.at(position)
        if verb_of(option) == ATTACK:
            attacker = grid_card(game.cards[card_of(option)])
            targets = targets_of(game, attacker)
            for target in squares_in(targets):
                if _attack_gain(judge, attacker, 1 << target) > 0:
                    return option
    return PASS


def _attack_gain(judge: GridJudge, attacker: GridCard, aim: i64) -> i64:
    trial = judge.evaluator.imagine()
    trial.attacker = attacker.square
    trial.aim |= aim
    return judge.evaluator.gain(attacker.controller)


# Every other question of the rules.


def _best_option(game: Grid, judge: GridJudge) -> i64:
    best = game.options.at(0)
    most = option_worth(game, judge, best)
    for position in range(1, game.options.size):
        worth = option_worth(game, judge, game.options.at(position))
        if worth > most:
            best, most = game.options.at(position), worth
    return best


def _best_square(game: Grid, judge: GridJudge, right_handed: bool) -> i64:
    best = game.options.at(0)
    most = -FOREVER
    for position in range(game.options.size):
        option = game.options.at(position)
        worth = option_worth(game, judge, option)
        beside = area_of(detail_of(option)) == area_of(detail_of(best))
        if worth > most or (worth == most and beside and right_handed):
            best, most = option, worth
    return best


def option_worth(game: Grid, judge: GridJudge, option: i64) -> i64:
    frame = game.frame
    question = frame.node
    card = grid_card(game.cards[card_of(option)])
    if question is ATTACKING and frame.step == DECLARE:
        aim = 0 if option == PASS else THE_PLAYER if card.zone == SEAT else 1 << card.square
        return _attack_gain(judge, grid_card(game.card(frame.source)), aim)
    if option == PASS:
        return 1  # so that nothing is done for no gain
    if question is ATTACKING:
        return _block_gain(judge, card, grid_card(game.cards[detail_of(option)]))
    if question is ANSWERING:
        return _answer_gain(game, judge, card)
    if question is PAYING:
        return _payment_worth(game, card)
    if verb_of(option) == PICK:
        return need_for(game, card)
    square = detail_of(option)
    if question is STACKING:
        land = game.field(game.active).lands.at(square)
        return -mana_of(land) - (100 if land.tapped else 0)
    if question is MOVING or question is SHIFTING:
        return judge.step(card, square, question is MOVING) * judge.favor(frame, card.controller)
    return square_worth(judge, card, square)


def _block_gain(judge: GridJudge, blocker: GridCard, protected: GridCard) -> i64:
    trial = judge.evaluator.imagine()
    trial.blocker = 1 << blocker.square
    trial.aim = trial.aim & ~(1 << protected.square) | trial.blocker
    return judge.evaluator.gain(blocker.controller)


def _answer_gain(game: Grid, judge: GridJudge, chant: GridCard) -> i64:
    """Returns the gain of answering with a chant. On its own turn a player answers only chants."""
    if game.frame[OCCASION] == AN_ACTIVATION and game.frame.controller == game.decider:
        return -1  # its last spell may yet do the job, and another chance follows
    if is_a(chant, LASTING):
        return _WORTH_A_LASTING_CHANT if game.frame[OCCASION] == THE_END_PHASE else -1
    if game.decider == game.active and game.zone(1 - game.active, STACK).size == 0:
        return -1
    is_attacked = game.frame[OCCASION] == AN_ATTACK
    return judge.use(chant) - (
        judge.prices.answer_to_attack if is_attacked else judge.prices.answer
    )


def _payment_worth(game: Grid, land: GridCard) -> i64:
    """Rates a land to tap: waste no mana, tap large lands first, and spare the needed colours."""
    waste = max(0, mana_of(land) - game.frame[MANA_OWED])
    return 1000 * mana_of(land) - 100_000 * waste - need_for(game, land)
