"""These rules read what a card says of its own casting, and what changes the cost of others."""

import re
from dataclasses import replace

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import (
    constant,
    listed,
    rule,
    same,
    templates,
)
from sim.magic.oracle.groups import Group
from sim.magic.oracle.rules.amounts import counted
from sim.magic.oracle.rules.nouns import Qualifier
from sim.magic.oracle.rules.sentences import Clause
from sim.magic.oracle.rules.statics import cast_spells, of_spells
from sim.magic.oracle.writing import mentions, times
from sim.magic.rules.costs import ManaCost
from sim.messages import _


@rule("any_line", "as an additional cost to cast {self} , {costs} .")
def _additional_cost(_: Context, this: str, costs: list[str]) -> list[str]:
    misread_if(this != "this")
    return [f"additional cost: {', '.join(costs)}"]


@rule("any_line", "as an additional cost to cast this spell , you may {cost} .")
def _optional_cost(context: Context, cost: str) -> list[str]:
    require(not mentions(cost, "any number|one or more"), _("several may be picked"))
    context.gives.add("an additional cost")
    return [f'optional cost "additional": {cost}']


@rule("any_line", "{casting} .")
def _casting(_: Context, ability: str) -> list[str]:
    return [ability]


@rule("generic", "{mana}")
def generic(_context: Context, mana: str) -> str:
    require(re.fullmatch(r"\{(\d+|X)\}", mana), _("the change of cost has a colour"))
    return mana[1:-1]


@rule("own_discount", "this spell costs {generic} less to cast", "~ costs {generic} less to cast")
def _own_discount(context: Context, count: str) -> str:
    context.known("this", "self")
    return count


templates(
    "casting",
    {
        "{self} can't be countered": "in stack: {0} has cannot be countered",
        "{own_discount}": "costs {0} less",
        "{own_discount} {per}": "costs ({0} x {1}) less",
        "{own_discount} {as_long_as}": "while {1}: costs {0} less",
        "this spell costs {generic} more to cast {per}": "costs (0 minus {0} x {1}) less",
        "{own_discount} if {condition}": "while {1}: costs {0} less",
        "if {condition} , {own_discount}": "while {0}: costs {1} less",
        "you may cast this spell as though it had flash if you pay {mana} more to cast it": (
            "in hand or command zone: castable with ({0}) at any time"
        ),
        "you may cast this spell as though it had flash if {condition}": (
            "while {0}: in hand or command zone: castable at any time"
        ),
        "if {condition} , you may cast this spell as though it had flash": (
            "while {0}: in hand or command zone: castable at any time"
        ),
        "{as_long_as} , you may cast this spell as though it had flash": (
            "while {0}: in hand or command zone: castable at any time"
        ),
        "if {condition} , {self} can't be countered": (
            "in stack: while {0}: {1} has cannot be countered"
        ),
        "you may cast this card from exile": "in exile: castable",
        "you may cast this card from your graveyard or from exile": (
            "in graveyard or exile: castable"
        ),
        "this spell has flash as long as {condition}": (
            "while {0}: in hand or command zone: castable at any time"
        ),
        "{alternative}": "in hand or command zone: {0}",
        "if {condition} , {alternative}": "while {0}: in hand or command zone: {1}",
    },
)


@rule("any_line", "{casting} . it also costs {generic} less to cast if {condition} .")
def _two_discounts(_: Context, first: str, count: str, condition: str) -> list[str]:
    return [first, f"while {condition}: costs {count} less"]


@rule("casting", "{own_discount} , where x is {amount}")
def _discount_of_x(_context: Context, count: str, amount: str) -> str:
    require(count == "X", _("X is not used"))
    return f"costs {amount} less"


rule(
    "alternative",
    "you may {cost} rather than pay this spell 's mana cost",
    "rather than pay this spell 's mana cost , you may {cost}",
)(lambda _, cost: f"playable for ({cost})")
constant("alternative", "you may cast this spell without paying its mana cost", "playable free")


@rule("any_line", "you may cast {thing} {proviso?} .")
def _castable_from_graveyard(context: Context, thing: Thing, condition: str | None) -> list[str]:
    misread_if(thing.reference != "this" or context.zone != "graveyard")
    return [f"{f'while {condition}: ' * bool(condition)}in graveyard: castable"]


@rule("any_line", "you may cast {self} from your graveyard by {means} {in_place} .")
def _castable_otherwise(_: Context, this: str, costs: list[str], preposition: str) -> list[str]:
    return [
        f"in graveyard: {this} has castable {preposition} ({', '.join(costs)})".replace(
            "this has ", "", 1
        )
    ]


constant("in_place", "in addition to paying its|their other costs", "with")
constant("in_place", "rather than paying its|their mana cost|costs", "for")
listed("means", "mean", "and")
same("mean", "paying {mana}")
templates("mean", {"paying {life}": "pay {0} life", "discarding {cards}": "discard {0}"})
templates("mean", {"sacrificing {thing}": "sacrifice {0}", "exiling {thing}": "exile {0}"})
same("proviso", "as long as {condition}", "if {condition}")


@rule("any_line", "cast this spell only {timings} .")
def _cast_only(_context: Context, timings: list[str]) -> list[str]:
    require(all(timing.startswith("while ") for timing in timings), _("it is no condition"))
    return [f"additional cost: (if {timing[6:-1]}: do nothing)" for timing in timings]


def _rebates(mana: str, payment: str) -> list[str]:
    """Writes a price for each amount that the payment, whose `#` is a bound, can take off."""
    misread_if("{X}" in mana)
    most, colored = ManaCost(mana).generic, re.sub(r"\{\d+\}", "", mana)
    bounds = [*(f"= {off}" for off in range(most)), f">= {most}"]
    return [
        f"{{{most - off}}}{colored}, {payment.replace('#', bound)}"
        for off, bound in enumerate(bounds)
    ]


@rule("any_line", "emerge {mana}")
def _emerge(_: Context, mana: str) -> list[str]:
    prices = _rebates(mana, "sacrifice 1 own creature with mana value #")
    return [f'in hand or command zone: castable as "emerge" for ({price})' for price in prices]


@rule("any_line", "harmonize {mana}")
def _harmonize(_: Context, mana: str) -> list[str]:
    prices = [mana, *_rebates(mana, "tap 1 own untapped creature with power #")[1:]]
    return [f'in graveyard: castable as "harmonize" for ({price}) then exiled' for price in prices]


# Other cards' costs.

templates("label", {name: name for name in ("boast", "cycling", "equip", "exhaust", "ninjutsu")})
constant(
    "floor",
    ". this effect can't reduce the mana in that [ability 's activation] cost"
    " to less than one mana",
    " down to one mana",
)


@rule("change_of_cost", "cost|costs {generic} {direction} to activate {per?} {floor?}")
def _change_of_cost(_: Context, count: str, sign: str, per: str | None, floor: str | None) -> str:
    return f"ability costs {sign}{times(count, per)}{floor or ''}"


@rule("fact", "activated abilities of {others} {change_of_cost}")
def _abilities_cost(context: Context, cards: Group, change: str) -> str:
    require("targeting" not in str(cards), _("a cost depends on a target"))
    have_costly_mana = cards.nouns <= {"artifact", "land", "permanent"}
    require(not have_costly_mana, _("it changes the cost of mana abilities"))
    return f"{counted(context, cards)} have {change}"


templates(
    "fact",
    {
        "{label} abilities you activate {change_of_cost}": (
            "own cards in battlefield or hand or graveyard have {0} {1}"
        ),
        "{label} abilities of {counted} {change_of_cost}": "{1} have {0} {2}",
        "you may pay {mana} rather than pay the mana cost for {own_spells}": (
            "{1} in hand or command zone have castable for {0}"
        ),
    },
)


@rule("own_spells", "{group} you cast")
def _own_spells(_: Context, spells: Group) -> str:
    misread_if(spells.noun != "spell" or spells.is_qualified)
    return str(replace(spells.described("own"), noun="card"))


@rule("nth_spell", "the {ordinal} {group} you cast {qualifier?} {each_turn}")
def _nth_spell(
    context: Context, ordinal: str, kind: Group, more: Qualifier | None, turns: str
) -> tuple[str, str]:
    spells = cast_spells(context, kind, "own", more)
    return f"times this turn ({spells} are cast) = {int(ordinal) - 1}{turns}", spells


@rule("nth_spell", "the {ordinal} {group} you cast {cast_origin} {each_turn}")
def _nth_spell_from(
    context: Context, ordinal: str, kind: Group, origin: str, turns: str
) -> tuple[str, str]:
    return _nth_spell(context, ordinal, kind, Qualifier(origin), turns)


constant("each_turn", "each turn", "")
constant("each_turn", "during each of your turns", " and it is own turn")


@rule("fact", "{nth_spell} {said_of_spells}")
def _of_the_nth_spell(_: Context, nth: tuple[str, str], qualities: str) -> str:
    return f"while {nth[0]}: {nth[1]} have {qualities}"


@rule("fact", "{cast_spells} during your turn {said_of_spells}")
def _on_own_turn(context: Context, spells: str, qualities: str) -> str:
    return f"while it is own turn: {of_spells(context, spells, qualities)}"


@rule("clause", "{cast_spells} this turn {said_of_spells}")
def _for_the_turn(context: Context, spells: str, qualities: str) -> Clause:
    misread_if(not spells.startswith(("own ", "enemy ")) or "number of" in qualities)
    misread_if(mentions(qualities, "X"))
    return Clause(f"(this turn: {of_spells(context, spells, qualities)})")


@rule("action", "pay|pays {possessor} mana cost")
def _pay_its_cost(_: Context, card: Thing) -> str:
    return f"pay the mana cost of {card.ref}"


@rule("action", "sacrifice|sacrifices {thing} or {thing}")
def _sacrifice_either(context: Context, first: Thing, second: Thing) -> str:
    misread_if(first.quantifier != "1" or second.quantifier != "1")
    context.things = [thing for thing in context.things if thing not in (first, second)]
    either = Thing(
        context, "", "1", f"({first.group} or {second.group})", first.nouns | second.nouns
    )
    return context.handle(context.introduce(either), "sacrifice {}".format, "sacrificed")


@rule("aimed_body", "a|an {group} ¶ {body}")
def _aimed(_: Context, aim: Group, body: list[str]) -> list[str]:
    """Reads the target for which a spell is cheaper, and then its instructions."""
    cards = aim if aim.is_placed else replace(aim, zone="graveyard")
    return [f'aiming at {cards} if paid "aim": {body[0]}']
