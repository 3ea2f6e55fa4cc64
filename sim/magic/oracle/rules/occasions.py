"""These rules read rarer events: of abilities, of mana, of counters and of targets."""

from dataclasses import replace

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import constant, fallback, rule, same, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.rules.things import you
from sim.magic.oracle.rules.triggers import (
    Trigger,
    as_a_source,
    as_event_pattern,
    done_to,
    draws,
    gets_counters,
    happens,
)
from sim.messages import _


@rule("happening", "becomes the target of a spell {spell_side?}")
def _targeted_by_spell(context: Context, side: str | None) -> str:
    context.set_aside(context.known("the other card", "spell"))
    return f"@ is targeted from a {side or ''}{as_a_source(Group(noun='spell'))}"


constant("spell_side", "an opponent controls", "enemy ")
constant("spell_side", "you control", "own ")


@rule("happening", "becomes the target of a|an {kind} spell")
def _targeted_by_kind(context: Context, kind: Group) -> str:
    context.set_aside(context.known("the other card", "spell"))
    return f"@ is targeted from a {as_a_source(replace(kind, noun='spell'))}"


@rule("happening", "deals {NUMBER} or more damage to {damaged}")
def _deals_so_much(context: Context, least: str, victim: Thing) -> str:
    context.event_amount = True
    pattern = as_event_pattern(context, victim, "the other card")
    return f"@ deals damage to {pattern} while (that much >= {least})"


@rule("event", "{subject} is put into a graveyard")
def _dies(context: Context, permanent: Thing) -> Trigger:
    misread_if("card" in permanent.nouns or permanent.reference == "this")
    return happens(context, permanent, ["@ dies"])


@rule("event", "you become the target of a spell or ability an opponent controls")
def _you_are_targeted(context: Context) -> Trigger:
    context.known("controller of the other card", "player")
    return Trigger(("you are targeted from an enemy card",))


@fallback("event", "{someone} is dealt {combat?} damage")
def _is_hurt(context: Context, player: Thing, combat: str | None) -> Trigger:
    return happens(context, player, [f"@ is dealt damage{combat or ''}"])


# Abilities and mana.

_NO_MANA = "that isn't a mana ability"
constant("not_for_mana", _NO_MANA, True)
constant("not_for_mana", ", if it isn't a mana ability", True)


@fallback("event", "{someone} activate|activates an ability {not_for_mana?}")
def _activates(context: Context, player: Thing, not_for_mana: bool | None) -> Trigger:
    require(not_for_mana, _("mana abilities would trigger it"))
    return Trigger(
        (f'{as_event_pattern(context, player, "that card")} is credited with "activation"',)
    )


@fallback(
    "event",
    "{someone} activate|activates an ability of {thing} {not_for_mana?}",
)
def _activates_a_card(
    context: Context, player: Thing, card: Thing, not_for_mana: bool | None
) -> Trigger:
    trigger = done_to(context, player, 'is credited with "activation"', card)
    for_mana = str(trigger).replace('"activation"', '"mana activation"')
    return trigger if not_for_mana else replace(trigger, events=(*trigger.events, for_mana))


@fallback("event", "{someone} activate|activates a|an {ability_kind} ability")
def _activates_a_kind(context: Context, player: Thing, kind: str) -> Trigger:
    cards = context.picked("1", Group(noun="card"))
    return done_to(context, player, f'is credited with "{kind} activation"', cards)


@fallback("event", "{someone} activate|activates a|an {ability_kind} ability of {thing}")
def _activates_a_kind_of(context: Context, player: Thing, kind: str, card: Thing) -> Trigger:
    return done_to(context, player, f'is credited with "{kind} activation"', card)


same("ability_kind", "{label}")
templates("ability_kind", {"loyalty": "loyalty"})


@rule("event", "{someone} tap|taps {thing} for mana")
def _taps_for_mana(context: Context, player: Thing, source: Thing) -> Trigger:
    misread_if(context.duration)  # a mana ability cannot be set up for a while
    return done_to(context, player, 'is credited with "tapping for mana"', source)


@rule("event", "you tap {thing}")
def _you_tap(context: Context, thing: Thing) -> Trigger:
    misread_if(not isinstance(thing.group, Group) or "enemy" not in thing.group.adjectives)
    assert isinstance(thing.group, Group)
    kinds = tuple(tuple(w for w in kind if w != "untapped") for kind in thing.group.kinds)
    thing.group = replace(thing.group, kinds=kinds)
    return happens(context, thing, ["@ becomes tapped by an ability of an own card"])


@rule("event", "you expend {NUMBER}")
def _expends(_: Context, total: str) -> Trigger:
    before = "total this turn (own spells are cast)"
    crosses = f"{before} < {total} and {before} plus mana spent on that card >= {total}"
    return Trigger((f"an own spell is cast while ({crosses})",))


# Counters.


@rule("event", "a|an {counter} counter is put on {thing}")
def _gets_a_counter(context: Context, kind: str, thing: Thing) -> Trigger:
    trigger = gets_counters(context, kind, thing)
    context.event_amount = False
    return replace(trigger, is_for_each_unit=True)


@rule("event", "you put a|an {counter} counter on {thing}")
def _you_put_a_counter(context: Context, kind: str, thing: Thing) -> Trigger:
    trigger = _gets_a_counter(context, kind, thing)
    return replace(trigger, events=(f"{trigger} put by you",))


@rule("event", "one or more counters are put on {thing}")
def _gets_any_counters(context: Context, thing: Thing) -> Trigger:
    misread_if(thing.plural)
    return happens(context, thing, ["@ gets counters"])


@rule("event", "you put one or more counters on {thing}")
def _you_put_counters(context: Context, thing: Thing) -> Trigger:
    misread_if(thing.plural)
    context.event_amount = True
    return happens(context, thing, ["@ gets counters put by you"])


@rule("event", "the {ordinal} {counter} counter is put on {reference}")
def _gets_the_nth(context: Context, nth: str, kind: str, card: Thing) -> Trigger:
    count = f"number of {kind} counters on that card"
    reaches = f"{count} >= {nth} and {count} minus that many < {nth}"
    return happens(context, card, [f"@ gets {kind} counters while ({reaches})"])


@rule("event", "one or more {counter} counters are removed from {reference}")
def _loses_counters(context: Context, kind: str, card: Thing) -> Trigger:
    context.event_amount = True
    return happens(context, card, [f"@ loses {kind} counters"])


@rule("event", "the last {counter} counter is removed from {reference}")
@rule("event", "you remove the last {counter} counter from {reference}")
def _loses_the_last(context: Context, kind: str, card: Thing) -> Trigger:
    is_bare = f"not that card has a {kind} counter"
    return happens(context, card, [f"@ loses {kind} counters while ({is_bare})"])


# Players' doings.

_USUAL_DRAW = (
    "it is the draw step and that player is active and times this step (that player draws) = 0"
)
constant(
    "extra_draw",
    "except the first one you|they draw in each of your|their draw steps",
    f" while (not ({_USUAL_DRAW}))",
)


@rule("event", "{drawer} draw|draws a card {extra_draw}")
def _draws_more(context: Context, player: Thing, condition: str) -> Trigger:
    return Trigger((f"{draws(context, player)}{condition}",))


same("drawer", "{someone}", "{cursed}")
rule("cursed", "enchanted player|opponent")(lambda context: context.known("host", "player"))
rule("event", "{cursed} draws a card")(draws)
constant("event", "you gain or lose life", Trigger(("you gain life", "you lose life")))


@rule("event", "you cast your commander")
def _casts_the_commander(context: Context) -> Trigger:
    commander = Group((("commander",),), "spell", qualifiers=("owned by you",))
    return done_to(context, you(context), "is cast", context.picked("1", commander))


@rule("event", "you play a card from exile")
def _plays_from_exile(_: Context) -> Trigger:
    land = 'an own land is credited with "land play from exile"'
    return Trigger(("an own spell cast from exile is cast", land))


@rule("event", "{someone} plays a land or casts a spell")
def _plays_or_casts(context: Context, player: Thing) -> Trigger:
    casting = done_to(context, player, "is cast", context.picked("1", Group(noun="spell")))
    context.things = [thing for thing in context.things if "spell" not in thing.nouns]
    playing = str(casting).replace("spell is cast", 'land is credited with "land play"')
    return Trigger((playing, *casting.events))


@rule("event", "a player puts {thing} onto the battlefield")
def _puts_in_play(context: Context, permanent: Thing) -> Trigger:
    trigger = happens(context, permanent, ["@ enters"])
    context.known("controller of that card", "player")
    return trigger


@rule("event", "you cast or cycle {self}")
def _cast_or_cycled(context: Context, this: str) -> Trigger:
    card = context.known(this, "self").ref
    return Trigger((f"{card} is cast", f"{card} is cycled"))


@rule("event", "you sacrifice {self} or another {group}")
def _sacrifices_either(context: Context, this: str, kind: Group) -> Trigger:
    context.known("that card", *kind.nouns)
    return Trigger((f"({this} or {kind.described('other', 'own')}) is sacrificed",))


@rule("event", "you copy {thing}")
def _copies(context: Context, spell: Thing) -> Trigger:
    casting = done_to(context, you(context), "is cast", spell)
    return Trigger((str(casting).replace(" is cast", " is copied"),))


@rule("event", "a spell or ability an opponent controls causes you to discard {thing}")
def _made_to_discard(context: Context, card: Thing) -> Trigger:
    discarding = done_to(context, you(context), "is discarded", card)
    return Trigger((f"{discarding} by an ability of an enemy card",))


@rule("event", "you cast a|an {group} other than your first spell each turn")
def _later_spell(context: Context, kind: Group) -> Trigger:
    casting = done_to(context, you(context), "is cast", context.picked("1", kind))
    return Trigger((f"{casting} while (this turn (own spells are cast))",))
