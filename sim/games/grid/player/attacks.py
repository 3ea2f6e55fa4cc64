"""This module picks the practised player's next attack, by the value that each aim leads to."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.actions import PASS, PICK, action
from sim.engine.index import lowest_bit
from sim.engine.terms import NOBODY
from sim.games.grid.player.combat_model import CombatModel, strongest
from sim.games.grid.player.evaluator import BoardEvaluator
from sim.games.grid.rules.cards import GridCard
from sim.games.grid.rules.combat import THE_PLAYER, targets_of
from sim.games.grid.rules.squares import SQUARES, squares_in
from sim.games.grid.rules.state import Grid
from sim.games.grid.terms import ATTACK, UNTAPS_IN_CLEANUP


def best_attack(evaluator: BoardEvaluator) -> tuple[i64, i64]:
    """Returns an attack and its target, without blockers that do better to stay untapped."""
    game = evaluator.game
    held: i64 = 0
    while True:
        square, aim = _best_opening(evaluator, held)
        if square == NOBODY:
            return PASS, PASS
        attack = _attack_from(game, square)
        if game.options.has(attack) and not _should_hold(evaluator, held, square):
            return attack, _target(game, aim)
        held |= 1 << square


def screened_attack(evaluator: BoardEvaluator, planned: CombatModel) -> tuple[i64, i64]:
    """Returns an attack of a plan that must come before its summons, which would be in the way."""
    game = evaluator.game
    board = evaluator.suppose(planned)
    own = board.attackers
    front_most = lowest_bit(own.planned)
    behind = own.ready & ~own.planned & ~((8 << 3 * (front_most // 3)) - 1)
    while own.ready & behind:
        board.plan_attack()
        square, aim = board.attacker, board.aim
        if square == NOBODY or aim == THE_PLAYER:
            break
        if behind >> square & 1 and _is_legal(game, square, aim):
            return _attack_from(game, square), _target(game, aim)
        board.make_attack()
    return PASS, PASS


def planned_target(evaluator: BoardEvaluator, planned: CombatModel | None, unit: GridCard) -> i64:
    """Returns what a unit attacks in a plan with summons, or else as the next attack, or `PASS`."""
    if planned is None:
        square, aim = _best_opening(evaluator, 0)
        return _target(evaluator.game, aim) if square == unit.square else i64(PASS)
    board = evaluator.suppose(planned)
    board.plan_attack()
    while board.attacker != NOBODY and board.attacker != unit.square:
        board.make_attack()
        board.plan_attack()
    return i64(PASS) if board.attacker == NOBODY else _target(evaluator.game, board.aim)


def _without(evaluator: BoardEvaluator, held: i64) -> CombatModel:
    board = evaluator.imagine()
    board.attackers.ready &= ~held
    return board


def _best_opening(evaluator: BoardEvaluator, held: i64) -> tuple[i64, i64]:
    """Returns the combat model's attacker and aim, unless to begin with another aim is better."""
    board = _without(evaluator, held)
    board.plan_attack()
    square, best = board.attacker, board.aim
    others = board.aims() & ~best
    if others == 0:
        return square, best
    seat = evaluator.game.active
    _without(evaluator, held)
    most = evaluator.score(seat)
    for bit in range(i64(SQUARES + 1)):
        if others >> bit & 1:
            board = _without(evaluator, held)
            attacker = strongest(board.attackers, board.go_for(1 << bit))
            score = evaluator.score(seat)
            if score > most:
                square, best, most = attacker, 1 << bit, score
    return square, best


def _should_hold(evaluator: BoardEvaluator, held: i64, square: i64) -> bool:
    own = _without(evaluator, held).attackers
    if own.blockers >> square & 1 == 0 or own.pieces[square].keywords & UNTAPS_IN_CLEANUP:
        return False
    attacking = evaluator.score(evaluator.game.active)
    _without(evaluator, held | 1 << square)
    return evaluator.score(evaluator.game.active) > attacking


def _is_legal(game: Grid, square: i64, aim: i64) -> bool:
    unit = game.field(game.active).units.at(square)
    return game.options.has(action(ATTACK, unit.index)) and targets_of(game, unit) & aim != 0


def _attack_from(game: Grid, square: i64) -> i64:
    return action(ATTACK, game.field(game.active).units.at(square).index)


def _target(game: Grid, aim: i64) -> i64:
    foe = 1 - game.active
    if aim == THE_PLAYER:
        return action(PICK, foe)
    return action(PICK, game.field(foe).units.at(squares_in(aim)[0]).index)
