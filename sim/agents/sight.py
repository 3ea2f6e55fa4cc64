"""A sight is what a learned player is told of a position or an option: rows of a table of weights.

Each fact, question and card has a block of `SLOTS` rows. A fact's slot is its value, a question's
is the verb that answers it, and a card's is its role. The facts' blocks come first.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from sim.engine.actions import IntList
from sim.engine.cards import Card, Definition
from sim.engine.nodes import Effect

SLOTS: Final = 32
TOPICS: Final = 16
FACTS_A_TOPIC: Final = 14
FACTS: Final = TOPICS * FACTS_A_TOPIC
UNKNOWN_CARD: Final = FACTS
UNKNOWN_QUESTION: Final = FACTS + 1

# The slots of a question.
LAST_VERB: Final = 11
ASKED: Final = 15
SUGGESTED_VERB: Final = 16  # plus the verb

_MIDDLE: Final = SLOTS // 2
_HALF_WAY_WORTH: Final = 200


@final
class Sight:
    def __init__(self, cards: dict[Definition, int], questions: dict[object, int]) -> None:
        """`cards` and `questions` give the block of each definition and of each class of node."""
        self._cards: Final = cards
        self._questions: Final = questions
        self.rows = vec[i64]()
        self.size: i64 = 0
        self._team_bit: i64 = 0
        self._question: i64 = 0
        self._next_fact: i64 = 0

    def face(self, team: i64, question: Effect) -> None:
        """Begins a decision of a team, whose unseen cards all look the same."""
        self._team_bit = 1 << team
        self._question = self._questions.get(type(question), UNKNOWN_QUESTION)
        self.size = 0

    def question(self, slot: i64) -> None:
        self._add(self._question * SLOTS + slot)

    def card(self, role: i64, card: Card) -> None:
        if card.seen & self._team_bit:
            self.printed(role, card.printed)
        else:
            self._add(UNKNOWN_CARD * SLOTS + role)

    def printed(self, role: i64, definition: Definition) -> None:
        block: i64 = self._cards.get(definition, UNKNOWN_CARD)
        self._add(block * SLOTS + role)

    def topic(self, topic: i64) -> None:
        """Begins a run of facts, which are known by their topic and their order in it."""
        self._next_fact = topic * FACTS_A_TOPIC

    def count(self, number: i64) -> None:
        """Tells the next fact. All numbers past either end of the block look the same."""
        slot = i64(0) if number < 0 else number if number < SLOTS else i64(SLOTS - 1)
        self._add(self._next_fact * SLOTS + slot)
        self._next_fact += 1

    def whether(self, holds: bool) -> None:
        self.count(i64(SLOTS - 1) if holds else i64(0))

    def difference(self, number: i64) -> None:
        self.count(_MIDDLE + number)

    def worth(self, worth: i64) -> None:
        """Tells a judge's price, on a scale that is finest near 0."""
        size = worth if worth >= 0 else -worth
        steps = ((_MIDDLE - 1) * size + size + _HALF_WAY_WORTH - 1) // (size + _HALF_WAY_WORTH)
        self.difference(steps if worth >= 0 else -steps)

    def copy_to(self, kept: IntList, start: i64) -> None:
        """Keeps the rows from this position on."""
        kept.clear()
        for position in range(start, self.size):
            kept.add(self.rows[position])

    def repeat(self, kept: IntList) -> None:
        for position in range(kept.size):
            self._add(kept.at(position))

    def _add(self, row: i64) -> None:
        if self.size < len(self.rows):
            self.rows[self.size] = row
        else:
            self.rows = append(self.rows, row)
        self.size += 1
