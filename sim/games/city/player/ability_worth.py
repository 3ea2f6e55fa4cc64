"""These functions value a permanent's abilities in this position, by reading their trees."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from sim.engine.abilities import Ability, Replacement, Static, Triggered
from sim.engine.cards import Card
from sim.engine.moves import move_event
from sim.engine.query import conditions_hold, holders
from sim.engine.scopes import Event, Scope
from sim.engine.terms import (
    ATTACKS,
    BATTLEFIELD,
    BY_RULE,
    ENTERS,
    FOREVER,
    GRAVEYARD,
    INDEFINITELY,
    IS_DAMAGED,
    LEAVES,
    NOBODY,
    PHASE_BEGINS,
    POWER,
    SEAT,
    TOUGHNESS,
)
from sim.engine.words.effects import Put
from sim.engine.words.modifiers import ChangeNumber
from sim.engine.words.references import Host
from sim.engine.words.selections import All
from sim.engine.words.triggers import PhaseBegins
from sim.games.city.player import boosts
from sim.games.city.player.prices import Prices
from sim.games.city.rules.race import TURN, is_plain_twin
from sim.games.city.rules.state import City
from sim.magic.rules.cards import Activated, AsEnters, EntersWith, face, magic_card
from sim.magic.rules.mechanics import Paid, Permit
from sim.magic.terms import END_STEP, IS_CAST, PLUS_ONE, PREVENTION
from sim.magic.words.casting import CastNow
from sim.magic.words.copies import EnterAs
from sim.magic.words.permanents import Sacrifice
from sim.magic.words.qualities import Boost

_ENTERS: Final = 1 << (ENTERS + BATTLEFIELD)
_LEAVES: Final = 1 << (LEAVES + BATTLEFIELD)
_ONCE_A_TURN: Final = 1 << ATTACKS | 1 << PHASE_BEGINS
_A_MOVE_LATER: Final = 1 << 24
"""What a change of zone adds to a ref, which then finds no card to act on."""
_MOST: Final = 2000
"""The most that one ability counts for, unless it would ruin its own side."""
_FATAL: Final = 50_000_000
"""A worth that only the loss of the game reaches."""


def in_play(judge: Prices, card: Card) -> i64:
    """Returns the worth of the card's abilities while it stays, whether it has entered or not."""
    abilities = card.definition.abilities
    if len(abilities) == 0:
        return 0
    if judge.judging_abilities:
        return judge.abilities(card.definition)
    judge.judging_abilities = True
    total: i64 = 0
    for ability in abilities:
        if isinstance(ability, Static):
            total += _static(judge, card, ability)
        elif isinstance(ability, Triggered):
            total += _recurring(judge, card, ability)
        elif not isinstance(ability, Activated) or (
            card.controller != judge.game.enemy and ability is not judge.using
        ):
            total += ability.rating(judge)
    judge.judging_abilities = False
    return total


def _static(judge: Prices, card: Card, static: Static) -> i64:
    """Returns what a static ability does for the cards in play, and a little for those to come."""
    if static.self_only:
        return 0  # it shows in the card's own numbers
    game, scope = judge.game, judge.imagine(card.scope())
    if isinstance(static.subject, Host):
        if card.host == NOBODY:
            return static.modifier.rating(judge)
        host = game.cards[card.host]
        return judge.favor(scope, host.controller) * static.modifier.rating(judge)
    total: i64 = 0
    worth: i64 = 0
    previous = game.cards[game.enemy]
    for subject in static.subject.collect(game, scope):
        if subject.zone != BATTLEFIELD and subject.index >= game.seats:
            continue
        if not (subject.controller == previous.controller and is_plain_twin(previous, subject)):
            previous = subject
            worth = judge.favor(scope, subject.controller) * _given(judge, card, static, subject)
        total += worth
    if not conditions_hold(game, static, scope) and total > 0:
        total //= 2
    return min(total + static.rating(judge) * judge.city_attacks // (2 * TURN), _MOST)


def _given(judge: Prices, card: Card, static: Static, subject: Card) -> i64:
    modifier = static.modifier
    if card.zone != BATTLEFIELD:
        return judge.modifier(subject, modifier, INDEFINITELY)
    if modifier.stat == POWER and isinstance(modifier, ChangeNumber):
        return modifier.amount.typical() * judge.point_of_power(subject)
    return modifier.rating(judge)  # the subject has it already


def _recurring(judge: Prices, card: Card, ability: Triggered) -> i64:
    game = judge.game
    kinds = ability.events()
    is_about_moving = ability.self_only and kinds & ~(_ENTERS | _LEAVES) == 0
    if ability.zones >> BATTLEFIELD & 1 == 0 and not is_about_moving:
        return _on_casting(judge, card, ability)
    if is_about_moving and (card.zone == BATTLEFIELD or kinds & _LEAVES == 0):
        return 0
    worth = ability.effect.worth(judge, _scope_of_usual_event(judge, card, ability))
    is_fatal = worth <= -_FATAL
    if worth < -_MOST and card.zone != BATTLEFIELD:
        return worth  # sooner or later it would kill the citizens
    if is_about_moving:
        return 0
    turns = judge.enemy_attacks if card.controller == game.enemy else judge.city_attacks
    times: i64 = 1
    if not (ability.self_only or ability.collective or kinds & _ONCE_A_TURN):
        times = 4 if card.controller == game.enemy else 2
    worth = max(min(5 * worth * times * turns // (4 * TURN), _MOST), -_MOST)
    if worth < 0 and card.zone == BATTLEFIELD and not is_fatal:
        return max(worth, -judge.body(card) // 2)  # a guess is no reason to destroy one's own
    return worth if worth < 0 else max(worth, judge.recurring_ability())


def _on_casting(judge: Prices, card: Card, ability: Triggered) -> i64:
    """Values an ability that works off the battlefield, if its own card's casting triggers it."""
    if card.zone == BATTLEFIELD or not (ability.self_only and ability.events() >> IS_CAST & 1):
        return 0
    return ability.effect.worth(judge, _scope_of_own_event(judge, card))


def _scope_of_own_event(judge: Prices, card: Card) -> Scope:
    scope = judge.imagine(card.scope())
    scope.event = Event(NOBODY, card.ref, 1, BY_RULE, card.ref)
    return scope


def _scope_of_usual_event(judge: Prices, card: Card, ability: Triggered) -> Scope:
    """Imagines the event for a card that could set it off. One that leaves is out of reach."""
    scope = _scope_of_own_event(judge, card)
    if ability.self_only or ability.events() >> PHASE_BEGINS & 1:
        return scope
    game, watched = judge.game, ability.trigger.subject
    subject = card if watched.describes(game, scope, card) else watched.example(game, scope)
    if subject is None or not (subject is card or subject.zone in (BATTLEFIELD, SEAT)):
        ref = card.ref + _A_MOVE_LATER
    else:
        ref = subject.ref + (_A_MOVE_LATER if ability.events() & _LEAVES else 0)
    scope.event = Event(NOBODY, ref, 1, BY_RULE, card.ref)
    return scope


def on_entering(judge: Prices, card: Card) -> i64:
    if card.definition.events & _ENTERS == 0 and not face(card).acts_on_entering:
        return 0
    return _own_triggers(judge, card, _ENTERS)


def on_dying(judge: Prices, card: Card) -> i64:
    worth = _own_triggers(judge, card, _LEAVES) if card.definition.events & _LEAVES else i64(0)
    return (
        worth + _fatal_death_trigger(judge, card) if judge.game.triggers.kinds & _LEAVES else worth
    )


def _fatal_death_trigger(judge: Prices, card: Card) -> i64:
    """Returns the worth of an enemy's trigger on this card's death, if that ends the game."""
    game = judge.game
    for listed in game.triggers.of(LEAVES + BATTLEFIELD):
        ability = listed.ability
        if (
            listed.controller == game.enemy
            and isinstance(ability, Triggered)
            and not judge.judging_abilities
        ):
            scope = judge.imagine(listed)
            event = scope.event = move_event(game, card, GRAVEYARD, 0, card.owner)
            event.kind = LEAVES + BATTLEFIELD
            if ability.trigger.fires(game, scope, event, card):
                judge.judging_abilities, judge.repeats = True, 1 + _others_targeted(game, card)
                worth = ability.effect.worth(judge, scope)
                judge.judging_abilities, judge.repeats = False, 1
                if worth >= _FATAL:
                    return judge.favor(scope, card.controller) * worth
    return 0


def _others_targeted(game: City, card: Card) -> i64:
    """Counts the enemy's other permanents that the stack is about to take."""
    count: i64 = 0
    if game.stack:
        for other in game.field(game.enemy):
            count += i64(other is not card and is_already_targeted(game, other))
    return count


def on_attacking(judge: Prices, card: Card) -> i64:
    worth = judge.other_triggers(card, ATTACKS)
    for ability in card.definition.abilities:
        if isinstance(ability, Triggered) and ability.self_only and ability.events() >> ATTACKS & 1:
            worth += ability.effect.worth(judge, _scope_of_own_event(judge, card))
    return worth


def boosts_on_attacking(judge: Prices, card: Card) -> i64:
    """Returns the part of `on_attacking` that makes this attack stronger."""
    game = judge.game
    worth: i64 = 0
    if card.definition.events >> ATTACKS & 1:
        for ability in card.definition.abilities:
            if isinstance(ability, Triggered) and ability.self_only:
                worth += _attack_boost(judge, ability, card.scope(), card)
    for listed in game.triggers.of(ATTACKS):
        ability = listed.ability
        if isinstance(ability, Triggered) and not ability.collective:
            for holder in holders(game, listed):
                worth += _attack_boost(judge, ability, holder, card)
    return worth


def _attack_boost(judge: Prices, ability: Triggered, holder: Scope, attacker: Card) -> i64:
    if not (ability.events() >> ATTACKS & 1 and isinstance(ability.effect, Boost)):
        return 0
    game, scope = judge.game, judge.imagine(holder)
    event = scope.event = Event(ATTACKS, attacker.ref, 0, BY_RULE, attacker.ref)
    if ability.trigger.fires(game, scope, event, attacker) and conditions_hold(
        game, ability, scope
    ):
        return judge.favor(scope, attacker.controller) * ability.effect.worth(judge, scope)
    return 0


def leaves_at_end_of_turn(game: City, card: Card) -> bool:
    """Returns whether the card's own text takes it off the battlefield as the turn ends."""
    if card.definition.events >> PHASE_BEGINS & 1 == 0:
        return False
    for ability in card.definition.abilities:
        if isinstance(ability, Triggered) and _takes_itself_away(game, card, ability):
            trigger = ability.trigger
            if isinstance(trigger, PhaseBegins) and trigger.phase == END_STEP:
                return True
    return False


def leaves_on_entering(game: City, card: Card) -> bool:
    """Returns whether the card goes as soon as it has entered, as an evoked creature does."""
    if magic_card(card).memory is None:
        return False
    for ability in card.definition.abilities:
        if isinstance(ability, Triggered) and ability.self_only and ability.events() & _ENTERS:  # noqa: SIM102
            if _takes_itself_away(game, card, ability):
                return True
    return False


def _takes_itself_away(game: City, card: Card, ability: Triggered) -> bool:
    effect = ability.effect
    if not (isinstance(effect, (Put, Sacrifice)) and isinstance(effect.selection, All)):
        return False
    settled = all(isinstance(condition, Paid) for condition in ability.conditions)
    is_itself = effect.selection.selector.is_source()
    return is_itself and settled and conditions_hold(game, ability, card.scope())


def casts_it_later(ability: Ability | None) -> bool:
    nodes = [] if ability is None else ability.walk()
    return any(isinstance(node, (CastNow, Permit)) for node in nodes)


def _own_triggers(judge: Prices, card: Card, kinds: i64) -> i64:
    if judge.judging_abilities:
        return 0
    judge.judging_abilities = True
    scope = _scope_of_own_event(judge, card)
    total: i64 = 0
    for ability in card.definition.abilities:
        if isinstance(ability, Triggered) and ability.events() & kinds:
            is_subject = ability.trigger.subject.describes(judge.game, scope, card)
            if is_subject and conditions_hold(judge.game, ability, scope):
                total += ability.effect.worth(judge, scope)
        elif isinstance(ability, AsEnters) and kinds == _ENTERS:
            total += ability.effect.worth(judge, scope)
        elif isinstance(ability, EntersWith) and kinds == _ENTERS:
            total += _first_counters(judge, card, ability, scope)
        elif isinstance(ability, Replacement) and isinstance(ability.instead, EnterAs):
            total += _as_a_copy(judge, card, ability.instead.worth(judge, scope), kinds)
    judge.judging_abilities = False
    return total


def _first_counters(judge: Prices, card: Card, ability: EntersWith, scope: Scope) -> i64:
    if ability.counter != PLUS_ONE or not conditions_hold(judge.game, ability, scope):
        return 0
    each = judge.point_of_power(card) + judge.number(TOUGHNESS, 1)
    return ability.amount.value(judge.game, scope) * each


def _as_a_copy(judge: Prices, card: Card, model: i64, kinds: i64) -> i64:
    """Returns the gain of a card that takes the worth of what it copies in place of its own."""
    return model - judge.body(card) if kinds == _ENTERS else i64(0)


def attachment_worth(judge: Prices, attachment: Card, host: Card) -> i64:
    """Returns an attachment's worth on a host.

    It is the same whether the host has it yet or not, so that none is moved to and fro.
    """
    power: i64 = 0
    toughness: i64 = 0
    keywords: i64 = 0
    rest: i64 = 0
    for ability in attachment.definition.abilities:
        if isinstance(ability, Static) and isinstance(ability.subject, Host):
            modifier = ability.modifier
            if isinstance(modifier, ChangeNumber) and modifier.stat == POWER:
                power += modifier.amount.typical()
            elif isinstance(modifier, ChangeNumber) and modifier.stat == TOUGHNESS:
                toughness += modifier.amount.typical()
            else:
                keywords |= modifier.plain_keywords()
                rest += i64(0) if modifier.plain_keywords() else modifier.rating(judge)
        elif isinstance(ability, Triggered) and _speaks_of_its_host(judge, ability):
            rest += _attachment_trigger(judge, attachment, host, ability, toughness)
    if host.controller == NOBODY and toughness >= 0:
        return 0
    if attachment.host == host.index and toughness < 0:  # it has survived the loss
        rest, toughness = rest + judge.number(TOUGHNESS, toughness), 0
    if not judge.game.is_creature(host):
        return rest + judge.abilities(attachment.definition) // 2
    return rest + boosts.worth_of(judge, host, power, toughness, keywords, INDEFINITELY)


def _speaks_of_its_host(judge: Prices, ability: Ability) -> bool:
    speaks = judge.speaks_of_host.get(ability)
    if speaks is None:
        speaks = judge.speaks_of_host[ability] = any(isinstance(n, Host) for n in ability.walk())
    return speaks


def _attachment_trigger(
    judge: Prices, attachment: Card, host: Card, ability: Triggered, toughness: i64
) -> i64:
    """Values an attachment's trigger.

    One on the host's death pays at once if the attachment kills.
    """
    game = judge.game
    kills = attachment.host != host.index and game.toughness(host) + toughness <= 0
    if (
        kills
        and ability.events() & _LEAVES
        and game.is_creature(host)
        and not judge.judging_abilities
    ):
        judge.judging_abilities = True
        worth = ability.effect.worth(judge, _scope_of_own_event(judge, attachment))
        judge.judging_abilities = False
        return judge.favor(attachment.scope(), host.controller) * worth
    is_own = host.controller == attachment.controller
    return judge.recurring_ability() // 2 if is_own else i64(0)


def is_already_targeted(game: City, card: Card) -> bool:
    """Returns whether an enemy's card is the target of something that the city has stacked."""
    if card.controller != game.enemy or not magic_card(card).targeted:
        return False
    for instance in game.stack:
        binding = instance.bindings if instance.controller != game.enemy else None
        while binding is not None:
            if card.ref in binding.refs:
                return True
            binding = binding.earlier
    return False


def is_fogged(game: City) -> bool:
    for instance in game.replacements.of(IS_DAMAGED):
        if instance.held_since == FOREVER and _prevents(instance.ability):
            return True
    return False


def _prevents(ability: Ability) -> bool:
    return isinstance(ability, Replacement) and ability.label == PREVENTION
