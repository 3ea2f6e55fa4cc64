"""These words search, dig into and arrange a library."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import NO_ANSWER, PICK, card_of
from sim.engine.cards import Card
from sim.engine.judge import Judge
from sim.engine.knowledge import show, shuffle
from sim.engine.moves import move_all
from sim.engine.nodes import Amount, Effect, Selection, Selector
from sim.engine.scopes import IT, Frame, Scope
from sim.engine.state import State
from sim.engine.terms import AT_BOTTOM, DECK, GRAVEYARD, HAND
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.amounts import Constant
from sim.engine.words.effects import ON_TOP_IN_ORDER, REVEAL, UNDER_IN_ORDER, Place, Put, Show
from sim.engine.words.references import Named
from sim.engine.words.selections import All, OnCards, Some, offer_picks, picked_cards
from sim.engine.words.selectors import OWN, Group, Noun, Side
from sim.engine.words.subsets import Among
from sim.magic.rules.mechanics import code_of, note_deed
from sim.magic.terms import MANA_VALUE
from sim.messages import _

WORDS: Final = Vocabulary()
WORDS.alias(
    "effect",
    "scry {count}",
    "(look at top {0} of own deck as W: put any number of cards among W under deck;"
    ' put W back in any order; credit you with "scry")',
)
WORDS.alias(
    "effect",
    "surveil {count}",
    "(look at top {0} of own deck as W: put any number of cards among W into graveyard;"
    ' put W back in any order; credit you with "surveil")',
)


SEARCH: Final = code_of("search")


@final
class Search(OnCards):
    """This effect finds cards and shuffles. Cards for the top go there after the shuffle."""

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
        note_deed(state, state.cards[frame.controller], SEARCH)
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
    """This effect shows cards and names them. The name keeps those that have not moved."""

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


@final
class Reveal(OnCards):
    """A card of a library is mostly revealed so as to be taken, so the better is worth more."""

    def __init__(self, selection: Selection) -> None:
        super().__init__(selection)
        self.showing = Show(True, selection)

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        self.showing.apply(state, frame, cards)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return 1 + max(judge.card_in(card, HAND, 0), 0) // 16 if card.zone == DECK else i64(1)


WORDS.adapt(REVEAL, Reveal)


def put_on_bottom_randomly(state: State, cards: list[Card]) -> None:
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
            put_on_bottom_randomly(state, cards)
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
class _DownTo(Selector):
    """This selector finds a library's top down to enough fits. An agent expects every third."""

    def __init__(self, fits: Amount, wanted: Selector) -> None:
        self.fits = fits
        self.wanted = wanted

    def collect(self, state: State, scope: Scope) -> list[Card]:
        found: list[Card] = []
        left = self.fits.value(state, scope)
        for card in reversed(state.zone(scope.controller, DECK).to_list()):
            if left <= 0:
                break
            found.append(card)
            if self.wanted.describes(state, scope, card):
                left -= scope.sees(card) or len(found) % 3 == 0
        return found


@final
class RevealUntil(Effect):
    def __init__(self, fits: Amount, wanted: Selector, name: str, effect: Effect) -> None:
        self.wanted = wanted
        self.cards = _DownTo(fits, wanted)
        self.showing = Show(True, All(self.cards))
        self.name = name
        self.effect = effect

    def binds_names(self) -> list[str]:
        return [self.name, IT]

    def _bind(self, state: State, scope: Scope) -> list[Card]:
        cards = self.cards.collect(state, scope)
        fitting = [card for card in cards if self.wanted.describes(state, scope, card)]
        scope.bind(IT, fitting[max(len(fitting) - self.cards.fits.value(state, scope), 0) :])
        scope.bind(self.name, cards)
        return cards

    def run(self, state: State, frame: Frame) -> None:
        frame.finish()
        self.showing.apply(state, frame, self._bind(state, frame))
        state.call(self.effect)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        imagined = scope.fork()
        self._bind(judge.state, imagined)
        return self.effect.worth(judge, imagined)


WORDS.add("clause", "reveal until {group} as {letter}: {effects}", RevealUntil, Constant(1))
WORDS.add("clause", "reveal until {count} {group} as {letter}: {effects}", RevealUntil)


@final
class Arrange(Effect):
    """This effect orders cards at one end of their libraries.

    `frame.picked` is the order, top first.
    """

    def __init__(self, at_bottom: bool, by_owner: bool, cards: Selector) -> None:
        self.at_bottom = at_bottom
        self.by_owner = by_owner
        """An owner orders what goes to a library (CR 401.4). Whoever looked puts cards back."""
        self.cards = cards

    def run(self, state: State, frame: Frame) -> None:
        answer = frame.take_answer()
        if answer != NO_ANSWER:
            frame.picked.add(card_of(answer))
        cards = [card for card in self.cards.collect(state, frame) if card.zone == DECK]
        left = [card for card in cards if not frame.picked.has(card.index)]
        for owner in range(state.seats):
            owned = [card for card in left if card.owner == owner]
            if len(owned) > 1:
                self._ask(state, frame, owned)
                return
        frame.finish()
        ordered = picked_cards(state, frame) + left
        for card in ordered if self.at_bottom else ordered[::-1]:
            deck = state.zone(card.owner, DECK)  # a new place in the same zone is no move
            deck.remove(card)
            if self.at_bottom:
                deck.add_at_bottom(card)
            else:
                deck.add(card)

    def _ask(self, state: State, frame: Frame, cards: list[Card]) -> None:
        if self.by_owner:
            for card in cards:
                state.offer_card(card.owner, PICK, card)
            state.ask(cards[0].owner)
        else:
            offer_picks(state, frame, cards)
            state.ask(frame.controller)

    def worth(self, judge: Judge, scope: Scope) -> i64:
        return 5 * self.cards.count(judge.state, scope)

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        card = judge.state.cards[card_of(answer)]
        return judge.favor(scope, card.owner) * judge.card_in(card, HAND, 0)

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        name = state.name(state.cards[card_of(answer)])
        if self.at_bottom:
            return _("put {card} on the bottom", card=name)
        return _("put {card} next from the top", card=name)


@final
class PutInOrder(OnCards):
    def __init__(self, at_bottom: bool, selection: Selection) -> None:
        super().__init__(selection)
        self.putting = Put(selection, Place(AT_BOTTOM if at_bottom else 0, DECK))
        self.arranging = Arrange(at_bottom, True, Named(IT))

    def suits(self, state: State, scope: Scope, card: Card) -> bool:
        return self.putting.suits(state, scope, card)

    def apply(self, state: State, frame: Frame, cards: list[Card]) -> None:
        self.putting.apply(state, frame, cards)
        state.begin(self.arranging, frame, frame.cause).bind(IT, cards)

    def worth_on(self, judge: Judge, scope: Scope, card: Card) -> i64:
        return self.putting.worth_on(judge, scope, card)


WORDS.add("effect", "put {reference} back in any order", Arrange, False, False)
WORDS.adapt(ON_TOP_IN_ORDER, PutInOrder, False)
WORDS.adapt(UNDER_IN_ORDER, PutInOrder, True)
WORDS.alias(
    "effect", "put {selection} in any order on top of deck", "put {0} on top of deck in any order"
)
WORDS.alias("effect", "put {selection} in any order under deck", "put {0} under deck in any order")
