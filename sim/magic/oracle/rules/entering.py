"""These rules read how a permanent enters, and what is done as it does."""

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import fallback, listed, rule, same, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.rules.predication import Predicate, hold
from sim.magic.oracle.rules.sentences import Sentence, as_you, body_of
from sim.magic.oracle.writing import mentions, sequence, times
from sim.messages import _

same("facts", "{entering}")


@rule("entering", "{self} escapes {arrivals}")
def _escapes(context: Context, this: str, arrivals: list[str]) -> list[str]:
    return [
        f'while paid "escape": {a}' for a in _enters(context, context.known(this, "self"), arrivals)
    ]


@rule("entering", "{doer} enter|enters {arrivals}")
def _enters(_: Context, subject: Thing, arrivals: list[str]) -> list[str]:
    if subject.selector == "this":
        return [f"enters {arrival}" for arrival in arrivals]
    misread_if(not subject.is_all)
    return [
        f"when a {subject.selector} enters, instead it enters tapped"
        if arrival == "tapped"
        else f"{subject.selector} have (enters {arrival})"
        for arrival in arrivals
    ]


listed("arrivals", "entry", "", "and")
templates("entry", {"tapped": "tapped"})


@rule("entry", "with {count} [additional] {counter} counter|counters on it|them {per?}")
def _with_counters(_: Context, count: str, kind: str, per: str | None) -> str:
    count = times(count, per)
    return f"with {count} {kind} counter{'s' * (count != '1')}"


@rule("entry", "with a number of [additional] {counter} counters on it equal to {amount}")
def _with_as_many(context: Context, kind: str, amount: str) -> str:
    return _with_counters(context, amount, kind, None)


@rule("as_enters", "as {reference} enters ,")
def _as_enters(context: Context, thing: Thing) -> str:
    require(thing.reference == "this", _("another card enters"))
    context.clause += 1
    return "as this enters"


@rule("static", "{as_enters} {action}")
def _on_entering(context: Context, opening: str, action: str) -> list[str]:
    if (chosen := context.things[-1]).verb == "chosen" and chosen.nouns == {"player"}:
        context.gives.add("a chosen player")
        action += f"; remember {chosen.ref}"
    return [f"{opening}: {as_you(action)}"]


@rule("static", "{as_enters} you may {action} . if you don't , {self_or_it} enters tapped")
def _tapped_unless_paid(_: Context, opening: str, cost: str, this: str) -> list[str]:
    misread_if(opening != f"as {this} enters")
    return [f"enters tapped unless you pay ({as_you(cost)})"]


same("self_or_it", "{self}")
templates("self_or_it", {"it": "this"})


@rule("fact", "you may have {self} enter as a copy of {model} {exceptions?}")
def _clone(_context: Context, this: str, group: Group, but: str | None) -> str:
    misread_if(this != "this")
    require(group.is_placed, _("a card's zone is not said"))
    return f"enters as a copy of up to 1 {group} {but or ''}".strip()


same("model", "a|an|any {group}")


@rule("static_line", "as {self} enters , choose {camp} or {camp} . {camp_line} {camp_line}")
def _camps(_: Context, this: str, one: str, other: str, *lines: list[str]) -> list[str]:
    choice = f'either (mark {this} "{one}") or (mark {this} "{other}")'
    return [f"as this enters: {choice}", *(ability for line in lines for ability in line)]


templates("camp", {"khans": "Khans", "{SUBTYPES}": "{0}s"})
templates("camp", {n.lower(): n for n in ("Abzan", "Jeskai", "Mardu", "Sultai", "Temur")})


@rule("camp_line", "• {camp} — {permanent_line}")
def _camp_line(context: Context, camp: str, abilities: list[str]) -> list[str]:
    context.things, context.preludes = [], [[]]
    return [f'while this is marked "{camp}": {ability}' for ability in abilities]


@rule("static", "{entering} unless a player has {how_many} life")
def _unless_low(_: Context, facts: list[str], bound: str) -> list[str]:
    """Only lands say this, and their players share the one life total that there is."""
    return [f"while not life of you {bound}: {fact}" for fact in facts]


@rule("facts", "{doer} enters tapped and {predicates}")
def _tapped_and(context: Context, subject: Thing, predicates: list[Predicate]) -> list[str]:
    return [*_enters(context, subject, ["tapped"]), hold(subject, predicates)]


@rule("first_counters", "{count} [additional] {counter} counter|counters on it {per?}")
def _first_counters(_: Context, count: str, kind: str, per: str | None) -> tuple[str, str]:
    return times(count, per), kind


@rule("entering", "{self} enters with {first_counters} plus|and {first_counters}")
def _two_lots(context: Context, this: str, *lots: tuple[str, str]) -> list[str]:
    arrivals = [_with_counters(context, count, kind, None) for count, kind in lots]
    return _enters(context, context.known(this, "self"), arrivals)


@rule("counting", "{self_or_it} enters with {first_counters}")
def _counting(_: Context, this: str, counters: tuple[str, str]) -> str:
    return f"put {counters[0]} {counters[1]} counters on {this}"


@rule("static", "{as_enters} [you may] {action} . {counting}")
def _then_counts(_context: Context, opening: str, action: str, counting: str) -> list[str]:
    require(mentions(action, "any number"), _("it is a choice"))
    return [f"{opening}: {sequence([as_you(action), counting])}"]


@rule("static", "{as_enters} you may {action} . if you do , {counting}")
def _may_count(_: Context, opening: str, action: str, counting: str) -> list[str]:
    return [f"{opening}: may pay ({as_you(action)}): {counting}"]


@fallback("static", "{as_enters} {statement}")
def _does_on_entering(context: Context, opening: str, sentence: Sentence) -> list[str]:
    misread_if(sentence.kind)
    condition = f"if {sentence.condition}: " * bool(sentence.condition)
    return [f"{opening}: {condition}{body_of(sentence)}"]


@rule("static", "if it's neither day nor night , it becomes day as {self} enters")
def _brings_the_day(_: Context, this: str) -> list[str]:
    return [f"as {this} enters: if not it is day and not it is night: day breaks"]


_OR_BURIED = (
    ". if you do , put {self} onto the battlefield"
    " . if you don't , put it into its owner 's graveyard"
)


@rule("static", f"if {{self}} would enter , {{action}} instead {_OR_BURIED}")
def _at_a_toll(_: Context, this: str, action: str, card: str) -> list[str]:
    toll = as_you(action)
    paying = f"if you can ({toll}): ({toll}; put {card} onto battlefield)"
    return [f"when {this} enters, instead: {paying}, otherwise: put {card} into graveyard"]


@rule("static", f"if {{self}} would enter , you may {{action}} instead {_OR_BURIED}")
def _at_a_price(_: Context, this: str, action: str, card: str) -> list[str]:
    paying = f"if you pay ({as_you(action)}): put {card} onto battlefield"
    return [f"when {this} enters, instead: {paying}, otherwise: put {card} into graveyard"]
