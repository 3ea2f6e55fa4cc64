"""A game may start with some cards fixed, or from a position, in place of the usual deal."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

from sim.engine.cards import Card, Definition
from sim.engine.errors import InputError
from sim.engine.knowledge import deal_among, reprint
from sim.engine.streams import STACKING, RandomStream, subkey
from sim.engine.terms import DECK, NOBODY
from sim.messages import _

if TYPE_CHECKING:
    from sim.engine.state import State


@mypyc_attr(allow_interpreted_subclasses=True)
class Start:
    """The usual start shuffles the decks, and lets the seats take turns to go first."""

    def begin(self, state: State, seed: i64, index: i64) -> None:
        """Starts game `index`, and plays up to its first decision."""
        state.reset(seed, index)


@final
class Stacked(Start):
    """This start puts chosen cards into opening hands, and on top of the decks after the set-up.

    Each card changes places with one other, so the rest of a seed's shuffle stays as it was.
    """

    def __init__(
        self,
        hands: list[list[Definition]],
        tops: list[list[Definition]],
        keeping: i64,
        first: i64,
    ) -> None:
        """`keeping` has a bit for each seat that may take no mulligan. `first` may be `NOBODY`."""
        self._hands: Final = hands
        self._tops: Final = tops
        self._keeping: Final = keeping
        self._first: Final = first
        self._dealt: i64 = 0
        """A bit for each seat that has seen its first hand."""
        self._stream: Final = RandomStream()

    def begin(self, state: State, seed: i64, index: i64) -> None:
        state.lay_out(seed, index)
        if self._first != NOBODY:
            state.first = state.active = self._first
        state.stacked = self
        self._dealt = 0
        self._stream.seed(subkey(seed, index), STACKING, 0)
        for seat in range(state.seats):
            self.after_shuffle(state, seat)
        state.advance()

    def allows_mulligan(self, seat: i64) -> bool:
        self._dealt |= 1 << seat
        return self._keeping >> seat & 1 == 0

    def after_shuffle(self, state: State, seat: i64) -> None:
        """Brings the first hand to the top, and keeps the first draws out of the way below."""
        cards = state.zone(seat, DECK).to_list()
        for printed in self._tops[seat]:
            self._bring(state, printed, cards, 0)
        if self._dealt >> seat & 1 == 0:
            for printed in self._hands[seat]:
                self._bring(state, printed, cards, -1)

    def after_set_up(self, state: State) -> None:
        """Lifts the first draws from the bottom, where only a mulligan's cards lie under them."""
        state.stacked = None
        for seat in range(state.seats):
            deck = state.zone(seat, DECK)
            unseen = [card for card in deck.cards if card.seen == 0]
            waiting = unseen[: len(self._tops[seat])]
            if [card.printed for card in waiting] != self._tops[seat]:
                raise InputError(
                    _("The set-up of {deck} deals a card of `top`.", deck=state.players[seat].name)
                )
            for card in reversed(waiting):
                deck.remove(card)
                deck.add(card)

    def _bring(self, state: State, printed: Definition, free: list[Card], end: i64) -> None:
        """Swaps a copy to one end of `free`. Any copy is as likely, so the others stay random."""
        copies = [card for card in free if card.printed is printed]
        if len(copies) == 0:
            raise InputError(_("The set-up has taken {card} out of the deck.", card=printed.name))
        copy, place = copies[self._stream.below(len(copies))], free.pop(end)
        reprint(state, copy, place.printed)
        reprint(state, place, printed)


@final
class Midgame(Start):
    """This start copies a position, and deals its unknown cards anew for each game."""

    def __init__(
        self, position: State, unknown: list[list[int]], unplaced: list[list[Definition]]
    ) -> None:
        """For each seat, `unknown` has the cards' indices, and `unplaced` what they may be."""
        self.position: Final = position
        self._unknown: Final = unknown
        self._unplaced: Final = unplaced

    def begin(self, state: State, seed: i64, index: i64) -> None:
        key = subkey(seed, index)
        state.clear(key)
        state.copy_from(self.position)
        state.seed(key)
        for seat in range(state.seats):
            cards = [state.cards[number] for number in self._unknown[seat]]
            deal_among(state, cards, self._unplaced[seat].copy(), state.shuffles[seat])
        if state.narrating:
            state.say_heading(_("The given position"))
        if state.observed:
            state.recorder.dealt(state)
            state.recorder.turn_began(state)
        state.advance()
