"""This module holds the fields of a City Defense position, and how they are reset and copied."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from sim.engine.actions import IntList
from sim.engine.cards import NO_DEFINITION, Card, Definition
from sim.engine.errors import InputError
from sim.engine.markers import NotCopied
from sim.engine.nodes import Effect
from sim.engine.spec import Setup
from sim.engine.state import State
from sim.engine.terms import (
    BATTLEFIELD,
    KEYWORDS,
    NOBODY,
    POWER,
    TOUGHNESS,
)
from sim.games.city.rules.citizen_losses import CitizenLosses
from sim.games.city.rules.stat_cache import StatCache
from sim.games.city.rules.team_memory import TeamMemory
from sim.games.city.spec import CityOptions
from sim.games.city.terms import CITY, HORDE
from sim.magic.rules.cards import magic_card
from sim.magic.rules.state import Magic
from sim.magic.spec import MagicCardSpec
from sim.messages import _

_LOOKAHEAD: Final = 64
"""The turns past the limit for which the schedule is kept, for agents that plan ahead."""


@final
class Ledger:
    """This class holds the counts behind the reveal curve."""

    def __init__(self) -> None:
        self.revealed: i64 = 0
        self.mana_value: i64 = 0
        self.damage: i64 = 0
        self.blockers: i64 = NOBODY
        """The four counts above are of the enemy's latest turn, and those below are of the game."""
        self.all_revealed: i64 = 0
        self.all_mana_value: i64 = 0
        self.all_damage: i64 = 0
        self.reshuffles: i64 = 0
        self.most_creatures: i64 = 0
        """The most creatures that the enemy had just before it lost a permanent."""

    def begin_turn(self) -> None:
        self.revealed = self.mana_value = self.damage = 0
        self.blockers = NOBODY

    def copy_from(self, other: Ledger) -> None:
        self.revealed = other.revealed
        self.mana_value = other.mana_value
        self.damage = other.damage
        self.blockers = other.blockers
        self.all_revealed = other.all_revealed
        self.all_mana_value = other.all_mana_value
        self.all_damage = other.all_damage
        self.reshuffles = other.reshuffles
        self.most_creatures = other.most_creatures


_EMPTY_LEDGER: Final = Ledger()


class CityPosition(Magic):
    """The players have the first seats and the enemy the last. `turn` counts the enemy's turns."""

    def __init__(self, setup: Setup, definitions: Mapping[str, Definition], rules: Effect) -> None:
        players = len(setup.decks) - 1
        super().__init__(setup, definitions, rules, [CITY] * players + [HORDE])
        options = cast(CityOptions, setup.options)
        self.enemy: Final[i64] = players
        self.automatic = 1 << players
        self.starting_life: Final[i64] = options.starting_life(players)
        if self.starting_life < 1:
            raise InputError(
                _(
                    "With {players} players the city would start with {life} life."
                    " Raise rules.life_base, or lower rules.life_per_player.",
                    players=players,
                    life=self.starting_life,
                )
            )
        leader = setup.decks[players].leader or ""
        self.starting_hp: Final[i64] = cast(MagicCardSpec, setup.cards[leader]).hp
        self.opening_turns: Final[i64] = 1 + options.extra_turns(players)
        self.schedule: NotCopied[vec[i64]] = vec[i64](
            options.reveals(options.turn_limit + _LOOKAHEAD)
        )
        self.reveals_until_nontoken: Final = options.reveal_until_nontoken
        self.restores_citizens: Final = options.lifegain_restores_citizens
        self.second_mulligan_costs: Final[i64] = 2 if options.mulligan == "literal" else 1
        self.enemy_haste: Final = options.enemy_haste
        self.dispatch: Final[i64] = options.dispatch
        self.enemy_accepts: Final = options.enemy_optional == "always"
        self.boss_is_player: Final = options.boss_counts_as_player
        self.stat_cache: Final[NotCopied[StatCache]] = StatCache()
        self.team_memory: NotCopied[TeamMemory] = TeamMemory()

        self.city_life: i64 = 0
        self.dying: i64 = 0
        """Citizens whom lost life has doomed, and whom state-based actions have yet to bury."""
        self.boss: i64 = NOBODY
        self.boss_hp: i64 = 0
        self.rotation = vec[i64](list(range(players)))
        self.to_cast = IntList()
        """The refs of the cards that the enemy has exiled this turn."""
        self.hindrances = IntList()
        """The refs of the city's permanents that kept a creature from attacking this turn."""
        self.ledger = Ledger()
        self.citizen_losses: Final = CitizenLosses()
        self.last_harmed_by = NO_DEFINITION
        """The last card to have damaged a citizen or changed its counters."""

    def clear(self, key: i64) -> None:
        super().clear(key)
        self.team_memory.forget()
        self.city_life = self.starting_life
        self.boss_hp = self.starting_hp
        self.boss = NOBODY
        self.dying = 0
        self.to_cast.clear()
        self.hindrances.clear()
        self.ledger.copy_from(_EMPTY_LEDGER)
        self.citizen_losses.clear()
        self.last_harmed_by = NO_DEFINITION
        for seat in range(self.enemy):
            self.rotation[seat] = seat

    def copy_from(self, other: State) -> None:
        super().copy_from(other)
        self.team_memory.forget()
        twin = cast(CityPosition, other)
        self.city_life = twin.city_life
        self.dying = twin.dying
        self.boss = twin.boss
        self.boss_hp = twin.boss_hp
        self.to_cast.copy_from(twin.to_cast)
        self.hindrances.copy_from(twin.hindrances)
        self.ledger.copy_from(twin.ledger)
        self.citizen_losses.copy_from(twin.citizen_losses)
        self.last_harmed_by = twin.last_harmed_by
        for seat in range(self.enemy):
            self.rotation[seat] = twin.rotation[seat]

    def keywords(self, card: Card) -> i64:
        return self.stat_cache.value(self, card, KEYWORDS)

    def power(self, card: Card) -> i64:
        return self.stat_cache.value(self, card, POWER) + magic_card(card).power_counters

    def toughness(self, card: Card) -> i64:
        return self.stat_cache.value(self, card, TOUGHNESS) + magic_card(card).toughness_counters

    def citizens(self) -> i64:
        return max(self.zone(NOBODY, BATTLEFIELD).size - self.dying, 0)
