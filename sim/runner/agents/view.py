"""A user's agent is shown these plain, frozen copies of what one seat can see."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from types import MappingProxyType
from typing import Any

import msgspec

from sim.engine.actions import GAME_VERB, OPTION, PICK, IntList, card_of, detail_of, verb_of
from sim.engine.cards import Card
from sim.engine.game import Game
from sim.engine.query import value
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, DECK, KEYWORDS, NOBODY, NOWHERE, SEAT
from sim.runner.spec import distinct

_NOTHING: Mapping[str, Any] = MappingProxyType({})


@dataclass(frozen=True, slots=True)
class CardView:
    """This is one card. If the player has not seen its face, `id` and `name` are None."""

    id: str | None = None
    name: str | None = None
    printed: Mapping[str, Any] = field(default_factory=lambda: _NOTHING, repr=False)
    """The card's fields, as in a card file."""
    label: str = ""
    """The card as the names of actions call it, with its square where there is a board."""
    numbers: Mapping[str, int] = field(default_factory=lambda: _NOTHING)
    """A permanent's numbers as they stand now, by their names in the notation."""
    keywords: frozenset[str] = frozenset()
    counters: Mapping[str, int] = field(default_factory=lambda: _NOTHING)
    damage: int = 0
    face_down: bool = False
    tapped: bool = False
    attacking: bool = False
    blocking: bool = False
    controller: int | None = None
    """The position of its controller in the view's `players`. An unseen card of a deck has none."""
    square: str | None = None


@dataclass(frozen=True, slots=True)
class PlayerView:
    name: str
    side: int
    """The position of the player's side in the summary's `sides`. Teammates share one."""
    statistics: Mapping[str, int]
    """The side's columns of the `turns` table, as they stand now."""
    zones: Mapping[str, tuple[CardView, ...]]
    """The player's cards, by the zone's name. The top of the deck is its last card."""


@dataclass(frozen=True, slots=True)
class Action:
    name: str
    """The action as a replay tells it. No two actions of one view have the same name."""
    card: CardView | None
    """The card that the action plays, uses or picks."""
    kind: str = "other"
    """What sort of thing it does, as a word that stays the same from release to release."""
    player: int | None = None
    """The position of the player whom it picks."""
    square: str | None = None
    """The square that it chooses."""
    number: int | None = None
    """The value of X that it chooses, or the mode, from 0."""


@dataclass(frozen=True, slots=True)
class View:
    """This is a decision as its player sees the game. It does not change as play goes on."""

    game: str
    turn: int
    seat: int
    """The deciding player's position in `players`."""
    active: int
    """The position of the player whose turn it is."""
    players: tuple[PlayerView, ...]
    actions: tuple[Action, ...]
    """The legal actions, of which there are at least two."""
    suggestion: Action
    """The action that the heuristic would take."""
    random: Random = field(compare=False, repr=False)
    """A generator seeded for this game and seat.

    With any other, a seed does not reproduce a game.
    """
    source: CardView | None = None
    """The card whose ability, or whose playing, asks the question."""

    @property
    def me(self) -> PlayerView:
        return self.players[self.seat]

    @property
    def opponent(self) -> PlayerView:
        """Returns the other player of a duel, or the enemy."""
        return next(player for player in self.players if player.side != self.me.side)


_UNSEEN = CardView()


class Viewer:
    """This class makes the views of one game.

    Their text is plain English, and never a `Message`.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self._stats = _constants(game, "stat")
        self._keywords = _constants(game, "keyword")
        self._printed: dict[str, Mapping[str, Any]] = {}

    def view(self, state: State, suggested: int, random: Random) -> View:
        """Returns the decider's view, with its actions in the order of `state.options`."""
        options = state.options.to_list()
        names = distinct(str(state.describe(option)) for option in options)
        actions = tuple(self._action(state, *each) for each in zip(options, names, strict=True))
        source = state.card(state.frame.source)
        return View(
            game=self._game.name,
            turn=state.turn,
            seat=state.decider,
            active=state.active,
            players=tuple(self._player(state, seat) for seat in range(state.seats)),
            actions=actions,
            suggestion=actions[options.index(suggested)],
            random=random,
            source=None if source.zone == SEAT else self._card(state, source),
        )

    def onlooker(self, state: State, seat: int) -> View:
        """Returns the view of a seat that has no choice to make, and so no actions."""
        decider, state.decider = state.decider, seat
        try:
            players = tuple(self._player(state, each) for each in range(state.seats))
        finally:
            state.decider = decider
        nothing = Action("", None, "pass")
        return View(
            self._game.name, state.turn, seat, state.active, players, (), nothing, Random(0)
        )

    def number_names(self) -> list[str]:
        """Returns the keys of a permanent's `numbers`."""
        return list(self._stats)

    def _action(self, state: State, option: int, name: str) -> Action:
        verb, card, choices = verb_of(option), state.cards[card_of(option)], self._game.choices
        square = choices.square_chosen(state, option)
        names_a_card = (verb == PICK or verb >= GAME_VERB) and card.zone != SEAT
        return Action(
            name,
            card=self._card(state, card) if names_a_card else None,
            kind=choices.kind(state, option),
            player=card.index if verb == PICK and card.zone == SEAT else None,
            square=square,
            number=detail_of(option) if verb == OPTION else None,
        )

    def _player(self, state: State, seat: int) -> PlayerView:
        row = IntList()
        state.measure(state.team(seat), row)
        statistics = zip((each.name for each in self._game.statistics), row.to_list(), strict=True)
        zones = {
            str(name): tuple([self._card(state, card) for card in state.zone(seat, zone).to_list()])
            for zone, name in enumerate(state.zone_names)
            if zone not in (SEAT, NOWHERE)
        }
        return PlayerView(
            name=state.setup.decks[seat].name,
            side=state.team(seat),
            statistics=MappingProxyType(dict(statistics)),
            zones=MappingProxyType(zones),
        )

    def _card(self, state: State, card: Card) -> CardView:
        known = card.seen >> state.team(state.decider) & 1
        if not known and card.zone == DECK:
            return _UNSEEN
        numbers, keywords = _NOTHING, 0
        if card.zone == BATTLEFIELD:
            numbers = MappingProxyType({n: state.number(card, s) for n, s in self._stats.items()})
            keywords = value(state, card, KEYWORDS)
        return CardView(
            id=card.printed.id if known else None,
            name=str(card.printed.name) if known else None,
            printed=self._fields(state, card.printed.id) if known else _NOTHING,
            label=str(state.name(card)),
            numbers=numbers,
            keywords=frozenset(n for n, bits in self._keywords.items() if keywords & bits == bits),
            counters=MappingProxyType(dict(card.counters)),
            damage=card.damage,
            face_down=card.face_down,
            tapped=card.tapped,
            attacking=card.attacking,
            blocking=card.blocks != NOBODY,
            controller=None if card.controller == NOBODY else card.controller,
            square=self._game.choices.square_of(card),
        )

    def _fields(self, state: State, card: str) -> Mapping[str, Any]:
        if card not in self._printed:
            spec = state.setup.cards.get(card)  # a token that an ability spells out has none
            self._printed[card] = MappingProxyType(msgspec.structs.asdict(spec) if spec else {})
        return self._printed[card]


def _constants(game: Game, category: str) -> dict[str, int]:
    """Returns the number that each plain word of a category stands for, by its first spelling."""
    names: dict[int, str] = {}
    for word in game.vocabulary.words():
        if word.category == category and word.build and "{" not in word.form:
            spelt = " ".join(part.partition("|")[0] for part in word.form.split())
            names.setdefault(word.build(), spelt)
    return {name: number for number, name in names.items() if isinstance(number, int)}
