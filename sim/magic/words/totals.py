"""These words are costs that are paid with cards, until some number of theirs adds up to enough."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import NO_ANSWER, card_of
from sim.engine.cards import Card
from sim.engine.judge import Judge
from sim.engine.moves import move, set_tapped
from sim.engine.nodes import Effect, Selector
from sim.engine.scopes import Frame, Scope
from sim.engine.state import State
from sim.engine.terms import NOBODY, POWER
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.selections import offer_picks
from sim.magic.rules.mechanics import code_of, note_deed
from sim.magic.rules.state import magic
from sim.magic.terms import CREW_POWER, EXILE, MANA_VALUE
from sim.messages import _

WORDS: Final = Vocabulary()

# The field of a `PayingATotal` frame.
_PAID: Final = 0


class PayingATotal(Effect):
    def __init__(self, stat: i64, cards: Selector, total: i64) -> None:
        self.stat = stat
        self.cards = cards
        self.total = total

    def spend(self, state: State, card: Card) -> None:
        raise NotImplementedError

    def loss(self, judge: Judge, card: Card) -> i64:
        raise NotImplementedError

    def share(self, state: State, card: Card) -> i64:
        return state.number(card, self.stat)

    def _able(self, state: State, scope: Scope) -> list[Card]:
        cards = self.cards.collect(state, scope)
        return [card for card in cards if not card.tapped and self.share(state, card) > 0]

    def possible(self, state: State, scope: Scope) -> bool:
        return sum([self.share(state, card) for card in self._able(state, scope)]) >= self.total

    def run(self, state: State, frame: Frame) -> None:
        answer = frame.take_answer()
        if answer != NO_ANSWER:
            card = state.cards[card_of(answer)]
            frame[_PAID] += self.share(state, card)
            self.spend(state, card)
        able = self._able(state, frame)
        if frame[_PAID] >= self.total or len(able) == 0:
            frame.finish()
        else:
            offer_picks(state, frame, able)
            state.ask(frame.controller)

    def _price(self, judge: Judge, card: Card, needed: i64) -> i64:
        """Returns the price, in hundredths, of each point that the card brings."""
        return 100 * self.loss(judge, card) // min(self.share(judge.state, card), needed)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        able, needed = self._able(judge.state, scope), self.total
        worth: i64 = 0
        while needed > 0 and able:
            prices: list[int] = [self._price(judge, card, needed) for card in able]
            cheapest = able.pop(prices.index(min(prices)))
            worth -= self.loss(judge, cheapest)
            needed -= self.share(judge.state, cheapest)
        return worth

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        needed = self.total - judge.state.frame[_PAID]
        return -self._price(judge, judge.state.cards[card_of(answer)], needed)


@final
class TapForPower(PayingATotal):
    def __init__(self, cards: Selector, total: i64, bonus: i64 = NOBODY) -> None:
        super().__init__(POWER, cards, total)
        self.bonus = bonus
        """A characteristic that counts as more power."""

    def share(self, state: State, card: Card) -> i64:
        bonus = i64(0) if self.bonus == NOBODY else state.number(card, self.bonus)
        return state.number(card, POWER) + bonus

    def spend(self, state: State, card: Card) -> None:
        set_tapped(state, card, True)
        if self.bonus == CREW_POWER:
            note_deed(state, card, code_of("crewing"))

    def loss(self, judge: Judge, card: Card) -> i64:
        return judge.readiness(card)

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        return _("tap {card}", card=magic(state).describe_card(state.cards[card_of(answer)]))


@final
class ExileForValue(PayingATotal):
    def spend(self, state: State, card: Card) -> None:
        move(state, card, EXILE)

    def loss(self, judge: Judge, card: Card) -> i64:
        return max(judge.card_now(card), 1)

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        return _("exile {card}", card=state.name(state.cards[card_of(answer)]))


WORDS.add("effect", "tap {group} for power {number}", TapForPower)
WORDS.add("effect", "tap {group} for power {number} counting {stat}", TapForPower)
WORDS.add("effect", "exile {group} for mana value {number}", ExileForValue, MANA_VALUE)
