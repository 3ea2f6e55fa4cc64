"""Active abilities are indexed by kind, so that a game pays nothing for what its decks lack."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from sim.engine.abilities import Ability, Grant, Reaction, Replacement, Static
from sim.engine.cards import Card
from sim.engine.scopes import AbilityInstance, Scope
from sim.engine.terms import (
    ABILITIES_LOST,
    FOREVER,
    INDEFINITELY,
    KEYWORDS,
    MAX_EVENTS,
    MAX_STATS,
    NOBODY,
)
from sim.engine.work import WorkCounter, work_of_indexing

if TYPE_CHECKING:
    from sim.engine.state import State

_EMPTY: Final[list[AbilityInstance]] = []


@final
class AbilityIndex:
    """An index lists active abilities by kind.

    Its lists are replaced and never changed, so a copy shares them and a loop can trust them.
    """

    def __init__(self) -> None:
        self.kinds: i64 = 0
        """A bit for each kind whose list is not empty."""
        self.phases: i64 = 0
        """A bit for each phase that an indexed ability has waited for in this game."""
        self._lists: Final = [_EMPTY] * max(MAX_STATS, MAX_EVENTS)

    def of(self, kind: i64) -> list[AbilityInstance]:
        return self._lists[kind]

    def add(self, instance: AbilityInstance, kinds: i64, work: WorkCounter) -> None:
        self.kinds |= kinds
        while kinds:
            kind = lowest_bit(kinds)
            kinds &= kinds - 1
            work.add(work_of_indexing(len(self._lists[kind])))
            self._lists[kind] = _inserted(self._lists[kind], instance)

    def discard(self, unwanted: InstanceFilter) -> bool:
        """Drops what the filter matches, and tells whether that was anything."""
        changed = False
        kinds = self.kinds
        while kinds:
            kind = lowest_bit(kinds)
            kinds &= kinds - 1
            kept = unwanted.without_matches(self._lists[kind])
            if kept is not self._lists[kind]:
                changed = True
                self._lists[kind] = kept
                if not kept:
                    self.kinds &= ~(1 << kind)
        return changed

    def copy_from(self, other: AbilityIndex) -> None:
        kinds = self.kinds | other.kinds
        self.kinds = other.kinds
        self.phases = other.phases
        while kinds:
            kind = lowest_bit(kinds)
            kinds &= kinds - 1
            self._lists[kind] = other._lists[kind]


EMPTY_INDEX: Final = AbilityIndex()


class InstanceFilter:
    """A filter picks out the ability instances that are to be dropped."""

    def matches(self, instance: AbilityInstance) -> bool:
        raise NotImplementedError

    def without_matches(self, entries: list[AbilityInstance]) -> list[AbilityInstance]:
        """Returns the entries that the filter does not match: the same list, if none matches."""
        for instance in entries:
            if self.matches(instance):
                return [kept for kept in entries if not self.matches(kept)]
        return entries


@final
class _HeldBy(InstanceFilter):
    def __init__(self, card: Card, up_to: i64) -> None:
        self.ref = card.ref
        self.up_to = up_to

    def matches(self, instance: AbilityInstance) -> bool:
        return instance.source == self.ref and instance.held_since <= self.up_to


@final
class _Expired(InstanceFilter):
    def __init__(self, until: i64, seat: i64) -> None:
        self.until = until
        self.seat = seat

    def matches(self, instance: AbilityInstance) -> bool:
        return instance.until == self.until and (
            self.seat == NOBODY or self.seat == instance.controller
        )


@final
class _Exactly(InstanceFilter):
    def __init__(self, instance: AbilityInstance) -> None:
        self.instance = instance

    def matches(self, instance: AbilityInstance) -> bool:
        return instance is self.instance


def lowest_bit(mask: i64) -> i64:
    position: i64 = 0
    while mask >> position & 0xFF == 0:
        position += 8
    while mask >> position & 1 == 0:
        position += 1
    return position


def register_printed(state: State, card: Card) -> None:
    """Registers the printed abilities that work in the card's present zone."""
    if card.definition.indexed_zones >> card.zone & 1:
        _register_each(state, card)


def _register_each(state: State, card: Card) -> None:
    for ability in card.definition.indexed_abilities:
        if ability.zones >> card.zone & 1:
            register(state, _stamped(state, ability, card.scope(), INDEFINITELY, 0), card)


def unregister_printed(state: State, card: Card) -> None:
    printed = _HeldBy(card, 0)
    _unpin(state, card, printed)
    if card.indexed:
        _discard(state, printed)


def unregister(state: State, card: Card) -> None:
    """Drops from the indexes every ability that lasts only while the card stays."""
    _discard(state, _HeldBy(card, FOREVER - 1))


def register_for_duration(state: State, ability: Ability, scope: Scope, until: i64) -> None:
    """Sets an ability to work for a while, whatever becomes of its source."""
    for member in ability.members():
        _list_with_grants(state, _stamped(state, member, scope, until, FOREVER))


def pin_to_cards(state: State, static: Static, scope: Scope, cards: list[Card], until: i64) -> None:
    """Pins a modifier to each card, until the time is up or that card moves."""
    instance = _stamped(state, static, scope, until, FOREVER)
    for card in cards:
        state.work.add(work_of_indexing(len(card.pinned)))
        _pin(state, card, instance)
        state.bystanders_changed |= card.controller == NOBODY
        for ability in _indexed_grants(static):
            granted = _stamped(state, ability, card.scope(), until, instance.timestamp)
            granted.controller = scope.controller  # it ends with the grant, by the giver's turns
            register(state, granted, card)


def register(state: State, instance: AbilityInstance, holder: Card) -> None:
    ability = instance.ability
    if isinstance(ability, Static) and ability.self_only:
        _pin(state, holder, instance)
        holder.indexed |= _list_grants(state, instance)
    else:
        _list_with_grants(state, instance)
        holder.indexed = True


def use_up(state: State, instance: AbilityInstance) -> None:
    _discard(state, _Exactly(instance))


def expire(state: State, until: i64, seat: i64 = NOBODY) -> None:
    """Ends all that lasts for this duration; given a seat, only what that player set up."""
    if state.durations >> until & 1 == 0:
        return
    if seat == NOBODY:
        state.durations &= ~(1 << until)
    drop(state, _Expired(until, seat))


def drop(state: State, expired: InstanceFilter) -> None:
    """Ends every ability that the filter matches, listed or pinned."""
    _discard(state, expired)
    for index in range(state.card_count):
        card = state.cards[index]
        if card.modified:
            _unpin(state, card, expired)


def release_modifiers(state: State) -> None:
    """Clears `busy` when play is broken off, since copies of a state share its modifiers."""
    state.steady.busy_stats = 0
    for stat in range(MAX_STATS):
        for instance in state.modifiers.of(stat):
            instance.busy = False
    for card in state.cards:
        for instance in card.pinned:
            instance.busy = False


def _stamped(
    state: State, ability: Ability, scope: Scope, until: i64, held_since: i64
) -> AbilityInstance:
    instance = AbilityInstance(ability, scope)
    instance.timestamp = instance.order = state.tick()
    if isinstance(ability, Static):
        modifier = ability.modifier
        instance.order += modifier.layer * FOREVER
        if modifier.stat == KEYWORDS or modifier.stat == ABILITIES_LOST:
            state.changed_keywords |= modifier.plain_keywords() or -1
    instance.until = until
    instance.held_since = held_since
    state.durations |= 1 << until
    return instance


def _list_with_grants(state: State, instance: AbilityInstance) -> None:
    ability = instance.ability
    if isinstance(ability, Static):
        state.modifiers.add(instance, 1 << ability.modifier.stat, state.work)
        state.steady.forget()
        _list_grants(state, instance)
    elif isinstance(ability, Replacement):
        state.replacements.add(instance, ability.events(), state.work)
    elif isinstance(ability, Reaction):
        state.triggers.add(instance, ability.events(), state.work)
        state.triggers.phases |= ability.trigger.phases()


def _list_grants(state: State, granter: AbilityInstance) -> bool:
    """Indexes the abilities that a static ability grants, and tells whether there are any."""
    static = granter.ability
    if not (isinstance(static, Static) and isinstance(static.modifier, Grant)):
        return False
    granted = _indexed_grants(static)
    for ability in granted:
        instance = _stamped(state, ability, granter, granter.until, granter.held_since)
        instance.granted_by = granter
        _list_with_grants(state, instance)
    return bool(granted)


def _indexed_grants(static: Static) -> list[Ability]:
    modifier = static.modifier
    if not isinstance(modifier, Grant):
        return []
    return [ability for ability in modifier.abilities if ability.needs_index()]


def _discard(state: State, unwanted: InstanceFilter) -> None:
    if state.modifiers.discard(unwanted):
        state.steady.forget()
    state.triggers.discard(unwanted)
    state.replacements.discard(unwanted)


def _pin(state: State, card: Card, instance: AbilityInstance) -> None:
    instance.pinned = True
    state.bystanders_differ |= card.controller == NOBODY
    card.pinned = _inserted(card.pinned, instance)
    card.modified |= _stat_bit(instance)
    state.steady.note_pinning(card)


def _unpin(state: State, card: Card, unwanted: InstanceFilter) -> None:
    kept = unwanted.without_matches(card.pinned)
    if kept is not card.pinned:
        state.steady.note_pinning(card)
        card.pinned = kept
        card.modified = 0
        for instance in kept:
            card.modified |= _stat_bit(instance)


def _stat_bit(instance: AbilityInstance) -> i64:
    ability = instance.ability
    assert isinstance(ability, Static)
    return 1 << ability.modifier.stat


def _inserted(entries: list[AbilityInstance], instance: AbilityInstance) -> list[AbilityInstance]:
    position = len(entries)
    while position > 0 and entries[position - 1].order > instance.order:
        position -= 1
    longer = entries.copy()
    longer.insert(position, instance)
    return longer
