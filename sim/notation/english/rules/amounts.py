"""These rules read numbers. Each gives a `count`, which is in brackets unless it is one word."""

from dataclasses import replace

from sim.messages import _
from sim.notation.english.context import CARD, Context, Group, reject_if
from sim.notation.translation import RuleSet

RULES = RuleSet()
rule, same, spellings, templates = RULES.rule, RULES.same, RULES.spellings, RULES.templates

_NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
for _number, _word in enumerate(_NUMBERS):
    spellings("numeral", str(_number), _word)
spellings("numeral", "X", "x")
same("numeral", "{NUMBER}")
same("count", "{numeral}")
spellings("count", "1", "a|an|another")


@rule("count", "that many|much", "the same amount|number of")
def _that_many(context: Context) -> str:
    handled = context.handled
    return context.number_handled() if handled and handled.plural else "that many"


@rule("counted", "[each] [of] {group}")
def counted(context: Context, group: Group) -> str:
    is_unowned = group.zone == "hand" and not group.side
    group = replace(group, side="own") if is_unowned else group
    return str(replace(context.placed(group, True), plural=True))


templates(
    "tally",
    {
        "{counted}": "(number of {0})",
        "[different] color|colors among|of {counted}": "(colors among {0})",
        "card|cards [you] [have] drawn|drew this turn": "(times this turn (you draw))",
    },
)
rule("tally", "{head} [that] [was|were] died|destroyed this turn")(
    lambda _, group: f"(times this turn (a {group} dies))"
)


@rule("tally", "{group} [that] [was|were] {handled} [this way]")
def _handled(context: Context, group: Group, verb: str) -> str:
    reject_if(context.verb != verb, _("the effect before it does not do that to any card."))
    is_any = replace(group, plural=None) == Group((CARD,), None)
    return context.number_handled(None if is_any else group)


rule("tally", "[different] color|colors in {whose_zone}")(
    lambda _, zone: f"(colors among {zone.side} cards in {zone.zone})"
)


@rule("per", "for each [one]")
def _for_each_of_them(context: Context) -> str:
    reject_if(
        not (context.handled and context.handled.plural) or context.next_word not in ("", ".")
    )
    return context.number_handled()


templates("handled", {"destroyed": "destroy", "tapped": "tap"})
templates("handled", {"discarded|returned|sacrificed": "put"})
same("per", "for each|every {tally}", "per {tally}")
templates("per", {"for each|every {NUMBER} {tally}": "({1} divided by {0})"})
same("term", "{numeral}", "[the] [total] number of {tally}")
templates(
    "term",
    {
        "{possessor} [remaining|current] {stat}": "({1} of {0})",
        "[the] {stat} of {reference}": "({0} of {1})",
        "the greatest|highest {stat} among|of {counted}": "(highest {0} of {1})",
        "the total|combined {stat} of {counted}": "(total {0} of {1})",
        "the damage [dealt|taken]": "that much",
        "that damage|amount": "that much",
        "twice|double {term}": "(2 x {0})",
        "{NUMBER} times|x {term}": "({0} x {1})",
        "half [of] {term} [,] rounded {rounding}": "(half of {0} rounded {1})",
        "half [of] {term} ( rounded {rounding} )": "(half of {0} rounded {1})",
        "{side} life [total]": "({0} life)",
    },
)
templates("rounding", {"up": "up", "down": "down"})
same("amount", "{term}")
templates(
    "amount", {"{amount} plus {term}": "({0} plus {1})", "{amount} minus {term}": "({0} minus {1})"}
)


def times(count: str, factor: str | None) -> str:
    if factor is None or count == "0":
        return count
    return factor if count == "1" else f"({count} x {factor})"


rule("cards", "{count} [additional|extra|more] [card|cards] {per?}")(
    lambda _, n, per: times(n, per)
)
rule("life", "{count} life {per?}")(lambda _, count, per: times(count, per))
templates("cards", {"{count} cards plus {numeral}": "({0} plus {1})"})
same("cards", "[a number of] cards equal to {amount}")
same("life", "life equal to {amount}")
