"""This module says what an Ijinden card costs, and which decks can pay for it."""

import re
from collections.abc import Sequence
from statistics import mode

from msgspec.structs import replace

from sim.engine.game import Cost, Pricing
from sim.games.ijinden.spec import Color, IjindenCardSpec
from sim.messages import _

_TIES = re.compile(r'"|\b(red|blue|green|yellow|purple)\b')
"""Text that names a card, a trait or a colour works only in its own deck."""


def _colors_supplied(deck: Sequence[IjindenCardSpec]) -> list[Color]:
    return [color for card in deck if card.type == "maryoku" for color in card.colors]


def can_pay(card: IjindenCardSpec, deck: Sequence[IjindenCardSpec]) -> bool:
    return not card.colors or not set(card.colors).isdisjoint(_colors_supplied(deck))


def transplant(card: IjindenCardSpec, deck: Sequence[IjindenCardSpec]) -> IjindenCardSpec | None:
    if any(map(_TIES.search, card.abilities)):
        return None
    supplied = _colors_supplied(deck)
    return replace(card, color=mode(supplied) if supplied else ())


PRICING = Pricing(
    costs=[
        Cost(
            "level",
            _("level"),
            range(1, 11),
            of=lambda card: card.level,
            at=lambda card, level: replace(card, level=level),
        ),
        Cost(
            "cost",
            _("magic cost"),
            range(6),
            of=lambda card: card.cost if card.type == "mahou" else None,
            at=lambda card, cost: replace(card, cost=cost),
        ),
    ],
    decks=("red", "blue", "green", "yellow", "purple"),
    # A Maryoku's level is what it supplies.
    kind=lambda card: None if card.type == "maryoku" else card.type,
    can_pay=can_pay,
    transplant=transplant,
)
