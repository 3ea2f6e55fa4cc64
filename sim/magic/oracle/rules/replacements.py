"""These rules read replacement and prevention effects."""

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import constant, rule, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.rules.sentences import as_you
from sim.magic.oracle.writing import sequence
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
        "if one or more tokens would be created ,"
        " {more_than_that} of those tokens are created instead": (
            "when a player creates tokens, instead the amount is {0}"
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
templates("shielded", {"you and|or {thing}": "(you or {0:selector})"})


@rule("fact", "if {reference} would be dealt damage , prevent that damage and {action}")
@rule("fact", "if damage would be dealt to {reference} , prevent that damage . {action}")
def _prevented(_: Context, thing: Thing, action: str) -> str:
    return f"prevention - when {thing.selector} is dealt damage, instead: {as_you(action)}"


@rule("fact", "if {thing} would die , instead exile that card and {action}")
def _exiled_for_something(_context: Context, creature: Thing, action: str) -> str:
    require(creature.quantifier == "1", _("it is unclear which one is meant"))
    return f"when a {creature.selector} dies, instead: exile that card; {as_you(action)}"


_PREVENT_ALL = "prevent all {combat?} damage"
_ANYTHING = "(a card or a player)"


def _prevention(victim: str, dealer: str, combat: str | None) -> str:
    event = f"{victim} is dealt damage{f' from {dealer}' * bool(dealer)}{combat or ''}"
    return f"when {event}, instead it is prevented"


@rule("action", f"{_PREVENT_ALL} that would be dealt to {{party}} this turn")
@rule("action", f"{_PREVENT_ALL} that would be dealt this turn to {{party}}")
def _prevent_to(_: Context, combat: str | None, victim: str) -> str:
    return f"this turn: {_prevention(victim, '', combat)}"


@rule("action", f"{_PREVENT_ALL} that would be dealt by {{party}} this turn")
@rule("action", f"{_PREVENT_ALL} that would be dealt this turn by {{party}}")
@rule("action", f"{_PREVENT_ALL} [that] {{party}} would deal this turn")
def _prevent_by(_: Context, combat: str | None, dealer: str) -> str:
    return f"this turn: {_prevention(_ANYTHING, dealer, combat)}"


@rule("action", f"{_PREVENT_ALL} that would be dealt to {{party}} this turn by {{party}}")
@rule("action", f"{_PREVENT_ALL} that would be dealt to {{party}} by {{party}} this turn")
def _prevent_between(_: Context, combat: str | None, victim: str, dealer: str) -> str:
    return f"this turn: {_prevention(victim, dealer, combat)}"


@rule("action", f"{_PREVENT_ALL} that would be dealt to and dealt by {{party}} this turn")
def _prevent_both_ways(context: Context, combat: str | None, card: str) -> str:
    return sequence([_prevent_to(context, combat, card), _prevent_by(context, combat, card)])


@rule("facts", f"{_PREVENT_ALL} that would be dealt to and dealt by {{thing}}")
def _always_both_ways(_: Context, combat: str | None, card: Thing) -> list[str]:
    return [_prevention(card.selector, "", combat), _prevention(_ANYTHING, card.selector, combat)]


@rule("fact", f"{_PREVENT_ALL} that would be dealt to {{shielded}} by {{thing}}")
def _always_between(_: Context, combat: str | None, victim: str, dealer: Thing) -> str:
    return _prevention(victim, dealer.selector, combat)


@rule("party", "{victim}")
def _party(_context: Context, thing: Thing) -> str:
    require(thing.is_all or thing.reference or thing.is_target, _("several may be picked"))
    return thing.selector if thing.is_all else thing.ref


templates("party", {"you and {counted}": "(you or {0})"})
constant(
    "action",
    "prevent all damage that would be dealt this turn",
    f"this turn: {_prevention(_ANYTHING, '', None)}",
)
templates(
    "fact",
    {
        "if {damager} would deal {combat?} damage to {shielded} ,"
        " prevent {numeral} of that damage": (
            "when {2} is dealt damage from {0}{1}, instead {3} of it is prevented"
        ),
        "if {damager} would deal damage to {shielded} ,"
        " prevent half that damage , rounded {rounding}": (
            "when {1} is dealt damage from {0},"
            " instead (half of that much rounded {2}) of it is prevented"
        ),
    },
)


@rule(
    "fact",
    "if {damager} would deal {combat?} damage {to_whom?} , it|that [source] deals"
    " {more_damage} instead",
)
def _more_damage(_: Context, dealer: str, combat: str | None, victim: str | None, to: str) -> str:
    event = f"{victim or '(a card or a player)'} is dealt damage from {dealer}{combat or ''}"
    return f"when {event}, instead the amount is {to}"


rule("damager", "{subject}")(lambda _, thing: thing.selector)
templates(
    "to_whom",
    {
        "to an opponent": "an enemy player",
        "to a player": "a player",
        "to a creature": "a creature",
        "to you": "you",
        "to a permanent or player": "(a card or a player)",
        "to an opponent or a permanent an opponent controls": "(an enemy card or an enemy player)",
    },
)
_TO_THEM = "[to that permanent or player] [to that player or permanent] [to that player|creature]"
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

templates(
    "fact",
    {
        "if an effect would put one or more counters on {thing} ,"
        " it puts {more_than_that} of those counters on that permanent instead": (
            "when {0:selector} gets counters by an ability, instead the amount is {1}"
        ),
        "if one or more counters would be put on {thing} , {more_than_that}"
        " of each of those kinds of counters are put on it|that [permanent] instead": (
            "when {0:selector} gets counters, instead the amount is {1}"
        ),
        "if you would get one or more counters , you get {more_than_that}"
        " of each of those kinds of counters instead": (
            "when you get counters, instead the amount is {0}"
        ),
        "if you would draw a card , draw two cards instead": (
            "when you draw, instead the amount is 2 x that many"
        ),
        "if a card or token would be put into a graveyard from anywhere , exile it instead": (
            "when a card enters graveyard, instead it goes into exile"
        ),
        "if {self} would be put into a graveyard from anywhere ,"
        " [reveal ~ and] shuffle it into its owner 's library instead": (
            "when {0} enters graveyard, instead: shuffle {0} into deck"
        ),
    },
)
templates("grave_owner", {"a": "", "your": "owned by you", "an opponent 's": "owned by opponent"})


@rule(
    "fact",
    "if a|an {kind} would be put into {grave_owner} graveyard from anywhere ,"
    " exile it|that [card] instead",
)
def _never_buried(_: Context, cards: Group, owner: str) -> str:
    misread_if(not cards.is_card)
    buried = cards.described("non-token").narrowed(*filter(None, [owner]))
    return f"when a {buried} enters graveyard, instead it goes into exile"
