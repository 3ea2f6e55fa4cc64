"""These words are whole abilities: triggers, Mahou, equipment and legacies."""

from __future__ import annotations

from typing import Final

from sim.engine.abilities import Ability, Triggered
from sim.engine.errors import InputError
from sim.engine.nodes import (
    Condition,
    Effect,
    Selector,
    Trigger,
)
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.control import Choose, May, Pay, Sequence
from sim.engine.words.selections import OnCards, Some
from sim.engine.words.sentences import (
    ON_USE,
    WHEN,
    WHEN_IF,
    WHENEVER,
    WHENEVER_IF,
    collective,
    labelled,
    provided,
)
from sim.games.ijinden import terms
from sim.games.ijinden.rules.ability_kinds import LeavesALegacy
from sim.games.ijinden.rules.cards import (
    Ambush,
    Discount,
    EntersWithSummon,
    Equip,
    Evasion,
    LentTrigger,
    Spell,
)
from sim.games.ijinden.rules.timing import Activation
from sim.games.ijinden.rules.using import PayingMana
from sim.messages import _

WORDS: Final = Vocabulary()


def _triggered(trigger: Trigger, effect: Effect) -> Ability:
    ability = Triggered(trigger, effect)
    ability.effect = Activation(ability)
    return ability


def _when(trigger: Trigger, effect: Effect) -> Ability:
    return collective(_triggered(trigger, effect))


def _whenever_if(trigger: Trigger, condition: Condition, effect: Effect) -> Ability:
    return provided(condition, _triggered(trigger, effect))


def _when_if(trigger: Trigger, condition: Condition, effect: Effect) -> Ability:
    return provided(condition, _when(trigger, effect))


# とき answers simultaneous events once, and たび answers each of them.
WORDS.adapt(WHEN, _when)
WORDS.adapt(WHEN_IF, _when_if)
WORDS.adapt(WHENEVER, _triggered)
WORDS.adapt(WHENEVER_IF, _whenever_if)


def _spell(effect: Effect) -> Ability:
    """Puts the payment of the magic cost between the Mahou's demands and the rest of it."""
    demand: Choose | Pay | None = None
    rest = effect
    while isinstance(rest, Choose | Pay):
        demand, rest = rest, rest.effect
    paid = Sequence(PayingMana(), rest)
    if demand is None:
        return Spell(paid, False)
    demand.effect = paid
    return Spell(effect, True)


WORDS.adapt(ON_USE, _spell)
WORDS.add("ability", "cannot be blocked by {selector}", Evasion)
WORDS.add("ability", "equips {selector}: {ability}", Equip)
WORDS.add("ability", "may enter from hand with {selector} that is summoned", EntersWithSummon)
WORDS.add("ability", "when enemy block step begins, may turn this face up: {effects}", Ambush)
WORDS.add("ability", "no effect", Ability)
WORDS.alias("ability", "fading|消耗", "fading - when own start phase begins: flip this")


def _discount(played: Selector, payment: Effect, stat: int) -> Ability:
    if stat != terms.LEVEL_TO_USE and stat != terms.COST:
        raise InputError(
            _("only 'level to use' and 'magic cost' can be lowered as a card is played.")
        )
    if not (isinstance(payment, OnCards) and isinstance(payment.selection, Some)):
        raise InputError(_("pay with one effect on chosen cards, such as 'tap up to 3 own ijin'."))
    return Discount(played, payment, payment.selection, stat)


WORDS.add("ability", "to play {selector}, may {effect}, each lowering its {stat}", _discount)


def _lent(once_a_turn: bool, trigger: Trigger, kinds: int, borrowers: Selector) -> Ability:
    return Triggered(trigger, LentTrigger(kinds, borrowers, once_a_turn))


_LENT: Final = "when|whenever {trigger}, {kind} abilities of {selector} also trigger"
WORDS.add("ability", _LENT, _lent, False)
WORDS.add("ability", _LENT + " once a turn", _lent, True)


def _legacy(name: int, effect: Effect) -> Ability:
    return labelled(terms.LEGACY, _triggered(LeavesALegacy(name), May(effect)))


WORDS.add("legacy", "{effects}", _legacy, 0)
WORDS.add("legacy", "{bequest}: {effects}", _legacy)
for _name, _meaning in [
    ("魔力化", "put this into mana face down"),
    ("復元", "put this into mana"),
    ("冥府発動", "resolve this for free"),
    (
        "反魂",
        "pay (put one (own guardian or own card with offering) under deck):"
        " put this onto battlefield",
    ),
    (
        "木霊",
        "put one own ijin in hand or graveyard with level < level of this"
        " plus 木霊 levels of you onto battlefield",
    ),
    ("喪神", "withdraw one attacking ijin"),
]:
    WORDS.alias("legacy", _name, f"{_name}: {_meaning}")
