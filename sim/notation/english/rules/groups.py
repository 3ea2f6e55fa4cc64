"""These rules read descriptions: "other red creatures you control with power 2 or less"."""

from dataclasses import dataclass, replace

from sim.messages import _
from sim.notation.english.context import CARD, Context, Group, Thing, reject_if
from sim.notation.translation import RuleSet

RULES = RuleSet()
rule, same, spellings, templates = RULES.rule, RULES.same, RULES.spellings, RULES.templates

# Nouns. The game's own come from its vocabulary, each as a group.

same("nouns", "{noun}")


@rule("nouns", "{noun} card|cards")
def _as_cards(context: Context, group: Group) -> Group:
    reject_if(group.plural or group.nouns == (CARD,))
    return replace(group, plural=None)


@rule("nouns", "{nouns} [,] or|and/or|/ [a|an] {noun} [card|cards]", "{nouns} , {noun}")
def _either(context: Context, first: Group, second: Group) -> Group:
    reject_if(first.adjectives != second.adjectives or first.side != second.side)
    return replace(first, nouns=(*first.nouns, *second.nouns), plural=second.plural)


@rule("nouns", "{nouns} and {noun}")
def _both(context: Context, first: Group, second: Group) -> Group:
    return replace(_either(context, first, second), plural=True)


def trait_named(context: Context, word: str) -> str:
    """Returns the trait of some card's that a word is, or is the plural of."""
    for trait in context.traits:
        one = trait.lower()
        if word.lower() in (one, f"{one}s", f"{one}es", f"{one[:-1]}ves", f"{one[:-1]}ies"):
            return trait
    return ""


@rule("trait", "{NAME}")
def _known_trait(context: Context, word: str) -> str:
    trait = trait_named(context, word)
    reject_if(
        not trait, _("no card has the trait {word!r}. If it is one, put it in quotes.", word=word)
    )
    return f'"{trait}"'


templates("trait", {"{QUOTED}": '"{0}"'})
rule("head", "{trait}")(lambda _, trait: Group((CARD,), None, adjectives=(trait,)))
rule("head", "{trait} or {trait}")(
    lambda _, one, other: Group((CARD,), None, adjectives=(f"({one} or {other})",))
)

# What comes before the noun.

spellings("owner", "you", "your")
spellings("owner", "opponent", "[your|the|an|target|each] opponent|enemy 's")
spellings("owner", "they", "their", "that player 's")
rule("side", "{owner}")(lambda context, whose: context.side(whose))
rule("side", "own|friendly|allied|ally")(lambda t: t.side("they" if t.actor else "you"))
rule("side", "enemy|opposing|opponent|hostile")(lambda context: context.side("opponent"))
spellings("side", "", "each|every|either player 's", "both players 's")
same("adjective", "{state}", "{color}", "{trait}")
for _word in ("tapped", "untapped", "attacking", "blocking"):
    spellings("state", _word, _word)
templates(
    "state", {"face [-] down": "face-down", "face [-] up": "face-up", "facedown": "face-down"}
)
templates(
    "adjective",
    {
        "other": "other",
        "token": "token",
        "colorless": "colorless",
        "non- {adjective}": "non-{0}",
        "{color} or|and/or {color}": "({0} or {1})",
        "{trait} or {trait}": "({0} or {1})",
    },
)
rule("adjective", "non- {noun}")(lambda _, group: f"non-{group}")
rule("adjective", "{stat} [-] {bound}")(lambda _, stat, bound: f"with {stat} {bound}")
same("head", "{nouns}")
spellings("head", Group((CARD,), None, adjectives=("token",)), "token|tokens")


@rule("head", "{adjective} {head}")
def _described(_: Context, adjective: str, group: Group) -> Group:
    if adjective.startswith("with "):
        return replace(group, qualifiers=(adjective, *group.qualifiers))
    return group.described(adjective)


@rule("head", "{side} {head}")
def _on_side(context: Context, side: str, group: Group) -> Group:
    is_possessed = context.first_word not in ("enemy", "opposing", "hostile", "friendly", "allied")
    return replace(group.on_side(side), is_possessed=is_possessed)


# What follows the noun.


@dataclass(frozen=True)
class Qualifier:
    words: str = ""
    side: str = ""
    zone: str = ""
    adjective: str = ""
    is_open: bool = False
    """Whether it ends in a description of other cards, to which further words would belong."""
    is_unsaid: bool = False
    """Whether it names a zone and not whose it is. Cards are taken from one's own."""


same("group", "{head}")


@rule("group", "{group} {qualifier}")
def qualified(_: Context, group: Group, qualifier: Qualifier) -> Group:
    reject_if(group.is_closed or (qualifier.zone and group.zone))
    group = group.described(qualifier.adjective) if qualifier.adjective else group
    return replace(
        group.on_side(qualifier.side),
        qualifiers=(*group.qualifiers, *filter(None, [qualifier.words])),
        zone=group.zone or qualifier.zone,
        is_closed=qualifier.is_open,
    )


spellings("holder", "you", "you")
spellings("holder", "opponent", "[your|the|an] opponent|opponents")
spellings("holder", "they", "they", "that player")
spellings("battlefield", "", "[the] battlefield|field|board", "play")
rule("qualifier", "[that] {holder} control|controls|own|owns|have|has")(
    lambda context, whose: Qualifier(side=context.side(whose))
)
rule("qualifier", "you do not control")(lambda context: Qualifier(side=context.side("opponent")))
rule("qualifier", "on {side} battlefield|field|board|side [of the field|battlefield|board]")(
    lambda _, side: Qualifier(side=side)
)
spellings(
    "qualifier", Qualifier(), "on|in {battlefield}", "on|of both|either field|fields|side|sides"
)
templates("zone", {"hand|hands": "hand", "deck|decks": "deck", "graveyard|graveyards": "graveyard"})
templates("zone", {"discard pile": "graveyard"})
same("zones", "{zone}")
templates("zones", {"{zone} or|and [your] {zone}": "{0} or {1}"})
rule("whose_zone", "{owner} [own] {zones}")(lambda t, who, zone: Qualifier("", t.side(who), zone))
rule("whose_zone", "own|enemy|opponent {zones}")(
    lambda t, zone: Qualifier("", t.side("you" if t.first_word == "own" else "opponent"), zone)
)
rule("whose_zone", "a|any|all|either|both|each {zones}")(lambda _, zone: Qualifier(zone=zone))
rule("whose_zone", "[the] {zones}")(lambda _, zone: Qualifier(zone=zone, is_unsaid=True))
same("qualifier", "in {whose_zone}")
rule("qualifier", "from {whose_zone}")(
    lambda _, zone: replace(zone, side="own") if zone.is_unsaid else zone
)
rule("qualifier", "named {QUOTED}", "named {NAME}")(lambda _, name: Qualifier(f'named "{name}"'))
rule("qualifier", "named ~", "with the same name [as this]")(
    lambda context: Qualifier(f'named "{context.card.name}"')
)
rule("qualifier", "other than {reference}", "except [for] {reference}")(
    lambda _, thing: Qualifier(f"except {thing.ref}")
)


@rule("qualifier", "[from] among {reference}", "from {reference}")
def _among(_: Context, cards: Thing) -> Qualifier:
    reject_if(not cards.plural)
    return Qualifier(f"among {cards.ref}")


rule("qualifier", "that is|are {adjective}")(lambda _, word: Qualifier(adjective=word))
rule("qualifier", "with the {trait} trait", "with [the] trait {trait}", "with {trait}")(
    lambda _, trait: Qualifier(adjective=trait)
)
rule("qualifier", "of the same color as {reference}", "that shares a color with {reference}")(
    lambda _, thing: Qualifier(f"sharing a color with {thing.ref}")
)
spellings("qualifier", Qualifier(), "of your|their choice")


def _with(feature: str, joint: str = "with") -> Qualifier:
    return Qualifier(f"{joint} {feature}", is_open=feature.endswith(")"))


rule("qualifier", "with|of {feature}", "that has|have {feature}")(lambda _, has: _with(has))
rule("qualifier", "without {feature}")(lambda _, feature: _with(feature, "without"))
rule("qualifier", "whose {stat} is {bound}")(lambda _, stat, bound: _with(f"{stat} {bound}"))
rule("qualifier", "whose {stat} is {relative} {reference} ['s]")(
    lambda _, stat, sign, other: _with(f"{stat} {sign} ({stat} of {other.ref})")
)
rule("qualifier", "with {feature} and {feature}")(lambda _, a, b: _with(f"{a} with {b}"))
same("feature", "{keyword}")
templates(
    "feature",
    {
        "[a] {stat} [of] {bound}": "{0} {1}",
        "{numeral} or less|fewer|lower [remaining] {stat}": "{1} <= {0}",
        "{numeral} or more|greater|higher {stat}": "{1} >= {0}",
        "{numeral} {stat} or less|fewer|lower": "{1} <= {0}",
        "{numeral} {stat} or more|greater|higher": "{1} >= {0}",
        "{numeral} {stat}": "{1} = {0}",
        "[a] {stat} {relative} {reference} ['s]": "{0} {1} ({0} of {2})",
        "[a] less|lower {stat} than {reference} ['s]": "{0} < {0} of {1}",
        "[a] more|greater|higher {stat} than {reference} ['s]": "{0} > {0} of {1}",
        "[a] lower {stat}": "{0} < {0} of this",
        "the same {stat} as {reference}": "{0} = {0} of {1}",
    },
)
spellings("relative", "<", "less|lower than", "below")
spellings("relative", ">", "more|greater|higher than", "above")
spellings("relative", "=", "equal to", "the same as")
spellings("relative", "<=", "no more|greater|higher than", "at most", "less than or equal to")
spellings("relative", "<=", "equal to or less|lower than")
spellings("relative", ">=", "no less|lower than", "at least", "greater than or equal to")
templates(
    "bound",
    {
        "[exactly] {numeral}": "= {0}",
        "{numeral} or less|fewer|lower|below|under": "<= {0}",
        "{numeral} or greater|more|higher|above|over": ">= {0}",
        "at most {amount}": "<= {0}",
        "up to {amount}": "<= {0}",
        "no greater|more|higher than {amount}": "<= {0}",
        "at least {amount}": ">= {0}",
        "equal to {amount}": "= {0}",
        "less|fewer|lower than {amount}": "< {0}",
        "below|under {amount}": "< {0}",
        "greater|more|higher than {amount}": "> {0}",
        "above|over {amount}": "> {0}",
        "less than or equal to {amount}": "<= {0}",
        "equal to or less|lower than {amount}": "<= {0}",
        "greater than or equal to {amount}": ">= {0}",
        "{comparison} {amount}": "{0} {1}",
    },
)
for _sign in ("<", "<=", "=", ">=", ">"):
    spellings("comparison", _sign, _sign)
templates("extreme", {"greatest|highest|most": "highest", "least|lowest": "lowest"})
rule("qualifier", "with [the] {extreme} {stat}")(
    lambda _, extreme, stat: Qualifier(f"with the {extreme} {stat}")
)
rule("adjective", "{extreme} [-] {stat}")(lambda _, extreme, stat: f"with the {extreme} {stat}")
