"""This module counts attackers against blockers, to find what wins or saves the game now."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.query import has
from sim.engine.terms import (
    BATTLEFIELD,
    KEYWORDS,
    NOBODY,
)
from sim.games.ijinden.player.synergies import ordinary_battle
from sim.games.ijinden.player.threats import PLENTY, Threats
from sim.games.ijinden.rules.battle import (
    attackers,
    blockers_of,
    can_attack,
    is_blocked,
    is_ready_to_block,
    pressure,
)
from sim.games.ijinden.rules.state import Ijinden
from sim.games.ijinden.terms import (
    HASTE,
    NO_BATTLE,
)

GAME_POINT: Final = 2000
"""The worth of winning or saving the game, which outweighs any card."""

_UNKNOWN: Final = -1_000_000


@final
class Race:
    """This class says how near each player is to a winning attack."""

    def __init__(self, game: Ijinden) -> None:
        self.game: Final = game
        self.threats: Final = Threats(game)
        self._spare_blockers: Final = vec[i64]([_UNKNOWN, _UNKNOWN])
        self._spare_in_battle: i64 = _UNKNOWN

    def forget(self) -> None:
        self._spare_blockers[0] = self._spare_blockers[1] = self._spare_in_battle = _UNKNOWN

    def spare_blockers(self, seat: i64) -> i64:
        """Counts the seat's blockers, less the number that an all-out attack would need."""
        if self._spare_blockers[seat] == _UNKNOWN:
            this_turn = self.game.active != seat and not self.game.battled
            self._spare_blockers[seat] = self.threats.spare_blockers(seat, this_turn)
        return self._spare_blockers[seat]

    def is_one_short(self, seat: i64) -> bool:
        """Tells whether one more attacker, or one blocker fewer, would make the attack win."""
        game = self.game
        return game.active == seat and not game.battled and self.spare_blockers(1 - seat) == 0

    def urgency(self, card: Card) -> i64:
        """Returns what a card in play is worth beyond its body, as the game stands."""
        game = self.game
        seat = card.controller
        if card.attacking:
            return self.attack(card)
        if card.blocks != NOBODY:
            attacker = game.cards[card.blocks]
            return GAME_POINT if len(blockers_of(game, attacker)) == pressure(game, attacker) else 0
        if is_ready_to_block(game, card):
            holds_off = game.active != seat and self.spare_in_this_battle() == 0
            if holds_off or self.is_one_short(1 - seat):
                return GAME_POINT
        if game.active == seat and not game.battled and can_attack(game, card):
            spare = self.spare_blockers(1 - seat)
            if -pressure(game, card) <= spare <= 0:
                return GAME_POINT
        worth: i64 = 0
        if is_ready_to_block(game, card):
            spare = self.spare_blockers(seat)
            worth = 140 if spare <= 0 else 35 if spare == 1 else 0
        if game.is_ijin(card) and self.spare_blockers(1 - seat) < 0:
            worth += 210 * pressure(game, card)
        return worth

    def spare_in_this_battle(self) -> i64:
        """Returns the defender's blockers, less those that the declared attackers need."""
        if self._spare_in_battle == _UNKNOWN:
            game = self.game
            needed: i64 = 0
            for card in game.zone(game.active, BATTLEFIELD).cards:
                if card.attacking:
                    needed += pressure(game, card)
            spare = -needed if needed else i64(PLENTY)
            if needed:
                for card in game.zone(1 - game.active, BATTLEFIELD).cards:
                    if card.blocks != NOBODY or is_ready_to_block(game, card):
                        spare += 1
            self._spare_in_battle = spare
        return self._spare_in_battle

    def attack(self, attacker: Card) -> i64:
        """Returns the worth of the attacker's staying in the battle."""
        game = self.game
        if game.blocks_declared and not is_blocked(game, attacker):
            return GAME_POINT
        return 40

    def rest_of_turn(self) -> i64:
        """Returns what the turn player would lose if the turn ended now."""
        game = self.game
        total = sum(self.attack(attacker) for attacker in attackers(game))
        if not game.battled:
            total += 40 * sum(can_attack(game, card) for card in game.field(game.active))
        return total + 100 * game.summons + 60 * game.placements + 10

    def extra_battle(self) -> i64:
        """Prices a second battle, which is worth anything if an all-out attack would win it."""
        game = self.game
        needed: i64 = 0
        for card in game.field(game.active):
            rested = card.entered != game.turn or has(game, card, KEYWORDS, HASTE)
            if game.is_ijin(card) and rested:
                needed += pressure(game, card)
        blockers = sum(is_ready_to_block(game, card) for card in game.field(1 - game.active))
        return 10 * GAME_POINT if game.battled and needed > blockers else 30

    def battle(self, player: Card) -> i64:
        """Returns the worth of the battle that a player still has this turn."""
        game = self.game
        if player.index != game.active or game.battled or game.rule_changes(player) & NO_BATTLE:
            return 0
        return GAME_POINT if self.spare_blockers(1 - game.active) < 0 else ordinary_battle(game)
