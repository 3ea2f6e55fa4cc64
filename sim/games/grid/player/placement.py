"""This module says where the heuristic puts its lands, units and spells."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.actions import PASS, card_of, verb_of
from sim.engine.cards import Card
from sim.engine.terms import COLORS, HAND, KEYWORDS, NOBODY, POWER, TYPES
from sim.games.grid.player.judge import GridJudge
from sim.games.grid.rules.cards import GridCard, grid_card, is_a
from sim.games.grid.rules.squares import (
    area_of,
    blocked_for,
    facing_line,
    neighbours,
    own_line,
    size_of,
    squares_in,
)
from sim.games.grid.rules.state import Grid
from sim.games.grid.terms import ANY_BLOCK, COST, LAND, REACH, SET_LAND, STACK_ON_LAND, UNIT


def square_worth(judge: GridJudge, card: GridCard, square: i64) -> i64:
    if card.printed.stats[TYPES] & UNIT:
        return unit_worth(judge, card, square)
    if card.printed.stats[TYPES] & LAND:
        return _land_worth(judge, square)
    return _spell_worth(judge, card, square)


def unit_worth(judge: GridJudge, unit: GridCard, square: i64) -> i64:
    """Scores the board with the unit on the square."""
    return judge.evaluator.score_with(unit, square) + square_fit(judge, unit, square)


def square_fit(judge: GridJudge, unit: GridCard, square: i64) -> i64:
    """Rates what the combat model does not see. Short reach belongs at the front."""
    stats = unit.printed.stats
    own = judge.game.field(unit.controller).units.filled
    depth: i64 = area_of(square) * (-20 if stats[REACH] == 1 else 35 if stats[REACH] > 2 else 10)
    protected_count = size_of(blocked_for(square, stats[KEYWORDS] & ANY_BLOCK) & own)
    return judge.auras(unit, square) + depth + 8 * protected_count


def _land_fit(lands: i64, square: i64) -> i64:
    """Rates a square for a land by the other lands alone."""
    is_new_line = lands & own_line(square) == 0
    return 5 * size_of(neighbours(square) & lands) - 11 * area_of(square) + 5 * i64(is_new_line)


def usual_land_square(lands: i64, right_handed: bool) -> i64:
    best: i64 = NOBODY
    for square in squares_in(~lands):
        if best == NOBODY or _land_fit(lands, square) + i64(right_handed) > _land_fit(lands, best):
            best = square
    return best


def _land_worth(judge: GridJudge, square: i64) -> i64:
    """Rates a square for a land by what the next unit could do there, and by the line's lands."""
    worth = _land_fit(judge.game.field(judge.seat).lands.filled, square)
    unit = _next_unit(judge)
    if unit is None:
        return worth
    return worth + unit_worth(judge, grid_card(unit), square)


def _next_unit(judge: GridJudge) -> Card | None:
    mana = judge.game.full_mana(judge.seat) + 1
    best: Card | None = None
    most: i64 = 0
    for card in judge.game.zone(judge.seat, HAND).cards:
        if is_a(card, UNIT) and card.printed.stats[COST] <= mana:
            worth = judge.token(card.printed)
            if best is None or worth > most:
                best, most = card, worth
    return best


def _spell_worth(judge: GridJudge, spell: GridCard, square: i64) -> i64:
    """Rates a square for a spell by what its abilities reach, then by the enemy power facing it."""
    game = judge.game
    enemy = game.field(1 - spell.controller).units
    facing: i64 = 0
    for across in squares_in(enemy.filled & facing_line(square)):
        facing += game.number(enemy.at(across), POWER)
    return 4 * judge.auras(spell, square) + facing


def best_land(judge: GridJudge) -> i64:
    """Returns the action that sets the most needed land, or stacks a card if mana would help."""
    game = judge.game
    best: i64 = PASS
    most: i64 = 0
    for position in range(game.options.size):
        option = game.options.at(position)
        card = game.cards[card_of(option)]
        if verb_of(option) == SET_LAND:
            gain = 1000 + need_for(game, card)
        elif verb_of(option) == STACK_ON_LAND:
            gain = _need_for_mana(game, card) - judge.card_now(card)
        else:
            continue
        if gain > most:
            best, most = option, gain
    return best


def need_for(game: Grid, land: Card) -> i64:
    """Returns how much of the hand waits for the land's colour, per land that already gives it."""
    colors = land.printed.stats[COLORS]
    wanted: i64 = 1
    for card in game.zone(land.controller, HAND).cards:
        if card.printed.stats[COLORS] & colors:
            wanted += card.printed.stats[COST]
    lands = game.field(land.controller).lands
    sources: i64 = 0
    for square in squares_in(lands.filled):
        sources += lands.at(square).printed is land.printed
    return 20 * wanted // (1 + sources)


def _need_for_mana(game: Grid, stacked: Card) -> i64:
    mana = game.full_mana(game.active)
    wanted: i64 = 0
    for card in game.zone(game.active, HAND).cards:
        cost = card.printed.stats[COST]
        if card is not stacked and cost <= mana + 6:
            wanted += cost
    if wanted <= mana + 1:
        return 0
    return 130 if mana < 4 else 75 if mana < 6 else 45
