"""These frozen records describe what to play. They pickle, and they convert to JSON."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from sim.messages import _

Support = Literal["full", "partial", "none"]


def about(description: str, *, ge: float | None = None, le: float | None = None) -> Meta:
    """Describes an option and bounds it. `Meta` takes no `Message`, so the text is made plain."""
    return Meta(description=str(description), ge=ge, le=le)


class Options(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """These are the `rules.*` knobs. Each game adds its own, annotated with `about`."""

    turn_limit: Annotated[
        int, about(_("a game still going after this turn is a timeout"), ge=1, le=10_000)
    ] = 200


class CardSpec(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A card spec is one `[cards.ID]` table of a card file. Each game adds its own fields."""

    id: str
    name: str
    aliases: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    text: str = ""
    """Further abilities, a line each, in the game's English. Reading a file moves them there."""
    unmodelled: tuple[str, ...] = ()
    """What the real card does that `abilities` leaves out."""

    filing_fields: ClassVar[tuple[str, ...]] = ("aliases",)
    """Lists find the card by these, and play never reads them."""
    worded_fields: ClassVar[tuple[str, ...]] = ()
    """Each of these holds a text, in the notation's category of the same name."""

    @property
    def needed_fields(self) -> tuple[str, ...]:
        """Names the fields that a card file must state. Stored cards leave out any default."""
        return ()

    @property
    def support(self) -> Support:
        if not self.unmodelled:
            return "full"
        return "partial" if self.abilities else "none"


class StandIn(Struct, frozen=True, kw_only=True):
    """A stand-in plays for a card that is not modelled. All three fields are ids of cards."""

    card: str
    model: str
    """The modelled card that lends its text."""
    id: str
    """The card that is made of `card` and `model`.

    Every figure of play is counted under this id.
    """


class Deck(Struct, frozen=True, kw_only=True):
    """A deck has a card id for each copy. A shuffle permutes slots, so their order matters."""

    name: str
    cards: tuple[str, ...]
    side: tuple[str, ...] = ()
    leader: str | None = None
    """The card that starts outside the deck, a mayor or a boss. It is not in `cards`."""
    stand_ins: tuple[StandIn, ...] | UnsetType = UNSET
    """The deck's stand-ins. A deck that has none is stored without the field."""

    def stand_ins_by_card(self) -> dict[str, StandIn]:
        """Returns the stand-ins by the id of the real card, which may have left this version."""
        return {} if self.stand_ins is UNSET else {each.card: each for each in self.stand_ins}


class Setup(Struct, frozen=True, kw_only=True):
    """A setup is one table of players: a deck for each seat, with any enemy's last."""

    options: Options
    decks: tuple[Deck, ...]
    cards: Mapping[str, CardSpec]
    """Every card of the decks, and every card that their abilities name, by id."""
