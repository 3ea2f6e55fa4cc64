"""These rules read how sentences hang together: "if you do", "otherwise", "instead", and modes."""

import re
from dataclasses import replace

from sim.magic.oracle.context import INDIVIDUAL, Context, Thing, misread_if, require
from sim.magic.oracle.grammar import listed, rule, same, templates
from sim.magic.oracle.rules.sentences import Sentence, as_you, body_of
from sim.magic.oracle.writing import mentions, sequence
from sim.messages import _
from sim.notation.writing import atom, outline

listed("paragraph", "sentence", "")
_VERB = re.compile(
    r"\b(draw|deal|create|put|return|destroy|exile|gain|lose|discard|mill|scry|add|tap|untap|search"
    r"|sacrifice|counter|surveil|prevent)s?\b(?! on| from)"
)


def flow(sentences: list[Sentence]) -> str:
    """Writes a paragraph as effects. What speaks of a thing in a branch joins that branch."""
    if not sentences:
        return ""
    first, *rest = sentences
    require(not first.kind, _("nothing comes before {kind!r}", kind=first.kind))
    kind = rest[0].kind if rest else ""
    if kind == "no regeneration":
        return flow([_without_regeneration(first), *rest[1:]])
    if kind == "countered into exile":
        return flow([_countered_into_exile(first, rest[0].steps), *rest[1:]])
    if kind.startswith(("if they", "each who", "for each who")):
        return _hanging_on_another(first, rest)
    if kind == "instead":
        is_recalled = any(later.recalled & rest[0].introduced for later in rest[1:])
        require(
            not (is_recalled and mentions(body_of(rest[0]), "as [A-Q]")),
            _("it speaks of what was replaced"),
        )
        return flow([_replaced(first, rest[0]), *rest[1:]])
    if first.delay and kind in ("if you do", "if you don't"):
        return _hanging_on_later(first, rest)
    if kind in ("if you do", "when you do", "if you don't", "if you can't"):
        return _hanging_on(first, rest)
    if first.delay:
        inside, rest = _branch(first, rest)
        later = flow(inside)
        is_rolled_later = mentions(first.steps[-1], r"roll d\d+")
        require(not (is_rolled_later and mentions(flow(rest), "the roll")), _("it is done later"))
        require(
            not mentions(later, "target|that|other|host"), _("a later effect needs these facts")
        )
        last = "; ".join(filter(None, [first.steps[-1], later]))
        first = replace(first, steps=(*first.steps[:-1], last))
    if not (first.optional or first.condition):
        return sequence([*first.steps, flow(rest)])
    inside, rest = _branch(first, rest)
    text = sequence([*first.steps, flow(inside)])
    text = f"may {atom(text)}" if first.optional else text
    if rest and rest[0].kind == "otherwise":
        require(first.condition, _("nothing comes before 'otherwise'"))
        other, *rest = rest
        inside, rest = _branch(other, rest)
        text = f"{atom(text)}, otherwise: {flow([replace(other, kind=''), *inside])}"
    return sequence([f"if {first.condition}: {text}" if first.condition else text, flow(rest)])


def _branch(first: Sentence, rest: list[Sentence]) -> tuple[list[Sentence], list[Sentence]]:
    count, own = 0, set(first.introduced)
    for sentence in rest:
        is_the_other_way = sentence.kind == "otherwise" or (
            sentence.kind in ("if you don't", "if they don't")
            and first.kind in ("if you do", "if they do")
            and not any(earlier.optional for earlier in (first, *rest[:count]))
        )
        if is_the_other_way or not (sentence.kind or sentence.recalled & own):
            break
        own |= set(sentence.introduced)
        count += 1
    is_chain = all(not s.leads_with_if or s.recalled & own for s in rest[:count])
    require(is_chain or not first.condition, _("it is unclear how far the condition goes"))
    return rest[:count], rest[count:]


def _is_over(rest: list[Sentence]) -> bool:
    """Returns whether the next sentence is plainly no part of the branch before it."""
    return not rest or rest[0].leads_with_if or rest[0].starts_paragraph or rest[0].tidies_up


def _hanging_on_later(first: Sentence, rest: list[Sentence]) -> str:
    """What hangs on a delayed effect is delayed with it."""
    *now, last = first.steps
    deed = last.removeprefix(first.delay)
    inner = Sentence((deed.removeprefix("may "),), optional=deed.startswith("may "))
    require(
        not first.condition and not any(s.starts_paragraph for s in rest), _("it is done later")
    )
    later = _hanging_on(inner, rest)
    require(not mentions(later, "target|that|other|host"), _("a later effect needs these facts"))
    return sequence([*now, first.delay + later])


def _hanging_on(first: Sentence, rest: list[Sentence]) -> str:
    if len(first.steps) > 1 and first.steps[-1].startswith("may ") and not first.optional:
        offer = Sentence((first.steps[-1].removeprefix("may "),), optional=True)
        require(not first.condition, _("it is unclear how far the condition goes"))
        return sequence([*first.steps[:-1], _hanging_on(offer, rest)])
    cost, (second, *rest) = sequence(first.steps), rest
    require(" does: " not in cost and "may " not in cost, _("it is unclear who does it"))
    require(not first.delay, _("it is done later"))
    inside, rest = _branch(second, rest)
    otherwise = ""
    if rest and rest[0].kind in ("otherwise", "if you don't") and second.kind == "if you do":
        other, *rest = rest
        more, rest = _branch(other, rest)
        otherwise = flow([replace(other, kind=""), *more])
    require(_is_over(rest), _("it is unclear how far the condition goes"))
    result = flow([replace(second, kind=""), *inside])
    may_be_none = mentions(cost, "up to|any number of") and ";" not in cost
    if second.kind == "if you don't" and first.optional:
        text = f"unless you pay ({cost}): {result}"
    elif second.kind in ("if you don't", "if you can't"):
        require(not first.optional and not mentions(cost, "target"), _("it is a choice"))
        text = f"if you can ({cost}): {atom(cost)}, otherwise: {result}"
    elif otherwise and not first.optional:
        require(not mentions(cost, "target|up to|any number"), _("it is a choice"))
        text = f"if you can ({cost}): ({sequence([cost, result])}), otherwise: {otherwise}"
    elif otherwise:
        require("{X}" not in cost, _("it is no choice"))
        text = f"either (pay ({cost}): {result}) or ({otherwise})"
    else:
        if second.kind == "when you do":
            result = f"when you do: {second.prelude}{result}"
        result = "if number of them > 0: " * may_be_none + result
        text = f"{'may ' * first.optional}pay ({cost}): {result}"
        if re.search(r"\{X\}|^\(?(tap|pay|sacrifice|reveal) X ", cost) and "with X" not in cost:
            text = f"{first.prelude or 'with any X: '}{text}"
    otherwise = result if second.kind == "if you don't" else otherwise
    if otherwise and first.condition and not first.leads_with_if:  # one who may not, does not
        text = f"{atom(text)}, otherwise: {otherwise}"
    return sequence([f"if {first.condition}: {text}" if first.condition else text, flow(rest)])


def _hanging_on_another(first: Sentence, rest: list[Sentence]) -> str:
    """Writes what another player may do or must try, with what then follows."""
    deed, (second, *rest) = first.deed, rest
    require(deed and deed.actor, _("it is unclear who does it"))
    assert deed is not None and deed.actor is not None
    require(not mentions(deed.text, "own|you|enemy|target"), _("it speaks of two players at once"))
    require(deed.optional != second.kind.endswith("can't"), _("it is no choice"))
    inside, rest = _branch(second, rest)
    cost, result, otherwise = (
        as_you(deed.text),
        flow([replace(second, kind=""), *inside]),
        "do nothing",
    )
    if rest and rest[0].kind in ("otherwise", "if they don't") and second.kind == "if they do":
        otherwise, rest = flow([replace(rest[0], kind="")]), rest[1:]
    require(_is_over(rest), _("it is unclear how far the condition goes"))
    require(deed.actor.is_all == ("each" in second.kind), _("it is unclear which player"))
    require(not ("each" in second.kind and mentions(result, "target")), _("each has targets"))
    require(deed.actor.is_all or not deed.actor.plural, _("it is unclear which player"))
    player, each = deed.actor.ref, f"for each of {deed.actor.ref}: with {INDIVIDUAL} = it"
    failing = f"does: if you can ({cost}): {atom(cost)}, otherwise: R does: {result}"
    wordings = {
        "if they can't": f"with R = you: {player} {failing}",
        "for each who can't": f"with R = you: {each}: {INDIVIDUAL} {failing}",
        "for each who doesn't": f"{each}: unless {INDIVIDUAL} pays ({cost}): {result}",
        "for each who does": (
            f"{each}: if {INDIVIDUAL} pays ({cost}): {atom(result)}, otherwise: do nothing"
        ),
        "each who does": f"{player} does: may pay ({cost}): {result}",
        "if they do": f"if {player} pays ({cost}): {atom(result)}, otherwise: {otherwise}",
        "if they don't": f"unless {player} pays ({cost}): {result}",
        "each who doesn't": f"{player} does: unless you pay ({cost}): {result}",
        "each who can't": f"{player} does: if you can ({cost}): {atom(cost)}, otherwise: {result}",
    }
    text = deed.settled + wordings[second.kind]
    return sequence([f"if {first.condition}: {text}" if first.condition else text, flow(rest)])


def _countered_into_exile(sentence: Sentence, onwards: tuple[str, ...]) -> Sentence:
    """A spell that is to go elsewhere goes by way of exile."""
    last = re.sub(r"\bcounter ([^;:]*)$", r"counter \1 into exile", sentence.steps[-1])
    require(last != sentence.steps[-1], _("it is no spell"))
    return replace(sentence, steps=(*sentence.steps[:-1], "; ".join([last, *onwards])))


def _without_regeneration(sentence: Sentence) -> Sentence:
    def mark(step: str) -> str:
        inner = re.fullmatch(r"(\(?)(destroy [^;:]*?)(\) as [A-Q])?", step)
        if inner is None or bool(inner[1]) != bool(inner[3]) or ";" in outline(step):
            return step
        return f"{inner[1]}{inner[2]} without regeneration{inner[3] or ''}"

    steps = tuple(map(mark, sentence.steps))
    require(steps[-1] != sentence.steps[-1], _("nothing is destroyed"))
    return replace(sentence, steps=steps)


def _replaced(old: Sentence, new: Sentence) -> Sentence:
    """A sentence with one verb is replaced whole, if the two are about the same thing."""
    before, after = body_of(old), body_of(new)
    verbs = _VERB.findall(before)
    is_related = old.is_first or new.recalled & (old.introduced | old.recalled)
    is_whole = len(verbs) == 1 and len(old.steps) == 1 and is_related and not old.optional
    require(is_whole or verbs == _VERB.findall(after), _("it is unclear what is replaced"))
    require(not old.condition, _("it is unclear what is replaced"))
    require(
        mentions(before, "type") == mentions(after, "type"), _("it is unclear what is replaced")
    )
    is_kicked = new.condition.startswith("paid ")
    has_targets = [mentions(text, "target") for text in (before, after)]
    require(not any(has_targets) or (is_kicked and all(has_targets)), _("each has its own targets"))
    require(") as " not in before, _("it speaks of what was replaced"))
    if new.optional and not old.optional:
        after = f"either ({sequence(new.steps)}) or ({before})"
    return Sentence((f"if {new.condition}: {atom(after)}, otherwise: {before}",))


# Modes, and the whole of an ability's instructions.

templates(
    "mode_count",
    {
        "one": "one",
        "two": "2",
        "three": "3",
        "one or both": "1 to 2",
        "one or more": "1 to 9",
        "up to one": "0 to 1",
        "up to two": "0 to 2",
        "any number": "0 to 9",
        "up to x": "0 to X",
    },
)


@rule("bullet", "•")
def _bullet(context: Context) -> list[Thing]:
    context.preludes.append([])
    context.last_counted = None
    return list(context.things)


@rule("mode", "{bullet} {paragraph}")
def _mode(context: Context, known: list[Thing], sentences: list[Sentence]) -> str:
    context.things, context.before_branch = known, list(known)
    return f"({''.join(context.preludes.pop())}{flow(sentences)})"


listed("modes", "mode", "")


@rule("modal", "choose {mode_count} —|. {modes}")
def _modal(_: Context, count: str, modes: list[str]) -> str:
    return f"choose {count.replace('9', str(len(modes)))} of {' or '.join(modes)}"


@rule("modal", "choose one that hasn't been chosen {duration?} —|. {modes}")
def _new_mode(_: Context, duration: str | None, modes: list[str]) -> str:
    return f"choose a new one {duration or 'from now on'} of {' or '.join(modes)}"


@rule(
    "modal",
    "choose one . if {condition} [as you cast this spell] , {more_modes} instead . {modes}",
)
def _more_modes(_: Context, condition: str, most: str, modes: list[str]) -> str:
    most = most or str(len(modes))
    return f"choose 1 to ({most} if ({condition}) else 1) of {' or '.join(modes)}"


templates("more_modes", {"you may choose both|two": "2", "[you may] choose any number": ""})


@rule("modal", "choose {number} . you may choose the same mode more than once . {modes}")
def _repeatable_modes(context: Context, count: str, modes: list[str]) -> str:
    misread_if(not count.isdigit())
    return sequence([_modal(context, "one", modes)] * int(count))


@rule("modal", "choose one at random —|. {modes}")
def _random_mode(_context: Context, modes: list[str]) -> str:
    require(not mentions(" ".join(modes), "target"), _("a choice has targets"))
    rows = (f"if the roll = {number}: {mode}" for number, mode in enumerate(modes, 1))
    return f"roll d{len(modes)}: {sequence(rows)}"


@rule("passage", "{paragraph} {opened} {modal}")
def _reflexive_modes(
    context: Context, before: list[Sentence], kind: str, modal: str
) -> list[Sentence]:
    return [*before, Sentence((modal,), kind, prelude="".join(context.preludes.pop()))]


rule("passage", "{modal}")(lambda _, modal: [Sentence((modal,))])
same("passage", "{paragraph}")


def instructions(context: Context, sentences: list[Sentence]) -> str:
    tally = 'credit this with "resolution"; ' * context.counts_resolutions
    effects = flow(sentences)
    is_late = re.search("(this turn:|from now on:|the next time).*just dealt", effects)
    require(not is_late, _("a later effect needs these facts"))
    return "".join(context.preludes[0]) + tally + effects


rule("effects", "{passage}")(instructions)
listed("passages", "passage", "¶")


@rule("body", "{passages}")
def _spell(context: Context, passages: list[list[Sentence]]) -> list[str]:
    sentences = [
        replace(sentence, starts_paragraph=at == 0)
        for passage in passages
        for at, sentence in enumerate(passage)
    ]
    require(not context.excludes_itself, _("it is unclear what 'other' leaves out"))
    effects = instructions(context, sentences)
    require(
        not re.search("this gains [^;]* from now on", outline(effects)), _("it is no instruction")
    )
    return [f"on use: {effects}"]


@rule("paid_first", "as an additional cost to cast this spell , {costs} . ¶")
def _paid_first(context: Context, costs: list[str]) -> list[str]:
    context.before_sentence, context.before_branch = context.introduced, list(context.things)
    return costs


@rule("body", "{paid_first} {body}")
def _spell_with_cost(_: Context, costs: list[str], body: list[str]) -> list[str]:
    """Reads the cost and the instructions as one, where these speak of what was paid."""
    return [f"both (additional cost: {', '.join(costs)}) and ({body[0]})"]


@rule("priced_bullet", "+ {mana} —")
def _priced_bullet(context: Context, cost: str) -> tuple[str, list[Thing]]:
    return cost, _bullet(context)


@rule("priced_mode", "{priced_bullet} {paragraph}")
def _priced_mode(
    context: Context, bullet: tuple[str, list[Thing]], sentences: list[Sentence]
) -> tuple[str, str]:
    return bullet[0], _mode(context, bullet[1], sentences)


listed("priced_modes", "priced_mode", "")


@rule("body", "spree {priced_modes}")
def _spree(_: Context, modes: list[tuple[str, str]]) -> list[str]:
    named = {f'"mode {number}"': mode for number, mode in enumerate(modes, 1)}
    return [
        *(f"optional cost {name}: {cost}" for name, (cost, _effects) in named.items()),
        f"additional cost: (if {' or '.join(f'paid {name}' for name in named)}: do nothing)",
        "on use: " + sequence(f"if paid {name}: {mode[1]}" for name, mode in named.items()),
    ]
