"""These functions find a Magic card that is like an unmodelled one, and make a stand-in of both."""

from __future__ import annotations

import re
from collections.abc import Sequence

from msgspec.structs import replace

from sim.engine.errors import InputError
from sim.magic.rules.costs import ManaCost
from sim.magic.spec import LAND_COLORS, MagicCardSpec

_FAIR_EXTRA_SIZE = 2


def distance(
    card: MagicCardSpec, model: MagicCardSpec, listed: Sequence[MagicCardSpec]
) -> float | None:
    if _kind(card) != _kind(model) or not _is_payable(card, model, listed):
        return None
    if card.support == "partial" and not _can_take_a_line(card, model):
        return None
    found = 1.0 * abs(_mana_value(model) - _mana_value(card))
    # A card is left unmodelled for its text, so one with none is a poor model.
    is_plain = card.is_token or "land" in card.types
    found += 2.0 * (not model.abilities and not is_plain)
    found += 0.25 * (abs(card.power - model.power) + abs(card.toughness - model.toughness))
    found += 3.0 * (("X" in card.cost) != ("X" in model.cost))
    found += 2.0 * (card.is_token != model.is_token)
    found += 2.0 * ((card.toughness < 1) != (model.toughness < 1))
    found += 0.5 * (set(card.types) != set(model.types))
    found += 0.5 * (card.supertypes != model.supertypes)
    found += 0.5 * (set(card.subtypes).isdisjoint(model.subtypes) and bool(card.subtypes))
    colors = len(set(card.color_identity) ^ set(model.color_identity))
    return found + (1.0 if _kind(card) == "land" else 0.25) * colors


def make_stand_in(card: MagicCardSpec, model: MagicCardSpec) -> MagicCardSpec:
    dressed = replace(
        card,
        abilities=model.abilities,
        compiled=True,  # the text is not its user's to mend
        idle=model.idle,
        cost=model.cost if _borrows_cost(card, model) else card.cost,
        color=card.colors,
        identity=card.color_identity,
    )
    if _kind(card) == "creature":
        keeps_size = _keeps_size(card, model)
        return replace(
            dressed,
            power=card.power if keeps_size else model.power,
            toughness=card.toughness if keeps_size else model.toughness,
        )
    # An Aura's text needs an Aura, a counterspell's an instant, and a Forest's is its subtype.
    land_types = [subtype for subtype in card.subtypes if subtype in LAND_COLORS]
    types = [*card.supertypes, *(["token"] if card.is_token else []), *model.types]
    subtypes = " ".join(land_types or list(model.subtypes))
    return replace(
        dressed,
        type=" ".join(types).title() + (f" - {subtypes}" if subtypes else ""),
        power=model.power,
        toughness=model.toughness,
        loyalty=model.loyalty,
    )


def _kind(card: MagicCardSpec) -> str:
    for kind in ("boss", "creature", "land"):
        if kind in card.types:
            return kind
    return "spell" if "instant" in card.types or "sorcery" in card.types else "permanent"


def _can_take_a_line(card: MagicCardSpec, model: MagicCardSpec) -> bool:
    """Returns whether the model's lines suit the card.

    A land's lines are its mana, and those of an Aura or an Equipment fit no other card.
    """
    if _kind(card) == "land":
        return False
    if _kind(card) != "permanent":
        return True
    return card.types == model.types and (card.subtypes == model.subtypes or card.loyalty > 0)


def _mana_value(card: MagicCardSpec) -> int:
    try:
        return int(ManaCost(card.cost).mana_value) if card.cost else 0
    except InputError:  # the card is refused, by name, when it is defined
        return 0


def _borrows_cost(card: MagicCardSpec, model: MagicCardSpec) -> bool:
    """Returns whether the model's cost is needed: to match an X, or since the card has none."""
    return ("X" in card.cost) != ("X" in model.cost) or not (card.cost or card.is_token)


def _keeps_size(card: MagicCardSpec, model: MagicCardSpec) -> bool:
    """Returns whether the card keeps its own size.

    A size of 0 is one that the text sets, and a withheld card's may be paid for in its text.
    """
    if card.toughness < 1 or model.toughness < 1:
        return False
    extra = card.power + card.toughness - model.power - model.toughness
    return not (card.is_withheld and extra > _FAIR_EXTRA_SIZE)


def _is_payable(card: MagicCardSpec, model: MagicCardSpec, listed: Sequence[MagicCardSpec]) -> bool:
    """Returns whether what would be borrowed keeps to the colours of the list."""
    borrowed = [*model.abilities, model.cost if _borrows_cost(card, model) else ""]
    letters = "".join(re.findall(r"\{[^}]*\}", " ".join(borrowed)))
    letters += "".join([LAND_COLORS.get(subtype, "") for subtype in model.subtypes])
    missing = {letter for letter in "WUBRG" if letter in letters}
    for other in listed:
        if missing:
            missing -= set(other.color_identity)
    return not missing
