"""This module finds the few cards that a player might use, so that priority need try no others."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.actions import IntList
from sim.engine.cards import Card
from sim.engine.index import lowest_bit
from sim.engine.query import abilities, is_modified, works_here
from sim.engine.terms import ABILITIES, BATTLEFIELD, DECK, GRAVEYARD, HAND, TYPES
from sim.magic.rules.cards import Activated, Usable, face
from sim.magic.rules.mana import PAYMENT_KEYWORDS, gather_mana
from sim.magic.rules.play_options import gains_flash, has_permit, has_shared_permit
from sim.magic.rules.shortlist import Shortlist
from sim.magic.rules.state import Magic
from sim.magic.rules.usable import cost_change, keywords_as_spell
from sim.magic.terms import ABILITY_COSTS, COMMAND, EXILE, LAND, PERMITS


def prospects_of(game: Magic, seat: i64) -> Shortlist:
    """Returns the player's shortlist, drawn up anew if the seat's stamp has changed."""
    shortlist = game.shortlists[seat]
    if shortlist.stamp != game.stamp(seat) or not game.steady.is_on:
        shortlist.start_over(game.stamp(seat))
        _list_quick_cards(game, seat, HAND, shortlist.quick_cards)
        _list_quick_cards(game, seat, COMMAND, shortlist.quick_cards)
        if game.has_permits:
            _list_permitted(game, seat, shortlist)
        _list_sources(game, seat, BATTLEFIELD, shortlist.sources)
        zones = game.activated_zones & ~(1 << BATTLEFIELD)
        while zones:
            _list_sources(game, seat, lowest_bit(zones), shortlist.sources)
            zones &= zones - 1
    return shortlist


def _may_not_last(game: Magic, reads: i64) -> bool:
    """Tells whether a refusal may end before the stamp changes, given a count from before it."""
    return game.steady.unsteady_reads != reads or not game.steady.is_on


def _list_quick_cards(game: Magic, seat: i64, zone: i64, listed: IntList) -> None:
    for card in game.zone(seat, zone).cards:
        reads = game.steady.unsteady_reads
        if _may_be_quick(game, seat, card) or _may_not_last(game, reads):
            listed.add(card.index)


def _may_be_quick(game: Magic, seat: i64, card: Card) -> bool:
    printed = face(card)
    if game.has_permits and has_permit(game, card):
        return True
    if not printed.is_plain:
        return printed.quick or (printed.other or printed).quick or game.grants_flash
    if printed.stats[TYPES] & LAND:
        return False
    if not (printed.quick or gains_flash(game, seat, card, printed.spell)):
        return False
    if printed.discounts or _has_other_payment(game, seat, card):
        return True
    return _may_afford(game, seat, printed.spell, cost_change(game, seat, card, printed.spell))


def _has_other_payment(game: Magic, seat: i64, card: Card) -> bool:
    named = game.keywords_named & PAYMENT_KEYWORDS
    return named != 0 and keywords_as_spell(game, seat, card, face(card).spell) & named != 0


def _may_afford(game: Magic, seat: i64, usable: Usable, extra: i64) -> bool:
    least = usable.mana.least + max(usable.mana.generic + extra, 0)
    if least == 0:
        return True
    solver = game.solvers[seat]
    if not solver.gathered:
        gather_mana(game, seat)
    return least <= solver.most or not solver.is_steady


def _list_permitted(game: Magic, seat: i64, shortlist: Shortlist) -> None:
    shortlist.has_shared_permit = has_shared_permit(game, seat) or not game.steady.is_on
    if shortlist.has_shared_permit:
        return
    for holder in range(game.seats):
        _list_with_own_permit(game, holder, GRAVEYARD, shortlist.permitted)
        _list_with_own_permit(game, holder, EXILE, shortlist.permitted)


def _list_with_own_permit(game: Magic, holder: i64, zone: i64, listed: IntList) -> None:
    for card in game.zone(holder, zone).cards:
        if card.modified >> PERMITS & 1:
            listed.add(card.ref)


def _list_sources(game: Magic, seat: i64, zone: i64, listed: IntList) -> None:
    for card in game.zone(seat, zone).cards:
        reads = game.steady.unsteady_reads
        # A shuffle changes the cards of a deck, and not the stamp.
        if zone == DECK or _may_activate(game, seat, card) or _may_not_last(game, reads):
            listed.add(card.ref)


def _may_activate(game: Magic, seat: i64, card: Card) -> bool:
    if not may_have_activated_ability(game, card):
        return False
    for ability in abilities(game, card):
        if not isinstance(ability, Activated) or not works_here(ability, card):
            continue
        if ability.taps and (card.tapped or game.is_too_new_to_tap(card)):
            continue
        is_repriced = ability.surcharge is not None or is_modified(game, card, ABILITY_COSTS)
        if is_repriced or _may_afford(game, seat, ability, 0):
            return True
    return False


def may_have_activated_ability(game: Magic, card: Card) -> bool:
    return face(card).activated_zones >> card.zone & 1 != 0 or is_modified(game, card, ABILITIES)
