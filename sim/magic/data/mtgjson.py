"""This module reads MTGJSON's AtomicCards, sets, AllPrintings and decks, which all list faces."""

import re
from collections import defaultdict
from collections.abc import Iterator

from msgspec import Raw, Struct, json

from sim.formats.names import without_readings
from sim.magic.data.rows import Face, Row, other_names
from sim.magic.data.scryfall import kind_of

_CARD_LISTS = ["cards", "tokens", "commander", "mainBoard", "sideBoard"]
_UNPLAYABLE_LAYOUTS = {"art_series", "emblem", "planar", "reversible_card", "scheme", "vanguard"}
_LOYALTY_COST = re.compile(r"^\[([+−-]?[\dX]+)\]:", re.MULTILINE)


class _Foreign(Struct, rename="camel"):
    language: str
    name: str | None = None
    face_name: str | None = None


class _Face(Struct, rename="camel", kw_only=True):
    name: str
    type: str
    layout: str = "normal"
    face_name: str | None = None
    flavor_name: str | None = None
    face_flavor_name: str | None = None
    printed_name: str | None = None
    face_printed_name: str | None = None
    side: str | None = None
    mana_cost: str | None = None
    mana_value: float | None = None
    text: str | None = None
    power: str | None = None
    toughness: str | None = None
    loyalty: str | None = None
    defense: str | None = None
    colors: tuple[str, ...] = ()
    color_identity: tuple[str, ...] = ()
    keywords: tuple[str, ...] | None = None
    foreign_data: tuple[_Foreign, ...] | None = None
    set_code: str = ""
    is_funny: bool | None = None


def mtgjson_rows(data: Raw) -> Iterator[Row | None]:
    """Yields the rows of a file's `data` object, and None for what cannot be in a deck."""
    members = json.decode(data, type=dict[str, Raw])
    if lists := [members[key] for key in _CARD_LISTS if key in members]:
        for faces in lists:
            yield from _rows(faces)
        return
    for member in members.values():
        yield from mtgjson_rows(member) if is_object(member) else _rows(member)


def is_object(value: Raw) -> bool:
    return memoryview(value)[0] == ord("{")


def _rows(listed: Raw) -> Iterator[Row | None]:
    cards: dict[object, list[_Face]] = defaultdict(list)
    for index, face in enumerate(json.decode(listed, type=list[_Face] | None) or ()):
        if face.layout == "meld":  # listed under "half // whole", but each is a card of its own
            face.name, face.side = face.face_name or face.name, None
        cards[face.name if face.side else index].append(face)
    for faces in cards.values():
        playable = faces[0].layout not in _UNPLAYABLE_LAYOUTS and faces[0].type != "Card"
        yield _row(faces) if playable else None


def _row(listed: list[_Face]) -> Row:
    front = min(listed, key=lambda face: face.side or "")
    names = front.name.split(" // ")
    given = {face.face_name or face.name: face for face in listed}
    kind = kind_of(front.layout, front.set_code)
    colored = listed if front.layout in ("split", "aftermath") else [front]
    return Row(
        id=front.name,
        name=front.name,
        faces=tuple(
            _face(given[name], name, index) if name in given else Face(name=name, missing=True)
            for index, name in enumerate(names)
        ),
        kind=kind,
        layout="split" if front.layout == "aftermath" else front.layout,
        mana_value=front.mana_value or 0,
        colors=tuple(sorted({color for face in colored for color in face.colors})),
        color_identity=tuple(sorted(front.color_identity)),
        keywords=tuple(dict.fromkeys(word for face in listed for word in face.keywords or ())),
        sets=(front.set_code.lower(),) if kind != "card" and front.set_code else (),
        novelty=bool(front.is_funny),
    )


def _face(face: _Face, name: str, index: int) -> Face:
    foreign = [
        (other.language, other.face_name or _part(other.name, index))
        for other in face.foreign_data or ()
    ]
    name_ja = without_readings(next((text for tongue, text in foreign if tongue == "Japanese"), ""))
    printed = [
        face.face_flavor_name or _part(face.flavor_name, index),
        face.face_printed_name or _part(face.printed_name, index),
        *(text for _, text in foreign),
    ]
    return Face(
        name=name,
        name_ja=name_ja,
        other_names=other_names(printed, [name, name_ja]),
        mana_cost=face.mana_cost or "",
        type_line=face.type,
        oracle_text=_LOYALTY_COST.sub(r"\1:", face.text or ""),
        power=face.power,
        toughness=face.toughness,
        loyalty=face.loyalty,
        defense=face.defense,
        colors=tuple(sorted(face.colors)),
    )


def _part(whole: str | None, index: int) -> str:
    parts = (whole or "").split(" // ")
    return parts[min(index, len(parts) - 1)]
