"""This module pays for a spell in the colours that its text asks about, as far as it can."""

from __future__ import annotations

import re

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.scopes import Scope
from sim.magic.rules.cards import face
from sim.magic.rules.costs import ManaCost, mana_cost
from sim.magic.rules.mana import can_pay, gather_mana, pay, payment_keywords_of
from sim.magic.rules.state import Magic


def spent_name(letter: str) -> str:
    return f"spent {letter}"


def pay_in_colors(game: Magic, scope: Scope, cost: ManaCost, extra: i64, spell: Card) -> bool:
    """Turns generic and hybrid mana into the wanted colours, pays, and notes them in the scope."""
    seat, wanted = scope.controller, face(spell).wanted_colors
    symbols: list[str] = re.findall(r"\{([^{}]+)\}", cost.text)
    gather_mana(game, seat, payment_keywords_of(game, spell))
    for at, letter in enumerate(wanted):
        if symbols.count(letter) <= wanted[:at].count(letter):
            hybrids = [s for s in symbols if re.fullmatch("[WUBRG]/[WUBRG]", s) and letter in s]
            tried, less = [*symbols, letter], i64(0 if hybrids else 1)
            if hybrids:
                tried.remove(hybrids[0])
            is_there = len(hybrids) > 0 or cost.generic + extra > 0
            if is_there and can_pay(game, seat, _cost_of(tried), extra - less, spell, False):
                symbols, extra = tried, extra - less
    for letter in wanted:
        scope.bind_number(spent_name(letter), symbols.count(letter))
    return pay(game, seat, _cost_of(symbols), extra, spell, False)


def _cost_of(symbols: list[str]) -> ManaCost:
    return mana_cost("".join(["{" + symbol + "}" for symbol in symbols]))
