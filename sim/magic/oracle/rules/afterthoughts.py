"""These rules read sentences that add to the one before: what others do, and where a card goes."""

from sim.magic.oracle.context import INDIVIDUAL, Context, Thing, require
from sim.magic.oracle.grammar import constant, rule, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.rules.sentences import Sentence, as_actor, as_you, body_of
from sim.magic.oracle.writing import mentions
from sim.messages import _

rule("actor", "any player")(lambda context: as_actor(context, Thing(context, "(all players)")))
rule("actor", "any opponent")(lambda context: as_actor(context, Thing(context, "opponent")))
templates(
    "link",
    {
        "if they|a|that|the [player] do|does": "if they do",
    },
)
constant("other_link", "if they|that|the [player] don't|doesn't", "if they don't")
constant("other_link", "if no one does", "if they don't")


@rule("straggler", "each player|opponent who {failure}")
def _straggler(context: Context, kind: str) -> str:
    as_actor(context, Thing(context, "@you"))
    return kind


templates("failure", {"can't": "each who can't", "doesn't|didn't": "each who doesn't"})
templates("failure", {"does": "each who does"})
constant("other_link", "if they|that|the [player] can't", "if they can't")
templates("link", {"if you pay": "if you do", "if an opponent does": "if they do"})


@rule("link", "for each player|opponent who {failure}")
def _for_each_straggler(context: Context, kind: str) -> str:
    context.things = [thing for thing in context.in_other_branch if "player" not in thing.nouns]
    context.known(INDIVIDUAL, "player")
    return f"for {kind}"


@rule("statement", "{straggler} {action}")
def _for_stragglers(context: Context, kind: str, action: str) -> Sentence:
    require(not context.settled, _("an amount speaks of two players"))
    require(not mentions(action, "own|you|enemy|target"), _("it speaks of two players at once"))
    return Sentence((as_you(action),), kind)


@rule("statement", "if {thing} would die this turn , exile it instead")
def _exiled_if_it_dies(_: Context, creature: Thing) -> Sentence:
    return Sentence((f"this turn: when {creature.selector} dies, instead it goes into exile",))


@rule("statement", "if a {kind} dealt damage this way would die this turn , exile it instead")
def _exiled_if_hurt(context: Context, kind: Group) -> Sentence:
    dealer = context.last_dealer
    require(dealer, _("{words!r} refers to nothing that is modelled", words="this way"))
    assert dealer is not None
    hurt = f"with W = (all {kind} dealt damage from {dealer.ref} this turn)"
    return Sentence((f"({hurt}: this turn: when W dies, instead it goes into exile)",))


@rule(
    "statement",
    "if {reference} would leave the battlefield , exile it instead [of putting it anywhere else]",
)
def _exiled_if_it_leaves(_: Context, card: Thing) -> Sentence:
    return Sentence((f"from now on: when {card.ref} leaves, instead it goes into exile",))


constant(
    "statement",
    "if that spell is countered this way , exile it instead of putting it into its owner 's"
    " graveyard",
    Sentence((), "countered into exile"),
)


@rule("simple", "{plain} . each opponent attacking that player does the same")
def _attackers_too(context: Context, sentence: Sentence) -> Sentence:
    require(not sentence.optional and not context.preludes[-1], _("it is unclear who acts"))
    text = body_of(sentence)
    return Sentence(
        (text, f"each enemy player does: if there is an own attacking creature: {text}")
    )


@rule(
    "statement",
    "if that spell is countered this way , put it|that [card] {place} instead of into that player"
    " 's graveyard",
)
def _countered_elsewhere(_: Context, place: str) -> Sentence:
    return Sentence((f"put all cards not (in stack) among them {place}",), "countered into exile")


@rule("villain", "{actor} face|faces a villainous choice —")
def _villain(context: Context, players: Thing | None) -> str:
    require(players and not context.settled, _("it is unclear who acts"))
    assert players is not None
    context.things = [thing for thing in context.things if "player" not in thing.nouns]
    context.known(INDIVIDUAL, "player")
    context.actor = None
    return players.ref


@rule("simple", "{villain} {plain} , or {plain}")
def _villainous_choice(context: Context, players: str, *options: Sentence) -> Sentence:
    ways = " or ".join(f"(R does: {body_of(option)})" for option in options)
    require(not mentions(ways, "target"), _("a choice has targets"))
    context.things = [thing for thing in context.things if thing.index < context.before_sentence]
    each = f"for each of {players}: with {INDIVIDUAL} = it"
    return Sentence((f"with R = you: {each}: {INDIVIDUAL} does: either {ways}",))
