"""These rules read effects that heal, shield, hold and move units."""

from dataclasses import replace

from sim.notation.english.context import Context, Thing, reject_if
from sim.notation.english.rules.actions import actions, verbs
from sim.notation.english.rules.qualities import (
    Predicate,
)
from sim.notation.translation import RuleSet
from sim.notation.writing import Steps

RULES = RuleSet()
rule, same, spellings, templates = RULES.rule, RULES.same, RULES.spellings, RULES.templates


RULES += verbs(
    {
        "[fully] heal|heals {things} [fully|completely]": "heal {}",
        "heal {things} to full [toughness]": "heal {}",
        "[fully] repair {things}": "repair {}",
        "heal {things} by|for {numeral}": "remove {1} damage from {0}",
        "move|moves {things} [one square]": "move {}",
        (
            "move|moves {things} to an|any [empty|free] adjacent"
            " [empty|free] square|land [with a land]"
        ): "move {}",
        "move|pull {things} {heading_to}": "move {} {}",
        "push|knock {things} {heading_to}": "move {} {}",
        "prevent all [the] damage [that would be] [dealt] to {victims} this turn": (
            "prevent all damage to {} this turn"
        ),
    }
)
spellings("one_step", "", "[by] one square|area|row|step")
spellings("heading_to", "forward", "{one_step?} forward", "forward {one_step}")
spellings("heading_to", "back", "{one_step?} back|backward|backwards", "back|backward {one_step}")
spellings(
    "heading_to",
    "sideways",
    "{one_step?} sideways",
    "{one_step?} [to the] left or right",
    "to an adjacent line",
)
spellings(
    "heading_to",
    "to any square",
    "to any|an|another [empty|free|other] square|land {on_its_field?}",
    "anywhere {on_its_field?}",
)
spellings(
    "on_its_field",
    "",
    "[with|that] [has] [a land] on your|its|their [own] field|side",
    "with a land",
    "you control",
    "on its controller|owner 's field|side",
)


def _each(context: Context, template: str, things: list[Thing]) -> Steps:
    return tuple(template.format(context.selection(thing)) for thing in things)


rule("action", "heal|remove|repair|restore {count} [damage|toughness] from|on|to {things}")(
    lambda context, count, things: _each(context, f"remove {count} damage from {{}}", things)
)
rule("action", "heal|remove all damage from|on {things}")(
    lambda t, them: _each(t, "repair {}", them)
)
rule(
    "action", "prevent the next {numeral} damage [that would be] [dealt] to {victims} [this turn]"
)(lambda t, count, things: _each(t, f"prevent the next {count} damage to {{}} this turn", things))
RULES += actions(
    {
        "prevent all [the] damage from that|the|this attack": (
            "prevent all damage to (all attacked (units or players)) this turn"
        ),
        "prevent all combat|attack damage [that would be dealt] this turn": (
            "(this turn: when a (unit or player) is dealt damage"
            " by combat, instead it is prevented)"
        ),
        "cancel|negate|stop|end the|that|an|target [enemy] attack": "tap all attacking creatures",
    }
)


def _predicate(form: str, template: str) -> None:
    rule("predicate", form)(lambda _: Predicate(action=lambda it: (template.format(it),)))


for _whose in ("its|their", "its|their controller|owner 's", "your", "the|your opponent 's", "the"):
    _predicate(
        f"do|does not untap during|in|on {_whose} next untap|turn [step|phase]",
        "{} skips the next untap",
    )
_predicate("can|may attack|act once more [this turn]", "{} acts again")
_predicate("do|does not untap next turn", "{} skips the next untap")
_predicate("can|may act again [this turn]", "{} acts again")
_predicate("can|may attack|fight|move [or move|attack|fight] again [this turn]", "{} acts again")
_predicate("heal|heals [fully]", "heal {}")
_predicate("is destroyed", "destroy {}")
rule("predicate", "take|takes {count} damage")(
    lambda _, count: Predicate(action=lambda it: (f"deal {count} damage to {it}",))
)
rule("predicate", "heal|heals|recover|recovers|regains {count} [damage|toughness]")(
    lambda _, count: Predicate(action=lambda it: (f"remove {count} damage from {it}",))
)
spellings("swapping", "", "swap|switch|exchange [the] [positions|places|squares] [of]")


@rule("action", "{swapping} {thing} with|and {thing}")
def _swap(context: Context, _verb: str, first: Thing, second: Thing) -> Steps:
    return (f"swap {first.ref} with {context.selection(second)}",)


rule("action", "swap|switch places|positions with {thing}")(
    lambda context, other: _swap(context, "", context.known("this"), other)
)


@rule("action", "{swapping} {picked} ['s positions|places|squares]")
def _swap_two(context: Context, _verb: str, pair: Thing) -> Steps:
    reject_if(pair.quantifier != "2")
    group = replace(pair.group, plural=False)
    second = group
    if "adjacent" in group.adjectives:
        group = replace(group, adjectives=tuple(a for a in group.adjectives if a != "adjacent"))
        second = replace(group, qualifiers=(*group.qualifiers, "adjacent to S"))
    return (f"(choose one {group} as S: swap S with one {second})",)


RULES += verbs({"gain|take control of {things} [permanently]": "gain control of {}"})
spellings(
    "onto_own_field",
    "",
    (
        "{and_then} move|put|place it to|on|onto an|one [of] [your] empty|free"
        " land|square|lands|squares [you control] [on your field]"
    ),
)
rule("action", "gain|take control of {thing} {onto_own_field}")(
    lambda context, thing, _where: (f"gain control of {context.selection(thing)}",)
)


@rule("action", "prevent|reduce {count} [of] the|that damage", "prevent {count} damage")
@rule("action", "reduce the|that damage [it takes] by {count}")
def _soften(context: Context, count: str) -> Steps:
    """Only an attack on a known card has damage that is still to come."""
    reject_if(context.roles.get("attacker") != "the other card" or not context.things)
    return (f"prevent the next {count} damage to {context.things[0].ref} this turn",)


@rule(
    "test",
    "{reference} dies",
    "{reference} is destroyed [this way]",
    "this kills|destroys {reference}",
)
def _is_dead(context: Context, unit: Thing) -> str:
    """A unit dies of its damage only after the whole ability, so its toughness tells."""
    reject_if(context.victim is None or unit.settled(True) is not context.victim)
    return f"(toughness of {unit.ref}) = 0"
