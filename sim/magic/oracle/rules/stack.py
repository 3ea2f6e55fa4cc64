"""These rules read the copying and countering of spells and abilities, and of the next spell."""

from dataclasses import replace

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import constant, rule, same, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.rules.sentences import Clause
from sim.magic.oracle.writing import mentions
from sim.messages import _


@rule("action", "copy|copies {things} {copy_count?} {new_targets?}")
def _copy(context: Context, thing: Thing, count: str | None, new_targets: str | None) -> str:
    if "spell" not in thing.nouns and thing.reference != "this":
        return _copy_card(context, thing, count, new_targets)
    if count and thing.is_target:
        context.name(thing)
    require(not count or thing.reference or thing.is_target, _("it is unclear which one is meant"))
    copying = context.handle(thing, lambda spell: f"copy {spell}{new_targets or ''}")
    return f"({count} times: {copying})" if count else copying


same("copy_count", "{repeats}", "{per}")
constant("copy_count", "an additional time", "1")
constant(
    "new_targets",
    "[,] .|and [you] [may] choose [a] new target|targets for the|that copy|copies",
    " with new targets",
)


def _copy_card(context: Context, cards: Thing, count: str | None, new_targets: str | None) -> str:
    """A copy of a card is made only as it is cast, since it would otherwise cease to exist."""
    require("card" in cards.nouns and not (count or new_targets), _("it is no spell"))
    require(cards.reference or cards.is_target, _("several may be picked"))
    context.copied_card = replace(cards, reference=cards.ref)
    return f"note {cards.ref}"


@rule("action", "cast {the_copies} [if able] {for_nothing?}")
def _cast_copies(context: Context, count: str, free: str | None) -> str:
    cards = context.copied_card
    require(cards, _("{words!r} refers to nothing that is modelled", words="the copy"))
    assert cards is not None
    context.recalled.add(cards.index)
    if context.word_before == "may" and cards.plural:
        count = count or "any number of"
    return f"cast a copy of {f'{count} cards among ' * bool(count)}{cards.ref}{free or ''}"


templates(
    "the_copies",
    {
        "the|that copy|copies": "",
        "any number of the copies": "any number of",
        "up to {number} of the copies": "up to {0}",
    },
)
constant("for_nothing", "without paying its|their mana cost|costs", " free")
constant(
    "spell_line",
    "cipher",
    [
        "after resolving: if this is non-token: may choose 1 own creature as A: (exile this) as B;"
        " from now on: when A deals damage to a player by combat, if there is B:"
        " controller of A does: may cast a copy of B free"
    ],
)

# Abilities.

templates(
    "stacked_kind", {kind: kind for kind in ("activated", "triggered", "activated or triggered")}
)


@rule("target_ability", "target {stacked_kind} ability {ability_side?} {ability_source?}")
def _target_ability(context: Context, kind: str, side: str | None, source: Group | None) -> str:
    context.things = []  # no letter can name an ability
    sources = replace(source or Group(), noun="card", plural=True)
    return f"target {kind} ability of {sources.described(side) if side else sources}"


templates("ability_side", {"you control": "own", "you don't control": "non-own"})
rule("ability_source", "from a|an {word} source")(lambda _, word: Group(((word.text,),)))
templates(
    "action",
    {
        "counter {target_ability}": "counter {0}",
        "copy {target_ability} {new_targets}": "copy {0}{1}",
    },
)
_ANY_ABILITY = "target activated or triggered ability of cards"


@rule("action", "counter target {group} , activated ability , or triggered ability")
@rule("action", "counter target activated ability , triggered ability , or {group}")
@rule("action", "counter target {group} or ability")
def _counter_either(context: Context, spells: Group) -> str:
    """To choose among two kinds of target is to choose a mode."""
    misread_if(spells.noun != "spell")
    context.things = []
    return f"choose one of (counter target {spells}) or (counter {_ANY_ABILITY})"


# The next spell.


@rule("next_spell", "the next {group} you cast this turn")
def _next_spell(_: Context, spells: Group) -> Group:
    misread_if(spells.noun != "spell")
    return spells.described("own")


@rule("clause", "{next_spell} {spell_boon}")
def _next_spell_has(context: Context, spells: Group, boon: str) -> Clause:
    """What a spell needs while it is being cast lasts until the count of such spells goes up."""
    context.clause += 1
    if boon.startswith("cascade"):
        return Clause(f"(the next time this turn that an {spells} is cast: {boon})")
    require(not mentions(boon, "X"), _("it is unclear when X is set"))
    count = f"times this turn (an {spells} is cast)"
    lasting = f"this turn: while {count} = Y: {replace(spells, plural=True)} have {boon}"
    return Clause(f"(with Y = {count}: {lasting})")


templates(
    "spell_boon",
    {
        "costs {generic} less to cast": "cost -{0}",
        "has convoke": "convoke",
        "has improvise": "improvise",
        "can be cast as though it had flash": "flash",
        "has affinity for {kind}": "cost -(number of own {0})",
        "has cascade": "cascade to (mana value of that card minus 1)",
    },
)


@rule("clause", "{kind} you cast this turn cost {generic} less to cast")
def _spells_this_turn(context: Context, spells: Group, count: str) -> Clause:
    misread_if(spells.noun != "spell")
    context.clause += 1
    return Clause(f"(this turn: {spells.described('own')} have cost -{count})")


@rule("action", "copy {next_spell} when you cast it {new_targets}")
def _copy_the_next(_: Context, spells: Group, new_targets: str) -> str:
    return f"(the next time this turn that an {spells} is cast: copy that card{new_targets})"
