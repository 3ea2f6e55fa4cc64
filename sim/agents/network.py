"""This small integer network scores the options of a decision.

A position is the sum of its rows, with what is negative cut off. An option is the sum of its rows
too, and its score is the product of the two. So the position decides which of an option's
qualities count.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from sim.agents.sight import Sight
from sim.engine.cards import Definition

ONE: Final = 1024
"""A weight of 1. A score of `ONE * ONE` is a unit of log-odds."""
LARGEST_WEIGHT: Final = 8 * ONE
LANES: Final = 3
"""So many weights share a word, in which one addition sums them all."""
LANE_BITS: Final = 20

_LANE: Final = (1 << LANE_BITS) - 1
_ZERO: Final = 1 << LANE_BITS - 1
"""A lane counts from here, so that a negative sum borrows nothing from the next."""
_ZEROS: Final = _ZERO | _ZERO << LANE_BITS | _ZERO << 2 * LANE_BITS


@final
class Network:
    def __init__(self, cards: dict[Definition, int], questions: dict[object, int]) -> None:
        self.sight: Final = Sight(cards, questions)
        self._words = vec[i64]()
        self._words_a_row: i64 = 0
        self._position = vec[i64]()

    def load(self, words: vec[i64], words_a_row: i64) -> None:
        self._words = words
        self._words_a_row = words_a_row
        self._position = vec[i64]([0] * (LANES * words_a_row))

    def take_position(self) -> None:
        """Takes the sight as the position. Its first quality is always 1."""
        position = self._position
        for word in range(i64(0), self._words_a_row, 2):
            sums, next_sums = self._sums(word)
            for lane in range(i64(LANES)):
                position[LANES * word + lane] = _positive(_lane(sums, lane))
                position[LANES * word + LANES + lane] = _positive(_lane(next_sums, lane))
        position[0] = ONE

    def score_option(self) -> i64:
        """Scores the sight as an option in that position."""
        score: i64 = 0
        for word in range(i64(0), self._words_a_row, 2):
            sums, next_sums = self._sums(word)
            score += self._product(word, sums) + self._product(word + 1, next_sums)
        return score

    def _product(self, word: i64, sums: i64) -> i64:
        first = LANES * word
        return (
            self._position[first] * _lane(sums, 0)
            + self._position[first + 1] * _lane(sums, 1)
            + self._position[first + 2] * _lane(sums, 2)
        )

    def _sums(self, word: i64) -> tuple[i64, i64]:
        """Sums this word and the next over the rows in sight."""
        rows, words, words_a_row = self.sight.rows, self._words, self._words_a_row
        sums: i64 = _ZEROS
        next_sums: i64 = _ZEROS
        for position in range(self.sight.size):
            at = rows[position] * words_a_row + word
            sums += words[at]
            next_sums += words[at + 1]
        return sums, next_sums


def _lane(sums: i64, lane: i64) -> i64:
    return (sums >> LANE_BITS * lane & _LANE) - _ZERO


def _positive(number: i64) -> i64:
    return number if number > 0 else i64(0)
