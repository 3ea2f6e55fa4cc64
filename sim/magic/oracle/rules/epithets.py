"""These rules read what a card is or has, whether that describes it or is asked of it."""

from sim.magic.oracle.context import Context, Thing, misread_if
from sim.magic.oracle.grammar import constant, fallback, rule, same, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.rules.amounts import counted
from sim.magic.oracle.rules.conditions import Some, there_are
from sim.magic.oracle.rules.nouns import Qualifier, Word, as_adjective
from sim.magic.oracle.rules.qualifiers import plain_qualifier

_EQUIPPED, _ENCHANTED = '(bearing ("Equipment" permanent))', '(bearing ("Aura" permanent))'
for _word, _adjective in {
    "goaded": "goaded",
    "paired": "paired",
    "unpaired": "non-paired",
    "kicked": '((that paid "kicker") or (that paid "kicker 1") or (that paid "kicker 2"))',
    "suspected": '(marked "suspected")',
    "renowned": '(marked "renowned")',
    "noncommander": "non-commander",
}.items():
    constant("participle", _word, Word("state", _adjective))


same("word", "{participle}")
templates("bearing", {"equipped": _EQUIPPED, "enchanted": _ENCHANTED})


@fallback("word", "{bearing}")
def _bearers(context: Context, adjective: str) -> Word:
    """With no article, "enchanted creature" is the host."""
    misread_if(context.next_word not in ("creatures", "permanents", "attacking"))
    return Word("state", adjective)


templates("article", {"a|an": "1", "each": "each", "target": "target"})


@rule("thing", "{article} {bearing} {group}")
def _a_bearer(context: Context, article: str, adjective: str, group: Group) -> Thing:
    misread_if(group.plural or len(group.kinds) > 1)
    return context.picked(article, group.described(adjective))


rule("some", "an {bearing} {group}")(
    lambda _, adjective, group: (">= 1", group.described(adjective))
)
same("trait", "{bearing}")


@rule("word", "{NUMBER} / {NUMBER}")
def _of_a_size(context: Context, power: str, toughness: str) -> Word:
    misread_if(context.next_word not in ("creature", "creatures"))
    return Word("adjective", f"(with power = {power}) (with toughness = {toughness})")


# A `trait`, or `alternatives`, is one adjective of the notation.

rule("trait", "{adjective}", "{participle}")(lambda _, word: word.text)
constant("trait", "face down", "hidden")
templates("alternatives", {"{trait} or|and/or {trait}": "({0} or {1})"})
templates("alternatives", {"{trait} , {trait} , or {trait}": "({0} or {1} or {2})"})


@rule("alternatives", "a|an {kind} or a|an {kind}")
@rule("alternatives", "a|an {kind} , a|an {kind} , or a|an {kind}")
def _one_of_these(_: Context, *kinds: Group) -> str:
    misread_if(any(kind.noun != "permanent" or len(kind.kinds) > 1 for kind in kinds))
    return f"({' or '.join(map(as_adjective, kinds))})"


@rule("qualifier", "that's {alternatives}", "that's {trait}")
@rule("qualifier", "that are {alternatives}", "that are {trait}")
def _that_is(context: Context, adjective: str) -> Qualifier:
    misread_if(adjective in ("tapped", "attacking") and context.next_word in ("and", "you"))
    return Qualifier(adjective=adjective)


rule("qualifier", "that isn't|aren't legendary")(lambda _: Qualifier(adjective="non-legendary"))


@rule("qualifier", "that's both {color} and {color}")
def _of_both_colors(_: Context, first: str, second: str) -> Qualifier:
    return Qualifier(adjective=f"{first} {second}")


same("attribute", "{alternatives}")
templates("attribute", {"goaded": "goaded", "face down": "hidden"})
templates("attribute", {"paired": "paired"})
templates("attribute", {"{NUMBER} / {NUMBER}": "a creature with power = {0} with toughness = {1}"})
templates("attribute", {"{trait} and {trait}": "a {0} {1} card"})
_AT_YOU = "for which as U (U is attacking and you are defending and the attack is on a player)"
plain_qualifier("[that's] attacking you", _AT_YOU)
plain_qualifier("that are attacking you", _AT_YOU)
plain_qualifier(
    "[that's] attacking you or|and/or [a] planeswalker|planeswalkers you control",
    "for which as U (U is attacking and you are defending)",
)
plain_qualifier(
    "[that's] attacking [one of] your opponents",
    "for which as U (U is attacking and opponent is defending and the attack is on a player)",
)
plain_qualifier("that's blocking {reference}", "that blocks {0:ref}")
plain_qualifier("[that's] blocked by {reference}", "that is blocked by {0:ref}")
plain_qualifier(
    "[that's] blocking or blocked by {reference}",
    "for which as U (U is a card that blocks {0:ref} or U is a card that is blocked by {0:ref})",
)
plain_qualifier("that didn't enter this turn", "not (that entered this turn)")
plain_qualifier(
    "that's|that [are] enchanted by [an] SUBTYPE|SUBTYPES you control",
    'bearing (own "Aura" permanent)',
)
plain_qualifier("that's|that [are] attached to a|an {kind}", "attached to (all {0})")
constant("qualifier", "you control but don't own", Qualifier("not (owned by you)", "own"))
constant("qualifier", "in each graveyard", Qualifier(zone="graveyard"))
constant("whose_zone", "all players 's hands", Qualifier(zone="hand"))
constant(
    "qualifier",
    "you own in exile and in your graveyard",
    Qualifier("owned by you", zone="exile or graveyard"),
)


@rule("qualifier", "attached to {counted}", "attached to a|an {kind}")
def _on_any_of(context: Context, hosts: Group | str) -> Qualifier:
    misread_if(context.next_word == "to")  # "to another creature" would need the first host
    return Qualifier(f"attached to (all {hosts})", is_open=True)


@rule("qualifier", "from among {group}")
def _from_among(context: Context, cards: Group) -> Qualifier:
    misread_if(not (cards.plural and cards.is_card and cards.is_placed) or cards.limits_on_picks)
    return Qualifier(f"among (all {cards})", is_open=True)


@rule("qualifier", "that doesn't|don't share a {shared} with {reference}")
def _not_sharing(context: Context, quality: str, thing: Thing) -> Qualifier:
    context.set_aside(thing)
    return Qualifier(f"not (sharing a {quality} with {thing.ref})")


@rule("qualifier", "that shares|share a {shared} with a|an {group}")
def _sharing_with_any(context: Context, quality: str, group: Group) -> Qualifier:
    return Qualifier(f"sharing a {quality} with (all {counted(context, group)})", is_open=True)


@rule("qualifier", "that doesn't|don't share a {shared} with a|an {group}")
def _sharing_with_none(context: Context, quality: str, group: Group) -> Qualifier:
    return Qualifier(f"not ({_sharing_with_any(context, quality, group).words})", is_open=True)


@rule("qualifier", "with the same name as a|an {group}")
def _named_as_any(context: Context, group: Group) -> Qualifier:
    return _sharing_with_any(context, "name", group)


# A `possession` follows "with" or "has". It is a condition on the card `U`.

templates(
    "possession",
    {
        "{plain_keyword} or {plain_keyword}": "U has {0} or U has {1}",
        "toxic": "toxicity of U > 0",
        "[a] cycling [ability|abilities]": "U has cycling",
        "flanking": "U has flanking",
        "base {stat} {bound}": "base {0} of U {1}",
        "base power and toughness {NUMBER} / {NUMBER}": (
            "base power of U = {0} and base toughness of U = {1}"
        ),
        "power or toughness {bound}": "power of U {0} or toughness of U {0}",
        "base power or toughness {bound}": "base power of U {0} or base toughness of U {0}",
        "{stat} {numeral} , {numeral} , or {numeral}": (
            "{0} of U = {1} or {0} of U = {2} or {0} of U = {3}"
        ),
        "{stat} {numeral} or {numeral}": "{0} of U = {1} or {0} of U = {2}",
        "[an] odd mana value|values": "mana value of U != 2 x half of mana value of U rounded down",
        "[an] even mana value|values": "mana value of U = 2 x half of mana value of U rounded down",
        "{numeral} or more {counter} counters on it|them": "number of {1} counters on U >= {0}",
        "{numeral} or more counters on it|them": "number of counters on U >= {0}",
        "a mana cost that contains {variable_symbol}": "U has {0}",
    },
)
templates("relation", {"greater than": ">", "less than": "<", "equal to": "="})
templates(
    "own_measure",
    {
        "{stat} {relation} its|their base power": "{0} of U {1} base power of U",
        "toughness {relation} its|their power": "toughness of U {0} power of U",
        "power {relation} its|their toughness": "power of U {0} toughness of U",
    },
)


@rule("variable_symbol", "{SYMBOLS}")
def _variable_symbol(_: Context, symbols: str) -> str:
    misread_if(symbols != "{X}")
    return "a variable cost"


@rule("qualifier", "with {possession}", "that has|have {possession}", "with {own_measure}")
def _possessing(_: Context, condition: str) -> Qualifier:
    return Qualifier(f"for which as U ({condition})", of_creatures="mana" not in condition)


rule("qualifier", "without {possession}")(
    lambda context, condition: _possessing(context, f"not ({condition})")
)
plain_qualifier("that has|have {plain_keyword}", "with {0}")


@fallback("test", "{reference} has|had {possession}")
def _has(_: Context, card: Thing, condition: str) -> str:
    return f"{card.ref} is a card for which as U ({condition})"


@rule("test", "{some} has|have {plain_keyword}")
def _some_have(context: Context, some: Some, keyword: str) -> str:
    return there_are(context, (some[0], some[1].narrowed(f"with {keyword}")))


@rule("test", "{some} is|are {trait}")
def _some_are(context: Context, some: Some, adjective: str) -> str:
    return there_are(context, (some[0], some[1].described(adjective)))


@rule("test", "{some} is|are attacking you")
def _some_attack_you(context: Context, some: Some) -> str:
    return there_are(context, (some[0], some[1].narrowed(_AT_YOU)))


@rule("test", "{some} is|are {relative} {reference}")
def _some_are_with(context: Context, some: Some, relation: str, card: Thing) -> str:
    return there_are(context, (some[0], some[1].narrowed(f"{relation} {card.ref}")))


templates("relative", {"attached to": "attached to", "blocking": "that blocks"})
