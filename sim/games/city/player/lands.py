"""This module picks the land to play, and tells whether it matters that it comes untapped."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.abilities import Replacement
from sim.engine.actions import PASS, card_of, detail_of, verb_of
from sim.engine.cards import Card
from sim.engine.query import conditions_hold, has
from sim.engine.terms import BATTLEFIELD, ENTERS, FOREVER, HAND, TYPES
from sim.engine.words.effects import ArriveSo, Put
from sim.engine.words.selections import Some
from sim.games.city.player.hand_worth import net_mana, new_colors
from sim.games.city.player.prices import Prices
from sim.games.city.rules.state import City
from sim.magic.rules.cards import face, magic_card
from sim.magic.rules.mana import available
from sim.magic.rules.play_options import face_in
from sim.magic.terms import COMMAND, LAND, MANA_VALUE, PLAY_LAND

_RIGHT_SPEED: Final = 30
_GIVES_NO_MANA: Final = 50
_NOT_FROM_HAND: Final = 60
_GIVES_UP_A_SPELL: Final = 100
_RETURNS_ITSELF: Final = 200


def best_land(judge: Prices) -> i64:
    game = judge.game
    lands: list[int] = []
    for position in range(game.options.size):
        if verb_of(game.options.at(position)) == PLAY_LAND:
            lands.append(game.options.at(position))
    if len(lands) == 0 or (len(lands) == 1 and detail_of(lands[0]) == 0):
        return lands[0] if lands else i64(PASS)
    best: i64 = PASS
    most: i64 = -FOREVER
    mana_is_wanted = can_use_one_more(game, game.decider, available(game, game.decider))
    for option in lands:
        card = game.cards[card_of(option)]
        front = card.definition
        has_a_spell = front.stats[TYPES] & LAND == 0
        if has_a_spell and _count_lands(game) >= judge.top_costs[game.decider]:
            continue
        card.definition = face_in(game, option)
        score = new_colors(judge, card)
        if is_slow(game, card) != mana_is_wanted:
            score += _RIGHT_SPEED
        if face(card).mana_abilities and net_mana(game, card, True) == 0:
            score -= _GIVES_NO_MANA
        if returns_a_land(card) and _count_lands(game) == 0:
            score -= _RETURNS_ITSELF
        card.definition = front
        if card.zone != HAND:
            score += _NOT_FROM_HAND
        if has_a_spell:
            score -= _GIVES_UP_A_SPELL
        if score > most:
            best, most = option, score
    return best


def _count_lands(game: City) -> i64:
    return len([card for card in game.field(game.decider) if has(game, card, TYPES, LAND)])


def returns_a_land(land: Card) -> bool:
    """Returns whether a land, as it enters, takes one of its player's permanents away."""
    if land.definition.events >> ENTERS + BATTLEFIELD & 1:
        for ability in land.definition.abilities:
            for node in ability.walk():
                if isinstance(node, Put) and node.zone == HAND and isinstance(node.selection, Some):
                    return True
    return False


def is_slow(game: City, source: Card) -> bool:
    """Returns whether a source gives no mana on the turn that it enters."""
    for ability in source.definition.abilities:
        if isinstance(ability, Replacement) and isinstance(ability.instead, ArriveSo):
            return conditions_hold(game, ability, source.scope())
    return len(face(source).mana_abilities) == 0


def can_use_one_more(game: City, seat: i64, mana: i64) -> bool:
    sums: i64 = 1  # a bit for each total that some of the cards cost
    for zone in (HAND, COMMAND):
        for card in game.zone(seat, zone).cards:
            if card.printed.stats[TYPES] & LAND == 0:
                sums |= (sums << min(card.printed.stats[MANA_VALUE], 30)) & 0x3FFF_FFFF
    return sums >> min(mana + 1, 40) & 1 != 0


def is_needed_untapped(game: City, land: Card) -> bool:
    """Returns whether the player needs the mana of a land that is entering this turn."""
    seat = land.controller
    is_new = magic_card(land).arrived == game.turns_taken and not land.tapped
    if not (is_new and seat == game.decider and game.is_active(seat)):
        return False
    return can_use_one_more(game, seat, available(game, seat) - 1)
