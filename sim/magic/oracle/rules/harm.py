"""These rules read what prevents, changes or turns aside damage, for good or for a while."""

from dataclasses import dataclass, replace

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import constant, fallback, listed, rule, same, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.rules.nouns import Qualifier, qualified
from sim.magic.oracle.rules.sentences import Clause, Sentence, body_of
from sim.magic.oracle.rules.triggers import as_a_source, as_event_pattern
from sim.magic.oracle.writing import mentions, sequence
from sim.messages import _

_ANYTHING = "(a card or a player)"
_CHOSEN = "W"
"""The letter of "a source of your choice"."""


@dataclass(frozen=True)
class Harm:
    """A harm is a pattern of damage, and for how long an effect waits for it."""

    victim: str = _ANYTHING
    dealer: str = ""
    combat: str = ""
    duration: str = ""
    condition: str = ""

    def __str__(self) -> str:
        dealer = _CHOSEN if self.is_of_a_chosen_source else self.dealer
        event = f"{self.victim} is dealt damage{f' from {dealer}' * bool(dealer)}{self.combat}"
        return event + f" while ({self.condition})" * bool(self.condition)

    @property
    def is_of_a_chosen_source(self) -> bool:
        return self.dealer.startswith("1 ")


def _party(context: Context, thing: Thing, reference: str) -> str:
    for part in thing.parts or [thing]:
        if isinstance(part.group, Group) and not part.is_target:
            part.group = as_a_source(part.group)
    if thing.quantifier == "1" or (thing.parts and not thing.plural):
        return as_event_pattern(context, thing, reference)
    require(
        thing.is_all or thing.reference or thing.is_target or thing.parts,
        _("several may be picked"),
    )
    if thing.parts:
        return f"({' or '.join(_party(context, part, reference) for part in thing.parts)})"
    return thing.selector if thing.is_all else thing.ref


@rule("one_harmed", "{victim}", "{someone}")
def _one_harmed(context: Context, thing: Thing) -> str:
    return _party(context, thing, "that card")


constant("one_harmed", "players", "players")
constant("one_harmed", "a permanent or player", _ANYTHING)
same("harmed", "{one_harmed}")


@fallback("harmed", "{one_harmed} and|or|and/or {one_harmed}")
def _either_harmed(context: Context, first: str, second: str) -> str:
    context.things = [thing for thing in context.things if not thing.reference.startswith("that ")]
    return f"({first} or {second})"


@rule("dealer", "{subject}")
def _dealer(context: Context, thing: Thing) -> str:
    return _party(context, thing, "the other card")


@fallback("dealer", "{things}")
def _dealers(context: Context, things: Thing) -> str:
    return _party(context, things, "the other card")


@rule("dealer", "a|an {kind} of your choice {qualifier?}")
def _chosen_source(context: Context, kind: Group, qualifier: Qualifier | None) -> str:
    sources = qualified(context, kind, qualifier) if qualifier else kind
    context.known("the other card", *sources.nouns)
    return f"1 {replace(sources, zone='battlefield or stack') if sources.is_card else sources}"


# The parts of "damage that would be dealt to you this turn by creatures" come in any order.

rule("detail", "to {harmed}")(lambda _, victim: ("victim", victim))
rule("detail", "by {dealer}")(lambda _, dealer: ("dealer", dealer))
rule("detail", "{duration}")(lambda _, duration: ("duration", duration))
listed("details", "detail", "")
Details = list[tuple[str, str]]


def _harm(combat: str | None, details: Details | None, dealer: str = "") -> Harm:
    parts = [*(details or []), *[("dealer", dealer)] * bool(dealer)]
    misread_if(len(dict(parts)) < len(parts))
    return Harm(combat=combat or "", **dict(parts))


@rule("all_damage", "all {combat?} damage that would be dealt {details?}")
def _that_would_be_dealt(_: Context, combat: str | None, details: Details | None) -> Harm:
    return _harm(combat, details)


@rule("all_damage", "all {combat?} damage [that] {dealer} would deal {details?}")
def _that_it_would_deal(
    _: Context, combat: str | None, dealer: str, details: Details | None
) -> Harm:
    return _harm(combat, details, dealer)


@rule("threat", "{combat?} damage would be dealt {details}")
def _would_be_dealt(context: Context, combat: str | None, details: Details) -> Harm:
    return _foreseen(context, _harm(combat, details))


@rule("threat", "{dealer} would deal {combat?} damage {details?}")
def _would_deal(context: Context, dealer: str, combat: str | None, details: Details | None) -> Harm:
    return _foreseen(context, _harm(combat, details, dealer))


@rule("threat", "{harmed} would be dealt {combat?} damage")
def _would_suffer(context: Context, victim: str, combat: str | None) -> Harm:
    return _foreseen(context, Harm(victim, combat=combat or ""))


rule("threat", "{threat} while {condition}")(lambda _, harm, test: replace(harm, condition=test))


def _foreseen(context: Context, harm: Harm) -> Harm:
    context.event_amount, context.event_count, context.event_total = True, "", ""
    context.clause += 1
    return harm


# A `remedy` is what follows "instead" in the notation.

_TO_THEM = "[to that permanent or player] [to that player or permanent] [to that player|creature]"
templates(
    "changed_damage",
    {
        "double that damage": "2 x that much",
        "twice that much damage": "2 x that much",
        "triple that damage": "3 x that much",
        "that much damage plus {numeral}": "that much plus {0}",
        "that much damage minus {numeral}": "that much minus {0}",
        "half that damage , rounded {rounding} ,": "half of that much rounded {0}",
    },
)
_IT = "it|that [source|creature|spell] deals"
templates(
    "amendment",
    {
        "prevent that damage": "it is prevented",
        "prevent {numeral} of that damage": "{0} of it is prevented",
        "prevent all but {numeral} of that damage": (
            "((that much minus {0}) if (that much > {0}) else 0) of it is prevented"
        ),
        "prevent half that damage , rounded {rounding}": (
            "(half of that much rounded {0}) of it is prevented"
        ),
        f"{_IT} {{changed_damage}} {_TO_THEM} instead": "the amount is {0}",
        f"{_IT} that damage to {{other_victim}} instead": "it is dealt to {0}",
        "that damage is dealt to {other_victim} instead": "it is dealt to {0}",
    },
)


@rule("other_victim", "{victim}")
def _other_victim(_context: Context, victim: Thing) -> str:
    require(
        (victim.reference or victim.is_target) and not victim.plural, _("several may be picked")
    )
    return victim.ref


@dataclass(frozen=True)
class Remedy:
    text: str
    label: str = ""


rule("remedy", "{amendment}")(lambda _, amendment: Remedy(f" {amendment}"))


@rule("preventing", "prevent that damage and|,|.")
def _preventing(context: Context) -> str:
    context.outcome(frozenset(), False, "prevented").is_hidden = True
    return "prevention - "


@rule("remedy", "{preventing} {plain}")
def _prevented_and(_: Context, label: str, sentence: Sentence) -> Remedy:
    return Remedy(f": {body_of(sentence)}", label)


@fallback("remedy", "{plain} instead")
def _something_else(_: Context, sentence: Sentence) -> Remedy:
    misread_if(sentence.optional or mentions(body_of(sentence), "deals?"))
    return Remedy(f": {body_of(sentence)}")


@rule("term", "the [amount of] damage prevented this way")
@rule("tally", "NUMBER damage prevented this way")
def _prevented(context: Context) -> str:
    is_known = any(thing.verb == "prevented" for thing in context.things)
    require(is_known, _("{words!r} refers to nothing that is modelled", words="prevented this way"))
    return "that much"


def _ability(harm: Harm, remedy: Remedy) -> str:
    return f"{remedy.label}when {harm}, instead{remedy.text}"


def _standing(harm: Harm, remedy: Remedy) -> str:
    misread_if(harm.duration or harm.is_of_a_chosen_source)
    return _ability(harm, remedy)


def _lasting(context: Context, harm: Harm, remedy: Remedy, once: str = "") -> str:
    duration = harm.duration or context.duration
    misread_if(not duration)
    is_mixed = mentions(remedy.text, "that card|that player|the other card|the other player")
    require(not (is_mixed and _has_its_own_event(context)), _("two events"))
    require(not mentions(remedy.text, "target"), _("each has targets"))
    context.event_amount = False
    context.things = [t for t in context.things if t.index < context.before_sentence or t.is_target]
    text = f"{once}{duration}: {_ability(harm, remedy)}"
    if not harm.is_of_a_chosen_source:
        return f"({text})"
    is_for_you = mentions(harm.victim, "you") or harm.victim == _ANYTHING
    return f"({'guard against' if is_for_you else 'pick'} {harm.dealer} as {_CHOSEN}: {text})"


def _has_its_own_event(context: Context) -> bool:
    known = [thing for thing in context.before_branch if thing.reference]
    return any(mentions(thing.reference, "that|other") for thing in known)


_PREVENTED = Remedy(" it is prevented")
rule("fact", "if {threat} , {remedy}")(lambda _, harm, remedy: _standing(harm, remedy))
rule("fact", "prevent {all_damage}")(lambda _, harm: _standing(harm, _PREVENTED))


@rule("clause", "if {threat} , {remedy}")
def _for_a_while(context: Context, harm: Harm, remedy: Remedy) -> Clause:
    return Clause(_lasting(context, harm, remedy))


@rule("clause", "the next time {threat} , {remedy}")
def _once(context: Context, harm: Harm, remedy: Remedy) -> Clause:
    """One event is replaced, so the damage must be one source's to one victim."""
    is_to_several = harm.victim.startswith("(") and " or " in harm.victim
    require(harm.dealer and not is_to_several, _("the next damage may be several events"))
    return Clause(_lasting(context, harm, remedy, "only once "))


@fallback("action", "prevent {all_damage}")
def _prevent_all(context: Context, harm: Harm) -> str:
    return _lasting(context, harm, _PREVENTED)


@rule("fact", "{all_damage} is dealt to {other_victim} instead")
def _always_deflected(_: Context, harm: Harm, victim: str) -> str:
    return _standing(harm, Remedy(f" it is dealt to {victim}"))


@rule("clause", "{all_damage} is dealt to {other_victim} instead")
def _deflected(context: Context, harm: Harm, victim: str) -> Clause:
    return Clause(_lasting(context, harm, Remedy(f" it is dealt to {victim}")))


@rule("fact", "double all damage [that] {dealer} would deal")
def _doubled(_: Context, dealer: str) -> str:
    return _standing(Harm(dealer=dealer), Remedy(" the amount is 2 x that much"))


@rule("both_ways", "prevent all {combat?} damage that would be dealt to and dealt by {dealer}")
def _both_ways(_: Context, combat: str | None, card: str) -> list[Harm]:
    return [Harm(card, combat=combat or ""), Harm(dealer=card, combat=combat or "")]


rule("facts", "{both_ways}")(lambda _, harms: [_standing(harm, _PREVENTED) for harm in harms])


@rule("action", "{both_ways} {duration?}")
def _both_ways_for_a_while(context: Context, harms: list[Harm], duration: str | None) -> str:
    lasting = [replace(harm, duration=duration or "") for harm in harms]
    return sequence(_lasting(context, harm, _PREVENTED) for harm in lasting)
