"""An action is one integer: a verb, a card's index and a detail.

An index names a physical card, not what is printed on it, so an action means the same in every
resample and gives away nothing hidden.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

# Verbs. The first two are whole actions as well.
PASS: Final = 0  # declines, or ends a run of choices
ACCEPT: Final = 1
PICK: Final = 2  # a card
OPTION: Final = 3  # the detail numbers a mode, or a waiting ability
GAME_VERB: Final = 4

NO_ANSWER: Final = -1


def action(verb: i64, card: i64, detail: i64 = 0) -> i64:
    return verb | card << 8 | detail << 32


def verb_of(chosen: i64) -> i64:
    return chosen & 0xFF


def card_of(chosen: i64) -> i64:
    return chosen >> 8 & 0xFF_FFFF


def detail_of(chosen: i64) -> i64:
    return chosen >> 32


@final
class IntList:
    """This list of integers reuses its memory."""

    def __init__(self) -> None:
        self._items = vec[i64]()
        self.size: i64 = 0

    def at(self, position: i64) -> i64:
        if position >= self.size:
            raise IndexError("position past the end")
        return self._items[position]

    def add(self, number: i64) -> None:
        if self.size < len(self._items):
            self._items[self.size] = number
        else:
            self._items = append(self._items, number)
        self.size += 1

    def insert(self, position: i64, number: i64) -> None:
        self.add(number)
        for later in range(self.size - 1, position, -1):
            self._items[later] = self._items[later - 1]
        self._items[position] = number

    def has(self, number: i64) -> bool:
        for position in range(self.size):
            if self._items[position] == number:
                return True
        return False

    def remove(self, number: i64) -> None:
        kept: i64 = 0
        for position in range(self.size):
            if self._items[position] != number:
                self._items[kept] = self._items[position]
                kept += 1
        self.size = kept

    def clear(self) -> None:
        self.size = 0

    def copy_from(self, other: "IntList") -> None:
        self.size = 0
        for position in range(other.size):
            self.add(other._items[position])

    def to_list(self) -> list[int]:
        return [self._items[position] for position in range(self.size)]
