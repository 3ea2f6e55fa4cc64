"""Two creatures stay paired while both are creatures of one player's (CR 702.95e)."""

from __future__ import annotations

from sim.engine.cards import Card
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD
from sim.magic.rules.cards import remember
from sim.magic.rules.state import Magic
from sim.magic.terms import PARTNER


def _chosen_by(state: State, card: Card) -> Card | None:
    pairing = card.scope().lookup(PARTNER)
    return state.find(pairing.refs[0]) if pairing is not None and pairing.refs else None


def partner_of(game: Magic, card: Card) -> Card | None:
    partner = _chosen_by(game, card)
    if partner is None or _chosen_by(game, partner) is not card:
        return None
    return partner if can_pair(game, card, partner) else None


def can_pair(game: Magic, first: Card, second: Card) -> bool:
    are_there = first.zone == BATTLEFIELD and second.zone == BATTLEFIELD
    are_fellows = first is not second and first.controller == second.controller
    return are_there and are_fellows and game.is_creature(first) and game.is_creature(second)


def end_broken_pairs(game: Magic) -> None:
    """A pair stays broken, even if a card of it becomes a creature again."""
    for seat in range(game.seats):
        for card in game.field(seat):
            if _chosen_by(game, card) is not None and partner_of(game, card) is None:
                remember(game, card.ref, PARTNER, [], 0)
