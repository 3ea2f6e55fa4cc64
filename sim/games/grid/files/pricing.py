"""This module says what a card of the grid game costs, and which decks can pay for it."""

import re
from collections.abc import Sequence
from statistics import mode

from msgspec.structs import replace

from sim.engine.game import Cost, Pricing
from sim.games.grid.spec import GridCardSpec
from sim.messages import _

_KINDS = {"creature": "creature", "object": "object", "chant": "spell", "ritual": "spell"}
_TIES = re.compile(r'"|\b(red|blue|green|black|white)\b')
"""Text that names a card, a trait or a colour works only in its own deck."""


def can_pay(card: GridCardSpec, deck: Sequence[GridCardSpec]) -> bool:
    """A deck whose own cards have the colour has some way to make it."""
    return any(each.color == card.color for each in deck)


def transplant(card: GridCardSpec, deck: Sequence[GridCardSpec]) -> GridCardSpec | None:
    if any(map(_TIES.search, card.abilities)):
        return None
    return replace(card, color=mode(each.color for each in deck))


PRICING = Pricing(
    costs=[
        Cost(
            "cost",
            _("cost"),
            range(10),
            of=lambda card: card.cost,
            at=lambda card, cost: replace(card, cost=cost),
        )
    ],
    decks=("red", "blue", "green", "black", "white"),
    kind=lambda card: _KINDS.get(card.type),
    can_pay=can_pay,
    transplant=transplant,
)
