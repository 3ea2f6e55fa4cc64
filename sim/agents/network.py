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

_WORDS_A_PASS: Final = 4
"""A row is a multiple of so many words."""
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
        for word in range(i64(0), self._words_a_row, _WORDS_A_PASS):
            first, second, third, fourth = self._sums(word)
            self._take(word, first)
            self._take(word + 1, second)
            self._take(word + 2, third)
            self._take(word + 3, fourth)
        self._position[0] = ONE

    def score_option(self) -> i64:
        """Scores the sight as an option in that position."""
        score: i64 = 0
        for word in range(i64(0), self._words_a_row, _WORDS_A_PASS):
            first, second, third, fourth = self._sums(word)
            score += self._product(word, first) + self._product(word + 1, second)
            score += self._product(word + 2, third) + self._product(word + 3, fourth)
        return score

    def _take(self, word: i64, sums: i64) -> None:
        for lane in range(i64(LANES)):
            self._position[LANES * word + lane] = _positive(_lane(sums, lane))

    def _product(self, word: i64, sums: i64) -> i64:
        first, position = LANES * word, self._position
        return (
            position[first] * _lane(sums, 0)
            + position[first + 1] * _lane(sums, 1)
            + position[first + 2] * _lane(sums, 2)
        )

    def _sums(self, word: i64) -> tuple[i64, i64, i64, i64]:
        """Sums this word and the next three over the rows in sight."""
        rows, words, words_a_row = self.sight.rows, self._words, self._words_a_row
        first: i64 = _ZEROS
        second: i64 = _ZEROS
        third: i64 = _ZEROS
        fourth: i64 = _ZEROS
        for position in range(self.sight.size):
            at = rows[position] * words_a_row + word
            first += words[at]
            second += words[at + 1]
            third += words[at + 2]
            fourth += words[at + 3]
        return first, second, third, fourth


def _lane(sums: i64, lane: i64) -> i64:
    return (sums >> LANE_BITS * lane & _LANE) - _ZERO


def _positive(number: i64) -> i64:
    return number if number > 0 else i64(0)
