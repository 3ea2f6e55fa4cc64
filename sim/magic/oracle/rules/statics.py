"""These rules read static abilities."""

from dataclasses import replace

from sim.magic.oracle.context import NO_LOSS, Context, Thing, misread_if, require
from sim.magic.oracle.grammar import listed, rule, same, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.lexicon import NUMBERS
from sim.magic.oracle.rules.abilities import in_zone
from sim.magic.oracle.rules.nouns import Qualifier, qualified
from sim.magic.oracle.rules.predicates import Shape
from sim.magic.oracle.rules.predication import Predicate, hold
from sim.magic.oracle.rules.sentences import as_you
from sim.magic.oracle.rules.things import OPPONENTS, PLAYERS
from sim.magic.oracle.writing import mentions, negated, times, with_x
from sim.messages import Message, _


@rule("static_line", "{static} .")
def _line(context: Context, abilities: list[str]) -> list[str]:
    misread_if(context.preludes[0])
    return [in_zone(context, ability) for ability in abilities]


@rule("static_line", "{entering} . {as_enters} {action} .")
def _enters_and_chooses(context: Context, facts: list[str], opening: str, action: str) -> list[str]:
    return facts + _on_entering(context, opening, action)


@rule("static", "{entering} unless a player has {how_many} life")
def _unless_low(_: Context, facts: list[str], bound: str) -> list[str]:
    """Only lands say this, and their players share the one life total that there is."""
    return [f"while not life of you {bound}: {fact}" for fact in facts]


same("static", "{facts}")
rule("facts", "{fact}")(lambda _, fact: [fact])
rule("facts", "{facts} [,] and {fact}")(lambda _, facts, fact: [*facts, fact])


@rule("static", "{as_long_as} , {facts}")
def _while(_: Context, condition: str, facts: list[str]) -> list[str]:
    return [f"while {condition}: {fact}" for fact in facts]


@rule("as_long_as", "as long as {condition}")
def _as_long_as(context: Context, condition: str) -> str:
    context.clause += 1
    return condition


templates(
    "as_long_as",
    {"during your turn": "it is own turn", "during turns other than yours": "it is enemy turn"},
)


@rule("static", "{facts} {as_long_as}", "{facts} {exception_to_fact}")
def _only_while(context: Context, facts: list[str], condition: str) -> list[str]:
    return _while(context, condition, facts)


rule("exception_to_fact", "unless {condition}")(lambda _, condition: negated(condition))
same("exception_to_fact", "if {condition}")


@rule("static", "{premise} {entering}")
def _enters_if(context: Context, condition: str, facts: list[str]) -> list[str]:
    return _while(context, condition, facts)


@rule("static", "{static} , where x is {amount}")
def _where(_context: Context, facts: list[str], amount: str) -> list[str]:
    require(any(mentions(fact, "X") for fact in facts), _("X is not used"))
    return [with_x(fact, amount) for fact in facts]


@rule("fact", "{doer} {predicates}")
def _holds(context: Context, subject: Thing, predicates: list[Predicate]) -> str:
    fact = hold(subject, predicates)
    context.individual = None
    context.clause += 1
    return fact


@rule("fact", "it's {shape} {keeping}")
def _is_also(context: Context, shape: Shape, keeping: tuple[bool, bool]) -> str:
    return hold(context.pronoun("it"), [Predicate(tuple(shape.qualities(*keeping)))])


rule("fact", "{possessor} activated abilities can't be activated")(
    lambda _, thing: f"{thing.selector} has cannot activate abilities"
)

# Entering.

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


# Sizes.


@rule("fact", "{self} 's power and toughness are each equal to {amount}")
def _size(_: Context, this: str, amount: str) -> str:
    return f"{this} has size equal to {amount}".removeprefix("this has ")


templates(
    "fact",
    {
        "{self} 's {stat} is equal to {amount}": "{0} has {1} equal to {2}",
        "its toughness is equal to {amount}": "this has toughness equal to {0}",
    },
)

# Spells.


@rule("cast_spells", "{others} {caster?} {qualifier?}")
def _cast_spells(context: Context, group: Group, side: str | None, more: Qualifier | None) -> str:
    misread_if(group.noun != "spell" or (more and not side))
    group = qualified(context, group, more) if more else group
    return str(replace(group.described(side) if side else group, plural=True))


@rule("cast_spells", "{kind} and {kind} {caster}")
def _two_kinds_of_spells(_: Context, first: Group, second: Group, side: str) -> str:
    misread_if(first.noun != "spell" or second.noun != "spell")
    return str(replace(first, kinds=first.kinds + second.kinds).described(side))


templates("caster", {"you cast": "own", "your opponents cast": "enemy"})
templates("direction", {"less": "-", "more": "+"})


@rule("fact", "[each] {cast_spells} cost|costs {generic} {direction} to cast {per?}")
def _cost_change(_: Context, spells: str, count: str, sign: str, per: str | None) -> str:
    return f"{spells} have cost {sign}{times(count, per)}"


templates(
    "fact",
    {
        "{cast_spells} can't be countered": "{0} have cannot be countered",
        "you may cast {spells} as though they had flash": "own {0} have flash",
        "any player may cast {spells} as though they had flash": "{0} have flash",
        "you may look at the top card of your library any time": "you have sees the top card",
        "play with the top card of your library revealed": "you have sees the top card",
        "you may play lands from the top of your library": (
            "lands among top 1 of own deck have playable"
        ),
        "you may play lands and cast spells from the top of your library": (
            "cards among top 1 of own deck have playable"
        ),
        "your opponents can't cast {spells}": "enemy {0} have cannot be cast",
        "you can't cast {spells}": "own {0} have cannot be cast",
        "you may play lands from your graveyard": "own lands in graveyard have playable",
        "you may play an additional land on each of your turns": "you have land plays +1",
        "you may play {number} additional lands on each of your turns": "you have land plays +{0}",
        "skip your draw step": "you have skips the draw step",
        "skip your upkeep step": "you have skips the upkeep",
        "if a triggered ability of {thing} triggers ,"
        " it|that [ability] triggers an additional time": ("{0:selector} has an extra trigger"),
        "you may pay {mana} rather than pay the mana cost for spells you cast": (
            "own cards in hand or command zone have castable for {0}"
        ),
        "you have no maximum hand size": "you have hand size +1000",
        "you have {player_keyword}": "you have {0}",
        "{all_players} can't gain life": "{0} have cannot gain life",
        "damage can't be prevented": "cards on battlefield or stack have unpreventable damage",
        "all damage is dealt as though its source had wither": (
            "cards on battlefield or stack have wither"
        ),
        "creatures can't attack you [or planeswalkers you control] unless their controller pays"
        " {generic} for each of those creatures": "you have attack tax +{0}",
        "creatures can't attack you [or planeswalkers you control] unless their controller pays"
        " {generic} for each creature they control that's attacking you": (
            "you have attack tax +{0}"
        ),
    },
)
templates("player_keyword", {"hexproof": "hexproof", "shroud": "shroud"})
templates("all_players", {"players": f"{PLAYERS}s", "your opponents": f"{OPPONENTS}s"})


@rule("fact", "you may cast {group} from the top of your library")
def _from_the_top(_: Context, group: Group) -> str:
    misread_if(group.noun != "spell")
    return f"{replace(group, noun='card')} among top 1 of own deck have castable"


def _idle(form: str, reason: Message) -> None:
    def translate(context: Context) -> list[str]:
        context.idle.append(reason)
        return []

    rule("any_line", f"{form} .")(translate)


_idle("~ can be your commander", NO_LOSS)
_idle("a deck can have any number of cards named ~", NO_LOSS)
_idle(f"a deck can have up to {'|'.join(NUMBERS)} cards named ~", NO_LOSS)


@rule("fact", "[each] {granted_spells} has|have {granted}")
def _spells_have(_context: Context, spells: str, granted: list[str]) -> str:
    require(set(granted) <= _SPELL_KEYWORDS, _("a spell cannot be given that"))
    return f"{spells} have {' and '.join(granted)}"


_SPELL_KEYWORDS = {"convoke", "delve", "improvise", "flash", "split second", "(cascade)", "(storm)"}


@rule("granted_spells", "{others} {caster} {qualifier?}")
def _granted_spells(context: Context, group: Group, side: str, more: Qualifier | None) -> str:
    return _cast_spells(context, group, side, more)


@rule("graveyard_spells", "[a|an] {group} from your graveyard")
def _graveyard_spells(_: Context, group: Group) -> str:
    misread_if(group.noun != "spell")
    return str(replace(group.described("own"), noun="card", zone="graveyard", plural=True))


templates(
    "fact",
    {
        "you may cast {graveyard_spells}": "{0} have castable",
        "once during each of your turns , you may cast {graveyard_spells} ."
        " if a spell cast this way would be put into your graveyard , exile it instead": (
            "once a turn: while it is own turn: {0} have castable then exiled"
        ),
        "once during each of your turns , you may cast {graveyard_spells}": (
            "once a turn: while it is own turn: {0} have castable"
        ),
    },
)


@rule(
    "fact",
    "{self} 's power is equal to {amount} and its toughness is equal to that number plus {NUMBER}",
)
def _lopsided(_: Context, this: str, amount: str, more: str) -> str:
    return f"{this} has power equal to {amount} and toughness equal to {amount} plus {more}"


@rule("action", "cast {group} from your graveyard this turn")
def _from_graveyard_this_turn(context: Context, group: Group) -> str:
    misread_if(not group.plural)
    return f"@may (this turn: {_graveyard_spells(context, group)} have castable)"
