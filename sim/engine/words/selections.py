"""These words say how many cards an effect handles, and who picks them."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from sim.engine.actions import NO_ANSWER, PASS, PICK, action, card_of
from sim.engine.cards import Card
from sim.engine.errors import InputError
from sim.engine.judge import Judge
from sim.engine.knowledge import look_alike, show
from sim.engine.limits import NO_SORTS, CardSorts
from sim.engine.nodes import Amount, CardEffect, Selection, Selector
from sim.engine.review import Referent, Review
from sim.engine.scopes import IT, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import DECK, FOREVER
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.amounts import Constant
from sim.engine.words.references import Named
from sim.engine.words.selectors import Group
from sim.messages import _

WORDS: Final = Vocabulary()


@mypyc_attr(allow_interpreted_subclasses=True)
class OnCards(CardEffect):
    """This effect picks cards, does something to them, and leaves them as `it` or `them`."""

    def __init__(self, selection: Selection) -> None:
        self.selection = selection

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        raise NotImplementedError

    def binds_names(self) -> list[str]:
        return [IT]

    def run(self, state: State, frame: Frame) -> None:
        cards = self.selection.pick(state, frame, self)
        if cards is not None:
            frame.finish()
            self.apply(state, frame, cards)
            if frame.hands_back:
                frame.bind(IT, cards)

    def possible(self, state: State, scope: Scope) -> bool:
        return self.selection.possible(state, scope, self)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return self.selection.worth(judge, scope, self)

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        if answer == PASS:
            return 0
        return self.worth_on(judge, scope, judge.state.cards[card_of(answer)])

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        if answer == PASS:
            return _("pick no more") if frame.picked.size else _("pick nothing")
        return _("pick {card}", card=state.name(state.cards[card_of(answer)]))

    def review(self, review: Review) -> bool:
        picked = self.selection.sorts(review)
        works = self.review_on(review, picked)
        if self.may_save():
            review.handled |= picked
        review.names[IT] = self.afterwards(review, picked) if works else Referent(picked)
        return works

    def review_on(self, review: Review, sorts: CardSorts) -> bool:
        """Tells whether the effect can do anything to one of the sorts."""
        return bool(sorts)

    def may_save(self) -> bool:
        """Tells whether it might end the dying of a card that has no toughness left."""
        return True

    def afterwards(self, review: Review, sorts: CardSorts) -> Referent:
        """Returns what the effect leaves as `it`, and notes which pronoun loses its cards."""
        return Referent(sorts)


def suitable(state: State, scope: Scope, selector: Selector, effect: CardEffect) -> list[Card]:
    return [card for card in selector.collect(state, scope) if effect.suits(state, scope, card)]


@final
class All(Selection):
    def __init__(self, selector: Selector) -> None:
        self.selector = selector

    def pick(self, state: State, frame: Frame, effect: CardEffect) -> list[Card] | None:
        return suitable(state, frame, self.selector, effect)

    def possible(self, state: State, scope: Scope, effect: CardEffect) -> bool:
        selector = self.selector
        if isinstance(selector, Named) and scope.lookup(selector.name) is None:
            return True  # an earlier part of the same cost will name the cards
        return selector.is_complete(state, scope) and (
            isinstance(selector, Group) or bool(suitable(state, scope, selector, effect))
        )

    def worth(self, judge: Judge, scope: Scope, effect: CardEffect) -> i64:
        total: i64 = 0
        for card in self.selector.collect(judge.state, scope):
            if effect.suits(judge.state, scope, card):
                total += effect.worth_on(judge, scope, card)
        return total

    def sorts(self, review: Review) -> CardSorts:
        return self.selector.sorts(review)

    def pronoun(self) -> str:
        return self.selector.pronoun()


WORDS.add("selection", "{reference}", All)
WORDS.add("selection", "all|each {group}", All)


def check_range(least: Amount, most: Amount) -> None:
    if isinstance(least, Constant) and isinstance(most, Constant) and least.number > most.number:
        raise InputError(_("a range goes from the smaller number up, as in '1 to 3'."))


@final
class Some(Selection):
    """This selection picks `least` to `most` cards, one at a time, or as many as there are."""

    def __init__(self, least: Amount, most: Amount, selector: Selector) -> None:
        self.least = least
        self.most = most
        self.selector = selector
        self.at_random = False
        check_range(least, most)

    def pick(self, state: State, frame: Frame, effect: CardEffect) -> list[Card] | None:
        answer = frame.take_answer()
        if answer != NO_ANSWER and answer != PASS:
            frame.picked.add(card_of(answer))
        if answer == PASS or frame.picked.size >= self.most.value(state, frame):
            return picked_cards(state, frame)
        left = [c for c in self._candidates(state, frame, effect) if not frame.picked.has(c.index)]
        needed = self.least.value(state, frame) - frame.picked.size
        if len(left) <= max(needed, 0):
            return picked_cards(state, frame) + left
        if self.at_random:
            frame.answer = action(PICK, left[state.dice.below(len(left))].index)
            return None
        if needed <= 0:
            state.offer(PASS)
        offer_picks(state, frame, left)
        state.ask(frame.controller)
        return None

    def possible(self, state: State, scope: Scope, effect: CardEffect) -> bool:
        least = self.least.value(state, scope)
        if least == 1:
            card = self.selector.example(state, scope)
            if card is None or (effect.suits(state, scope, card) and state.can_choose(scope, card)):
                return card is not None
        elif self.selector.count(state, scope) < least:
            return False
        for found in self.selector.collect(state, scope):
            if least > 0 and effect.suits(state, scope, found) and state.can_choose(scope, found):
                least -= 1
        return least <= 0

    def worth(self, judge: Judge, scope: Scope, effect: CardEffect) -> i64:
        most = self.most
        if isinstance(most, Constant) and most.number == 1 and not self.at_random:
            return self._worth_of_the_best(judge, scope, effect)
        cards = self._candidates(judge.state, scope, effect)
        if len(cards) == 0:
            return 0
        worths: list[int] = [effect.worth_on(judge, scope, card) for card in cards]
        worths.sort()
        worths.reverse()
        least = min(self.least.value(judge.state, scope), len(worths))
        if self.at_random:
            return sum(worths) * least // len(worths)
        total: i64 = 0
        for rank in range(min(self.most.value(judge.state, scope), len(worths))):
            if rank < least or worths[rank] > 0:
                total += worths[rank]
        return total

    def _worth_of_the_best(self, judge: Judge, scope: Scope, effect: CardEffect) -> i64:
        """Weighs the candidates for a single pick. A run of like face-down cards counts as one."""
        state = judge.state
        best: i64 = 0
        last: Card | None = None
        for card in self.selector.collect(state, scope):
            if not (effect.suits(state, scope, card) and state.can_choose(scope, card)):
                continue
            if last is None or not (card.face_down and _are_twins(judge, scope, last, card)):
                worth = effect.worth_on(judge, scope, card)
                best = worth if last is None else max(best, worth)
                last = card
        return best if best >= 0 or self.least.value(state, scope) > 0 else i64(0)

    def _candidates(self, state: State, scope: Scope, effect: CardEffect) -> list[Card]:
        found = self.selector.collect(state, scope)
        return [c for c in found if effect.suits(state, scope, c) and state.can_choose(scope, c)]

    def sorts(self, review: Review) -> CardSorts:
        return self.selector.sorts(review) if self.most.review(review) else NO_SORTS

    def needs_a_card(self) -> bool:
        return isinstance(self.least, Constant) and self.least.number > 0


def _are_twins(judge: Judge, scope: Scope, first: Card, second: Card) -> bool:
    if not look_alike(judge.state, judge.seat, first, second):
        return False
    return not (scope.refers_to(first) or scope.refers_to(second))


def picked_cards(state: State, frame: Frame) -> list[Card]:
    return [state.cards[frame.picked.at(position)] for position in range(frame.picked.size)]


def offer_picks(state: State, frame: Frame, cards: list[Card]) -> None:
    """Offers each card that differs from the rest. Picking from a deck means looking through it."""
    for card in cards:
        if card.zone == DECK:
            show(state, frame.controller, card)
    for card in cards:
        if not _is_concerned(state, frame, card):
            state.offer_card(frame.controller, PICK, card)
    for card in cards:
        if _is_concerned(state, frame, card):
            state.offer(action(PICK, card.index))


def _is_concerned(state: State, frame: Frame, card: Card) -> bool:
    """Tells whether an ability in progress refers to the card, and so sets it apart from twins."""
    event = frame.event
    if card.ref == frame.source or (event is not None and card.ref == event.subject):
        return True
    for waiting in state.waiting:
        if card.ref == waiting.source:
            return True
    return False


def _exactly(at_random: bool, count: Amount, selector: Selector) -> Some:
    selection = Some(count, count, selector)
    selection.at_random = at_random
    return selection


WORDS.add("selection", "{count} {group}", _exactly, False)
WORDS.add("selection", "{count} random {group}", _exactly, True)
WORDS.add("selection", "{count} to {count} {group}", Some)
WORDS.add("selection", "up to {count} {group}", Some, Constant(0))
WORDS.add("selection", "any number of {group}", Some, Constant(0), Constant(FOREVER))
WORDS.add("selection", "one or more {group}", Some, Constant(1), Constant(FOREVER))


def _at_least(least: int, group: Selector) -> Selection:
    return Some(Constant(least), Constant(FOREVER), group)


WORDS.add("selection", "{number} or more {group}", _at_least)


@final
class InOrder(Selection):
    """This selection has the player pick each card even if all must go, since order matters."""

    def __init__(self, selection: Selection) -> None:
        self.selection = selection
        if isinstance(selection, All):
            self.selector = selection.selector
            self.most: Amount = Constant(FOREVER)
        elif isinstance(selection, Some) and selection.least is selection.most:
            self.selector = selection.selector
            self.most = selection.most
        else:
            raise InputError(
                _("only 'all' or an exact number can be in any order. Choose them first.")
            )

    def pick(self, state: State, frame: Frame, effect: CardEffect) -> list[Card] | None:
        answer = frame.take_answer()
        if answer != NO_ANSWER:
            frame.picked.add(card_of(answer))
        cards = suitable(state, frame, self.selector, effect)
        left = [card for card in cards if not frame.picked.has(card.index)]
        if not left or frame.picked.size >= self.most.value(state, frame):
            return picked_cards(state, frame)
        offer_picks(state, frame, left)
        state.ask(frame.controller)
        return None

    def possible(self, state: State, scope: Scope, effect: CardEffect) -> bool:
        return self.selection.possible(state, scope, effect)

    def worth(self, judge: Judge, scope: Scope, effect: CardEffect) -> i64:
        return self.selection.worth(judge, scope, effect)

    def sorts(self, review: Review) -> CardSorts:
        return self.selection.sorts(review)


WORDS.add("selection", "{selection} in any order", InOrder)
