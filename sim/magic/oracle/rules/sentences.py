"""These rules read the clauses and sentences of instructions."""

import re
from dataclasses import dataclass, field, replace

from sim.magic.oracle.antecedents import keep_for_now
from sim.magic.oracle.arrivals import as_one_arrival
from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import constant, fallback, listed, rule, same, templates
from sim.magic.oracle.rules.predicates import Shape, becoming
from sim.magic.oracle.rules.predication import Predicate, happen
from sim.magic.oracle.rules.things import they
from sim.magic.oracle.writing import bare, mentions, sequence, unquoted, with_x
from sim.messages import _
from sim.notation.writing import atom

_OF_THE_WHOLE = "the most of one player among"
_OF_YOU = "own|you|enemy|allied"


Proviso = tuple[bool, list[Thing]]


@dataclass(frozen=True)
class Clause:
    text: str
    """The clause's effects, with `@you` for the player who does them."""
    actor: Thing | None = None
    optional: bool = False
    has_subject: bool = True
    settled: str = ""
    follows_then: bool = False


@dataclass(frozen=True)
class Sentence:
    steps: tuple[str, ...]
    kind: str = ""
    """The link to the sentence before: `if you do`, `if you don't`, `otherwise` or `instead`."""
    condition: str = ""
    leads_with_if: bool = False
    starts_paragraph: bool = False
    optional: bool = False
    delay: str = ""
    """The opening of a delayed trigger, whose effect is the last step."""
    tidies_up: bool = False
    is_first: bool = False
    has_a_sequel: bool = False
    """Whether the last step follows a "then", so that a closing "if" is about it alone."""
    prelude: str = ""
    """The text that names the sentence's own targets."""
    deed: Clause | None = None
    """The sentence's only clause, if another player does it and a later sentence may ask."""
    recalled: frozenset[int] = field(default_factory=frozenset)
    introduced: frozenset[int] = frozenset()
    """The things that exist only if the sentence happens."""


def as_you(text: str) -> str:
    require("@may" not in text, _("a permission is not given with 'may'"))
    return re.sub("@(?=you|own|enemy|allied|target)", "", text)


def _of_the_first_player(text: str) -> str:
    """Writes "your" by way of R, for use where another player stands in your place."""
    return re.sub(r"(?<![@\w-])own (?!deck|turn|next|[\w ]+ begins)", "(controlled by R) ", text)


def done_by(actor: Thing | None, text: str) -> str:
    if actor is None or not text:
        return as_you(text)
    if mentions(text, "own") and not mentions(text, "you|R"):
        return f"with R = you: {done_by(actor, _of_the_first_player(text))}"
    require(not mentions(text, f"{_OF_YOU}|target"), _("it speaks of two players at once"))
    if together := as_one_arrival(actor, text):
        return together
    if actor.plural:
        text = pooled(actor.context, text)
    change = re.fullmatch(r"@you (gain|lose) ([^@;]+ life)", text)
    subject = actor.picking if actor.is_all else actor.ref
    if change:
        return f"{subject} {change[1]}s {change[2]}"
    return f"{subject} does: {as_you(text)}"


def pooled(context: Context, text: str) -> str:
    """What several players do one by one is known afterwards only as a whole."""
    letters = _letters(text)
    for thing in context.things:  # so that a later "those" finds them, and asks for their letter
        thing.plural |= thing.index >= context.before_sentence and bool(thing.verb)
    is_apart = context.pooled.isdisjoint(letters) or _OF_THE_WHOLE in text
    require(is_apart, _("each player has cards of their own"))
    for letter in re.findall(r"(?:as|with) ([A-Q])\b", unquoted(text)):
        context.pooled.add(letter)
        if letters.count(letter) == 1 and f") as {letter}" in text:
            text = text.replace(f") as {letter}", f") as part of {letter}")
        elif letters.count(letter) == 1 and text.endswith(f" as {letter}: do nothing"):
            text = text.replace(f"{letter}: do nothing", f"W: (note W) as part of {letter}")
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
    if context.next_word == ",":
        context.before_sequel = context.introduced
    settled, context.settled = "".join(context.settled), []
    return replace(clause, settled=settled, follows_then=context.word_before == "then")


@rule("clause", "{actor} [each] [also] {payment}")
def _does(context: Context, actor: Thing | None, action: str) -> Clause:
    return _end(context, Clause(action, actor))


@rule("clause", "{actor} may [each] {payment}")
def may(context: Context, actor: Thing | None, action: str) -> Clause:
    context.is_offered = True
    is_permission = action.startswith("@may ")
    return _end(context, Clause(action.removeprefix("@may "), actor, not is_permission))


@rule("clause", "{payment}")
def _imperative(context: Context, action: str) -> Clause:
    """A verb that ends in s goes on with the subject before it."""
    is_inflected = context.first_word.endswith("s") and context.first_word != "amass"
    misread_if(is_inflected and context.actor is None)
    are_several = context.actor and context.actor.plural and not context.actor.is_all
    goes_on = is_inflected or context.is_offered or are_several
    require(goes_on or context.actor is None, _("it is unclear who acts"))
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


listed("clauses", "clause", "and", ",", ", and", ", then", ", and then")


@rule("plain", "{clauses}")
def _in_a_row(context: Context, clauses: list[Clause]) -> Sentence:
    sentence = _plain(context, clauses)
    is_apart = clauses[-1].follows_then and len(sentence.steps) > 1 and not sentence.optional
    return replace(sentence, has_a_sequel=is_apart)


def _plain(context: Context, clauses: list[Clause]) -> Sentence:
    """A "may" covers the verbs that follow it without a subject of their own."""
    context.is_offered = False
    offers = [n for n, clause in enumerate(clauses) if clause.optional]
    if len(offers) > 1 and not any(clause.actor for clause in clauses):
        earlier, later = _plain(context, clauses[: offers[-1]]), clauses[offers[-1] :]
        return Sentence((body_of(earlier), body_of(_plain(context, later))))
    at = offers[0] if offers else len(clauses)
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
        return Sentence((*steps, offer), deed=None if forced else clause)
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
        if last and goes_on and _letters(last.text) and _OF_THE_WHOLE not in clause.text:
            joined[-1] = replace(last, text=sequence([last.text, clause.text]))
        else:
            joined.append(clause)
    context.actor = None
    return [clause.settled + done_by(clause.actor, clause.text) for clause in joined]


same("simple", "{plain}")


def body_of(sentence: Sentence) -> str:
    text = sequence(sentence.steps)
    return f"may {atom(text)}" if sentence.optional else text


@rule("simple", "{plain} {proviso_word} {actor} {payment}")
def _unless_paid_first(
    context: Context, sentence: Sentence, proviso: Proviso, payer: Thing | None, cost: str
) -> Sentence:
    misread_if(_after_proviso(context, proviso))
    return unless_paid(context, sentence, payer, cost)


def unless_paid(context: Context, sentence: Sentence, payer: Thing | None, cost: str) -> Sentence:
    misread_if(not cost)
    if sentence.has_a_sequel:
        sequel = unless_paid(context, Sentence(sentence.steps[-1:]), payer, cost)
        return Sentence((*sentence.steps[:-1], *sequel.steps))
    require(
        payer is None or not (payer.plural or mentions(cost, _OF_YOU)), _("it is unclear who pays")
    )
    require(not mentions(cost, "target"), _("the price is not known in time"))
    settled, context.settled = "".join(context.settled), []
    who = "you pay" if payer is None else f"{payer.ref} pays"
    context.actor = None
    return Sentence((f"{settled}unless {who} ({as_you(cost)}): {body_of(sentence)}",))


@rule("payer", "unless {actor} {payment} ,")
def _payer(context: Context, payer: Thing | None, cost: str) -> tuple[Thing | None, str]:
    require(not context.settled, _("an amount speaks of two players"))
    context.actor, context.clause = None, context.clause + 1
    return payer, cost


rule("simple", "{payer} {plain}")(lambda t, paid, sentence: unless_paid(t, sentence, *paid))


@fallback("simple", "{actor} {payment} unless they|that [player] {payment}")
def _each_unless_paid(context: Context, players: Thing | None, deed: str, cost: str) -> Sentence:
    misread_if(not (players and players.is_all and cost))
    clause = _end(context, Clause(f"unless @you pay ({cost}): {deed}", players))
    return Sentence(tuple(_steps(context, [clause])))


@rule("proviso_word", "if|unless")
def _proviso(context: Context) -> Proviso:
    """A condition that comes last is tested first, so it speaks of cards that have yet to move."""
    afterwards = context.things
    context.things = context.before_moves(max(context.before_sentence, context.before_sequel))
    return context.first_word == "if", afterwards


def _after_proviso(context: Context, proviso: Proviso) -> bool:
    """Lets the cards move, and returns whether the word was "if"."""
    is_wanted, afterwards = proviso
    if any(thing.verb and thing not in context.things for thing in afterwards):
        context.things = afterwards
    return is_wanted


@rule("simple", "{plain} {proviso_word} {condition}")
def _provided(context: Context, sentence: Sentence, proviso: Proviso, condition: str) -> Sentence:
    condition = condition if _after_proviso(context, proviso) else f"not ({condition})"
    if sentence.has_a_sequel:
        return Sentence((*sentence.steps[:-1], f"if {condition}: {sentence.steps[-1]}"))
    return replace(sentence, condition=condition)


@rule("simple", "{later} , {plain}")
def _later(context: Context, moment: str, sentence: Sentence) -> Sentence:
    """The later ability has an event of its own, so what is known of this one gets a name."""
    text, naming = body_of(sentence), ""
    if mentions(text, "target"):
        context.name_targets()
    require(not mentions(text, "target|that many"), _("a later effect needs this one's facts"))
    for reference, letter in _OF_THIS_EVENT.items():
        if found := re.search(reference, text):
            naming += f"with {letter} = {found[0]}: "
            text = re.sub(reference, letter, text)
    delay = f"{naming}the next time {moment}: "
    return Sentence((delay + text,), delay=delay)


_OF_THIS_EVENT = {"that (card|player)": "V", "the other (card|player)": "W", r"\bhost\b": "S"}


@rule("simple", "{plain} {later}")
def _then_later(context: Context, sentence: Sentence, moment: str) -> Sentence:
    *now, last = sentence.steps
    require(not sentence.optional, _("it is unclear when the choice is made"))
    later = _later(context, moment, Sentence((last,)))
    keep_for_now(context)
    return replace(later, steps=(*now, *later.steps))


@rule("simple", "{later} , {plain} unless {actor} {payment}")
def _later_unless_paid(
    context: Context, moment: str, sentence: Sentence, payer: Thing | None, cost: str
) -> Sentence:
    return _later(context, moment, unless_paid(context, sentence, payer, cost))


@rule("simple", "{later} , if {condition} , {plain}")
def _later_if(context: Context, moment: str, condition: str, sentence: Sentence) -> Sentence:
    return _later(context, moment, Sentence((f"if {condition}: {body_of(sentence)}",)))


@rule("simple", "{later} , {plain} unless {condition}")
def _later_unless(context: Context, moment: str, sentence: Sentence, condition: str) -> Sentence:
    return _later_if(context, moment, f"not ({condition})", sentence)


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
    is_of_the_past = re.fullmatch(r"\(mana value of [A-Q]\)", amount)
    is_at_once = "the next time" not in step and "for each" not in step
    require(is_at_once or is_of_the_past, _("it is unclear when X is set"))
    count = len(re.findall(r"\bX\b", unquoted(step)))
    is_one_use = count == 1 or (count == 2 and re.search("X/.?X", step) and not _of_size(amount))
    if (
        is_one_use
        and is_at_once
        and count + 1 == context.xs
        and not re.search(r" does: |\{X\}|with \(", step)
    ):
        steps[uses[0]] = with_x(step, amount)  # an agent sees the amount as it picks a target
    else:
        steps[uses[0]] = f"with X = {bare(amount)}: {step}"
    return replace(sentence, steps=tuple(steps))


@rule("defined", "{simple} , where x is {amount} , then {plain}")
def _where_and_then(context: Context, first: Sentence, amount: str, then: Sentence) -> Sentence:
    require(not (first.optional or first.condition), _("it is unclear how far the condition goes"))
    steps = (*first.steps, body_of(then))
    return _where(context, Sentence(steps), amount)


@rule("defined", "{simple} , where x is less than or equal to {amount}")
def _where_at_most(_: Context, sentence: Sentence, most: str) -> Sentence:
    misread_if(not (sentence.optional and "{X}" in sentence.steps[0]))
    return replace(sentence, prelude=f"with X up to {bare(most)}: ")


def _of_size(amount: str) -> bool:
    return mentions(amount, "power|toughness")


same("statement", "[then] {defined}", "then , {defined}", "also {defined}")


@rule("premise", "[then] if {condition} ,")
def _premise(context: Context, condition: str) -> str:
    context.clause, context.premise = context.clause + 1, condition
    context.before_branch = list(context.things)
    return condition


@rule("statement", "{premise} {defined}")
def provided_that(_context: Context, condition: str, sentence: Sentence) -> Sentence:
    if sentence.condition:
        sentence = Sentence((f"if {sentence.condition}: {body_of(sentence)}",))
    return replace(sentence, condition=condition, leads_with_if=True)


@rule("statement", "{premise} {defined} instead", "{premise} instead {defined}")
def _instead(context: Context, condition: str, sentence: Sentence) -> Sentence:
    context.wants("replaced", context.sentences - 1)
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


@rule("other_link", "if it doesn't|isn't")
def _if_not(context: Context) -> str:
    misread_if(not context.was_conditional)
    return _other_branch(context, "otherwise")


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
constant("statement", "that|the creature can't be regenerated", Sentence((), "no regeneration"))
constant("statement", "creatures destroyed this way can't be regenerated",
         Sentence((), "no regeneration"))  # fmt: skip
constant("statement", "a creature destroyed this way can't be regenerated",
         Sentence((), "no regeneration"))  # fmt: skip


@rule("sentence", "{statement} .")
def _sentence(context: Context, sentence: Sentence) -> Sentence:
    introduced = frozenset(range(context.before_sentence, context.introduced))
    if sentence.condition and not sentence.leads_with_if:  # "... if" limits only its own verb
        introduced -= {thing.index for thing in context.things if thing.is_target}
    sentence = replace(sentence, recalled=frozenset(context.recalled), introduced=introduced)
    sentence = replace(sentence, tidies_up=context.tidies_up, is_first=context.sentences == 0)
    unmoved = context.before_moves(context.before_sentence)
    if sentence.kind in ("if you do", "if they do"):
        new = [t for t in unmoved if t.index >= context.before_sentence]
        context.in_other_branch += [t for t in new if t.is_target or t.reference == "this"]
    else:
        targets = [t for t in unmoved if t.is_target and t not in context.before_branch]
        context.in_other_branch = context.before_branch + targets
    if ("replaced", context.sentences) in context.granted:
        context.things = unmoved
    context.recalled, context.before_sentence = set(), context.introduced
    context.sentences, context.tidies_up = context.sentences + 1, False
    context.was_conditional = bool(sentence.condition)
    if sentence.condition:  # its amounts were worked out only if it held
        context.amounts = ["" for _amount in context.amounts]
    context.before_branch = list(context.things)
    context.actor, context.x_in_target = None, False
    return sentence
