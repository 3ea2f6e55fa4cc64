"""A frozen specification, with a seed, settles every one of a study's games."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from sim.engine.spec import CardSpec, Deck, Options
from sim.positions.records import Given
from sim.registry import load_game

ENEMY = -1
"""The enemy's position, wherever a deck goes by its position from 0."""

FIELD = "field"


class Seating(Struct, frozen=True):
    """A seating is one table at which some of the games are played."""

    name: str
    decks: tuple[int, ...]
    """A position in `Spec.decks` for each player."""
    share: float


class CardSet(Struct, frozen=True):
    copies: dict[str, int]
    needs_all: bool
    """Whether every card is wanted in that many copies, or any one of them."""


class Followed(Struct, frozen=True):
    """This asks for counts of what one deck draws and plays in its own first turns."""

    deck: int
    turns: int
    sets: tuple[CardSet, ...] = ()


class Spec(Struct, frozen=True, kw_only=True):
    game: str
    options: Options
    decks: tuple[Deck, ...]
    agents: tuple[str, ...]
    """The name of the agent for each deck."""
    cards: dict[str, CardSpec]
    """Every card in play, and every card that a knob has changed, by id."""
    enemy: Deck | None = None
    shares: tuple[float, ...] = ()
    """In a duel against a field, the share of each deck after the first."""
    players: int | None = None
    """The size of a team, in a co-operative game. None seats every deck."""
    given: Given | UnsetType = UNSET
    followed: Followed | UnsetType = UNSET
    weights: str | UnsetType = UNSET
    """The digest of what the players learned in practice. These three are stored only if set."""

    def deck(self, position: int) -> Deck:
        return self.enemy if position == ENEMY and self.enemy else self.decks[position]

    def all_decks(self) -> list[Deck]:
        return [*self.decks, self.enemy] if self.enemy else list(self.decks)

    def positions(self) -> list[int]:
        return [*range(len(self.decks)), *([ENEMY] if self.enemy else [])]

    def with_deck(self, position: int, deck: Deck) -> "Spec":
        if position == ENEMY and self.enemy:
            return replace(self, enemy=deck)
        return replace(self, decks=(*self.decks[:position], deck, *self.decks[position + 1 :]))

    def placed_cards(self, position: int) -> Counter[str]:
        """Counts the copies of a deck's cards that `given` puts somewhere, by id."""
        return Counter() if self.given is UNSET else self.given.placed_cards(position)

    def seating_only(self, positions: Sequence[int]) -> "Spec":
        """Returns the specification of these decks alone, in this order."""
        return replace(
            self,
            decks=tuple(self.decks[i] for i in positions),
            agents=tuple(self.agents[i] for i in positions),
            players=None,
            given=UNSET if self.given is UNSET else self.given.reseated(positions),
        )

    def team_size(self) -> int:
        return self.players or len(self.decks)

    def sides(self) -> tuple[str, str]:
        """Returns the two sides' names, which differ."""
        rules = load_game(self.game).enemy
        if rules and self.enemy:
            first, second = distinct([rules.team_name, self.enemy.name])
        else:
            first, second = distinct(
                [self.decks[0].name, FIELD if self.shares else self.decks[1].name]
            )
        return first, second

    def seatings(self) -> list[Seating]:
        names = distinct(deck.name for deck in self.decks)
        if self.enemy:
            teams = list(combinations(range(len(names)), self.team_size()))
            return [
                Seating(" + ".join(names[i] for i in team), team, 1 / len(teams)) for team in teams
            ]
        shares = self.shares or (1.0,)
        return [Seating(names[i], (0, i), share / sum(shares)) for i, share in enumerate(shares, 1)]

    def encode(self) -> bytes:
        return msgspec.json.encode(self, order="deterministic")


def decode_spec(text: bytes) -> Spec:
    """Undoes `Spec.encode`. Only the game knows the types of its options and cards."""
    fields: dict[str, Any] = msgspec.json.decode(text)
    game = load_game(fields["game"])
    plain = msgspec.convert({**fields, "options": {}, "cards": {}}, Spec)
    return replace(
        plain,
        options=msgspec.convert(fields["options"], game.options),
        cards={key: msgspec.convert(card, game.card_type) for key, card in fields["cards"].items()},
    )


def card_ids(decks: Iterable[Deck]) -> list[str]:
    return [card for deck in decks for card in (*deck.cards, *deck.side, deck.leader) if card]


def distinct(names: Iterable[str]) -> list[str]:
    """Returns the names, with `#2`, `#3`... after those that repeat."""
    result: list[str] = []
    for name in names:
        candidate, copy = name, 1
        while candidate in result:
            copy += 1
            candidate = f"{name}#{copy}"
        result.append(candidate)
    return result
