"""A game says in a `PositionRules` what its positions hold, beyond what those of all games do."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from msgspec import Meta

from sim.engine import terms
from sim.engine.abilities import Ability
from sim.engine.cards import Card, Definition
from sim.engine.errors import InputError
from sim.engine.moves import add_counters
from sim.engine.state import State
from sim.messages import _
from sim.positions.records import HAND, Given, Phase

if TYPE_CHECKING:
    from sim.positions.scene import Scene

Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Positive = Annotated[int, Meta(ge=1, le=1_000_000)]


class UnwritableError(InputError):
    """A state holds something for which a position has no words. The message names it."""


@dataclass(frozen=True)
class Fact:
    """A fact is one key of a card, a player or the table. A player goes by the seat's card."""

    name: str
    type: Any
    get: Callable[[Scene, Any], Any]
    """A function that returns the value for the file, or None if it goes without saying."""
    put: Callable[[Scene, Any, Any], object]
    in_play_only: bool = False
    """Whether only a card on the battlefield can have it."""


def plain_fact(
    name: str, type: Any, usual: Any, field: str = "", in_play_only: bool = False
) -> Fact:
    """Returns the fact that is simply a field of the card or of the state."""

    def get(_scene: Scene, holder: Any) -> Any:
        value = getattr(holder, field or name)
        return None if value == usual else value

    def put(_scene: Scene, holder: Any, value: Any) -> None:
        setattr(holder, field or name, value)

    return Fact(name, type, get, put, in_play_only)


def _put_counters(_scene: Scene, card: Card, counters: dict[str, int]) -> None:
    for kind, count in counters.items():
        add_counters(card, kind, count)


COUNTERS = Fact(
    "counters", dict[str, Positive], lambda _scene, card: dict(card.counters) or None, _put_counters
)


class Pile(NamedTuple):
    zone: int
    face_down: bool = False


class PositionRules:
    """The defaults are those of a duel whose players take turns."""

    piles: Mapping[str, Pile] = {
        HAND: Pile(terms.HAND),
        "battlefield": Pile(terms.BATTLEFIELD),
        "graveyard": Pile(terms.GRAVEYARD),
    }
    """The lists of cards that a player has beside the deck, by their keys."""
    face_down_zones: Sequence[int] = ()
    has_copies = False
    """Whether a token, or a permanent, can be a copy of any card."""
    unowned = ""
    """The key of the permanents that are nobody's, in a game that has them."""
    card_facts: Sequence[Fact] = ()
    player_facts: Sequence[Fact] = (COUNTERS,)
    table_facts: Sequence[Fact] = ()
    turn_facts: Sequence[Fact] = ()
    """These tell how far the main phase has got, so a position at a turn's start has none."""
    durations: Mapping[str, int] = {
        "forever": terms.INDEFINITELY,
        "end of turn": terms.THIS_TURN,
        "own next turn": terms.UNTIL_OWN_TURN,
    }
    rule_effects: Mapping[str, Ability] = {}
    """The lasting effects that the rules make, and that are written on no card, by name."""

    def turn(self, state: State) -> int:
        """Returns the number of the turn that is being played, as a replay heads it."""
        return state.turn

    def is_at_main_choice(self, state: State) -> bool:
        """Tells whether the question is what to do in the main phase, with nothing pending."""
        raise NotImplementedError

    def check_writable(self, state: State, phase: Phase) -> None:
        """Raises `UnwritableError` if the state holds what none of the facts can say."""

    def words_for_numbers(self, state: State) -> Mapping[str, Sequence[str]]:
        """Returns, for each name whose number depends on the decks, what each number means."""
        return {}

    def set_turn(self, state: State, turn: int, active: int, phase: Phase) -> None:
        """Makes it a seat's turn, on an empty table."""
        state.turn, state.active = turn, active
        state.first = active if turn % 2 else 1 - active

    def leader_zone(self, state: State, seat: int) -> int:
        """Returns where a deck's leader lies if the position does not place it."""
        return terms.BATTLEFIELD

    def is_leader(self, state: State, card: Card) -> bool:
        return False

    def unowned_token(self) -> Definition:
        raise NotImplementedError

    def resized(self, token: Definition, size: Sequence[int]) -> Definition:
        """Returns a token with another power and toughness, in a game whose tokens can vary."""
        raise InputError(_("no token of this game has a `size` of its own."))

    def arrive(self, scene: Scene, card: Card) -> None:
        """Runs for each card once it is in its pile, before its facts are set."""

    def check_card(self, scene: Scene, card: Card) -> None:
        """Raises `InputError` if the rules could not have left the card as it is."""

    def finish(self, scene: Scene, given: Given) -> None:
        """Runs once all the cards and facts are in, to fill in what goes without saying."""

    def resume(self, state: State, phase: Phase) -> None:
        """Sets the rules going from the turn's start, or from its main phase."""
        raise NotImplementedError
