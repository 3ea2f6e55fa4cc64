"""These rules read triggered and activated abilities, and the lines of planeswalkers and Sagas."""

import re
from dataclasses import replace

from sim.magic.oracle.context import Context, misread_if, require
from sim.magic.oracle.grammar import constant, listed, rule, same, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.rules.paragraphs import instructions
from sim.magic.oracle.rules.sentences import Sentence, as_you
from sim.magic.oracle.rules.triggers import Trigger
from sim.magic.oracle.writing import mentions
from sim.messages import _
from sim.notation.writing import atom

_OWN_MOVE = re.compile(
    "(this|host) (dies|leaves|enters graveyard|is (discarded|sacrificed|cycled))"
)
"""A trigger on the card's own move. It works before the move, though it names the later zone."""

EVERYWHERE = "deck or hand or graveyard or exile or command zone or stack or battlefield"

same("permanent_line", "{any_line}", "{static_line}")
same("spell_line", "{any_line}")


def in_zone(context: Context, ability: str) -> str:
    return f"in {context.zone}: {ability}" if context.zone else ability


@rule("opening", "{trigger} ,")
def _opening(context: Context, trigger: Trigger) -> Trigger:
    context.clause += 1
    context.before_sentence, context.recalled = context.introduced, set()
    context.before_branch = list(context.things)
    context.event_amount &= not trigger.collective
    return trigger


@rule("any_line", "{opening} {passage} {trigger_limit?}")
def _triggered(
    context: Context, trigger: Trigger, sentences: list[Sentence], limit: str | None
) -> list[str]:
    first, *rest = sentences
    intervening_if = ""
    if first.leads_with_if:
        require(not rest or rest[0].kind != "otherwise", _("its condition has an 'otherwise'"))
        intervening_if, sentences = first.condition, [replace(first, condition=""), *rest]
    effects = instructions(context, sentences)
    letter = context.letter(trigger.turn_player) if trigger.turn_player else ""
    if letter:  # a team shares its turn, and the ability triggers for each of its players
        effects = "when you do: " * mentions(effects, "target") + effects
        if mentions(intervening_if, letter):
            intervening_if, effects = "", f"if {intervening_if}: {effects}"
        effects = f"for each active player: with {letter} = it: {effects}"
    if trigger.is_for_each_unit and not limit:
        require(not mentions(effects, "target"), _("each has targets"))
        effects = f"that many times: {effects}"
    is_mana_ability = "for mana" in str(trigger) and mentions(effects, "add")
    misread_if(is_mana_ability and not mentions(effects, "target"))
    if any(_OWN_MOVE.match(e) for e in trigger.events):
        context.zone = ""
    ability = f"when {trigger}{f', if {intervening_if}' * bool(intervening_if)}: {effects}"
    together = "once for all at a time: " * trigger.collective
    if mentions(ability, "involved"):
        require(not mentions(intervening_if, "involved"), _("it is unclear which one is meant"))
        require(not (limit or "").startswith("once"), _("it is unclear which one is meant"))
        together = "once for them all: "
    return [in_zone(context, (limit or "") + together + ability)]


constant("trigger_limit", "this ability triggers only once each turn .", "once a turn: ")


@rule("any_line", "{opening} {paragraph} do this only once each turn .")
def _done_once(context: Context, trigger: Trigger, sentences: list[Sentence]) -> list[str]:
    first, *rest = sentences
    require(first.optional, _("it is no choice"))
    first = replace(first, steps=(*first.steps, 'mark this "done" this turn'))
    return _triggered(context, trigger, [first, *rest], 'while not this is marked "done": ')


@rule("watched", "when {state} ,")
def _watched(context: Context, condition: str) -> str:
    _opening(context, Trigger(()))
    return condition


@rule("static_line", "{watched} {effects}")
def _as_soon_as(_: Context, condition: str, effects: str) -> list[str]:
    misread_if(effects.startswith("if "))
    return [f"as soon as ({condition}): {effects}"]


@rule("static_line", "{watched} {premise} {effects}")
def _as_soon_as_both(context: Context, state: str, premise: str, effects: str) -> list[str]:
    return _as_soon_as(context, f"({state}) and ({premise})", effects)


@rule("exerting", "you may exert {self} as it attacks .")
def _exerting(context: Context, this: str) -> Trigger:
    return _opening(context, Trigger((f"{context.known(this, 'self').ref} attacks",)))


@rule("static_line", "{exerting} {paragraph}")
def _exert(context: Context, trigger: Trigger, sentences: list[Sentence]) -> list[str]:
    require(sentences[0].kind == "when you do", _("it is unclear who does it"))
    exerting = Sentence(("this skips the next untap",), optional=True)
    return _triggered(context, trigger, [exerting, *sentences], None)


@rule("any_line", "{opening} {premise} {modal}")
def _triggered_modes(context: Context, trigger: Trigger, condition: str, modal: str) -> list[str]:
    return _triggered(context, trigger, [Sentence((modal,), "", condition, True)], None)


# Costs.

same("cost", "{mana}")


@rule("cost", "{payment}")
def _cost(context: Context, action: str) -> str:
    require(not mentions(action, "target") and not context.preludes[0], _("a cost has a target"))
    misread_if(mentions(action, "roll|pay the mana cost of [A-Z?]"))
    context.clause += 1
    return atom(as_you(action))


@rule("cost", "{action} and {action}")
def _two_costs(context: Context, first: str, second: str) -> str:
    return f"{_cost(context, first)}, {_cost(context, second)}"


@rule("cost", "reveal {self} from your hand")
def _shown(context: Context, this: str) -> str:
    context.zone = "hand"
    return f"reveal {context.known(this, 'self').ref}"


@rule("cost", "remove {number} {counter?} counters from among {counted}")
def _from_among(_: Context, count: str, kind: str | None, cards: str) -> str:
    counters, one = (f"{kind} counters", f"1 {kind}") if kind else ("counters", "any one")
    enough = f"(if number of {counters} on (all {cards}) >= {count}: do nothing)"
    return f"{enough}, ({count} times: remove {one} counter from 1 {cards})"


listed("costs", "cost", ",")


@rule("activation", "{costs} :")
def _activation(context: Context, costs: list[str]) -> str:
    context.before_sentence, context.recalled = context.introduced, set()
    context.before_branch = list(context.things)
    return ", ".join(costs)


@rule("any_line", "{activation} {effects} {limits?}")
def _activated(context: Context, costs: str, effects: str, limits: list[str] | None) -> list[str]:
    if any(_UNUSED in limit for limit in limits or []):
        costs += ', mark this "used"'
    return [in_zone(context, " ".join([*map(str.strip, limits or []), f"{costs}: {effects}"]))]


@rule("any_line", "{activation} add {mana} or one mana of the chosen color .")
def _two_ways(context: Context, costs: str, mana: str) -> list[str]:
    context.needs.add("a chosen color")
    return [f"{costs}: add {mana}", f"{costs}: add 1 mana of the chosen color"]


_UNUSED = 'while not this is marked "used":'
templates(
    "timing",
    {
        "once": _UNUSED,
        "as a sorcery": "as a sorcery:",
        "once each turn": "once a turn:",
        "twice each turn": "2 times a turn:",
        "{period}": "while {0}:",
        "if {condition}": "while {0}:",
    },
)
listed("timings", "timing", "and only", ", only", ", and only")
templates(
    "limit",
    {
        "this ability costs {generic} {less_or_more} to activate {per} .": (
            "costing ({0} x {2}) {1}:"
        ),
        "activate no more than {repeats} each turn .": "{0} times a turn:",
        "this ability costs {generic} less to activate during your turn .": (
            "costing ({0} if (it is own turn) else 0) less:"
        ),
        "this ability costs {generic} less to activate if {condition} .": (
            "costing ({0} if ({1}) else 0) less:"
        ),
    },
)
templates("less_or_more", {"less": "less", "more": "more"})
rule("limit", "activate only {timings} .")(lambda _, timings: " ".join(timings) + " ")
listed("limits", "limit", "")
listed("payees", "payee", "or", "or to", "and", ", or", ",")
same("payee", "cast [a|an] {spells}")
templates(
    "payee",
    {
        "cast [a|an] {spells} or [a|an] {spells}": "({0} or {1})",
        "cast [a|an] {spells} {cast_origin}": "{0} {1}",
        "cast your commander": "own commander spells",
    },
)


@rule("limit", "this ability costs {generic} less to activate , where x is {amount} .")
def _cheaper_by_x(_context: Context, count: str, amount: str) -> str:
    require(count == "X", _("X is not used"))
    return f"costing {amount} less:"


constant(
    "limit",
    "this mana can't be spent to cast [a] nonartifact spell|spells .",
    "only for (artifact spells or cards in battlefield or hand or graveyard or players): ",
)


@rule("spells", "{group}")
def spells(_: Context, group: Group) -> str:
    misread_if("that paid" in str(group))
    misread_if(group.noun != "spell")
    return str(replace(group, plural=True))


@rule("payee", "activate [an] ability|abilities of [a|an] {kind} {of_chosen?}")
def _sources(_: Context, kind: Group, chosen: str | None) -> str:
    return str(replace(kind.described(chosen) if chosen else kind, plural=True))


same("of_chosen", "of {chosen}")


@rule("limit", "spend this mana only to {payees} .")
def _only_for(_: Context, payees: list[str]) -> str:
    return f"only for {payees[0] if len(payees) == 1 else '(' + ' or '.join(payees) + ')'}: "


@rule("limit", "spend this mana only to {payees} , and that spell can't be countered .")
def _only_for_good(context: Context, payees: list[str]) -> str:
    return _only_for(context, payees) + _PAYS_FOR.format("spells", _UNCOUNTERABLE)


_PAYS_FOR = "when its mana pays for {} ({}): "
_UNCOUNTERABLE = "that card gains cannot be countered from now on"


@rule("limit", "when that mana is spent to cast a|an {spells} , {action} .")
def _mana_rider(_: Context, payees: str, action: str) -> str:
    return f"when its mana pays for {payees} ({as_you(action)}): "


constant(
    "limit",
    "if you spend this mana to cast your commander , it enters with a number of additional"
    " + NUMBER / + NUMBER counters on it equal to the number of times it's been cast from the"
    " command zone this game .",
    "when its mana pays for own commander spells"
    " (that card will enter with (commander casts) +1/+1 counters): ",
)

# Planeswalkers and Sagas.

templates("loyalty", {"{sign} {numeral}": "{0}{1}", "{NUMBER}": "+{0}"})
rule("static_line", "{loyalty} : {effects}")(lambda _, cost, does: [f"loyalty {cost}: {does}"])
templates("chapter", {"i": "1", "ii": "2", "iii": "3", "iv": "4", "v": "5", "vi": "6"})
listed("chapters", "chapter", ",")


@rule("static_line", "{chapters} — {effects}")
def _chapter(_: Context, chapters: list[str], effects: str) -> list[str]:
    return [f"chapter {', '.join(chapters)}: {effects}"]


@rule("static_line", "boast — {activation} {effects}")
def _boast(_: Context, costs: str, effects: str) -> list[str]:
    return [f"boast - once a turn: while this turn (this attacks): {costs}: {effects}"]


@rule("static_line", "exhaust — {activation} {effects}")
def _exhaust(_: Context, costs: str, effects: str) -> list[str]:
    """The costs tell a card's exhaust abilities apart."""
    mark = '"exhaust ' + costs.replace('"', "") + '"'
    return [f"exhaust - while not this is marked {mark}: {costs}, mark this {mark}: {effects}"]


@rule("any_line", "forecast — {activation} {effects}")
def _forecast(_: Context, costs: str, effects: str) -> list[str]:
    when = "once a turn: while it is own turn and it is the upkeep"
    return [f"in hand: {when}: {costs}: {effects}"]
