"""A phased-out permanent waits outside the game, and stays the same object (CR 702.26)."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.index import register_printed, unregister_printed
from sim.engine.moves import attach, attached_to
from sim.engine.terms import BATTLEFIELD, NOBODY
from sim.magic.rules.cards import magic_card
from sim.magic.rules.mechanics import Absence
from sim.magic.rules.state import Magic
from sim.magic.terms import PHASING, REMOVED
from sim.messages import _


def phase_out(game: Magic, cards: list[Card]) -> None:
    """Phases the permanents out. Their attachments go with them, and return with them."""
    for card in [card for card in cards if card.host == NOBODY] + cards:
        if card.zone == BATTLEFIELD:
            _leave(game, card, card.controller)


def _leave(game: Magic, card: Card, seat: i64) -> None:
    host = i64(NOBODY) if card.host == NOBODY else game.cards[card.host].ref
    game.phased_out.append(Absence(card.ref, host, seat))
    for attachment in attached_to(game, card):
        _leave(game, attachment, seat)
    if game.narrating:
        game.say(_("{card} phases out", card=game.name(card)))
    game.remove_from_combat(card)
    attach(game, card, None)
    unregister_printed(game, card)
    _shift(game, card, REMOVED)


def change_phases(game: Magic) -> None:
    """Phases the active team's permanents in, and at the same time those with phasing out."""
    leaving: list[Card] = []
    for seat in range(game.seats):
        for card in game.field(seat):
            if game.is_active(seat) and game.obeys(card, PHASING):
                leaving.append(card)
    _phase_in(game)
    phase_out(game, leaving)


def _phase_in(game: Magic) -> None:
    """Brings back what phased out under the control of the active team."""
    returning = [absence for absence in game.phased_out if game.is_active(absence.seat)]
    game.phased_out = [absence for absence in game.phased_out if absence not in returning]
    for absence in returning:
        card = magic_card(game.card(absence.card))
        card.damage = card.regenerations = card.shield = 0  # a cleanup has passed it by
        _shift(game, card, BATTLEFIELD)
        register_printed(game, card)
        if absence.host != NOBODY:
            host = game.find(absence.host)
            attach(game, card, None if host is None or host.zone == REMOVED else host)
        if game.narrating:
            game.say(_("{card} phases in", card=game.name(card)))
        game.new_legends = True


def _shift(game: Magic, card: Card, zone: i64) -> None:
    game.zone(card.controller, card.zone).remove(card)
    card.zone = zone
    game.zone(card.controller, zone).add(card)
    game.steady.forget()
    game.request_state_check(card)
