"""These words deal with damage and toughness, in the games that have them."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.judge import Judge
from sim.engine.limits import CardSorts
from sim.engine.moves import deal_damage
from sim.engine.nodes import Amount, Modifier, Selection, Selector, Trigger
from sim.engine.review import Review
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import (
    ADJUSTING,
    BY_COMBAT,
    DEALS_DAMAGE,
    IS_DAMAGED,
    POWER,
    SETTING,
    TOUGHNESS,
)
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.amounts import Constant
from sim.engine.words.modifiers import ChangeNumber
from sim.engine.words.references import This
from sim.engine.words.selections import OnCards
from sim.engine.words.triggers import between

WORDS: Final = Vocabulary()
WORDS.constant("stat", "toughness", TOUGHNESS)
WORDS.constant("cause", "combat|battle", BY_COMBAT)


@final
class Damage(OnCards):
    def __init__(self, dealers: Selector, amount: Amount, selection: Selection) -> None:
        super().__init__(selection)
        self.dealers = dealers
        self.amount = amount

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        amount = self.amount.value(state, frame)
        for dealer in self.dealers.last_known(state, frame):
            for card in cards:
                deal_damage(state, state.cards[dealer.index], card, amount)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        loss = judge.damage(card, self.amount.value(judge.state, scope))
        return -judge.favor(scope, card.controller) * loss

    def review_on(self, review: Review, sorts: CardSorts) -> bool:
        hurt = review.require(self, sorts, review.limits.events[IS_DAMAGED].subject)
        return self.dealers.review(review) and self.amount.review(review) and bool(hurt)

    def may_save(self) -> bool:
        return False


DEAL: Final = WORDS.add("effect", "deal {count} damage to {selection}", Damage, This())
DEALS: Final = WORDS.add("effect", "{reference} deals|deal {count} damage to {selection}", Damage)
SHIELD: Final = WORDS.hook("effect", "prevent the next {count} damage to {selection} this turn")
PARTLY_PREVENTED: Final = WORDS.alias(
    "amendment", "{count} of it is prevented", "the amount is that much minus {0}"
)


WORDS.add("event", "{selector} is|are dealt damage", Trigger, 1 << IS_DAMAGED)
WORDS.add("event", "{selector} is|are dealt damage from {selector}", between, IS_DAMAGED)
WORDS.add("event", "{selector} deals|deal damage", Trigger, 1 << DEALS_DAMAGE)
WORDS.add("event", "{selector} deals|deal damage to {selector}", between, DEALS_DAMAGE)


def sized(layer: int, power: Amount, toughness: Amount) -> list[Modifier]:
    modifiers: list[Modifier] = []
    for stat, amount in ((POWER, power), (TOUGHNESS, toughness)):
        if not (layer == ADJUSTING and isinstance(amount, Constant) and amount.number == 0):
            modifier = ChangeNumber(layer, False, stat, amount)
            modifier.parts = (amount,)
            modifiers.append(modifier)
    return modifiers


WORDS.add("quality", "{change}/{change}", sized, ADJUSTING)
WORDS.add("quality", "base size {count}/{count}", sized, SETTING)
