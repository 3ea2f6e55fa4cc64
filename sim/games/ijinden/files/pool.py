"""An Ijinden list may be a deck code, and may put a set after a name."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sim.engine.spec import CardSpec
from sim.formats.decklist import DeckList
from sim.formats.pool import CardPool, Match
from sim.formats.search import Facets
from sim.games.ijinden.files import codes
from sim.games.ijinden.files.printings import set_names, split_set
from sim.games.ijinden.spec import IjindenCardSpec
from sim.messages import Message, _
from sim.notation.dialect import Dialect


class IjindenPool(CardPool):
    def english(self) -> Dialect:
        from sim.games.ijinden.files.english import IjindenEnglish

        return IjindenEnglish(self.game)

    def synonyms(self) -> list[list[str]]:
        keywords: dict[object, list[str]] = {}
        for word in self.game.vocabulary.words():
            if word.category in ("keyword", "label") and word.build:
                keywords.setdefault(word.build(), []).extend(word.form.split("|"))
        others = [
            ["attack +", "アタック"],
            ["block +", "ブロック"],
            ["equips", "装備"],
            ["magic", "魔導"],
        ]
        return [*keywords.values(), *others, ["legacy", "遺業能力"]]

    def facets(self, card: CardSpec) -> Facets:
        """What a card costs is its level, unless it has a magic cost."""
        assert isinstance(card, IjindenCardSpec)
        facets = super().facets(card)
        cost = card.cost if card.type == "mahou" else card.level
        return replace(facets, cost=cost, sets=[*facets.sets, *set_names(card.id)])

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
