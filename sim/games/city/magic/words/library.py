"""Searching, digging into and arranging a library."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import ACCEPT, NO_ANSWER, card_of
from sim.engine.cards import Card
from sim.engine.events import happened
from sim.engine.judge import Judge
from sim.engine.knowledge import show, shuffle
from sim.engine.moves import draw, move, move_all
from sim.engine.nodes import Amount, Effect, Selection, Selector, Trigger
from sim.engine.scopes import IT, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import AT_BOTTOM, BY_ABILITY, DECK, GRAVEYARD, HAND, NOBODY, POWER, TYPES
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.amounts import Constant
from sim.engine.words.effects import Place, Show
from sim.engine.words.selections import All, OnCards, Some, offer_picks
from sim.engine.words.selectors import OWN, Among, Group, Noun, Side
from sim.games.city.magic.state import magic
from sim.games.city.magic.terms import EXPLORES, LAND, MANA_VALUE, PLUS_ONE

WORDS: Final = Vocabulary()
WORDS.alias(
    "effect",
    "scry {count}",
    "(look at top {0} of own deck; put any number of cards among them under deck)",
)
WORDS.alias(
    "effect",
    "surveil {count}",
    "(look at top {0} of own deck; put any number of cards among them into graveyard)",
)
WORDS.alias(
    "effect", "discard {count} at random", "put {0} random own cards in hand into graveyard"
)


@final
class Search(OnCards):
    """Finds cards and shuffles. Those for the top of the library go there after the shuffle."""

    def __init__(self, count: Amount, group: Selector, place: Place) -> None:
        library = Group([Side(OWN)], Noun(0, DECK), [])
        super().__init__(Some(Constant(0), count, Among(group, library)))
        self.place = place

    def run(self, state: State, frame: Frame) -> None:
        if frame.step == 1:  # the cards have arrived, whatever that set going
            frame.finish()
            shuffle(state, frame.controller)
            return
        cards = self.selection.pick(state, frame, self)
        if cards is None:
            return
        if self.place.zone == DECK:
            frame.finish()
            cards = self._shuffle_around(state, frame.controller, cards)
        else:
            frame.step = 1
            move_all(state, cards, self.place.zone, self.place.manner)
        frame.bind(IT, cards)

    def _shuffle_around(self, state: State, seat: i64, cards: list[Card]) -> list[Card]:
        """A shuffle deals what is printed to other card objects, so the cards are found anew."""
        wanted = [card.printed for card in cards]
        shuffle(state, seat)
        found: list[Card] = []
        for printed in wanted:
            deck = state.zone(seat, DECK).to_list()
            found += [card for card in deck if card.printed is printed and card not in found][:1]
        for card in found:
            show(state, seat, card)
        move_all(state, found, DECK, self.place.manner)
        return found

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        if self.place.zone == DECK:
            return judge.card_in(card, HAND, 0) // 2
        if self.place.zone == GRAVEYARD:
            return 1 + card.definition.stats[MANA_VALUE] if scope.sees(card) else i64(1)
        return judge.card_in(card, self.place.zone, self.place.manner)


WORDS.add("effect", "search for {count} {group} and put it|them {place}", Search)


@final
class Look(Effect):
    """Shows cards and names them. The name goes on standing for those that have not moved."""

    def __init__(self, to_all: bool, cards: Selector, name: str, effect: Effect) -> None:
        self.showing = Show(to_all, All(cards))
        self.cards = cards
        self.name = name
        self.effect = effect

    def binds_names(self) -> list[str]:
        return [self.name]

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        cards = self.cards.collect(state, frame)
        self.showing.apply(state, frame, cards)
        frame.bind(self.name, cards)
        state.call(self.effect)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        imagined = scope.fork()
        imagined.bind(self.name, self.cards.collect(judge.state, scope))
        return self.effect.worth(judge, imagined)


WORDS.add("clause", "look at {reference} as {letter}: {effects}", Look, False)
WORDS.add("clause", "reveal {reference} as {letter}: {effects}", Look, True)


def bury(state: State, cards: list[Card]) -> None:
    """Puts cards under their owners' libraries in a random order."""
    left = cards.copy()
    ordered: list[Card] = []
    while left:
        ordered.append(left.pop(state.dice.below(len(left))))
    move_all(state, ordered, DECK, AT_BOTTOM)


@final
class IntoLibrary(OnCards):
    def __init__(self, shuffles: bool, selection: Selection) -> None:
        super().__init__(selection)
        self.shuffles = shuffles

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return state.can_move(scope, card, DECK)

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        if not self.shuffles:
            bury(state, cards)
            return
        move_all(state, cards, DECK)
        for seat in range(state.seats):
            if any(card.owner == seat for card in cards):
                shuffle(state, seat)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        gain = judge.card_in(card, DECK, AT_BOTTOM) - judge.card_now(card)
        return judge.favor(scope, card.controller) * gain


WORDS.add("effect", "put {selection} under deck in random order", IntoLibrary, False)
WORDS.add("effect", "shuffle {selection} into deck", IntoLibrary, True)


@final
class _Exploring(Effect):
    """The frame's source explores."""

    def run(self, state: State, frame: Frame) -> None:
        answer = frame.take_answer()
        deck, explorer = state.zone(frame.controller, DECK), state.find(frame.source)
        if answer == ACCEPT:
            move(state, deck.top(), GRAVEYARD)
        elif answer == NO_ANSWER:
            for card in deck.to_list()[-1:]:
                card.seen = state.everyone
            if deck.size and deck.top().definition.stats[TYPES] & LAND:
                move(state, deck.top(), HAND)
            else:
                if explorer is not None:
                    magic(state).put_counters(explorer, PLUS_ONE, 1)
                if deck.size:
                    state.ask_whether(frame.controller)
                    return
        frame.finish()
        happened(state, EXPLORES, state.card(frame.source))

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        top = judge.state.zone(scope.controller, DECK).top()
        return judge.card_in(top, GRAVEYARD, 0) if answer == ACCEPT else i64(0)

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        name = state.name(state.zone(frame.controller, DECK).top())
        return f"put {name} into the graveyard" if answer == ACCEPT else f"leave {name} on top"


@final
class _Conniving(Effect):
    """The frame's source connives."""

    def run(self, state: State, frame: Frame) -> None:
        answer = frame.take_answer()
        hand = state.zone(frame.controller, HAND)
        if frame.step == 0:
            frame.step = 1
            draw(state, frame.controller, 1)
        elif answer == NO_ANSWER and hand.size:
            offer_picks(state, frame, hand.to_list())
            state.ask(frame.controller)
        else:
            frame.finish()
            if answer != NO_ANSWER:
                card, conniver = state.cards[card_of(answer)], state.find(frame.source)
                if conniver is not None and card.definition.stats[TYPES] & LAND == 0:
                    magic(state).put_counters(conniver, PLUS_ONE, 1)
                move(state, card, GRAVEYARD)

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        card = judge.state.cards[card_of(answer)]
        counter = judge.number(POWER, 1) if card.definition.stats[TYPES] & LAND == 0 else i64(0)
        return counter - judge.card_now(card)

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        return f"discard {state.name(state.cards[card_of(answer)])}"


@final
class EachDoes(OnCards):
    """Has each of some creatures carry out a keyword action, for its own controller."""

    def __init__(self, deed: Effect, usual_worth: i64, selection: Selection) -> None:
        super().__init__(selection)
        self.deed = deed
        self.usual_worth = usual_worth

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        for card in reversed(cards):
            if card.controller != NOBODY:
                state.begin(self.deed, card.scope(), BY_ABILITY)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return judge.favor(scope, card.controller) * self.usual_worth


WORDS.add("effect", "{selection} explores|explore", EachDoes, _Exploring(), 60)
WORDS.add("effect", "{selection} connives|connive", EachDoes, _Conniving(), 50)
WORDS.add("event", "{selector} explores|explore", Trigger, 1 << EXPLORES)
