"""These records hold what each card should cost."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct

from sim.analysis.scores import Estimate
from sim.messages import Message
from sim.runner.figures.encoding import Inline, Listed, Main, Table
from sim.runner.figures.records import Common
from sim.studies.shared.search.result import Effort

TOO_STRONG, TOO_WEAK, FAIR, UNDECIDED = "too strong", "too weak", "fair", "undecided"


class Price(Struct, kw_only=True):
    card: str
    name: str
    cost: int
    cost_text: str
    fair_cost: Main
    """It has no value if the cost makes no difference, and an open end beyond the costs tried."""
    suggested: str | None
    """The whole cost that is nearest, as it would be printed."""
    verdict: str
    at_every_cost: bool
    """Whether the verdict holds at the lowest cost, the highest and all between."""
    difference: Estimate
    """The win rate with the card as written, less that with the standard in its slots."""
    cost_effect: Estimate
    """The win rate at the lowest cost, less that at the highest."""
    pairs: int


class AtCost(Struct, kw_only=True):
    card: str
    cost: int
    cost_text: str
    pairs: int
    win_rate: float
    difference: Main
    fresh: bool
    """If not, the search found this cost plainly wrong, and these are its figures."""


class InDeck(Struct, kw_only=True):
    card: str
    deck: str
    copies: int
    replaces: str
    handicap: str | None
    """The knob that was set to make the games close, as `--set` takes it."""
    win_rate: Estimate
    gain: Estimate
    """The deck's own win rate, and what the card as written adds to it."""
    fair_cost: Main


class Card(Struct):
    price: Inline[Price]
    costs: Sequence[AtCost]
    decks: Sequence[InDeck]


class NotPriced(Struct):
    card: str
    name: str
    reason: Message


class Result(Struct, kw_only=True):
    cost_name: str
    against: str | None
    """The name of the card that is the standard, if one is."""
    cards: Sequence[Card]
    """From too strong to too weak. The three tables below hold the same figures, flat."""
    prices: Annotated[Sequence[Price], Table("cards")]
    costs: Annotated[Sequence[AtCost], Table()]
    decks: Annotated[Sequence[InDeck], Table()]
    not_priced: Listed[NotPriced] = ()
    effort: Inline[Effort]
    common: Inline[Common]
