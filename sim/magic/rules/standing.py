"""This module follows conditions on the table: effects that end with one, and state triggers."""

from __future__ import annotations

from typing import Final, final

from sim.engine.cards import Card
from sim.engine.index import InstanceFilter, drop
from sim.engine.query import conditions_hold
from sim.engine.scopes import AbilityInstance
from sim.engine.terms import NOBODY
from sim.magic.rules.mechanics import code_of, note_deed
from sim.magic.rules.state import Magic
from sim.magic.terms import DOES_A_DEED, WATCHES, WHILE_IT_HOLDS

_STATE_CHECK: Final = code_of("state check")


@final
class _Lapsed(InstanceFilter):
    def __init__(self, game: Magic) -> None:
        self.game = game
        self.some_stand = False

    def matches(self, instance: AbilityInstance) -> bool:
        if instance.until != WHILE_IT_HOLDS:
            return False
        stands = conditions_hold(self.game, instance.ability, instance)
        self.some_stand |= stands
        return not stands


def end_lapsed_effects(game: Magic) -> None:
    """Ends for good each effect whose "for as long as" has failed (CR 611.2b)."""
    lapsed = _Lapsed(game)
    drop(game, lapsed)
    if not lapsed.some_stand:
        game.durations &= ~(1 << WHILE_IT_HOLDS)


def upholds_an_effect(game: Magic, source: Card) -> bool:
    """Returns whether some effect of the card's lasts only for as long as a condition holds."""
    for claim in game.claims:
        if claim.condition is not None and claim.scope.source == source.ref:
            return True
    for seat in range(NOBODY, game.seats):
        for card in game.field(seat):
            for instance in card.pinned:
                if instance.until == WHILE_IT_HOLDS and instance.source == source.ref:
                    return True
    return False


def fire_state_triggers(game: Magic) -> None:
    """A state trigger does not fire again until it has left the stack (CR 603.8)."""
    for seat in range(game.seats):
        for card in game.field(seat):
            if game.has_keyword(card, WATCHES) and not _is_pending(game, card):
                note_deed(game, card, _STATE_CHECK)


def _is_pending(game: Magic, card: Card) -> bool:
    for instance in game.stack + game.waiting:
        event = instance.event
        if instance.source == card.ref and event is not None and event.manner == _STATE_CHECK:
            return event.kind == DOES_A_DEED
    return False
