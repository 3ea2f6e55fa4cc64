"""This module imagines the bonuses that a card would give and get on a square."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.abilities import Ability, Static
from sim.engine.index import lowest_bit
from sim.engine.terms import ADJUSTING, BATTLEFIELD, NOBODY, POWER, TOUGHNESS
from sim.engine.words.modifiers import ChangeNumber
from sim.games.grid.player.evaluator import BoardEvaluator
from sim.games.grid.rules.cards import GridCard, grid_card, stands
from sim.games.grid.rules.squares import FRONT_AREA, SQUARES, squares_in
from sim.games.grid.terms import COUNTER, REACH

_FIGHTING_STATS: Final = 1 << POWER | 1 << TOUGHNESS | 1 << REACH | 1 << COUNTER


def receive_auras(evaluator: BoardEvaluator, unit: GridCard, square: i64) -> None:
    """Gives a unit that is imagined on a square the bonuses that would reach it there."""
    game = evaluator.game
    stats = game.modifiers.kinds & _FIGHTING_STATS
    actual, unit.square = unit.square, square
    while stats:
        stat = lowest_bit(stats)
        stats &= stats - 1
        for instance in game.modifiers.of(stat):
            aura = instance.ability
            if isinstance(aura, Static) and aura.subject.describes(game, instance, unit):
                evaluator.army(unit.controller).boost(square, stat, _change_by(aura))
    unit.square = actual


def give_auras(evaluator: BoardEvaluator, card: GridCard, square: i64) -> i64:
    """Imagines a card's bonuses to the units in play. Returns a mask of both fields' reached."""
    reached: i64 = 0
    for ability in card.printed.indexed_abilities:
        change = _change_by(ability)
        if change and isinstance(ability, Static):
            actual, card.square = card.square, square
            others = ability.subject.collect(evaluator.game, evaluator.judge.imagine(card.scope()))
            card.square = actual
            for other in others:
                if stands(other):
                    place = grid_card(other).square
                    evaluator.army(other.controller).boost(place, ability.modifier.stat, change)
                    reached |= 1 << place + SQUARES * other.controller
    return reached


def best_aura(evaluator: BoardEvaluator, spell: GridCard) -> tuple[i64, i64]:
    """Returns the most that a lasting spell's bonuses gain at once, and the square, or NOBODY."""
    game = evaluator.game
    squares = game.free_squares(spell) & (FRONT_AREA | game.field(spell.controller).units.filled)
    if spell.zone == BATTLEFIELD:
        squares = 1 << spell.square
    most: i64 = 0
    best: i64 = NOBODY
    last: i64 = 0
    for square in squares_in(squares):
        evaluator.imagine()
        reached = give_auras(evaluator, spell, square)
        if reached != 0 and reached != last:
            last, gain = reached, evaluator.gain(spell.controller)
            if gain > most:
                most, best = gain, square
    return most, best


def _change_by(ability: Ability) -> i64:
    """Returns what an ability adds to a number of other units, if a fight reads that number."""
    if isinstance(ability, Static) and not (ability.self_only or ability.conditions):
        modifier = ability.modifier
        if isinstance(modifier, ChangeNumber) and modifier.layer == ADJUSTING:
            return modifier.amount.typical() * (_FIGHTING_STATS >> modifier.stat & 1)
    return 0
