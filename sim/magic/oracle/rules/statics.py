"""These rules read static abilities."""

import re
from dataclasses import replace

from sim.magic.oracle.context import NO_LOSS, Context, Thing, misread_if, require
from sim.magic.oracle.grammar import constant, fallback, rule, same, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.lexicon import NUMBERS
from sim.magic.oracle.rules.abilities import in_zone
from sim.magic.oracle.rules.nouns import Qualifier, qualified
from sim.magic.oracle.rules.predicates import Shape, becoming
from sim.magic.oracle.rules.predication import Predicate, hold
from sim.magic.oracle.rules.things import OPPONENTS, PLAYERS
from sim.magic.oracle.writing import mentions, negated, times, with_x
from sim.messages import Message, _


@rule("static_line", "{static} .")
def _line(context: Context, abilities: list[str]) -> list[str]:
    misread_if(context.preludes[0])
    return [in_zone(context, ability) for ability in abilities]


same("static", "{facts}")
rule("facts", "{fact}")(lambda _, fact: [fact])
rule("facts", "{facts} [,] and {fact}")(lambda _, facts, fact: [*facts, fact])


@rule("static", "{as_long_as} , {facts}")
def provided(_: Context, condition: str, facts: list[str]) -> list[str]:
    is_circular = "is a creature" in condition and any("type creature" in fact for fact in facts)
    misread_if(is_circular)
    return [f"while {condition}: {fact}" for fact in facts]


@rule("as_long_as", "as long as {condition}")
def _as_long_as(context: Context, condition: str) -> str:
    context.clause += 1
    return condition


@rule("static", "{facts} {as_long_as}", "{facts} {exception_to_fact}")
def _only_while(context: Context, facts: list[str], condition: str) -> list[str]:
    return provided(context, condition, facts)


rule("exception_to_fact", "unless {condition}")(lambda _, condition: negated(condition))
same("exception_to_fact", "if {condition}")


@rule("static", "{as_long_as} , {as_long_as} , {facts}", "{as_long_as} , if {condition} , {facts}")
def _doubly(context: Context, first: str, second: str, facts: list[str]) -> list[str]:
    return provided(context, f"({first}) and ({second})", facts)


@fallback("static", "{premise} {facts}")
def _if(context: Context, condition: str, facts: list[str]) -> list[str]:
    return provided(context, condition, facts)


@rule("static", "{as_long_as} , {facts} . otherwise , {facts}")
def _either_way(
    context: Context, condition: str, then: list[str], otherwise: list[str]
) -> list[str]:
    return provided(context, condition, then) + provided(context, negated(condition), otherwise)


rule("static", "{facts} {as_long_as} . otherwise , {facts}")(
    lambda context, then, condition, otherwise: _either_way(context, condition, then, otherwise)
)


@rule("static", "{fact} . {premise} {fact} instead")
def _other_bonus(context: Context, usual: str, condition: str, special: str) -> list[str]:
    misread_if(not all(_BONUS.fullmatch(fact) for fact in (usual, special)))
    return _either_way(context, condition, [special], [usual])


_BONUS = re.compile(r"host has [-+]\d+/[-+]\d+")
rule("static", "{fact} . {fact} instead {as_long_as}")(
    lambda context, usual, special, condition: _other_bonus(context, usual, condition, special)
)


@fallback("static_line", "{static} . {static} .", "{static} . {static} . {static} .")
def _several_sentences(context: Context, *sentences: list[str]) -> list[str]:
    is_limited = [any(fact.startswith("while ") for fact in facts) for facts in sentences]
    is_apart = is_limited == sorted(is_limited) and not context.zone
    require(is_apart, _("it is unclear how far the condition goes"))
    facts = [fact for facts in sentences for fact in facts]
    misread_if(facts[0].startswith("as this enters") and facts[-1].startswith("enters"))
    return _line(context, facts)


@rule("static", "{static} , where x is {amount}")
def _where(_context: Context, facts: list[str], amount: str) -> list[str]:
    require(any(mentions(fact, "X") for fact in facts), _("X is not used"))
    return [with_x(fact, amount) for fact in facts]


@rule("fact", "{doer} {predicates}")
def _holds(context: Context, subject: Thing, predicates: list[Predicate]) -> str:
    fact = hold(subject, predicates)
    context.individual = None
    context.clause += 1
    return fact


@rule("fact", "it's {shape} {shape_text?} {keeping?}")
def _is_also(
    context: Context, shape: Shape, granted: list[str] | None, keeping: tuple[bool, bool] | None
) -> str:
    qualities = tuple(becoming(context, shape, granted, keeping))
    return hold(context.pronoun("it"), [Predicate(qualities)])


@rule("fact", "they [also] {predicates}")
def _they_hold(context: Context, predicates: list[Predicate]) -> str:
    groups = [thing for thing in context.things if thing.is_all]
    misread_if(len(groups) != 1)
    return hold(groups[0], predicates)


rule("fact", "{possessor} activated abilities can't be activated")(
    lambda _, thing: f"{thing.selector} has cannot activate abilities"
)

# Sizes.


@rule("fact", "{self} 's power and toughness are each equal to {amount}")
def _size(_: Context, this: str, amount: str) -> str:
    return f"{this} has size equal to {amount}".removeprefix("this has ")


templates(
    "fact",
    {
        "{self} 's {stat} is equal to {amount}": "{0} has {1} equal to {2}",
        "its toughness is equal to {amount}": "this has toughness equal to {0}",
    },
)

# Spells.


@rule("cast_spells", "{others} {caster?} {qualifier?}")
def cast_spells(context: Context, group: Group, side: str | None, more: Qualifier | None) -> str:
    misread_if(group.noun != "spell" or (more and not side))
    group = qualified(context, group, more) if more else group
    return str(replace(group.described(side) if side else group, plural=True))


@rule("cast_spells", "{kind} and {kind} {caster}")
def _two_kinds_of_spells(_: Context, first: Group, second: Group, side: str) -> str:
    misread_if(first.noun != "spell" or second.noun != "spell")
    return str(replace(first, kinds=first.kinds + second.kinds).described(side))


templates("caster", {"you cast": "own", "your opponents cast": "enemy"})
templates("direction", {"less": "-", "more": "+"})


@rule("cast_spells", "{others} {caster} {cast_origin}")
def _cast_from(context: Context, group: Group, side: str, origin: str) -> str:
    return cast_spells(context, group, side, Qualifier(origin))


@rule("cast_spells", "{others} you cast but don't own")
def _borrowed_spells(context: Context, group: Group) -> str:
    return cast_spells(context, group, "own", Qualifier("not (owned by you)"))


@rule("spell_quality", "cost|costs {generic} {direction} to cast {per?}")
def _cost_change(_: Context, count: str, sign: str, per: str | None) -> str:
    return f"cost {sign}{times(count, per)}"


@rule("spell_quality", "has|have {granted}")
def _spell_keywords(_context: Context, granted: list[str]) -> str:
    discounts = [g for g in granted if g.startswith("(costs ")]
    require(set(granted) <= {*_SPELL_KEYWORDS, *discounts}, _("a spell cannot be given that"))
    return " and ".join(f"cost -{g[7:-6]}" if g in discounts else g for g in granted)


_SPELL_KEYWORDS = {"convoke", "delve", "improvise", "flash", "split second"}
_SPELL_KEYWORDS |= {"(cascade)", "(storm)", "(demonstrate)"}
constant("spell_quality", "can't be countered", "cannot be countered")
same("said_of_spells", "{spell_quality}")
templates("said_of_spells", {"{spell_quality} and {spell_quality}": "{0} and {1}"})


@fallback("fact", "[each] {cast_spells} {said_of_spells}")
def of_spells(_context: Context, spells: str, qualities: str) -> str:
    require("that paid" not in spells, _("a cost depends on what is paid"))
    require("targeting" not in spells, _("a cost depends on a target"))
    return f"{spells} have {qualities}"


templates(
    "fact",
    {
        "you may cast {spells} as though they had flash": "own {0} have flash",
        "any player may cast {spells} as though they had flash": "{0} have flash",
        "you may look at the top card of your library any time": "you have sees the top card",
        "play with the top card of your library revealed": "you have sees the top card",
        "players play with the top card of their libraries revealed": (
            "players have sees the top card"
        ),
        "your opponents can't cast {spells}": "enemy {0} have cannot be cast",
        "you can't cast {spells}": "own {0} have cannot be cast",
        "you may play an additional land on each of your turns": "you have land plays +1",
        "you may play {number} additional lands on each of your turns": "you have land plays +{0}",
        "skip your draw step": "you have skips the draw step",
        "skip your upkeep step": "you have skips the upkeep",
        "if a triggered ability of {subject} triggers ,"
        " it|that [ability] triggers an additional time": ("{0:selector} has an extra trigger"),
        "your maximum hand size is {numeral}": "you have hand size set to {0} minus 7",
        "players can't play lands": "players have land plays -1000",
        "you can't play lands": "you have land plays -1000",
        "players skip their upkeep steps": "players have skips the upkeep",
        "players can't draw cards": "when a player draws, instead it is prevented",
        "you have no maximum hand size": "you have hand size +1000",
        "you have {player_keyword}": "you have {0}",
        "{all_players} can't gain life": "{0} have cannot gain life",
        "damage can't be prevented": "cards on battlefield or stack have unpreventable damage",
        "all damage is dealt as though its source had wither": (
            "cards on battlefield or stack have wither"
        ),
        "creatures can't attack you [or planeswalkers you control] unless their controller pays"
        " {generic} for each of those creatures": "you have attack tax +{0}",
        "creatures can't attack you [or planeswalkers you control] unless their controller pays"
        " {generic} for each creature they control that's attacking you": (
            "you have attack tax +{0}"
        ),
    },
)
templates("player_keyword", {"hexproof": "hexproof", "shroud": "shroud"})
templates("all_players", {"players": f"{PLAYERS}s", "your opponents": f"{OPPONENTS}s"})


def idle_line(form: str, reason: Message) -> None:
    def translate(context: Context) -> list[str]:
        context.idle.append(reason)
        return []

    rule("any_line", f"{form} .")(translate)


idle_line("you may look at cards exiled with ~|this [creature|artifact|enchantment]", NO_LOSS)
idle_line("~ can be your commander", NO_LOSS)
idle_line("a deck can have any number of cards named ~", NO_LOSS)
idle_line(f"a deck can have up to {'|'.join(NUMBERS)} cards named ~", NO_LOSS)


def _graveyard_spells(_: Context, group: Group) -> str:
    misread_if(group.noun != "spell")
    return str(replace(group.described("own"), noun="card", zone="graveyard", plural=True))


@rule(
    "fact",
    "{self} 's power is equal to {amount} and its toughness is equal to that number plus {NUMBER}",
)
def _lopsided(_: Context, this: str, amount: str, more: str) -> str:
    return f"{this} has power equal to {amount} and toughness equal to {amount} plus {more}"


@rule("action", "cast {group} from your graveyard this turn")
def _from_graveyard_this_turn(context: Context, group: Group) -> str:
    misread_if(not group.plural)
    return f"@may (this turn: {_graveyard_spells(context, group)} have castable)"
