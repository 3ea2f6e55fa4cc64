"""This module tracks which card, if any, is ending the game by itself."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.cards import NO_DEFINITION, Definition

# How a card takes a citizen.
BY_LIFE: Final = 0
OUTRIGHT: Final = 1  # it destroys, moves, damages or shrinks the citizen
BY_CHAIN: Final = 2  # a loss of life that another citizen's death set off

_MANY: Final = 3
"""The fewest citizens, taken outright or by a chain, that count as more than a stray shot."""


@final
class CitizenLosses:
    """This counts the latest run of citizens that one card took, with no other cause between."""

    def __init__(self) -> None:
        self.card = NO_DEFINITION
        self.count_lost: i64 = 0
        self.count_outright: i64 = 0
        """The number of the lost citizens that did not simply pay for lost life."""
        self.is_chain = False

    def clear(self) -> None:
        self.card = NO_DEFINITION
        self.count_lost = self.count_outright = 0
        self.is_chain = False

    def copy_from(self, other: CitizenLosses) -> None:
        self.card = other.card
        self.count_lost = other.count_lost
        self.count_outright = other.count_outright
        self.is_chain = other.is_chain

    def add(self, card: Definition, count: i64, manner: i64) -> None:
        """Counts a loss. Where two cards keep one chain going, the later answers for it all."""
        if card is not self.card and not (self.is_chain and manner == BY_CHAIN):
            self.clear()
        self.card = card
        self.count_lost += count
        self.is_chain = manner == BY_CHAIN
        if manner != BY_LIFE:
            self.count_outright += count

    def culprit(self, starting_life: i64) -> str:
        """Returns the id of the card that felled the city, or "" if it only dealt the last blow."""
        return (
            self.card.id
            if self.count_outright >= _MANY or 2 * self.count_lost > starting_life
            else ""
        )
