"""A rough forecast of the race: when the boss will fall, and when the city will."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

if TYPE_CHECKING:
    from sim.games.city.state import City


@final
class Race:
    def __init__(self, game: City) -> None:
        self.game = game

    def survey(self) -> None:
        pass

    def lead(self) -> i64:
        return 25 * (self.game.citizens() - self.game.boss_hp)
