"""These rules read how many cards the enemy reveals, and how many creatures are dispatched."""

from sim.games.city.files.english.variant import as_clause, clauses
from sim.magic.oracle.context import Context
from sim.magic.oracle.rules.sentences import Clause
from sim.notation.translation import RuleSet

RULES = RuleSet()
rule, same, spellings, templates = RULES.rule, RULES.same, RULES.spellings, RULES.templates

spellings(
    "reveals", "", "reveal|reveals|cast|casts", "reveal|reveals|exile|exiles|casts and cast|casts"
)
spellings("turns_over", "", "reveals|exiles|casts")
templates(
    "more_cards",
    {
        "{count} more|additional|extra card|cards [from the top of its|your|the library]": "{0}",
        "a|another card [from the top of its|your|the library]": "1",
        "the top card of its library [for free]": "1",
        "the top {number} cards of its library [for free]": "{0}",
    },
)


@rule(
    "clause",
    "[the enemy] {reveals} {more_cards} [this turn]",
    "the enemy {turns_over} {more_cards} and casts it|them",
    "it {reveals} {more_cards} [this turn]",
)
def _casts_more(context: Context, _verb: str, count: str) -> Clause:
    once = "the enemy casts its top card"
    return as_clause(context, once if count == "1" else f"({count} times: {once})")


templates(
    "change_of_cards",
    {"{count} more|additional|extra card|cards": "+{0}", "{count} fewer|less card|cards": "-{0}"},
)
templates(
    "fact",
    {
        (
            "the enemy reveals|casts|exiles {change_of_cards} each|every|per [enemy] turn"
        ): "the enemy has reveals {0}"
    },
)
templates(
    "fact",
    {
        (
            "the enemy reveals|casts|exiles {change_of_cards} on each of its turns"
        ): "the enemy has reveals {0}"
    },
)
clauses(
    {
        "the enemy reveals|casts|exiles {change_of_cards} on|during its next turn": (
            "(the next time each upkeep begins while (the enemy is active):"
            " the enemy gains reveals {0} this turn)"
        ),
        "the enemy reveals|casts|exiles {change_of_cards} next turn": (
            "(the next time each upkeep begins while (the enemy is active):"
            " the enemy gains reveals {0} this turn)"
        ),
    },
    RULES,
)
templates(
    "dispatcher",
    {
        "you": "you",
        "each city player": "the players",
        "[the] players": "the players",
        "each teammate": "allied non-own players",
        "other players": "allied non-own players",
    },
)
templates("more_creatures", {"{count} additional|more|extra creature|creatures": "+{0}"})
templates("more_creatures", {"any number of creatures": "+1000"})
templates("more_creatures", {"[up to] two creatures instead of one": "+1"})
templates(
    "fact",
    {
        "{dispatcher} may dispatch {more_creatures} [each] [enemy] [turn|combat]": (
            "{0} have dispatches {1}"
        ),
        "{dispatcher} can't dispatch [creatures]": "{0} have dispatches -1000",
        "{counted} can't attack the boss": "{0} controlled by the players have cannot attack",
        "creatures can't be dispatched": "the players have dispatches -1000",
    },
)
clauses(
    {
        "{dispatcher} may dispatch {more_creatures} this turn": "{0} gain dispatches {1} this turn",
        "{dispatcher} can't dispatch [creatures] this turn": "{0} gain dispatches -1000 this turn",
        "any number of creatures may be dispatched this turn": (
            "the players gain dispatches +1000 this turn"
        ),
        "creatures can't be dispatched this turn": "the players gain dispatches -1000 this turn",
    },
    RULES,
)
