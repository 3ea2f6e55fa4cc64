"""These rules read the delayed triggers that a resolving ability sets up."""

import re

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import constant, rule, templates
from sim.magic.oracle.rules.paragraphs import flow
from sim.magic.oracle.rules.sentences import Sentence
from sim.magic.oracle.rules.things import you
from sim.magic.oracle.rules.triggers import Trigger, done_to
from sim.magic.oracle.writing import mentions
from sim.messages import _


@rule("watching", "when you next cast {thing} this turn ,")
def _next_spell(context: Context, spell: Thing) -> str:
    return _delayed(
        context, f"the next time this turn that {done_to(context, you(context), 'is cast', spell)}"
    )


@rule("watching", "{lasting?} {trigger} {duration?} ,")
def _watching(context: Context, before: str | None, trigger: Trigger, after: str | None) -> str:
    """Reads the opening of a delayed trigger, which a resolving ability sets up."""
    misread_if(bool(before) == bool(after) or trigger.turn_player)
    collective = "once for all at a time: " * trigger.collective
    return _delayed(context, f"{before or after}: {collective}when {trigger}")


def _delayed(context: Context, opening: str) -> str:
    known = [t for t in context.things if t.index < context.before_sentence]
    require(
        not any("card" in t.reference or "player" in t.reference for t in known), _("two events")
    )
    context.preludes.append([])
    context.duration, context.clause = "", context.clause + 1
    return opening


@rule("statement", "{watching} {defined}")
def _watch(context: Context, opening: str, then: Sentence) -> Sentence:
    effects = flow([then])
    gone = re.search(r" ([A-Q]) (dies|leaves)$", opening)
    if gone and mentions(effects, gone[1]):  # the ability finds the card where it went
        effects = f"with {gone[1]} = that card: {effects}"
    text = f"({opening}: {''.join(context.preludes.pop())}{effects})"
    context.things = [t for t in context.things if t.index < context.before_sentence or t.verb]
    context.yet_to_come |= set(range(context.before_sentence, context.introduced))
    return Sentence((text,))


@rule("watching", "when {reference} {departure} ,")
def _when_it_goes(context: Context, card: Thing, event: str) -> str:
    misread_if(context.sentences == 0 or card.plural or card.reference in ("this", "host"))
    return _delayed(context, f"the next time {card.ref} {event}")


templates("departure", {"leaves the battlefield": "leaves"})
constant(
    "later",
    "at the beginning of your next main phase",
    "own first main phase begins or when own second main phase begins",
)
