"""These functions value a player's hand and mana, given what they have and still need."""

from __future__ import annotations

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.index import lowest_bit
from sim.engine.terms import HAND, NOBODY, TYPES
from sim.engine.words.control import Nothing
from sim.games.city.player.prices import Prices
from sim.games.city.rules.race import TURN
from sim.games.city.rules.state import City
from sim.magic.rules.cards import ManaAbility, face
from sim.magic.rules.mana import available, kinds_of, pips_in_hand
from sim.magic.rules.mechanics import Yield
from sim.magic.rules.usable import cost_change
from sim.magic.terms import ANY_COLOR, COMMAND, LAND, MANA_VALUE, PERMANENT

AVERAGE_CARD: Final = 90
_RUINOUS: Final = 10_000_000


def top_cost(game: City, seat: i64) -> int:
    """Returns the mana that casts nearly all of a deck."""
    costs = sorted([int(card.stats[MANA_VALUE]) for card in game.lists[seat]])
    return max(costs[-3] if len(costs) > 2 else 0, 4)


def lands_in_hand(game: City, seat: i64) -> i64:
    count: i64 = 0
    for card in game.zone(seat, HAND).cards:
        if card.printed.stats[TYPES] & LAND:
            count += 1
    return count


def in_hand(judge: Prices, card: Card) -> i64:
    game, seat = judge.game, card.owner
    if seat == game.enemy or not judge.knows(card):
        return AVERAGE_CARD
    supply = judge.race.sources[seat] + lands_in_hand(game, seat)
    if card.printed.stats[TYPES] & LAND:
        others = supply - 1 if card.zone == HAND else supply
        worth: i64 = 150 if others < 4 else 95 if others < judge.top_costs[seat] else 25
        return worth + new_colors(judge, card)
    if _is_blank(card) or _would_ruin_the_city(judge, card):
        return 5
    cost = card.printed.stats[MANA_VALUE]
    return 90 + 8 * min(cost, 5) - 25 * max(cost - supply - 1, 0)


def _is_blank(card: Card) -> bool:
    """Returns whether a card has no use: it cannot be cast, or is a spell that does nothing."""
    printed = face(card)
    if not printed.is_plain or printed.activated_zones or printed.events:
        return False
    effect = printed.spell.effect
    is_idle = printed.stats[TYPES] & PERMANENT == 0 and (
        effect is None or isinstance(effect, Nothing)
    )
    return is_idle or not printed.castable


def _would_ruin_the_city(judge: Prices, card: Card) -> bool:
    """Returns whether a spell would lose the game, as one that destroys all creatures does."""
    spell = face(card).spell
    if spell.effect is None or len(spell.choices) > 0 or judge.judging_abilities:
        return False
    return judge.spell(card) < -_RUINOUS


def set_aside(judge: Prices, card: Card) -> i64:
    """Values a foretold or suspended card, which beats one in hand that cannot be cast now."""
    out_of_reach = card.printed.stats[MANA_VALUE] > available(judge.game, card.owner)
    return in_hand(judge, card) + (40 if out_of_reach else 0)


def mana_source(judge: Prices, seat: i64) -> i64:
    """Returns the worth of one more mana on each later turn."""
    if seat == judge.game.enemy or seat == NOBODY:
        return 0
    short = judge.top_costs[seat] + 2 - judge.race.sources[seat]
    return 15 + min(max(short, 0), 4) * 36 * max(judge.city_attacks - TURN, 0) // TURN


def mana_from(judge: Prices, card: Card) -> i64:
    mana = net_mana(judge.game, card, False)
    if face(card).mana_abilities and mana == 0:
        return 20  # it works once
    return mana_source(judge, card.controller) * min(mana, 3)


def net_mana(game: City, card: Card, also_once: bool) -> i64:
    most: i64 = 0
    for ability in face(card).mana_abilities:
        assert isinstance(ability, ManaAbility)
        if also_once or len(ability.costs) == 0:
            for way in ability.ways:
                net = -ability.mana.mana_value
                for part in way:
                    if part.variable_colors is not None and _gives_nothing(game, card, part):
                        continue
                    net += max(part.amount.value(game, card.scope()), 1)
                most = max(most, net)
    return most


def _gives_nothing(game: City, card: Card, part: Yield) -> bool:
    scope = card.scope().fork()
    scope.viewer = game.team(card.controller)
    return kinds_of(game, scope, part) == 0


def colors_from(game: City, card: Card) -> i64:
    colors: i64 = 0
    for ability in face(card).mana_abilities:
        assert isinstance(ability, ManaAbility)
        for way in ability.ways:
            for part in way:
                colors |= kinds_of(game, card.scope(), part)
    return colors & ANY_COLOR


def new_colors(judge: Prices, card: Card) -> i64:
    """Returns a source's extra worth for the colours that the player is short of."""
    game, seat = judge.game, card.owner
    colors = colors_from(game, card) if seat != game.enemy else i64(0)
    if colors == 0:
        return 0
    others = vec[i64]()
    for other in game.field(seat):
        if other is not card and face(other).mana_abilities:
            others = append(others, colors_from(game, other))
    worth: i64 = 0
    while colors:
        color: i64 = 1 << lowest_bit(colors)
        colors ^= color
        sources: i64 = 0
        for given in others:
            if given & color:
                sources += 1
        worth += (12 + 4 * min(pips_in_hand(game, seat, color), 6)) // (1 + 2 * sources)
    return worth


def spare_mana(judge: Prices, seat: i64, amount: i64) -> i64:
    """Values mana in the pool, which counts only if it brings a card within reach."""
    game = judge.game
    if seat != game.active and not (game.is_active(seat) and seat != game.enemy):
        return 0
    now = available(game, seat)
    reach = now - judge.paying + amount
    for card in game.zone(seat, HAND).to_list() + game.zone(seat, COMMAND).to_list():
        if judge.knows(card) and face(card).castable and now < _cost_of(game, card) <= reach:
            return 40 * amount
    return 0


def _cost_of(game: City, card: Card) -> i64:
    spell = face(card).spell
    return spell.mana.mana_value + cost_change(game, card.controller, card, spell)
