"""These records hold when a deck's cards come, its mana, and each card's worth at the start."""

from collections.abc import Sequence

from msgspec import Struct

from sim.analysis.scores import Estimate
from sim.runner.figures.encoding import Inline, Listed, Main, Rows
from sim.runner.figures.records import Common


class Timing(Struct, kw_only=True):
    """Each list has a share of the games for each of the deck's own turns, from 1."""

    drawn_by: Sequence[float]
    in_play_by: Sequence[float]
    drawn_by_first: Sequence[float] = ()
    drawn_by_second: Sequence[float] = ()


class Worth(Struct):
    """Each figure is the win rate with the card dealt into the hand, minus that with any hand."""

    worth: Main
    significant: bool


class WorthBySeat(Struct):
    worth_first: Estimate
    worth_second: Estimate


class Card(Struct, kw_only=True):
    id: str
    name: str
    copies: int
    timing: Inline[Timing]
    measured: Inline[Worth | None] = None
    by_seat: Inline[WorthBySeat | None] = None


class Cards(Struct, kw_only=True):
    """These are the cards of one `--all-of` or `--any-of`."""

    cards: str
    needs_all: bool
    timing: Inline[Timing]


class Leader(Struct):
    name: str
    in_play_by: Sequence[float]


class CardTurn(Struct):
    id: str
    name: str
    turn: int
    drawn: Estimate
    in_play: Estimate


class Mana(Struct, kw_only=True):
    """The shares are of the `games` in which the deck finished this turn, mulligans and all."""

    turn: int
    games: int
    stumbles: Main
    short: float
    no_color: float
    stumbles_without_mulligans: float


class Result(Struct, kw_only=True):
    deck: str
    side: str
    pairs: int
    win_rate: Estimate
    win_rate_without_mulligans: Estimate
    mulligans: Estimate
    """The share of the games in which the first hand went back."""
    cards: Listed[Card]
    sets: Listed[Cards] = ()
    leader: Leader | None = None
    by_turn: Rows[CardTurn]
    mana: Listed[Mana] = ()
    not_measured: Sequence[str] = ()
    """A stand-in plays for these cards, or `--given` has placed every copy."""
    common: Inline[Common]
