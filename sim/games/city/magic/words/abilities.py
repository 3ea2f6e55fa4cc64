"""Whole abilities of the kinds that only Magic has."""

from __future__ import annotations

from typing import Final

from sim.engine.abilities import Ability
from sim.engine.errors import InputError
from sim.engine.nodes import Effect, Selector
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.amounts import Constant
from sim.engine.words.control import steps_of
from sim.engine.words.references import This
from sim.engine.words.selections import All, Some
from sim.games.city.magic.cards import (
    Activated,
    AdditionalCost,
    AsEnters,
    Discount,
    Enchant,
    ManaAbility,
    Spell,
)
from sim.games.city.magic.costs import NO_COST, ManaCost
from sim.games.city.magic.targets import Aim, Target, choices_in
from sim.games.city.magic.words.life import PayLife
from sim.games.city.magic.words.mana import AddMana, PayMana, TapSymbol
from sim.games.city.magic.words.permanents import Attach, EnterOnto, Sacrifice

WORDS: Final = Vocabulary()


def spell(effect: Effect) -> Spell:
    return Spell(effect, choices_in(effect))


WORDS.add("ability", "on use: {effects}", spell)
WORDS.add("ability", "additional cost: {effect/,}", AdditionalCost)
WORDS.add("ability", "costs {count} less", Discount)
WORDS.add("ability", "as this enters: {effects}", AsEnters)
WORDS.alias("ability", "enters tapped", "when this enters, instead it enters tapped")


def activated(costs: list[Effect], effect: Effect) -> Ability:
    """One that adds mana is used for the player, unless its cost needs a choice or an X."""
    payments = [cost.cost.text for cost in costs if isinstance(cost, PayMana)]
    mana = ManaCost("".join(payments)) if payments else NO_COST
    taps = any(isinstance(cost, TapSymbol) for cost in costs)
    others = [cost for cost in costs if not isinstance(cost, (PayMana, TapSymbol))]
    choices = choices_in(effect)
    first, *rest = steps_of(effect)
    adds_mana = not choices and any(isinstance(node, AddMana) for node in effect.walk())
    is_finite = taps or any(isinstance(cost, Sacrifice) for cost in others)
    is_plain = is_finite and mana.xs == 0 and all(_needs_no_choice(cost) for cost in others)
    if adds_mana and is_plain and isinstance(first, AddMana):
        source = ManaAbility(first.ways, mana, taps)
        source.costs, source.riders = others, rest
        return source
    ability = Activated(effect, choices)
    ability.mana, ability.taps, ability.costs, ability.skips_stack = mana, taps, others, adds_mana
    return ability


def _needs_no_choice(cost: Effect) -> bool:
    if isinstance(cost, Sacrifice):
        return isinstance(cost.selection, All) and cost.selection.selector.is_source()
    return isinstance(cost, PayLife)


WORDS.add("ability", "{effect/,}: {effects}", activated)


def _as_sorcery(ability: Ability) -> Ability:
    if not isinstance(ability, Activated):
        raise InputError("'as a sorcery' is for an ability with a cost, as in '{2}: draw 1'.")
    ability.as_sorcery = True
    return ability


def _only_for(payees: Selector, ability: Ability) -> Ability:
    if not isinstance(ability, ManaAbility):
        raise InputError("'only for' is for a plain mana ability, as in '{T}: add {G}'.")
    ability.only_for = payees
    return ability


WORDS.add("ability", "as a sorcery: {ability}", _as_sorcery)
WORDS.add("ability", "only for {group}: {ability}", _only_for)
WORDS.alias("ability", "equip {symbols}", "as a sorcery: {0}: attach this to target own creature")


def _enchant(hosts: Selector) -> Ability:
    one = Constant(1)
    target = Target(one, one, hosts)
    entering = EnterOnto(target)
    spell = Spell(entering, [Aim(target, entering)])
    return Enchant(hosts, spell, Attach(This(), Some(one, one, hosts)))


WORDS.add("ability", "enchant {group}", _enchant)
