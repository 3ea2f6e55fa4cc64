"""This module holds Ijinden's rule options and the fields of its cards."""

from typing import Annotated, Literal

from msgspec import Meta

from sim.engine.spec import CardSpec, Options, about
from sim.messages import _

Color = Literal["red", "blue", "green", "yellow", "purple"]
Regulation = Literal["recommended", "community-002", "diver-2026"]
Small = Annotated[int, Meta(ge=0, le=100)]


class IjindenOptions(Options, frozen=True, kw_only=True):
    hand_size: Annotated[int, about(_("cards in the opening hand"), ge=0, le=40)] = 6
    guardians: Annotated[int, about(_("guardians dealt at the start"), ge=0, le=40)] = 4
    mulligan: Annotated[bool, about(_("each player may redraw their hand once"))] = True
    first_player_draws: Annotated[bool, about(_("the first player draws on their first turn"))] = (
        False
    )
    second_player_draws: Annotated[
        int, about(_("cards that the second player draws on their first turn"), ge=0, le=40)
    ] = 1
    regulation: Annotated[
        Literal["none", Regulation], about(_("the ban and limit list that decks must obey"))
    ] = "none"


class IjindenCardSpec(CardSpec, frozen=True, kw_only=True):
    type: Literal["ijin", "haikei", "mahou", "maryoku"]
    color: Color | tuple[Color, ...] = ()
    level: Small = 0
    power: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    cost: Small = 0
    """A Mahou's magic cost."""
    traits: tuple[str, ...] = ()
    legacy: str = ""
    any_copies: bool = False
    banned_in: tuple[Regulation, ...] = ()
    limited_in: tuple[Regulation, ...] = ()
    """The regulations that allow only two copies."""
    number: Annotated[int, Meta(ge=0)] = 0
    """The card's number in deck codes, or 0."""

    filing_fields = ("aliases", "number")
    worded_fields = ("legacy",)

    @property
    def needed_fields(self) -> tuple[str, ...]:
        return {"ijin": ("level", "power"), "mahou": ("level", "cost")}.get(self.type, ("level",))

    @property
    def colors(self) -> tuple[Color, ...]:
        return (self.color,) if isinstance(self.color, str) else self.color
