"""These functions apply the rules for leaving the battlefield and for arriving in a zone."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, cast, final

from mypy_extensions import i64

from sim.engine.abilities import Ability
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
from sim.magic.rules.daytime import enter_by_daytime
from sim.magic.rules.departures import keep_last_known, note_last_host
from sim.magic.terms import (
    ATTACKING,
    COMMAND,
    DAYBOUND,
    ENTERS_WITH,
    EXILE,
    HELD,
    HELD_FROM_HAND,
    INSTANT,
    LEGENDARY,
    LORE,
    LOYALTY,
    LOYALTY_COUNTER,
    MELDED,
    PERMANENT,
    PLANESWALKER,
    SORCERY,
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
        if scope.lookup(HELD) is not None or scope.lookup(HELD_FROM_HAND) is not None:
            game.begin(_RELEASING, scope, BY_ABILITY)


def can_enter(game: Magic, card: Card) -> bool:
    """No instant or sorcery enters, nor an Aura with nothing to enchant (CR 303.4g)."""
    printed = face(card)
    if printed.stats[TYPES] & (INSTANT | SORCERY):
        return (printed.other or printed).stats[TYPES] & PERMANENT != 0
    return printed.enchant is None or printed.enchant.hosts.count(game, card.scope()) > 0


def arrive(game: Magic, card: Card, origin: i64, manner: i64) -> None:
    moved = magic_card(card)
    moved.arrived = game.turns_taken
    if origin == BATTLEFIELD and moved.memory is not None:
        for half in _recalled(game, card.scope(), MELDED):
            relocate(game, half, card.zone, manner, half.owner)
    if origin != STACK or card.zone != BATTLEFIELD:
        moved.memory = None
        moved.cast_from = NOBODY
        moved.mana_spent = 0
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
    if game.keywords_named & DAYBOUND:
        enter_by_daytime(game, card)
    printed = face(card)
    if printed.stats[TYPES] & (LEGENDARY | WORLD):
        game.new_legends = True
    if manner & ATTACKING and game.attackers and game.is_active(card.controller):
        game.set_attacking(card, True)
        game.attackers += 1
    if printed.enchant is not None and origin != STACK:
        game.begin(printed.enchant.placing, card.scope(), BY_ABILITY)
    if not (printed.acts_on_entering or is_modified(game, card, ABILITIES)):
        _put_first_counters(game, card, _NO_TEXTS)
        return
    texts = _texts_on_entering(game, card)
    choices = [text for text in texts if isinstance(text, AsEnters)]
    if choices and is_modified(game, card, ABILITIES):  # a chosen type may bring it counters
        game.begin(_COUNTING, card.scope(), BY_ABILITY)
    else:
        _put_first_counters(game, card, texts)
    for choice in choices:
        game.begin(choice.effect, card.scope(), BY_ABILITY)


def _texts_on_entering(state: State, card: Card) -> list[Ability]:
    return [
        ability
        for ability in abilities(state, card)
        if isinstance(ability, (EntersWith, AsEnters))
        and conditions_hold(state, ability, card.scope())
    ]


def _put_first_counters(game: Magic, card: Card, texts: list[Ability]) -> None:
    """Puts on all the counters of a kind at once, so that a replacement applies once."""
    printed, memory = face(card), magic_card(card).memory
    is_a_planeswalker = printed.stats[TYPES] & PLANESWALKER != 0
    if not (is_a_planeswalker or printed.last_chapter or texts or memory is not None):
        return
    counts: dict[str, int] = {}
    if is_a_planeswalker:
        counts[LOYALTY_COUNTER] = printed.stats[LOYALTY]
    if printed.last_chapter:
        counts[LORE] = 1
    while memory is not None:
        if memory.name.startswith(ENTERS_WITH):
            kind = memory.name.removeprefix(ENTERS_WITH)
            counts[kind] = counts.get(kind, 0) + memory.number
        memory = memory.earlier
    for text in texts:
        if isinstance(text, EntersWith):
            count = max(text.amount.value(game, card.scope()), 0)
            counts[text.counter] = counts.get(text.counter, 0) + count
    for kind, total in counts.items():
        game.put_counters(card, kind, total)


@final
class _Counting(Effect):
    """This effect gives a permanent its first counters, once its choices are made."""

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        card = state.find(frame.source)
        if card is not None:
            _put_first_counters(cast("Magic", state), card, _texts_on_entering(state, card))


_COUNTING: Final = _Counting()
_NO_TEXTS: Final[list[Ability]] = []


def _recalled(state: State, scope: Scope, name: str) -> list[Card]:
    return Named(name).collect(state, scope)


@final
class _Releasing(Effect):
    """This effect gives back what a permanent that has left was keeping."""

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        move_all(state, _recalled(state, frame, HELD_FROM_HAND), HAND)
        move_all(state, [c for c in _recalled(state, frame, HELD) if not c.token], BATTLEFIELD)


_RELEASING: Final = _Releasing()
