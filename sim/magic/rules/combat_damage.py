"""This module assigns and deals combat damage (CR 510)."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.moves import deal_damage
from sim.engine.nodes import Effect
from sim.engine.scopes import Frame
from sim.engine.state import State
from sim.engine.terms import NOBODY
from sim.magic.rules.cards import magic_card
from sim.magic.rules.state import Magic, magic
from sim.magic.terms import DEATHTOUCH, DOUBLE_STRIKE, FIRST_STRIKE, FIRST_STRIKE_DAMAGE, TRAMPLE


def anyone_strikes_first(game: Magic) -> bool:
    for seat in range(game.seats):
        for card in game.field(seat):
            fighting = card.attacking or card.blocks != NOBODY
            if fighting and game.has_keyword(card, FIRST_STRIKE | DOUBLE_STRIKE):
                return True
    return False


@final
class DealingCombatDamage(Effect):
    """This effect assigns all the damage of a step, and then deals it.

    `frame.picked` holds a dealer, a target and an amount for each blow.
    """

    def run(self, state: State, frame: Frame) -> None:
        game = magic(state)
        frame.finish()
        for seat in range(game.seats):
            for card in game.field(seat):
                if (card.attacking or card.blocks != NOBODY) and _strikes_now(game, card):
                    _assign(game, frame, card, game.assigned_damage(card))
        assignments = frame.picked
        at: i64 = 0
        while at < assignments.size:
            dealer = game.cards[assignments.at(at)]
            game.begin_blows()
            while at < assignments.size and assignments.at(at) == dealer.index:
                game.frame = frame  # the cause is combat, whatever a replacement has started
                deal_damage(
                    game, dealer, game.cards[assignments.at(at + 1)], assignments.at(at + 2)
                )
                at += 3
            game.end_blows(dealer)
        game.frame = game.frames[game.depth - 1]


def _strikes_now(game: Magic, card: Card) -> bool:
    keywords = game.keywords(card)
    if game.phase == FIRST_STRIKE_DAMAGE:
        magic_card(card).struck_first = keywords & (FIRST_STRIKE | DOUBLE_STRIKE) != 0
        return magic_card(card).struck_first
    return keywords & DOUBLE_STRIKE != 0 or not magic_card(card).struck_first


def _assign(game: Magic, frame: Frame, card: Card, power: i64) -> None:
    """Assigns a creature's damage. An attacker gives its blockers lethal damage in random order."""
    if not card.attacking:
        _add_assignment(frame, card, game.cards[card.blocks], power)
        return
    if magic_card(card).blocked:
        keywords = game.keywords(card)
        blockers = game.blockers_of(card)
        while blockers:
            blocker = blockers.pop(game.dice.below(len(blockers)) if len(blockers) > 1 else i64(0))
            lethal = max(game.toughness(blocker) - blocker.damage, 0)
            if keywords & DEATHTOUCH:
                lethal = min(lethal, 1)
            share = min(power, lethal) if blockers or keywords & TRAMPLE else power
            _add_assignment(frame, card, blocker, share)
            power -= share
        if keywords & TRAMPLE == 0:
            return
    _add_assignment(frame, card, game.attacked(), power)


def _add_assignment(frame: Frame, dealer: Card, target: Card, amount: i64) -> None:
    if amount > 0:
        frame.picked.add(dealer.index)
        frame.picked.add(target.index)
        frame.picked.add(amount)


DEALING_COMBAT_DAMAGE: Final = DealingCombatDamage()
