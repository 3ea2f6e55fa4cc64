"""These rules read clauses, sentences, and how they hang together: "if you do", "otherwise"."""

from dataclasses import dataclass, replace
from itertools import pairwise

from sim.messages import _
from sim.notation.english.context import Context, Thing, reject_if
from sim.notation.english.rules.actions import Direct
from sim.notation.english.rules.qualities import Predicate, Quality, happen
from sim.notation.english.rules.things import player, that_player, them
from sim.notation.english.rules.triggers import Trigger
from sim.notation.translation import RuleSet
from sim.notation.writing import Steps, atom, in_a_row, split_openings

RULES = RuleSet()
rule, same, spellings, templates = RULES.rule, RULES.same, RULES.spellings, RULES.templates


@dataclass(frozen=True)
class Clause:
    steps: Steps
    optional: bool = False
    has_subject: bool = True
    takes_plain_verbs: bool = False
    """Whether a verb with no s would go on with its subject, as after "both players draw"."""


@dataclass(frozen=True)
class Sentence:
    steps: Steps
    link: str = ""
    """How it hangs on the sentence before: `if you do`, `otherwise` or `instead`."""
    condition: str = ""
    optional: bool = False


@rule("actor", "{player}")
def _actor(context: Context, doer: Thing) -> str:
    context.actor = "" if doer.reference == "you" else doer.reference
    return context.actor


rule("actor", "they")(lambda context: _actor(context, that_player(context)))


@rule("actor", "target player", "a player of your choice")
def _chosen_player(context: Context) -> str:
    context.choices.append("choose one player as P:")
    return _actor(context, player(context, "P"))


@rule("deed_of_actor", "{action}")
def _inflected(context: Context, steps: Steps) -> tuple[Steps, bool]:
    return steps, context.first_word.endswith("s")


RULES.listed("deeds_of_actor", "deed_of_actor", "[,] and [then]", ",", "[,] then")
spellings("and_also", "", "[,] and [then]", ",", "[,] then")


@rule("clause", "{actor} [also|each|must] {deeds_of_actor}")
def _does(context: Context, actor: str, deeds: list[tuple[Steps, bool]]) -> Clause:
    """A verb goes on with the subject before it if it agrees with that subject's first."""
    endings = {is_inflected for _steps, is_inflected in deeds}
    reject_if(len(deeds) > 1 and (len(endings) > 1 or not (actor or True in endings)))
    clause = _done_by(context, actor, tuple(step for steps, _inflected in deeds for step in steps))
    return replace(clause, takes_plain_verbs=bool(actor) and True not in endings)


_ONLY_CHOOSES = _(
    "what another player chooses is known only in that sentence. Write 'Your opponent chooses one"
    " of their cards and destroys it'."
)


def _done_by(context: Context, actor: str, steps: Steps) -> Clause:
    context.actor = ""
    reject_if(actor and not steps, _ONLY_CHOOSES)
    if not actor or all(isinstance(step, Direct) for step in steps):
        return Clause(context.end_clause(*steps))
    is_mixed = any(isinstance(step, Direct) for step in steps)
    reject_if(is_mixed and actor not in ("opponent", "(all players)"))
    # The player is chosen, or found from a card, before they choose anything.
    theirs = [c for c in context.choices if isinstance(c, Thing) and c.clause == context.clause]
    theirs = [thing for thing in theirs if f"of {context.name(thing)}" not in actor]
    context.choices = [choice for choice in context.choices if choice not in theirs]
    before, context.choices = context.end_clause(), list(theirs)
    inside = tuple(
        step.replace(actor, "you") if isinstance(step, Direct) else step for step in steps
    )
    return Clause((*before, f"{actor} does: {in_a_row(context.end_clause(*inside))}"))


@rule("clause", "{actor} may|can [also] {action}")
def _may(context: Context, actor: str, steps: Steps) -> Clause:
    if not actor:
        return Clause(context.end_clause(*steps), optional=True)
    plain = tuple(
        step.replace(actor, "you") if isinstance(step, Direct) else step for step in steps
    )
    clause = _done_by(context, actor, (f"may {atom(in_a_row(plain))}",))
    return replace(clause, takes_plain_verbs=True)


@rule("clause", "{actor} may|can [also] {action} {and_also} {deeds_of_actor}")
def _may_do_several(
    context: Context, actor: str, first: Steps, _and: str, later: list[tuple[Steps, bool]]
) -> Clause:
    reject_if(not actor or any(is_inflected for _steps, is_inflected in later))
    return _may(context, actor, (*first, *(step for steps, _plain in later for step in steps)))


rule("clause", "may {action}")(lambda context, steps: _may(context, "", steps))


@rule("clause", "[also] {action}")
def _imperative(context: Context, steps: Steps) -> Clause:
    reject_if(context.first_word.endswith("s"))
    return Clause(context.end_clause(*steps), has_subject=False)


rule("clause", "{occurrence}")(lambda context, steps: Clause(context.end_clause(*steps)))
same("doer", "{thing} [each|also]")
rule("doer", "they [each]")(lambda context: them(context, "they"))
rule("occurrence", "{doer} {predicates}")(happen)
rule("occurrence", "{doer} [:] {having} {duration?}")(
    lambda t, subject, has, until: happen(t, subject, [Predicate(tuple(has), until or "")])
)


@rule("occurrence", "{player} {restriction} {duration?}")
def _player_is_bound(
    context: Context, who: Thing, qualities: list[Quality], until: str | None
) -> Steps:
    return happen(context, who, [Predicate(tuple(qualities), until or "")])


@rule("clause", "{predicates}")
def _of_this(context: Context, predicates: list[Predicate]) -> Clause:
    """Reads "when this attacks, gets +1 power", which leaves out its subject."""
    reject_if([thing.reference for thing in context.things] != ["this"] or context.clause > 1)
    reject_if(any(predicate.action for predicate in predicates))
    return Clause(context.end_clause(*happen(context, context.things[0], predicates)))


@rule("clause", "{having} {duration}")
def _bare_bonus(context: Context, qualities: list[Quality], until: str) -> Clause:
    reject_if(context.is_spell or any(thing.reference != "this" for thing in context.things))
    reject_if(any(not thing.reference for thing in context.things) or context.clause > 1)
    steps = happen(context, context.known("this"), [Predicate(tuple(qualities), until)])
    return Clause(context.end_clause(*steps))


RULES.listed("clauses", "clause", "and [then]", ", [and] [then]", "then")


@rule("plain", "[then] {clauses}")
def _plain(_: Context, clauses: list[Clause]) -> Sentence:
    """A "may" covers the verbs that follow it without a subject of their own."""
    reject_if(any(a.takes_plain_verbs and not b.has_subject for a, b in pairwise(clauses)))
    at = next((n for n, clause in enumerate(clauses) if clause.optional), len(clauses))
    forced = tuple(step for clause in clauses[:at] for step in clause.steps)
    chosen = tuple(step for clause in clauses[at:] for step in clause.steps)
    reject_if(any(clause.has_subject for clause in clauses[at + 1 :]), _HOW_FAR)
    if chosen and not forced:
        return Sentence(chosen, optional=True)
    return Sentence((*forced, *[f"may {atom(in_a_row(chosen))}"] * bool(chosen)))


_HOW_FAR = _("it is unclear how far 'may' goes. Make two sentences of it.")


def body_of(sentence: Sentence) -> Steps:
    if not sentence.optional:
        return sentence.steps
    return (f"may {atom(in_a_row(sentence.steps))}",)


def _paying(cost: Sentence, result: Steps) -> Sentence:
    choices, price = split_openings(cost.steps)
    steps = (*choices, *[f"pay ({in_a_row(price)}):"] * bool(price), *result)
    return replace(cost, steps=steps)


same("simple", "{plain}")


@rule("simple", "{plain} to {clauses}")
def in_order_to(context: Context, cost: Sentence, clauses: list[Clause]) -> Sentence:
    prices = ("put ", "discard ", "pay ", "destroy ", "tap ")
    is_a_price = all(step.startswith(prices) for step in split_openings(cost.steps)[1])
    reject_if(clauses[0].has_subject or not (cost.optional or is_a_price))
    return _paying(cost, body_of(_plain(context, clauses)))


@rule("simple", "{plain} [,] or {plain}", "either {plain} [,] or {plain}")
def _either(_: Context, first: Sentence, second: Sentence) -> Sentence:
    modes = f"either ({in_a_row(first.steps)}) or ({in_a_row(body_of(second))})"
    return Sentence((modes,), optional=first.optional)


@rule("simple", "{plain} if {condition}")
def _provided(context: Context, sentence: Sentence, condition: str) -> Sentence:
    choices, steps = split_openings(context.end_clause(*body_of(sentence)))
    return Sentence((*choices, f"if {condition}: {in_a_row(steps)}"))


rule("simple", "{plain} unless {condition}")(lambda t, s, test: _provided(t, s, f"not ({test})"))


rule("unless", "unless")(lambda context: context.begin_other_branch())


@rule("simple", "{plain} {unless} {actor} {action}")
def _unless_paid(
    context: Context, sentence: Sentence, _unless: None, payer: str, cost: Steps
) -> Sentence:
    """The payer makes the choice, so the rest must mean the same from their side."""
    context.actor = ""
    choices, steps = split_openings(body_of(sentence))
    price = (s.replace(payer, "you") if isinstance(s, Direct) and payer else s for s in cost)
    choice = (
        f"either (pay ({in_a_row(context.end_clause(*price))}): do nothing) or ({in_a_row(steps)})"
    )
    is_neutral = all(thing.index in context.named or thing.reference for thing in context.things)
    is_neutral &= all(step.startswith(("put ", "destroy ", "tap ")) for step in steps)
    reject_if(
        payer and not is_neutral and context.wanted <= set(context.named),
        _("another player can pay only to save a card that is named."),
    )
    return Sentence((*choices, f"{payer} does: {choice}" if payer else choice))


@rule("simple", "{plain} {later}")
def _then_later(_: Context, sentence: Sentence, moment: str) -> Sentence:
    *now, last = body_of(sentence)
    return Sentence((*now, f"the next time {moment}: {last}"))


rule("simple", "{later} , {plain}")(
    lambda _, moment, then: Sentence((f"the next time {moment}: {in_a_row(body_of(then))}",))
)


@rule("lasting", "{duration} ,|:")
def _lasting(context: Context, duration: str) -> str:
    context.duration = duration
    return duration


@rule("simple", "{lasting} {plain}")
def _for_a_while(context: Context, duration: str, sentence: Sentence) -> Sentence:
    reject_if(not all(duration in step for step in split_openings(sentence.steps)[1]))
    context.duration = ""
    return sentence


@rule("watching", "{lasting} {trigger} ,|:")
def _watching(context: Context, duration: str, trigger: Trigger) -> str:
    context.duration = ""
    context.end_clause()
    return f"{duration}: {trigger}"


rule("watching", "{trigger} {duration} ,|:")(lambda t, trigger, until: _watching(t, until, trigger))
rule("watching", "the next time {event} {duration?} ,|:")(
    lambda _, trigger, until: f"the next time {f'{until} that ' * bool(until)}{trigger.events[0]}"
)
rule("simple", "{watching} {plain}")(
    lambda _, opening, then: Sentence((f"{opening}: {in_a_row(body_of(then))}",))
)
rule("simple", "{per} , {plain}")(
    lambda _, count, then: Sentence((f"{count} times: {in_a_row(body_of(then))}",))
)
rule("simple", "{plain} twice")(lambda _, s: Sentence((f"2 times: {in_a_row(body_of(s))}",)))
same("defined", "{simple}")


@rule("defined", "{simple} [,] where x is|= [equal to] {amount}")
def _where(_: Context, sentence: Sentence, amount: str) -> Sentence:
    choices, steps = split_openings(sentence.steps)
    return replace(sentence, steps=(*choices, f"with X = {amount}:", *steps))


same("sentence", "{defined}")


@rule("premise", "[then] [,] if {condition} ,|:")
def _premise(context: Context, condition: str) -> str:
    context.clause += 1
    return condition


@rule("sentence", "{premise} {defined}")
def _if(_: Context, condition: str, sentence: Sentence) -> Sentence:
    return replace(sentence, condition=condition)


@rule("exception", "{premise}")
def _exception(context: Context, condition: str) -> str:
    context.begin_other_branch()
    return condition


@rule("sentence", "{exception} {defined} instead", "{exception} instead {defined}")
def _instead(_: Context, condition: str, sentence: Sentence) -> Sentence:
    return replace(sentence, condition=condition, link="instead")


rule("sentence", "{plain} instead if {condition}")(lambda t, s, test: _instead(t, test, s))
spellings("link", "if you do", "if|when you do|did [so]", "if so")
spellings("other_link", "otherwise", "otherwise|else", "if not")
spellings("other_link", "if you do not", "if you do not")
spellings("other_link", "if you cannot", "if you|they cannot")


@rule("link", "{other_link}")
def _other_branch(context: Context, link: str) -> str:
    context.begin_other_branch()
    return link


rule("sentence", "{link} [,|:] {defined}")(lambda _, link, then: replace(then, link=link))

# Modes.


@rule("mode", "{plain}")
def _mode(context: Context, sentence: Sentence) -> str:
    context.things = [thing for thing in context.things if thing.reference]
    context.begin_other_branch()
    return f"({in_a_row(body_of(sentence))})"


RULES.listed("modes", "mode", "[,|;|.] or [-]", ";|/", "[.|;] -")


@rule("sentence", "choose one :|- [-] {modes}")
def _modal(_: Context, modes: list[str]) -> Sentence:
    reject_if(len(modes) < 2)
    return Sentence((f"either {' or '.join(modes)}",))


RULES.listed("sentences", "sentence", ".")


@rule("sentences", "{sentences} ; {sentence}")
def _after_a_semicolon(_: Context, earlier: list[Sentence], last: Sentence) -> list[Sentence]:
    """In "you may discard a card; draw two cards", the first is the price of the second."""
    is_paid_for = earlier[-1].optional and not last.link
    return [*earlier, replace(last, link="if you do") if is_paid_for else last]


rule("sentences", "{sentences} , {link} [,|:] {defined}")(
    lambda _, earlier, link, then: [*earlier, replace(then, link=link)]
)


def flow(sentences: list[Sentence]) -> Steps:
    """Writes sentences as steps."""
    if not sentences:
        return ()
    first, *rest = sentences
    reject_if(first.link, _("{link!r} follows nothing.", link=first.link))
    link = rest[0].link if rest else ""
    if first.optional and rest and not link and not split_openings(first.steps)[1]:
        link = "if you do"  # what follows a choice is about the chosen card
    if link == "if you cannot" and not first.optional:
        *_earlier, last = first.steps
        is_counted = last.startswith(("put ", "tap ", "discard ", "opponent discards 1"))
        reject_if(first.condition or not is_counted, _("it is unclear what could not be done."))
        missed = replace(rest[0], link="", condition="(number of them) = 0")
        return (*first.steps, *flow([missed, *rest[1:]]))
    if link == "if you do":
        paid = _paying(first, flow([replace(rest[0], link="")]))
        is_closed = len(rest) > 1 and not paid.optional
        return flow(
            [replace(paid, steps=(in_a_row(paid.steps),)) if is_closed else paid, *rest[1:]]
        )
    if link == "instead":
        choices, usual = split_openings(body_of(first))
        reject_if(first.condition or len(usual) != 1, _("it is unclear what is replaced."))
        branches = f"{atom(in_a_row(body_of(rest[0])))}, otherwise: {usual[0]}"
        return flow([Sentence((*choices, f"if {rest[0].condition}: {branches}")), *rest[1:]])
    if link == "if you do not" or (link and not first.condition):
        reject_if(not first.optional, _("{link!r} follows no condition and no 'may'.", link=link))
        paid = first if any(s.startswith("pay (") for s in first.steps) else _paying(first, ())
        choice = f"either ({in_a_row(paid.steps)}) or ({in_a_row(body_of(rest[0]))})"
        return flow([replace(first, steps=(choice,), optional=False), *rest[1:]])
    if not first.condition:
        return (*body_of(first), *flow(rest))
    then = in_a_row(body_of(first))
    if link:
        then = f"{atom(then)}, otherwise: {in_a_row(body_of(rest.pop(0)))}"
    return (f"if {first.condition}: {then}", *flow(rest))
