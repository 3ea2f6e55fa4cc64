"""These classes keep the team's estimates, and tell when they are due to be made again."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.terms import BATTLEFIELD, NOBODY
from sim.games.city.rules.race import EVERY_SEAT
from sim.games.city.rules.state import City

UNKNOWN: Final = -(1 << 62)


@final
class Moment:
    """A moment ends with its step, with a change of life, or when a permanent comes or goes."""

    def __init__(self, game: City) -> None:
        self.game: Final = game
        self._turn: i64 = NOBODY
        self._phase: i64 = NOBODY
        self._boss_hp: i64 = 0
        self._citizens: i64 = 0
        self._permanents = vec[i64]([0] * game.seats)
        self._touched: i64 = 0

    def forget(self) -> None:
        self._turn = NOBODY

    def touch(self, seats: i64) -> None:
        """Ends the moment, because the permanents of these seats may have changed in other ways."""
        self._touched |= seats

    def is_same_enemy(self) -> bool:
        """Returns whether it is still this turn, and the enemy has as many permanents."""
        return self._turn == self.game.turns_taken and not self._has_changed(self.game.enemy)

    def changed_seats(self) -> i64:
        """Returns a bit for each seat whose permanents must be counted again."""
        game = self.game
        if self._turn != game.turns_taken or self._phase != game.phase:
            return EVERY_SEAT
        seats = self._touched
        for seat in range(game.seats):
            if self._has_changed(seat):
                seats |= 1 << seat
        return seats

    def is_same_life(self) -> bool:
        return self._boss_hp == self.game.boss_hp and self._citizens == self.game.citizens()

    def begin(self) -> None:
        game = self.game
        self._turn, self._phase, self._touched = game.turns_taken, game.phase, 0
        self._boss_hp, self._citizens = game.boss_hp, game.citizens()
        for seat in range(game.seats):
            self._permanents[seat] = game.zone(seat, BATTLEFIELD).size

    def _has_changed(self, seat: i64) -> bool:
        return self._permanents[seat] != self.game.zone(seat, BATTLEFIELD).size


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
