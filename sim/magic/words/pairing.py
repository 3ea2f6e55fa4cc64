"""These words pair two creatures, as soulbond does (CR 702.95)."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.judge import Judge
from sim.engine.nodes import Filter, Selection
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import NOBODY
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.references import OneCard
from sim.engine.words.selections import OnCards
from sim.magic.rules.cards import remember
from sim.magic.rules.mechanics import RareRule
from sim.magic.rules.pairs import can_pair, partner_of
from sim.magic.rules.state import magic
from sim.magic.terms import PAIRS, PARTNER

WORDS: Final = Vocabulary()


@final
class _Partner(OneCard):
    def ref(self, state: State, scope: Scope) -> i64:
        source = state.find(scope.source)
        partner = None if source is None else partner_of(magic(state), source)
        return i64(NOBODY) if partner is None else partner.ref


@final
class _Paired(Filter):
    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return partner_of(magic(state), card) is not None


@final
class Pair(OnCards):
    """This effect pairs its source with another creature, if both are unpaired."""

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        game, source = magic(state), state.find(scope.source)
        if source is None or not can_pair(game, source, card):
            return False
        return partner_of(game, source) is None and partner_of(game, card) is None

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in cards:
            if self.suits(state, frame, card):
                remember(state, frame.source, PARTNER, [card.ref], 1)
                remember(state, card.ref, PARTNER, [frame.source], 1)
                magic(state).needs_state_check = True

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        """Any pair is a gain, and the better creature makes more of it."""
        return judge.recurring_ability() // 2 + judge.card_now(card) // 10


def _pairing(selection: Selection) -> Pair:
    effect = Pair(selection)
    effect.parts = (RareRule(PAIRS, 0),)
    return effect


WORDS.add("reference", "its partner", _Partner)
WORDS.add("adjective", "paired", _Paired)
WORDS.add("effect", "pair this with {selection}", _pairing)
