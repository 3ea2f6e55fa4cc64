"""These rules read what follows a noun and tells of a card's past, its place or its fellows."""

from dataclasses import replace

from sim.magic.oracle.context import Context, Thing, misread_if
from sim.magic.oracle.grammar import check_template, constant, rule, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.lexicon import BASIC_LAND_TYPES
from sim.magic.oracle.rules.nouns import Qualifier, belonging_to


def plain_qualifier(form: str, words: str) -> None:
    check_template(form, words)
    rule("qualifier", form)(lambda _, *slots: Qualifier(words.format(*slots)))


def _this_turn(form: str, event: str) -> None:
    plain_qualifier(f"{form} this turn", f"for which this turn ({event})")


_this_turn("[that was|were] dealt damage", "cards are dealt damage")
_this_turn("that dealt damage", "cards deal damage")
_this_turn("that dealt damage to you", "cards deal damage to you")
_this_turn("that dealt combat damage to a player", "cards deal damage to players by combat")
_this_turn("that attacked", "cards attack")
_this_turn("that blocked", "cards block")
_this_turn("that attacked or blocked", "cards attack or when cards block")
_this_turn("that was|were put there from {earlier_zone}", "cards enter graveyard {0}")
_this_turn("that was|were put there", "cards enter graveyard")
templates(
    "earlier_zone",
    {"the battlefield": "from battlefield", "a|your|their library": "from deck", "anywhere": ""},
)
plain_qualifier("that didn't attack this turn", "not (for which this turn (cards attack))")
plain_qualifier("drawn this turn", "drawn this turn")
plain_qualifier("blocking {reference}", "that blocks {0:ref}")
plain_qualifier("that aren't|isn't enchanted", 'not (bearing ("Aura" permanent))')
plain_qualifier("you don't own", "not (owned by you)")
plain_qualifier("an opponent owns", "owned by opponent")
plain_qualifier("your opponents own", "owned by opponent")
plain_qualifier("without a|an {counter} counter on it|them", "without a {0} counter")
plain_qualifier("with mana cost {mana} or {mana}", "with mana cost ({0} or {1})")
constant("qualifier", "that's|that [is|are] one or more colors", Qualifier("", "non-colorless"))
constant("qualifier", "you already control", Qualifier("", "other own"))
constant(
    "qualifier",
    "with a basic land type",
    Qualifier("", '("' + '" or "'.join(BASIC_LAND_TYPES) + '")'),
)
constant("qualifier", "your team controls", Qualifier("", "allied"))
constant("qualifier", "in|from exile", Qualifier(zone="exile"))
constant("whose_zone", "a single graveyard", Qualifier("picked from one player", "", "graveyard"))


@rule("whose_zone", "{whose} hand and graveyard")
def _hand_and_graveyard(_: Context, player: Thing) -> Qualifier:
    return replace(belonging_to(player), zone="hand or graveyard")


@rule("qualifier", "with {SYMBOLS} in its|their mana cost|costs")
def _with_x(_: Context, symbols: str) -> Qualifier:
    misread_if(symbols != "{X}")
    return Qualifier("with a variable cost")


@rule("qualifier", "they|you {moved} this way")
def _moved_by_them(context: Context, verb: str) -> Qualifier:
    return Qualifier(f"among {context.moved(verb).ref}")


@rule("qualifier", "not chosen this way")
def _not_chosen(context: Context) -> Qualifier:
    return Qualifier(f"except {context.moved('chosen').ref}")


@rule("chosen", "a type chosen this way")
def _any_chosen_type(context: Context) -> str:
    context.needs.add("a type for each player")
    return "any-chosen-type"


# What ties the cards of one choice together.

templates("respect", {"names": "names", "powers": "power", "mana values": "mana value"})
plain_qualifier("with different {respect}", "picked with different {0}")
plain_qualifier("that each have different {respect}", "picked with different {0}")
plain_qualifier("with total {stat} {numeral} or less", "picked within a total {0} of {1}")


# What a spell targets.

plain_qualifier("that target|targets {reference}", "targeting {0:ref}")
plain_qualifier("that target|targets you", "targeting you")
plain_qualifier("that target|targets only {reference}", "targeting only {0:ref}")
plain_qualifier("with a single target", "with a single target")


@rule("qualifier", "that target|targets a|an {group}", "that target|targets one or more {group}")
def _targeting(_: Context, group: Group) -> Qualifier:
    return Qualifier(f"targeting {group}", is_open=True)


@rule("qualifier", "that target|targets you or a|an {group}")
def _targeting_you_or(_: Context, group: Group) -> Qualifier:
    return Qualifier(f"targeting (you or {group})", is_open=True)


@rule("qualifier", "that target|targets only a single {group}")
def _targeting_one(_: Context, group: Group) -> Qualifier:
    return Qualifier(f"with a single target targeting {group}", is_open=True)
