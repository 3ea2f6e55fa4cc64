"""This module reads off a deck list how much damage a hand of it may bring to bear in one turn."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from sim.engine.cards import Definition
from sim.engine.terms import POWER
from sim.games.grid.terms import COST, REACH

_MOST_MANA: Final = 10
_MOST_DAMAGE: Final = 12
_MOST_CARDS: Final = 8
_RANKS: Final = 3
_CELLS_A_MANA: Final = _RANKS * (_MOST_DAMAGE + 1)
_CELLS: Final = _CELLS_A_MANA * (_MOST_MANA + 1)
LEVELS: Final = 8
"""A chance is told in so many levels, from none to nearly certain."""


@final
class Menace:
    """A menace counts the creatures of a list, and the pairs of them, that deal some damage.

    A target's rank is the number of occupied rows in front of it.
    """

    def __init__(self, cards: list[Definition]) -> None:
        singles, pairs = vec[i64]([0] * _CELLS), vec[i64]([0] * _CELLS)
        fighters = [card for card in cards if card.stats[POWER] > 0]
        for position, card in enumerate(fighters):
            cost, power, reach = card.stats[COST], card.stats[POWER], card.stats[REACH]
            _count(singles, cost, reach, 0, power)
            for other in fighters[:position]:
                stats = other.stats
                most = max(power, stats[POWER])  # less than that needs no pair
                _count(
                    pairs, cost + stats[COST], min(reach, stats[REACH]), most, power + stats[POWER]
                )
        self._levels: Final = vec[i64]([0] * (_CELLS * (_MOST_CARDS + 1)))
        size: i64 = max(len(cards), 1)
        for cell in range(i64(_CELLS)):
            if cell >= _CELLS_A_MANA:  # what less mana can do, more can
                singles[cell] += singles[cell - _CELLS_A_MANA]
                pairs[cell] += pairs[cell - _CELLS_A_MANA]
            for held in range(i64(_MOST_CARDS + 1)):
                # The number of ways that a hand holds on average, times `size` twice.
                ways = singles[cell] * held * size + pairs[cell] * held * (held - 1)
                level = LEVELS * ways // (ways + size * size)
                self._levels[held * _CELLS + cell] = level + i64(level == 0 and ways > 0)

    def level(self, cards: i64, mana: i64, rank: i64, damage: i64) -> i64:
        """Returns how likely so many cards and so much mana are to deal at least this damage."""
        if damage <= 0:
            return LEVELS - 1
        if damage > _MOST_DAMAGE:
            return 0
        held = max(0, min(cards, _MOST_CARDS))
        return self._levels[held * _CELLS + _cell(min(mana, _MOST_MANA), rank, damage)]


def _cell(mana: i64, rank: i64, damage: i64) -> i64:
    return (mana * _RANKS + rank) * (_MOST_DAMAGE + 1) + damage


def _count(counts: vec[i64], cost: i64, reach: i64, above: i64, most: i64) -> None:
    if cost <= _MOST_MANA:
        for rank in range(min(reach, _RANKS)):
            for damage in range(above + 1, min(most, _MOST_DAMAGE) + 1):
                counts[_cell(cost, rank, damage)] += 1
