"""These functions value a change to a creature's size or keywords, in its fight or later."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.terms import INDEFINITELY, KEYWORDS, NOBODY, TOUGHNESS
from sim.games.city.player.fights import Fighter, block_gain, kills, stopped
from sim.games.city.player.prices import Prices
from sim.games.city.rules.state import City
from sim.magic.rules.cards import magic_card
from sim.magic.rules.combat import attackers
from sim.magic.terms import (
    CANNOT_ATTACK,
    DECLARE_ATTACKERS,
    DECLARE_BLOCKERS,
    DEFENDER,
    DOES_NOT_UNTAP,
    DOUBLE_STRIKE,
    HASTE,
    TRAMPLE,
    UNPREVENTABLE,
)

HINDRANCES: Final = CANNOT_ATTACK | DEFENDER | DOES_NOT_UNTAP


def worth_of(
    judge: Prices, card: Card, power: i64, toughness: i64, keywords: i64, until: i64
) -> i64:
    """Returns a boost's worth to the creature's controller. `keywords` are those that it lacks."""
    game = judge.game
    if toughness < 0 and game.toughness(card) + toughness <= card.damage:
        return -judge.death_now(card)
    if card.controller == NOBODY:
        return 0
    if keywords & HINDRANCES:
        return -_hindrance(judge, card)
    if until == INDEFINITELY:
        lasting = _more_damage(game, card, power, keywords) * judge.point_of_power(card)
        lasting += judge.bits(KEYWORDS, keywords & ~(DOUBLE_STRIKE | HASTE))
        return lasting + judge.number(TOUGHNESS, toughness) + _haste(judge, card, keywords)
    if game.phase == DECLARE_BLOCKERS and card.blocks != NOBODY:
        return _in_a_block(judge, card, power, toughness, keywords)
    if card.index == judge.tapping or magic_card(card).blocked:
        return 0
    if not judge.race.will_attack(card):
        return _haste(judge, card, keywords)
    return _more_damage(game, card, power, keywords) * judge.point_of_damage(card)


def _hindrance(judge: Prices, card: Card) -> i64:
    """Returns the loss from being kept out of combat.

    What hinders the enemy is removed after one turn, so the city's own creatures hardly wait.
    """
    game = judge.game
    if card.controller == game.enemy:
        return judge.missed_combat(card)
    return i64(0) if judge.race.enemy_power else judge.missed_combat(card)


def _more_damage(game: City, card: Card, power: i64, keywords: i64) -> i64:
    had, before = game.keywords(card), max(game.power(card), 0)
    if had & DEFENDER:
        return 0
    after = max(before + power, 0)
    if had & DOUBLE_STRIKE:
        return 2 * (after - before)
    return 2 * after - before if keywords & DOUBLE_STRIKE else after - before


def _haste(judge: Prices, card: Card, keywords: i64) -> i64:
    game = judge.game
    if keywords & HASTE == 0 or card.tapped or not magic_card(card).summoning_sick:
        return 0
    in_time = game.is_active(card.controller) and game.phase < DECLARE_ATTACKERS and game.turn > 0
    return judge.missed_combat(card) if in_time else i64(0)


def _in_a_block(judge: Prices, card: Card, power: i64, toughness: i64, keywords: i64) -> i64:
    game = judge.game
    blocker, attacker = Fighter(game, card), Fighter(game, game.cards[card.blocks])
    blocker.worth, attacker.worth = judge.death(card), judge.death(attacker.card)
    before = block_gain(game, blocker, attacker, judge.life_price)
    blocker.power = max(blocker.power + power, 0)
    blocker.health += toughness
    blocker.keywords |= keywords
    return block_gain(game, blocker, attacker, judge.life_price) - before


def stake_in_its_fight(judge: Prices, card: Card) -> i64:
    """Returns what is lost if a blocker or a blocked attacker dies before combat damage."""
    game = judge.game
    own = Fighter(game, card)
    stake: i64 = 0
    dies = False
    for opponent in game.blockers_of(card) if card.attacking else [game.cards[card.blocks]]:
        other = Fighter(game, opponent)
        if kills(game, own, other):
            stake += judge.death(opponent)
            own.power -= other.health
        if other.keywords & TRAMPLE and opponent.attacking:
            stake += judge.life_price * stopped(game, own, other)
        dies = dies or kills(game, other, own)
        own.health -= other.damage()
    if not card.attacking:
        return stake if dies else stake + judge.death(card)
    stake += judge.life_price * damage_through(game, Fighter(game, card))
    # An attacker's worth counts on this attack's damage.
    return stake if dies else stake + max(judge.death(card) - judge.missed_combat(card), 0)


def is_losing_its_fight(game: City, card: Card) -> bool:
    if game.phase != DECLARE_BLOCKERS or card.blocks == NOBODY:
        return False
    return kills(game, Fighter(game, game.cards[card.blocks]), Fighter(game, card))


def damage_through(game: City, attacker: Fighter) -> i64:
    """Returns what an attacker will deal to the city, as the blocks stand."""
    damage = attacker.damage()
    if not magic_card(attacker.card).blocked:
        return damage
    if attacker.keywords & TRAMPLE == 0:
        return 0
    for blocker in game.blockers_of(attacker.card):
        damage -= game.toughness(blocker) - blocker.damage
    return max(damage, 0)


def preventable_damage(game: City) -> i64:
    total: i64 = 0
    for card in attackers(game):
        if game.keywords(card) & UNPREVENTABLE == 0:
            total += damage_through(game, Fighter(game, card))
    return total
