"""These rules read what follows "if", "while" and "unless"."""

from dataclasses import replace

from sim.notation.english.context import CARD, Context, Group, Thing, reject_if
from sim.notation.english.rules.amounts import counted
from sim.notation.english.rules.groups import Qualifier, qualified
from sim.notation.translation import RuleSet

RULES = RuleSet()
rule, same, spellings, templates = RULES.rule, RULES.same, RULES.spellings, RULES.templates

same("condition", "{test}")
templates(
    "condition", {"{test} and {test}": "({0}) and ({1})", "{test} or {test}": "({0}) or ({1})"}
)
templates(
    "how_many",
    {
        "a|an|any": ">= 1",
        "no": "= 0",
        "[exactly|only] {numeral}": "= {0}",
        "{numeral} or more|greater": ">= {0}",
        "{numeral} +": ">= {0}",
        "at least {numeral}": ">= {0}",
        "{numeral} or fewer|less": "<= {0}",
        "at most {numeral}": "<= {0}",
        "fewer|less than {numeral}": "< {0}",
        "more than {numeral}": "> {0}",
    },
)
Some = tuple[str, Group]


@rule("enough", "{how_many}")
def _enough(context: Context, bound: str) -> str:
    """ "If you control 3 lands" holds with four."""
    is_bare = bound.startswith("= ") and context.first_word not in ("no", "exactly", "only")
    return f">{bound}" if is_bare and bound != "= 0" else bound


rule("some", "{enough} [of] {group}")(lambda _, bound, group: (bound, group))
rule("some", "another {group}")(lambda _, group: (">= 1", group.described("other")))


@rule("test", "there is|are {some}")
def there_are(context: Context, some: Some) -> str:
    bound, group = some
    cards = counted(context, group)
    if bound in (">= 1", "= 0"):
        return f"there are {'no ' * (bound == '= 0')}{cards}"
    return f"(number of {cards}) {bound}"


@rule("test", "{holder} control|controls|have|has {some} [left|remaining]")
def _holds(context: Context, whose: str, some: Some) -> str:
    return there_are(context, (some[0], some[1].on_side(context.side(whose))))


rule("test", "{holder} control|controls|have|has {head}")(
    lambda context, whose, group: _holds(context, whose, (">= 1", group))
)
rule("test", "{holder} do|does not control|have {some}")(
    lambda context, whose, some: f"not ({_holds(context, whose, some)})"
)


@rule("test", "{some} is|are|stands|stand {qualifier}")
def _lie(context: Context, some: Some, where: Qualifier) -> str:
    return there_are(context, (some[0], qualified(context, some[1], where)))


rule("test", "{some} is|are {state}")(
    lambda context, some, state: there_are(context, (some[0], some[1].described(state)))
)


@rule("test", "{whose_zone} has|contains|holds {some} [in it]")
def _zone_holds(context: Context, zone: Qualifier, some: Some) -> str:
    return _lie(context, some, zone)


rule("test", "{whose_zone} is empty")(
    lambda context, zone: _lie(context, ("= 0", Group((CARD,), True)), zone)
)
templates("more", {"more": ">", "fewer|less": "<"})


@rule("test", "{holder} control|controls|have|has {more} {group} than {holder} [do|does]")
def _compared(context: Context, first: str, sign: str, group: Group, second: str) -> str:
    ours, theirs = (replace(group, side=context.side(whose)) for whose in (first, second))
    return f"(number of {counted(context, ours)}) {sign} (number of {counted(context, theirs)})"


rule("test", "{holder} have|has {more} life than {holder} [do|does]")(
    lambda t, first, sign, second: f"{t.side(first)} life {sign} {t.side(second)} life"
)
rule("test", "{holder} have|has|are|is [at] {how_many} life")(
    lambda context, whose, bound: f"{context.side(whose)} life {bound}"
)
rule("test", "{holder} have|has|are|is [at] {numeral} life or less|fewer")(
    lambda context, whose, most: f"{context.side(whose)} life <= {most}"
)
templates(
    "test",
    {
        "{amount} is|was {bound}": "{0} {1}",
        "{amount} {comparison} {amount}": "{0} {1} {2}",
        "it is {side} turn": "it is {0} turn",
        "it is not your turn": "it is enemy turn",
        "{reference} has|had {feature}": "{0} has {1}",
        "{reference} [has] attacked [this turn]": "this turn ({0} attacks)",
        "{reference} did|has not attack|attacked [this turn]": "not this turn ({0} attacks)",
        "{reference} entered [the battlefield] this turn": "this turn ({0} enters)",
        "{reference} was summoned this turn": "this turn ({0} enters)",
        "{reference} is|was|are {attribute}": "{0} is {1}",
        "{reference} is|was|are not {attribute}": "not {0} is {1}",
    },
)
same("attribute", "{adjective}")
templates("attribute", {"a|an {group}": "a {0}", "yours": "own"})
rule("attribute", "{stat} {bound}")(lambda _, stat, bound: f"a card with {stat} {bound}")


@rule("test", "{reference} is|was {qualifier}")
def _is_there(context: Context, thing: Thing, where: Qualifier) -> str:
    if where.zone:
        reject_if(thing.ref != "this")
        context.zone = where.zone
        return ""
    is_own_side = where.side == "own" and thing.ref == "this" and where.words
    reject_if((where.side and not is_own_side) or where.adjective or where.words.startswith("with"))
    return f"{thing.ref} is {where.words}" if where.words else ""


@rule("test", "{reference} is the only {group}")
def _is_alone(context: Context, thing: Thing, group: Group) -> str:
    reject_if(thing.ref != "this")
    return there_are(context, ("= 0", group.described("other")))


rule("test", "{reference} is your only {group}")(
    lambda context, thing, group: _is_alone(context, thing, group.on_side("own"))
)


def history(event: str, some: Some, side: str = "") -> str:
    bound, group = some
    pattern = f"a {replace(group.on_side(side), plural=False)} {event}"
    return f"this turn ({pattern})" if bound == ">= 1" else f"times this turn ({pattern}) {bound}"


rule("test", "{some} [has|have|was|were] [been] died|destroyed this turn")(
    lambda _, some: history("dies", some)
)
rule("test", "{some} [has|have] attacked this turn")(lambda _, some: history("attacks", some))
rule("test", "{some} [has|have] entered [the battlefield] this turn")(
    lambda _, s: history("enters", s)
)
rule("test", "you [have] attacked with {some} this turn")(lambda _, s: history("attacks", s, "own"))
rule("test", "you [have] summoned {some} this turn")(lambda _, some: history("enters", some, "own"))
templates(
    "test",
    {
        "you [have] attacked [this turn]": "this turn (an own card attacks)",
        "you did|have not attack|attacked [this turn]": "not this turn (an own card attacks)",
        "you [have] gained life this turn": "this turn (you gain life)",
        "you [have] drew|drawn {how_many} cards this turn": "times this turn (you draw) {0}",
    },
)
spellings("staying", "", "{self} is|stays|remains on|in {battlefield}", "{self} remains|stays")
spellings("staying", "", "you control {self}", "{self} is|stays|remains alive|active")
spellings("staying", "", "{self} is|stays|remains face [-] up [on the field]")
