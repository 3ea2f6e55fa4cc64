"""These rules read replacement and prevention effects."""

from sim.magic.oracle.context import Context, Thing, require
from sim.magic.oracle.grammar import rule, templates
from sim.magic.oracle.rules.sentences import as_you
from sim.messages import _

templates(
    "fact",
    {
        "if you would gain life , you gain {more_than_that} life instead": (
            "when you gain life, instead the amount is {0}"
        ),
        "if you would gain life , you gain that much life plus {numeral} instead": (
            "when you gain life, instead the amount is that much plus {0}"
        ),
        "if an effect would create one or more tokens under your control ,"
        " it creates {more_than_that} of those tokens instead": (
            "when you create tokens, instead the amount is {0}"
        ),
        "if one or more tokens would be created under your control ,"
        " {more_than_that} of those tokens are created instead": (
            "when you create tokens, instead the amount is {0}"
        ),
        "if {thing} would die , exile it instead": (
            "when {0:selector} dies, instead it goes into exile"
        ),
        "prevent all {combat?} damage that would be dealt to {shielded}": (
            "when {1} is dealt damage{0}, instead it is prevented"
        ),
        "prevent all {combat?} damage that would be dealt by {thing}": (
            "when (a card or a player) is dealt damage from {1:selector}{0},"
            " instead it is prevented"
        ),
    },
)
templates(
    "more_than_that",
    {"twice that many|much": "2 x that many", "that many plus {number}": "that many plus {0}"},
)
templates("shielded", {"{thing}": "{0:selector}", "you": "you"})


@rule("fact", "if {reference} would be dealt damage , prevent that damage and {action}")
@rule("fact", "if damage would be dealt to {reference} , prevent that damage . {action}")
def _prevented(_: Context, thing: Thing, action: str) -> str:
    return f"prevention - when {thing.selector} is dealt damage, instead: {as_you(action)}"


@rule("action", "prevent all {combat?} damage that would be dealt to {shielded_now} this turn")
def _prevent_this_turn(_: Context, combat: str | None, victim: str) -> str:
    return f"this turn: when {victim} is dealt damage{combat or ''}, instead it is prevented"


rule("shielded_now", "{victim}")(lambda _, it: it.selector if it.is_all else it.ref)


@rule(
    "fact", "if {damager} would deal {combat?} damage {to_whom?} , it deals {more_damage} instead"
)
def _more_damage(_: Context, dealer: str, combat: str | None, victim: str | None, to: str) -> str:
    event = f"{victim or '(a card or a player)'} is dealt damage from {dealer}{combat or ''}"
    return f"when {event}, instead the amount is {to}"


rule("damager", "{subject}")(lambda _, thing: thing.selector)
templates(
    "to_whom",
    {
        "to a permanent or player": "(a card or a player)",
        "to an opponent or a permanent an opponent controls": "(an enemy card or an enemy player)",
    },
)
_TO_THEM = "[to that permanent or player] [to that player or permanent]"
templates(
    "more_damage",
    {
        f"double that damage {_TO_THEM}": "2 x that much",
        f"triple that damage {_TO_THEM}": "3 x that much",
        f"that much damage plus {{numeral}} {_TO_THEM}": "that much plus {0}",
    },
)
templates(
    "fact",
    {
        "if {self} would be put into a graveyard from anywhere , exile it instead": (
            "when {0} enters graveyard, instead it goes into exile"
        ),
        "if one or more tokens would be created under your control ,"
        " those tokens plus that many {token} are created instead": (
            "when you create tokens, instead add that many {0.text} tokens"
        ),
        "if one or more tokens would be created under your control ,"
        " those tokens plus a|an [additional] {token} are created instead": (
            "when you create tokens, instead add 1 {0.text} token"
        ),
    },
)


@rule("fact", "if one or more {counter} counters would be put on {thing} , {more_counters} instead")
def _more_counters(_context: Context, kind: str, thing: Thing, more: tuple[str, str]) -> str:
    amount, same_kind = more
    require(kind == same_kind, _("the kind of counter changes"))
    return f"when {thing.selector} gets {kind} counters, instead the amount is {amount}"


rule(
    "more_counters", "{more_than_that} {counter} counters are put on it|that [creature|permanent]"
)(lambda _, amount, kind: (amount, kind))
