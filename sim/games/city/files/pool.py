"""A City Defense list is a Magic list with a mayor."""

from collections.abc import Collection

from sim.engine.spec import CardSpec
from sim.formats.decklist import DeckList
from sim.games.city.files.mayors import Leaders, keep_one_leader, read_layout
from sim.magic.data.pool import MagicPool
from sim.notation.dialect import Dialect


class CityPool(MagicPool):
    has_leaders = True

    def english(self) -> Dialect:
        from sim.games.city.files.english import HostEnglish

        return HostEnglish(self.game)

    def find_leader(self, written: DeckList, preferred: Collection[str]) -> None:
        leaders = Leaders(self.can_lead, self.can_lead_alone, preferred)
        read_layout(written, self.cards, leaders)
        keep_one_leader(written, leaders)

    def can_lead(self, card: CardSpec) -> bool:
        return "legendary" in getattr(card, "supertypes", ())

    def can_lead_alone(self, card: CardSpec) -> bool:
        return self.can_lead(card) and "creature" in getattr(card, "types", ())
