"""These functions work out a card's characteristics and abilities under the active modifiers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, cast

from mypy_extensions import i64

from sim.engine.abilities import Ability, Static
from sim.engine.cards import NOTHING_PINNED, Card, Definition
from sim.engine.index import lowest_bit
from sim.engine.scopes import AbilityInstance, Scope
from sim.engine.steady import KnownCard
from sim.engine.terms import ABILITIES, ABILITIES_LOST, BATTLEFIELD, FOREVER, KEYWORDS, TAGS

if TYPE_CHECKING:
    from sim.engine.state import State

_CHANGE_ABILITIES: Final = 1 << ABILITIES | 1 << ABILITIES_LOST
_NO_SCOPES: Final[list[Scope]] = []


def is_modified(state: State, card: Card, stat: i64) -> bool:
    return (state.modifiers.kinds | card.modified) >> stat & 1 != 0 and not card.frozen


def value(state: State, card: Card, stat: i64) -> i64:
    """Returns one characteristic: a number, or a mask for types, colours and keywords."""
    if (state.modifiers.kinds | card.modified) & (
        1 << stat | 1 << ABILITIES_LOST
    ) == 0 or card.frozen:
        return card.definition.stats[stat]
    return _modified_value(state, card, stat)


def _modified_value(state: State, card: Card, stat: i64) -> i64:
    if not _is_cached(state, stat):
        return _work_out_value(state, card, stat)
    known = state.steady.entry(card)
    if known.has(stat):
        state.count_steps(known.steps[stat])
        return known.values[stat]
    reads, work = state.steady.unsteady_reads, state.work.done
    known.values[stat] = _work_out_value(state, card, stat)
    _keep_if_steady(state, known, stat, reads, work)
    return known.values[stat]


def _is_cached(state: State, stat: i64) -> bool:
    if not state.steady.serves(stat):
        return False
    if state.modifiers.kinds >> ABILITIES_LOST & 1:  # any modifier's source may come to lose it
        state.steady.unsteady_reads += 1
        return False
    return True


def _keep_if_steady(state: State, known: KnownCard, stat: i64, reads: i64, work: i64) -> None:
    """Marks a characteristic as known, given two counts from before it was worked out."""
    if state.steady.unsteady_reads == reads:
        known.stats |= 1 << stat
        known.steps[stat] = state.work.done - work


def _work_out_value(state: State, card: Card, stat: i64) -> i64:
    result = card.definition.stats[stat]
    may_have_lost = (
        state.modifiers.kinds | card.modified
    ) >> ABILITIES_LOST & 1 != 0 and stat == KEYWORDS
    if not (may_have_lost or card.modified >> stat & 1 or _may_be_reached(state, card, stat)):
        return result
    lost_at = i64(0) if stat == ABILITIES_LOST else abilities_lost_at(state, card)
    if lost_at and stat == KEYWORDS:
        result = 0
    for instance in _in_order(state, card, stat):
        if may_reach(state, instance, card):
            result = _modify(state, instance, card, stat, lost_at, result)
    return result


def _may_be_reached(state: State, card: Card, stat: i64) -> bool:
    for instance in state.modifiers.of(stat):
        if may_reach(state, instance, card):
            return True
    return False


def may_reach(state: State, instance: AbilityInstance, card: Card) -> bool:
    """Rules out, cheaply, most of the modifiers that are about other cards."""
    if instance.pinned or instance.granted_by is not None:
        return True
    controller = instance.controller
    if instance.held_since != FOREVER:
        source = state.card(instance.source)
        controller = source.controller
        if controller != source.owner and source.zone != BATTLEFIELD:  # a caster may be imagined
            state.steady.unsteady_reads += 1
    return cast(Static, instance.ability).subject.may_match(state, controller, card)


def has(state: State, card: Card, stat: i64, bits: i64) -> bool:
    """Tells whether the card has any of these types, colours or keywords."""
    if stat == KEYWORDS and bits & state.changed_keywords == 0:
        return card.definition.stats[KEYWORDS] & bits != 0
    return value(state, card, stat) & bits != 0


def abilities_lost_at(state: State, card: Card) -> i64:
    return (
        _modified_value(state, card, ABILITIES_LOST)
        if is_modified(state, card, ABILITIES_LOST)
        else i64(0)
    )


def tags(state: State, card: Card) -> frozenset[str]:
    if not is_modified(state, card, TAGS):
        return card.definition.tags
    if not _is_cached(state, TAGS):
        return _work_out_tags(state, card)
    known = state.steady.entry(card)
    if known.has(TAGS):
        state.count_steps(known.steps[TAGS])
    else:
        reads, work = state.steady.unsteady_reads, state.work.done
        known.tags = _work_out_tags(state, card)
        _keep_if_steady(state, known, TAGS, reads, work)
    return known.tags


def _work_out_tags(state: State, card: Card) -> frozenset[str]:
    result = card.definition.tags
    lost_at = abilities_lost_at(state, card)
    for instance in _in_order(state, card, TAGS):
        for scope in _reaching(state, instance, card, TAGS, lost_at):
            static = cast(Static, instance.ability)
            state.steady.unsteady_reads += not static.has_steady_modifier
            result = static.modifier.retag(state, scope, result)
    return result


def abilities(state: State, card: Card) -> list[Ability]:
    """Returns the card's printed and granted abilities, in any zone. Do not change the list."""
    if (state.modifiers.kinds | card.modified) & _CHANGE_ABILITIES == 0 or card.frozen:
        return card.definition.abilities
    if not _is_cached(state, ABILITIES):
        return _work_out_abilities(state, card)
    known = state.steady.entry(card)
    if known.has(ABILITIES):
        state.count_steps(known.steps[ABILITIES])
    else:
        reads, work = state.steady.unsteady_reads, state.work.done
        known.abilities = _work_out_abilities(state, card)
        _keep_if_steady(state, known, ABILITIES, reads, work)
    return known.abilities


def _work_out_abilities(state: State, card: Card) -> list[Ability]:
    result = card.definition.abilities
    lost_at = abilities_lost_at(state, card)
    if lost_at:
        result = [ability for ability in result if ability.unlosable]
    if is_modified(state, card, ABILITIES):
        for instance in _in_order(state, card, ABILITIES):
            for scope in _reaching(state, instance, card, ABILITIES, lost_at):
                static = cast(Static, instance.ability)
                state.steady.unsteady_reads += not static.has_steady_modifier
                result = result + static.modifier.granted(state, scope)
    return result


def modifiers_on(state: State, card: Card, stat: i64) -> list[AbilityInstance]:
    """Returns the static abilities that change this characteristic now. Do not change the list."""
    found = NOTHING_PINNED
    if is_modified(state, card, stat):
        lost_at = abilities_lost_at(state, card)
        for instance in _in_order(state, card, stat):
            if _reaching(state, instance, card, stat, lost_at):
                if found is NOTHING_PINNED:
                    found = []
                found.append(instance)
    return found


def works_here(ability: Ability, card: Card) -> bool:
    """Tells whether the ability works where the card is. A zoneless granted one always does."""
    return ability.zones == 0 or ability.zones >> card.zone & 1 != 0


def conditions_hold(state: State, ability: Ability, scope: Scope) -> bool:
    for condition in ability.conditions:
        if not condition.holds(state, scope):
            return False
    return True


def holders(state: State, instance: AbilityInstance) -> list[Scope]:
    """Returns a scope for each card that has an indexed ability now, whatever its conditions."""
    granter = instance.granted_by
    if granter is None:
        scope = own_scope(state, instance)
        return [] if scope is None else [scope]
    grant = cast(Static, granter.ability)
    return [
        card.scope()
        for outer in holders(state, granter)
        if conditions_hold(state, grant, outer)
        for card in grant.subject.collect(state, outer)
        if abilities_lost_at(state, card) < granter.timestamp
    ]


def freeze(state: State, card: Card) -> Card:
    """Returns a copy that keeps the card's present characteristics, whatever becomes of it."""
    frozen = state.new_card(card.index)
    frozen.copy_from(card)
    stats = state.modifiers.kinds | card.modified
    if not card.frozen and _may_differ(state, card):
        known = Definition(card.definition.id, card.definition.name, {}, tags(state, card), [])
        known.abilities = abilities(state, card)
        known.stats = card.definition.stats[:]
        stats = (stats | 1 << KEYWORDS) & ~(1 << TAGS | 1 << ABILITIES)
        while stats:
            stat = lowest_bit(stats)
            stats &= stats - 1
            known.stats[stat] = value(state, card, stat)
        frozen.definition = known
    frozen.frozen = True
    return frozen


def _may_differ(state: State, card: Card) -> bool:
    """Tells whether any of the card's characteristics may differ from its definition's."""
    stats = i64(0) if card.modified else state.modifiers.kinds
    while stats:
        if _may_be_reached(state, card, lowest_bit(stats)):
            return True
        stats &= stats - 1
    return card.modified != 0


def _in_order(state: State, card: Card, stat: i64) -> list[AbilityInstance]:
    """Returns the modifiers that may concern the card. Pinned ones may be for other stats."""
    shared = state.modifiers.of(stat)
    if len(shared) > 1 and state.steady.busy_stats >> stat & 1:
        shared = _without_busy_twins(shared)
    if card.modified >> stat & 1 == 0:
        return shared
    if not shared:
        return card.pinned
    merged: list[AbilityInstance] = []
    taken = 0
    for instance in card.pinned:
        while taken < len(shared) and shared[taken].order < instance.order:
            merged.append(shared[taken])
            taken += 1
        merged.append(instance)
    return merged + shared[taken:] if taken < len(shared) else merged


def _without_busy_twins(instances: list[AbilityInstance]) -> list[AbilityInstance]:
    """Drops the copies of a busy modifier, or n of them would be tried in all n! orders."""
    for instance in instances:
        if instance.busy:
            busy = [other.ability for other in instances if other.busy]
            return [other for other in instances if other.ability not in busy]
    return instances


def _modify(
    state: State, instance: AbilityInstance, card: Card, stat: i64, lost_at: i64, result: i64
) -> i64:
    static = cast(Static, instance.ability)
    if not _may_apply(instance, static, stat, lost_at):
        return result
    busy_stats = _begin_applying(state, instance, stat)
    if instance.granted_by is None:
        scope = own_scope(state, instance)
        if scope is not None and _reaches(state, instance, scope, card):
            state.steady.unsteady_reads += not static.has_steady_modifier
            result = static.modifier.apply(state, scope, instance, card, result)
    else:
        for scope in _scopes_reaching(state, instance, card):
            state.steady.unsteady_reads += not static.has_steady_modifier
            result = static.modifier.apply(state, scope, instance, card, result)
    instance.busy, state.steady.busy_stats = False, busy_stats
    return result


def _begin_applying(state: State, instance: AbilityInstance, stat: i64) -> i64:
    """Blinds a modifier to its own effect, which keeps a circular text finite.

    It returns the value that `busy_stats` must go back to.
    """
    busy_stats = state.steady.busy_stats
    instance.busy = True
    state.steady.busy_stats |= 1 << stat
    state.count_step()
    return busy_stats


def _reaching(
    state: State, instance: AbilityInstance, card: Card, stat: i64, lost_at: i64
) -> list[Scope]:
    if not _may_apply(instance, cast(Static, instance.ability), stat, lost_at):
        return _NO_SCOPES
    if not may_reach(state, instance, card):
        return _NO_SCOPES
    busy_stats = _begin_applying(state, instance, stat)
    scopes = _scopes_reaching(state, instance, card)
    instance.busy, state.steady.busy_stats = False, busy_stats
    return scopes


def _may_apply(instance: AbilityInstance, static: Static, stat: i64, lost_at: i64) -> bool:
    if instance.busy or static.modifier.stat != stat:
        return False
    return lost_at < instance.timestamp or static.unlosable or not static.modifier.is_ability


def _scopes_reaching(state: State, instance: AbilityInstance, card: Card) -> list[Scope]:
    static = cast(Static, instance.ability)
    granter = instance.granted_by
    if granter is None:
        own = own_scope(state, instance)
        return [own] if own is not None and _reaches(state, instance, own, card) else _NO_SCOPES
    if not static.self_only:
        state.steady.unsteady_reads += 1  # any card may come to hold it
        candidates = holders(state, instance)
    elif abilities_lost_at(state, card) < granter.timestamp:
        # Only this card's own copy can matter, which spares a scan of all that share it.
        candidates = [card.scope() for _ in _scopes_reaching(state, granter, card)]
    else:
        candidates = []
    return [scope for scope in candidates if _reaches(state, instance, scope, card)]


def _reaches(state: State, instance: AbilityInstance, scope: Scope, card: Card) -> bool:
    static = cast(Static, instance.ability)
    if not instance.pinned:
        state.steady.unsteady_reads += not static.has_steady_subject
        if not static.subject.matches(state, scope, card):
            return False
    state.steady.unsteady_reads += len(static.conditions)
    return conditions_hold(state, static, scope)


def own_scope(state: State, instance: AbilityInstance) -> Scope | None:
    """Returns the scope of an ability that is not granted, or None while its card has lost it."""
    if instance.held_since == FOREVER:
        return instance
    source = state.card(instance.source)
    if instance.ability.unlosable or abilities_lost_at(state, source) <= instance.held_since:
        return source.scope()
    return None
