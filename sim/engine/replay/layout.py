"""A layout says where a game's cards lie on the table, and what each of them shows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Set
from functools import partial
from typing import TYPE_CHECKING

from sim.engine.replay.scene import Area, Face, Gauge, Look, Panel, Piece, Scene
from sim.engine.terms import (
    BATTLEFIELD,
    DECK,
    GAME_ZONE,
    GRAVEYARD,
    HAND,
    NOBODY,
    POWER,
    STACK,
    TOUGHNESS,
)
from sim.messages import _, capitalised, label

if TYPE_CHECKING:
    from sim.engine.cards import Card, Definition
    from sim.engine.spec import CardSpec
    from sim.engine.state import State

Number = Callable[[int], int]
"""A function from a characteristic, such as `POWER`, to one card's value for it."""


class Layout:
    """This plain layout shows each player's zones. A game replaces the parts that it can better.

    It reads a copy of the game, so nothing that it asks can change play.
    """

    def __init__(self, state: State) -> None:
        self.state = state
        self._involved: Set[int] = frozenset()
        """The indices of the cards that the latest move was about."""
        self._faces: dict[Definition, Face] = {}

    def look_at(self, game: State) -> None:
        self.state.copy_from(game)
        self.state.decider = NOBODY

    def picture(self, involved: Set[int]) -> Scene:
        """Returns the position that it last looked at, with these cards marked."""
        self._involved = involved
        self.state.steps = 0  # looking counts as work, of which the game may have none to spare
        self.state.work.set(0)
        return self.scene()

    def face_of(self, card: Card) -> Face:
        definition = self.shown_as(card)
        if definition not in self._faces:
            self._faces[definition] = self.face(definition)
        return self._faces[definition]

    # What a game may replace.

    def scene(self) -> Scene:
        state = self.state
        far = [self.panel(seat) for seat in range(state.seats) if state.team(seat)]
        near = [self.panel(seat) for seat in range(state.seats) if not state.team(seat)]
        return tuple(far), tuple(near)

    def panel(self, seat: int) -> Panel:
        state, side = self.state, self.state.team(seat)
        title = state.name(state.cards[seat])
        return Panel(title, side, tuple(self.gauges(seat)), tuple(self.rows(seat)), side != 0)

    def gauges(self, seat: int) -> Iterable[Gauge]:
        yield Gauge(_("Damage taken"), self.state.cards[seat].damage)
        yield from self.piles(seat, *range(GAME_ZONE, len(self.state.zone_names)))

    def rows(self, seat: int) -> Iterable[tuple[Area, ...]]:
        yield (self.field(self.zone_name(BATTLEFIELD), self.cards(seat, BATTLEFIELD)),)
        yield self.hand(seat)

    def face(self, definition: Definition) -> Face:
        """Returns what is printed on a card. It is asked once for each."""
        spec = self.spec_of(definition)
        texts = spec.abilities if spec else [ability.text for ability in definition.abilities]
        figures = self.figures(lambda stat: definition.stats[stat], 0)
        return Face(definition.name, figures, tuple(filter(None, dict.fromkeys(texts))))

    def shown_as(self, card: Card) -> Definition:
        """A spectator sees through the back of a card."""
        return card.printed

    def figures(self, number: Number, damage: int) -> str:
        """Returns a card's numbers, from its characteristics and the damage that it has taken."""
        power, toughness = number(POWER), number(TOUGHNESS)
        if toughness:
            return f"{power}/{toughness - damage}"
        return str(power) if power else ""

    def notes(self, card: Card) -> Iterable[str]:
        state = self.state
        if card.host != NOBODY:
            yield _("on {card}", card=self.shown_as(state.cards[card.host]).name)
        if card.blocks != NOBODY:
            yield _("blocks {card}", card=self.shown_as(state.cards[card.blocks]).name)
        for kind, count in card.counters.items():
            yield _("{count} {counter}", count=count, counter=kind)

    # The parts that a game builds with.

    def cards(self, seat: int, zone: int) -> list[Card]:
        return self.state.zone(seat, zone).to_list()

    def zone_name(self, zone: int) -> str:
        return capitalised(label(self.state.zone_names[zone]))

    def spec_of(self, definition: Definition) -> CardSpec | None:
        """Returns the card as its file has it. A token or a second face has no such entry."""
        spec = self.state.setup.cards.get(definition.id)
        return spec if spec and spec.name == definition.name else None

    def piece(self, card: Card, is_small: bool = False) -> Piece:
        face = self.face_of(card)
        figures = face.figures
        if card.zone == BATTLEFIELD and not card.face_down:
            figures = self.figures(partial(self.state.number, card), card.damage)
        looks: dict[Look, bool] = {
            "small": is_small,
            "tapped": card.tapped,
            "face-down": card.face_down,
            "attacking": card.attacking,
            "blocking": card.blocks != NOBODY,
            "hurt": card.damage > 0,
            "involved": card.index in self._involved,
        }
        shown = tuple(look for look, holds in looks.items() if holds)
        return Piece(face, figures, tuple(self.notes(card)), shown)

    def stacked(self, cards: Iterable[Card], is_small: bool = False) -> tuple[Piece, ...]:
        """Returns a piece for each set of cards that look alike."""
        counts = Counter(self.piece(card, is_small) for card in cards)
        return tuple(piece._replace(copies=count) for piece, count in counts.items())

    def field(self, name: str, cards: Iterable[Card]) -> Area:
        return Area(name, self.stacked(cards))

    def strip(self, name: str, cards: Iterable[Card]) -> Area:
        return Area(name, self.stacked(cards, is_small=True), "strip")

    def hand(self, seat: int) -> tuple[Area, ...]:
        """Returns the hand, and beside it any card that is being played."""
        hand = self.strip(_("In hand"), self.cards(seat, HAND))
        waiting = self.cards(seat, STACK)
        return (hand, self.strip(_("Being played"), waiting)) if waiting else (hand,)

    def piles(self, seat: int, *others: int) -> Iterable[Gauge]:
        """Counts the deck, the graveyard, and each of the other zones that holds a card."""
        yield Gauge(self.zone_name(DECK), self.state.zone(seat, DECK).size)
        for zone in (GRAVEYARD, *others):
            cards = self.cards(seat, zone)
            if cards or zone == GRAVEYARD:
                yield Gauge(self.zone_name(zone), len(cards), pieces=self.stacked(cards, True))
