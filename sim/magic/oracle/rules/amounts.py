"""These rules read numbers. Each gives a `count`, which is in brackets unless it is one word."""

import re
from dataclasses import replace

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import constant, fallback, rule, same, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.lexicon import NUMBERS
from sim.magic.oracle.rules.moving import move
from sim.magic.oracle.rules.nouns import BOTH
from sim.magic.oracle.rules.things import THEIR_CHOICE, picked, they
from sim.magic.oracle.writing import bare, times
from sim.messages import _
from sim.notation.writing import outline

for _word, _number in NUMBERS.items():
    constant("number", _word, str(_number))
constant("number", "x", "X")
same("numeral", "{NUMBER}", "{number}")
same("count", "{numeral}")
constant("count", "a|an", "1")
templates("count", {"twice {count}": "(2 x {0})"})


same("count", "{that_many}")
_UNCOUNTED = ("revealed", "chosen")


@rule("that_many", "that many|much")
def _that_many(context: Context) -> str:
    handled = [t for t in context.things if t.verb and t.plural and t.verb not in _UNCOUNTED]
    if handled:
        is_latest = handled[-1].index >= context.before_amount
        require(is_latest, _("{words!r} could mean two things", words="that many"))
        return f"(number of {context.recall(handled, 'that many').ref})"
    several = context.event_count or context.event_total
    if not (context.event_amount or several):
        return _last_amount(context)
    return several or "that many"


def _last_amount(context: Context) -> str:
    if context.removed:
        return context.counters_removed()
    require("".join(context.amounts[-1:]), _("'that many' is not the amount of the event"))
    if context.amounts[-1] != "X":
        context.wants("amount", len(context.amounts) - 1)
    return context.amounts[-1]


@rule("counted", "{others}")
def counted(context: Context, group: Group) -> str:
    misread_if(not group.is_placed and context.next_word == "in")
    require(group.is_placed, _("a card's zone is not said"))
    context.last_counted = replace(group.without(BOTH), plural=True)
    misread_if(group.limits_on_picks)
    return str(context.last_counted.as_last_known)


# A `tally` follows "the number of" or "for each".
templates(
    "tally",
    {
        "{counted}": "(number of {0})",
        "{counter} counter|counters on {reference}": "(number of {0} counters on {1:ref})",
        "opponent|opponents [you have]": "(number of enemy players)",
        "{COUNTER} counter|counters you have": '(number of "{0}" counters on you)',
        "{kind} that died this turn": "(times this turn (a {0} dies))",
        "{kind} that died under your control this turn": "(times this turn (an own {0} dies))",
        "{kind} put into your graveyard from the battlefield this turn": (
            "(times this turn (a {0} owned by you dies))"
        ),
        "card|cards you've drawn this turn": "(times this turn (you draw))",
        "spell|spells cast this turn": "(times this turn (a spell is cast))",
        "card|cards you've discarded this turn": "(times this turn (an own card is discarded))",
        "{kind} you've sacrificed this turn": "(times this turn (an own {0} is sacrificed))",
        "{kind} that entered [the battlefield] under your control this turn": (
            "(times this turn (an own {0} enters))"
        ),
        "{kind} you had enter the battlefield under your control this turn": (
            "(times this turn (an own {0} enters))"
        ),
        "counter|counters on {reference}": "(number of counters on {0:ref})",
        "color|colors in your commander|commanders 's color identity": "(commander colors)",
        "time|times you've cast a commander from the command zone this game": "(commander casts)",
        "creature|creatures in your party": "(party size)",
        "different power|powers among {counted}": "(values of power among {0})",
        "[different] mana value|values among {counted}": "(values of mana value among {0})",
        "differently named {counted}": "(different names among {0})",
        "of {possessor} colors": "(colors among {0:ref})",
        "counter|counters among {counted}": "(number of counters on (all {0}))",
        "{counter} counter|counters among {counted}": "(number of {0} counters on (all {1}))",
        "card|cards you've cycled or discarded this turn": (
            "(times this turn (an own card is discarded))"
        ),
        "{kind} you controlled that died this turn": "(times this turn (an own {0} dies))",
        "color|colors among {counted}": "(colors among {0})",
        "card type|types among {counted}": "(card types among {0})",
        "basic land type|types among {counted}": "(land types among {0})",
        "time|times you've cast your commander from the command zone this game": (
            "(commander casts)"
        ),
    },
)


def earlier_spells(group: Group) -> Group:
    """A permanent's "other spells" leave out the spell that it was."""
    if group.noun == "spell" and "other" in group.adjectives:
        return group.without("other").narrowed("other than this spell")
    return group


@rule("tally", "{others} you've cast this turn")
def _spells_cast(context: Context, kind: Group) -> str:
    misread_if(kind.noun != "spell")
    return f"(times this turn (an own {counted(context, earlier_spells(kind))} is cast))"


@rule("tally", "time|times {reference} was kicked")
def _kicks(context: Context, thing: Thing) -> str:
    require(thing.reference == "this", _("it is another card's kicker"))
    context.needs.add("kicker")
    return '(times paid "kicker")'


same("per", "for each {tally}")
templates("per", {"for each {tally} and [for] each {tally}": "({0} plus {1})"})

same("term", "{numeral}", "the [total] number of {tally}")
templates(
    "term",
    {
        "{possessor} {stat}": "({1} of {0:ref})",
        "the {stat} of {reference}": "({0} of {1:ref})",
        "the greatest|highest {stat} among {counted}": "(highest {0} of {1})",
        "the total {stat} of {counted}": "(total {0} of {1})",
        "the total {stat} of {reference}": "(total {0} of {1:ref})",
        "the amount of mana spent to cast {reference}": "(mana spent on {0:ref})",
        "the|that result": "(the roll)",
        "your speed": '(your rank in "speed")',
        "the life that player lost this turn": "(total this turn (@you loses life))",
        "the [total] amount of life your opponents [have] lost this turn": (
            "(total this turn (enemy players lose life))"
        ),
        "the lowest|least {stat} among {counted}": "(highest {0} of {1} with the lowest {0})",
        "your life total": "(life of you)",
        "your starting life total": "(starting life)",
        "your devotion to {color}": "(devotion to {0})",
        "your devotion to {color} and {color}": "(devotion to {0} and {1})",
        "the amount of life you|you've gained this turn": "(total this turn (you gain life))",
        "the amount of life you|you've lost this turn": "(total this turn (you lose life))",
        "the [total] amount of life lost this way": "(the life lost)",
        "the life lost this way": "(the life lost)",
        "twice {term}": "(2 x {0})",
        "{numeral} times {term}": "({0} x {1})",
        "half {term} , rounded {rounding}": "(half of {0} rounded {1})",
    },
)
templates("rounding", {"up": "up", "down": "down"})
same("amount", "{term}")
rule("amount", "{amount} plus {term}")(lambda _, a, b: f"({bare(a)} plus {bare(b)})")
rule("amount", "{amount} minus {term}")(lambda _, a, b: f"({bare(a)} minus {bare(b)})")


@rule("cards", "{count} [additional] card|cards {per?}")
@rule("life", "{count} life {per?}")
def _so_many(context: Context, count: str, per: str | None) -> str:
    return context.settle(context.spoken(times(count, per)) if per or count == "X" else count)


rule("cards", "{that_many} cards plus {number}")(
    lambda context, count, more: context.settle(f"({count} plus {more})")
)


@rule("cards", "[a number of] cards equal to {amount}")
@rule("life", "life equal to {amount}")
def _equal_to(context: Context, amount: str) -> str:
    return context.settle(context.spoken(amount))


@rule("life", "half {whose} life , rounded {rounding}")
def _half_life(_: Context, player: Thing, rounding: str) -> str:
    return f"(half of life of {player.ref} rounded {rounding})"


@rule("tally", "{NUMBER} life you gained this turn")
def _each_life_gained(_context: Context, count: str) -> str:
    require(count == "1", _("life is counted in larger steps"))
    return "(total this turn (you gain life))"


@rule("term", "the amount of life you gained", "the [amount of] damage dealt", "that|the damage")
@rule("term", "the amount of damage it|~ dealt to that player")
@rule("term", "the amount of damage this creature dealt to that player")
def _of_the_event(context: Context) -> str:
    is_known = context.event_amount or context.event_total
    require(is_known and context.victim is None, _("it is not the amount of the event"))
    return context.event_total or "that much"


@rule("tally", "{NUMBER} life you|they gained|lost", "{NUMBER} damage dealt to them")
def _each_point(context: Context, count: str) -> str:
    require(count == "1", _("life is counted in larger steps"))
    return _of_the_event(context)


@rule("term", "your devotion to that color")
def _devotion_to_chosen(context: Context) -> str:
    context.needs.add("a chosen color")
    return "(devotion to the chosen color)"


@rule("term", "their total {stat}")
def _their_total(context: Context, stat: str) -> str:
    return f"(total {stat} of {context.pronoun('their', plural=True).ref})"


@rule("term", "the {stat} of target {group}")
def _of_a_target(context: Context, stat: str, group: Group) -> str:
    return f"({stat} of {context.picked('target', group).ref})"


fallback("count", "{numeral} times {numeral}")(lambda _, factor, count: f"({factor} x {count})")
templates("count", {"x plus {numeral}": "(X plus {0})", "x minus {numeral}": "(X minus {0})"})
templates("cards", {"another card": "1"})
templates(
    "term",
    {
        "{term} or {term} , whichever is greater": "({0} if ({0} > {1}) else {1})",
        "the difference between {term} and {term}": (
            "(({0} minus {1}) if ({0} > {1}) else ({1} minus {0}))"
        ),
        "the greatest|highest {stat} among {reference}": "(highest {0} of {1:ref})",
        "the life you've lost this turn": "(total this turn (you lose life))",
        "the [amount of] life they lost this turn": "(total this turn (@you loses life))",
        "the damage dealt to your opponents this turn": (
            "(total this turn (enemy players are dealt damage))"
        ),
        "the [amount of] damage [already] dealt to {victim} this turn": (
            "(total this turn ({0:ref} is dealt damage))"
        ),
        "{one_player} 's life total": "(life of {0:ref})",
        "the greatest mana value of a commander you own on the battlefield or in the"
        " command zone": ("(highest mana value of your commander)"),
    },
)
templates(
    "tally",
    {
        "color|colors among {reference}": "(colors among {0:ref})",
        "colors {reference} is": "(colors among {0:ref})",
        "card type|types among {reference}": "(card types among {0:ref})",
        "{counter} counter|counters they have": "(number of {0} counters on @you)",
        "{kind} that left the battlefield under your control this turn": (
            "(times this turn (an own {0} leaves))"
        ),
        "{kind} that was|were put into graveyards from the battlefield this turn": (
            "(times this turn (a {0} dies))"
        ),
        "token|tokens you created this turn": "(total this turn (you create tokens))",
        "time|times you descended this turn": (
            "(times this turn (an own non-token permanent enters graveyard))"
        ),
        "player|players being attacked": "(1 if (there is an attacking creature) else 0)",
        "{kind} in each graveyard": "(number of {0} in graveyard)",
        "counters {reference} had on it": "(number of counters on {0:ref})",
    },
)
rule("cards", "{that_many} cards minus {number}")(
    lambda context, count, fewer: context.settle(f"({count} minus {fewer})")
)
rule("cards", "as many cards as they|you discarded [this way]")(_that_many)


@rule("tally", "card|cards {player} has drawn this turn", "card|cards {player} drew this turn")
def _drawn(_: Context, player: Thing) -> str:
    return f"(times this turn ({player.ref} draws))"


@rule("tally", "card|cards they've drawn this turn")
def _drawn_by_them(context: Context) -> str:
    return _drawn(context, they(context))


@rule("tally", "{others} they've cast this turn")
def _cast_by_them(context: Context, kind: Group) -> str:
    misread_if(kind.noun != "spell")
    return f"(times this turn (a {kind} controlled by {they(context).ref} is cast))"


@rule("tally", "times this ability has resolved this turn")
def _resolutions(context: Context) -> str:
    context.counts_resolutions = True
    return '(times this turn (this is credited with "resolution"))'


@rule("term", "the difference")
def _difference(context: Context) -> str:
    """Reads the gap between the two sides of the condition before it."""
    sign = re.search(" [<>] ", outline(context.premise))
    is_plain = sign and not re.search(" (and|or) |^(not|for some) ", outline(context.premise))
    require(is_plain, _("{words!r} refers to nothing that is modelled", words="the difference"))
    assert sign is not None
    sides = [context.premise[: sign.start()], context.premise[sign.end() :]]
    more, less = sides if ">" in sign[0] else reversed(sides)
    return f"(({more}) minus ({less}))"


@rule("cards", "half their|your library , rounded {rounding}")
def _half_a_library(_: Context, rounding: str) -> str:
    return f"(half of number of @own cards in deck rounded {rounding})"


@rule("cards", "half {count} cards , rounded {rounding}")
@rule("life", "half {count} life , rounded {rounding}")
def _half_of(_: Context, count: str, rounding: str) -> str:
    return f"(half of {count} rounded {rounding})"


@rule("life", "a third of {whose} life , rounded up")
def _third_of_life(_: Context, player: Thing) -> str:
    return f"(life of {player.ref} plus 2 divided by 3)"


@rule("thing", "half the {group} , rounded {rounding}")
def _half_of_the(context: Context, group: Group, rounding: str) -> Thing:
    count = (
        f"(half of number of {counted(context, group.without(THEIR_CHOICE))} rounded {rounding})"
    )
    return picked(context, count, group)


@rule("thing", "a number of {group} equal to {amount}")
def _as_many_as(context: Context, group: Group, amount: str) -> Thing:
    return picked(context, context.settle(amount), group)


@fallback("thing", "a|an {group} {per}")
def _one_per(context: Context, group: Group, count: str) -> Thing:
    misread_if(context.word_before not in ("sacrifice", "sacrifices", "taps", "chooses", "exiles"))
    return picked(context, context.settle(count), group)


@fallback("action", "return {thing} {place} {per}")
def _returned_per(context: Context, card: Thing, place: str, count: str) -> str:
    misread_if(card.quantifier != "1")
    card.quantifier, card.plural = context.settle(count), True
    return move(context, card, place)
