"""These words deal with life, in the games that have it."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.judge import Judge
from sim.engine.nodes import Amount, Effect, Selection, Selector, Trigger
from sim.engine.review import Referent, Review
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import SEAT
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.references import You
from sim.engine.words.selections import All, OnCards
from sim.messages import _

_LIFE_LOST: Final = "life lost"


class LifeRules:
    """A game says here how it keeps life. A `seat` is the index of a card that has life."""

    def has_life(self, state: State, card: Card) -> bool:
        return card.zone == SEAT

    def own(self, state: State, scope: Scope) -> Card:
        """Returns the card whose life an ability means by `you`."""
        return state.cards[scope.controller]

    def total(self, state: State, seat: i64) -> i64:
        raise NotImplementedError

    def starting_total(self, state: State) -> i64:
        raise NotImplementedError

    def change(self, state: State, seat: i64, change: i64) -> None:
        """Has it gain that much, or lose it if it is negative, with the event."""
        raise NotImplementedError

    def worth(self, judge: Judge, seat: i64, change: i64) -> i64:
        """Returns what the change is worth to that seat."""
        raise NotImplementedError


@final
class ChangeLife(OnCards):
    def __init__(self, rules: LifeRules, sign: i64, selection: Selection, amount: Amount) -> None:
        """With a sign of 0, the amount is the total that each is to have."""
        super().__init__(selection)
        self.rules = rules
        self.sign = sign
        self.amount = amount
        self.is_own = isinstance(selection, All) and isinstance(selection.selector, You)

    def binds_names(self) -> list[str]:
        return []

    def run(self, state: State, frame: Frame) -> None:
        """Leaves `it` as it was, so that the sentence can go on about the same card."""
        players = self.selection.pick(state, frame, self)
        if players is not None:
            frame.finish()
            self.apply(state, frame, players)

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return card.zone == SEAT or self.rules.has_life(state, card)

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        amount = self.amount.value(state, frame)
        if self.is_own:
            cards = [self.rules.own(state, frame)]
        if self.sign < 0:
            losers = [card for card in cards if self.rules.has_life(state, card)]
            frame.bind_number(_LIFE_LOST, max(amount, 0) * len(losers))
        for card in cards:
            self.rules.change(state, card.index, self._change(state, card, amount))

    def _change(self, state: State, card: Card, amount: i64) -> i64:
        if self.sign:
            return self.sign * max(amount, 0)
        return amount - self.rules.total(state, card.index)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        change = self._change(judge.state, card, self.amount.value(judge.state, scope))
        return judge.favor(scope, card.controller) * self.rules.worth(judge, card.index, change)

    def review(self, review: Review) -> bool:
        living = review.require(self, self.selection.sorts(review), review.limits.living)
        if self.sign < 0:
            review.names[_LIFE_LOST] = Referent(living)
        return (self.amount.review(review) or self.sign == 0) and bool(living)


@final
class LifeLost(Amount):
    def value(self, state: State, scope: Scope) -> i64:
        binding = scope.lookup(_LIFE_LOST)
        return i64(0) if binding is None else binding.number

    def review(self, review: Review) -> bool:
        reason = _("Nobody has lost life earlier in this ability. For an event, write 'that much'.")
        return _LIFE_LOST in review.names or review.fault(self, reason)


@final
class PayLife(Effect):
    def __init__(self, rules: LifeRules, amount: Amount) -> None:
        self.rules = rules
        self.amount = amount

    def possible(self, state: State, scope: Scope) -> bool:
        payer = self.rules.own(state, scope)
        if not self.rules.has_life(state, payer):
            return False
        return self.rules.total(state, payer.index) >= self.amount.value(state, scope)

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        payer = self.rules.own(state, frame)
        self.rules.change(state, payer.index, -max(0, self.amount.value(state, frame)))

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return self.rules.worth(judge, scope.controller, -self.amount.value(judge.state, scope))


@final
class LifeOf(Amount):
    """A card stands for its controller."""

    def __init__(self, rules: LifeRules, players: Selector) -> None:
        self.rules = rules
        self.players = players

    def value(self, state: State, scope: Scope) -> i64:
        players = self.players.collect(state, scope)
        return self.rules.total(state, players[0].controller) if players else i64(0)

    def review(self, review: Review) -> bool:
        return bool(self.players.sorts(review))


@final
class StartingLife(Amount):
    def __init__(self, rules: LifeRules) -> None:
        self.rules = rules

    def value(self, state: State, scope: Scope) -> i64:
        return self.rules.starting_total(state)


def life_words(rules: LifeRules, gains: int, loses: int) -> Vocabulary:
    """`gains` and `loses` are the game's kinds of event for a change of life."""
    words = Vocabulary()
    words.add("effect", "{selection} gains|gain {count} life", ChangeLife, rules, 1)
    words.add("effect", "{selection} loses|lose {count} life", ChangeLife, rules, -1)
    words.alias("effect", "gain {count} life", "you gain {0} life")
    words.alias("effect", "lose {count} life", "you lose {0} life")
    words.add("effect", "set the life of {selection} to {count}", ChangeLife, rules, 0)
    words.add("effect", "pay {count} life", PayLife, rules)
    words.add("term", "life of {reference}", LifeOf, rules)
    words.alias("term", "own life", "life of you")
    words.alias("term", "enemy life", "life of opponent")
    words.add("term", "starting life", StartingLife, rules)
    words.add("term", "the life lost", LifeLost)
    words.add("event", "{selector} gains|gain life", Trigger, 1 << gains)
    words.add("event", "{selector} loses|lose life", Trigger, 1 << loses)
    return words
