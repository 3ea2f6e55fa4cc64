"""This module keeps last known information: what a moved object was, and where it went."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, cast

from mypy_extensions import i64

from sim.engine.cards import Card, version_of
from sim.engine.events import happened
from sim.engine.moves import attached_to, move_all
from sim.engine.query import freeze
from sim.engine.scopes import AbilityInstance, Binding, Event, Scope
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, BY_ABILITY, DECK, GRAVEYARD, HAND, NOBODY
from sim.magic.rules.cards import MagicCard, face, magic_card
from sim.magic.terms import IS_SACRIFICED, TARGET

if TYPE_CHECKING:
    from sim.magic.rules.state import Magic

_LAST_HOST: Final = "last host"
_FOLLOWED: Final = "followed"
"""The name under which a triggered ability keeps its source, in the zone that it saw it go to."""


def keep_last_known(game: Magic, card: Card) -> None:
    """Keeps a card as it is just before it leaves, unless nothing can come to ask (CR 608.2h)."""
    leaving = magic_card(card)
    if leaving.before is not None and leaving.before.ref == card.ref:
        return  # it was kept before the others that leave with it
    if not _may_be_asked_about(game, leaving):
        leaving.before = None
        return
    known = magic_card(freeze(game, card))
    known.last_face = face(card)
    if game.frame.cause == BY_ABILITY:
        known.moved_by = game.frame.source
    if card.host != NOBODY:
        note_last_host(known, game.cards[card.host])
    if card.attachments:
        known.last_attachments = [freeze(game, other) for other in attached_to(game, card)]
    leaving.before = known


def _may_be_asked_about(game: Magic, card: MagicCard) -> bool:
    if game.frame.cause == BY_ABILITY or card.targeted:
        return True
    if card.owner == NOBODY:  # these leave by the dozen, and an event keeps what it needs of them
        return False
    return game.has_delayed_triggers or len(game.stack) + len(game.waiting) > 0


def note_last_host(attachment: Card, host: Card) -> None:
    noting = magic_card(attachment)
    noting.memory = Binding(_LAST_HOST, [host.ref], 1, noting.memory)


def last_known(state: State, scope: Scope, ref: i64) -> Card | None:
    """Returns the permanent or spell that an ability means by the ref, if that has left."""
    known = _kept_before(state, ref)
    if known is None or known.ref == ref:
        return known
    # An ability that moved a card, or saw it move, has the new ref and asks about the old object.
    moves = version_of(ref) - known.version
    if moves > (2 if known.token else 1):  # a token moves again as it ceases to exist
        return None
    event, followed = scope.event, scope.lookup(_FOLLOWED)
    seen = None if event is None or event.subject != ref else event.last_known
    if (seen is not None and seen.ref == known.ref) or (followed and followed.refs[0] == ref):
        return known
    return known if known.moved_by == scope.source and not _is_a_target(scope, ref) else None


def _kept_before(state: State, ref: i64) -> MagicCard | None:
    known = magic_card(state.card(ref)).before
    while known is not None and known.version > version_of(ref):
        known = known.before
    return known


def _is_a_target(scope: Scope, ref: i64) -> bool:
    binding = scope.bindings
    while binding is not None and not (binding.name.startswith(TARGET) and ref in binding.refs):
        binding = binding.earlier
    return binding is not None


def last_host(state: State, scope: Scope) -> i64:
    """Returns the ref of the last host of the ability's source, from before either left."""
    known = last_known(state, scope, scope.source) or state.find(scope.source)
    host = None if known is None else known.scope().lookup(_LAST_HOST)
    return NOBODY if host is None else host.refs[0]


def attachments_of(state: State, card: Card) -> list[Card]:
    """Returns the card's attachments. A last-known copy has those that it had as it left."""
    if not card.frozen:
        return attached_to(state, card)
    return magic_card(card).last_attachments or []


def follow_source(state: State, waiting: AbilityInstance) -> None:
    """An ability finds its own card in a public zone, if that move triggered it (CR 400.7e)."""
    card, mover = state.card(waiting.source), cast(Event, waiting.event).last_known
    if mover is None or mover.ref != waiting.source or card.ref == waiting.source:
        return
    if card.zone != HAND and card.zone != DECK:
        _follow(waiting, card)


def put_into_graveyards(state: State, cards: list[Card], sacrificed: list[Card]) -> None:
    """Moves the cards at one moment. Sacrifice triggers then find each card where it went."""
    first = len(state.waiting)
    for card in sacrificed:
        happened(state, IS_SACRIFICED, card)
    triggered = state.waiting[first:]
    move_all(state, cards, GRAVEYARD)
    for waiting in triggered:
        event = cast(Event, waiting.event)
        event.subject = state.card(event.subject).ref
        follow_source(state, waiting)


def follow_auras(state: State) -> None:
    """An Aura's ability that saw its host leave finds the Aura in the graveyard (CR 400.7f)."""
    for position, waiting in enumerate(state.waiting):
        aura, event = state.card(waiting.source), waiting.event
        if aura.zone != GRAVEYARD or aura.version != version_of(waiting.source) + 1:
            continue
        host = None if event is None or event.origin != BATTLEFIELD else event.last_known
        if host is not None and face(aura).enchant and host.ref == last_host(state, waiting):
            state.waiting[position] = AbilityInstance(
                waiting.ability, waiting
            )  # copies share the old one
            _follow(state.waiting[position], aura)


def _follow(waiting: AbilityInstance, source: Card) -> None:
    waiting.source = source.ref
    waiting.bind(_FOLLOWED, [source])
