"""An event can be replaced, then it happens, and then it triggers abilities."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, cast, final

from mypy_extensions import i64

from sim.engine.abilities import Ability, Reaction, Replacement, Triggered
from sim.engine.actions import ACCEPT, NO_ANSWER, PASS
from sim.engine.cards import Card
from sim.engine.index import AbilityIndex, use_up
from sim.engine.nodes import Effect, EventChange
from sim.engine.query import (
    abilities,
    conditions_hold,
    freeze,
    holders,
    is_modified,
    own_scope,
    works_here,
)
from sim.engine.scopes import AbilityInstance, Event, Frame, Scope
from sim.engine.terms import ABILITIES, BY_ABILITY, ENTERS, LEAVES, NOBODY, PHASE_BEGINS
from sim.messages import _

if TYPE_CHECKING:
    from sim.engine.judge import Judge
    from sim.engine.state import State


def matters(state: State, card: Card, kinds: i64) -> bool:
    """Tells whether any ability might care about such an event. If not, no `Event` is built."""
    heeded = state.triggers.kinds | state.replacements.kinds | state.remembered
    heeded |= card.definition.events | card.printed.events
    return heeded & kinds != 0 or is_modified(state, card, ABILITIES)


def new_event(state: State, kind: i64, card: Card, amount: i64 = 0) -> Event:
    """Returns an event whose cause is whatever is running now."""
    event = Event(kind, card.ref, amount, state.frame.cause, state.frame.source)
    event.source_zone = state.source_zone
    return event


def other_card(state: State, event: Event) -> Card:
    return event.departed_other or state.card(event.other)


def happened(state: State, kind: i64, card: Card, amount: i64 = 0) -> None:
    """Announces an event that cannot be replaced."""
    if matters(state, card, 1 << kind):
        announce(state, kind, new_event(state, kind, card, amount))


def happened_between(state: State, kind: i64, card: Card, other: i64, amount: i64 = 0) -> None:
    """Announces such an event of two cards. `other` is the second's ref."""
    if matters(state, card, 1 << kind):
        event = new_event(state, kind, card, amount)
        event.other = other
        announce(state, kind, event)


def phase_begins(state: State, seat: i64, phase: i64) -> None:
    if state.triggers.phases >> phase & 1 or state.remembered >> PHASE_BEGINS & 1:
        happened(state, PHASE_BEGINS, state.cards[seat], phase)


def propose(state: State, event: Event) -> None:
    """Has `State.carry_out` make the event happen, as far as replacements let it."""
    remaining = after_replacements(state, event)
    if remaining is not None:
        state.carry_out(remaining)


def announce(state: State, kind: i64, event: Event) -> None:
    """Adds the abilities that the event triggers to `state.waiting`."""
    announce_of(state, kind, event, state.card(event.subject))


def announce_of(state: State, kind: i64, event: Event, card: Card) -> None:
    """Announces an event of `card`. A last-known copy has no abilities of its own to answer."""
    reactions = _reactions(state, state.triggers, kind, event, card)
    for instance in reactions:
        _count_use(state, instance)
        state.waiting.append(instance)
    remembered = state.remembered >> kind & 1 != 0
    is_fresh = event.last_known is None
    if (reactions or remembered) and is_fresh:
        event.last_known = freeze(state, card)
    if remembered:
        memory = event.copy()
        memory.last_known = event.last_known if is_fresh or kind >= LEAVES else freeze(state, card)
        state.history.append(memory)


def after_replacements(state: State, event: Event) -> Event | None:
    """Returns what is left of the event, or None if it was prevented or a frame took it over."""
    if not state.has_replacements:
        return event
    while True:
        instance = _first_replacement(state, event)
        if instance is None:
            return event
        event = event.copy()
        event.replaced_by = instance
        replacement = cast(Replacement, instance.ability)
        instead = replacement.instead
        if replacement.optional or not isinstance(instead, EventChange):
            state.begin(_REPLACING, instance, BY_ABILITY).event = event
            return None
        _count_use(state, instance)
        if not instead.change_event(state, instance, event):
            return None


def has_uses_left(state: State, ability: Ability, source: i64) -> bool:
    left = ability.uses_per_turn
    if left == 0:
        return True
    for use in state.used:
        if use.ability is ability and use.source == source:
            left -= 1
    return left > 0


def _count_use(state: State, instance: AbilityInstance) -> None:
    if instance.ability.uses_per_turn:
        state.used.append(instance)
    listed = instance.listed_as
    if listed is not None and cast(Reaction, instance.ability).once:
        use_up(state, listed)


def _first_replacement(state: State, event: Event) -> AbilityInstance | None:
    card = state.card(event.subject)
    if event.origin == NOBODY:
        found = _reactions(state, state.replacements, event.kind, event, card)
    else:
        leaving = _reactions(state, state.replacements, LEAVES + event.origin, event, card)
        kind = ENTERS + event.destination
        found = leaving + _reactions(state, state.replacements, kind, event, card)
    for instance in found:
        if not (_had_its_chance(instance, event) or _is_under_way(state, instance)):
            return instance
    return None


def _is_under_way(state: State, instance: AbilityInstance) -> bool:
    """Tells whether the replacement's own effect is running, whose events it must leave alone."""
    for depth in range(state.depth):
        frame = state.frames[depth]
        is_running = frame.node is _REPLACING and frame.done  # others wait for their turn
        if is_running and _had_its_chance(instance, cast(Event, frame.event)):
            return True
    return False


def _had_its_chance(instance: AbilityInstance, event: Event) -> bool:
    earlier = event.replaced_by
    while earlier is not None:
        if _same_ability(earlier, instance):
            return True
        earlier = cast(Event, earlier.event).replaced_by
    return False


_NONE: Final[list[AbilityInstance]] = []


def _reactions(
    state: State, index: AbilityIndex, kind: i64, event: Event, card: Card
) -> list[AbilityInstance]:
    """Returns the triggers or the replacements that answer an event, the card's own first."""
    event.kind = kind  # a move is both a leaving and an entering
    found = _NONE
    own_may_answer = card.definition.events >> kind & 1 != 0 and not card.frozen
    if own_may_answer or is_modified(state, card, ABILITIES):
        replacing = index is state.replacements
        for ability in abilities(state, card):
            if ability.events() >> kind & 1 and isinstance(ability, Replacement) == replacing:
                reaction = cast(Reaction, ability)
                if reaction.self_only and works_here(reaction, card):
                    found = _with_answer(state, found, reaction, None, card.scope(), event, card)
    if index.kinds >> kind & 1:
        for listed in index.of(kind):
            reaction = cast(Reaction, listed.ability)
            if listed.granted_by is not None:
                for scope in holders(state, listed):
                    found = _with_answer(state, found, reaction, listed, scope, event, card)
            elif (own := own_scope(state, listed)) is not None:
                found = _with_answer(state, found, reaction, listed, own, event, card)
    return found


def _with_answer(
    state: State,
    found: list[AbilityInstance],
    reaction: Reaction,
    listed: AbilityInstance | None,
    scope: Scope,
    event: Event,
    card: Card,
) -> list[AbilityInstance]:
    state.count_step()
    if not reaction.trigger.fires(state, scope, event, card):
        return found
    instance = AbilityInstance(reaction, scope)
    instance.event = event
    if listed is not None:
        instance.listed_as = listed
        instance.timestamp = listed.timestamp
        instance.held_since = listed.held_since
    else:
        instance.held_since = 0
    if reaction.collective and _has_just_triggered(state, instance):
        return found
    if not (
        conditions_hold(state, reaction, instance)
        and has_uses_left(state, reaction, instance.source)
        and state.lets_react(instance)
    ):
        return found
    if found is _NONE:
        return [instance]
    found.append(instance)
    return found


def _has_just_triggered(state: State, instance: AbilityInstance) -> bool:
    for position in range(state.waited_before, len(state.waiting)):
        if _same_ability(state.waiting[position], instance):
            return True
    return False


def _same_ability(first: AbilityInstance, second: AbilityInstance) -> bool:
    same = first.ability is second.ability and first.source == second.source
    return same and first.timestamp == second.timestamp


def resolve(state: State, waiting: AbilityInstance) -> None:
    """Starts the effect of a triggered ability."""
    if state.narrating:
        state.say_ability(state.card(waiting.source), waiting.ability.text)
    state.begin(cast(Triggered, waiting.ability).effect, waiting, BY_ABILITY)


@final
class _Replacing(Effect):
    """This effect applies a replacement that needs a frame, being optional or an effect."""

    def run(self, state: State, frame: Frame) -> None:
        event = cast(Event, frame.event)
        instance = cast(AbilityInstance, event.replaced_by)
        replacement = cast(Replacement, instance.ability)
        answer = frame.take_answer()
        if replacement.optional and answer == NO_ANSWER:
            state.ask_whether(frame.controller)
            return
        frame.finish()
        instead = replacement.instead
        if answer == PASS:
            propose(state, event.copy())
            return
        _count_use(state, instance)
        if isinstance(instead, EventChange):
            amended = event.copy()
            if instead.change_event(state, frame, amended):
                propose(state, amended)
        else:
            state.call(instead)

    def worth_of_answer(self, judge: Judge, scope: Scope, answer: i64) -> i64:
        event = cast(Event, scope.event)
        if answer == PASS:
            return judge.event(scope, event)
        instead = _replacement_of(scope).instead
        if not isinstance(instead, EventChange):
            return instead.worth(judge, scope)
        amended = event.copy()
        return (
            judge.event(scope, amended) if instead.change_event(judge.state, scope, amended) else 0
        )

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        source = state.name(state.card(frame.source))
        text = _replacement_of(frame).text
        if answer == ACCEPT:
            return _("use {source}: {ability}", source=source, ability=text)
        return _("decline {source}: {ability}", source=source, ability=text)


def _replacement_of(scope: Scope) -> Replacement:
    return cast(Replacement, cast(AbilityInstance, cast(Event, scope.event).replaced_by).ability)


_REPLACING: Final = _Replacing()
