"""These words change what abilities and spells cost, or take a cost from a card."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.abilities import Ability
from sim.engine.cards import Card
from sim.engine.errors import InputError
from sim.engine.judge import Judge
from sim.engine.limits import CardSorts
from sim.engine.nodes import Effect, Selector
from sim.engine.review import Review
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.vocabulary import Vocabulary
from sim.magic.rules.cards import Spell, face
from sim.magic.rules.costs import mana_cost
from sim.magic.rules.mechanics import Repricing, paid_name
from sim.magic.rules.targets import ChooseTargets
from sim.magic.words.mana import PayMana
from sim.messages import _

WORDS: Final = Vocabulary()

for _kind in ("boast", "crew", "cycling", "equip", "exhaust", "ninjutsu"):
    WORDS.constant("label", _kind, _kind)
WORDS.add("modifier", "{label?} ability costs {change}", Repricing, 0)
WORDS.add("modifier", "{label?} ability costs {change} down to one mana", Repricing, 1)


@final
class _Aim(Selector):
    """This selector narrows the choice of a target, which then stays legal as it would have."""

    def __init__(self, targets: Selector, aim: Selector, payment: str) -> None:
        self.targets = targets
        self.aim = aim
        self.payment = paid_name(payment)

    def collect(self, state: State, scope: Scope) -> list[Card]:
        cards = self.targets.collect(state, scope)
        if scope.lookup(self.payment) is None:
            return cards
        return [card for card in cards if self.aim.matches(state, scope, card)]

    def matches(self, state: State, scope: Scope, card: Card) -> bool:
        return self.targets.matches(state, scope, card)

    def side_sign(self) -> i64:
        return self.targets.side_sign()

    def sorts(self, review: Review) -> CardSorts:
        return self.targets.sorts(review)


def _aiming(aim: Selector, payment: str, spell: Ability) -> Ability:
    choices = spell.choices if isinstance(spell, Spell) else []
    targets = [choice.target for choice in choices if isinstance(choice, ChooseTargets)]
    if len(targets) > 1 and aim.side_sign():
        targets = [one for one in targets if one.selector.side_sign() == aim.side_sign()]
    if len(targets) != 1 or (targets[0].least.typical(), targets[0].most.typical()) != (1, 1):
        raise InputError(_("'aiming at' is for a spell with one such target."))
    targets[0].selector = _Aim(targets[0].selector, aim, payment)
    return spell


WORDS.add("ability", "aiming at {group} if paid {quoted}: {ability}", _aiming)


@final
class PayItsCost(Effect):
    """This effect pays a card's mana cost, in which X is 0. A card with none cannot be paid for."""

    def __init__(self, cards: Selector) -> None:
        self.cards = cards

    def _payment(self, state: State, scope: Scope) -> PayMana | None:
        for card in self.cards.last_known(state, scope):
            cost = face(card).cost
            if cost is not None and scope.sees(card):
                return PayMana(mana_cost(cost.text.replace("{X}", "")))
        return None

    def possible(self, state: State, scope: Scope) -> bool:
        payment = self._payment(state, scope)
        return payment is not None and payment.possible(state, scope)

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        payment = self._payment(state, frame)
        if payment is not None:
            payment.run(state, frame)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        payment = self._payment(judge.state, scope)
        return i64(0) if payment is None else payment.worth(judge, scope)


WORDS.add("effect", "pay the mana cost of {reference}", PayItsCost)
