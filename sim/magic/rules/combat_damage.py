"""This module assigns and deals combat damage (CR 510)."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import ACCEPT, NO_ANSWER
from sim.engine.cards import Card
from sim.engine.judge import Judge
from sim.engine.moves import deal_damage
from sim.engine.nodes import Effect
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import NOBODY
from sim.magic.rules.cards import magic_card
from sim.magic.rules.combat import attackers
from sim.magic.rules.state import Magic, magic
from sim.magic.terms import (
    DEATHTOUCH,
    DOUBLE_STRIKE,
    FIRST_STRIKE,
    FIRST_STRIKE_DAMAGE,
    MAY_IGNORE_BLOCKERS,
    TRAMPLE,
)
from sim.messages import _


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
        if game.rules_named & MAY_IGNORE_BLOCKERS and _asks_about_blockers(game, frame):
            return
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

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        return i64(answer == ACCEPT)

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        attacker = state.name(attackers(magic(state))[frame[_ATTACKERS_ASKED]])
        if answer == ACCEPT:
            return _("have {attacker} deal its damage past its blockers", attacker=attacker)
        return _("have {attacker} deal its damage to its blockers", attacker=attacker)


# The field of a `DealingCombatDamage` frame.
_ATTACKERS_ASKED: Final = 0


def _asks_about_blockers(game: Magic, frame: Frame) -> bool:
    """Asks, of each attacker that may, whether it assigns its damage as if it were unblocked."""
    answer, declared = frame.take_answer(), attackers(game)
    if answer == ACCEPT:
        frame.bind_number(_unhindered(declared[frame[_ATTACKERS_ASKED]]), 1)
    frame[_ATTACKERS_ASKED] += answer != NO_ANSWER
    while frame[_ATTACKERS_ASKED] < len(declared):
        card = declared[frame[_ATTACKERS_ASKED]]
        has_the_choice = magic_card(card).blocked and game.obeys(card, MAY_IGNORE_BLOCKERS)
        if has_the_choice and _strikes_now(game, card):
            game.ask_whether(card.controller)
            return True
        frame[_ATTACKERS_ASKED] += 1
    return False


def _unhindered(attacker: Card) -> str:
    return f"unhindered {attacker.index}"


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
    is_unhindered = frame[_ATTACKERS_ASKED] > 0 and frame.lookup(_unhindered(card)) is not None
    if magic_card(card).blocked and not is_unhindered:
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
