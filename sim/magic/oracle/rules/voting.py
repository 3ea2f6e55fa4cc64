"""These rules read votes, and piles."""

from sim.magic.oracle.context import Context, Thing, require
from sim.magic.oracle.grammar import constant, rule, templates
from sim.magic.oracle.rules.paragraphs import flow
from sim.magic.oracle.rules.sentences import Sentence
from sim.magic.oracle.writing import sequence
from sim.messages import _

templates("voters", {"[starting with you ,] each player [secretly] votes for": "(all players)"})
templates("voters", {"each opponent chooses": "opponent"})


@rule("ballot", "{voters} {VOTE} or {VOTE} [, then those votes are revealed] .")
def _ballot(context: Context, voters: str, first: str, second: str) -> str:
    context.ballot = (first, second)
    return f'{voters} vote for "{first}" or "{second}"'


@rule("passage", "{premise?} {ballot} {paragraph}")
def _vote(_: Context, condition: str | None, ballot: str, then: list[Sentence]) -> list[Sentence]:
    return [Sentence((f"{ballot}: {flow(then)}",), "", condition or "", bool(condition))]


def _votes(option: str) -> str:
    return f'number of the voters for "{option}"'


@rule("test", "{VOTE} gets more votes {or_as_many?}")
def _wins(context: Context, option: str, or_as_many: str | None) -> str:
    [rival] = set(context.ballot) - {option}
    return f"{_votes(option)} {or_as_many or '>'} {_votes(rival)}"


constant("or_as_many", "or the vote is tied", ">=")
rule("tally", "{VOTE} vote|votes")(lambda _, option: f"({_votes(option)})")
rule("who", "who chose {VOTE}")(lambda _, option: f'among the voters for "{option}"')


# Piles.

templates("separator", {"an opponent separates": "enemy", "separate": ""})
templates(
    "pile_chooser",
    {
        "[you] put one pile": "",
        "an opponent chooses one [of those] pile|piles . put that pile": "enemy",
    },
)


@rule(
    "action",
    "{action} .|and {separator} {reference} into two piles ."
    " {pile_chooser} {place} and the other {place}",
)
def _piles(
    context: Context,
    showing: str,
    separator: str,
    cards: Thing,
    chooser: str,
    here: str,
    there: str,
) -> str:
    """A name loses the cards that have moved, so the first pile goes first."""
    require(separator != chooser, _("it is unclear who acts"))
    pile, rest = "W", cards.ref
    ways = [
        f"(put {pile} {one}; put {rest} {other})" for one, other in ((here, there), (there, here))
    ]
    separating = f"pick any number of cards among {rest} as {pile}: do nothing"
    choosing = f"either {ways[0]} or {ways[1]}"
    steps = [
        f"V does: {step}" if who else step
        for who, step in ((separator, separating), (chooser, choosing))
    ]
    context.things = [thing for thing in context.things if thing.index != cards.index]
    return sequence([showing, f"pick 1 enemy player as V: {sequence(steps)}"])
