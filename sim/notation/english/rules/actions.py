"""These rules read what a player does, such as "draw two cards". Each gives `Steps`."""

from dataclasses import dataclass, replace

from sim.messages import _
from sim.notation.english.context import CARD, HOW_MANY, Context, Group, Thing, reject_if
from sim.notation.english.rules.groups import Qualifier
from sim.notation.english.rules.qualities import Change, Predicate, Quality, dealing, happen
from sim.notation.english.rules.things import check_list, some_of, them
from sim.notation.translation import RuleSet, check_template, fill
from sim.notation.writing import Steps

RULES = RuleSet()
rule, same, spellings, templates = RULES.rule, RULES.same, RULES.spellings, RULES.templates

_EITHER_CARD = _("'it' could be either card. Write 'this', or 'that' and a noun.")


class Direct(str):
    """This step names the player who does it, and so needs no `does:` before it."""


def actions(forms: dict[str, str]) -> RuleSet:
    """Returns rules for actions that are each one template."""
    rules = RuleSet()
    for form, template in forms.items():
        check_template(form, template)
        rules.rule("action", form)(lambda _, *slots, text=template: (fill(text, *slots),))
    return rules


def verb(template: str, removes: bool = False) -> object:
    """Returns the translation of a verb that acts on each of some cards on the battlefield."""

    def translate(context: Context, things: list[Thing], *slots: str) -> Steps:
        check_list(things)
        steps = []
        for thing in things:
            reject_if(removes and thing.is_unnumbered, HOW_MANY)
            if context.actor and not thing.reference and not thing.group.side:
                thing.group = thing.group.on_side("own")
            steps.append(template.format(context.selection(thing), *slots))
            thing.settled(True).is_gone |= removes
            context.verb = template.split()[0]
        return tuple(steps)

    return translate


def verbs(forms: dict[str, str], removes: bool = False) -> RuleSet:
    rules = RuleSet()
    for form, template in forms.items():
        rules.rule("action", form)(verb(template, removes))  # type: ignore[type-var]
    return rules


RULES += verbs({"destroy|destroys|kill {things}": "destroy {}"}, removes=True)
RULES += verbs({"tap|taps {things}": "tap {}"})
RULES += actions({"do nothing": "do nothing", "shuffle|shuffles [your|their deck]": "shuffle"})
RULES += actions({"win|wins the game": "win the game", "lose|loses the game": "lose the game"})


@rule("action", "untap|untaps {things}")
def _untap(context: Context, things: list[Thing]) -> Steps:
    reject_if(things[0].has_two_meanings(), _EITHER_CARD)
    check_list(things)
    return tuple(f"untap {context.selection(thing)}" for thing in things)


def _by_actor(context: Context, verb: str, count: str, unit: str = "") -> Steps:
    if context.actor and count.isdigit():
        return (Direct(f"{context.actor} {verb}s {count}{unit}"),)
    return (f"{verb} {count}{unit}",)


def _of_unnamed_cards(context: Context, verb: str, count: str) -> Steps:
    """Writes a draw, a discard or a mill. Only the cards that were put can be spoken of again."""
    cards = Thing(context, "", "", Group((CARD,), None), count != "1", is_gone=True, has_moved=True)
    cards.is_discarded = verb == "discard"
    context.introduce(cards)
    context.handled, context.verb = None if verb == "draw" else cards, "put"
    return _by_actor(context, verb, count)


rule("action", "gain|gains {life}")(
    lambda context, count: _by_actor(context, "gain", count, " life")
)
rule("action", "lose|loses {life}")(
    lambda context, count: _by_actor(context, "lose", count, " life")
)
rule("action", "take|takes {count} damage")(
    lambda t, count: (Direct(f"deal {count} damage to {t.actor or 'you'}"),)
)
RULES += actions({"pay|pays {life}": "pay {0} life"})
for _verb in ("draw", "discard", "mill"):
    rule("action", f"{_verb}|{_verb}s {{cards}}")(
        lambda context, count, verb=_verb: _of_unnamed_cards(context, verb, count)
    )
rule("action", "draw|draws [cards] until you|they have {numeral} [cards] [in hand]")(
    lambda t, size: _of_unnamed_cards(t, "draw", f"({size} minus (number of own cards in hand))")
)
rule("action", "take|takes damage equal to {amount}")(
    lambda t, count: (Direct(f"deal {count} damage to {t.actor or 'you'}"),)
)
rule("action", "deal {blows}")(lambda context, blows: dealing(context, "this", blows))


@rule("action", "discard|discards {count} at random")
def _discard_at_random(context: Context, count: str) -> Steps:
    context.handled = None
    return (f"discard {count} at random",)


@rule("action", "discard|discards {thing}")
def _discard(context: Context, thing: Thing) -> Steps:
    is_plain = replace(thing.group, plural=None) == Group((CARD,), None)
    reject_if(is_plain and (thing.quantifier.isdigit() or thing.quantifier == "one"))
    if thing.reference == "this":
        context.zone = "hand"
    elif not (thing.reference or thing.rivals):
        thing.group = replace(thing.group, side=thing.group.side or "own", zone="hand")
        thing.is_discarded = True
    return move(context, [thing], Place("into graveyard"))


@rule("action", "sacrifice|sacrifices {things}")
def _sacrifice(context: Context, things: list[Thing]) -> Steps:
    for thing in things:
        thing.group = thing.group.on_side("own")
    return move(context, things, Place("into graveyard"))


# Moves.


@dataclass(frozen=True)
class Place:
    words: str
    side: str = ""
    """Whose zone the text says that it is. A card always goes to its owner's."""


spellings("owners", "", "its|their owner|owners 's", "the owner 's", "owner 's", "its|the|their")
same("owners", "{side} [own]")


def place(form: str, words: str) -> RuleSet:
    """Returns the rule for a place whose form has one slot, for whose zone it is."""
    rules = RuleSet()
    rules.rule("place", form)(lambda _, side, *_idioms: Place(words, side or ""))
    return rules


RULES += place("to|into|in {owners?} hand|hands", "into hand")
RULES += place("to|into|in {owners?} graveyard", "into graveyard")
RULES += place("on|onto|to [the] top of {owners?} deck|decks", "on top of deck")
RULES += place("on|to|at [the] bottom of {owners?} deck|decks", "under deck")
RULES += place("under {owners?} deck", "under deck")
RULES += place("to|onto|on {owners?} battlefield|field", "onto battlefield")
RULES += place("to|onto|on {owners?} battlefield|field [,] tapped", "onto battlefield tapped")
spellings("place", Place("on top of deck"), "on top")
spellings("place", Place("under deck"), "on|to|at the bottom")
spellings("place", Place("onto battlefield"), "into play")
spellings("place", Place("onto battlefield tapped"), "into play tapped")
same("destination", "[back] {place}")
spellings("destination", Place("on top of deck"), "back")
rule("destination", "[back] {place} in any order")(
    lambda _, to: replace(to, words=f"{to.words} in any order")
)
spellings("destination", Place("on top of deck in any order"), "back in any order")


@rule("action", "return|returns|put|puts|send|sends|add|adds|place|places {things} {destination}")
def move(context: Context, things: list[Thing], to: Place) -> Steps:
    check_list(things)
    steps = []
    for thing in things:
        reject_if(thing.is_unnumbered, HOW_MANY)
        meant = thing.settled()
        reject_if(len(thing.rivals) > 1 and meant.is_discarded, _EITHER_CARD)
        if not (thing.reference or thing.rivals or thing.group.side):
            is_taken = meant.group.zone and to.words.startswith("onto ")
            is_known = any(words.startswith("among ") for words in meant.group.qualifiers)
            if not is_known:
                thing.group = thing.group.on_side(
                    to.side or "own" * bool(is_taken or context.actor)
                )
        reject_if(
            to.side and meant.group.side not in ("", to.side),
            _("a card always goes to a zone of its owner's."),
        )
        steps.append(f"put {context.selection(thing, on_field=False)} {to.words}")
        meant.has_moved, meant.is_gone = True, not to.words.startswith("onto ")
        context.verb = "put"
    return tuple(steps)


@rule("action", "return|put|add {picked} {destination} from {whose_zone}")
def _move_from(context: Context, thing: Thing, to: Place, zone: Qualifier) -> Steps:
    reject_if(thing.group.zone)
    thing.group = replace(thing.group.on_side(zone.side), zone=zone.zone)
    return move(context, [thing], to)


rule("action", "bounce {things}")(lambda t, things: move(t, things, Place("into hand")))
rule("action", "shuffle|shuffles {things} [back] into {owners?} deck")(
    lambda context, things, side: (
        *move(context, things, Place("on top of deck", side or "")),
        "(controller of it does: shuffle)",
    )
)
rule("action", "put|return {things} on [the] top or [on] [the] bottom [of your|the deck]")(
    lambda t, things: (
        f"either (put {things[0].ref} on top of deck) or (put {things[0].ref} under deck)",
    )
)
rule("looked_at", "{quantifier}")(lambda context, count: [some_of(context, count, them(context))])
rule("action", "put|add|return {looked_at} {destination}")(move)
same("also_moved", "{things}", "{looked_at}")
rule("further_move", "{also_moved} {destination}")(move)


@rule("action", "{action} [,] and {further_move}", "{action} , {further_move}")
def _two_moves(_: Context, first: Steps, second: Steps) -> Steps:
    reject_if(not first or not first[-1].startswith("put "))
    return (*first, *second)


# Hidden cards.


def _show(context: Context, word: str, thing: Thing) -> Steps:
    if thing.quantifier != "top" or thing.rivals:
        return (f"{word} {context.selection(thing, on_field=False)}",)
    if thing not in context.choices:
        return (f"{word} {thing.reference}",)
    context.choices.remove(thing)
    return f"{word} {thing.reference}", f"choose them as {thing.ref}:"


rule("action", "look|looks at {thing}")(lambda context, thing: _show(context, "look at", thing))
rule("action", "reveal|reveals {thing}")(lambda context, thing: _show(context, "reveal", thing))


@rule("sought", "search|searches {deck} for {picked}")
def _sought(_: Context, side: str, thing: Thing) -> Thing:
    thing.group = replace(thing.group.on_side(side), zone="deck")
    return thing


spellings("and_then", "", "[,] and [then]", ",|.|; [then]", "then")
spellings("found", "", "it|them", "that|those card|cards")
spellings("shown", True, "{and_then} reveal|reveals {found}")


@rule("action", "{sought} {shown?} {and_then} put|puts|add|adds|place|set {found} {destination}")
def search(
    context: Context, thing: Thing, shown: bool | None, _and: str, _it: str, to: Place
) -> Steps:
    reject_if("deck" in to.words, _("the shuffle would lose the card. Put it somewhere else."))
    reveal = ("reveal it",) if shown and to.words == "into hand" else ()
    return (*move(context, [thing], to), *reveal, "shuffle")


# Qualities, as something done.

rule("gift", "{having} {duration?}")(lambda _, has, until: [Predicate(tuple(has), until or "")])
rule("action", "give|gives {thing} {gift}")(happen)
rule("action", "give|gives {having} to {thing} {duration?}")(
    lambda t, has, thing, until: happen(t, thing, [Predicate(tuple(has), until or "")])
)


@rule("action", "set {possessor} {stat} to {amount} {duration?}")
@rule("occurrence", "{possessor} {stat} becomes {amount} {duration?}")
def _set_to(context: Context, thing: Thing, stat: str, count: str, until: str | None) -> Steps:
    return happen(context, thing, [Predicate((Quality(f"{stat} set to {count}"),), until or "")])


spellings("shift", "+", "increases by", "is increased|raised by")
spellings("shift", "-", "decreases by", "is decreased|reduced|lowered by")


@rule("occurrence", "{possessor} {stat} {shift} {count} {per?} {duration}")
def _shifted(
    context: Context, thing: Thing, stat: str, sign: str, count: str, per: str | None, until: str
) -> Steps:
    return happen(context, thing, [Predicate((Change(stat, sign, count).quality(per),), until)])


@rule("action", "double {possessor} {stat} {duration?}")
@rule("occurrence", "{possessor} {stat} is doubled {duration?}")
def _double(context: Context, thing: Thing, stat: str, until: str | None) -> Steps:
    more = Change(stat, "+", f"({stat} of {thing.settled(True, True).ref})").quality(None)
    return happen(context, thing, [Predicate((more,), until or "")])


@rule("action", "choose|chooses|pick|picks|select|selects|target {thing}")
def _choose(context: Context, thing: Thing) -> Steps:
    reject_if(thing.reference or thing.rivals or (thing.is_bare and context.first_word == "target"))
    if context.shown and not (context.actor or thing.group.zone or thing.group.side):
        thing.group = replace(thing.group, side=context.shown.side, zone=context.shown.zone)
    context.name(thing)
    return ()


rule("action", "discard|discards [cards] [down] until you|they have {numeral} [cards] [in hand]")(
    lambda t, size: _of_unnamed_cards(t, "discard", f"((number of own cards in hand) minus {size})")
)
