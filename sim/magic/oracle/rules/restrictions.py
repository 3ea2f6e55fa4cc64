"""These rules read what a permanent cannot do, must do, or may do in spite of the rules."""

from dataclasses import replace

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import constant, listed, rule, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.lexicon import COLORS, CREATURE_TYPES
from sim.magic.oracle.rules.abilities import EVERYWHERE
from sim.magic.oracle.rules.amounts import counted
from sim.magic.oracle.rules.keywords import IDLE
from sim.magic.oracle.rules.predication import Predicate, hold
from sim.messages import _

templates(
    "restriction",
    {
        "can't attack alone": "cannot attack alone",
        "can't block alone": "cannot block alone",
        "can't attack or block alone": "cannot attack alone and cannot block alone",
        "can't attack , block , or crew SUBTYPES": (
            "cannot attack and cannot block and crewing power -1000"
        ),
        "attack|attacks each turn if able": "must attack",
        "attack|attacks or block|blocks each combat if able": "must attack and must block",
        "can't have counters put on it|them": "(when this gets counters, instead the amount is 0)",
        "can't have {counter} counters put on it|them": (
            "(when this gets {0} counters, instead the amount is 0)"
        ),
        "can't have or gain {plain_keyword}": "never {0}",
        "crews SUBTYPES as though its power were {NUMBER} greater": "crewing power +{0}",
        "saddles SUBTYPES and crews SUBTYPES as though its power were {NUMBER} greater": (
            "crewing power +{0} and saddling power +{0}"
        ),
    },
)


@rule("restriction", "can't block or be blocked by {blockers}")
def _keeps_away(_: Context, creatures: str) -> str:
    return f"can block only creatures except (all {creatures}) and cannot be blocked by {creatures}"


@rule("restriction", "can't be the target|targets of {kind} or abilities from {kind}")
def _no_target(_: Context, spells: Group, sources: Group) -> str:
    misread_if(spells.noun != "spell" or replace(spells, noun="card") != sources)
    return f"cannot be targeted from {sources}"


@rule("restriction", "can't be the target|targets of spells or abilities your opponents control")
def _hexproof(context: Context) -> str:
    """It is hexproof only on a card of the speaker's."""
    card = context.dealer
    is_own = card and isinstance(card.group, Group) and "own" in card.group.adjectives
    require(is_own or (card and card.reference == "this"), _("it is unclear whose"))
    return "hexproof"


@rule("keyword_quality", "hexproof from {shunned_list}")
def _hexproof_from(_: Context, sources: list[str]) -> str:
    groups = [f"{source} cards" if source in COLORS else source for source in sources]
    misread_if(any(group.startswith("(") for group in groups))
    return " and ".join(f"cannot be targeted from enemy {group}" for group in groups)


@rule("fact", "you may have {thing} assign its combat damage as though it weren't blocked")
def _unhindered(_: Context, attacker: Thing) -> str:
    return hold(attacker, [Predicate(("may ignore its blockers",))])


@rule("quality", "has|have all activated abilities of all|each {others}")
def _borrows(context: Context, lenders: Group) -> list[str]:
    return [f"the activated abilities of {counted(context, lenders)}"]


@rule("quality", "has|have all activated abilities of {reference}")
def _borrows_from_one(_: Context, lender: Thing) -> list[str]:
    return [f"the activated abilities of {lender.ref}"]


@rule("static", "{facts} . this effect doesn't remove {self}")
def _stays(_: Context, facts: list[str], this: str) -> list[str]:
    return [*facts, f"{this} has stays despite protection"]


templates(
    "by_color",
    {
        "has|have protection from the chosen color": "protection from",
        "is|are the chosen color": "only color",
    },
)


@rule("facts", "{doer} {by_color}")
def _of_the_chosen_color(context: Context, subject: Thing, quality: str) -> list[str]:
    """The colour is the source's, which an ability that it has granted would not know."""
    context.needs.add("a chosen color")
    return [
        f"while the chosen color is {color}: {hold(subject, [Predicate((f'{quality} {color}',))])}"
        for color in COLORS
    ]


@rule("facts", "{doer} has|have myriad")
def _has_myriad(context: Context, subject: Thing) -> list[str]:
    misread_if(subject.quantifier == "1" or subject.is_target)
    context.idle.append(IDLE["myriad"])
    return []


@rule("facts", "{doer} {predicates} and has|have myriad")
def _and_has_myriad(context: Context, subject: Thing, predicates: list[Predicate]) -> list[str]:
    return [hold(subject, predicates), *_has_myriad(context, subject)]


@rule("static", "as long as {self} is paired with another creature , {pair} {predicates}")
def _while_paired(_: Context, this: str, pair: Thing, predicates: list[Predicate]) -> list[str]:
    return [f"while {this} is paired: {hold(pair, predicates)}"]


rule("pair", "both creatures", "each of those creatures")(
    lambda context: context.known("(this and its partner)", "creature", plural=True)
)
constant("keeping", "that are still lands", (False, True))
listed("tribes", "SUBTYPE", ",", ", and", "and")


@rule("any_line", "{self} is also a {tribes} .")
def _of_more_tribes(_: Context, this: str, tribes: list[str]) -> list[str]:
    misread_if(not CREATURE_TYPES.issuperset(tribes))
    traits = " and ".join(f'trait "{tribe}"' for tribe in tribes)
    return [f"in {EVERYWHERE}: {this} has {traits}"]


constant(
    "facts",
    "your opponents can't cast spells or activate abilities of"
    " artifacts , creatures , or enchantments",
    [
        "enemy spells have cannot be cast",
        "enemy artifact/creature/enchantment have cannot activate abilities",
    ],
)
constant(
    "facts",
    "players can't draw cards or gain life",
    ["when a player draws, instead it is prevented", "players have cannot gain life"],
)
