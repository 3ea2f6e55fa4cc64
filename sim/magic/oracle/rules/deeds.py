"""These rules read the events in which a player does or suffers something, such as a scry."""

from __future__ import annotations

from dataclasses import replace

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import constant, rule
from sim.magic.oracle.groups import Group
from sim.magic.oracle.rules.conditions import CRIME
from sim.magic.oracle.rules.things import you
from sim.magic.oracle.rules.triggers import (
    Trigger,
    as_event_pattern,
    done_to,
    draws,
    gets_counters,
    plain_event,
    two_events,
)
from sim.messages import _

plain_event("you scry", 'you are credited with "scry"')
plain_event("you surveil", 'you are credited with "surveil"')
plain_event(
    "you scry or surveil", 'you are credited with "scry" or when you are credited with "surveil"'
)
plain_event("the ring tempts you", 'you are credited with "temptation"')
plain_event(
    "day becomes night or night becomes day", 'a player is credited with "change of daytime"'
)
plain_event("you commit a crime", CRIME, collective=True)
_ON_A_PLAYER = "a creature attacks while ({} defending and the attack is on a player)"
plain_event(
    "a|an player|opponent attacks you [with one or more creatures]",
    _ON_A_PLAYER.format("you are"),
    True,
)
constant("verb_of_event", "play|plays", 'is credited with "land play"')


@rule("event", "enchanted player is attacked")
def _host_is_attacked(context: Context) -> Trigger:
    context.known("host", "player")
    return Trigger((_ON_A_PLAYER.format("host is"),), collective=True)


@rule("event", "{someone} search|searches your|their library")
def _searches(context: Context, player: Thing) -> Trigger:
    return Trigger((f'{as_event_pattern(context, player, "that card")} is credited with "search"',))


@rule("event", "you create {thing}")
def _creates(context: Context, token: Thing) -> Trigger:
    misread_if(token.plural and token.nouns == {"token", "permanent"})
    require("token" in token.nouns, _("it is no token"))
    return done_to(context, you(context), "enters", token)


@rule("event", "you create or sacrifice {thing}")
def _creates_or_sacrifices(context: Context, token: Thing) -> Trigger:
    created = _creates(context, token)
    return replace(
        created, events=(*created.events, f"{created}".replace(" enters", " is sacrificed"))
    )


@rule("event", "{someone} casts their {ordinal} {kind} each turn")
def _their_nth_spell(context: Context, player: Thing, ordinal: str, kind: Group) -> Trigger:
    spell = done_to(context, player, "is cast", context.picked("1", kind))
    earlier = f"times this turn (a {kind} controlled by controller of that card is cast)"
    return Trigger((f"{spell} while ({earlier} plus 1 = {ordinal})",))


@rule("event", "{someone} draws their {ordinal} card each turn")
def _their_nth_card(context: Context, player: Thing, ordinal: str) -> Trigger:
    earlier = "times this turn (that player draws)"
    return Trigger((f"{draws(context, player)} while ({earlier} plus 1 = {ordinal})",))


@rule("event", "you put one or more {counter} counters on {thing}")
def _you_put_counters(context: Context, counter: str, thing: Thing) -> Trigger:
    require(not thing.plural, _("each has its own number"))
    return Trigger((f"{gets_counters(context, counter, thing)} put by you",))


@rule("event", "you attack a player")
def _you_attack_a_player(context: Context) -> Trigger:
    context.known("(all defending players)", "player")
    return Trigger(("an own creature attacks while (the attack is on a player)",), collective=True)


@rule("event", "{someone} is dealt noncombat damage")
def _is_dealt_damage(context: Context, player: Thing) -> Trigger:
    context.event_amount = True
    return Trigger(
        (f"{as_event_pattern(context, player, 'that card')} is dealt damage by an ability",)
    )


@rule("event", "you get one or more {energy}")
def _gets_energy(context: Context, count: str) -> Trigger:
    misread_if(count != "1")
    context.event_amount = True
    return Trigger(('you get "energy" counters',))


@rule("event", "you play a land or cast {thing}")
def _plays_or_casts(context: Context, spell: Thing) -> Trigger:
    casting = done_to(context, you(context), "is cast", spell)
    return two_events(context, Trigger(('an own land is credited with "land play"',)), casting)


@rule("event", "{player} casts {thing}")
def _one_player_casts(context: Context, player: Thing, spell: Thing) -> Trigger:
    misread_if(not player.reference or player.reference == "you")
    misread_if(not isinstance(spell.group, Group) or spell.group.noun != "spell")
    assert isinstance(spell.group, Group)
    spell.group = spell.group.narrowed(f"controlled by {player.ref}")
    return Trigger((f"{as_event_pattern(context, spell, 'that card')} is cast",))
