"""These functions move, draw, tap, turn over, attach, damage and create cards in any game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from sim.engine.cards import Card, Definition
from sim.engine.events import (
    after_replacements,
    announce,
    announce_of,
    happened,
    matters,
    new_event,
    other_card,
    propose,
)
from sim.engine.index import register_printed, unregister, unregister_printed
from sim.engine.knowledge import follow_move
from sim.engine.scopes import Event
from sim.engine.terms import (
    AT_BOTTOM,
    BATTLEFIELD,
    DEALS_DAMAGE,
    DRAWS,
    ENTERS,
    FACE_DOWN,
    HAND,
    IS_DAMAGED,
    LEAVES,
    NOBODY,
    NOWHERE,
    TAPPED,
    TAPS,
    UNTAPS,
)

if TYPE_CHECKING:
    from sim.engine.state import State


def move(state: State, card: Card, zone: i64, manner: i64 = 0) -> None:
    """Moves a card to a zone of its owner's."""
    move_to(state, card, zone, manner, card.owner)


def move_to(state: State, card: Card, zone: i64, manner: i64, receiver: i64) -> None:
    if _move_matters(state, card, zone):
        propose(state, move_event(state, card, zone, manner, receiver))
    else:
        relocate(state, card, zone, manner, receiver)
        _vanish_if_token(state, card)


def move_all(state: State, cards: list[Card], zone: i64, manner: i64 = 0) -> None:
    """Moves cards to their owners' zones at one moment, so that each sees the others go."""
    for card in cards:
        if _move_matters(state, card, zone):
            propose_moves(state, [move_event(state, c, zone, manner, c.owner) for c in cards])
            return
    if len(cards) > 1:
        for card in cards:
            state.leaves_with_others(card)
    for card in cards:
        relocate(state, card, zone, manner, card.owner)
        _vanish_if_token(state, card)


def move_event(state: State, card: Card, zone: i64, manner: i64, receiver: i64) -> Event:
    event = new_event(state, ENTERS + zone, card, 1)
    event.origin = card.zone
    event.destination = zone
    event.manner = manner
    event.receiver = receiver
    return event


def propose_moves(state: State, proposed: list[Event]) -> None:
    moves: list[Event] = []
    for event in proposed:
        remaining = after_replacements(state, event)
        if remaining is not None:
            moves.append(remaining)
    carry_out_moves(state, moves)


def carry_out_moves(state: State, moves: list[Event]) -> None:
    """Makes the moves, announcing departures before any card goes and arrivals after all come."""
    first_triggered = len(state.waiting)
    for event in moves:
        announce(state, LEAVES + event.origin, event)
    if len(moves) > 1:
        for event in moves:
            state.leaves_with_others(state.card(event.subject))
    for event in moves:
        card = state.card(event.subject)
        relocate(state, card, event.destination, event.manner, event.receiver)
        event.subject = card.ref
    for position in range(first_triggered, len(state.waiting)):
        state.follow_source(state.waiting[position])
    for event in moves:
        announce(state, ENTERS + event.destination, event)
    for event in moves:
        _vanish_if_token(state, state.card(event.subject))


def relocate(state: State, card: Card, zone: i64, manner: i64, receiver: i64) -> None:
    """Moves a card with no event. The card becomes a new object to every ability."""
    origin = card.zone
    if state.observed:
        state.report_move(card, zone, manner)
    if origin == BATTLEFIELD:
        state.leaves_battlefield(card)
    if card.host != NOBODY:
        state.cards[card.host].attachments -= 1
    if card.indexed:
        unregister(state, card)
    state.zone(card.controller, origin).remove(card)
    card.clear()
    card.version += 1
    card.zone = zone
    card.controller = receiver
    card.entered = state.turn
    card.tapped = manner & TAPPED != 0
    card.face_down = manner & FACE_DOWN != 0
    card.definition = state.back_of(card) if card.face_down else card.printed
    if manner & AT_BOTTOM:
        state.zone(receiver, zone).add_at_bottom(card)
    else:
        state.zone(receiver, zone).add(card)
    follow_move(state, card, origin)
    register_printed(state, card)
    state.has_moved(card, origin, manner)


def draw(state: State, seat: i64, count: i64) -> None:
    player = state.cards[seat]
    if count > 0 and matters(state, player, 1 << DRAWS):
        propose(state, new_event(state, DRAWS, player, count))
    else:
        carry_out_draw(state, seat, count)


def carry_out_draw(state: State, seat: i64, count: i64) -> None:
    while count > 0:
        count -= 1
        card = state.card_to_draw(seat)
        if card is None:
            return
        if state.observed and not state.is_dealing():
            state.note(card, "drawn")
        move(state, card, HAND)
        happened(state, DRAWS, state.cards[seat], 1)


def set_tapped(state: State, card: Card, tapped: bool) -> None:
    if card.tapped != tapped:
        card.tapped = tapped
        state.has_turned(card)
        happened(state, TAPS if tapped else UNTAPS, card)


def redefine(state: State, card: Card, definition: Definition) -> None:
    """Makes the card count as something else where it is."""
    unregister_printed(state, card)
    card.definition = definition
    state.bystanders_differ |= card.controller == NOBODY
    state.steady.forget()
    register_printed(state, card)


def set_face_down(state: State, card: Card, face_down: bool) -> None:
    """Turns a card over. Its waiting abilities no longer find it, as after a move."""
    if card.indexed:
        unregister(state, card)
    redefine(state, card, state.back_of(card))
    card.version += 1
    card.face_down = face_down
    if not face_down:
        card.seen = state.everyone
        redefine(state, card, card.printed)


def attach(state: State, card: Card, host: Card | None) -> None:
    if card.host != NOBODY:
        state.cards[card.host].attachments -= 1
    card.host = NOBODY if host is None else host.index
    state.steady.forget()
    if host is not None:
        host.attachments += 1


def attached_to(state: State, host: Card) -> list[Card]:
    found: list[Card] = []
    if host.attachments:
        for seat in range(NOBODY, state.seats):
            found += [c for c in state.zone(seat, BATTLEFIELD).cards if c.host == host.index]
    return found


def change_control(state: State, card: Card, seat: i64) -> None:
    state.zone(card.controller, card.zone).remove(card)
    state.zone(seat, card.zone).add(card)
    card.controller = seat
    state.bystanders_differ |= seat == NOBODY
    state.steady.forget()
    card.entered = state.turn


def add_counters(card: Card, kind: str, count: i64) -> None:
    counters = card.counters.copy()
    counters[kind] = counters.get(kind, 0) + count
    if counters[kind] <= 0:
        del counters[kind]
    card.counters = counters


def deal_damage(state: State, dealer: Card, target: Card, amount: i64) -> None:
    if amount > 0:
        amount = state.unprevented(dealer, target, amount)
    if amount <= 0:
        return
    if matters(state, target, 1 << IS_DAMAGED) or matters(state, dealer, 1 << DEALS_DAMAGE):
        event = new_event(state, IS_DAMAGED, target, amount)
        event.other = dealer.ref
        if dealer.frozen:
            event.departed_other = dealer
        propose(state, event)
    else:
        state.take_damage(dealer, target, amount)


def carry_out_damage(state: State, event: Event) -> None:
    dealer = other_card(state, event)
    state.take_damage(dealer, state.card(event.subject), event.amount)
    announce(state, IS_DAMAGED, event)
    dealt = Event(DEALS_DAMAGE, event.other, event.amount, event.cause, event.source)
    dealt.other = event.subject
    announce_of(state, DEALS_DAMAGE, dealt, dealer)


def create_tokens(
    state: State, definition: Definition, seat: i64, count: i64, manner: i64 = 0
) -> list[Card]:
    tokens = [state.add_card(definition, seat, NOWHERE) for _ in range(count)]
    for token in tokens:
        token.token = True
    move_all(state, tokens, BATTLEFIELD, manner)
    return tokens


def _move_matters(state: State, card: Card, zone: i64) -> bool:
    return matters(state, card, 1 << (ENTERS + zone) | 1 << (LEAVES + card.zone))


def _vanish_if_token(state: State, card: Card) -> None:
    if card.token and card.zone != BATTLEFIELD:
        relocate(state, card, NOWHERE, 0, card.owner)
