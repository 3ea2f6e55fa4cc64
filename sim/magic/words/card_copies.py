"""These words cast a copy of a card (CR 707.12)."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.judge import Judge
from sim.engine.moves import relocate
from sim.engine.nodes import Effect, Selection
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import BY_ABILITY, NOWHERE, STACK
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.selections import OnCards
from sim.magic.rules.costs import NO_COST
from sim.magic.rules.mechanics import IN_PLACE_OF_MANA, NO_LANDS, Permit, Price
from sim.magic.rules.play_options import PlayingAtOnce, faces_at_once
from sim.magic.rules.state import magic
from sim.magic.terms import EXILE
from sim.magic.words.casting import CastNow

WORDS: Final = Vocabulary()

# The field of a `_CastingCopy` frame.
_COPY: Final = 0  # a card's index


@final
class _CastingCopy(Effect):
    """This effect casts a copy of the frame's source, which is a token once it is a spell."""

    def __init__(self, playing: PlayingAtOnce) -> None:
        self.playing = playing

    def run(self, state: State, frame: Frame) -> None:
        if frame.step == 0:
            copy = state.add_card(state.card(frame.source).printed, frame.controller, EXILE)
            copy.seen = state.everyone
            frame.step, frame[_COPY] = 1, copy.index
            self.playing.start(magic(state), frame.controller, copy)
            return
        frame.finish()
        copy = state.cards[frame[_COPY]]
        copy.token = True
        if copy.zone != STACK:
            relocate(state, copy, NOWHERE, 0, copy.owner)


@final
class CastCopies(OnCards):
    def __init__(self, flags: i64, selection: Selection) -> None:
        super().__init__(selection)
        self.permit = Permit("", Price(NO_COST, False, []), flags | NO_LANDS)
        self.of_the_card = CastNow(selection, self.permit)
        self.casting = _CastingCopy(self.of_the_card.playing)

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        if not scope.sees(card):
            return True
        return len(faces_at_once(magic(state), scope.controller, card, self.permit)) > 0

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in reversed(cards):
            state.begin(self.casting, Scope(card.ref, frame.controller), BY_ABILITY)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        kept = judge.card_now(card) if scope.sees(card) else i64(0)
        return self.of_the_card.worth_on(judge, scope, card) + kept


WORDS.add("effect", "cast a copy of {selection}", CastCopies, 0)
WORDS.add("effect", "cast a copy of {selection} free", CastCopies, IN_PLACE_OF_MANA)
