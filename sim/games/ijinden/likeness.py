"""Which Ijinden card is like one that is not modelled, and the stand-in that is made of the two."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from sim.games.ijinden.spec import IjindenCardSpec


def distance(
    card: IjindenCardSpec, model: IjindenCardSpec, listed: Sequence[IjindenCardSpec]
) -> float | None:
    if card.type != model.type:
        return None
    dearer = model.level - card.level
    found = 1.5 * dearer if dearer > 0 else -1.0 * dearer
    found += 0.5 * abs(card.cost - model.cost) + abs(card.power - model.power) / 2000
    return found + 1.0 * (set(card.colors) != set(model.colors))


def dress(card: IjindenCardSpec, model: IjindenCardSpec) -> IjindenCardSpec:
    return replace(card, abilities=model.abilities, legacy=card.legacy or model.legacy)
