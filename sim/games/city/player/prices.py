"""This module holds the prices that the race sets, which all parts of the judge share.

The weights here and in the plans are rounded from a tuning on paired games, short and long.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.abilities import Ability
from sim.engine.cards import Card
from sim.engine.terms import BATTLEFIELD, KEYWORDS, NOBODY
from sim.games.city.rules.race import TURN, Race
from sim.games.city.rules.state import City
from sim.magic import terms
from sim.magic.rules.judge import MagicJudge

HP: Final = 25
"""One point of damage to a boss that is about to fall, against which all else is priced."""
_NEAR_THE_END: Final = 220
"""The time to win, beyond which damage counts for less: what grows or survives will deal more."""
_DEAREST_LIFE: Final = 140
RUIN: Final = 100_000_000
"""The cost of losing the game, which no heap of cards makes up for."""


class Prices(MagicJudge):
    def __init__(self, game: City, top_costs: list[int]) -> None:
        super().__init__(game)
        self.game: Final = game
        self.race: Final = Race(game)
        """The judge's own forecast, which nobody who watches the game can disturb."""
        self.top_costs = top_costs
        self.life_price: i64 = HP
        self.damage_price: i64 = HP
        self.city_attacks: i64 = 0
        self.enemy_attacks: i64 = 0
        """The attacks that each side has left, in hundredths, with later ones counting for less."""
        self.tapping: i64 = NOBODY
        """The card that the ability in question taps as its cost."""
        self.using: Ability | None = None
        """The ability in question, which is not lost by a card that is sacrificed for it."""
        self.paying: i64 = 0
        """The mana that the play in question costs."""
        self.departed: list[Card] = []
        """The permanents that earlier steps of the effect in question would have taken away."""
        self.repeats: i64 = 1
        """The number of times that the trigger in question is about to resolve."""
        self.judging_abilities = False
        """Whether a permanent's abilities are being judged. Those of others then go by rating."""
        self.speaks_of_host: Final[dict[Ability, bool]] = {}

    def reprice(self, seats: i64) -> None:
        race = self.race
        race.update(seats)
        far = max(race.time_to_win - _NEAR_THE_END, 0)
        self.damage_price = max(HP * TURN // (TURN + 9 * far // 10), 1)
        self.life_price = _DEAREST_LIFE if race.time_to_lose <= TURN else self._price_of_life()
        attacks_left = (race.time_to_win + TURN - 1) // TURN
        self.city_attacks = _discounted(attacks_left)
        self.enemy_attacks = _discounted(
            attacks_left - 1 if race.city_attacks_next() else attacks_left
        )
        self.enemy_attacks = max(self.enemy_attacks, TURN // 2)

    def _price_of_life(self) -> i64:
        """Weighs a citizen against the sides' last attacks, and against the HP that is left."""
        game, race = self.game, self.race
        price = HP * race.final_city_attack // race.final_enemy_attack
        price += self.damage_price * game.boss_hp // (3 * max(game.citizens(), 1))
        least = HP // 3 + 2 * (HP - self.damage_price)
        return max(least, min(price, _DEAREST_LIFE))

    def suppose_unblocked(self, power: i64) -> None:
        """Sets the prices that will hold once blocks leave this much of the enemy's attack."""
        self.race.ready_enemy_power = power
        self.reprice(0)

    def point_of_damage(self, attacker: Card) -> i64:
        return self.life_price if attacker.controller == self.game.enemy else self.damage_price

    def point_of_power(self, card: Card) -> i64:
        """Returns the worth of one point of the card's power for the rest of the game."""
        game = self.game
        if card.controller == game.enemy:
            # Some of its attacks will be blocked.
            return self.life_price * self.enemy_attacks * 7 // (10 * TURN)
        city_attacks = self.city_attacks
        if game.active != game.enemy and self.race.city_attacks_next():
            hasty = card.zone != BATTLEFIELD and card.definition.stats[KEYWORDS] & terms.HASTE != 0
            if not (hasty or (card.zone == BATTLEFIELD and self.race.will_attack(card))):
                city_attacks -= TURN // 2
        return HP * city_attacks // TURN

    def body(self, card: Card) -> i64:
        raise NotImplementedError

    def death_now(self, card: Card) -> i64:
        raise NotImplementedError

    def death(self, card: Card) -> i64:
        raise NotImplementedError


def _discounted(turns: i64) -> i64:
    total: i64 = 0
    weight: i64 = TURN
    while turns > 0:
        turns -= 1
        total += weight
        weight = weight * 4 // 5
    return total
