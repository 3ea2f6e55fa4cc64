"""These words read the colours of several cards."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.nodes import Amount, Filter, Selector
from sim.engine.query import has, value
from sim.engine.scopes import Scope
from sim.engine.state import State
from sim.engine.terms import COLORS
from sim.engine.vocabulary import Vocabulary

WORDS: Final = Vocabulary()


def colors_of(state: State, scope: Scope, cards: Selector) -> i64:
    colors: i64 = 0
    for card in cards.last_known(state, scope):
        if scope.sees(card):
            colors |= value(state, card, COLORS)
    return colors


@final
class SharesColor(Filter):
    def __init__(self, others: Selector) -> None:
        self.others = others

    def passes(self, state: State, scope: Scope, card: Card) -> bool:
        return has(state, card, COLORS, colors_of(state, scope, self.others))


SHARING_A_COLOR: Final = WORDS.add("qualifier", "sharing a color with {reference}", SharesColor)
WITH_A_COLOR_OF: Final = WORDS.add("feature", "a color of {reference}", SharesColor)


@final
class ColorCount(Amount):
    def __init__(self, cards: Selector) -> None:
        self.cards = cards

    def value(self, state: State, scope: Scope) -> i64:
        colors = colors_of(state, scope, self.cards)
        count: i64 = 0
        while colors:
            colors &= colors - 1
            count += 1
        return count


COLORS_AMONG: Final = WORDS.add("term", "colors among {selector}", ColorCount)
