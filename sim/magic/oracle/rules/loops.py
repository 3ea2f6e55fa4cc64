"""These rules read sentences that begin with "for each"."""

from sim.magic.oracle.context import INDIVIDUAL, Context, Thing, require
from sim.magic.oracle.grammar import rule
from sim.magic.oracle.groups import Group
from sim.magic.oracle.rules.sentences import Sentence, body_of
from sim.magic.oracle.writing import mentions
from sim.messages import _


@rule("each_one", "for each {others} ,")
def _each_one(context: Context, group: Group) -> tuple[str, Thing]:
    require(group.is_placed, _("a card's zone is not said"))
    context.clause += 1
    return str(group), context.outcome(group.nouns, False, "")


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


@rule("simple", "{each_player} {plain}")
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
    context.things = [thing for thing in context.things if thing.index < context.before_sentence]
    return Sentence((f"for each {players}: with {INDIVIDUAL} = it: {text}",))


@rule("simple", "{each_one} {plain}")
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
