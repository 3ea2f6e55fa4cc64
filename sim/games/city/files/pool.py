"""A City Defense list is a Magic list with a mayor."""

from collections.abc import Collection
from zlib import crc32

from sim.engine.spec import CardSpec
from sim.formats.decklist import DeckList
from sim.games.city.files.mayors import Leaders, keep_one_leader, read_layout
from sim.magic.data.pool import MagicPool
from sim.magic.data.rows import Row
from sim.magic.spec import MagicCardSpec
from sim.messages import _
from sim.notation.dialect import Dialect

MOST_ON_OFFER = 150
"""A search cannot tell more creatures apart, and each has to be compiled."""


class CityPool(MagicPool):
    has_leaders = True

    def english(self) -> Dialect:
        from sim.games.city.files.english import HostEnglish

        return HostEnglish(self.game)

    def find_leader(self, written: DeckList, preferred: Collection[str]) -> None:
        leaders = Leaders(self.can_lead, self.can_lead_alone, preferred)
        read_layout(written, self.cards, leaders)
        keep_one_leader(written, leaders)

    def on_offer(self, leader: CardSpec | None) -> list[CardSpec]:
        """Of the card data, only the creatures that share a type with the mayor are offered."""
        written = super().on_offer(leader)
        if not isinstance(leader, MagicCardSpec):
            return written
        rows = {
            r.id: r for store in reversed(self.stores) for r in store.rows() if _suits(r, leader)
        }
        if len(rows) > MOST_ON_OFFER:
            self._warn(
                _(
                    "The card data has {count:,} creatures that suit {mayor}, and {most} of them "
                    "are tried, picked at random. To choose them yourself, give a --pool.",
                    count=len(rows),
                    mayor=leader.name,
                    most=MOST_ON_OFFER,
                )
            )
        picked = sorted(rows, key=lambda name: crc32(name.encode()))[:MOST_ON_OFFER]
        return list(dict.fromkeys([*written, *(self._card(rows[name]) for name in picked)]))

    def can_lead(self, card: CardSpec) -> bool:
        return "legendary" in getattr(card, "supertypes", ())

    def can_lead_alone(self, card: CardSpec) -> bool:
        return self.can_lead(card) and "creature" in getattr(card, "types", ())


def _suits(row: Row, mayor: MagicCardSpec) -> bool:
    words = row.faces[0].type_line.split()
    return (
        row.kind == "card"
        and not row.novelty
        and "Creature" in words
        and not set(mayor.subtypes).isdisjoint(words)
        and set(row.color_identity) <= set(mayor.color_identity)
    )
