"""The grid's cards are typed in its own English, and found by its rule book's keywords."""

from dataclasses import replace

from sim.engine.spec import CardSpec
from sim.formats.pool import CardPool
from sim.formats.search import Facets
from sim.games.grid.spec import GridCardSpec
from sim.notation.dialect import Dialect

_KINDS = {"creature": "unit", "object": "unit", "chant": "spell", "ritual": "spell", "land": "land"}


class GridPool(CardPool):
    def english(self) -> Dialect:
        from sim.games.grid.files.english import GridEnglish

        return GridEnglish(self.game)

    def synonyms(self) -> list[list[str]]:
        return [["regenerate", "再生"], ["block", "ブロック"], ["counter", "反撃"]]

    def facets(self, card: CardSpec) -> Facets:
        assert isinstance(card, GridCardSpec)
        facets = super().facets(card)
        return replace(facets, types=[*facets.types, _KINDS[card.type]])
