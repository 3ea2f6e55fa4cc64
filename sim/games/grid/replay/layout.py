"""The two fields face each other, with the first seat at the bottom."""

from collections.abc import Iterable

from sim.engine.cards import Card, Definition
from sim.engine.replay.layout import Layout, Number
from sim.engine.replay.scene import Area, Face, Gauge
from sim.engine.terms import COLORS, POWER, TOUGHNESS, TYPES
from sim.games.grid import terms
from sim.games.grid.rules.squares import square_name
from sim.games.grid.rules.state import Grid
from sim.messages import _

_KINDS = {
    terms.CREATURE: _("Creature (power/toughness/reach)"),
    terms.OBJECT: _("Object"),
    terms.LAND: _("Land"),
    terms.CHANT: _("Chant"),
    terms.RITUAL: _("Ritual"),
}


class GridLayout(Layout):
    state: Grid

    def gauges(self, seat: int) -> Iterable[Gauge]:
        game = self.state
        yield Gauge(_("Life"), game.life(seat), game.starting_life)
        yield Gauge(_("Mana"), game.mana(seat, terms.ANY_COLOR))
        yield from self.piles(seat)

    def rows(self, seat: int) -> Iterable[tuple[Area, ...]]:
        lines = (0, 1, 2) if seat == 0 else (2, 1, 0)  # one player's left is the other's right
        for area in range(3):
            yield tuple(self._square(seat, 3 * area + line) for line in lines)
        yield self.hand(seat)

    def _square(self, seat: int, square: int) -> Area:
        field = self.state.field(seat)
        pieces = tuple(
            self.piece(layer.at(square), is_small=layer is not field.units)
            for layer in (field.units, field.spells, field.lands)
            if layer.holds(square)
        )
        return Area(square_name(seat, square), pieces, "square")

    def face(self, definition: Definition) -> Face:
        stats = definition.stats
        kind = next((name for bit, name in _KINDS.items() if stats[TYPES] & bit), "")
        colors = tuple(name for name, bit in terms.COLOR_BITS.items() if stats[COLORS] & bit)
        cost = "" if stats[TYPES] & terms.LAND else _("Cost {cost}", cost=stats[terms.COST])
        return super().face(definition)._replace(kind=kind, cost=cost, colors=colors)

    def figures(self, number: Number, damage: int) -> str:
        """The game's own toughness is what damage has left of it."""
        if number(TYPES) & terms.CREATURE:
            return f"{number(POWER)}/{number(TOUGHNESS)}/{number(terms.REACH)}"
        return f"-/{number(TOUGHNESS)}/-" if number(TYPES) & terms.OBJECT else ""

    def notes(self, card: Card) -> Iterable[str]:
        if card.attachments:  # the cards that are stacked on a land
            yield f"+{card.attachments}"
        yield from super().notes(card)
