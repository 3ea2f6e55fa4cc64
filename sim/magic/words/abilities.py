"""These words make whole abilities of the kinds that only Magic has."""

from __future__ import annotations

from typing import Final, final

from sim.engine.abilities import Ability, AbilityGroup, Triggered
from sim.engine.errors import InputError
from sim.engine.nodes import Amount, Condition, Effect, Node, Selector
from sim.engine.scopes import EVENT, Scope
from sim.engine.state import State
from sim.engine.terms import BY_RULE, NOBODY
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.amounts import Constant, Times
from sim.engine.words.control import If, steps_of
from sim.engine.words.life import PayLife
from sim.engine.words.references import This
from sim.engine.words.selections import All, Some
from sim.engine.words.sentences import ON_USE
from sim.magic.rules.cards import (
    Activated,
    AdditionalCost,
    AsEnters,
    Discount,
    Enchant,
    ManaAbility,
    Spell,
    mentions_x,
)
from sim.magic.rules.costs import NO_COST, mana_cost
from sim.magic.rules.mechanics import Chapter, ExtraTrigger, Price, Reflexive
from sim.magic.rules.targets import ChooseTargets, Target, choices_in
from sim.magic.terms import LOYALTY_COUNTER
from sim.magic.words.counters import ChangeCounters
from sim.magic.words.mana import AddMana, PayMana, TapSymbol
from sim.magic.words.permanents import Attach, EnterOnto, Sacrifice, SkipUntap
from sim.magic.words.shorthand import define
from sim.messages import _

WORDS: Final = Vocabulary()


def spell(effect: Effect) -> Spell:
    return Spell(effect, choices_in(effect))


WORDS.adapt(ON_USE, spell)
WORDS.add("ability", "additional cost: {effect/,}", AdditionalCost)
WORDS.add("ability", "costs {count} less", Discount)
WORDS.add("ability", "as this enters: {effects}", AsEnters)


def price(costs: list[Effect]) -> Price:
    mana = mana_cost("".join([cost.cost.text for cost in costs if isinstance(cost, PayMana)]))
    taps = any(isinstance(cost, TapSymbol) for cost in costs)
    others = [cost for cost in costs if not isinstance(cost, (PayMana, TapSymbol))]
    for cost in others:
        if isinstance(cost, ChangeCounters):
            cost.cause = BY_RULE
    return Price(mana, taps, others)


WORDS.add("price", "{effect/,}", price)


def activated(costs: list[Effect], effect: Effect) -> Ability:
    """Builds an activated ability. One that adds mana is automatic, unless it has a choice or X."""
    paid = price(costs)
    choices = choices_in(effect)
    first, *rest = steps_of(effect)
    adds_mana = not choices and any(isinstance(node, AddMana) for node in effect.walk())
    is_finite = paid.taps or any(isinstance(cost, Sacrifice) for cost in paid.costs)
    is_plain = paid.mana.xs == 0 and all(_needs_no_choice(cost) for cost in paid.costs)
    if adds_mana and is_finite and is_plain and isinstance(first, AddMana) and not first.lasts:
        source = ManaAbility(first.ways, paid.mana, paid.taps)
        source.costs, source.side_effects = paid.costs, rest
        return source
    ability = Activated(effect, choices)
    ability.charge(paid.mana, paid.costs)
    ability.taps = paid.taps
    ability.skips_stack = ability.adds_mana = adds_mana
    return ability


def _needs_no_choice(cost: Effect) -> bool:
    if mentions_x(cost):
        return False
    if isinstance(cost, (ChangeCounters, Sacrifice, SkipUntap)):
        return isinstance(cost.selection, All) and cost.selection.selector.is_source()
    return isinstance(cost, PayLife)


WORDS.add("ability", "{effect/,}: {effects}", activated)


def _as_sorcery(ability: Ability) -> Ability:
    if not isinstance(ability, Activated):
        raise InputError(_("'as a sorcery' is for an ability with a cost, as in '{{2}}: draw 1'."))
    ability.as_sorcery = True
    return ability


def _only_for(payees: Selector, ability: Ability) -> Ability:
    if not isinstance(ability, ManaAbility):
        raise InputError(_("'only for' is for a plain mana ability, as in '{{T}}: add {{G}}'."))
    ability.only_for = payees
    return ability


WORDS.add("ability", "as a sorcery: {ability}", _as_sorcery)
WORDS.add("ability", "only for {group}: {ability}", _only_for)


def _at_once(ability: Ability) -> Ability:
    if not isinstance(ability, Activated) or len(ability.choices) > 0:
        raise InputError(_("'at once' is for an ability with a cost and no target."))
    ability.skips_stack = True
    return ability


@final
class _Spending(Node):
    """This node makes `that card` mean the spell that the mana pays for."""

    def __init__(self, spells: Selector) -> None:
        self.spells = spells

    def binds_names(self) -> list[str]:
        return [EVENT]


def _when_spent(spending: _Spending, effect: Effect, ability: Ability) -> Ability:
    if not isinstance(ability, ManaAbility):
        raise InputError(
            _("'when its mana pays' is for a plain mana ability, as in '{{T}}: add {{G}}'.")
        )
    ability.bonus_for, ability.bonus = spending.spells, Reflexive(effect).ability
    return ability


def _repriced(sign: int, amount: Amount, ability: Ability) -> Ability:
    if not isinstance(ability, Activated):
        raise InputError(
            _("'costing' is for an ability with a cost that is no plain mana ability.")
        )
    ability.surcharge = Times(sign, amount)
    return ability


WORDS.add("ability", "costing {count} less: {ability}", _repriced, -1)
WORDS.add("ability", "costing {count} more: {ability}", _repriced, 1)
WORDS.add("modifier", "an extra trigger", ExtraTrigger)
WORDS.add("modifier", "an extra trigger when ({trigger})", ExtraTrigger)
WORDS.add("ability", "at once: {ability}", _at_once)
WORDS.add("spending", "its mana pays for {group}", _Spending)
WORDS.add("ability", "when {spending} ({effects}): {ability}", _when_spent)
WORDS.add("clause", "when you do: {effects}", Reflexive)


def _loyalty(sign: int, count: Amount, effect: Effect) -> Ability:
    cost = ChangeCounters(sign, count, LOYALTY_COUNTER, All(This()))
    cost.parts, cost.cause = (count,), BY_RULE
    ability = Activated(effect, choices_in(effect))
    ability.charge(NO_COST, [cost])
    ability.as_sorcery = ability.is_loyalty = True
    return ability


def _chapters(numbers: list[int], effect: Effect) -> Ability:
    if min(numbers) < 1:
        raise InputError(_("chapters are numbered from 1."))
    return AbilityGroup([Triggered(Chapter(number), effect) for number in numbers])


WORDS.add("ability", "loyalty +{count}: {effects}", _loyalty, 1)
WORDS.add("ability", "loyalty -{count}: {effects}", _loyalty, -1)
WORDS.add("ability", "chapter {number/,}: {effects}", _chapters)


@final
class _Unattached(Condition):
    def holds(self, state: State, scope: Scope) -> bool:
        aura = state.find(scope.source)
        return aura is not None and aura.host == NOBODY


def _enchant(hosts: Selector) -> Ability:
    one = Constant(1)
    target = Target(one, one, hosts)
    entering = EnterOnto(target)
    spell = Spell(entering, [ChooseTargets(target, entering)])
    return Enchant(hosts, spell, If(_Unattached(), Attach(This(), Some(one, one, hosts))))


WORDS.add("ability", "enchant {group}", _enchant)

define(
    WORDS,
    "ability",
    "as soon as ({condition}): {effects}",
    "watches the table",
    'when this is credited with "state check" while (#): ##',
)
