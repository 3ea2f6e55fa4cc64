"""These rules read the parts of a turn to which an ability is limited."""

from dataclasses import replace

from sim.magic.oracle.context import Context, misread_if
from sim.magic.oracle.grammar import rule, same, templates
from sim.magic.oracle.rules.triggers import Trigger

templates(
    "time",
    {
        "during your turn": "it is own turn",
        "during|on an opponent 's turn": "it is enemy turn",
        "on your turn": "it is own turn",
        "during turns other than yours": "it is enemy turn",
        "during combat": "it is the combat",
        "during any|the {named_step}": "it is the {0}",
        "during your {named_step}": "it is own turn and it is the {0}",
        "during an|each opponent 's {named_step}": "it is enemy turn and it is the {0}",
        "during your main phase": (
            "it is own turn and (it is the first main phase or it is the second main phase)"
        ),
        "before combat": "it is before the combat",
        "before the {named_step}": "it is before the {0}",
        "before attackers are declared": "it is before the declare attackers step",
        "before blockers are declared": "it is before the declare blockers step",
        "after blockers are declared": "not it is before the declare blockers step",
        "after their upkeep step": "not it is before the draw step",
    },
)
templates(
    "named_step",
    {
        "upkeep [step]": "upkeep",
        "draw step": "draw step",
        "declare attackers step": "declare attackers step",
        "declare blockers step": "declare blockers step",
        "combat damage step": "combat damage step",
        "end of combat step": "end of combat",
        "end step": "end step",
    },
)
same("period", "{time}")
templates("period", {"{time} [,] {time}": "{0} and {1}"})


@rule("as_long_as", "{time}")
def _during(context: Context, condition: str) -> str:
    misread_if(context.first_word != "during")
    return condition


@rule("event", "{event} {time}")
def _in_that_time(_: Context, trigger: Trigger, condition: str) -> Trigger:
    return replace(trigger, events=tuple(f"{e} while ({condition})" for e in trigger.events))
