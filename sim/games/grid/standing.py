"""How well a player stands, by what both can see, in hundredths of a card."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from sim.engine.query import value
from sim.engine.terms import DECK, HAND, POWER, TOUGHNESS
from sim.games.grid.squares import size_of, squares_in
from sim.games.grid.terms import REACH

if TYPE_CHECKING:
    from sim.games.grid.state import Grid


def life_worth(life: i64) -> i64:
    """A point counts for more as fewer are left."""
    return 26 * life + 16 * min(life, 10) + 24 * min(life, 5)


def body_worth(power: i64, toughness: i64, reach: i64) -> i64:
    return 40 + 18 * toughness + power * (24 + 6 * min(reach, 4))


def standing(game: Grid, seat: i64) -> i64:
    field = game.field(seat)
    mana = game.full_mana(seat)
    hand = game.zone(seat, HAND).size
    total = life_worth(game.life(seat)) + 60 * min(mana, 6) + 20 * mana + 40 * hand
    total += 90 * size_of(field.spells.filled) - 60 * max(0, 6 - game.zone(seat, DECK).size)
    for square in squares_in(field.units.filled):
        unit = field.units.at(square)
        toughness = value(game, unit, TOUGHNESS)
        total += body_worth(game.number(unit, POWER), toughness, value(game, unit, REACH))
    return total
