"""This module holds the grid game's rule options and the fields of its cards."""

from typing import Annotated, Literal

from msgspec import Meta

from sim.engine.spec import CardSpec, Options, about
from sim.messages import _

Small = Annotated[int, Meta(ge=0, le=100)]

_NUMBERS: dict[str, tuple[str, ...]] = {
    "creature": ("cost", "power", "toughness", "reach"),
    "object": ("cost", "toughness"),
    "land": (),
    "chant": ("cost",),
    "ritual": ("cost",),
}


class GridOptions(Options, frozen=True, kw_only=True):
    life: Annotated[int, about(_("each player's starting life"), ge=1, le=1000)] = 20
    hand_size: Annotated[int, about(_("cards in the opening hand"), ge=0, le=40)] = 7
    copy_limit: Annotated[
        int, about(_("copies of a card in a deck, basic lands apart"), ge=1, le=40)
    ] = 4
    first_player_draws: Annotated[bool, about(_("the first player draws on their first turn"))] = (
        True
    )
    draw_on_death: Annotated[
        bool, about(_("the owner of a creature that dies may draw a card"))
    ] = True
    summoning_sickness: Annotated[
        bool, about(_("a unit cannot move or attack in the turn in which it arrives"))
    ] = False
    objects_guard_line: Annotated[
        bool, about(_("an object in a line stops attacks on its player"))
    ] = True
    shroud_guards_line: Annotated[
        bool, about(_("a unit with Shroud in a line stops attacks on its player"))
    ] = True
    set_cost: Annotated[int, about(_("mana to set a spell"), ge=0, le=20)] = 2
    spells_need_setting: Annotated[bool, about(_("a spell must be set before it is activated"))] = (
        True
    )
    opening_lands: Annotated[
        int, about(_("lands that each player sets from the deck at the start"), ge=0, le=9)
    ] = 0
    land_stacking: Annotated[
        bool, about(_("in place of a land, any card may go on a land, for one more mana"))
    ] = False
    second_player_cards: Annotated[
        int, about(_("extra cards in the second player's opening hand"), ge=0, le=40)
    ] = 0
    second_player_life: Annotated[
        int, about(_("extra life that the second player starts with"), ge=0, le=1000)
    ] = 0
    second_player_lands: Annotated[
        int,
        about(_("extra lands that the second player sets from the deck at the start"), ge=0, le=9),
    ] = 0
    second_player_mana: Annotated[
        int, about(_("extra mana, of any colour, in the second player's first turn"), ge=0, le=20)
    ] = 0


class GridCardSpec(CardSpec, frozen=True, kw_only=True):
    type: Literal["creature", "object", "land", "chant", "ritual"]
    color: Literal["red", "blue", "green", "black", "white"]
    cost: Small = 0
    power: Small = 0
    toughness: Small = 0
    reach: Small = 0
    lasting: bool = False
    """Whether the spell stays on its square once it has been activated."""
    basic: bool = False
    """Whether a deck may have any number of this land."""
    traits: tuple[str, ...] = ()

    @property
    def needed_fields(self) -> tuple[str, ...]:
        return _NUMBERS[self.type]
