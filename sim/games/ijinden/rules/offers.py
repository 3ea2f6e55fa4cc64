"""This module says which cards the turn player may place and play."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.actions import action
from sim.engine.cards import Card
from sim.engine.query import abilities, conditions_hold, value
from sim.engine.scopes import Scope
from sim.engine.state import State
from sim.engine.terms import COLORS, GRAVEYARD, HAND, TYPES
from sim.games.ijinden.rules.cards import Spell
from sim.games.ijinden.rules.discounts import best_discount
from sim.games.ijinden.rules.state import Ijinden
from sim.games.ijinden.terms import (
    ANY_COLOR,
    COST,
    FREE_SUMMON,
    IJIN,
    LEVEL,
    LEVEL_TO_USE,
    MAHOU,
    MANA,
    MARYOKU,
    NO_PAYING,
    NO_PLACING_FACE_DOWN,
    NO_PLAYING,
    OTHER_RIGHT,
    PLACE,
    PLACE_BY_SUMMON,
    PLACE_FACE_DOWN,
    PLACE_FROM_GRAVEYARD,
    PLAY,
    SUMMON_BY_PLACEMENT,
    SUMMON_WITH_NONE_LEFT,
)

_CONDITIONS: Final = 1 << LEVEL | 1 << LEVEL_TO_USE | 1 << COLORS
"""The characteristics that the level and colour conditions read."""


def offer_hand(game: Ijinden) -> None:
    seat = game.active
    level, colors = game.mana_level_and_colors(seat)
    met: i64 = 0
    for card in game.zone(seat, HAND).cards:
        if met & card.printed.bit and (game.bits_differ or _is_second_copy(game, card)):
            continue
        met |= card.printed.bit
        rule_changes = game.rule_changes(card)
        if game.placements or rule_changes:
            _offer_placing(game, card, rule_changes)
        if card.definition.stats[TYPES] & MARYOKU == 0 and rule_changes & NO_PLAYING == 0:
            _offer_playing(game, card, rule_changes, level, colors)
    if game.has_rule_changes:
        for card in game.zone(seat, GRAVEYARD).cards:
            rule_changes = game.rule_changes(card)
            if rule_changes & PLACE_FROM_GRAVEYARD and not _is_second_copy(game, card):
                _offer_placing(game, card, rule_changes | NO_PLACING_FACE_DOWN)


def _offer_placing(game: Ijinden, card: Card, rule_changes: i64) -> None:
    if game.placements:
        _offer_faces(game, card, rule_changes, 0)
    if rule_changes & PLACE_BY_SUMMON and game.summons:
        _offer_faces(game, card, rule_changes, OTHER_RIGHT)


def _offer_faces(game: Ijinden, card: Card, rule_changes: i64, right: i64) -> None:
    if card.definition.stats[TYPES] & MARYOKU and rule_changes & NO_PLAYING == 0:
        game.offer(action(PLACE, card.index, right))
    if rule_changes & NO_PLACING_FACE_DOWN == 0:
        game.offer(action(PLACE_FACE_DOWN, card.index, right))


def _offer_playing(game: Ijinden, card: Card, rule_changes: i64, level: i64, colors: i64) -> None:
    is_ijin = card.definition.stats[TYPES] & IJIN != 0
    usual = (
        not is_ijin or game.summons > 0 or rule_changes & (FREE_SUMMON | SUMMON_WITH_NONE_LEFT) != 0
    )
    swapped = is_ijin and rule_changes & SUMMON_BY_PLACEMENT != 0 and game.placements > 0
    if rule_changes & ANY_COLOR:
        colors = -1
    if (usual or swapped) and meets_conditions(game, card, level, colors):
        if usual:
            game.offer(action(PLAY, card.index))
        if swapped:
            game.offer(action(PLAY, card.index, OTHER_RIGHT))


def _is_second_copy(game: Ijinden, card: Card) -> bool:
    for other in game.zone(card.controller, card.zone).cards:
        if other.printed is card.printed:
            return other is not card
    return False


def meets_conditions(game: Ijinden, card: Card, level: i64, colors: i64) -> bool:
    stats = card.definition.stats
    if (game.modifiers.kinds | card.modified) & _CONDITIONS or game.has_discounts:
        if not _is_within(game, card, LEVEL_TO_USE, level):
            return False
        if not has_color(value(game, card, COLORS), colors):
            return False
    elif stats[LEVEL_TO_USE] > level or not has_color(stats[COLORS], colors):
        return False
    if stats[TYPES] & MAHOU:
        affordable = _is_within(game, card, COST, spendable_mana(game, card.controller))
        return affordable and demands_are_met(game, card, card.scope())
    return True


def _is_within(game: Ijinden, card: Card, stat: i64, means: i64) -> bool:
    shortfall = game.required(card, stat) - means
    return shortfall <= 0 or (game.has_discounts and shortfall <= best_discount(game, card, stat))


def can_pay_with(game: Ijinden, card: Card) -> bool:
    return game.rule_changes(card) & NO_PAYING == 0


def spendable_mana(game: Ijinden, seat: i64) -> i64:
    mana = game.zone(seat, MANA)
    if not game.has_rule_changes:
        return mana.size
    return sum(can_pay_with(game, card) for card in mana.cards)


def has_color(wanted: i64, colors: i64) -> bool:
    return wanted == 0 or wanted & colors != 0


def spells_of(state: State, card: Card) -> list[Spell]:
    return [ability for ability in abilities(state, card) if isinstance(ability, Spell)]


def demands_are_met(state: State, card: Card, scope: Scope) -> bool:
    for spell in abilities(state, card):
        if isinstance(spell, Spell):
            if not conditions_hold(state, spell, scope):
                return False
            if spell.is_demand and not spell.effect.possible(state, scope):
                return False
    return True
