"""These records hold what each card adds."""

from collections.abc import Sequence

from msgspec import Struct

from sim.runner.figures.encoding import Inline, Listed, Main
from sim.runner.figures.records import Common, Tempo


class Tracked(Struct):
    """Deck trackers show these. They describe the games, and are no measure of cause."""

    drawn: float
    win_rate_when_drawn: float
    played: float
    """This and the next are NaN where no card at all was recorded as played."""
    plays_per_game: float


class Card(Struct):
    card: str
    name: str
    copies: int
    impact: Main
    """It is the figure with the card, minus that with a blank in its place."""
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
    """A stand-in plays for these cards, so the worth would not be theirs."""
    tempo: Tempo
    common: Inline[Common]
