"""These rules read what people type for Magic's own wording, where it has only one meaning."""

from dataclasses import replace

from sim.magic.oracle.context import Context, Thing, misread_if
from sim.magic.oracle.grammar import RULES as ORACLE_RULES
from sim.magic.oracle.groups import Group
from sim.magic.oracle.rules.creating import Token
from sim.magic.oracle.rules.paragraphs import flow
from sim.magic.oracle.rules.predication import Predicate, hold
from sim.magic.oracle.rules.sentences import Sentence
from sim.magic.oracle.rules.triggers import Trigger
from sim.magic.oracle.writing import mentions, sequence, times
from sim.notation.translation import RuleSet

RULES = RuleSet()
rule, same, spellings, templates = RULES.rule, RULES.same, RULES.spellings, RULES.templates

same("permanent_line", "{permanent_line} .")
same("spell_line", "{spell_line} .")
rule("permanent_line", "{keywords} . {permanent_line}")(lambda _, first, rest: [*first, *rest])
spellings("self", "this", "this", "this boss")
spellings("cost", "{T}", "tap")
spellings("duration", "from now on", "permanently", "for the rest of the game")
spellings("duration", "this turn", "until the end of [the] turn", "for the rest of the turn")
spellings("trigger_limit", "once a turn: ", "this triggers only once each|per turn .")
spellings("trigger_limit", "once a turn: ", "[only] once per|each turn .")
spellings("timing", "once a turn:", "once per turn")
same("as_long_as", "while {condition}")
templates("cards", {"{NUMBER}": "{0}"})
templates("how_many", {"less than {numeral}": "< {0}", "at most {numeral}": "<= {0}"})
templates("bound", {"{numeral} or lower|below": "<= {0}", "{numeral} or higher|above": ">= {0}"})
templates("bound", {"below|under {amount}": "< {0}", "above|over {amount}": "> {0}"})
templates("bound", {"at or below {amount}": "<= {0}", "at least {amount}": ">= {0}"})
templates("quantifier", {"a random": "1 random", "{number} random": "{0} random", "every": "each"})
same("number", "{NUMBER}")
templates("step", {"main phase": "first main phase", "turn": "upkeep", "end phase": "end step"})
rule("trigger", "at the end of your turn")(lambda _: Trigger(("own end step begins",)))
rule("trigger", "at the end of each turn")(lambda _: Trigger(("each end step begins",)))
rule("permanent_line", "once per|each turn , {any_line}")(
    lambda _, abilities: [f"once a turn: {ability}" for ability in abilities]
)
for _color, _symbol in zip(("white", "blue", "black", "red", "green"), "WUBRG", strict=True):
    spellings("mana_color", f"{{{_symbol}}}", _color)
    templates("produce", {f"{{count}} {_color} mana": f"{{0}} {{{{{_symbol}}}}}"})
templates("produce", {"{mana_color} or {mana_color} mana": "{0} or {1}"})


@rule("opening", "{trigger} :")
def _opening(context: Context, trigger: Trigger) -> Trigger:
    [comma] = (each for each in ORACLE_RULES if each.form == "{trigger} ,")
    opened: Trigger = comma.translate(context, trigger)
    return opened


@rule("fact", "{predicates}")
def _of_this(context: Context, predicates: list[Predicate]) -> str:
    """Reads "Can't block", which leaves out its subject."""
    misread_if(context.things or context.clause)
    return hold(context.known("this", "self"), predicates)


rule("entry", "with {count} {counter} counter|counters {per?}")(
    lambda _, count, kind, per: f"with {times(count, per)} {kind} counters"
)
spellings("entering", ["enters tapped"], "enters tapped")


@rule("action", "deal {blows}")
def _deal(context: Context, blows: list[tuple[str, Thing]]) -> str:
    context.victim = blows[-1][1]
    return sequence(
        context.handle(victim, f"deal {count} damage to {{}}".format) for count, victim in blows
    )


rule("action", "make|makes {token_list}")(lambda _, effects: sequence(effects))


@rule(
    "token",
    "{size} {colors?} {subtypes} token|tokens {token_text?}",
    "{size} {colors?} {subtypes} {token_text?}",
)
def _creature_token(
    _: Context, size: str, colors: list[str] | None, subtypes: list[str], text: str | None
) -> Token:
    words = [size, *(colors or []), *(f'"{name}"' for name in subtypes), "creature", text]
    return Token(f"({' '.join(filter(None, words))})", frozenset({"token", "creature", *subtypes}))


rule("token", "{size} {colors?} {subtypes?} {SUBTYPES} {token_text?}")(
    lambda t, size, colors, first, last, text: _creature_token(
        t, size, colors, [*(first or []), last], text
    )
)
rule("predicate", "take|takes {count} damage")(
    lambda t, count: Predicate(
        action=lambda it: t.handle(it, f"deal {count} damage to {{}}".format)
    )
)


@rule("group", "{group} with the {extreme} {stat}")
def _foremost(_: Context, group: Group, extreme: str, stat: str) -> Group:
    return replace(group, qualifiers=(*group.qualifiers, f"with the {extreme} {stat}"))


@rule("thing", "the {group}")
def _the_foremost(context: Context, group: Group) -> Thing:
    misread_if(not any(words.startswith("with the ") for words in group.qualifiers))
    return context.picked("1", replace(group, plural=False))


templates(
    "fact",
    {
        (
            "prevent half [of] the {combat?} damage that would be"
            " dealt to {reference} , rounded down"
        ): (
            "when {1:selector} is dealt damage{0},"
            " instead the amount is (half of that much rounded up)"
        ),
        "{counted} can't attack you or your teammates|allies": "enemy {0} have cannot attack",
    },
)
rule("per", "for every {number} {counted}")(
    lambda _, n, cards: f"(number of {cards} divided by {n})"
)

# Die tables.

templates("die", {"[a|an|one] d {NUMBER}": "{0}"})
spellings("die", "6", "a [six-sided] die")
spellings("die", "20", "a twenty-sided die")
spellings("action", "roll again", "roll again")


@rule("result", "{ROW}")
def _result(context: Context, results: str) -> tuple[str, list[Thing]]:
    context.preludes.append([])
    return results, list(context.things)


@rule("table_row", "{result} {paragraph}")
def _row(
    context: Context, start: tuple[str, list[Thing]], sentences: list[Sentence]
) -> tuple[str, str]:
    """A row's targets are chosen once the die has shown it."""
    results, known = start
    context.things, context.before_branch = known, list(known)
    effects = "".join(context.preludes.pop()) + flow(sentences)
    return results, f"when you do: {effects}" if mentions(effects, "target") else effects


rule("table_row", "{result} nothing [happens] .", "{result} no effect .")(
    lambda context, start: _row(context, start, [Sentence(("do nothing",))])
)
RULES.listed("table", "table_row", "")


@rule("passage", "[the enemy|boss] roll|rolls {die} . {table}")
def _roll(_: Context, sides: str, rows: list[tuple[str, str]]) -> list[Sentence]:
    outcomes = []
    for results, effects in rows:
        low, _dash, high = results.partition("-")
        outcomes.append(f"{low}{f' to {high or sides}' * (high != low)} ({effects})")
    return [Sentence((f"roll d{sides} ({', '.join(outcomes)})",))]


rule("passage", "{paragraph} roll {die} . {table}")(
    lambda context, before, sides, rows: [*before, *_roll(context, sides, rows)]
)
