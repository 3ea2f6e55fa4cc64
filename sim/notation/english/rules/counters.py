"""These rules read named counters: "put a charge counter on this", "for each charge counter"."""

import re

from sim.messages import _
from sim.notation.english.context import Context, Thing, reject_if
from sim.notation.english.rules.abilities import Meaning
from sim.notation.english.rules.amounts import times
from sim.notation.english.rules.groups import Qualifier
from sim.notation.english.rules.qualities import Change, Predicate, happen
from sim.notation.translation import RuleSet
from sim.notation.writing import Steps, in_a_row

RULES = RuleSet()
rule, same, spellings, templates = RULES.rule, RULES.same, RULES.spellings, RULES.templates


@rule("counters", "{COUNTER} counter|counters|marker|markers")
def _named(context: Context, word: str) -> str:
    """A counter that only one place speaks of does nothing, which its designer cannot mean."""
    name = word.lower()
    mentions = rf"(?i)\b{re.escape(name)}\W* (?:counter|marker)"
    is_used = len(re.findall(mentions, context.texts())) > 1
    is_used |= len(re.findall(rf"(?i)\b{re.escape(name)}s?\b", context.own_text)) > 1
    is_used |= len(re.findall(r"(?i)\b(?:counters?|markers?|it has)\b", context.own_text)) > 1
    reject_if(
        not is_used,
        _("no card says what a {name!r} counter does. Add a line that counts them.", name=name),
    )
    context.counter = name
    return f'"{name}"'


def _last_named(context: Context) -> str:
    reject_if(not context.counter)
    return f'"{context.counter}"'


@rule("counters", "counter|counters")
def _the_only_kind(context: Context) -> str:
    """Reads plain "counters" as those that the line has named."""
    reject_if(not context.counter, _("name the counter, as in 'a charge counter'."))
    return _last_named(context)


@rule("action", "put|place|add {count} {counters} on|onto|to {thing} {per?}")
def _put(context: Context, count: str, kind: str, thing: Thing, per: str | None) -> Steps:
    return (f"put {times(count, per)} {kind} counters on {context.selection(thing)}",)


@rule("action", "remove|spend {count} {counters} from {thing}")
def _remove(context: Context, count: str, kind: str, thing: Thing) -> Steps:
    return (f"remove {count} {kind} counters from {context.selection(thing)}",)


rule("action", "remove|spend {count} {counters}")(
    lambda context, count, kind: _remove(context, count, kind, context.known("this"))
)
rule("action", "remove all {counters} from {reference}")(
    lambda t, kind, thing: _remove(t, f"(number of {kind} counters on {thing.ref})", kind, thing)
)
rule("predicate", "get|gets|gain|gains {count} {counters}")(
    lambda _, count, kind: Predicate(action=lambda it: (f"put {count} {kind} counters on {it}",))
)
spellings(
    "entering", "", "{self?} enters [the battlefield|field] [play] with", "{self?} starts with"
)
rule("ability", "{entering} {count} {counters} [on it]")(
    lambda _, _enters, n, kind: Meaning((f"when this enters: put {n} {kind} counters on this",))
)
templates("tally", {"{counters} on {reference}": "(number of {0} counters on {1})"})
rule("test", "{reference} has|reaches {enough} {counters} [on it]")(
    lambda _, thing, bound, kind: f"(number of {kind} counters on {thing.ref}) {bound}"
)
rule("test", "{reference} has|reaches {enough} [of them]")(
    lambda t, thing, bound: f"(number of {_last_named(t)} counters on {thing.ref}) {bound}"
)
rule("test", "there is|are {enough} {counters} on {reference}")(
    lambda _, bound, kind, thing: f"(number of {kind} counters on {thing.ref}) {bound}"
)
rule("qualifier", "with [a|an] {counters} [on it|them]")(
    lambda _, kind: Qualifier(f"with a {kind} counter")
)

# No word counts a counter such as +1/+1, so it is a change that lasts.


def _lasting(count: str, changes: list[Change], per: str | None = None) -> Predicate:
    factor = None if times(count, per) == "1" else times(count, per)
    return Predicate(tuple(change.quality(factor) for change in changes), "from now on")


rule("action", "put|place|add {count} {changes} counter|counters on|onto|to {thing} {per?}")(
    lambda t, count, changes, thing, per: happen(t, thing, [_lasting(count, changes, per)])
)
rule("predicate", "get|gets|gain|gains {count} {changes} counter|counters")(
    lambda _, count, changes: _lasting(count, changes)
)


@rule("ability", "{entering} {count} {changes} counter|counters [on it] {per?}")
def _enters_larger(
    context: Context, _enters: str, count: str, changes: list[Change], per: str | None
) -> Meaning:
    steps = happen(context, context.known("this"), [_lasting(count, changes, per)])
    return Meaning((f"when this enters: {in_a_row(steps)}",))
