"""This module works out who controls a permanent that effects lay claim to (CR 613.1b)."""

from __future__ import annotations

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.terms import BATTLEFIELD, INDEFINITELY, NOBODY
from sim.magic.rules.mechanics import Claim
from sim.magic.rules.state import Magic
from sim.magic.terms import CONTROLS_HOST
from sim.messages import _


def claim_control(game: Magic, card: Card, claim: Claim) -> None:
    if not game.is_claimed(card):
        game.claims.append(Claim(card.ref, card.scope(), INDEFINITELY))
    game.claims.append(claim)
    _hand_over(game, card, claim.scope.controller)


def end_claims(game: Magic, until: i64) -> None:
    game.claims = [claim for claim in game.claims if claim.until != until]
    settle_control(game)


def settle_control(game: Magic) -> None:
    """Drops the claims that have ended, and gives each permanent to its latest claimant."""
    if game.keywords_named & CONTROLS_HOST:
        _claim_hosts(game)
    game.claims = [claim for claim in game.claims if _stands(game, claim)]
    claimants: dict[int, int] = {}
    for claim in game.claims:
        source = game.card(claim.scope.source)
        claimants[claim.card] = source.controller if claim.is_by_aura else claim.scope.controller
    for ref, seat in claimants.items():
        if game.card(ref).zone == BATTLEFIELD:
            _hand_over(game, game.card(ref), seat)


def _hand_over(game: Magic, card: Card, seat: i64) -> None:
    if card.controller != seat:
        game.give_control(card, seat)
        if game.narrating:
            player = game.name(game.cards[seat])
            game.say(_("{player} takes {card}", player=player, card=game.name(card)))


def _stands(game: Magic, claim: Claim) -> bool:
    card = game.find(claim.card)
    if card is None:
        return False
    if claim.is_by_aura:
        aura = game.find(claim.scope.source)
        return (
            aura is not None and aura.host == card.index and game.has_keyword(aura, CONTROLS_HOST)
        )
    return claim.condition is None or claim.condition.holds(game, claim.scope)


def _claim_hosts(game: Magic) -> None:
    for seat in range(game.seats):
        for aura in game.field(seat):
            if aura.host != NOBODY and game.has_keyword(aura, CONTROLS_HOST):
                host = game.cards[aura.host]
                if host.controller != NOBODY and not _has_claimed(game, aura, host):
                    claim = Claim(host.ref, aura.scope(), INDEFINITELY)
                    claim.is_by_aura = True
                    claim_control(game, host, claim)


def _has_claimed(game: Magic, aura: Card, host: Card) -> bool:
    for claim in game.claims:
        if claim.is_by_aura and claim.card == host.ref and claim.scope.source == aura.ref:
            return True
    return False
