"""This module defines the fields of a Magic card."""

import re
from functools import lru_cache
from typing import Annotated, NamedTuple

from msgspec import Meta

from sim.engine.spec import CardSpec, Support

SUPERTYPES = ("basic", "legendary", "snow", "world")
LAND_COLORS = {"Plains": "W", "Island": "U", "Swamp": "B", "Mountain": "R", "Forest": "G"}
UNPLAYABLE = ("additional cost: the impossible", "when this enters, instead it goes into exile")
"""The abilities of a card that is kept out of play."""

Colors = Annotated[str, Meta(pattern="^[WUBRG]*$")]
Size = Annotated[int, Meta(ge=-100, le=10_000)]


class MagicCardSpec(CardSpec, frozen=True, kw_only=True):
    """This is a Magic card as written.

    Its id is the English name, and aliases hold the Japanese.
    """

    cost: str = ""
    """The mana cost as printed: `{2}{G}{G}`. A card without one cannot be cast for mana."""
    type: str
    """The type line: `Legendary Creature - Elf Druid`, `Token Creature - Zombie`, or `Boss`."""
    color: Colors | None = None
    """The card's colours as letters of WUBRG, where they differ from those of its cost."""
    identity: Colors | None = None
    """The colour identity, where it is more than the card's colours, symbols and land types."""
    power: Size = 0
    toughness: Size = 0
    loyalty: Annotated[int, Meta(ge=0, le=1000)] = 0
    hp: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    """A boss's hit points."""
    any_copies: bool = False
    copy_limit: Annotated[int, Meta(ge=1, le=1000)] = 1
    """The copies that a deck may hold, where the card's own text gives a number."""
    extra_turns: bool = False
    """Whether the card gives extra turns, and so is banned."""
    compiled: bool = False
    """Whether the abilities come from a real card's text, which may say what cannot work here."""
    idle: tuple[str, ...] = ()
    """The lines of the real card that can have no effect in this variant, each with the reason."""

    @property
    def is_withheld(self) -> bool:
        """Returns whether the card is never played, since a line left out may be a drawback."""
        return bool(self.unmodelled) and self.abilities == UNPLAYABLE

    @property
    def support(self) -> Support:
        return "none" if self.is_withheld else super().support

    @property
    def needed_fields(self) -> tuple[str, ...]:
        if "boss" in self.types:
            return ("hp",)
        needed = [] if self.is_token or "land" in self.types else ["cost"]
        if "creature" in self.types or "Vehicle" in self.subtypes:
            needed += [size for size in ("power", "toughness") if not self._defines(size)]
        if "planeswalker" in self.types:
            needed.append("loyalty")
        return tuple(needed)

    @property
    def supertypes(self) -> tuple[str, ...]:
        return _type_line(self.type).supertypes

    @property
    def types(self) -> tuple[str, ...]:
        """Returns the card types in lower case, without the supertypes and `token`."""
        return _type_line(self.type).types

    @property
    def subtypes(self) -> tuple[str, ...]:
        return _type_line(self.type).subtypes

    @property
    def is_token(self) -> bool:
        return _type_line(self.type).is_token

    @property
    def colors(self) -> str:
        return _colors_in(self.cost if self.color is None else self.color)

    @property
    def color_identity(self) -> str:
        if self.identity is not None:
            return _colors_in(self.identity)
        symbols = re.findall(r"\{[^}]*\}", " ".join((self.cost, *self.abilities)))
        lands = [LAND_COLORS.get(subtype, "") for subtype in self.subtypes]
        return _colors_in("".join((self.colors, *symbols, *lands)))

    def _defines(self, size: str) -> bool:
        """Returns whether an ability defines the power or toughness, printed as a star."""
        phrase = re.compile(f"(^|^this has | and )(size|{size}) equal to")
        return any(phrase.search(ability) for ability in self.abilities)


class _TypeLine(NamedTuple):
    supertypes: tuple[str, ...]
    types: tuple[str, ...]
    subtypes: tuple[str, ...]
    is_token: bool


@lru_cache(maxsize=10_000)
def _type_line(text: str) -> _TypeLine:
    before, *after = re.split(r"\s+-+\s+|[—–]", text, maxsplit=1)
    words = before.lower().split()
    return _TypeLine(
        supertypes=tuple(word for word in words if word in SUPERTYPES),
        types=tuple(word for word in words if word not in (*SUPERTYPES, "token")),
        subtypes=tuple(word[0].upper() + word[1:] for word in "".join(after).split()),
        is_token="token" in words,
    )


def _colors_in(text: str) -> str:
    return "".join(letter for letter in "WUBRG" if letter in text.upper())
