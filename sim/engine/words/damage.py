"""These words deal with damage, in the games that have it."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.judge import Judge
from sim.engine.limits import CardSorts
from sim.engine.moves import deal_damage
from sim.engine.nodes import Amount, Selection, Selector, Trigger
from sim.engine.review import Review
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import BY_COMBAT, DEALS_DAMAGE, IS_DAMAGED, TOUGHNESS
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.selections import OnCards
from sim.engine.words.triggers import Involving

WORDS: Final = Vocabulary()
WORDS.constant("stat", "toughness", TOUGHNESS)
WORDS.constant("cause", "combat", BY_COMBAT)


@final
class Damage(OnCards):
    def __init__(self, amount: Amount, selection: Selection) -> None:
        super().__init__(selection)
        self.amount = amount

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        amount = self.amount.value(state, frame)
        for card in cards:
            deal_damage(state, state.card(frame.source), card, amount)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        loss = judge.damage(card, self.amount.value(judge.state, scope))
        return -judge.favor(scope, card.controller) * loss

    def review_on(self, review: Review, sorts: CardSorts) -> bool:
        hurt = review.require(self, sorts, review.limits.events[IS_DAMAGED].subject)
        return self.amount.review(review) and bool(hurt)


WORDS.add("effect", "deal {count} damage to {selection}", Damage)


def _between(kind: int, subject: Selector, other: Selector) -> Trigger:
    return Involving(Trigger(1 << kind, subject), other)


WORDS.add("event", "{selector} is|are dealt damage", Trigger, 1 << IS_DAMAGED)
WORDS.add("event", "{selector} is|are dealt damage from {selector}", _between, IS_DAMAGED)
WORDS.add("event", "{selector} deals damage", Trigger, 1 << DEALS_DAMAGE)
WORDS.add("event", "{selector} deals damage to {selector}", _between, DEALS_DAMAGE)
