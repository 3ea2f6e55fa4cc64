"""These rules read what a player does, such as "draw two cards". `@you` is that player."""

from dataclasses import replace

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import constant, listed, rule, same, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.rules.nouns import Qualifier, qualified
from sim.magic.oracle.writing import atom, bare, sequence
from sim.messages import _

templates(
    "action",
    {
        "gain|gains {life}": "@you gain {0} life",
        "lose|loses {life}": "@you lose {0} life",
        "pay|pays {life}": "pay {0} life",
        "scry|scries {numeral}": "scry {0}",
        "surveil|surveils {numeral}": "surveil {0}",
        "discard|discards {cards} at random": "discard {0} at random",
        "shuffle|shuffles [your|their library]": "shuffle",
        "proliferate": "proliferate",
        "populate": "populate",
        "investigate|investigates": "create 1 Clue token",
        "investigate {repeats}": "create {0} Clue tokens",
        "bolster {numeral}": "bolster {0}",
        "monstrosity {numeral}": "monstrosity {0}",
        "adapt {numeral}": "adapt {0}",
        "discover {numeral}": "discover {0}",
        "amass {SUBTYPES} {numeral}": 'amass "{0}" {1}',
        "support {numeral}": "put 1 +1/+1 counter on up to {0} target other creatures",
        "become|becomes the monarch": "@you become the monarch",
        "win|wins the game": "@you win the game",
        "lose|loses the game": "@you lose the game",
        "get|gets an {COUNTER} counter": 'put 1 "{0}" counter on @you',
        "get|gets {energy}": 'put {0} "energy" counters on @you',
        "pay|pays {energy}": 'remove {0} "energy" counters from @you',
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
templates("repeats", {"twice": "2", "{number} times": "{0}"})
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


@rule("action", "discard|discards {thing}")
def _discard_these(context: Context, thing: Thing) -> str:
    if thing.reference == "this":
        context.zone = "hand"
        return context.handle(thing, lambda _: "discard this", "discarded")
    if isinstance(thing.group, Group) and not thing.group.is_placed:
        is_plain = thing.group == Group(noun="card", plural=thing.group.plural)
        misread_if(is_plain and " " not in thing.quantifier and not thing.is_all)
        thing.group = replace(thing.group.described("@own"), zone="hand")
    require(thing.reference or " in hand" in thing.picking, _("it is no card in a hand"))
    return context.handle(thing, lambda cards: f"put {cards} into graveyard", "discarded")


def _verb(form: str, template: str, moved: str = "") -> None:
    rule("action", form)(lambda context, thing: context.handle(thing, template.format, moved))


_verb("destroy|destroys {things}", "destroy {}", "destroyed")
_verb("tap|taps {things}", "tap {}")
_verb("untap|untaps {things}", "untap {}")
_verb("regenerate {things}", "regenerate {}")
_verb("goad {things}", "goad {}")
_verb("exert {reference}", "{} skips the next untap")


@rule("action", "transform {reference}")
def _transform(context: Context, thing: Thing) -> str:
    require(thing.reference == "this", _("it is another card"))
    context.needs.add("a back face")
    return "transform this"


@rule("action", "tap or untap {thing}")
def _tap_or_untap(_: Context, thing: Thing) -> str:
    return f"either (tap {thing.ref}) or (untap {thing.ref})"


@rule("action", "sacrifice|sacrifices {things} [of their choice]")
def _sacrifice(context: Context, thing: Thing) -> str:
    return context.handle(thing, "sacrifice {}".format, "sacrificed")


@rule("action", "exile|exiles {things}")
def _exile(context: Context, thing: Thing) -> str:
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


@rule("action", "copy {thing} {new_targets?}")
def _copy(context: Context, thing: Thing, new_targets: str | None) -> str:
    require("spell" in thing.nouns, _("it is no spell"))
    return context.handle(thing, lambda spell: f"copy {spell}{new_targets or ''}")


constant("new_targets", ". you may choose new targets for the|that copy", " with new targets")


@rule("action", "gain control of {thing} {control_span?}")
def _gain_control(context: Context, thing: Thing, span: str | None) -> str:
    span = span or context.duration
    require(span in ("", "this turn", "until this leaves"), _("control lasts in another way"))
    return context.handle(thing, lambda cards: f"gain control of {cards} {span}".strip())


constant("control_span", "until end of turn", "this turn")
templates("control_span", {"for as long as {self} remains on the battlefield": "until {0} leaves"})


@rule("action", "attach {reference} to {thing}")
def _attach(context: Context, attachment: Thing, host: Thing) -> str:
    return context.handle(host, lambda cards: f"attach {attachment.ref} to {cards}")


# Moves.

_OWNERS = "its|their owner|owners 's"
templates(
    "place",
    {
        f"to|into {_OWNERS} hand|hands": "into hand",
        f"into {_OWNERS} graveyard": "into graveyard",
        "to|into your|their hand": "into hand",
        "back in any order": "back in any order",
        "back on top [of your library] in any order": "back in any order",
        "on top of your library in any order": "on top of deck in any order",
        "into your|their graveyard": "into graveyard",
        f"on top of {_OWNERS} library|libraries": "on top of deck",
        "on top of your|their library": "on top of deck",
        f"on the bottom of {_OWNERS} library|libraries": "under deck",
        "on the bottom [of your|their library]": "under deck",
        "on the bottom [of your|their library] in any order": "under deck in any order",
        "on the bottom [of your|their library] in a random order": "under deck in random order",
        "to|onto the battlefield {arrival?}": "onto battlefield {0}",
        f"to|onto the battlefield {{arrival?}} under {_OWNERS} control": "onto battlefield {0}",
        f"to|onto the battlefield under {_OWNERS} control tapped": "onto battlefield tapped",
        "to|onto the battlefield under your control": "onto battlefield under your control",
        "to|onto the battlefield {arrival} under your control": (
            "onto battlefield {0} under your control"
        ),
        "to|onto the battlefield under your control tapped": (
            "onto battlefield tapped under your control"
        ),
    },
)
templates("arrival", {words: words for words in ("tapped", "tapped and attacking", "transformed")})


@rule("action", "return|returns|put|puts {things} {place}")
def move(context: Context, thing: Thing, place: str) -> str:
    require(context.actor is None or "your control" not in place, _("it changes hands"))
    if thing.plural and place in ("on top of deck", "under deck"):
        place += " in any order"  # it goes without saying (CR 401.4)
    if place == "onto battlefield transformed under your control" and "self" in thing.nouns:
        place = "onto battlefield transformed"
    is_shown = "deck" in str(thing.group) or (thing.reference and thing.verb == "revealed")
    require(place != "back in any order" or is_shown, _("their order is a choice"))
    if "transformed" in place:
        context.needs.add("a back face")
    wording = "return {} to hand" if (context.first_word, place) == ("return", "into hand") else ""
    return context.handle(thing, (wording or f"put {{}} {place}").format, "returned")


@rule("action", "put|puts {things} {place} and {things} {place}")
def _two_moves(context: Context, first: Thing, here: str, second: Thing, there: str) -> str:
    return sequence([move(context, first, here), move(context, second, there)])


@rule("action", "return to your hand {things}")
def _return_to_hand(context: Context, thing: Thing) -> str:
    return move(context, thing, "into hand")


@rule("action", f"shuffle|shuffles {{things}} into {_OWNERS} library")
@rule("action", "shuffle|shuffles {things} into your|their library")
def _shuffle_in(context: Context, thing: Thing) -> str:
    return context.handle(thing, "shuffle {} into deck".format, "shuffled")


def shares(thing: Thing) -> str:
    """Returns the targets among which something is divided."""
    require(thing.is_target, _("it is not divided among targets"))
    return thing.picking


# Mana.

listed("mana_choices", "mana", ",")
same("produce", "{mana}")


@rule("produce", "{mana_choices} [,] or {mana}")
def _either_mana(_: Context, earlier: list[str], last: str) -> str:
    return " or ".join([*earlier, last])


templates(
    "produce",
    {
        "{mana} {per}": "{1} {0}",
        "{count} {mana}": "{0} {1}",
        "an amount of {mana} equal to {amount}": "{1} {0}",
        "{count} mana of any [one] color": "{0} mana of any color",
        "{count} mana in any combination of colors": "{0} mana in any colors",
        "one mana of any color in your commander 's color identity": "1 mana of a commander color",
        "an amount of mana of that color equal to {amount}": "{0} mana of the chosen color",
        "one mana of any color among {counted}": "1 mana of a color of {0}",
        "one mana of any color that {thing} could produce": "1 mana that {0:selector} could add",
    },
)


@rule("produce", "{number} mana of the|that [chosen] color")
def _chosen_mana(context: Context, count: str) -> str:
    context.needs.add("a chosen color")
    return f"{count} mana of the chosen color"


templates(
    "action",
    {
        "add|adds {produce}": "add {0}",
        "add {produce} . until end of turn , you don't lose this mana as steps and phases end": (
            "add {0} and keep it this turn"
        ),
    },
)

# Choices.


@rule("action", "choose a {choice}")
def _choose(context: Context, choice: str) -> str:
    context.gives.add("a chosen type" if choice == "creature type" else "a chosen color")
    return f"choose a {choice}"


templates("choice", {"creature type": "creature type", "color": "color"})
templates("choice", {"color other than {color}": "color other than {0}"})


@rule("action", "choose {victim}")
def _choose_target(context: Context, thing: Thing) -> str:
    misread_if("bare" in thing.nouns)
    require(thing.is_target, _("it chooses without targeting"))
    context.name(thing)
    return ""


@rule("action", "choose a|an {kind} from it {qualifier?}")
def _choose_from_hand(context: Context, kind: Group, qualifier: Qualifier | None) -> str:
    """Reads a choice that follows "that player reveals their hand"."""
    require(context.shows_hand and kind.is_card, _("'it' is no hand"))
    theirs = replace(kind, zone="hand", qualifiers=(f"controlled by {context.that_player().ref}",))
    group = qualified(context, theirs, qualifier) if qualifier else theirs
    chosen = context.outcome(kind.nouns, False, "")
    return f"(choose 1 {group} as {context.name(chosen)}: do nothing)"


@rule("action", "reveal|reveals your|their hand")
def _reveal_hand(context: Context) -> str:
    context.shows_hand = True
    return "reveal all @own cards in hand"


@rule("either_action", "{action} or {action}")
def _either(_context: Context, first: str, second: str) -> str:
    require("target" not in first + second, _("a choice has targets"))
    return f"either ({first}) or ({second})"


same("payment", "{action}", "{either_action}")


@rule("action", "get an emblem with {emblem}")
def _emblem(_context: Context, abilities: list[str]) -> str:
    require(not any(" this" in ability for ability in abilities), _("an emblem speaks of itself"))
    return sequence(atom(f"from now on: {ability}") for ability in abilities)


rule("emblem", "{QUOTED}")(lambda context, text: list(context.read_quoted(text)))
rule("emblem", "{emblem} and {QUOTED}")(
    lambda context, rest, text: [*rest, *context.read_quoted(text)]
)
