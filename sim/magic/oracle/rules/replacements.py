"""These rules read replacement and prevention effects."""

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import constant, fallback, rule, same, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.rules.sentences import Clause, Sentence, as_you, body_of
from sim.magic.oracle.rules.triggers import as_event_pattern, draws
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
    },
)
templates(
    "more_than_that",
    {"twice that many|much": "2 x that many", "that many plus {number}": "that many plus {0}"},
)


@rule("fact", "if {thing} would die , instead exile that|it [card] and {action}")
def _exiled_for_something(_context: Context, creature: Thing, action: str) -> str:
    require(creature.quantifier == "1", _("it is unclear which one is meant"))
    return f"when a {creature.selector} dies, instead: exile that card; {as_you(action)}"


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
        "if you would create one or more tokens ,"
        " instead create those tokens plus an additional {token}": (
            "when you create tokens, instead add 1 {0.text} token"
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


constant("fate", "exile it|that [card]", "into exile")
constant("fate", "return it|that [card] to its owner 's hand", "into hand")
constant("fate", "put it|that [card] on top of its owner 's library", "on top of deck")
constant("fate", "put it|that [card] on the bottom of its owner 's library", "under deck")
same("changed_fate", "{fate} instead [of putting it anywhere else]", "instead {fate}")
templates("doom", {"die": "dies", "leave the battlefield": "leaves"})


@rule("replacement", "if {subject} would {doom} , {changed_fate}")
def _goes_elsewhere(_: Context, permanent: Thing, event: str, place: str) -> str:
    return f"when {permanent.selector} {event}, instead it goes {place}"


@rule("replacement", "if {subject} would be put into a graveyard , {changed_fate}")
def _never_dies(context: Context, permanent: Thing, place: str) -> str:
    misread_if("permanent" not in permanent.nouns)
    return _goes_elsewhere(context, permanent, "dies", place)


@rule("would_draw", "if {drawer} would draw a card {extra_draw?} ,")
def _would_draw(context: Context, player: Thing, condition: str | None) -> str:
    context.clause += 1
    return f"{draws(context, player)}{condition or ''}"


@fallback("replacement", "{would_draw} {plain} instead", "{would_draw} instead {plain}")
def _instead_of_drawing(_: Context, event: str, sentence: Sentence) -> str:
    misread_if(sentence.optional)
    return f"when {event}, instead: that many times: {body_of(sentence)}"


@rule("would_gain", "if {someone} would gain life ,")
def _would_gain(context: Context, player: Thing) -> str:
    misread_if(player.reference == "you")
    context.event_amount = True
    return f"{as_event_pattern(context, player, 'that card')} gains life"


@rule("replacement", "{would_gain} {plain} instead")
def _instead_of_gaining(_: Context, event: str, sentence: Sentence) -> str:
    return f"when {event}, instead: {body_of(sentence)}"


same("fact", "{replacement}")
templates(
    "replacement",
    {
        "{would_gain} that player gains no life instead": "when {0}, instead the amount is 0",
        "if you would get one or more SYMBOLS , you get {more_than_that} SYMBOLS instead": (
            'when you get "energy" counters, instead the amount is {0}'
        ),
        "if a spell or ability an opponent controls causes you to discard this card ,"
        " put it onto the battlefield instead of putting it into your graveyard": (
            "when this leaves hand for graveyard by an ability of an enemy card,"
            " instead it goes onto battlefield"
        ),
        "if a nontoken {kind} would enter and it wasn't cast , exile it instead": (
            "when a non-token {0} enters battlefield from deck or hand or graveyard or exile"
            " or command zone, instead it goes into exile"
        ),
    },
)


@fallback("clause", "{replacement}")
def _for_a_while(context: Context, ability: str) -> Clause:
    misread_if(not context.duration)
    return Clause(f"({context.duration}: {ability})")
