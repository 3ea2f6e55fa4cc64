"""This list spares priority the cards that a player cannot use. `prospects` draws it up."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import IntList
from sim.engine.terms import NOBODY


@final
class Shortlist:
    """A shortlist holds every card that a player might use, until the seat's stamp changes."""

    def __init__(self) -> None:
        self.stamp: i64 = NOBODY
        self.quick_cards: Final = IntList()
        """The indexes of the cards in the hand or the command zone that need no main phase."""
        self.permitted: Final = IntList()
        """The refs of the cards in graveyards and in exile that have a permit pinned to them."""
        self.has_shared_permit = False
        """Whether the player has a permit for a whole group of cards, of which no list is kept."""
        self.sources: Final = IntList()
        """The refs of the cards that have an ability to activate."""

    def start_over(self, stamp: i64) -> None:
        self.stamp = stamp
        self.has_shared_permit = False
        self.quick_cards.clear()
        self.permitted.clear()
        self.sources.clear()
