"""These rules read what a player does, such as "draw two cards". `@you` is that player."""

import re
from dataclasses import replace

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import rule, same, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.writing import as_theirs, bare, mentions, sequence
from sim.messages import _
from sim.notation.writing import atom

templates(
    "action",
    {
        "gain|gains {life}": "@you gain {0} life",
        "lose|loses {life}": "@you lose {0} life",
        "pay|pays {life}": "pay {0} life",
        "scry|scries {numeral}": "scry {0}",
        "surveil|surveils {numeral}": "surveil {0}",
        "proliferate": "proliferate",
        "proliferate {repeats}": "({0} times: proliferate)",
        "take|takes an extra turn after this one": "take an extra turn",
        "learn": "(may pay (discard 1): draw 1)",
        "forage": "forage",
        "collect evidence {NUMBER}": "exile @own cards in graveyard for mana value {0}",
        "behold a|an {SUBTYPE}": (
            'either (reveal 1 @own "{0}" permanent) or (reveal 1 other @own "{0}" card in hand)'
        ),
        "blight|blights {numeral}": "blight {0}",
        "incubate|incubates {numeral}": "incubate {0}",
        "incubate {numeral} {repeats}": "({1} times: incubate {0})",
        "have no maximum hand size for the rest of the game": (
            "@you gain hand size +1000 from now on"
        ),
        "populate": "populate",
        "investigate|investigates": "create 1 Clue token",
        "investigate {repeats}": "create {0} Clue tokens",
        "bolster {numeral}": "bolster {0}",
        "monstrosity {numeral}": "monstrosity {0}",
        "adapt {numeral}": "adapt {0}",
        "discover {numeral}": "discover {0}",
        "support {numeral}": "put 1 +1/+1 counter on up to {0} target other creatures",
        "become|becomes the monarch": "@you become the monarch",
        "win|wins the game": "@you win the game",
        "lose|loses the game": "@you lose the game",
        "get|gets an {COUNTER} counter": 'put 1 "{0}" counter on @you',
        "get|gets {energy}": 'put {0} "energy" counters on @you',
        "pay|pays {energy}": 'remove {0} "energy" counters from @you',
        "get|gets {that_many} {energy}": 'put ({0} x {1}) "energy" counters on @you',
        "pay|pays {number} {energy}": 'remove ({0} x {1}) "energy" counters from @you',
        "pay|pays {mana}": "{0}",
        "pay|pays {mana} and {life}": "{0}; pay {1} life",
        "play an additional land this turn": "@may @you gain land plays +1 this turn",
        "prevent all combat damage that would be dealt this turn": (
            "prevent all combat damage this turn"
        ),
        "prevent the next {numeral} damage that would be dealt to {victim} this turn": (
            "prevent the next {0} damage to {1} this turn"
        ),
    },
)
templates("repeats", {"twice": "2", "{number} times": "{0}", "{that_many} times": "{0}"})
rule("action", "draw|draws {cards}")(lambda _, count: f"draw {bare(count)}")


@rule("energy", "{SYMBOLS}")
def _energy(_: Context, symbols: str) -> str:
    misread_if(symbols.replace("{E}", ""))
    return str(symbols.count("{E}"))


@rule("mana", "{SYMBOLS}")
def _mana(_: Context, symbols: str) -> str:
    misread_if("{E}" in symbols)
    return symbols


def _of_cards(context: Context, effect: str, count: str, verb: str) -> str:
    context.event_amount = False
    return context.leaving(effect, context.outcome(frozenset({"card"}), count != "1", verb))


rule("action", "mill|mills {cards}")(
    lambda context, n: _of_cards(context, f"mill {n}", n, "milled")
)


@rule("action", "discard|discards {cards}")
def _discard(context: Context, count: str) -> str:
    return _of_cards(context, f"discard {count}", count, "discarded")


@rule("action", "discard|discards {cards} at random")
def _discard_at_random(context: Context, count: str) -> str:
    discarding = _of_cards(context, f"discard {count} at random", count, "discarded")
    context.things[-1].is_hidden = True
    return discarding


@rule("action", "discard|discards {thing}")
def _discard_these(context: Context, thing: Thing) -> str:
    if thing.reference == "this":
        context.zone = "hand"
        return context.handle(thing, lambda _: "discard this", "discarded")
    if isinstance(thing.group, Group) and not thing.group.is_placed:
        is_plain = thing.group == Group(noun="card", plural=thing.group.plural)
        is_a_count = not thing.quantifier.startswith(("up to", "any number", "one or more"))
        misread_if(is_plain and is_a_count and not thing.is_all)
        thing.group = replace(thing.group.described("@own"), zone="hand")
    is_held = thing.reference or re.search(" in hand|among [A-Q]", thing.picking)
    require(is_held, _("it is no card in a hand"))
    return context.handle(thing, lambda cards: f"put {cards} into graveyard", "discarded")


def _verb(form: str, template: str, moved: str = "") -> None:
    rule("action", form)(lambda context, thing: context.handle(thing, template.format, moved))


_verb("destroy|destroys {things}", "destroy {}", "destroyed")
_verb("untap|untaps {things}", "untap {}")
_verb("regenerate {things}", "regenerate {}")
_verb("goad {things}", "goad {}")
_verb("detain {things}", "detain {}")
_verb("suspect {things}", "suspect {}")
_verb("airbend {things}", "airbend {}", "exiled")
_verb("unattach {things}", "unattach {}")
_verb("exert {reference}", "{} skips the next untap")


@rule("action", "tap|taps {things}")
def _tap(context: Context, thing: Thing) -> str:
    tapping = context.handle(thing, "tap {}".format)
    if not thing.reference:
        context.tapped.append(thing)
    return tapping


@rule("action", "transform {thing}")
def _transform(context: Context, thing: Thing) -> str:
    require("Incubator" not in thing.nouns, _("it is another card"))
    if thing.reference == "this":
        context.needs.add("a back face")
    return context.handle(thing, "transform {}".format)


@rule("action", "turn {thing} face up")
def _turn_face_up(context: Context, thing: Thing) -> str:
    require(isinstance(thing.group, Group) and "hidden" in thing.nouns, _("it may transform"))
    return context.handle(thing, "transform {}".format)


@rule("action", "manifest|manifests|cloak|cloaks {thing}")
def _manifest(context: Context, thing: Thing) -> str:
    verb = context.first_word.removesuffix("s")
    thing.nouns |= {"creature"}
    return context.handle(thing, f"{verb} {{}}".format, "returned")


@rule("action", "manifest|manifests dread")
def _manifest_dread(context: Context) -> str:
    creature = context.outcome(frozenset({"creature"}), False, "created")
    return context.leaving("manifest dread", creature)


@rule("action", "tap or untap {thing}")
def _tap_or_untap(_: Context, thing: Thing) -> str:
    return f"either (tap {thing.ref}) or (untap {thing.ref})"


@rule("action", "sacrifice|sacrifices {things}")
def _sacrifice(context: Context, thing: Thing) -> str:
    return context.handle(thing, "sacrifice {}".format, "sacrificed")


@rule("action", "exile|exiles {things} [face down]")
def exile(context: Context, thing: Thing) -> str:
    if not context.remembers_exiled or thing.reference == "this":
        return context.handle(thing, "exile {}".format, "exiled")
    context.gives.add("an exiled card")
    return context.handle(thing, "exile {}; remember it".format, "exiled")


@rule("action", "exile {things} until {self} leaves the battlefield")
def _hold(context: Context, thing: Thing, this: str) -> str:
    require(not isinstance(thing.group, Group) or not thing.group.is_card, _("it is no permanent"))
    return context.handle(thing, lambda cards: f"exile {cards} until {this} leaves", "exiled")


@rule("action", "counter {thing}")
def _counter(context: Context, thing: Thing) -> str:
    require(thing.nouns & {"spell", "self"}, _("it is no spell"))
    return context.handle(thing, "counter {}".format)


@rule("action", "counter that spell or ability")
def _counter_the_cause(context: Context) -> str:
    require(
        any(t.reference.endswith("the other card") for t in context.things), _("nothing targets")
    )
    context.things = []
    context.known("the other card", "spell")
    return "counter that spell or ability"


@rule("action", "gain|gains control of {thing} {duration?}")
def _gain_control(context: Context, thing: Thing, span: str | None) -> str:
    span = span or context.duration
    is_known = span in ("", "this turn") or span.startswith("for as long as")
    require(is_known, _("control lasts in another way"))
    is_one_each = context.actor is None or not context.actor.plural or "@you" in str(thing.group)
    require(is_one_each, _("it is unclear which player"))
    return context.handle(thing, lambda cards: f"gain control of {cards} {span}".strip())


@rule("attachment", "{thing}")
def _attachment(context: Context, thing: Thing) -> Thing:
    """A card is not attached to itself, so a pronoun for the host means another."""
    context.things = [other for other in context.things if other.index != thing.index]
    return thing


@rule("action", "attach {attachment} to {thing}")
def _attach(context: Context, attachment: Thing, host: Thing) -> str:
    context.things.insert(0, attachment)
    attaching = context.handle(host, lambda cards: f"attach {attachment.ref} to {cards}")
    if attachment.reference or attachment.is_target or attachment.is_all:
        return attaching
    require("Aura" not in attachment.nouns, _("it may be an Aura"))
    return f"(pick {attachment.picking} as {attachment.ref}: {attaching})"


@rule("action", "exchange control of {things}")
def _exchange(_context: Context, pair: Thing) -> str:
    is_two = len(pair.parts) == 2 and not any(part.plural for part in pair.parts)
    require(is_two or pair.quantifier == "2 target", _("it is unclear which one is meant"))
    require(all(t.reference or t.is_target for t in pair.parts), _("several may be picked"))
    return f"exchange control of {pair.ref}"


@rule("action", "pay|pays {mana} {per}")
def _pay_for_each(context: Context, mana: str, count: str) -> str:
    return f"pay {context.settle(count)} x {mana}"


def shares(thing: Thing) -> str:
    """Returns the targets among which something is divided."""
    require(thing.is_target, _("it is not divided among targets"))
    require(not thing.context.letter(thing), _("it is unclear which one is meant"))
    return thing.picking


@rule("either_action", "{action} or {action}")
def _either(_context: Context, first: str, second: str) -> str:
    require("target" not in first + second, _("a choice has targets"))
    return f"either ({first}) or ({second})"


@rule("either_action", "{action} , {action} , or {action}")
def _any_of_three(context: Context, first: str, second: str, third: str) -> str:
    return _either(context, first, _either(context, second, third))


same("payment", "{action}", "{either_action}")


@rule("action", "get|gets an emblem with {emblem}")
def _emblem(_context: Context, abilities: list[str]) -> str:
    is_about_itself = any(mentions(text, r"this(?! turn)") for text in abilities)
    require(not is_about_itself, _("an emblem speaks of itself"))
    return as_theirs(sequence(atom(f"from now on: {ability}") for ability in abilities))


rule("emblem", "{QUOTED}")(lambda context, text: list(context.read_quoted(text)))
rule("emblem", "{emblem} and {QUOTED}")(
    lambda context, rest, text: [*rest, *context.read_quoted(text)]
)
