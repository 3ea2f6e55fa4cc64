"""These words are whole abilities, and prefixes that say where, when and how often they work."""

from __future__ import annotations

from typing import Final

from sim.engine.abilities import Ability, AbilityGroup, Replacement, Static, Triggered
from sim.engine.errors import InputError
from sim.engine.nodes import Condition, Effect, Modifier, Selector, Trigger
from sim.engine.vocabulary import Vocabulary
from sim.engine.words.references import This
from sim.messages import _

WORDS: Final = Vocabulary()
WHEN: Final = WORDS.add("ability", "when {trigger}: {effects}", Triggered)
WHENEVER: Final = WORDS.add("ability", "whenever {trigger}: {effects}", Triggered)
WORDS.add("ability", "when|whenever {trigger}, instead: {effects}", Replacement, False)
WHEN_AMENDED: Final = WORDS.add(
    "ability", "when|whenever {trigger}, instead {amendment}", Replacement, False
)
WORDS.add("ability", "when|whenever {trigger}, may instead: {effects}", Replacement, True)
WORDS.add("ability", "when|whenever {trigger}, may instead have {amendment}", Replacement, True)
WORDS.alias("ability", "enters tapped", "when this enters, instead it enters tapped")
ON_USE: Final = WORDS.hook("ability", "on use: {effects}")


def _both(first: Ability, second: Ability) -> Ability:
    return AbilityGroup([first, second])


WORDS.add("ability", "both ({ability}) and ({ability})", _both)


def statics(subject: Selector, modifiers: list[Modifier]) -> Ability:
    return AbilityGroup([Static(subject, modifier) for modifier in modifiers])


WORDS.add("ability", "{selector} has|have {qualities}", statics)
WORDS.add("ability", "{qualities}", statics, This())
CANNOT_ATTACK: Final = WORDS.alias("ability", "{selector} cannot attack", "{0} has cannot attack")
CANNOT_BLOCK: Final = WORDS.alias("ability", "{selector} cannot block", "{0} has cannot block")
WORDS.alias(
    "ability",
    "{selector} cannot attack or block",
    "both ({0} cannot attack) and ({0} cannot block)",
)
EVADES: Final = WORDS.hook("ability", "{selector} cannot be blocked by {selector}")


def provided(condition: Condition, ability: Ability) -> Ability:
    for member in ability.members():
        member.conditions.append(condition)
    return ability


def _triggered_if(trigger: Trigger, condition: Condition, effect: Effect) -> Ability:
    return provided(condition, Triggered(trigger, effect))


WORDS.add("ability", "while {condition}: {ability}", provided)
WHEN_IF: Final = WORDS.add("ability", "when {trigger}, if {condition}: {effects}", _triggered_if)
WHENEVER_IF: Final = WORDS.add(
    "ability", "whenever {trigger}, if {condition}: {effects}", _triggered_if
)


def collective(ability: Ability) -> Ability:
    for member in ability.members():
        if isinstance(member, Triggered):
            member.collective = not member.self_only
    return ability


WORDS.add("ability", "once for all at a time: {ability}", collective)


def working_in(zones: int, ability: Ability) -> Ability:
    for member in ability.members():
        member.zones = zones
    return ability


WORDS.add("ability", "in|on {zones}: {ability}", working_in)


def labelled(label: str, ability: Ability) -> Ability:
    for member in ability.members():
        member.label = label
    return ability


WORDS.add("ability", "{label} - {ability}", labelled)


def _limited(uses: int, ability: Ability) -> Ability:
    if uses == 0:
        raise InputError(_("an ability with no uses never works. Write 1 or more, or remove it."))
    for member in ability.members():
        member.uses_per_turn = uses
    return ability


WORDS.add("ability", "once a turn: {ability}", _limited, 1)
WORDS.add("ability", "{number} times a turn: {ability}", _limited)


def _unlosable(ability: Ability) -> Ability:
    for member in ability.members():
        member.unlosable = True
    return ability


WORDS.add("ability", "cannot be lost: {ability}", _unlosable)
