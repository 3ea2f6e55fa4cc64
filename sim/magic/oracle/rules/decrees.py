"""These rules read static abilities and effects that change the rules for players or for combat."""

from dataclasses import replace

from sim.magic.oracle.context import Context, Thing, misread_if
from sim.magic.oracle.grammar import check_template, constant, rule, same, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.rules.abilities import EVERYWHERE
from sim.magic.oracle.rules.predication import Predicate, hold
from sim.magic.oracle.rules.sentences import Clause

templates(
    "fact",
    {
        "you control enchanted [artifact] creature|permanent|artifact|land|enchantment|SUBTYPE": (
            "controls its host"
        ),
        "untap {things} during each other player 's untap step": (
            "{0:selector} has untaps in every untap step"
        ),
        "all creatures able to block {thing} do so": "{0:selector} has must be blocked by all",
        "{counted} can't block it|~": "cannot be blocked by {0}",
        "{counted} can't block this creature": "cannot be blocked by {0}",
        "activated abilities of {counted} can't be activated": "{0} have cannot activate abilities",
        "if {self} is in your opening hand , you may begin the game with it on the battlefield": (
            "{0} has may begin the game in play"
        ),
        "your life total can't change": "you have cannot gain life and cannot lose life",
        "you may choose not to untap {self} during your untap step": "{0} has may stay tapped",
        "you can't gain life": "you have cannot gain life",
        "enchanted player can't gain life": "host has cannot gain life",
        "players have no maximum hand size": "players have hand size +1000",
        "your maximum hand size is {resized} by {number}": "you have hand size {0}{1}",
        "each opponent 's maximum hand size is {resized} by {number}": (
            "enemy players have hand size {0}{1}"
        ),
        "each player may play an additional land on each of their turns": (
            "players have land plays +1"
        ),
        "your opponents can't cast spells during your turn": (
            "while it is own turn: enemy spells have cannot be cast"
        ),
        "players can't cast {spells}": "{0} have cannot be cast",
        "players can't cast spells during combat": (
            "while it is the combat: spells have cannot be cast"
        ),
        "your opponents can't cast spells during combat": (
            "while it is the combat: enemy spells have cannot be cast"
        ),
        "if {cause} causes a triggered ability of {subject} to trigger ,"
        " that ability triggers an additional time": "{1:selector} has an extra trigger when ({0})",
        "whenever enchanted land|SUBTYPE is tapped for mana , its controller adds {extra_mana}": (
            "host has extra mana {0}"
        ),
        "whenever you tap a|an {kind} for mana , add {extra_mana}": "own {0} has extra mana {1}",
        "whenever a player taps a|an {kind} for mana , that player adds {extra_mana}": (
            "{0} has extra mana {1}"
        ),
        "whenever a|an {kind} is tapped for mana , its controller adds {extra_mana}": (
            "{0} has extra mana {1}"
        ),
    },
)
templates("resized", {"increased": "+", "reduced": "-"})
templates("causing", {"entering": "enters", "dying": "dies", "attacking": "attacks"})
templates("causing", {"dealing combat damage to a player": "deals damage to a player by combat"})
templates(
    "causing", {"entering the battlefield": "enters", "being dealt damage": "is dealt damage"}
)
templates(
    "cause", {"a|an {group} {causing}": "a {0} {1}", "a player drawing a card": "a player draws"}
)
templates(
    "cause",
    {"you casting or copying a|an {spells}": "own {0} are cast or when own {0} are copied"},
)
templates(
    "extra_mana",
    {
        "an additional {mana}": "{0}",
        "an additional {number} mana of any color": "{0} mana of any color",
        "an additional {number} mana in any combination of colors": "{0} mana in any colors",
        "[an additional] one mana of any type that land|permanent produced": "of the same type",
    },
)


@rule("extra_mana", "an additional one mana of the chosen color")
def _of_the_chosen_color(context: Context) -> str:
    context.needs.add("a chosen color")
    return "1 mana of the chosen color"


@rule("fact", "{doer} {predicates} [,] and [it] lose|loses all other [card types and] abilities")
def _and_nothing_else(_: Context, subject: Thing, predicates: list[Predicate]) -> str:
    return hold(subject, [Predicate(("no abilities",)), *predicates])


@rule(
    "fact",
    "{doer} {predicates} , and it loses all other abilities , card types , and creature types",
)
def _and_no_other_type(context: Context, subject: Thing, predicates: list[Predicate]) -> str:
    misread_if("type creature" not in predicates[0].qualities)
    return _and_nothing_else(context, subject, [Predicate(("only type creature",)), *predicates])


@rule("fact", "the {QUOTED} doesn't apply {exempt?}")
def _no_legend_rule(_: Context, name: str, exempt: str | None) -> str:
    misread_if(name != "legend rule.")
    return f"{exempt or 'permanents'} have ignores the legend rule"


same("exempt", "to {counted}")


@rule("fact", "{counted} can't block creatures you control")
def _cannot_block_yours(_: Context, blockers: str) -> str:
    """Of the creatures that one's foes can block, the others are allies' and are never blocked."""
    return f"enemy {blockers} have cannot block"


@rule("fact", "{limited} can't cast more than one {kind} each turn")
def _one_spell_a_turn(_: Context, players: str, kind: Group) -> str:
    misread_if(kind.noun != "spell")
    spells = replace(kind.described("own"), plural=True)
    return f"{players} have (while this turn ({spells} are cast): {spells} have cannot be cast)"


templates(
    "limited",
    {"you": "you", "each player": "players", "each opponent": "enemy players"},
)
templates("limited", {"enchanted player": "host"})
templates(
    "fact",
    {
        "{limited} can't draw more than one card each turn": (
            "when {0} draw, instead the amount is (0 if (this turn (that player draws)) else 1)"
        ),
        "your opponents can't cast {spells} {cast_origin}": "enemy {0} {1} have cannot be cast",
        "players can't cast {spells} {cast_origin}": "{0} {1} have cannot be cast",
        "players can cast spells only during their own turns": (
            "non-active spells have cannot be cast"
        ),
        "{possessor} controller can't cast {spells}": (
            "{1} controlled by controller of {0:ref} have cannot be cast"
        ),
        "you may activate abilities of {counted} as though those creatures had haste": (
            "{0} have haste for abilities"
        ),
        "{possessor} activated abilities can't be activated unless they're mana abilities": (
            "{0:selector} has only mana abilities"
        ),
        "damage that would be dealt by {thing} can't be prevented": (
            "{0:selector} has unpreventable damage"
        ),
    },
)
_AT_YOU = "can't attack you [or planeswalkers you control]"


@rule("fact", f"{{doer}} {_AT_YOU}")
def _cannot_attack_you(_: Context, attackers: Thing) -> str:
    is_at_you = "you are defending and the attack is on a player"
    return f"while {is_at_you}: {hold(attackers, [Predicate(('cannot attack',))])}"


@rule("facts", f"{{doer}} {{predicates}} [,] and {_AT_YOU}")
def _nor_attack_you(context: Context, subject: Thing, predicates: list[Predicate]) -> list[str]:
    return [hold(subject, predicates), _cannot_attack_you(context, subject)]


@rule(
    "static",
    "{doer} {predicates} . the same is true for creature spells you control and creature cards"
    " you own that aren't on the battlefield",
)
def _in_every_zone(context: Context, subject: Thing, predicates: list[Predicate]) -> list[str]:
    zones = "deck or hand or graveyard or exile or command zone or stack"
    cards = context.picked(
        "all", Group((("creature",),), "card", ("own",), zone=zones, plural=True)
    )
    return [hold(subject, predicates), hold(cards, predicates)]


# The same, for a while.


def _for_a_while(form: str, effect: str) -> None:
    """`effect` has a slot for each of the form's, and then one for the duration."""

    def translate(context: Context, *slots: object) -> Clause:
        *others, duration = slots
        misread_if(not (duration or context.duration))
        context.clause += 1
        return Clause(effect.format(*others, duration or context.duration))

    check_template(f"{form} {{duration?}}", effect)
    rule("clause", f"{form} {{duration?}}")(translate)


_for_a_while("your life total can't change", "you gain cannot gain life and cannot lose life {0}")
_for_a_while("you gain {player_quality}", "you gain {0} {1}")
_for_a_while("{all_players} can't gain life", "all {0} gain cannot gain life {1}")
_for_a_while("your opponents can't cast {spells}", "({1}: enemy {0} have cannot be cast)")
_for_a_while(
    "{one_player} can't cast {spells}", "({2}: {1} controlled by {0:ref} have cannot be cast)"
)
_for_a_while(
    "damage can't be prevented", "({0}: cards on battlefield or stack have unpreventable damage)"
)
_for_a_while("you may cast {spells} as though they had flash", "({1}: own {0} have flash)")
_for_a_while("{cast_spells} can't be countered", "({1}: {0} have cannot be countered)")
templates(
    "player_quality",
    {"hexproof": "hexproof", "protection from everything": "protection from cards"},
)


@rule("clause", "all creatures able to block {thing} this turn do so")
def _lure(context: Context, attacker: Thing) -> Clause:
    return Clause(context.handle(attacker, "{} gains must be blocked by all this turn".format))


constant("spell_line", "~ is colorless .", [f"in {EVERYWHERE}: no color"])
