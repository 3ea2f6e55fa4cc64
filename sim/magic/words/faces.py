"""These words describe and turn over cards with two faces."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.cards import Card, Definition
from sim.engine.errors import InputError
from sim.engine.events import happened
from sim.engine.judge import Judge
from sim.engine.moves import move, move_all, relocate
from sim.engine.nodes import Trigger
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, TAPPED, TYPES
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.effects import Place
from sim.engine.words.selections import OnCards
from sim.magic.rules.cards import MagicDefinition
from sim.magic.rules.costs import ManaCost
from sim.magic.rules.mechanics import ADVENTURE, ALTERNATIVE, BACK, Face, OnOtherFace
from sim.magic.rules.state import magic
from sim.magic.terms import EXILE, MELDED, PERMANENT, REMOVED, TRANSFORMED, TURNS_OVER
from sim.magic.words.permanents import remember
from sim.magic.words.tokens import Token
from sim.messages import _

WORDS: Final = Vocabulary()


def _face(layout: int, described: Token, symbols: str | None) -> Face:
    if described.size is not None:
        raise InputError(_("a face's size is two numbers. Give it 'size equal to' as an ability."))
    return Face(layout, described.definition, None if symbols is None else ManaCost(symbols))


WORDS.add("ability", "back face {face} {symbols?}", _face, BACK)
WORDS.add("ability", "modal|split face {face} {symbols?}", _face, ALTERNATIVE)
WORDS.add("ability", "adventure face {face} {symbols}", _face, ADVENTURE)
WORDS.alias(
    "ability",
    "aftermath face {face} {symbols}",
    'both (back face {0} {1}) and (in graveyard: castable as "aftermath" transformed then exiled)',
)
WORDS.add("ability", "other face: {ability}", OnOtherFace)
WORDS.add("place", "onto battlefield transformed", Place, TRANSFORMED, BATTLEFIELD)
WORDS.add(
    "place", "onto battlefield tapped and transformed", Place, TAPPED | TRANSFORMED, BATTLEFIELD
)
WORDS.constant("manner", "transformed", TRANSFORMED)
WORDS.add("event", "{selector} turns over", Trigger, 1 << TURNS_OVER)


def _reverse_of(card: Card) -> Definition | None:
    """Returns the card's other face, or None if it has one face or is a copy."""
    printed = card.printed
    other = printed.other if isinstance(printed, MagicDefinition) else None
    if other is None or other.stats[TYPES] & PERMANENT == 0:
        return None
    return other if card.definition is printed else printed if card.definition is other else None


@final
class Transform(OnCards):
    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return card.zone == BATTLEFIELD and _reverse_of(card) is not None

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            reverse = _reverse_of(card)
            if reverse is not None:
                if state.narrating:
                    state.say(
                        _("{card} turns into {face}", card=state.name(card), face=reverse.name)
                    )
                magic(state).become(card, reverse)
                happened(state, TURNS_OVER, card)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        gain = judge.token(_reverse_of(card) or card.definition) - judge.token(card.definition)
        return judge.favor(scope, card.controller) * gain


WORDS.add("effect", "transform {selection}", Transform)


@final
class Meld(OnCards):
    """The source returns with its back face up, and the other half goes wherever it then goes."""

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        source = state.find(scope.source)
        return source is not None and _reverse_of(source) is not None and not card.token

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        source = state.card(frame.source)
        if len(cards) == 0 or source.token:
            return
        move_all(state, [source, *cards], EXILE)
        for half in cards:
            relocate(state, half, REMOVED, 0, half.owner)
        move(state, source, BATTLEFIELD, TRANSFORMED)
        remember(state, source.ref, MELDED, [half.ref for half in cards], 0)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        source = judge.state.card(scope.source)
        whole = judge.token(_reverse_of(source) or source.definition)
        return whole - judge.token(source.definition) - judge.token(card.definition)


WORDS.add("effect", "meld this with {selection}", Meld)
