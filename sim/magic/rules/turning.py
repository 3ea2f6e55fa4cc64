"""This module turns permanents over: it transforms them, or turns them face up."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from sim.engine.cards import Card, Definition
from sim.engine.events import happened
from sim.engine.scopes import AbilityInstance
from sim.engine.terms import KEYWORDS, TYPES
from sim.magic.rules.cards import MagicDefinition
from sim.magic.rules.mechanics import code_of, note_deed
from sim.magic.terms import BESTOWED, HIDDEN_FACE, PERMANENT, TURNS_OVER
from sim.messages import _

if TYPE_CHECKING:
    from sim.magic.rules.state import Magic

HAS_TURNED: Final = "has turned"
_TURNING_FACE_UP: Final = code_of("turning face up")


def reverse_of(card: Card) -> Definition | None:
    """Returns the card's other face, or None if it has one face or is a copy."""
    printed = card.printed
    if is_face_down(card):
        return printed
    other = printed.other if isinstance(printed, MagicDefinition) else None
    if other is None or other.stats[TYPES] & PERMANENT == 0:
        return None
    if card.definition is printed:
        return None if other.stats[KEYWORDS] & (HIDDEN_FACE | BESTOWED) else other
    return printed if card.definition is other else None


def is_face_down(card: Card) -> bool:
    return card.definition.stats[KEYWORDS] & HIDDEN_FACE != 0


def turn_over(game: Magic, card: Card) -> None:
    reverse, was_face_down = reverse_of(card), is_face_down(card)
    if reverse is not None:
        if game.narrating:
            game.say(_("{card} turns into {face}", card=game.name(card), face=reverse.name))
        game.become(card, reverse)
        _outdate_abilities_of(game, card)
        happened(game, TURNS_OVER, card)
        if was_face_down:
            note_deed(game, card, _TURNING_FACE_UP)


def _outdate_abilities_of(game: Magic, card: Card) -> None:
    """An ability does not transform its source if that has turned meanwhile (CR 701.27f)."""
    for at, entry in enumerate(game.stack):
        if entry.source == card.ref:
            outdated = entry.fork()
            outdated.bind_number(HAS_TURNED, 1)
            game.stack[at] = AbilityInstance(entry.ability, outdated)
