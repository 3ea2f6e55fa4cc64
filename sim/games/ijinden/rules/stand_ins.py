"""This module measures how alike two Ijinden cards are, and makes a stand-in of the two."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from sim.games.ijinden.spec import IjindenCardSpec


def distance(
    card: IjindenCardSpec, model: IjindenCardSpec, listed: Sequence[IjindenCardSpec]
) -> float | None:
    if card.type != model.type:
        return None
    found = 1.0 * abs(model.level - card.level)
    # A card is left unmodelled for its text, so one with none is a poor model.
    found += 2.0 * (not model.abilities and not card.any_copies)
    found += 0.5 * abs(card.cost - model.cost) + abs(card.power - model.power) / 2000
    return found + 1.0 * (set(card.colors) != set(model.colors))


def make_stand_in(card: IjindenCardSpec, model: IjindenCardSpec) -> IjindenCardSpec:
    return replace(card, abilities=model.abilities, legacy=card.legacy or model.legacy)
