"""This module reads mana costs from their printed symbols."""

from __future__ import annotations

import re
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from sim.engine.errors import InputError
from sim.magic.terms import ANY_MANA, MANA_LETTERS
from sim.messages import _

# A pip is the mask of the mana that pays it, and perhaps one of these.
OR_TWO_MANA: Final = 1 << 6
OR_TWO_LIFE: Final = 1 << 7
ONLY_SNOW: Final = 1 << 8


def color_mask(letters: str) -> i64:
    mask: i64 = 0
    for letter in letters:
        mask |= 1 << MANA_LETTERS.index(letter)
    return mask


@final
class ManaCost:
    def __init__(self, text: str) -> None:
        self.text = text
        self.generic: i64 = 0
        self.xs: i64 = 0
        self.pips = vec[i64]()
        self.mana_value: i64 = 0
        self.least: i64 = 0
        """The fewest mana that can pay the pips."""
        if not re.fullmatch(r"(\{[^{}]+\})*", text):
            raise InputError(
                _("{text!r} is no mana cost. Write each symbol in braces: {{2}}{{G}}.", text=text)
            )
        for symbol in re.findall(r"\{([^{}]+)\}", text.upper()):
            self._add(symbol)

    def _add(self, symbol: str) -> None:
        if re.fullmatch("[0-9]{1,7}", symbol):
            self.generic += int(symbol)
            self.mana_value += int(symbol)
        elif symbol == "X":
            self.xs += 1
        elif symbol == "S":
            self._add_pip(ANY_MANA | ONLY_SNOW)
        elif re.fullmatch("(2/)?[WUBRGC](/[WUBRG])?(/P)?", symbol):
            pip = color_mask(re.sub("[2/P]", "", symbol))
            if symbol.startswith("2"):
                pip |= OR_TWO_MANA
                self.mana_value += 1
            self._add_pip(pip | OR_TWO_LIFE if symbol.endswith("P") else pip)
        else:
            raise InputError(
                _(
                    "{{{symbol}}} is no mana symbol. There are numbers, W, U, B, R, G, C, S and X,"
                    " and such pairs as W/U, 2/W and W/P.",
                    symbol=symbol,
                )
            )

    def _add_pip(self, pip: i64) -> None:
        self.pips = append(self.pips, pip)
        self.mana_value += 1
        if pip & OR_TWO_LIFE == 0:
            self.least += 1


NO_COST: Final = ManaCost("")
_COSTS: Final = {"": NO_COST}


def mana_cost(text: str) -> ManaCost:
    """Returns the cost that the text spells, from a cache, for costs that are built in play."""
    if text not in _COSTS:
        _COSTS[text] = ManaCost(text)
    return _COSTS[text]
