"""This module prices activated abilities, gained mana, shields, second actions and swaps."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.scopes import Scope
from sim.engine.terms import ADJUSTING, HAND, POWER, SEAT, STACK, THIS_TURN, TOUGHNESS, TYPES
from sim.engine.words.amounts import Constant
from sim.engine.words.modifiers import ChangeNumber
from sim.games.grid.player.judge import GridJudge
from sim.games.grid.rules.activated import Activated
from sim.games.grid.rules.cards import GridCard, color_of, grid_card, is_a, stands
from sim.games.grid.rules.spells import is_cast_from_hand
from sim.games.grid.rules.squares import EVERY_SQUARE, size_of, squares_in
from sim.games.grid.terms import COST, SPELL, UNIT

MANA_WORTH: Final = 25
"""The worth of one mana that has no known use."""
_LEAST_GAIN: Final = 5


def use_worth(judge: GridJudge, card: Card, ability: Activated) -> i64:
    """Returns what using an ability gains, its mana apart, or 0 if that is next to nothing."""
    scope = judge.imagine(card.scope())
    gain = ability.effect.worth(judge, scope)
    for cost in ability.costs:
        gain += cost.worth(judge, scope)
    if ability.taps and stands(card):
        gain -= judge.readiness(card)
    return gain if gain > _LEAST_GAIN else i64(0)


def mana_worth(judge: GridJudge, scope: Scope, count: i64, colors: i64) -> i64:
    """Returns the worth of what more the player could play this turn, dearest cards first."""
    game, seat = judge.game, scope.controller
    if seat != game.active or game.tactics_are_over:
        return 0
    if seat != judge.seat:
        return MANA_WORTH * count
    source, mana = game.card(scope.source), game.mana(seat, colors)
    is_unpaid = source.printed.stats[TYPES] & SPELL != 0 and source.zone != STACK
    price = _price(judge, source) if is_unpaid else i64(0)
    return _playable(judge, source, mana + count - price, colors) - _playable(
        judge, source, mana, colors
    )


def _price(judge: GridJudge, card: Card) -> i64:
    game = judge.game
    must_be_set = card.zone == HAND and is_a(card, SPELL) and not is_cast_from_hand(game, card)
    return card.printed.stats[COST] + (game.cost_to_set(card) if must_be_set else i64(0))


def _playable(judge: GridJudge, source: Card, mana: i64, colors: i64) -> i64:
    game = judge.game
    room = size_of(game.field(source.controller).free_for_units())
    hand = game.zone(source.controller, HAND).to_list()
    hand = [c for c in hand if c is not source and is_a(c, UNIT) and color_of(c) & colors]
    hand.sort(key=_cost)
    total: i64 = 0
    for card in reversed(hand):
        if room and _price(judge, card) <= mana:
            mana -= _price(judge, card)
            room -= 1
            total += judge.token(card.printed)
    return total


def _cost(card: Card) -> int:
    return card.printed.stats[COST]


def shield_worth(judge: GridJudge, card: Card, amount: i64) -> i64:
    """Prices a unit's shield as toughness for the turn, and a player's by the attack under way."""
    if card.zone != SEAT:
        return judge.modifier(
            card, ChangeNumber(ADJUSTING, False, TOUGHNESS, Constant(min(amount, 100))), THIS_TURN
        )
    game = judge.game
    if not grid_card(card).targeted:
        return 0
    units = game.field(game.active).units.to_list()
    power = sum([game.number(unit, POWER) for unit in units if unit.attacking])
    return -judge.damage(card, -min(amount, power))


def second_action_worth(judge: GridJudge, unit: GridCard) -> i64:
    judge.evaluator.imagine()
    may_act = unit.controller == judge.game.active and not judge.game.tactics_are_over
    judge.evaluator.army(unit.controller).add_piece(unit.square, True, may_act)
    return judge.evaluator.gain(unit.controller)


def swap_worth(judge: GridJudge, one: GridCard, other: GridCard) -> i64:
    """Returns what it is worth to their controller that two units change squares."""
    judge.evaluator.imagine()
    army = judge.evaluator.army(one.controller)
    empty = EVERY_SQUARE & ~army.present
    if empty == 0:
        return 0
    spare = squares_in(empty)[0]
    army.move(one.square, spare, False)
    army.move(other.square, one.square, False)
    army.move(spare, other.square, False)
    gain = judge.evaluator.gain(one.controller)
    gain += judge.auras(one, other.square) - judge.auras(one, one.square)
    return gain + judge.auras(other, one.square) - judge.auras(other, other.square)
