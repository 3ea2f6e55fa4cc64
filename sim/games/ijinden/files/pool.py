"""An Ijinden list may be a deck code, and may put a set after a name."""

import re
from collections.abc import Sequence

from sim.formats.decklist import DeckList
from sim.formats.pool import CardPool, Match
from sim.games.ijinden.files import codes
from sim.games.ijinden.files.printings import split_set
from sim.messages import Message, _


class IjindenPool(CardPool):
    def is_code(self, text: str) -> bool:
        return codes.find_code(text) is not None

    def read_code(self, text: str, source: str) -> DeckList:
        ids = {number: card for card in self.cards if (number := self._number(card))}
        return codes.read_code(codes.find_code(text) or "", ids, source)

    def write_code(self, main: Sequence[str], side: Sequence[str]) -> str | None:
        if not all(map(self._number, [*main, *side])):
            return None
        return codes.write_code(map(self._number, main), map(self._number, side))

    def remark_on_broken_code(self, text: str) -> Message | None:
        if re.fullmatch(r"[BC][\w-]{12,}", text):
            return _("If it is a deck code, it is cut short.")
        return None

    def _number(self, card_id: str) -> int:
        """A card that no deck code can name has the number 0."""
        return getattr(self.cards.get(card_id), "number", 0)

    def _matches(self, text: str) -> Sequence[Match]:
        if not self._named(text) and (in_set := split_set(text)):
            name, id_starts = in_set
            return [card for card in self._named(name) if card.id.startswith(id_starts)]
        return super()._matches(text)
