"""These rules read what the grid's cards say of mana, prices and spells."""

from dataclasses import replace

from sim.games.grid.spec import GridCardSpec
from sim.messages import _
from sim.notation.english.context import CARD, Context, Group, Noun, Thing, reject_if
from sim.notation.english.rules.abilities import Meaning
from sim.notation.english.rules.actions import Place, actions, move
from sim.notation.english.rules.amounts import times
from sim.notation.english.rules.conditions import history
from sim.notation.english.rules.groups import Qualifier
from sim.notation.english.rules.qualities import Predicate, Quality, hold
from sim.notation.english.rules.sentences import Sentence, flow
from sim.notation.english.rules.triggers import Happening, done_to, happens_to_this
from sim.notation.translation import RuleSet
from sim.notation.writing import Steps, atom, in_a_row

RULES = RuleSet()
rule, same, spellings, templates = RULES.rule, RULES.same, RULES.spellings, RULES.templates


def card_of(context: Context) -> GridCardSpec:
    assert isinstance(context.card, GridCardSpec)
    return context.card


# Mana.

templates("mana", {"{count} [additional|extra] mana": "{0} mana"})
templates("mana", {"{count} [additional|extra] {color} [mana]": "{0} {1} mana"})
templates("mana", {"{count} [additional|extra] mana of any [one] color": "{0} mana of any color"})
RULES += actions({"add|gain|get|produce {mana} [this turn]": "gain {0}"})
RULES += actions({"add|gain {mana} [and] {mana}": "(gain {0}; gain {1})"})
rule("action", "add|gain {count} {color?} mana {per}")(
    lambda _, count, color, per: (
        " ".join(filter(None, ["gain", times(count, per), color, "mana"])),
    )
)


@rule("mana_price", "{NUMBER} {color?} [mana]", "( {NUMBER} {color?} )")
def _mana_price(context: Context, count: str, color: str | None) -> str:
    reject_if(color not in (None, card_of(context).color), _("a cost takes the card's own colour."))
    return count


rule("mana_price", "{mana_price} {NUMBER} {color} mana")(
    lambda t, first, count, color: str(int(first) + int(_mana_price(t, count, color)))
)
rule("action", "pay|pays|spend {mana_price}")(
    lambda context, count: (f"pay {count} mana{' of any color' * bool(context.actor)}",)
)
RULES += actions(
    {
        "add|gain [one|a] {color} or [one|a] {color} [mana]": (
            "either (gain 1 {0} mana) or (gain 1 {1} mana)"
        )
    }
)
spellings("tapping", "", "taps|tap for", "produces|gives|makes|provides")
spellings("tapping", "", "can|may [also] [be] tap|tapped for", "can|may produce")
templates(
    "land_mana",
    {
        "{numeral} [mana]": "taps for {0} mana",
        "[one mana of] any color [of mana]": "taps for any color",
        "[one] {color} or [one] {color} [mana]": "also taps for {0} or {1}",
    },
)
rule("land_mana", "{numeral} {color} [mana]")(
    lambda t, n, color: f"taps for {_mana_price(t, n, color)} mana"
)
rule("land_mana", "one|an additional|extra mana", "one more mana")(lambda _: "taps for 2 mana")
rule("facts", "{self?} {tapping} {land_mana} [instead of one]")(
    lambda _, _this, _verb, what: [what]
)

# Costs.

_SPELLS = ("spell", "chant", "ritual")
templates("less_or_more", {"less": "-", "more": "+"})
spellings("paid_for", "cost", "to summon|activate|play|cast")
spellings("paid_for", "set cost", "to set")


@rule("restriction", "cost|costs {NUMBER} [mana] {less_or_more} [mana] {paid_for?} {per?}")
def _costs(
    context: Context, count: str, sign: str, stat: str | None, per: str | None
) -> list[Quality]:
    """A spell's own cost is paid where it was set, or in hand."""
    is_of_spells = any(map(_is_a_spell, context.things[-1:]))
    zone = "hand or battlefield" if is_of_spells and stat != "set cost" else "hand"
    return [Quality(f"{stat or 'cost'} {sign}{times(count, per)}", zone=zone)]


spellings(
    "restriction",
    [Quality("set cost -100", zone="hand")],
    "cost|costs nothing to set",
    "is|are free to set",
    "can|may be set for free",
    "has|have no set cost",
)


@rule("restriction", "cost|costs {NUMBER} to set")
def _costs_to_set(_: Context, count: str) -> list[Quality]:
    reject_if(count != "0")
    return [Quality("set cost -100", zone="hand")]


spellings(
    "restriction",
    [Quality("needs no setting", zone="hand")],
    (
        "can|may be cast|played|activated|used [directly|straight] from"
        " [your] hand [without setting|being] [set|it]"
    ),
    "do|does not need|have to be set",
    "need|needs not be set",
)
spellings("facts", ["enters tapped"], "{self?} is set|summoned|placed tapped")
rule(
    "facts",
    "you may|can cast|play|activate|use {self} [directly] from your hand [without setting it]",
)(lambda t, this: hold(t, t.known(this), [Predicate((Quality("needs no setting", zone="hand"),))]))
rule("facts", "setting [a] spell|spells costs [you] {NUMBER} [mana] {less_or_more}")(
    lambda _, count, sign: [f"own spells in hand have set cost {sign}{count}"]
)
rule("facts", "{side} set cost is {changed}")(
    lambda _, side, change: [f"{side} spells in hand have set cost {change}"]
)


@rule("facts", "{picked} cost|costs {holder} {NUMBER} [mana] {less_or_more} {paid_for?}")
def _costs_a_player(
    context: Context, cards: Thing, whose: str, count: str, sign: str, stat: str | None
) -> list[str]:
    cards.group = cards.group.on_side(context.side(whose))
    return hold(context, cards, [Predicate(tuple(_costs(context, count, sign, stat, None)))])


rule("facts", "{picked} cost|costs {NUMBER} [mana] {less_or_more} for {holder} {paid_for?}")(
    lambda t, cards, count, sign, whose, stat: _costs_a_player(t, cards, whose, count, sign, stat)
)
templates("being_played", {"each|every turn": "enter chain"})
rule("qualifier", "you summon|set|activate|play|cast")(lambda t: Qualifier(side=t.side("you")))
rule("qualifier", "your|the opponent summons|sets|activates|plays|casts")(
    lambda context: Qualifier(side=context.side("opponent"))
)
rule("qualifier", "that cost|costs {bound}", "costing {bound}")(
    lambda _, bound: Qualifier(f"with cost {bound}", is_open=bound.endswith(")"))
)
spellings("more_lands", "1", "an|one additional|extra|more land", "a second land", "another land")
templates("more_lands", {"{numeral} additional|extra|more lands": "{0}"})
rule("occurrence", "you may|can set|play {more_lands} this turn")(
    lambda _, count: (f"you gain extra lands +{count} this turn",)
)
rule("facts", "you may|can set|play {more_lands} each|per|a|every turn")(
    lambda _, count: [f"you have extra lands +{count}"]
)
rule("facts", "you may|can set|play {more_lands} on each of your turns")(
    lambda _, count: [f"you have extra lands +{count}"]
)
spellings("empty_square", "", "on|onto|to|in a|an|any [empty|free] square|land [you control]")
spellings("empty_square", "", "on|onto one of your [empty|free] squares|lands")
spellings("empty_square", "", "on|onto|to a|an|any empty|free square|land on|of your field")
spellings("empty_square", "", "on|onto|to [your] empty|free squares|lands [you control]")
spellings("empty_square", "", "on|onto|to a|an|any empty|free square with a land [on your field]")
spellings("empty_square", "", "on {a_square} without a land", "on {a_square} that has no land")
spellings("a_square", "", "one of your squares", "a square")
spellings("place", Place("onto battlefield"), "{empty_square}")
spellings(
    "place", Place("onto battlefield tapped"), "{empty_square} [,] tapped", "tapped {empty_square}"
)
spellings(
    "for_free", "", "for free", "without paying its|their|the [mana|set] cost|costs", "at no cost"
)


@rule(
    "action", "summon|set {things} [face - down] [face down] {empty_square?} {tapped?} {for_free?}"
)
def _summon(
    context: Context, things: list[Thing], _where: str | None, tapped: str | None, free: str | None
) -> Steps:
    if all(_is_a_spell(thing.settled()) for thing in things):
        return _set_spells(context, things, free)
    for thing in things:
        meant = thing.settled()
        reject_if(not (meant.is_gone or meant.group.zone))
        is_paid_for = meant.group.zone == "hand" and "land" not in str(meant.group)
        reject_if(is_paid_for and free is None, _("it does not say who pays. Add 'for free'."))
    return move(context, things, Place(f"onto battlefield{tapped or ''}"))


def _is_a_spell(thing: Thing) -> bool:
    return all(noun.singular in _SPELLS for noun in thing.group.nouns)


def _set_spells(context: Context, things: list[Thing], free: str | None) -> Steps:
    reject_if(not all(thing.reference or thing.settled().group.zone for thing in things))
    is_paid_for = any(thing.settled().group.zone == "hand" for thing in things)
    reject_if(is_paid_for and free is None, _("it does not say who pays. Add 'for free'."))
    for thing in things:
        thing.group = thing.group.on_side("own")
    return tuple(f"set {context.selection(thing, on_field=False)} for free" for thing in things)


spellings("tapped", " tapped", "[,] tapped")
rule("action", "{sought} {and_then} set|summon {found} {tapped?}")(
    lambda context, thing, _and, _it, tapped: (
        *_summon(context, [thing], None, tapped, ""),
        "shuffle",
    )
)
templates("adjective", {"basic": "basic"})

# Activated abilities.

spellings("price", ("tap",), "tap", "( tap )")
rule("price", "{mana_price}")(lambda _, count: (f"{count} mana",))


@rule("price", "{action}")
def _price(context: Context, steps: Steps) -> Steps:
    reject_if(context.choices and not context.named)
    chosen = context.end_clause(*steps)
    return ("tap",) if chosen == ("tap this",) else (atom(in_a_row(chosen)),)


RULES.listed("prices", "price", ",|+|and")


@rule("ability", "{prices} : {sentences}")
def _activated(context: Context, prices: list[Steps], sentences: list[Sentence]) -> Meaning:
    reject_if(context.is_spell and not context.zone)
    price = ", ".join(step for steps in prices for step in steps)
    return Meaning((f"{price}: {in_a_row(flow(sentences))}",), ends_in_effects=True)


rule("ability", "[you] [may|can] {prices} to {sentences}")(_activated)


@rule("ability", "{once} [during|on|in your turn] ,|: {sentences}")
def _once_a_turn(context: Context, limit: str, sentences: list[Sentence]) -> Meaning:
    """Reads "once per turn, you may pay 1 to draw a card" as an ability to use."""
    first, *rest = sentences
    reject_if(any(step.startswith("pay (") for step in first.steps))  # a price, read as one
    steps = flow([replace(first, optional=False), *rest])
    return Meaning((f"{limit}0 mana: {in_a_row(steps)}",), ends_in_effects=True)


# Spells.

_LASTING = Meaning(fields=(("lasting", True),))
spellings("lasting_word", "", "[this is] [a] lasting|continuous spell|chant|ritual")
spellings("lasting_word", "", "lasting|continuous|permanent|persistent|ongoing|stays")
spellings(
    "lasting_word",
    "",
    "{self?} stays|remains in play",
    "{self?} stays|remains on the|its field|battlefield|square",
)


@rule("ability", "{lasting_word}")
@rule("lasts", "{lasting_word} :|-")
def _lasts(context: Context, _word: str) -> Meaning:
    context.is_spell = False
    return _LASTING


rule("ability", "{lasts} {ability}")(lambda _, lasting, meaning: lasting + meaning)


@rule("event", "{holder} activate|activates|cast|casts|use|uses {thing}")
def _activates(context: Context, whose: str, thing: Thing) -> object:
    """A lasting spell's own abilities work once it has arrived."""
    is_this = thing.reference == "this"
    reject_if(is_this and context.is_spell)
    return done_to(context, whose, Happening("@ enters" if is_this else "@ enters chain"), thing)


@rule("event", "{holder} set|sets {thing}")
def _set(context: Context, whose: str, thing: Thing) -> object:
    reject_if(thing.reference != "this" and "land" not in str(thing.group))
    return done_to(context, whose, Happening("@ enters"), thing)


@rule("event", "{holder} play|plays {thing}")
def _plays(context: Context, whose: str, thing: Thing) -> object:
    """To play a spell is to activate it."""
    is_spell = _is_a_spell(thing) or (
        thing.reference == "this" and card_of(context).type in _SPELLS
    )
    if is_spell:
        return _activates(context, whose, thing)
    reject_if(
        thing.reference != "this" and CARD in thing.group.nouns and not thing.group.adjectives
    )
    return done_to(context, whose, Happening("@ enters"), thing)


@rule("happening", "is|are set")
def _is_set(context: Context) -> Happening:
    reject_if(card_of(context).type != "land" and "land" not in str(context.things[-1].group))
    return Happening("@ enters")


rule("happening", "is|are set on {side} field")(lambda t, side: replace(_is_set(t), side=side))


@rule("happening", "is|are activated|cast")
def _is_activated(context: Context) -> Happening:
    is_this = context.things[-1].reference == "this"
    reject_if(is_this and context.is_spell)
    return Happening("@ enters" if is_this else "@ enters chain")


@rule("trigger", "when activated")
def _when_activated(context: Context) -> object:
    reject_if(context.is_spell)
    return happens_to_this(context, Happening("@ enters"))


@rule("ability", "when you activate|cast|use|play this [spell|card] ,|: {sentences}")
@rule("ability", "when [this] [spell|card] [is] activated ,|: {sentences}")
def _on_use(context: Context, sentences: list[Sentence]) -> Meaning:
    reject_if(not context.is_spell)
    return Meaning(instructions=flow(sentences), ends_in_effects=True)


rule("test", "you [have] activated|cast {some} this turn")(
    lambda _, s: history("enters chain", s, "own")
)
templates("test", {"{reference} [has] moved this turn": "this turn ({0} moves)"})
templates("test", {"{reference} did|has not move|moved this turn": "not this turn ({0} moves)"})
spellings("in_chain", "", "[as it is] being summoned|activated|cast", "as it is summoned|activated")


@rule("action", "counter|cancel|negate {thing} {in_chain?}")
@rule("action", "counter|cancel|negate the summon|summoning|activation of {thing} {in_chain?}")
def _cancel(context: Context, thing: Thing, _being: str | None) -> Steps:
    if not (thing.reference or thing.rivals):
        thing.group = replace(thing.group, zone="chain")
    return move(context, [thing], Place("into graveyard"))


@rule("action", "counter|cancel|negate a|an|the|target|that {side?} {announcement}")
def _cancel_the_play(context: Context, side: str | None, noun: str) -> Steps:
    if any(thing.reference == "W" for thing in context.things):
        return ("put W into graveyard",)
    group = Group((Noun(noun, f"{noun}s"),), False, side or "", zone="chain")
    return move(context, [context.picked("one", group)], Place("into graveyard"))


templates("announcement", {"summon|summoning": "unit", "[spell] activation": "spell"})
spellings("closed", "", "no unit|units can be summoned", "units cannot be summoned")
spellings(
    "facts", ["no unit arrives here"], "{closed} on|onto|to this square|land", "{closed} here"
)
