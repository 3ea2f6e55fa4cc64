"""A lineup sorts creatures into twins once, for a declaration that then picks them one by one."""

from __future__ import annotations

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.knowledge import look_alike
from sim.engine.state import State
from sim.engine.terms import NOBODY


@final
class Lineup:
    """It shows the first of each set of twins, in order. It goes stale as the state is copied."""

    def __init__(self) -> None:
        self._epoch: i64 = NOBODY
        self._cards = vec[Card]()
        self._next_twins = vec[i64]()
        """For each position in `_cards`, that of the card's next twin."""
        self._shown = vec[i64]()
        self.size: i64 = 0
        """The number of cards shown, whose positions are the first in `_shown`."""

    def is_current(self, state: State) -> bool:
        return self._epoch == state.steady.epoch and state.steady.is_on

    def fill(self, state: State, seat: i64, cards: list[Card]) -> None:
        """Takes the cards, as they look to one player."""
        self._epoch = state.steady.epoch
        self._cards = vec[Card](cards)
        self.size = 0
        self._next_twins = vec[i64]()
        last_twins = vec[i64]()
        for position in range(i64(len(cards))):
            self._next_twins = append(self._next_twins, NOBODY)
            rank = self._rank_of_twin(state, seat, self._cards[position])
            if rank == NOBODY:
                self._show(position)
                last_twins = append(last_twins, position)
            else:
                self._next_twins[last_twins[rank]] = position
                last_twins[rank] = position

    def at(self, rank: i64) -> Card:
        return self._cards[self._shown[rank]]

    def twin_at(self, rank: i64) -> Card | None:
        position = self._next_twins[self._shown[rank]]
        return None if position == NOBODY else self._cards[position]

    def set_apart(self, card: Card) -> None:
        """Shows the next twin of a card that has become unlike it."""
        position = self._shown[self._rank_of(card)]
        twin = self._next_twins[position]
        if twin != NOBODY:
            self._next_twins[position] = NOBODY
            self._show(twin)

    def remove(self, card: Card) -> None:
        self.set_apart(card)
        first = self._rank_of(card)
        self.size -= 1
        for rank in range(first, self.size):
            self._shown[rank] = self._shown[rank + 1]

    def _rank_of(self, card: Card) -> i64:
        rank = self.size - 1
        while self.at(rank) is not card:
            rank -= 1
        return rank

    def _rank_of_twin(self, state: State, seat: i64, card: Card) -> i64:
        for rank in range(self.size):
            shown = self.at(rank)
            if shown.printed is card.printed and look_alike(state, seat, shown, card):
                return rank
        return NOBODY

    def _show(self, position: i64) -> None:
        if self.size == len(self._shown):
            self._shown = append(self._shown, 0)
        rank = self.size
        self.size += 1
        while rank > 0 and self._shown[rank - 1] > position:
            self._shown[rank] = self._shown[rank - 1]
            rank -= 1
        self._shown[rank] = position
