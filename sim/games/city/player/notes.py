"""These classes keep the team's estimates, and tell when they are due to be made again."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.terms import BATTLEFIELD, NOBODY
from sim.games.city.rules.state import City

UNKNOWN: Final = -(1 << 62)


@final
class Moment:
    """A moment ends with its step, with a change of life, or when a permanent comes or goes."""

    def __init__(self) -> None:
        self.turn: i64 = NOBODY
        self.phase: i64 = NOBODY
        self.boss_hp: i64 = 0
        self.citizens: i64 = 0
        self.allies: i64 = 0
        self.enemies: i64 = 0

    def end(self) -> None:
        self.phase = NOBODY

    def is_same_enemy(self, game: City) -> bool:
        """Returns whether it is still this turn, and the enemy has as many permanents."""
        enemies = game.zone(game.enemy, BATTLEFIELD).size
        return self.turn == game.turns_taken and self.enemies == enemies

    def lasts(self, game: City) -> bool:
        return (
            self.phase == game.phase
            and self.is_same_enemy(game)
            and self.boss_hp == game.boss_hp
            and self.citizens == game.citizens()
            and self.allies == _count_allies(game)
        )

    def begin(self, game: City) -> None:
        self.turn, self.phase = game.turns_taken, game.phase
        self.boss_hp, self.citizens = game.boss_hp, game.citizens()
        self.allies = _count_allies(game)
        self.enemies = game.zone(game.enemy, BATTLEFIELD).size


def _count_allies(game: City) -> i64:
    count: i64 = 0
    for seat in range(game.enemy):
        count += game.zone(seat, BATTLEFIELD).size
    return count


@final
class CardNotes:
    """These notes hold a number for each card, until it changes zones or they are wiped."""

    def __init__(self) -> None:
        self._wipes: i64 = 0
        self._slots = vec[i64]()
        """For each card: the number of wipes when it was noted, its ref, and its number."""

    def wipe(self) -> None:
        self._wipes += 1

    def get(self, card: Card) -> i64:
        """Returns the card's number, or `UNKNOWN`."""
        slots, at = self._slots, 3 * card.index
        if at < len(slots) and slots[at] == self._wipes and slots[at + 1] == card.ref:
            return slots[at + 2]
        return UNKNOWN

    def put(self, card: Card, number: i64) -> None:
        at = 3 * card.index
        while len(self._slots) < at + 3:
            self._slots = append(self._slots, UNKNOWN)
        self._slots[at] = self._wipes
        self._slots[at + 1] = card.ref
        self._slots[at + 2] = number
