"""Each player has a battlefield in front, with the guardians and the mana zone behind it."""

from collections.abc import Iterable

from sim.engine.cards import Card, Definition
from sim.engine.replay.layout import Layout, Number
from sim.engine.replay.scene import Area, Face, Gauge
from sim.engine.terms import BATTLEFIELD, COLORS, POWER, TYPES
from sim.games.ijinden import terms
from sim.games.ijinden.rules.cards import ijinden_card
from sim.games.ijinden.rules.state import Ijinden
from sim.games.ijinden.spec import IjindenCardSpec
from sim.messages import _, joined

_KINDS = {
    terms.IJIN: _("Ijin card"),
    terms.HAIKEI: _("Haikei card"),
    terms.MAHOU: _("Mahou card"),
    terms.MARYOKU: _("Maryoku card"),
}


class IjindenLayout(Layout):
    state: Ijinden

    def gauges(self, seat: int) -> Iterable[Gauge]:
        game = self.state
        yield Gauge(_("Guardians"), game.guardians(seat), game.starting_guardians)
        yield Gauge(_("Mana level"), game.mana_level(seat))
        yield from self.piles(seat)

    def rows(self, seat: int) -> Iterable[tuple[Area, ...]]:
        cards = self.cards(seat, BATTLEFIELD)
        face_up = [card for card in cards if not card.face_down]
        face_up.sort(key=lambda card: not self.state.is_ijin(card))
        yield (self.field(self.zone_name(BATTLEFIELD), face_up),)
        yield (
            self.strip(_("Guardians"), [card for card in cards if card.face_down]),
            self.strip(self.zone_name(terms.MANA), self.cards(seat, terms.MANA)),
        )
        yield self.hand(seat)

    def face(self, definition: Definition) -> Face:
        face, stats, spec = super().face(definition), definition.stats, self.spec_of(definition)
        kinds = [name for bit, name in _KINDS.items() if stats[TYPES] & bit]
        colors = tuple(name for name, bit in terms.COLOR_BITS.items() if stats[COLORS] & bit)
        cost = _("Level {level}", level=stats[terms.LEVEL])
        if stats[TYPES] & terms.MAHOU:
            cost = _("{level}, magic cost {cost}", level=cost, cost=stats[terms.COST])
        if isinstance(spec, IjindenCardSpec) and spec.legacy:
            face = face._replace(text=(*face.text, _("Legacy: {legacy}", legacy=spec.legacy)))
        kind = joined([*kinds, *sorted(definition.tags)], " · ")
        return face._replace(kind=kind, cost=cost, colors=colors)

    def figures(self, number: Number, damage: int) -> str:
        return str(number(POWER)) if number(TYPES) & terms.IJIN else ""

    def notes(self, card: Card) -> Iterable[str]:
        if ijinden_card(card).destroyed:
            yield _("destroyed")
        yield from super().notes(card)
