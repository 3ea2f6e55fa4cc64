"""These rules read the rarer ways to say which players are meant."""

import re

from sim.magic.oracle.context import INDIVIDUAL, Context, Thing, misread_if
from sim.magic.oracle.grammar import fallback, rule, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.rules.conditions import controls
from sim.magic.oracle.rules.predication import Predicate, happen
from sim.magic.oracle.rules.sentences import Clause, as_actor, may
from sim.magic.oracle.rules.things import ANY_TARGET, OPPONENTS, PLAYERS


@rule("actor", "an opponent")
def _an_opponent(context: Context) -> Thing | None:
    """You choose which opponent, except that any of them may pay a price."""
    if context.word_before == "unless":
        return as_actor(context, Thing(context, "opponent"))
    misread_if(context.next_word in ("may", "controls", "has"))
    chosen = context.picked("1", OPPONENTS)
    context.settled.append(f"pick 1 enemy player as {context.name(chosen)}: ")
    return as_actor(context, context.recall([chosen], "an opponent"))


@rule("players", "other opponent|opponents")
def _other_opponents(context: Context) -> Group:
    return OPPONENTS.narrowed(f"except {context.that_player().ref}")


@rule("player", "each of {whose} opponents")
def _opponents_of(context: Context, player: Thing) -> Thing:
    misread_if(player.reference in ("you", "@you") or player.plural)
    is_foe = f"{INDIVIDUAL} is enemy and {player.ref} is allied"
    is_friend = f"{INDIVIDUAL} is allied and {player.ref} is enemy"
    foes = PLAYERS.narrowed(f"for which as {INDIVIDUAL} (({is_foe}) or ({is_friend}))")
    return context.picked("each", foes)


@rule("player", "those players|opponents")
def _those_players(context: Context) -> Thing:
    return context.recall([t for t in context.things if "player" in t.nouns and t.plural], "those")


@rule("player", "another target {players}")
def _another_player(context: Context, players: Group) -> Thing:
    earlier = [f"except {context.name(t)}" for t in context.targets if "player" in t.nouns]
    misread_if(not earlier)
    return context.picked("target", players.narrowed(*earlier))


@rule(
    "player",
    "that player or that permanent 's controller",
    "that permanent 's controller or that player",
)
def _victims_player(context: Context) -> Thing:
    victim = context.recall([t for t in context.targets if t.group == ANY_TARGET], "that permanent")
    return context.known(f"controller of {victim.ref}", "player")


@rule("action", "has|have {reference} {predicates}")
def _lets_it(context: Context, card: Thing, predicates: list[Predicate]) -> str:
    """Reads "unless that player has it deal 4 damage to them", a price that anybody can pay."""
    misread_if(context.actor is None)
    deed = happen(context, card, predicates)
    misread_if(not re.fullmatch(r"deal \w+ damage to @you", deed))
    return deed


@rule("action", "has|have you {action}")
def _lets_you(context: Context, action: str) -> str:
    misread_if(
        context.actor is None or not re.fullmatch(r"draw \w+|create \w+ \w+ tokens?", action)
    )
    return f"(controller of this does: {action})"


def _such_that(standing: str) -> str:
    return f"for which as S ({standing.replace('#', 'S')})"


rule("who", "who|that {holding}")(lambda _, standing: _such_that(standing))
rule("who", "who doesn't control {some}")(
    lambda context, some: _such_that(f"not ({controls(context, '#', some)})")
)
templates(
    "distinction",
    {
        "with {how_many} card|cards in hand": "number of cards in hand controlled by # {0}",
        "who|that was|were dealt {combat?} damage this turn": "this turn (# is dealt damage{0})",
        "who controls the most {kind}": (
            "not for some player V (number of {0} controlled by V > number of {0} controlled by #)"
        ),
        "who controls the fewest {kind}": (
            "not for some player V (number of {0} controlled by V < number of {0} controlled by #)"
        ),
    },
)
fallback("who", "{distinction}")(lambda _, standing: _such_that(standing))


@fallback("player", "each {players} {who}")
def _each_who(context: Context, players: Group, who: str) -> Thing:
    return context.picked("each", players.narrowed(who))


@rule("player", "target {players} {who}")
def _target_who(context: Context, players: Group, who: str) -> Thing:
    return context.picked("target", players.narrowed(who))


@fallback("tally", "[your] {players} {who}")
def _number_who(_: Context, players: Group, who: str) -> str:
    return f"(number of {players.narrowed(who)})"


rule("a_player", "a|an {players} {who}")(lambda _, players, who: players.narrowed(who))
rule("a_player", "another player")(lambda _: PLAYERS.described("non-own"))
rule("a_player", "one of your opponents")(lambda _: OPPONENTS)


@rule("clause", "may {payment}")
def _and_may(context: Context, action: str) -> Clause:
    """Reads the end of "each player draws a card and may play a land"."""
    misread_if(context.actor is None or context.word_before not in ("and", "then"))
    return may(context, context.actor, action)
