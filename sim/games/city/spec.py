"""City Defense has these rule options."""

import math
from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta

from sim.engine.spec import Options, about
from sim.messages import _

MAX_REVEALS = 1000
LOWEST_DIVISOR = Fraction(1, 10)

Reveals = Annotated[int, Meta(ge=0, le=MAX_REVEALS)]


class CityOptions(Options, frozen=True, kw_only=True):
    turn_limit: Annotated[
        int, about(_("a game still going after this enemy turn is a timeout"), ge=1, le=10_000)
    ] = 100
    life_base: Annotated[
        int, about(_("the city's life, before the players' share is taken"), ge=1, le=5000)
    ] = 80
    life_per_player: Annotated[
        int, about(_("life that the city starts without, for each player"), ge=0, le=1000)
    ] = 10
    lifegain_restores_citizens: Annotated[
        bool, about(_("each point of life gained brings a dead citizen back"))
    ] = False
    mulligan: Annotated[
        Literal["literal", "commander"],
        about(_("the second mulligan costs two cards (literal) or one (commander)")),
    ] = "literal"
    setup_turns: Annotated[
        Annotated[int, Meta(ge=0, le=50)] | None,
        about(_("the city's extra turns at the start; unset: 2, or 3 with two players")),
    ] = None
    reveal_divisor: Annotated[
        float,
        about(_("enemy turn t reveals t ÷ this, rounded up"), ge=float(LOWEST_DIVISOR), le=1000),
    ] = 2.0
    reveal_offset: Annotated[int, about(_("added to t before it is divided"), ge=-100, le=100)] = 0
    reveal_cap: Annotated[
        Reveals | None, about(_("the most cards scheduled for one turn; unset: no limit"))
    ] = None
    reveal_schedule: Annotated[
        tuple[Reveals, ...],
        about(_("cards for each turn, the last repeating, in place of the divisor")),
    ] = ()
    reveal_until_nontoken: Annotated[
        bool, about(_("each reveal goes on until it meets a card that is no token"))
    ] = False
    enemy_haste: Annotated[
        bool, about(_("the enemy's creatures can attack on the turn they arrive"))
    ] = False
    dispatch: Annotated[
        int, about(_("blockers that each other player may send"), ge=0, le=1000)
    ] = 1
    enemy_optional: Annotated[
        Literal["always", "random"],
        about(_("whether the enemy takes what its cards say that it may")),
    ] = "random"
    boss_counts_as_player: Annotated[
        bool, about(_("damage to the boss triggers 'deals damage to a player'"))
    ] = False
    banned: Annotated[
        tuple[str, ...], about(_("the house list: names that no player's deck may hold"))
    ] = ()

    def starting_life(self, players: int) -> int:
        return self.life_base - self.life_per_player * players

    def extra_turns(self, players: int) -> int:
        if self.setup_turns is not None:
            return self.setup_turns
        return 3 if players <= 2 else 2

    def reveals(self, turns: int) -> list[int]:
        """Returns the cards scheduled for each of the enemy's first turns."""
        if self.reveal_schedule:
            last = len(self.reveal_schedule) - 1
            counts = [self.reveal_schedule[min(turn, last)] for turn in range(turns)]
        else:
            divisor = Fraction(str(self.reveal_divisor))
            shifted = range(1 + self.reveal_offset, 1 + self.reveal_offset + turns)
            counts = [max(0, math.ceil(turn / divisor)) for turn in shifted]
        return counts if self.reveal_cap is None else [min(n, self.reveal_cap) for n in counts]
