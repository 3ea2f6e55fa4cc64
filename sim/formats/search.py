"""A search asks for a text, and for the colours, types, cost and set of a card."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sim.engine.errors import InputError, did_you_mean
from sim.formats.cardsheets import in_english
from sim.formats.names import loosen
from sim.formats.text import quoted
from sim.messages import _, listed

COLORLESS = "colorless"
_RANGE = re.compile(r"(\d{1,6})?(?:(\.\.|-)(\d{1,6})?)?")


@dataclass(frozen=True)
class Facets:
    """These are the facts by which a search filters a card."""

    colors: Collection[str]
    types: Collection[str]
    """Its types, and its traits or subtypes."""
    cost: int
    level: int | None
    sets: Collection[str]

    def words(self, facet: str) -> list[str]:
        found: list[str] = list(getattr(self, facet))
        return found or [COLORLESS] * (facet == "colors")


@dataclass(frozen=True)
class Search:
    """A card must have every colour and every type that is asked for, and be in any of the sets."""

    text: str = ""
    colors: Sequence[str] = ()
    types: Sequence[str] = ()
    sets: Sequence[str] = ()
    cost: range | None = None
    level: range | None = None

    @property
    def has_filters(self) -> bool:
        return self != Search(self.text)

    def admits(self, card: Facets) -> bool:
        def has(facet: str) -> list[bool]:
            own = set(map(_key, card.words(facet)))
            return [_key(word) in own for word in getattr(self, facet)]

        return (
            all(has("colors") + has("types"))
            and any(has("sets") or [True])
            and (self.cost is None or card.cost in self.cost)
            and (self.level is None or (card.level is not None and card.level in self.level))
        )

    def check(self, cards: Sequence[Facets]) -> None:
        """Refuses a word that no card has, which would otherwise find nothing in silence."""
        if self.level is not None and all(card.level is None for card in cards):
            raise InputError(_("--level: this game's cards have no level. Use --cost."))
        for facet, flag in [("colors", "--color"), ("types", "--type"), ("sets", "--set")]:
            known = sorted({word for card in cards for word in card.words(facet)})
            for word in getattr(self, facet):
                if _key(word) not in map(_key, known):
                    fix = did_you_mean(word, known) or _(
                        " Choose from {words}.", words=listed(known[:40])
                    )
                    raise InputError(
                        _("{flag}: no card has {word}.{fix}", flag=flag, word=quoted(word), fix=fix)
                    )


def _key(word: str) -> str:
    return loosen(in_english(word.lower()).replace("colour", "color"))


def read_range(flag: str, text: str | None) -> range | None:
    """Reads `3`, `2..4`, `..2` or `5..`."""
    if text is None:
        return None
    found = _RANGE.fullmatch(text.strip())
    if found and (found[1] or found[3]):
        low = int(found[1] or 0)
        high = int(found[3] or 10**6) if found[2] else low
        if low <= high:
            return range(low, high + 1)
    raise InputError(
        _(
            "{flag} takes a number or a range, such as 3, 2..4 or ..2, not {text}.",
            flag=flag,
            text=quoted(text),
        )
    )
