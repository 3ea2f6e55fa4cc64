"""This module roughly forecasts when the boss falls and when the city does, from public facts."""

from __future__ import annotations

from math import log
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from sim.engine.cards import Card, Definition
from sim.engine.terms import HAND, POWER, TYPES
from sim.games.city.rules.position import CityPosition
from sim.magic.rules.cards import MagicDefinition, face, magic_card
from sim.magic.terms import (
    CANNOT_ATTACK,
    COMBAT_DAMAGE,
    CREATURE,
    DECLARE_ATTACKERS,
    DEFENDER,
    DESPITE_DEFENDER,
    DOUBLE_STRIKE,
    DRAW_STEP,
    UPKEEP,
)
from sim.magic.words.tokens import Create

TURN: Final = 100
"""Times are in hundredths of a turn, and forecast damage is in hundredths of a point."""
EVERY_SEAT: Final = -1
_HORIZON: Final = 12
_POWER_FROM_A_MANA: Final = 80
_POWER_FROM_ABILITIES: Final = 100
_WEIGHTS: Final = (-129, 183, 244, -238, -95)
"""Hundredths of the city's log-odds for each of `Race.log_sizes`, from benchmarks/city_lead.py."""


@final
class Race:
    """This forecast is scratch space, and no part of a position: `update` fills it."""

    def __init__(self, game: CityPosition) -> None:
        self.game = game
        deck = game.lists[game.enemy]
        self.power_per_card: i64 = sum([_power_in(card) for card in deck]) // max(len(deck), 1)
        self.sources = vec[i64]([0] * game.seats)
        """The number of each seat's permanents that give mana."""
        self._powers = vec[i64]([0] * game.seats)
        self._ready_powers = vec[i64]([0] * game.seats)
        self.ready_power: i64 = 0
        """What the city can still deal to the boss this turn."""
        self.city_power: i64 = 0
        self.city_growth: i64 = 0
        self.enemy_power: i64 = 0
        self.ready_enemy_power: i64 = 0
        self.time_to_win: i64 = 0
        self.time_to_lose: i64 = 0
        """The times until the city wins and loses, each counted in the attacking side's attacks."""
        self.final_city_attack: i64 = 0
        self.final_enemy_attack: i64 = 0
        """The damage of each side's last attack."""

    def update(self, seats: i64 = EVERY_SEAT) -> None:
        """Forecasts anew, and recounts the permanents of the seats whose bits are set."""
        for seat in range(self.game.enemy):
            if seats >> seat & 1:
                self._count_the_player(seat)
        if seats >> self.game.enemy & 1:
            self._count_the_enemy()
        self._add_up_the_city()
        self._forecast_win()
        self._forecast_loss()

    def city_attacks_next(self) -> bool:
        game = self.game
        return (game.active == game.enemy) == (game.phase >= COMBAT_DAMAGE) and game.turn > 0

    def is_won(self) -> bool:
        """Returns whether this turn's attack, which nothing can block, will fell the boss."""
        return self.ready_power >= self.game.boss_hp

    def lead(self) -> i64:
        """Returns the city's lead, from how much sooner it wins than loses."""
        start: i64 = TURN // 2 if self.city_attacks_next() else -TURN // 2
        return 3 * (self.time_to_lose - self.time_to_win + start)

    def log_odds(self) -> i64:
        """Returns the city's log-odds of winning, in hundredths.

        The forecast leaves blocks out, so in a long game it has the city behind nearly always.
        """
        total = 0.0
        for weight, size in zip(_WEIGHTS, self.log_sizes(), strict=True):
            total += weight * size
        return int(total)

    def log_sizes(self) -> list[float]:
        """Returns the logarithms of the boss's HP, the citizens and each side's power, and a 1."""
        game = self.game
        coming = sum([game.schedule[game.turn + ahead] for ahead in range(3)])
        city = TURN * (1 + self.city_power) + self.city_growth
        enemy = TURN * (1 + self.enemy_power) + max(self.power_per_card, 0) * coming // 3
        sizes = [TURN * max(game.boss_hp, 1), TURN * max(game.citizens(), 1), city, enemy]
        return [log(float(size) / TURN) for size in sizes] + [1.0]

    def offense(self, card: Card) -> i64:
        """Returns the damage that a creature deals in an attack."""
        game = self.game
        stays_home = game.has_keyword(card, DEFENDER) and not game.has_keyword(
            card, DESPITE_DEFENDER
        )
        power = i64(0) if stays_home else max(game.assigned_damage(card), 0)
        return 2 * power if game.has_keyword(card, DOUBLE_STRIKE) else power

    def will_attack(self, card: Card) -> bool:
        """Returns whether a creature is attacking, or can still attack this turn."""
        game = self.game
        if game.phase >= COMBAT_DAMAGE or game.turn == 0 or not game.is_active(card.controller):
            return False
        if card.attacking or game.attackers or game.phase > DECLARE_ATTACKERS:
            return card.attacking
        return not (
            card.tapped or game.is_summoning_sick(card) or game.has_keyword(card, CANNOT_ATTACK)
        )

    def _count_the_player(self, seat: i64) -> None:
        game = self.game
        sources: i64 = 0
        power: i64 = 0
        ready: i64 = 0
        offense: i64 = 0
        previous = game.cards[seat]
        for card in game.field(seat):
            if face(card).mana_abilities:
                sources += 1
            if not game.is_creature(card):
                continue
            if not is_plain_twin(previous, card):
                offense, previous = self.offense(card), card
            power += offense
            if offense and self.will_attack(card):
                ready += offense
        self.sources[seat], self._powers[seat], self._ready_powers[seat] = sources, power, ready

    def _add_up_the_city(self) -> None:
        self.ready_power = self.city_power = self.city_growth = 0
        for seat in range(self.game.enemy):
            self.city_power += self._powers[seat]
            self.ready_power += self._ready_powers[seat]
            spendable = min(self.sources[seat] + 1, 2 + 3 * self.game.zone(seat, HAND).size // 2)
            self.city_growth += _POWER_FROM_A_MANA * spendable

    def _count_the_enemy(self) -> None:
        game = self.game
        self.enemy_power = self.ready_enemy_power = 0
        offense: i64 = 0
        previous = game.cards[game.enemy]
        for card in game.field(game.enemy):
            if not is_plain_twin(previous, card):
                offense = self.offense(card) if game.is_creature(card) else i64(0)
                previous = card
            self.enemy_power += offense
            if offense and self.will_attack(card) and not magic_card(card).blocked:
                self.ready_enemy_power += offense

    def _forecast_win(self) -> None:
        game = self.game
        left = TURN * game.boss_hp
        power = TURN * self.city_power
        blow = power
        if game.active != game.enemy and game.phase < COMBAT_DAMAGE and game.turn > 0:
            blow = TURN * self.ready_power
        elif game.turn == 0:
            power += self.city_growth * (game.opening_turns - game.turns_taken)
            blow = power
        time: i64 = 0
        while left > blow and time < _HORIZON * TURN:
            left -= blow
            time += TURN
            power += self.city_growth
            blow = power
        self.final_city_attack = max(blow, TURN)
        self.time_to_win = time + min(TURN * max(left, 0) // self.final_city_attack, TURN)

    def _forecast_loss(self) -> None:
        game = self.game
        left = TURN * game.citizens()
        power = TURN * self.enemy_power
        turn = game.turn  # as an index into the schedule: the next reveal
        wave = power
        if game.active == game.enemy and game.phase < COMBAT_DAMAGE:
            wave = TURN * self.ready_enemy_power
            if game.phase == UPKEEP or game.phase == DRAW_STEP:
                unseen = game.schedule[turn - 1] - game.ledger.revealed + game.to_cast.size
                power += self.power_per_card * max(unseen, 0)
        else:
            power += self.power_per_card * game.schedule[turn]
            turn += 1
        time: i64 = 0
        while left > wave and time < _HORIZON * TURN:
            left -= wave
            time += TURN
            wave = power
            power += self.power_per_card * game.schedule[turn]
            turn += 1
        self.final_enemy_attack = max(wave, TURN)
        self.time_to_lose = time + min(TURN * left // self.final_enemy_attack, TURN)


def is_plain_twin(first: Card, second: Card) -> bool:
    """Tests quickly that two permanents of one player have the same size and keywords."""
    return (
        first.definition is second.definition
        and first.counters is second.counters
        and first.modified == second.modified == first.attachments == second.attachments == 0
        and first.attacking == second.attacking
        and first.tapped == second.tapped
    )


def _power_in(card: Definition) -> int:
    """Returns the power, in hundredths, that an enemy's card usually adds to its attacks."""
    assert isinstance(card, MagicDefinition)
    effect = card.spell.effect
    if card.stats[TYPES] & CREATURE or effect is None:
        return TURN * card.stats[POWER] + (_POWER_FROM_ABILITIES if card.indexed_abilities else 0)
    makers = [node for node in effect.walk() if isinstance(node, Create)]
    return TURN * sum([m.count.typical() * m.token.definition.stats[POWER] for m in makers])
