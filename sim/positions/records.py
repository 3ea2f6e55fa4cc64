"""These frozen records hold what is given. They convert to JSON, as part of a specification."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

UNKNOWN = "?"
"""This stands for a card that is dealt anew in each game."""
GONE = "gone"
"""This stands for a card that an effect knew, and that has left for where nobody can see it."""
FORMER = "former "
"""Before a label, this means the card as it was before it last moved."""

HAND, TOP, BOTTOM = "hand", "top", "bottom"
"""These piles are in every game."""

Phase = Literal["start", "main"]


class Placed(Struct, frozen=True, omit_defaults=True):
    """This is one card of a pile, or several alike."""

    card: str
    count: int = 1
    facts: dict[str, Any] = {}


class Player(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    """What the rest of the position calls the player."""
    decks: tuple[int, ...]
    """The positions of the decks that may take this seat. Only a field has several."""
    piles: dict[str, tuple[Placed, ...]] = {}
    facts: dict[str, Any] = {}


class Name(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """This is what an ability remembers under one name, such as "it" or "X"."""

    name: str
    cards: tuple[str, ...] = ()
    value: int | str = 0


class Lasting(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """This is an effect that outlasts the ability that made it, or a delayed trigger."""

    card: str
    """The card on which the effect is written."""
    text: str = ""
    part: int = 0
    """Which of the text's changes is meant, from 1. 0 means them all."""
    amount: int | None = None
    """The number that the text's amount came to."""
    as_long_as: str = ""
    on: tuple[str, ...] = ()
    until: str = ""
    controller: str = ""
    source: str = GONE
    names: tuple[Name, ...] = ()
    since: int = 0


class Given(Struct, frozen=True, kw_only=True, omit_defaults=True):
    players: tuple[Player, ...]
    turn: int = 0
    """0 means that the game is dealt as usual, around the cards that the players fix."""
    active: str = ""
    """The player whose turn it is, or who goes first. Without one, a deal's players alternate."""
    phase: Phase = "main"
    facts: dict[str, Any] = {}
    unowned: tuple[Placed, ...] | None = None
    """The permanents that are nobody's."""
    effects: tuple[Lasting, ...] = ()
    moves: tuple[str, ...] = ()
    """The first choices, by name. In a deal they are those of the first of `players`."""

    def player_of(self, deck: int) -> Player | None:
        return next((player for player in self.players if deck in player.decks), None)

    def placed_cards(self, deck: int) -> Counter[str]:
        """Counts the copies of a deck's cards that have a place, by id."""
        owner, placed = self.player_of(deck), Counter[str]()
        for player in self.players:
            for each in (each for pile in player.piles.values() for each in pile):
                is_own = owner and each.facts.get("owner", player.name) == owner.name
                placed[each.card] += each.count if is_own and not each.facts.get("token") else 0
        return placed

    def makers(self, cards: Iterable[str]) -> list[str]:
        """Returns those of the ids whose token, face or effect is here, in a list or not."""
        placed = [each for p in self.players for pile in p.piles.values() for each in pile]
        names = {name for each in placed for name in (each.card, each.facts.get("counts_as", ""))}
        names |= {effect.card for effect in self.effects}
        return [c for c in cards if c in names or any(n.endswith(f" of {c}") for n in names)]

    def reseated(self, decks: Sequence[int]) -> "Given":
        """Returns what is given once only these decks are left, in this order. An enemy stays."""

        def moved(player: Player) -> Player:
            seats = [seat for seat, deck in enumerate(decks) if deck in player.decks]
            return replace(player, decks=(*seats, *(deck for deck in player.decks if deck < 0)))

        return replace(self, players=tuple(map(moved, self.players)))
