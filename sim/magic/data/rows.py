"""A row is a Magic card as printed, in one shape for every source of card data."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from sim.formats.names import fold, without_readings

Kind = Literal["card", "challenge", "token"]
"""`challenge` is a card of an official self-playing deck, such as Battle the Horde."""


class Face(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    name_ja: str = ""
    other_names: tuple[str, ...] = ()
    """The face's names in other languages, and on printings that bear another name."""
    mana_cost: str = ""
    type_line: str = ""
    oracle_text: str = ""
    power: str | None = None
    toughness: str | None = None
    loyalty: str | None = None
    defense: str | None = None
    colors: tuple[str, ...] | None = None
    """The face's colours, or None where the source gives only the whole card's."""
    missing: bool = False
    """Whether the source has this face's name and nothing else."""


class Row(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    """The name, with more added where a token or a challenge card shares it."""
    name: str
    faces: tuple[Face, ...]
    """The card's faces, the front first. An ordinary card has one."""
    kind: Kind = "card"
    layout: str = "normal"
    """The layout in Scryfall's words: `transform`, `split`, `adventure`, `saga` and so on."""
    mana_value: float = 0
    colors: tuple[str, ...] = ()
    color_identity: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    sets: tuple[str, ...] = ()
    """The sets of a token or a challenge card, which a list tells apart by set."""
    makers: int = 0
    """The number of cards that are known to make this token."""
    novelty: bool = False
    """Whether the card is from a joke or playtest set, which may reuse a real card's name."""

    @property
    def name_ja(self) -> str:
        names = [face.name_ja for face in self.faces]
        return " // ".join(names) if all(names) else names[0]

    @property
    def incomplete(self) -> bool:
        return any(face.missing for face in self.faces)

    @property
    def size(self) -> str:
        front = self.faces[0]
        return "" if front.power is None else f"{front.power}/{front.toughness}"

    @property
    def popularity(self) -> int:
        return max(len(self.sets), self.makers)


def _identity(row: Row) -> tuple[object, ...]:
    if row.kind != "token":
        return row.kind, row.name
    front = row.faces[0]
    text = re.sub(r"\s*\([^()]*\)", "", front.oracle_text)
    return row.kind, row.name, front.type_line, row.size, row.colors, text


def other_names(names: Iterable[str | None], known: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted({without_readings(name) for name in names if name} - set(known)))


def with_names_of(row: Row, other: Row) -> Row:
    """Returns `row`, which also goes by every name that the other has for its faces."""
    theirs = {face.name: face for face in other.faces}
    faces = []
    for face in row.faces:
        twin = theirs.get(face.name, face)
        if (twin.name_ja, twin.other_names) != (face.name_ja, face.other_names):
            name_ja = face.name_ja or twin.name_ja
            names = other_names([*face.other_names, *twin.other_names, twin.name_ja], [name_ja])
            face = replace(face, name_ja=name_ja, other_names=names)
        faces.append(face)
    return replace(row, faces=tuple(faces))


def merge(rows: Iterable[Row]) -> list[Row]:
    """Returns one row for each card, with its id. A later row wins, unless it is the poorer."""
    merged: dict[tuple[object, ...], Row] = {}
    for row in rows:
        key = _identity(row)
        if old := merged.get(key):
            if (row.novelty, row.incomplete) > (old.novelty, old.incomplete):
                row, old = old, row
            row = replace(
                with_names_of(row, old),
                sets=tuple(sorted({*row.sets, *old.sets})),
                makers=max(row.makers, old.makers),
            )
        merged[key] = row
    namesakes = defaultdict(list)
    for row in merged.values():
        namesakes[row.name].append(row)
    return [row for group in namesakes.values() for row in _tell_apart(group)]


def _tell_apart(namesakes: list[Row]) -> list[Row]:
    """Gives namesakes ids. The plain name goes to the card, or to a far commoner token."""
    namesakes.sort(key=lambda row: (row.kind, -row.popularity, repr(_identity(row))))
    first, *others = namesakes
    if not others:
        return [replace(first, id=first.name)]
    named: dict[str, Row] = {}
    for row in namesakes:
        if row is first and (row.kind != "token" or row.popularity > 2 * others[0].popularity):
            card_id = row.name
        else:
            label = " ".join(filter(None, [row.kind, row.size, "".join(row.colors)]))
            card_id, number = f"{row.name} ({label})", 1
            while fold(card_id) in named:
                number += 1
                card_id = f"{row.name} ({label} v{number})"
        named[fold(card_id)] = replace(row, id=card_id)
    return list(named.values())
