"""This module reads Scryfall's card objects. Fields that start with `x_` come from merged files."""

import re
from collections.abc import Sequence

from msgspec import Struct

from sim.formats.names import without_readings
from sim.magic.data.rows import Face, Kind, Row, other_names

_UNPLAYABLE_LAYOUTS = {"art_series", "emblem", "front_card", "planar", "scheme", "vanguard"}
CHALLENGE_SETS = {"tbth", "tdag", "tfth"}


class _Face(Struct, kw_only=True):
    name: str
    printed_name: str | None = None
    flavor_name: str | None = None
    mana_cost: str | None = None
    type_line: str | None = None
    oracle_text: str | None = None
    power: str | None = None
    toughness: str | None = None
    loyalty: str | None = None
    defense: str | None = None
    cmc: float | None = None
    colors: tuple[str, ...] | None = None
    x_name_ja: str | None = None
    x_missing: bool = False


class _Part(Struct):
    pass


class ScryfallCard(_Face, kw_only=True):
    layout: str
    lang: str = "en"
    card_faces: tuple[_Face, ...] | None = None
    color_identity: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    all_parts: tuple[_Part, ...] | None = None
    set: str = ""
    set_type: str = ""
    x_kind: Kind | None = None
    x_sets: tuple[str, ...] = ()


def scryfall_row(card: ScryfallCard) -> Row | None:
    """Returns the card's row, or None for what cannot be in a deck, such as an art card."""
    faces, layout = card.card_faces or (card,), card.layout
    if layout == "reversible_card" and len({face.name for face in faces}) == 1:
        faces, layout = faces[:1], "normal"
    if layout in _UNPLAYABLE_LAYOUTS or layout == "reversible_card" or faces[0].type_line == "Card":
        return None
    kind: Kind = card.x_kind or kind_of(layout, card.set)
    name = " // ".join(_name(face, kind) for face in faces)
    if card.card_faces:
        _share_out(card, faces)
    return Row(
        id=name,
        name=name,
        faces=tuple(_face(face, kind, japanese=card.lang == "ja") for face in faces),
        kind=kind,
        layout=layout,
        mana_value=card.cmc or faces[0].cmc or 0,
        colors=tuple(sorted(card.colors or faces[0].colors or ())),
        color_identity=tuple(sorted(card.color_identity)),
        keywords=card.keywords,
        sets=() if kind == "card" else card.x_sets or tuple(filter(None, [card.set])),
        makers=len(card.all_parts or ()) if kind == "token" else 0,
        novelty=card.set_type in ("funny", "memorabilia") or card.layout == "reversible_card",
    )


def _share_out(card: ScryfallCard, faces: Sequence[_Face]) -> None:
    """Gives the faces their parts of the names that only the whole card has."""
    for field in ("printed_name", "flavor_name"):
        for face, part in zip(faces, (getattr(card, field) or "").split(" // "), strict=False):
            setattr(face, field, getattr(face, field) or part)


def kind_of(layout: str, set_code: str) -> Kind:
    if set_code.lower() in CHALLENGE_SETS:
        return "challenge"
    return "token" if layout.endswith("token") else "card"


def _name(face: _Face, kind: Kind) -> str:
    return face.name.removesuffix(" (Token)") if kind == "token" else face.name


def _in_braces(cost: str) -> str:
    """Returns a cost with braces, since merged token lists write `{1}{R}` as `1R`."""
    return cost if "{" in cost else re.sub(r"\d+|\w", r"{\g<0>}", cost)


def _face(face: _Face, kind: Kind, japanese: bool) -> Face:
    printed = without_readings(face.printed_name or "")
    name_ja = face.x_name_ja or (printed if japanese and not face.flavor_name else "")
    return Face(
        name=_name(face, kind),
        name_ja=name_ja,
        other_names=other_names([printed, face.flavor_name], [face.name, name_ja]),
        mana_cost=_in_braces(face.mana_cost or ""),
        type_line=face.type_line or "",
        oracle_text=face.oracle_text or "",
        power=face.power,
        toughness=face.toughness,
        loyalty=face.loyalty,
        defense=face.defense,
        colors=face.colors and tuple(sorted(face.colors)),
        # Without its text a face would pass for one that has no abilities.
        missing=face.x_missing or face.type_line is None or face.oracle_text is None,
    )
