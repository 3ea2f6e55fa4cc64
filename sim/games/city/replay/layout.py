"""The boss and its horde stand across the table from the city and its mayors."""

from collections.abc import Iterable

from sim.engine.cards import Card, Definition
from sim.engine.replay.layout import Layout, Number
from sim.engine.replay.scene import Face, Gauge, Panel, Scene
from sim.engine.terms import BATTLEFIELD, COLORS, HAND, KEYWORDS, POWER, STACK, TOUGHNESS, TYPES
from sim.games.city.rules.state import City
from sim.games.city.terms import CITY, HORDE
from sim.magic import terms
from sim.magic.spec import MagicCardSpec
from sim.messages import _, joined

_COLORS = [str(name) for name in terms.COLOR_NAMES]
"""They are plain text, since a page paints them and does not show them."""


class CityLayout(Layout):
    state: City

    def scene(self) -> Scene:
        game = self.state
        life = Gauge(_("Life"), max(game.city_life, 0), game.starting_life)
        citizens = Gauge(_("Citizens"), game.citizens(), game.starting_life)
        city = Panel(_("The city"), CITY, (life, citizens))
        return (self._enemy(),), (city,), tuple(map(self._mayor, range(game.enemy)))

    def _enemy(self) -> Panel:
        game, seat = self.state, self.state.enemy
        boss = [card for card in self.cards(seat, BATTLEFIELD) if card.index == game.boss]
        horde, others, lands = self._permanents(seat)
        revealed = [card for card in map(game.find, game.to_cast.to_list()) if card]
        behind = (
            self.strip(_("Boss"), boss),
            self.strip(_("Other permanents"), others + lands),
            self.strip(_("Being played"), self.cards(seat, STACK) + revealed),
            self.strip(_("In hand"), self.cards(seat, HAND)),
        )
        gauges = (
            Gauge(_("Boss HP"), max(game.boss_hp, 0), game.starting_hp),
            Gauge(_("Creatures"), len(horde)),
            *self.piles(seat, terms.EXILE),
        )
        rows = (self.field(_("Horde"), horde),), tuple(area for area in behind if area.pieces)
        return Panel(game.name(game.cards[seat]), HORDE, gauges, rows, is_far=True)

    def _mayor(self, seat: int) -> Panel:
        game = self.state
        creatures, others, lands = self._permanents(seat)
        title = game.name(game.cards[seat])
        if game.active == game.enemy and game.defender == seat:
            title = _("{player} (under attack)", player=title)
        aside = (
            self.strip(_("Other permanents"), others),
            self.strip(_("Mayor"), self.cards(seat, terms.COMMAND)),
        )
        rows = (
            (self.field(_("Creatures"), creatures),),
            tuple(area for area in aside if area.pieces),
            (self.strip(_("Lands"), lands),),
            self.hand(seat),
        )
        gauges = tuple(self.piles(seat, terms.EXILE, terms.REMOVED))
        return Panel(title, CITY, gauges, tuple(filter(None, rows)))

    def _permanents(self, seat: int) -> tuple[list[Card], list[Card], list[Card]]:
        """Returns a seat's creatures, its other permanents and its lands. The boss is in none."""
        creatures: list[Card] = []
        others: list[Card] = []
        lands: list[Card] = []
        for card in self.cards(seat, BATTLEFIELD):
            types = self.state.number(card, TYPES)
            if card.index != self.state.boss:
                noncreatures = lands if types & terms.LAND else others
                (creatures if types & terms.CREATURE else noncreatures).append(card)
        return creatures, others, lands

    def shown_as(self, card: Card) -> Definition:
        """A copy or a second face is shown as what it has become."""
        return card.printed if card.face_down else card.definition

    def face(self, definition: Definition) -> Face:
        face, stats, spec = super().face(definition), definition.stats, self.spec_of(definition)
        colors = tuple(name for n, name in enumerate(_COLORS) if stats[COLORS] >> n & 1)
        if isinstance(spec, MagicCardSpec):
            return face._replace(kind=spec.type, cost=spec.cost, colors=colors)
        types = [name.title() for name, bit in terms.TYPE_BITS.items() if stats[TYPES] & bit]
        return face._replace(kind=joined([*types, *sorted(definition.tags)], " "), colors=colors)

    def figures(self, number: Number, damage: int) -> str:
        return f"{number(POWER)}/{number(TOUGHNESS)}" if number(TYPES) & terms.CREATURE else ""

    def notes(self, card: Card) -> Iterable[str]:
        if card.zone != BATTLEFIELD:
            return
        if card.damage:
            yield _("{amount} damage", amount=card.damage)
        if gained := self.state.keywords(card) & ~card.definition.stats[KEYWORDS]:
            yield from (name for name, bit in terms.KEYWORD_BITS.items() if gained & bit)
        yield from super().notes(card)
