"""These rules read the events of an attack: who attacks whom, and with what."""

from dataclasses import replace

from sim.magic.oracle.context import Context, Thing, misread_if
from sim.magic.oracle.grammar import constant, fallback, rule, same, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.rules.conditions import Some
from sim.magic.oracle.rules.triggers import Trigger, as_event_pattern, happens

_ON_A_PLAYER = "the attack is on a player"
_DEFENDER = "(all defending players)"
templates(
    "attacked",
    {
        "a player": _ON_A_PLAYER,
        "one or more players": _ON_A_PLAYER,
        "an opponent": f"opponent is defending and {_ON_A_PLAYER}",
        "one [or more] of your opponents": f"opponent is defending and {_ON_A_PLAYER}",
        "one of your opponents or a planeswalker they|an [opponent] control|controls": (
            f"opponent is defending and {_ON_A_PLAYER}"
        ),
        "enchanted player|opponent": f"host is defending and {_ON_A_PLAYER}",
        "the player with the most life or tied for most life": (
            f"{_ON_A_PLAYER} and not for some player W (life of W > life of {_DEFENDER})"
        ),
    },
)


@rule("attacked", "a player who {holding}")
def _a_player_who(_: Context, standing: str) -> str:
    return f"{_ON_A_PLAYER} and {standing.replace('#', _DEFENDER)}"


@rule("happening", "attacks|attack {attacked}")
def _attacks(context: Context, condition: str) -> str:
    context.known(_DEFENDER, "player")
    return f"@ attacks while ({condition})"


@rule("test", "{being} attacking {attacked}")
def _is_attacking(_: Context, attacker: Thing, condition: str) -> str:
    return f"({attacker.ref} is attacking and {condition})"


same("assailed", "{attacked}")
constant("assailed", "you", f"you are defending and {_ON_A_PLAYER}")
constant("assailed", "you and/or one or more planeswalkers you control", "you are defending")
rule("force", "with {how_many} {others}")(lambda _, bound, group: (bound, group))
rule("force", "with {kind}")(lambda _, group: (">= 1", group))


@fallback("event", "{someone} attacks {assailed?} {force?}")
def _a_player_attacks(
    context: Context, player: Thing, condition: str | None, force: Some | None
) -> Trigger:
    """The first attacker of each player stands for that player's attack."""
    misread_if(not isinstance(player.group, Group))
    assert isinstance(player.group, Group)
    bound, kind = force or (">= 1", Group((("creature",),), plural=True))
    theirs = replace(kind, plural=True).narrowed("controlled by controller of that card")
    tests = [f"times this step ({theirs} attack) = 0", condition]
    tests += [f"number of attacking {theirs} {bound}"] * (bound != ">= 1")
    context.things = [thing for thing in context.things if thing is not player]
    if condition and "you are" not in condition:
        context.known(_DEFENDER, "player")  # so "that player" could be either
    context.known("controller of that card", "player")
    context.known(f"(all attacking {theirs})", "creature", plural=True)
    context.event_count = f"(times this step ({theirs} attack))"
    attacker = replace(kind, plural=False).described(*player.group.adjectives)
    return Trigger((f"a {attacker} attacks while ({' and '.join(filter(None, tests))})",))


@fallback("event", "you attack {attacked?} {force?}")
def _you_attack(context: Context, condition: str | None, force: Some | None) -> Trigger:
    bound, kind = force or (">= 1", Group((("creature",),), plural=True))
    misread_if(not (condition or force) or not kind.plural)
    return _several_attack(context, (bound, kind.described("own")), condition)


@fallback("event", "{some} attack {attacked?}")
def _several_attack(context: Context, force: Some, condition: str | None) -> Trigger:
    bound, kind = force
    misread_if(not bound.startswith((">", "=")) or bound == "= 0")
    trigger = happens(context, context.picked("one or more", kind), ["@ attacks"])
    tests = [f"number of attacking {kind} {bound}"] * (bound != ">= 1")
    if condition:
        context.known(_DEFENDER, "player")
        tests.append(condition)
    enough = f" while ({' and '.join(tests)})" * bool(tests)
    return replace(trigger, events=(trigger.events[0] + enough,))


@rule("event", "{reference} and at least {number} other {kind} attack")
def _battalion(_: Context, leader: Thing, count: str, kind: Group) -> Trigger:
    misread_if(leader.reference not in ("this", "host"))
    others = replace(kind, plural=True).described("attacking").narrowed(f"except {leader.ref}")
    return Trigger((f"{leader.ref} attacks while (number of {others} >= {count})",))


@rule("event", "you attack with {reference}")
def _attack_with(context: Context, attacker: Thing) -> Trigger:
    return Trigger((f"{as_event_pattern(context, attacker, 'that card')} attacks",))
