"""City Defense's rule options, and the fields of a Magic card."""

import math
import re
from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta

from sim.engine.spec import CardSpec, Options, Support
from sim.messages import _

MAX_REVEALS = 1000
LOWEST_DIVISOR = Fraction(1, 10)
SUPERTYPES = ("basic", "legendary", "snow", "world")
LAND_COLORS = {"Plains": "W", "Island": "U", "Swamp": "B", "Mountain": "R", "Forest": "G"}
UNPLAYABLE = ("additional cost: the impossible", "when this enters, instead it goes into exile")
"""The abilities of a card that is kept out of play."""

Colors = Annotated[str, Meta(pattern="^[WUBRG]*$")]
Size = Annotated[int, Meta(ge=-100, le=10_000)]
Reveals = Annotated[int, Meta(ge=0, le=MAX_REVEALS)]


class CityOptions(Options, frozen=True, kw_only=True):
    turn_limit: Annotated[
        int,
        Meta(
            ge=1,
            le=10_000,
            description=str(_("a game still going after this enemy turn is a timeout")),
        ),
    ] = 100
    life_base: Annotated[
        int,
        Meta(
            ge=1, le=5000, description=str(_("the city's life, before the players' share is taken"))
        ),
    ] = 80
    life_per_player: Annotated[
        int,
        Meta(
            ge=0, le=1000, description=str(_("life that the city starts without, for each player"))
        ),
    ] = 10
    lifegain_restores_citizens: Annotated[
        bool, Meta(description=str(_("each point of life gained brings a dead citizen back")))
    ] = False
    mulligan: Annotated[
        Literal["literal", "commander"],
        Meta(
            description=str(_("the second mulligan costs two cards (literal) or one (commander)"))
        ),
    ] = "literal"
    setup_turns: Annotated[
        Annotated[int, Meta(ge=0, le=50)] | None,
        Meta(
            description=str(
                _("the city's extra turns at the start; unset: 2, or 3 with two players")
            )
        ),
    ] = None
    reveal_divisor: Annotated[
        float,
        Meta(
            ge=float(LOWEST_DIVISOR),
            le=1000,
            description=str(_("enemy turn t reveals t ÷ this, rounded up")),
        ),
    ] = 2.0
    reveal_offset: Annotated[
        int, Meta(ge=-100, le=100, description=str(_("added to t before it is divided")))
    ] = 0
    reveal_cap: Annotated[
        Reveals | None,
        Meta(description=str(_("the most cards scheduled for one turn; unset: no limit"))),
    ] = None
    reveal_schedule: Annotated[
        tuple[Reveals, ...],
        Meta(
            description=str(_("cards for each turn, the last repeating, in place of the divisor"))
        ),
    ] = ()
    reveal_until_nontoken: Annotated[
        bool, Meta(description=str(_("each reveal goes on until it meets a card that is no token")))
    ] = False
    enemy_haste: Annotated[
        bool, Meta(description=str(_("the enemy's creatures can attack on the turn they arrive")))
    ] = False
    dispatch: Annotated[
        int, Meta(ge=0, le=1000, description=str(_("blockers that each other player may send")))
    ] = 1
    enemy_optional: Annotated[
        Literal["always", "random"],
        Meta(description=str(_("whether the enemy takes what its cards say that it may"))),
    ] = "random"
    boss_counts_as_player: Annotated[
        bool, Meta(description=str(_("damage to the boss triggers 'deals damage to a player'")))
    ] = False
    banned: Annotated[
        tuple[str, ...],
        Meta(description=str(_("the house list: names that no player's deck may hold"))),
    ] = ()

    def starting_life(self, players: int) -> int:
        return self.life_base - self.life_per_player * players

    def extra_turns(self, players: int) -> int:
        if self.setup_turns is not None:
            return self.setup_turns
        return 3 if players <= 2 else 2

    def reveals(self, turns: int) -> list[int]:
        """The cards scheduled for each of the enemy's first turns."""
        if self.reveal_schedule:
            last = len(self.reveal_schedule) - 1
            counts = [self.reveal_schedule[min(turn, last)] for turn in range(turns)]
        else:
            divisor = Fraction(str(self.reveal_divisor))
            shifted = range(1 + self.reveal_offset, 1 + self.reveal_offset + turns)
            counts = [max(0, math.ceil(turn / divisor)) for turn in shifted]
        return counts if self.reveal_cap is None else [min(n, self.reveal_cap) for n in counts]


class MagicCardSpec(CardSpec, frozen=True, kw_only=True):
    """The id is the English name, and the Japanese name is among the aliases."""

    cost: str = ""
    """As printed: `{2}{G}{G}`. A card without one cannot be cast for mana."""
    type: str
    """The type line: `Legendary Creature - Elf Druid`, `Token Creature - Zombie`, or `Boss`."""
    color: Colors | None = None
    """Letters of WUBRG, where they are not those of the cost."""
    identity: Colors | None = None
    """The colour identity, where it is more than the card's colours, symbols and land types."""
    power: Size = 0
    toughness: Size = 0
    loyalty: Annotated[int, Meta(ge=0, le=1000)] = 0
    hp: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    """A boss's hit points."""
    any_copies: bool = False
    copy_limit: Annotated[int, Meta(ge=1, le=1000)] = 1
    """How many a deck may hold, where the card's own text gives a number."""
    extra_turns: bool = False
    """Whether it gives extra turns, which bans it."""
    compiled: bool = False
    """Whether its abilities come from a real card's text, which may say what cannot work here."""
    idle: tuple[str, ...] = ()
    """What the real card says that can have no effect in this variant, each with the reason."""

    @property
    def is_withheld(self) -> bool:
        """Whether it is kept out of play, since what is not modelled may be a drawback."""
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
        return tuple(word for word in self._type_words() if word in SUPERTYPES)

    @property
    def types(self) -> tuple[str, ...]:
        """In lower case, without the supertypes and `token`."""
        return tuple(word for word in self._type_words() if word not in (*SUPERTYPES, "token"))

    @property
    def subtypes(self) -> tuple[str, ...]:
        return tuple(word[0].upper() + word[1:] for word in self._halves()[1].split())

    @property
    def is_token(self) -> bool:
        return "token" in self._type_words()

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
        """Whether an ability gives the number, for which the real card has a star."""
        phrase = re.compile(f"(^|^this has | and )(size|{size}) equal to")
        return any(phrase.search(ability) for ability in self.abilities)

    def _type_words(self) -> list[str]:
        return self._halves()[0].lower().split()

    def _halves(self) -> tuple[str, str]:
        types, *subtypes = re.split(r"\s+-+\s+|[—–]", self.type, maxsplit=1)
        return types, "".join(subtypes)


def _colors_in(text: str) -> str:
    return "".join(letter for letter in "WUBRG" if letter in text.upper())
