"""These rules read whole abilities, and the lines that hold one or several of them."""

from dataclasses import dataclass, field, replace

from sim.messages import _
from sim.notation.english.context import Context, Group, Thing, reject_if
from sim.notation.english.rules.actions import move, verb
from sim.notation.english.rules.groups import Qualifier, qualified
from sim.notation.english.rules.qualities import Change, Predicate, Quality, hold
from sim.notation.english.rules.sentences import Sentence, flow
from sim.notation.english.rules.triggers import Trigger, as_pattern
from sim.notation.translation import RuleSet
from sim.notation.writing import Steps, in_a_row, split_openings

RULES = RuleSet()
rule, same, spellings, templates = RULES.rule, RULES.same, RULES.spellings, RULES.templates


@dataclass(frozen=True)
class Meaning:
    """This is what some text adds to its card."""

    abilities: tuple[str, ...] = ()
    instructions: Steps = ()
    """What a spell does."""
    conditions: tuple[str, ...] = ()
    """When a spell can be used."""
    fields: tuple[tuple[str, object], ...] = ()
    ends_in_effects: bool = field(default=False, compare=False)
    """Whether a further sentence could be one more of its effects."""
    starts_with_pronoun: bool = field(default=False, compare=False)

    def __add__(self, other: "Meaning") -> "Meaning":
        return Meaning(
            self.abilities + other.abilities,
            self.instructions + other.instructions,
            self.conditions + other.conditions,
            self.fields + other.fields,
            other.ends_in_effects,
        )

    def __str__(self) -> str:
        return "; ".join(
            [*self.abilities, *[in_a_row(self.instructions)] * bool(self.instructions)]
        )

    def prefixed(self, prefix: str) -> "Meaning":
        reject_if(not self.abilities or self.instructions or self.fields)
        return replace(self, abilities=tuple(prefix + ability for ability in self.abilities))


@rule("whole_ability", "{ability}")
def _whole(context: Context, meaning: Meaning) -> Meaning:
    reject_if(context.choices)
    if context.zone and meaning.abilities:
        meaning = meaning.prefixed(f"in {context.zone}: ")
    context.begin_ability()
    context.clause = 0
    return replace(meaning, starts_with_pronoun=context.first_word in ("it", "its"))


same("abilities", "{whole_ability}")
same("line", "[-|*] {abilities} [.|;]")


@rule("abilities", "{abilities} .|; {whole_ability}")
def _several(_: Context, earlier: Meaning, last: Meaning) -> Meaning:
    """After effects, a bare change or instruction would be one more of them."""
    if earlier.ends_in_effects and not last.ends_in_effects and last.abilities:
        is_plain = all(":" not in ability and "+" in ability for ability in last.abilities)
        reject_if(is_plain or any(" -" in a and ":" not in a for a in last.abilities))
    reject_if(earlier.ends_in_effects and (last.instructions or last.starts_with_pronoun))
    return earlier + last


# Static abilities.

rule("facts", "{doer} {predicates}")(hold)
rule("facts", "{doer} [:] {having}")(lambda t, cards, has: hold(t, cards, [Predicate(tuple(has))]))
rule("facts", "{predicates}")(lambda context, has: hold(context, context.known("this"), has))
rule("facts", "{player} {restriction}")(lambda t, who, has: hold(t, who, [Predicate(tuple(has))]))


@rule("facts", "{having} [REMARK]")
def _keywords(context: Context, qualities: list[Quality]) -> list[str]:
    """Reads a bare list of keywords, whose reminder says nothing new."""
    return hold(context, context.known("this"), [Predicate(tuple(qualities))])


rule("facts", "{facts} [,] and|but {doer} {predicates}")(
    lambda context, facts, subject, has: facts + hold(context, subject, has)
)
rule("facts", "{having} , {restriction}", "{restriction} , {having}")(
    lambda context, first, second: _keywords(context, first + second)
)


@rule("facts", "{possessor} {stat} is equal to {amount}", "{possessor} {stat} equals {amount}")
def _defined(context: Context, thing: Thing, stat: str, amount: str) -> list[str]:
    return hold(context, thing, [Predicate((Quality(f"{stat} set to {amount}"),))])


rule("facts", "{possessor} {stat} is|becomes {NUMBER}")(_defined)


@rule("facts", "{possessor} {stat} is doubled")
def _doubled(context: Context, thing: Thing, stat: str) -> list[str]:
    reject_if(thing.settled().reference != "this")
    return hold(context, thing, [Predicate((Quality(f"{stat} +({stat} of this)"),))])


@rule("first_of_turn", "the first {head} you use|summon|activate|cast|play {being_played}")
def _first_of_turn(context: Context, group: Group, event: str) -> tuple[Thing, str]:
    cards = context.picked("all", group.on_side("own"))
    return cards, f"not this turn ({cards.group} {event})"


@rule("facts", "{first_of_turn} {restriction}")
def _first_is_cheaper(context: Context, first: tuple[Thing, str], has: list[Quality]) -> list[str]:
    reject_if(not all(quality.zone for quality in has))
    return _while(context, first[1], hold(context, first[0], [Predicate(tuple(has))]))


templates(
    "changed", {"reduced|lowered|decreased by {NUMBER}": "-{0}", "{NUMBER} lower|less": "-{0}"}
)
templates("changed", {"increased|raised by {NUMBER}": "+{0}", "{NUMBER} higher|more": "+{0}"})


templates("changed", {"+ {NUMBER}": "+{0}", "- {NUMBER}": "-{0}"})
templates("changed", {"increases by {NUMBER}": "+{0}", "decreases by {NUMBER}": "-{0}"})


@rule("facts", "{possessor} {stat} [is|gets] {changed} {per?}")
def _is_changed(
    context: Context, thing: Thing, stat: str, change: str, per: str | None
) -> list[str]:
    """A card's own level is lowered for the sake of using it."""
    stat = "level to use" if stat == "level" and thing.ref == "this" else stat
    return hold(context, thing, [Predicate((Change(stat, change[0], change[1:]).quality(per),))])


rule("facts", "[the] {stat} of {thing} [is|gets] {changed} {per?}")(
    lambda context, stat, thing, change, per: _is_changed(context, thing, stat, change, per)
)


@rule("facts", "{doer} enters|enter [the battlefield|field] [play] tapped")
def _enters_tapped(_: Context, subject: Thing) -> list[str]:
    if subject.reference == "this":
        return ["enters tapped"]
    return [f"when {subject.selector} enter, instead it enters tapped"]


spellings("facts", ["enters tapped"], "enters [the battlefield|field] [play] tapped")


@rule("facts", "{doer} {predicates} while|when {circumstance}")
def _while_it_is(
    context: Context, subject: Thing, has: list[Predicate], how: Qualifier
) -> list[str]:
    """Reads "your creatures get +1 power while attacking", where each is the one that attacks."""
    subject = subject.settled()
    if subject.reference:
        condition = f"{subject.reference} is {how.adjective or how.words}"
        return _while(context, condition, hold(context, subject, has))
    subject.group = qualified(context, replace(subject.group, is_closed=False), how)
    return hold(context, subject, has)


rule("facts", "{predicates} while|when {circumstance}")(
    lambda context, has, how: _while_it_is(context, context.known("this"), has, how)
)
rule("facts", "{having} while|when {circumstance}")(
    lambda t, has, how: _while_it_is(t, t.known("this"), [Predicate(tuple(has))], how)
)
rule("circumstance", "[they are] {state}")(lambda _, state: Qualifier(adjective=state))
same("static", "{facts}")
same(
    "proviso",
    "while|if {condition}",
    "[for] as|so long as {condition}",
    "only while|if {condition}",
)
templates("proviso", {"during|on {side} turn": "it is {0} turn", "unless {condition}": "not ({0})"})


@rule("leading_proviso", "[while|when] {circumstance}")
def _while_this_is(context: Context, how: Qualifier) -> str:
    return f"{context.known('this').ref} is {how.adjective or how.words}"


@rule("leading_proviso", "[while] in {whose_zone}", "from {whose_zone}")
def _while_in(context: Context, zone: Qualifier) -> str:
    context.zone = zone.zone
    return ""


spellings("proviso", "", "while {staying}", "[for] as long as {staying}")
same("leading_proviso", "{proviso}")


def _while(_: Context, condition: str, facts: list[str]) -> list[str]:
    return [f"while {condition}: {fact}" if condition else fact for fact in facts]


rule("static", "{facts} {proviso}")(lambda context, facts, test: _while(context, test, facts))
rule("ability", "{static}")(lambda _, facts: Meaning(tuple(facts)))


@rule("static", "{static} [,] where x is [equal to] {amount}")
def _where(_: Context, facts: list[str], amount: str) -> list[str]:
    return [fact.replace("+X", f"+{amount}").replace("-X", f"-{amount}") for fact in facts]


@rule("precondition", "{leading_proviso} ,|:")
def _precondition(context: Context, condition: str) -> str:
    context.clause += 1
    return condition


rule("ability", "{precondition} {ability}")(
    lambda _, test, meaning: meaning.prefixed(f"while {test}: " if test else "")
)


@rule("ability", "{own_keyword} [NUMBER] {REMARK}")
def _explained(context: Context, _name: str, remark: str) -> Meaning:
    """A keyword of the designer's own is what the words in brackets after it say."""
    return Meaning(tuple(context.read_quoted(remark[1:-1])))


spellings("own_keyword", "", "{NAME}", "{NAME} {NAME}")

# Triggered abilities.


@rule("opening", "{trigger} ,|:|-", "{event} :", "{heading} :|,|-", "( {heading} ) [:]")
def _opening(context: Context, trigger: Trigger) -> Trigger:
    context.clause += 1
    return trigger


@rule("ability", "{opening} {sentences}")
def triggered(context: Context, trigger: Trigger, sentences: list[Sentence]) -> Meaning:
    is_about_itself = all(event.startswith("this ") for event in trigger.events)
    reject_if(context.is_spell and not (is_about_itself or context.zone), _LASTS_NOT)
    first, *rest = sentences
    check = ""
    if first.condition and all(sentence.link == "if you do" for sentence in rest):
        check, sentences = f", if {first.condition}", [replace(first, condition=""), *rest]
    if "killer" in context.roles:
        reject_if(trigger.events[0].partition(" by ")[0] not in ("this dies", "this is destroyed"))
        trigger = replace(trigger, events=(context.roles["killer"],))
    text = f"{trigger}{check}: {in_a_row(flow(sentences))}"
    return Meaning((text,), ends_in_effects=True)


@rule("ability", "{plain} {trigger}")
def _event_comes_last(context: Context, sentence: Sentence, trigger: Trigger) -> Meaning:
    reject_if(context.is_spell)
    return triggered(context, trigger, [sentence])


_LASTS_NOT = _("a spell that is used once waits for no event. Add 'this turn' after the event.")


@rule("threat", "if|when|whenever {subject} would be destroyed ,|:")
def _threat(context: Context, subject: Thing) -> tuple[str, Thing]:
    pattern = as_pattern(context, subject, "that card")
    context.clause += 1
    return pattern, subject.settled()


same("alternative", "{plain} instead", "instead {plain}")
spellings("once", "once a turn: ", "[only] once per|a|each turn")
spellings("once", "2 times a turn: ", "twice per|a|each turn")
rule("ability", "{once} ,|: {ability}", "( {once} ) {ability}")(lambda _, n, of: of.prefixed(n))
spellings("limiting", "", "[,]", ".|; [use|activate|do] [this] [ability|effect] [triggers]")


@rule("ability", "{ability} {limiting} {once}", "{ability} [.] ( {limiting?} {once} [.] )")
def _limited(_: Context, meaning: Meaning, _words: str | None, limit: str) -> Meaning:
    reject_if(not meaning.ends_in_effects)
    return meaning.prefixed(limit)


rule("ability", "{ability} {once}")(lambda t, meaning, limit: _limited(t, meaning, "", limit))

# What a spell does.


@rule("ability", "[on use|activation :] {sentences}")
def _instructions(context: Context, sentences: list[Sentence]) -> Meaning:
    return Meaning(instructions=flow(sentences), ends_in_effects=True)


spellings("using", "", "use|activate|play|cast {self?}")
spellings("using", "", "[you] can|may use|activate|play|cast {self}")
spellings("using", "", "{self?} can be used|activated|played|cast", "usable")
rule("ability", "{using} only if|while|when {condition}")(
    lambda _, _u, test: Meaning(conditions=(test,))
)
rule("ability", "{using} only during|on {side} turn")(
    lambda _, _use, side: Meaning(conditions=(f"it is {side} turn",))
)


spellings("to_use", "", "to use|activate|cast|play {self}")
spellings("as_a_cost", "", "as a|an [additional] cost {to_use?}", "{to_use}", "[additional] cost")
rule("price_of_use", "{as_a_cost} ,|: {plain}")(lambda t, _as, cost: _additional_cost(t, cost))
rule("price_of_use", "{plain} {as_a_cost}")(lambda t, cost, _as: _additional_cost(t, cost))


def _additional_cost(_: Context, cost: Sentence) -> Steps:
    reject_if(cost.optional)
    choices, price = split_openings(cost.steps)
    return (*choices, f"pay ({in_a_row(price)}):")


rule("by_doing", "destroying {things}")(verb("destroy {}", removes=True))  # type: ignore[type-var]
rule("by_doing", "tapping {things}")(verb("tap {}"))  # type: ignore[type-var]
rule("by_doing", "putting|returning {things} {destination}")(move)
rule("by_doing", "discarding {cards}")(lambda _, count: (f"discard {count}",))
rule("price_of_use", "{using} [only] by {by_doing}")(
    lambda t, _use, steps: _additional_cost(t, Sentence(t.end_clause(*steps)))
)
rule("ability", "{price_of_use}")(
    lambda _, steps: Meaning(instructions=steps, ends_in_effects=True)
)


@rule("ability", "{plain} : {sentences}")
def _at_a_price(context: Context, cost: Sentence, rest: list[Sentence]) -> Meaning:
    """A spell's "discard a card: draw two cards" has a cost."""
    reject_if(not context.is_spell or context.zone or not split_openings(cost.steps)[1])
    return Meaning(
        instructions=(*_additional_cost(context, cost), *flow(rest)), ends_in_effects=True
    )


rule("ability", "{price_of_use} .|; {sentences}")(
    lambda _, price, rest: Meaning(instructions=(*price, *flow(rest)), ends_in_effects=True)
)
