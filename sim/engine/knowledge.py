"""This module tracks who has seen which card, and redeals the cards that a player has not.

Shuffling moves what is printed from card to card and leaves the cards where they lie, so that an
index says nothing about a hidden card.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from sim.engine.cards import Card, Definition
from sim.engine.index import register_printed, unregister_printed
from sim.engine.streams import RandomStream
from sim.engine.terms import DECK, HAND, NOBODY, TYPES

if TYPE_CHECKING:
    from sim.engine.position import Position
    from sim.engine.state import State


def knows(state: Position, seat: i64, card: Card) -> bool:
    return card.seen >> state.team(seat) & 1 != 0


def show(state: State, seat: i64, card: Card) -> None:
    card.seen |= 1 << state.team(seat)


def follow_move(state: State, card: Card, origin: i64) -> None:
    """Brings what each team knows up to date with a card that has just moved."""
    if card.owner == NOBODY:  # a token that is nobody's has no hand to hide in
        return
    hidden = card.face_down or card.zone == DECK or card.zone == HAND
    if origin == HAND:
        _lose_track_of_hand(state, card, hidden)
    if not hidden:
        card.seen = state.everyone
    elif state.private_zones >> card.zone & 1:
        show(state, card.controller, card)


def _lose_track_of_hand(state: State, leaving: Card, hidden: bool) -> None:
    """Makes other players forget a hand, since they cannot tell which card left it."""
    holder: i64 = 1 << state.team(leaving.owner)
    for card in state.zone(leaving.owner, HAND).cards:
        if card.seen == holder:
            continue
        if hidden:
            card.seen = holder
        elif card.printed is leaving.printed:
            card.seen &= leaving.seen
            leaving.seen = state.everyone
    if hidden and state.zone(leaving.owner, HAND).size:
        leaving.seen = holder


def shuffle(state: State, seat: i64) -> None:
    """Permutes a deck's slots, so that changing one card leaves every other draw as it was."""
    cards = state.zone(seat, DECK).cards
    stream = state.shuffles[seat]
    left = len(cards)
    while left > 0:
        other = cards[stream.below(left)]
        left -= 1
        card = cards[left]
        printed = other.printed
        other.printed = card.printed
        card.seen = 0
        reprint(state, card, printed)
    if state.stacked is not None:
        state.stacked.after_shuffle(state, seat)


def resample(state: State, key: i64) -> None:
    """Deals anew all that the deciding player has not seen, and reseeds shuffles and dice.

    Deck lists are taken as known. The result depends only on that player's view and on the key.
    """
    state.seed(key)
    for owner in range(state.seats):
        hidden: list[Card] = []
        for index in range(state.seats, state.card_count):
            card = state.cards[index]
            if card.owner == owner and not knows(state, state.decider, card) and not card.token:
                hidden.append(card)
        # Sorted, so that the deal owes nothing to where they lay.
        ranks = sorted([state.ranks[card.printed] for card in hidden])
        deal_among(state, hidden, [state.ranked[rank] for rank in ranks], state.shuffles[owner])


def deal_among(
    state: State, hidden: list[Card], unseen: list[Definition], stream: RandomStream
) -> None:
    """Makes each hidden card one of `unseen`, which it empties."""
    # Cards of a known type go first, while cards of that type are sure to be left.
    for card in hidden:
        types = state.known_types(card)
        if types:
            fitting = [at for at, printed in enumerate(unseen) if printed.stats[TYPES] & types]
            reprint(state, card, unseen.pop(fitting[stream.below(len(fitting))]))
    for card in hidden:
        if not state.known_types(card):
            reprint(state, card, unseen.pop(stream.below(len(unseen))))


def reprint(state: State, card: Card, printed: Definition) -> None:
    card.printed = printed
    if not card.face_down:
        if card.indexed or card.modified:
            unregister_printed(state, card)
        card.definition = printed
        register_printed(state, card)


def look_alike(state: State, seat: i64, first: Card, second: Card) -> bool:
    """Tells whether the player has no way, and no reason, to tell two cards apart."""
    known = knows(state, seat, first)
    if known != knows(state, seat, second) or (known and first.printed is not second.printed):
        return False
    if first.zone != second.zone or first.controller != second.controller:
        return False
    if first.face_down != second.face_down or first.owner != second.owner:
        return False
    if first.zone == HAND or first.zone == DECK:
        return True
    return (
        first.definition is second.definition
        and first.tapped == second.tapped
        and first.attacking == second.attacking
        and first.blocks == second.blocks
        and first.damage == second.damage
        and first.token == second.token
        and first.host == second.host == NOBODY
        and first.attachments == second.attachments == 0
        and (first.counters is second.counters or first.counters == second.counters)
        and _same_modifiers(first, second)
        and state.stand_alike(first, second)
    )


def _same_modifiers(first: Card, second: Card) -> bool:
    if len(first.pinned) != len(second.pinned):
        return False
    for position, instance in enumerate(first.pinned):
        other = second.pinned[position]
        if instance is not other and (
            instance.ability is not other.ability or instance.held_since != 0
        ):
            return False
    return True
