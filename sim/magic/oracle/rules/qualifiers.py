"""These rules read what follows a noun and tells of a card's past, its place or its fellows."""

from dataclasses import replace

from sim.magic.oracle.context import Context, Thing, misread_if
from sim.magic.oracle.grammar import check_template, constant, rule, templates
from sim.magic.oracle.lexicon import BASIC_LAND_TYPES
from sim.magic.oracle.rules.nouns import Qualifier, belonging_to


def _plain(form: str, words: str) -> None:
    check_template(form, words)
    rule("qualifier", form)(lambda _, *slots: Qualifier(words.format(*slots)))


def _this_turn(form: str, event: str) -> None:
    _plain(f"{form} this turn", f"for which this turn ({event})")


_this_turn("that was|were dealt damage", "cards are dealt damage")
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
_plain("that didn't attack this turn", "not (for which this turn (cards attack))")
_plain("drawn this turn", "drawn this turn")
_plain("blocking {reference}", "that blocks {0:ref}")
_plain("that targets only ~", "targeting only this")
_plain(
    "with power or toughness {bound}",
    "among ((all creatures with power {0}) and (all creatures with toughness {0}))",
)
_plain("that aren't|isn't enchanted", 'not (bearing ("Aura" permanent))')
_plain("you don't own", "not (owned by you)")
_plain("an opponent owns", "owned by opponent")
_plain("your opponents own", "owned by opponent")
_plain("without a|an {counter} counter on it|them", "without a {0} counter")
_plain("with mana cost {mana} or {mana}", "with mana cost ({0} or {1})")
constant("qualifier", "that's|that [is|are] one or more colors", Qualifier("", "non-colorless"))
constant("qualifier", "that's attacking or blocking", Qualifier("", "(attacking or blocking)"))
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
_plain("with different {respect}", "picked with different {0}")
_plain("that each have different {respect}", "picked with different {0}")
_plain("with total {stat} {numeral} or less", "picked within a total {0} of {1}")
