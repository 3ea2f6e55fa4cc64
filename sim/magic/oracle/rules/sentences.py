"""These rules read the clauses and sentences of instructions."""

import re
from dataclasses import dataclass, field, replace

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import constant, listed, rule, same, templates
from sim.magic.oracle.rules.predicates import Shape, becoming
from sim.magic.oracle.rules.predication import Predicate, happen
from sim.magic.oracle.rules.things import they
from sim.magic.oracle.writing import bare, mentions, sequence, unquoted, with_x
from sim.messages import _
from sim.notation.writing import atom

_OF_YOU = "own|you|enemy|allied"


@dataclass(frozen=True)
class Clause:
    text: str
    """The clause's effects, with `@you` for the player who does them."""
    actor: Thing | None = None
    optional: bool = False
    has_subject: bool = True
    settled: str = ""


@dataclass(frozen=True)
class Sentence:
    steps: tuple[str, ...]
    kind: str = ""
    """The link to the sentence before: `if you do`, `if you don't`, `otherwise` or `instead`."""
    condition: str = ""
    leads_with_if: bool = False
    starts_paragraph: bool = False
    optional: bool = False
    is_delayed: bool = False
    prelude: str = ""
    """The text that names the sentence's own targets."""
    deed: Clause | None = None
    """The sentence's only clause, if another player does it and a later sentence may ask."""
    recalled: frozenset[int] = field(default_factory=frozenset)
    introduced: frozenset[int] = frozenset()
    """The things that exist only if the sentence happens."""


def as_you(text: str) -> str:
    require("@may" not in text, _("a permission is not given with 'may'"))
    return text.replace("@you", "you").replace("@own", "own")


def done_by(actor: Thing | None, text: str) -> str:
    if actor is None or not text:
        return as_you(text)
    require(not mentions(text, f"{_OF_YOU}|target"), _("it speaks of two players at once"))
    if actor.plural:
        text = _pooled(actor.context, text)
    change = re.fullmatch(r"@you (gain|lose) ([^@;]+ life)", text)
    subject = actor.picking if actor.is_all else actor.ref
    if change:
        return f"{subject} {change[1]}s {change[2]}"
    return f"{subject} does: {as_you(text)}"


def _pooled(context: Context, text: str) -> str:
    """What several players do one by one is known afterwards only as a whole."""
    letters = _letters(text)
    require(context.pooled.isdisjoint(letters), _("each player has cards of their own"))
    for letter in re.findall(r"(?:as|with) ([A-Q])\b", unquoted(text)):
        context.pooled.add(letter)
        if letters.count(letter) == 1 and f") as {letter}" in text:
            text = text.replace(f") as {letter}", f") as part of {letter}")
        else:
            context.things = [thing for thing in context.things if context.letter(thing) != letter]
    return text


def _letters(text: str) -> list[str]:
    return re.findall(r"(?<!\{)\b[A-Q]\b(?![/}])", unquoted(text))


@rule("actor", "{player}", "{others_than_you}")
def as_actor(context: Context, player: Thing) -> Thing | None:
    context.actor = None if player.reference == "you" else player
    return context.actor


rule("others_than_you", "they")(lambda context: context.actor or they(context))


def _end(context: Context, clause: Clause) -> Clause:
    context.clause += 1
    context.individual = None
    settled, context.settled = "".join(context.settled), []
    return replace(clause, settled=settled)


@rule("clause", "{actor} [also] {payment}")
def _does(context: Context, actor: Thing | None, action: str) -> Clause:
    return _end(context, Clause(action, actor))


@rule("clause", "{actor} may {payment}")
def _may(context: Context, actor: Thing | None, action: str) -> Clause:
    is_permission = action.startswith("@may ")
    return _end(context, Clause(action.removeprefix("@may "), actor, not is_permission))


@rule("clause", "{payment}")
def _imperative(context: Context, action: str) -> Clause:
    """A verb that ends in s goes on with the subject before it."""
    is_inflected = context.first_word.endswith("s") and context.first_word != "amass"
    misread_if(is_inflected and context.actor is None)
    require(is_inflected or context.actor is None, _("it is unclear who acts"))
    return _end(context, Clause(action, context.actor, has_subject=False))


@rule("clause", "{doer} {predicates}")
def _is_said_of(context: Context, subject: Thing, predicates: list[Predicate]) -> Clause:
    text = happen(context, subject, predicates)
    require("@" not in text, _("it is unclear whose it is"))
    return _end(context, Clause(text))


@rule("clause", "it's|they're {shape} {shape_text?} {keeping}")
def _is_also(
    context: Context, shape: Shape, granted: list[str] | None, keeping: tuple[bool, bool]
) -> Clause:
    subject = context.pronoun("it", plural=context.first_word == "they're")
    return _is_said_of(
        context, subject, [Predicate(tuple(becoming(context, shape, granted, keeping)))]
    )


@rule("clause", "they [each] {predicates}")
def _they_are(context: Context, predicates: list[Predicate]) -> Clause:
    return _is_said_of(context, context.pronoun("they", plural=True), predicates)


@rule("clause", "you may have {doer} {predicates}")
def _may_have(context: Context, subject: Thing, predicates: list[Predicate]) -> Clause:
    return replace(_is_said_of(context, subject, predicates), optional=True)


@rule("clause", "you may have {actor} {action}")
def _may_have_player(context: Context, actor: Thing | None, action: str) -> Clause:
    clause = _end(context, Clause(done_by(actor, action), optional=True))
    context.actor = None
    return replace(clause, text=clause.settled + clause.text, settled="")


constant(
    "clause", "after this [main] phase , there is an additional combat phase"
    " [followed by an additional main phase]",
    Clause("add a combat phase"),
)  # fmt: skip
constant(
    "clause", "there is an additional combat phase after this phase", Clause("add a combat phase")
)
constant("clause", "the ring tempts you", Clause("the ring tempts you"))
constant("clause", "it becomes day", Clause("day breaks"))
constant("clause", "it becomes night", Clause("night falls"))
listed("clauses", "clause", "and", ",", ", and", ", then", ", and then")


@rule("plain", "{clauses}")
def _plain(context: Context, clauses: list[Clause]) -> Sentence:
    """A "may" covers the verbs that follow it without a subject of their own."""
    at = next((n for n, clause in enumerate(clauses) if clause.optional), len(clauses))
    forced, chosen = clauses[:at], clauses[at:]
    require(
        not any(clause.has_subject for clause in chosen[1:]), _("it is unclear how far 'may' goes")
    )
    steps = _steps(context, forced)
    deed = clauses[0] if len(clauses) == 1 and clauses[0].actor else None
    if chosen and chosen[0].actor is not None:
        require(
            not any(later.settled for later in chosen[1:]), _("an amount speaks of two players")
        )
        clause = replace(chosen[0], text=sequence(part.text for part in chosen))
        offer = clause.settled + done_by(clause.actor, f"may {atom(clause.text)}")
        return Sentence((*steps, offer), deed=deed)
    if chosen and not forced:
        return Sentence(tuple(_steps(context, chosen)), optional=True)
    return Sentence(
        (*steps, *([f"may {atom(sequence(_steps(context, chosen)))}"] if chosen else [])), deed=deed
    )


def _steps(context: Context, clauses: list[Clause]) -> list[str]:
    """Each player does one thing before any does the next, unless the next needs their cards."""
    joined: list[Clause] = []
    for clause in clauses:
        last = joined[-1] if joined else None
        goes_on = last and last.actor and last.actor is clause.actor and not clause.settled
        if last and goes_on and _letters(last.text):
            joined[-1] = replace(last, text=sequence([last.text, clause.text]))
        else:
            joined.append(clause)
    context.actor = None
    return [clause.settled + done_by(clause.actor, clause.text) for clause in joined]


same("simple", "{plain}")


def body_of(sentence: Sentence) -> str:
    text = sequence(sentence.steps)
    return f"may {atom(text)}" if sentence.optional else text


@rule("simple", "{plain} unless {actor} {payment}")
def _unless_paid(context: Context, sentence: Sentence, payer: Thing | None, cost: str) -> Sentence:
    misread_if(not cost)
    require(
        payer is None or not (payer.plural or mentions(cost, _OF_YOU)), _("it is unclear who pays")
    )
    require(not mentions(cost, "target"), _("the price is not known in time"))
    settled, context.settled = "".join(context.settled), []
    who = "you pay" if payer is None else f"{payer.ref} pays"
    context.actor = None
    return Sentence((f"{settled}unless {who} ({as_you(cost)}): {body_of(sentence)}",))


@rule("simple", "{plain} unless {condition}")
def _unless(_: Context, sentence: Sentence, condition: str) -> Sentence:
    return replace(sentence, condition=f"not ({condition})")


@rule("simple", "{plain} if {condition}")
def _provided(_: Context, sentence: Sentence, condition: str) -> Sentence:
    return replace(sentence, condition=condition)


@rule("simple", "{later} , {plain}")
def _later(_context: Context, moment: str, sentence: Sentence) -> Sentence:
    """The later ability has an event of its own, so what is known of this one gets a name."""
    text, naming = body_of(sentence), ""
    require(not mentions(text, "target|that many|host"), _("a later effect needs this one's facts"))
    for reference, letter in (("that (card|player)", "V"), ("the other (card|player)", "W")):
        if found := re.search(reference, text):
            naming += f"with {letter} = {found[0]}: "
            text = re.sub(reference, letter, text)
    return Sentence((f"{naming}the next time {moment}: {text}",), is_delayed=True)


@rule("simple", "{plain} {later}")
def _then_later(context: Context, sentence: Sentence, moment: str) -> Sentence:
    *now, last = sentence.steps
    require(not sentence.optional, _("it is unclear when the choice is made"))
    return Sentence((*now, *_later(context, moment, Sentence((last,))).steps), is_delayed=True)


@rule("lasting", "{duration} ,")
def _lasting(context: Context, duration: str) -> str:
    context.duration = duration
    return duration


@rule("simple", "{lasting} {plain}")
def _for_a_while(context: Context, duration: str, sentence: Sentence) -> Sentence:
    require(all(duration in step for step in sentence.steps), _("it does not last"))
    context.duration = ""
    return sentence


same("defined", "{simple}")


@rule("defined", "{simple} , where x is {amount}")
def _where(context: Context, sentence: Sentence, amount: str) -> Sentence:
    steps, sentence = list(sentence.steps), replace(sentence, deed=None)
    if context.x_in_target or mentions(sentence.condition, "X"):
        context.preludes[-1] = [with_x(prelude, amount) for prelude in context.preludes[-1]]
        steps = [with_x(step, amount) for step in steps]
        return replace(sentence, steps=tuple(steps), condition=with_x(sentence.condition, amount))
    uses = [at for at, step in enumerate(steps) if mentions(step, "X")]
    require(uses, _("X is not used"))
    step = steps[uses[0]]
    require(
        "the next time" not in step and "for each" not in step, _("it is unclear when X is set")
    )
    count = len(re.findall(r"\bX\b", unquoted(step)))
    is_one_use = count == 1 or (count == 2 and re.search("X/.?X", step) and not _of_size(amount))
    if is_one_use and count + 1 == context.xs and not re.search(r" does: |\{X\}|with \(", step):
        steps[uses[0]] = with_x(step, amount)  # an agent sees the amount as it picks a target
    else:
        steps[uses[0]] = f"with X = {bare(amount)}: {step}"
    return replace(sentence, steps=tuple(steps))


@rule("defined", "{simple} , where x is {amount} , then {plain}")
def _where_and_then(context: Context, first: Sentence, amount: str, then: Sentence) -> Sentence:
    require(not (first.optional or first.condition), _("it is unclear how far the condition goes"))
    steps = (*first.steps, body_of(then))
    return _where(context, Sentence(steps), amount)


def _of_size(amount: str) -> bool:
    return mentions(amount, "power|toughness")


same("statement", "[then] {defined}")


@rule("premise", "[then] if {condition} ,")
def _premise(context: Context, condition: str) -> str:
    context.clause += 1
    context.before_branch = list(context.things)
    return condition


@rule("statement", "{premise} {defined}")
def provided_that(_context: Context, condition: str, sentence: Sentence) -> Sentence:
    require(not sentence.condition, _("it has two conditions"))
    return replace(sentence, condition=condition, leads_with_if=True)


@rule("statement", "{premise} {defined} instead", "{premise} instead {defined}")
def _instead(context: Context, condition: str, sentence: Sentence) -> Sentence:
    return replace(provided_that(context, condition, sentence), kind="instead")


@rule("statement", "{plain} instead if {condition}")
def _insteadprovided_that(context: Context, sentence: Sentence, condition: str) -> Sentence:
    return _instead(context, condition, sentence)


templates("link", {"if you do": "if you do"})
templates("other_link", {words: words for words in ("if you don't", "if you can't", "otherwise")})


@rule("link", "{other_link}")
def _other_branch(context: Context, words: str) -> str:
    """What the branch before it did has not happened here."""
    context.things = list(context.in_other_branch)
    return words


@rule("opened", "when you do ,")
def _reflexive(context: Context) -> str:
    context.preludes.append([])
    return "when you do"


@rule("statement", "{opened} {premise?} {defined}")
def _when_you_do(context: Context, kind: str, condition: str | None, then: Sentence) -> Sentence:
    then = provided_that(context, condition, then) if condition else then
    return replace(then, kind=kind, prelude="".join(context.preludes.pop()))


rule("statement", "{link} , {defined}")(lambda _, kind, sentence: replace(sentence, kind=kind))
constant("statement", "it|they can't be regenerated", Sentence((), "no regeneration"))
constant("statement", "a creature destroyed this way can't be regenerated",
         Sentence((), "no regeneration"))  # fmt: skip


@rule("sentence", "{statement} .")
def _sentence(context: Context, sentence: Sentence) -> Sentence:
    introduced = frozenset(range(context.before_sentence, context.introduced))
    if sentence.condition and not sentence.leads_with_if:  # "... if" limits only its own verb
        introduced -= {thing.index for thing in context.things if thing.is_target}
    sentence = replace(sentence, recalled=frozenset(context.recalled), introduced=introduced)
    context.recalled, context.before_sentence = set(), context.introduced
    if sentence.kind not in ("if you do", "if they do"):
        targets = [t for t in context.things if t.is_target and t not in context.before_branch]
        context.in_other_branch = context.before_branch + targets
    context.before_branch = list(context.things)
    context.actor, context.x_in_target = None, False
    return sentence
