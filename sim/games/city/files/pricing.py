"""This module says what a Magic card costs, and which decks can pay for it."""

import re
from collections.abc import Sequence
from statistics import mode

from msgspec.structs import replace

from sim.engine.game import Cost, Pricing
from sim.magic.rules.costs import ManaCost
from sim.magic.spec import MagicCardSpec
from sim.messages import _

_SYMBOL = re.compile(r"\{[^{}]+\}")
_COLORED = re.compile(r"\{[WUBRG]\}")
_TIES = re.compile(r'"|\b(white|blue|black|red|green)\b')
"""Text that names a tribe, a land or a colour works only in its own deck."""


def mana_value(card: MagicCardSpec) -> int:
    return int(ManaCost(card.cost).mana_value)


def at_mana_value(card: MagicCardSpec, value: int) -> MagicCardSpec | None:
    """The generic mana changes. Below that, a repeated symbol goes, and never a colour."""
    symbols = _SYMBOL.findall(card.cost.upper())
    xs = [symbol for symbol in symbols if symbol == "{X}"]
    pips = [symbol for symbol in symbols if symbol != "{X}" and not symbol[1:-1].isdecimal()]
    while (generic := value - ManaCost("".join(pips)).mana_value) < 0:
        commonest = max(pips, key=pips.count)
        if pips.count(commonest) == 1:
            return None
        pips.remove(commonest)
    number = [f"{{{generic}}}"] if generic or not (xs or pips) else []
    return replace(card, cost="".join([*xs, *number, *pips]))


def kind(card: MagicCardSpec) -> str | None:
    if not card.cost or card.is_token or {"land", "boss"} & set(card.types):
        return None
    return "creature" if "creature" in card.types else "spell"


def can_pay(card: MagicCardSpec, deck: Sequence[MagicCardSpec]) -> bool:
    return set(card.colors) <= {color for each in deck for color in each.color_identity}


def transplant(card: MagicCardSpec, deck: Sequence[MagicCardSpec]) -> MagicCardSpec | None:
    """It takes the deck's main colour and, as each creature must, its tribe."""
    if any(map(_TIES.search, card.abilities)):
        return None
    pip = mode([symbol for each in deck for symbol in _COLORED.findall(each.cost)] or ["{C}"])
    tribes = [tribe for each in deck if "creature" in each.types for tribe in each.subtypes]
    is_tribal = tribes and "creature" in card.types
    return replace(
        card,
        cost=_COLORED.sub(pip, card.cost),
        abilities=tuple(_COLORED.sub(pip, line) for line in card.abilities),
        type=f"{' '.join(card.types).title()} - {mode(tribes)}" if is_tribal else card.type,
        color=None,
        identity=None,
    )


PRICING = Pricing(
    costs=[Cost("cost", _("mana value"), range(11), mana_value, at_mana_value, lambda c: c.cost)],
    decks=("elves", "soldiers", "vampires", "dragons"),
    kind=kind,
    can_pay=can_pay,
    transplant=transplant,
)
