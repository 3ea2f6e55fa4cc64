"""This module caches the permanents' keywords and sizes while the position stands still."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.query import value
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, KEYWORDS, TOUGHNESS

_STATS: Final = TOUGHNESS + 1 - KEYWORDS  # power lies between the two


@final
class StatCache:
    """This cache serves a player who weighs a decision, and asks about each creature many times."""

    def __init__(self) -> None:
        self._is_open = False
        self._number: i64 = 0
        self._numbers = vec[i64]()
        """The number of the decision in which each card's characteristic was last worked out."""
        self._values = vec[i64]()

    def begin(self, state: State) -> None:
        """Starts caching. Nothing in the position may change until `end`."""
        while len(self._values) < _STATS * state.card_count:
            self._values = append(self._values, 0)
            self._numbers = append(self._numbers, 0)
        self._number += 1
        self._is_open = True

    def end(self) -> None:
        self._is_open = False

    def value(self, state: State, card: Card, stat: i64) -> i64:
        if not self._is_open or card.zone != BATTLEFIELD or card.frozen:
            return value(state, card, stat)
        slot = _STATS * card.index + stat - KEYWORDS
        if self._numbers[slot] != self._number:
            self._is_open = False  # what a modifier sees while it is applied is not to be kept
            self._values[slot] = value(state, card, stat)
            self._numbers[slot] = self._number
            self._is_open = True
        return self._values[slot]
