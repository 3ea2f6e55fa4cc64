from collections.abc import Sequence

from msgspec import Struct

from sim.studies.shared.encoding import Inline, Listed, Main
from sim.studies.shared.games.result import Common, Tempo


class Tracked(Struct):
    """What deck trackers show. It describes the games, and is no measure of cause."""

    drawn: float
    win_rate_when_drawn: float
    played: float
    plays_per_game: float


class Card(Struct):
    card: str
    name: str
    copies: int
    impact: Main
    """With the card, minus with a blank in its place."""
    significant: bool
    per_copy: float
    tracked: Inline[Tracked]


class Base(Struct):
    value: Main


class Result(Struct, kw_only=True):
    metric: str
    deck: str
    side: str
    blank: str
    pairs: int
    base: Base
    cards: Listed[Card]
    not_measured: Sequence[str] = ()
    """The names of the cards that a stand-in plays for, whose worth would not be theirs."""
    tempo: Tempo
    common: Inline[Common]
