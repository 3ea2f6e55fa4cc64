"""These rules read the mana that is added, and the colours that were spent."""

import re
from itertools import combinations

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import constant, listed, rule, same, templates
from sim.magic.oracle.lexicon import COLORS
from sim.magic.oracle.rules.sentences import Clause
from sim.magic.oracle.writing import times
from sim.messages import _

listed("mana_choices", "mana", ",")
same("produce", "{mana}")


@rule("produce", "{mana_choices} [,] or {mana}")
def _either_mana(_: Context, earlier: list[str], last: str) -> str:
    return " or ".join([*earlier, last])


templates(
    "produce",
    {
        "{mana} {per}": "{1} {0}",
        "{count} {mana}": "{0} {1}",
        "an amount of {mana} equal to {amount}": "{1} {0}",
        "{count} mana of any [one] color": "{0} mana of any color",
        "{count} mana in any combination of colors": "{0} mana in any colors",
        "one mana of any color in your commander 's color identity": "1 mana of a commander color",
        "an amount of mana of that color equal to {amount}": "{0} mana of the chosen color",
        "an additional {mana}": "{0}",
        "one mana of any of {possessor} colors": "1 mana of a color of {0:ref}",
        "one mana of any color among {counted}": "1 mana of a color of {0}",
        "one mana of any color that {thing} could produce": "1 mana that {0:selector} could add",
    },
)


@rule("produce", "{number} mana of the|that [chosen] color {per?}")
def _chosen_mana(context: Context, count: str, per: str | None) -> str:
    context.needs.add("a chosen color")
    return f"{times(count, per)} mana of the chosen color"


templates(
    "action",
    {
        "add|adds {produce}": "add {0}",
        "add {produce} . until end of turn , you don't lose this mana as steps and phases end": (
            "add {0} and keep it this turn"
        ),
    },
)


listed("mana_kinds", "mana", ",", "and/or", ", and/or")


@rule("produce", "{count} mana in any combination of {mana_kinds}")
def _any_of_these(_: Context, count: str, kinds: list[str]) -> str:
    return f"{count} mana among {''.join(kinds)}"


constant(
    "produce",
    "two mana of different colors",
    " or ".join(f"{{{one}}}{{{other}}}" for one, other in combinations("WUBRG", 2)),
)
templates(
    "produce",
    {
        "an additional {mana} {per}": "{1} {0}",
        "an additional one mana of any color": "1 mana of any color",
        "one mana of any type that {thing} could produce": (
            "1 mana of a type that {0:selector} could add"
        ),
        "{count} mana of any one color {per}": "({0} x {1}) mana of any color",
    },
)


@rule("clause", "for each color among {counted} , add one mana of that color")
def _mana_of_each_color(context: Context, cards: str) -> Clause:
    context.clause += 1
    return Clause(f"add a mana of each color of {cards}")


constant(
    "clause", "after this [main] phase , there is an additional combat phase"
    " [followed by an additional main phase]",
    Clause("add a combat phase"),
)  # fmt: skip
constant(
    "clause", "there is an additional combat phase after this phase", Clause("add a combat phase")
)
constant("clause", "the ring tempts you", Clause("the ring tempts you"))
constant("clause", "it becomes day", Clause("day breaks"))
constant("clause", "it becomes night", Clause("night falls"))


@rule("on_this", "to cast {reference}")
def _on_this(_context: Context, spell: Thing) -> str:
    require(spell.reference == "this", _("it is another card's mana"))
    return "spent"


templates("tally", {"color|colors of mana spent {on_this}": "(colors {0})"})


@rule("test", "{mana} was spent {on_this}")
def _was_spent(_: Context, symbols: str, spent: str) -> str:
    misread_if(not re.fullmatch(r"(\{[WUBRGC]\})+", symbols))
    return f"mana {spent} among {symbols} = {symbols.count('{')}"


@rule("test", "at least {number} {color} mana was spent {on_this}")
def _adamant(context: Context, count: str, color: str, spent: str) -> str:
    misread_if(not count.isdigit())
    return _was_spent(context, f"{{{'WUBRG'[COLORS.index(color)]}}}" * int(count), spent)


constant(
    "any_line",
    "sunburst",
    [
        "while this is creature: enters with (colors spent) +1/+1 counters",
        'while not this is creature: enters with (colors spent) "charge" counters',
    ],
)
