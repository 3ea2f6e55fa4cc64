"""A position holds the cards, the active abilities, and how far the game has got."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Final, cast, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from sim.engine.cards import Card, Definition, Zone, index_of
from sim.engine.errors import RunawayError
from sim.engine.index import EMPTY_INDEX, AbilityIndex
from sim.engine.markers import NotCopied
from sim.engine.scopes import AbilityInstance, Event
from sim.engine.spec import Setup
from sim.engine.steady import SteadyCache
from sim.engine.streams import DICE, SHUFFLES, RandomStream
from sim.engine.terms import (
    HAND,
    NOBODY,
    PLAYING,
    SEAT,
)
from sim.engine.work import (
    MAX_CARDS,
    WorkCounter,
)

if TYPE_CHECKING:
    from sim.engine.starts import Stacked
    from sim.engine.state import State


@mypyc_attr(allow_interpreted_subclasses=True)
class Position:
    """The first layer of `State` holds what play changes, beside rules that never do.

    It is reset and copied into, and not allocated anew. Card `n` stands for the player in seat `n`.
    """

    def __init__(
        self,
        setup: Setup,
        definitions: Mapping[str, Definition],
        teams: list[int],
        zone_names: list[str],
    ) -> None:
        """`teams` gives each seat's side."""
        self.setup: Final = setup
        self.definitions: Final = definitions
        self.zone_names: NotCopied[list[str]] = zone_names
        self.seats: Final[i64] = len(teams)
        self.teams: Final[NotCopied[vec[i64]]] = vec[i64](teams + [NOBODY])  # seat -1 is nobody's
        self.everyone: Final[i64] = (2 << max(teams)) - 1
        self.turn_limit: NotCopied[i64] = setup.options.turn_limit
        decks = [[definitions[card] for card in deck.cards] for deck in setup.decks]
        ranked = [definitions[card] for card in sorted(definitions)]
        self.lists: NotCopied[list[list[Definition]]] = decks
        self.ranked: NotCopied[list[Definition]] = ranked
        self.ranks: NotCopied[dict[Definition, int]] = {card: n for n, card in enumerate(ranked)}
        self.bits_differ: Final = len({card.bit for card in ranked}) == len(ranked)
        self.players: NotCopied[list[Definition]] = [
            Definition("", deck.name, {}, frozenset(), []) for deck in setup.decks
        ]
        self.private_zones: NotCopied[i64] = 1 << HAND
        """The zones in which a player may look at their own hidden cards."""
        self.remembered: NotCopied[i64] = 0
        self.has_replacements: NotCopied[bool] = False
        for definition in definitions.values():
            self.remembered |= definition.remembers
            self.has_replacements |= definition.has_replacements

        self.cards = vec[Card]()
        self.card_count: i64 = 0
        self.zones_a_seat: Final[i64] = len(zone_names)
        self.zones: Final = vec[Zone]([Zone() for _ in range((len(teams) + 1) * len(zone_names))])
        self.spare: Final = Zone()
        """Cards of tokens that are long gone, for new tokens to use."""
        self.modifiers: Final = AbilityIndex()
        self.triggers: Final = AbilityIndex()
        self.replacements: Final = AbilityIndex()
        self.steady: Final[NotCopied[SteadyCache]] = SteadyCache()
        self.durations: i64 = 0
        self.changed_keywords: i64 = 0
        """The keywords that any modifier has given or taken in this game.

        The rest are as printed.
        """
        self.bystanders_changed = True
        """Whether a card that nobody controls may have changed since a game last cleared this."""
        self.bystanders_differ = False
        """Whether the permanents that nobody controls may differ in definition or modifiers."""
        self.waiting: list[AbilityInstance] = []
        """Triggered abilities, oldest first. When and how they resolve is up to the game."""
        self.used: list[AbilityInstance] = []
        self.history: list[Event] = []
        """This turn's events of the `remembered` kinds."""
        self.shuffles: Final = vec[RandomStream]([RandomStream() for _ in teams])
        self.dice: Final = RandomStream()
        self.stacked: NotCopied[Stacked | None] = None
        """The start that has fixed some cards of the deal, until the set-up is over."""

        self.first: i64 = 0
        self.active: i64 = 0
        self.decider: i64 = NOBODY
        self.turn: i64 = 0
        self.clock: i64 = 0
        self.work: Final = WorkCounter()
        self.status: i64 = PLAYING
        self.winner: i64 = NOBODY
        self.ending: i64 = NOBODY

    def clear(self, key: i64) -> None:
        """Empties the table and seats the players. A game extends this."""
        self.seed(key)
        for zone in self.zones:
            zone.shrink(0)
        self.spare.shrink(0)
        self.modifiers.copy_from(EMPTY_INDEX)
        self.triggers.copy_from(EMPTY_INDEX)
        self.replacements.copy_from(EMPTY_INDEX)
        self.waiting.clear()
        self.used.clear()
        self.history.clear()
        self.card_count = self.durations = self.turn = self.clock = self.changed_keywords = 0
        self.first = self.active = 0
        self.work.set(0)
        self.bystanders_changed = True
        self.bystanders_differ = False
        self.status = PLAYING
        self.decider = self.winner = self.ending = NOBODY
        for seat in range(self.seats):
            self.add_card(self.players[seat], seat, SEAT).seen = self.everyone

    def copy_from(self, other: State) -> None:
        """Takes the position of a state of the same setup. A game extends this."""
        while len(self.cards) < other.card_count:
            self.cards = append(self.cards, self.new_card(len(self.cards)))
        self.card_count = other.card_count
        cards = self.cards
        originals = other.cards
        for index in range(other.card_count):
            cards[index].copy_from(originals[index])
        zones, other_zones = self.zones, other.zones
        for index in range(i64(len(zones))):
            if zones[index].size or other_zones[index].size:
                zones[index].copy_from(other_zones[index], cards)
        self.spare.copy_from(other.spare, self.cards)
        self._copy_abilities(other)
        for seat in range(self.seats):
            self.shuffles[seat].position = other.shuffles[seat].position
        self.dice.position = other.dice.position
        self.first = other.first
        self.active = other.active
        self.decider = other.decider
        self.turn = other.turn
        self.clock = other.clock
        self.work.set(other.work.done)
        self.status = other.status
        self.winner = other.winner
        self.ending = other.ending

    @final
    def _copy_abilities(self, other: State) -> None:
        self.modifiers.copy_from(other.modifiers)
        self.triggers.copy_from(other.triggers)
        self.replacements.copy_from(other.replacements)
        self.durations = other.durations
        self.changed_keywords = other.changed_keywords
        self.bystanders_changed = other.bystanders_changed
        self.bystanders_differ = other.bystanders_differ
        if self.waiting or other.waiting:
            self.waiting = other.waiting.copy()
        if self.used or other.used:
            self.used = other.used.copy()
        if self.history or other.history:
            self.history = other.history.copy()

    def new_card(self, index: i64) -> Card:
        return Card(index)

    @final
    def as_state(self) -> State:
        """Every position is a `State`, and its layers hand it to the rules as one."""
        return cast("State", self)

    @final
    def team(self, seat: i64) -> i64:
        return self.teams[seat]

    @final
    def zone(self, seat: i64, kind: i64) -> Zone:
        return self.zones[(seat + 1) * self.zones_a_seat + kind]

    @final
    def card(self, ref: i64) -> Card:
        """Returns the card of a ref or an index, wherever it is now."""
        index = index_of(ref)
        return self.cards[index]

    @final
    def find(self, ref: i64) -> Card | None:
        """Returns the card of a ref, unless it has moved since."""
        card = self.card(ref)
        return card if card.ref == ref else None

    @final
    def add_card(self, definition: Definition, owner: i64, zone: i64) -> Card:
        """Adds a card that nobody has seen, with no event and without registering its abilities."""
        if self.spare.size:
            card = self.spare.top()
            self.spare.remove(card)
            card.version += 1
        else:
            if self.card_count == len(self.cards):
                self.cards = append(self.cards, self.new_card(self.card_count))
            card = self.cards[self.card_count]
            card.version = 0
            self.card_count += 1
            if self.card_count > MAX_CARDS:
                raise RunawayError
        card.become_new(definition, owner, zone)
        self.zone(owner, zone).add(card)
        return card

    @final
    def seed(self, key: i64) -> None:
        for seat in range(self.seats):
            self.shuffles[seat].seed(key, SHUFFLES, seat)
        self.dice.seed(key, DICE, 0)

    @final
    def tick(self) -> i64:
        self.clock += 1
        return self.clock
