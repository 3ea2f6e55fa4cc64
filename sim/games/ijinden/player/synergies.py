"""These functions price abilities whose point lies in another card, or later in the turn."""

from __future__ import annotations

from typing import cast

from mypy_extensions import i64

from sim.engine.abilities import Grant, Static, Triggered
from sim.engine.cards import Card
from sim.engine.judge import Judge
from sim.engine.nodes import Modifier
from sim.engine.query import conditions_hold, holders, modifiers_on
from sim.engine.terms import (
    BATTLEFIELD,
    COLORS,
    DECK,
    HAND,
    PHASE_BEGINS,
    TYPES,
)
from sim.games.ijinden.rules.battle import can_attack, is_ready_to_block, pressure
from sim.games.ijinden.rules.cards import Evasion
from sim.games.ijinden.rules.offers import has_color
from sim.games.ijinden.rules.state import Ijinden, ijinden
from sim.games.ijinden.terms import IJIN, IS_DESTROYED, LEVEL_TO_USE, MANA, MARYOKU
from sim.games.ijinden.words.modifiers import BorrowColors


def card_in_deck(game: Ijinden, seat: i64) -> i64:
    """Returns the worth of any card in the deck, which puts off the loss by an empty deck."""
    left = game.zone(seat, DECK).size
    return 150 if left < 5 else 60 if left < 9 else 15 if left < 15 else 0


def ordinary_battle(game: Ijinden) -> i64:
    """Returns what the turn player stands to gain by an attack that does not win the game."""
    total: i64 = 0
    for card in game.zone(game.active, BATTLEFIELD).cards:
        if can_attack(game, card):
            total += game.power(card) // 60
    return total


def makes_unblockable(game: Ijinden, card: Card, gained: Modifier) -> bool:
    """Tells whether a gained ability would leave too few cards that can block this attacker."""
    if isinstance(gained, Grant) and not game.blocks_declared:
        for ability in gained.abilities:
            if isinstance(ability, Evasion):
                able: i64 = 0
                for blocker in game.zone(1 - game.active, BATTLEFIELD).cards:
                    barred = ability.blockers.describes(game, card.scope(), blocker)
                    able += is_ready_to_block(game, blocker) and not barred
                return able < pressure(game, card)
    return False


def new_colors(judge: Judge, seat: i64, colors: i64) -> i64:
    """Prices colours in the mana zone by the cards in hand that wait for one of them."""
    game = ijinden(judge.state)
    present = game.mana_colors(seat)
    level = game.mana_level(seat) if seat == game.active and game.summons else i64(-1)
    waiting: i64 = 0
    summon: i64 = 0
    for card in game.zone(seat, HAND).cards:
        stats = card.printed.stats
        is_wanted = judge.knows(card) and stats[TYPES] & MARYOKU == 0 and stats[COLORS] & colors
        if is_wanted and not has_color(stats[COLORS], present):
            waiting += 1
            if present == 0 and stats[TYPES] & IJIN and stats[LEVEL_TO_USE] <= level:
                summon = 120  # the turn's summon would otherwise go unused
    return 70 * min(waiting, 3) + summon


def colors_lent(judge: Judge, card: Card) -> i64:
    """Prices the colours that a known card in the graveyard would lend to borrowing mana."""
    game = ijinden(judge.state)
    if not game.has_color_changes:
        return 0
    for mana in game.zone(card.owner, MANA).cards:
        if mana.modified >> COLORS & 1:
            for instance in modifiers_on(game, mana, COLORS):
                if isinstance(cast(Static, instance.ability).modifier, BorrowColors):
                    return new_colors(judge, card.owner, card.printed.stats[COLORS])
    return 0


def worth_after_attacker_dies(judge: Judge) -> i64:
    """Prices what the turn player's abilities would do later, once an attacker is destroyed."""
    game = ijinden(judge.state)
    total: i64 = 0
    if game.remembered >> IS_DESTROYED & 1:
        for listed in game.triggers.of(PHASE_BEGINS):
            ability = cast(Triggered, listed.ability)
            if listed.controller == game.active and _looks_back_on_destruction(ability):
                for holder in holders(game, listed):
                    scope = judge.imagine(holder)
                    if not conditions_hold(game, ability, scope):
                        total += ability.effect.worth(judge, scope)
    return total


def _looks_back_on_destruction(ability: Triggered) -> bool:
    for condition in ability.conditions:
        if any(node.remembers() >> IS_DESTROYED & 1 for node in condition.walk()):
            return True
    return False
