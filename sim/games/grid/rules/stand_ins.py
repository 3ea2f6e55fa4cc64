"""This module measures how alike two grid cards are, and makes a stand-in of the two."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from sim.games.grid.spec import GridCardSpec


def distance(
    card: GridCardSpec, model: GridCardSpec, listed: Sequence[GridCardSpec]
) -> float | None:
    if card.type != model.type or card.basic != model.basic:
        return None
    dearer = model.cost - card.cost
    found = 1.5 * dearer if dearer > 0 else -1.0 * dearer
    found += 0.25 * (abs(card.power - model.power) + abs(card.toughness - model.toughness))
    found += 0.5 * abs(card.reach - model.reach)
    found += 1.0 * (card.lasting != model.lasting)
    return found + 0.5 * (card.color != model.color)


def make_stand_in(card: GridCardSpec, model: GridCardSpec) -> GridCardSpec:
    return replace(card, abilities=model.abilities, lasting=model.lasting)
