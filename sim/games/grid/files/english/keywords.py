"""These rules read the grid's keywords, and what a unit can or cannot do."""

from dataclasses import replace
from itertools import permutations

from sim.notation.english.context import Context, Thing, reject_if
from sim.notation.english.rules.abilities import Meaning
from sim.notation.english.rules.qualities import (
    Predicate,
    Quality,
    hold,
    restrictions,
)
from sim.notation.english.rules.sentences import Sentence
from sim.notation.translation import RuleSet
from sim.notation.writing import in_a_row

RULES = RuleSet()
rule, same, spellings, templates = RULES.rule, RULES.same, RULES.spellings, RULES.templates


for _count in range(1, 5):
    for _letters in permutations("fblr", _count):
        spellings("letters", "".join(_letters).upper(), "".join(_letters))
spellings("letters", "FBLR", "[in] all [four] directions", "all")
RULES.listed("directions", "letters", "", ",|/")


@rule("modifier", "block|ブロック [:] {directions}", "block|ブロック ( {directions} )")
def _block(_: Context, directions: list[str]) -> str:
    return f"block [{', '.join(''.join(directions))}]"


templates(
    "modifier",
    {
        "regenerate|regeneration|再生 {NUMBER}": "regenerate {0}",
        "regenerate|regeneration|再生 ( {NUMBER} )": "regenerate {0}",
        "counter|counterattack|反撃 [+] {numeral}": "counter {0}",
        "counter|counterattack|反撃 ( {NUMBER} )": "counter {0}",
        "+ {NUMBER} counter": "counter {0}",
        "counter equal to {amount}": "counter {0}",
        "attacks on {NUMBER} targets": "attacks on {0} targets",
        "unblockable": "cannot be blocked",
    },
)
templates(
    "feature",
    {"block|ブロック": "block", "counter|反撃": "counter", "regenerate|再生": "regenerate"},
)
templates("losable", {"counter": "counter", "regenerate": "regenerate"})
spellings("quality", [Quality("cannot block", is_harm=True)], "lose|loses block")
RULES += restrictions(
    {
        "cannot move": "cannot move",
        "cannot move or attack": "cannot attack and cannot move",
        "cannot attack or move": "cannot attack and cannot move",
        "cannot move or block": "cannot block and cannot move",
        "cannot attack|move [,] move|attack [,] or block": (
            "cannot attack and cannot move and cannot block"
        ),
        "cannot regenerate": "no regenerate",
        "cannot be regenerated": "no regenerate",
        "do|does not untap [during|in|at your|its|their untap step]": "does not untap",
        "do|does not untap during|in its|their controller|owner 's untap step": "does not untap",
        "cannot untap": "does not untap",
        "do|does not heal [during|in|at cleanup]": "does not heal",
        "do|does not heal during|in|at your|its|their|the cleanup [phase|step]": "does not heal",
        "do|does not heal during|in|at its|their controller|owner 's cleanup": "does not heal",
        "cannot heal": "does not heal",
    },
    is_harm=True,
)
RULES += restrictions(
    {
        "cannot be blocked": "cannot be blocked",
        "ignore|ignores block|blockers": "cannot be blocked",
        "cannot be attacked": "cannot be attacked",
        "cannot be targeted|chosen by attacks or effects": "shroud",
        "ignore|ignores counter": "ignores counter",
        "take|takes no counter damage": "ignores counter",
        "take|takes no damage from counter": "ignores counter",
        "is|are not affected by counter": "ignores counter",
        "can|may move [like a creature]": "mobile",
        "can|may move as though|if it were a creature": "mobile",
        "can|may [also] move diagonally": "moves diagonally",
        "can|may [both] move and [then|still] attack|fight [in] [the same|one turn]": (
            "moves freely"
        ),
        "can|may [still] attack|fight after moving": "moves freely",
        "do|does not tap when|after it|they move|moves": "moves without tapping",
        "do|does not tap when|after moving": "moves without tapping",
        "do|does not tap to move": "moves without tapping",
        "can|may move without tapping": "moves without tapping",
        "move|moves without tapping": "moves without tapping",
        "can|may attack without tapping": "attacks without tapping",
        "do|does not tap when|after it|they attack|attacks": "attacks without tapping",
        "do|does not tap when|after attacking": "attacks without tapping",
        "do|does not tap to attack": "attacks without tapping",
        (
            "can|may attack|target [up to] {numeral} [different] [enemy]"
            " targets|units|creatures|enemies [at once]"
        ): "attacks on {0} targets",
        (
            "attack|attacks [up to] {numeral} [different] [enemy]"
            " targets|units|creatures|enemies [at once]"
        ): "attacks on {0} targets",
        "can|may attack the|your opponent|player [directly] {despite_guards}": "ignores guards{0}",
        "can|may attack the|your opponent|player directly": "ignores guards",
    }
)
spellings(
    "despite_guards",
    "",
    (
        "even if|when|while [an] enemy [unit|units|creature|creatures]"
        " is|are|stand|stands in its|this line"
    ),
    "even if|when|while there is|are [an] enemy unit|units|creature|creatures in its|this line",
    "even if|when|while its|this|the line is guarded|blocked|occupied",
    "regardless of [enemy] units|creatures in its|this line",
)
RULES += restrictions(
    {
        "take|takes {NUMBER} less damage [from all sources]": (
            "when @ is dealt damage, instead {0} of it is prevented"
        ),
        "take|takes {NUMBER} less damage from attacks|combat": (
            "when @ is dealt damage by combat, instead {0} of it is prevented"
        ),
        "take|takes {NUMBER} less damage from {counted}": (
            "when @ is dealt damage from {1}, instead {0} of it is prevented"
        ),
        "take|takes no damage": "when @ is dealt damage, instead it is prevented",
        "cannot be damaged": "when @ is dealt damage, instead it is prevented",
        "take|takes no damage from {counted}": (
            "when @ is dealt damage from {0}, instead it is prevented"
        ),
        "cannot be damaged by {counted}": (
            "when @ is dealt damage from {0}, instead it is prevented"
        ),
        "take|takes {NUMBER} more|extra|additional damage": (
            "when @ is dealt damage, instead the amount is that much plus {0}"
        ),
        "take|takes double damage": "when @ is dealt damage, instead the amount is 2 x that much",
        "deal|deals double damage": (
            "when a (unit or player) is dealt damage from @, instead the amount is 2 x that much"
        ),
        "deal|deals double damage to {sufferers}": (
            "when {0} is dealt damage from @, instead the amount is 2 x that much"
        ),
        "deal|deals [+] {NUMBER} more|extra|additional damage": (
            "when a (unit or player) is dealt damage from @, instead"
            " the amount is that much plus {0}"
        ),
    },
    is_law=True,
)
same("sufferers", "{counted}")
rule("sufferers", "{player}")(lambda _, player: player.reference)


@rule("facts", "{doer} deal|deals [+] {NUMBER} more|extra|additional damage to {sufferers}")
@rule("facts", "{doer} deal|deals + {NUMBER} damage to {sufferers}")
def _hits_harder(_: Context, dealer: Thing, more: str, victims: str) -> list[str]:
    event = f"{victims} is dealt damage from {dealer.selector}"
    return [f"when {event}, instead the amount is that much plus {more}"]


@rule("facts", "damage [that would be] dealt to {victim} is reduced by {NUMBER}")
@rule("facts", "reduce [all] damage [dealt] to {victim} by {NUMBER}")
def _armor(_: Context, victim: Thing, less: str) -> list[str]:
    return [f"when {victim.selector} is dealt damage, instead {less} of it is prevented"]


rule("facts", "prevent {NUMBER} [of] [any|all|the] damage [that would be] dealt to {victim}")(
    lambda context, less, victim: _armor(context, victim, less)
)
rule("facts", "{possessor} attack|attacks cannot be blocked")(
    lambda context, thing: hold(context, thing, [Predicate((Quality("cannot be blocked"),))])
)


templates("choosers", {"spells|chants": "spells", "[card] abilities|effects": "abilities"})
templates("choosers", {"spells or abilities|effects": "abilities"})
rule("chosen_by", "{choosers}")(lambda _, what: what)


@rule("chosen_by", "{side} {choosers}")
def _by_the_enemy(_: Context, side: str, what: str) -> str:
    reject_if(side != "enemy")
    return f"enemy {what}"


RULES += restrictions(
    {
        "cannot be targeted|chosen by {chosen_by}": "cannot be chosen by {0}",
        "cannot be the target of {chosen_by}": "cannot be chosen by {0}",
        "cannot be targeted|chosen": "shroud",
        "cannot be the target of attacks": "cannot be attacked",
        "cannot be targeted|chosen by attacks": "cannot be attacked",
        "cannot be destroyed by [card] effects|abilities": "cannot be destroyed by abilities",
    }
)
RULES += restrictions(
    {
        "cannot attack [the|your] opponent|player|players [directly]": "cannot attack players",
        "cannot attack you [directly]": "cannot attack players",
        "can only attack units": "cannot attack players",
    },
    is_harm=True,
)
RULES += restrictions(
    {
        "can|may attack|act twice [each|per|a turn]": (
            "once a turn: when @ becomes tapped by combat: that card acts again"
        ),
        "can|may move [up to] two squares": "once a turn: when @ moves: may move that card",
    },
    is_law=True,
)
rule("facts", "{self?} cannot attack [on|in] the turn [that] it is summoned")(
    lambda _, _this: ["while this turn (this enters): cannot attack"]
)
spellings(
    "summoned", "", "{self?} can|may [only] be summoned|placed [only]", "{self?} must be summoned"
)
rule("facts", "{summoned} in|to|into|on [the] {area}")(
    lambda _, _is, area: [f"arrives only in area {area}"]
)
spellings(
    "facts",
    ["arrives without a land"],
    "{self?} can|may be summoned|placed on|onto|to a|any square with no land",
    "{self?} can|may be summoned|placed on|onto|to a|any square without a land",
    "{self?} needs no land",
)


@rule(
    "facts",
    "if {victim} would take|be [dealt] damage ,|: prevent|reduce {NUMBER} of it|that [damage]",
)
@rule("facts", "if {victim} would take|be [dealt] damage ,|: reduce it|that [damage] by {NUMBER}")
def _would_be_damaged(context: Context, victim: Thing, less: str) -> list[str]:
    return _armor(context, victim, less)


@rule("ability", "{threat} {alternative}")
def _instead_of_dying(_: Context, threat: tuple[str, Thing], sentence: Sentence) -> Meaning:
    """A unit that stays must lose its damage, or it would die again."""
    pattern, unit = threat
    effects, may = in_a_row(sentence.steps), "may " * sentence.optional
    if not unit.has_moved:
        effects = (
            f"({may}pay ({effects}): repair {unit.reference}); if toughness of {unit.reference}"
            f" = 0: put {unit.reference} into graveyard"
        )
        may = ""
    return Meaning((f"when {pattern} dies, {may}instead: {effects}",), ends_in_effects=True)


@rule("proviso", "while|when [it is] attacking {picked}", "against {picked}")
def _against(context: Context, target: Thing) -> str:
    reject_if([thing.reference for thing in context.things[:-1]] not in ([], ["this"]))
    return (
        f"this is attacking and there are"
        f" {replace(target.group.described('attacked'), plural=True)}"
    )


spellings(
    "proviso",
    "this is attacking and there are attacked players",
    "while|when [it is] attacking the|your opponent|player [directly]",
)
