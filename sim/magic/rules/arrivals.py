"""These functions apply the rules for leaving the battlefield and for arriving in a zone."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, cast, final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.moves import attach, attached_to, move_all, relocate
from sim.engine.nodes import Effect
from sim.engine.query import abilities, conditions_hold, is_modified
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import (
    ABILITIES,
    BATTLEFIELD,
    BY_ABILITY,
    DECK,
    GRAVEYARD,
    HAND,
    NOBODY,
    STACK,
    TYPES,
)
from sim.engine.words.references import Named
from sim.magic.rules.cards import AsEnters, EntersWith, face, magic_card
from sim.magic.rules.departures import keep_last_known, note_last_host
from sim.magic.terms import (
    ATTACKING,
    COMMAND,
    ENTERS_WITH,
    EXILE,
    HELD,
    LEGENDARY,
    LORE,
    LOYALTY,
    LOYALTY_COUNTER,
    MELDED,
    PLANESWALKER,
    TAKEN,
    TRANSFORMED,
    WORLD,
)

if TYPE_CHECKING:
    from sim.magic.rules.state import Magic


def depart(game: Magic, card: Card) -> None:
    keep_last_known(game, card)
    if card.attacking or card.blocks != NOBODY:
        game.remove_from_combat(card)
    if card.attachments:
        for attachment in attached_to(game, card):
            attach(game, attachment, None)
            if face(attachment).enchant is not None:
                note_last_host(attachment, card)
    if magic_card(card).memory is not None:
        scope = card.scope()
        if scope.lookup(HELD) is not None or scope.lookup(TAKEN) is not None:
            game.begin(_RELEASING, scope, BY_ABILITY)


def arrive(game: Magic, card: Card, origin: i64, manner: i64) -> None:
    moved = magic_card(card)
    moved.arrived = game.turns_taken
    if origin == BATTLEFIELD and moved.memory is not None:
        for half in _recalled(game, card.scope(), MELDED):
            relocate(game, half, card.zone, manner, half.owner)
    if origin != STACK or card.zone != BATTLEFIELD:
        moved.memory = None
        moved.cast_from = NOBODY
    if manner & TRANSFORMED:
        moved.new_face = face(card).other
    new_face = moved.new_face
    if new_face is not None:
        if card.zone == STACK or card.zone == BATTLEFIELD:
            game.become(card, new_face)
        if card.zone != STACK:
            moved.new_face = None
    if card.zone == BATTLEFIELD:
        _enter(game, card, origin, manner)
    elif origin == BATTLEFIELD:
        game.needs_state_check = True
    if game.is_commander(card):
        if card.zone == DECK:
            relocate(game, card, COMMAND, 0, card.owner)
        elif card.zone == GRAVEYARD or card.zone == EXILE or card.zone == HAND:
            game.returnable_commanders |= 1 << card.owner
            game.needs_state_check = True


def _enter(game: Magic, card: Card, origin: i64, manner: i64) -> None:
    game.request_state_check(card)
    game.bystanders_differ |= card.controller == NOBODY
    printed = face(card)
    if printed.stats[TYPES] & (LEGENDARY | WORLD):
        game.new_legends = True
    if manner & ATTACKING and game.attackers and game.is_active(card.controller):
        game.set_attacking(card, True)
        game.attackers += 1
    if printed.enchant is not None and origin != STACK:
        game.begin(printed.enchant.placing, card.scope(), BY_ABILITY)
    _put_first_counters(game, card)
    if printed.acts_on_entering or is_modified(game, card, ABILITIES):
        for ability in abilities(game, card):
            if isinstance(ability, EntersWith) and conditions_hold(game, ability, card.scope()):
                count = ability.amount.value(game, card.scope())
                game.put_counters(card, ability.counter, max(count, 0))
            elif isinstance(ability, AsEnters) and conditions_hold(game, ability, card.scope()):
                game.begin(ability.effect, card.scope(), BY_ABILITY)


def _put_first_counters(game: Magic, card: Card) -> None:
    printed = face(card)
    if printed.stats[TYPES] & PLANESWALKER:
        game.put_counters(card, LOYALTY_COUNTER, printed.stats[LOYALTY])
    if printed.last_chapter:
        game.put_counters(card, LORE, 1)
    memory = magic_card(card).memory
    while memory is not None:
        if memory.name.startswith(ENTERS_WITH):
            game.put_counters(card, memory.name.removeprefix(ENTERS_WITH), memory.number)
        memory = memory.earlier


def _recalled(state: State, scope: Scope, name: str) -> list[Card]:
    return Named(name).collect(state, scope)


@final
class _Releasing(Effect):
    """This effect gives back what a permanent that has left was keeping."""

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        for card in _recalled(state, frame, TAKEN):
            cast("Magic", state).give_control(card, card.owner)
        move_all(state, [c for c in _recalled(state, frame, HELD) if not c.token], BATTLEFIELD)


_RELEASING: Final = _Releasing()
