"""This module scores a player's position by what both can see, in hundredths of a card.

The weights are rounded from a logistic fit to the winners of heuristic games. They count the mana
and the attacks that the turn player has left, so that positions in mid-turn can be compared.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from sim.engine.terms import DECK, HAND, POWER
from sim.games.grid.rules.squares import facing_line, squares_in
from sim.games.grid.terms import ANY_COLOR, REACH

if TYPE_CHECKING:
    from sim.games.grid.rules.state import Grid


def standing(game: Grid, seat: i64) -> i64:
    life = game.life(seat)
    total = 12 * life + 55 * min(life, 10) + 33 * min(life, 5)
    total += 155 * min(game.full_mana(seat), 6) + 80 * game.zone(seat, HAND).size
    total -= 100 * max(0, 6 - game.zone(seat, DECK).size)
    spells = game.field(seat).spells
    for square in squares_in(spells.filled):
        total += 180 if spells.at(square).face_down else 70
    acting = seat == game.active and not game.tactics_are_over
    if seat == game.active:
        total -= 26 * min(game.turn, 14)  # the opponent has a whole turn to come
    if acting:
        total += 78 * game.mana(seat, ANY_COLOR)
    return total + _units(game, seat, acting)


def _units(game: Grid, seat: i64, acting: bool) -> i64:
    units = game.field(seat).units
    enemies = game.field(1 - seat).units.filled
    total: i64 = 0
    for square in squares_in(units.filled):
        unit = units.at(square)
        per_power = 14 + 4 * min(game.number(unit, REACH), 4)
        if enemies & facing_line(square) == 0:
            per_power += 15
        if acting and game.can_act(unit):
            per_power += 35
        total += 70 + 21 * game.toughness_left(unit) + per_power * game.number(unit, POWER)
    return total
