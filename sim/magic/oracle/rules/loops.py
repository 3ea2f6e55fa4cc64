"""These rules read sentences that begin with "for each"."""

from sim.magic.oracle.context import INDIVIDUAL, Context, Thing, misread_if, require
from sim.magic.oracle.grammar import fallback, rule, same
from sim.magic.oracle.groups import Group
from sim.magic.oracle.rules.sentences import Sentence, body_of, pooled, unless_paid
from sim.magic.oracle.writing import mentions
from sim.messages import _


@rule("each_one", "for each {others} ,")
def _each_one(context: Context, group: Group) -> tuple[str, Thing]:
    require(group.is_placed, _("a card's zone is not said"))
    context.clause += 1
    context.things = [t for t in context.things if "self" not in t.nouns or t.verb]
    return str(group.where_they_went), context.outcome(group.nouns, False, "")


@rule("each_one", "for each of {reference} ,")
def _each_of_those(context: Context, cards: Thing) -> tuple[str, Thing]:
    context.things = [thing for thing in context.things if thing.index != cards.index]
    context.clause += 1
    return f"of {cards.ref}", context.outcome(cards.nouns, False, "")


@rule("each_player", "for each {players} ,")
def _each_player(context: Context, players: Group) -> Group:
    context.each_player = players
    context.known(INDIVIDUAL, "player")
    context.clause += 1
    return players


@rule("simple", "{each_player} {looped}")
def _for_each_player(context: Context, players: Group, sentence: Sentence) -> Sentence:
    """A target for each player is one choice of several, which `things` has seen to."""
    text, is_shared_out = body_of(sentence), context.each_player is None
    context.each_player = None
    context.things = [thing for thing in context.things if thing.reference != INDIVIDUAL]
    if is_shared_out:
        require(not mentions(text, INDIVIDUAL), _("each has targets"))
        return sentence
    is_aimed = any(t.is_target and t.index >= context.before_sentence for t in context.things)
    require(not is_aimed and not mentions(text, "target"), _("each has targets"))
    text = pooled(context, text)
    context.things = [t for t in context.things if t.index < context.before_sentence or t.verb]
    return Sentence((f"for each {players}: with {INDIVIDUAL} = it: {text}",))


same("looped", "{plain}")
rule("looped", "{plain} unless {actor} {payment}")(unless_paid)


@rule("so_often", "{per} ,")
def _so_often(context: Context, count: str) -> tuple[str, int]:
    context.clause += 1
    return count, context.introduced


@fallback("simple", "{so_often} {looped}")
def _repeated(context: Context, opening: tuple[str, int], sentence: Sentence) -> Sentence:
    count, known = opening
    misread_if(count.startswith("(number of") and not mentions(count, "counters on|voters"))
    is_aimed = any(target.index >= known for target in context.targets)
    require(not is_aimed, _("each has targets"))
    return Sentence((f"{count} times: {pooled(context, body_of(sentence))}",))


@rule("simple", "{each_one} {looped}")
def _for_each(context: Context, each: tuple[str, Thing], sentence: Sentence) -> Sentence:
    group, thing = each
    text, letter = body_of(sentence), context.letter(thing)
    require(not mentions(text, "target") and not context.preludes[-1][1:], _("each has targets"))
    made = [t for t in context.things if t.index > thing.index and t.verb == "created"]
    context.things = [t for t in context.things if t.index < thing.index] + made
    for tokens in made:
        tokens.plural = True
        text = (
            text.replace(f") as {context.letter(tokens)}", f") as part of {context.letter(tokens)}")
            if context.letter(tokens)
            else text
        )
    return Sentence((f"for each {group}: {f'with {letter} = it: ' * bool(letter)}{text}",))
