"""These rules read what is said of a card: "gets +1/+1 and cannot block", "deals 2 damage"."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import permutations

from sim.messages import _
from sim.notation.english.context import Context, Thing, reject_if
from sim.notation.english.rules.amounts import times
from sim.notation.english.rules.groups import Qualifier, qualified
from sim.notation.english.rules.things import check_list
from sim.notation.translation import RuleSet, fill
from sim.notation.writing import Steps

RULES = RuleSet()
rule, same, spellings, templates = RULES.rule, RULES.same, RULES.spellings, RULES.templates


@dataclass(frozen=True)
class Quality:
    """A quality is a modifier, or a whole ability with `{}` for its subject, or can be either."""

    modifier: str = ""
    law: str = ""
    is_harm: bool = False
    zone: str = ""
    """Where a card must be for the quality to matter."""


@dataclass(frozen=True)
class Predicate:
    """A predicate is qualities that the subject has for a while, or something that it does."""

    qualities: tuple[Quality, ...] = ()
    duration: str = ""
    action: Callable[[str], Steps] | None = None


def restrictions(forms: dict[str, str], is_law: bool = False, is_harm: bool = False) -> RuleSet:
    """Returns rules for predicates that are each one modifier, or with `is_law` one ability."""

    def translation(template: str) -> object:
        def translate(_: Context, *slots: str) -> list[Quality]:
            text = fill(template, *slots).replace("@", "{}")
            return [Quality("" if is_law else text, text if is_law else "", is_harm)]

        return translate

    rules = RuleSet()
    for form, template in forms.items():
        rules.rule("restriction", form)(translation(template))  # type: ignore[type-var]
    return rules


spellings(
    "duration",
    "this turn",
    "this turn",
    "until [the] end of [the|this] turn",
    "for the rest of the|this turn",
    "for the|this turn",
    "until eot",
    "during this turn",
)
spellings(
    "duration",
    "until own next turn",
    "until [the start|beginning of] your|own next turn|upkeep",
    "until the end of {opponents} [next] turn",
)
spellings("opponents", "", "[your|the] opponent 's", "their")
spellings(
    "duration", "from now on", "permanently", "from now on", "for good", "for the rest of the game"
)
spellings(
    "duration",
    "this battle",
    "[for|during] this|that|the battle|combat|fight|attack",
    "until [the] end of [the|this|that] battle|combat|attack",
)
_WHILE_THIS_STAYS = "from now on: while there is a card among this"
spellings("duration", _WHILE_THIS_STAYS, "while {staying}", "[for] as long as {staying}")
spellings("duration", _WHILE_THIS_STAYS, "until {self} leaves {battlefield?}")
same("duration", "( {duration} )")

# Changes of numbers.

templates("sign", {"+": "+", "-": "-"})


@dataclass(frozen=True)
class Change:
    stat: str
    sign: str
    count: str

    def quality(self, per: str | None) -> Quality:
        text = f"{self.stat} {self.sign}{times(self.count, per)}"
        is_paid = self.stat.endswith(("cost", "to use"))
        return Quality(text, is_harm=self.sign == "-", zone="hand" * is_paid)


rule("changes", "{sign} {numeral} {stat}")(lambda _, sign, n, stat: [Change(stat, sign, n)])
rule("changes", "{stat} {sign} {numeral}")(lambda _, stat, sign, n: [Change(stat, sign, n)])
rule("changes", "{sign} {numeral} {stat} and {stat}")(
    lambda _, sign, count, *stats: [Change(stat, sign, count) for stat in stats]
)
rule("changes", "[+] {stat} equal to {amount}")(lambda _, stat, count: [Change(stat, "+", count)])


@rule("changes", "{sign} {numeral} / {sign} {numeral}")
def size_change(_: Context, *parts: str) -> list[Change]:
    """Reads +1/+1, whose numbers are power, toughness and reach."""
    stats = zip(("power", "toughness", "reach"), parts[::2], parts[1::2], strict=False)
    changes = [Change(*stat) for stat in stats]
    return [change for change in changes if change.count != "0"] or changes[:1]


Boon = list[Change] | Quality
same("boon", "[an additional|extra] {changes}")
rule("boon", "{keyword}")(lambda _, keyword: Quality(keyword, is_harm=False))
rule("boon", "{modifier}")(lambda _, modifier: Quality(modifier))
rule("boon", "the {trait} trait", "[the] trait {trait}")(lambda _, trait: Quality(f"trait {trait}"))
rule("boon", "[:] {QUOTED}")(
    lambda context, text: Quality(" and ".join(f"({a})" for a in context.read_quoted(text)))
)
RULES.listed("boons", "boon", "and", ",", ", and")


@rule("having", "{boons} {per?}")
def having(_context: Context, boons: list[Boon], per: str | None) -> list[Quality]:
    reject_if(per and not all(isinstance(boon, list) for boon in boons))
    found: list[Quality] = []
    for boon in boons:
        found += [change.quality(per) for change in boon] if isinstance(boon, list) else [boon]
    return found


same("quality", "[also] get|gets|gain|gains|has|have|receives {having}", "[also] {restriction}")
rule("quality", "gain|gains|get|gets {numeral} {stat} {per?}")(
    lambda _, count, stat, per: [Change(stat, "+", count).quality(per)]
)
rule("quality", "lose|loses {numeral} {stat} {per?}")(
    lambda _, count, stat, per: [Change(stat, "-", count).quality(per)]
)
RULES.listed("lost", "losable", "and", ",", ", and")
same("losable", "{keyword}")
spellings("losable", "abilities", "[all] [its|their] abilities", "all of its|their abilities")
rule("quality", "lose|loses {lost}", "has|have no {lost}")(
    lambda _, lost: [Quality(f"no {each}", is_harm=True) for each in lost]
)
rule("quality", "has|have {stat} {NUMBER}")(lambda _, stat, n: [Quality(f"{stat} set to {n}")])
rule("quality", "has|have {NUMBER} {stat}")(lambda _, n, stat: [Quality(f"{stat} set to {n}")])
for _verbs in (["attack"], ["block"], ["attack", "block"]):
    spellings(
        "restriction",
        [Quality(f"cannot {verb}", f"{{}} cannot {verb}", is_harm=True) for verb in _verbs],
        f"cannot {' or '.join(_verbs)}",
    )
rule("predicate", "{quality} {duration?}")(lambda _, has, until: Predicate(tuple(has), until or ""))
rule("predicate", "get|gets|gain|gains {boons} {duration} {per}")(
    lambda context, boons, until, per: Predicate(tuple(having(context, boons, per)), until)
)

# Damage.

Blow = tuple[str, list[Thing]]
rule("blow", "{count} [more|additional|extra] [damage] to {victims} {per?}")(
    lambda _, count, victims, per: (times(count, per), victims)
)
rule("blow", "{count} damage {per} to {victims}")(
    lambda _, count, per, victims: (times(count, per), victims)
)
rule("blow", "{count} damage each to {victims}")(lambda _, count, victims: (count, victims))
rule("blow", "damage equal to {amount} to {victims}")(lambda _, count, victims: (count, victims))
rule("blow", "damage to {victims} equal to {amount}")(lambda _, victims, count: (count, victims))
rule("blow", "{possessor} {stat} [as|in damage] to {victims}")(
    lambda _, thing, stat, victims: (f"({stat} of {thing.settled(True, True).ref})", victims)
)
RULES.listed("blows", "blow", "and", ",", ", and")


@rule("blow", "{count} [damage]")
def _to_the_same(context: Context, count: str) -> Blow:
    """Reads damage to the last victim, as in "deal 4 damage instead"."""
    reject_if(context.victim is None or context.next_word != "instead")
    assert context.victim is not None
    is_known = context.victim.reference or context.victim.is_all
    return count, [context.victim if is_known else context.pronoun("it", [context.victim])]


def dealing(context: Context, dealer: str, blows: list[Blow]) -> Steps:
    verb = "deal" if dealer == "this" else f"{dealer} deals"
    steps = []
    for count, victims in blows:
        check_list(victims)
        steps += [f"{verb} {count} damage to {context.selection(victim)}" for victim in victims]
        context.victim = victims[-1].settled(True)
    return tuple(steps)


@rule("predicate", "[also] deal|deals {blows}")
def _deals(context: Context, blows: list[Blow]) -> Predicate:
    return Predicate(action=lambda dealer: dealing(context, dealer, blows))


@rule("predicate", "fight|fights {thing}")
def _fights(context: Context, foe: Thing) -> Predicate:
    def action(it: str) -> Steps:
        return tuple(
            f"{a} deals (power of {a}) damage to {b}" for a, b in permutations([it, foe.ref])
        )

    return Predicate(action=action)


RULES.listed("predicates", "predicate", "and|but", ",", ", and|but")


def subject_of(context: Context, thing: Thing, predicates: list[Predicate]) -> Thing:
    """In "when this blocks a creature, it gets", only what is no harm surely goes to this."""
    is_harm = any(quality.is_harm for each in predicates for quality in each.qualities)
    reject_if(
        is_harm and thing.has_two_meanings(),
        _("'it' could be either card. Write 'this', or 'that' and a noun."),
    )
    if not thing.rivals:
        return thing
    return replace(
        thing, rivals=[thing.settled(on_field=not predicates[0].action, as_subject=True)]
    )


def happen(context: Context, subject: Thing, predicates: list[Predicate]) -> Steps:
    """Writes predicates as effects. A duration reaches back over the qualities before it."""
    merged: list[Predicate] = []
    for predicate in predicates:
        earlier = merged[-1] if merged else Predicate()
        if (
            earlier.qualities
            and predicate.qualities
            and earlier.duration in ("", predicate.duration)
        ):
            predicate = replace(predicate, qualities=merged.pop().qualities + predicate.qualities)
        merged.append(predicate)
    subject = subject_of(context, subject, predicates)
    if subject.is_bare and subject.is_all:
        subject.group = replace(subject.group, plural=True)
    if len(merged) > 1 and not subject.rivals:
        subject = context.pronoun("it", [subject])
    return tuple(
        step
        for each in merged
        for step in (each.action(subject.ref) if each.action else _gain(context, subject, each))
    )


def _gain(context: Context, subject: Thing, predicate: Predicate) -> Steps:
    duration = predicate.duration or context.duration
    if not duration and [quality.modifier for quality in predicate.qualities] == ["haste"]:
        duration = "this turn"  # it would be the same if it lasted
    reject_if(not duration, _("it does not say for how long. Add 'this turn' or 'permanently'."))
    qualities = predicate.qualities
    if duration == _WHILE_THIS_STAYS:
        reject_if(context.is_spell, _("a spell that is used once does not stay. Add 'Lasting.'"))
        holder = Thing(context, subject.ref, plural=subject.plural)
        return tuple(f"{duration}: {ability}" for ability in _hold(context, holder, qualities))
    is_rule = all(quality.law or quality.zone for quality in qualities)
    if is_rule and (subject.is_all or subject.is_player):
        return tuple(f"{duration}: {ability}" for ability in _hold(context, subject, qualities))
    gained = " and ".join(q.modifier or f"({q.law.format('this')})" for q in qualities)
    verb = "gain" if subject.plural or subject.reference == "you" else "gains"
    return (f"{context.selection(subject)} {verb} {gained} {duration}",)


def hold(context: Context, subject: Thing, predicates: list[Predicate]) -> list[str]:
    """Writes predicates as static abilities."""
    reject_if(any(predicate.action or predicate.duration for predicate in predicates))
    subject = subject_of(context, subject, predicates).settled()
    if subject.quantifier == "one" and "on this square" in subject.group.qualifiers:
        subject.quantifier = "all"  # a square holds one unit
    reject_if(not (subject.reference or subject.is_all))
    return _hold(context, subject, tuple(q for each in predicates for q in each.qualities))


def _hold(context: Context, subject: Thing, qualities: tuple[Quality, ...]) -> list[str]:
    is_this = subject.reference == "this"
    zone = next((quality.zone for quality in qualities if quality.zone), "")
    if zone and subject.is_all and not subject.group.zone:
        subject.group = qualified(context, subject.group, Qualifier(zone=zone))
    selector = str(subject.group) if subject.reference.startswith("(all ") else subject.selector
    laws = [q for q in qualities if q.law and not (is_this and q.modifier)]
    modifiers = " and ".join(quality.modifier for quality in qualities if quality not in laws)
    verb = "have" if subject.plural or selector == "you" else "has"
    having = modifiers if is_this else f"{selector} {verb} {modifiers}"
    return [*[having] * bool(modifiers), *(law.law.format(selector) for law in laws)]
