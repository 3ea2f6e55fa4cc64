"""These rules read noun phrases: the cards and players that a sentence is about."""

from dataclasses import replace

from sim.messages import _
from sim.notation.english.context import CARD, PLAYER, Context, Group, Thing, reject_if
from sim.notation.english.rules.groups import Qualifier, qualified
from sim.notation.translation import RuleSet

RULES = RuleSet()
rule, same, spellings, templates = RULES.rule, RULES.same, RULES.spellings, RULES.templates

# References.

spellings("self", "this", "~", "this", "itself", "self", "this one", "this {NAME}")


@rule("self", "this {noun}")
def _this_card(_: Context, group: Group) -> str:
    reject_if(group.plural or group.nouns == (PLAYER,))
    return "this"


rule("reference", "{self}")(lambda context, this: context.known(this))


def it(context: Context, word: str = "it") -> Thing:
    """With nothing before it, "it" is the card on which it is printed."""
    cards = [thing for thing in context.things if not (thing.plural or thing.is_player)]
    if not (cards or context.things or context.is_spell):
        return context.known("this")
    return context.pronoun(word, cards)


def them(context: Context, word: str = "them") -> Thing:
    return context.pronoun(word, [t for t in context.things if t.plural and not t.is_player])


rule("reference", "it")(it)
rule("reference", "that target")(lambda context: it(context, "that target"))
rule("reference", "those targets")(lambda context: them(context, "those targets"))
rule("reference", "[each of] them", "them all|both", "all|both of them")(them)


@rule("reference", "that|those|the [chosen|same|revealed|other] {noun}")
def _that(context: Context, group: Group) -> Thing:
    reject_if(group.nouns == (PLAYER,) or (group.adjectives and context.first_word == "the"))
    is_plural = context.first_word == "those" or bool(group.plural)
    others = [t for t in context.things if t.reference != "this" and not t.is_player]
    others = [t for t in others if t.plural == is_plural] or others[-1:] * (not is_plural)
    named = [thing for thing in others if group.nouns[0] in thing.group.nouns]
    if not others and "other" in context.roles:
        return context.known(context.roles["other"])
    return context.pronoun(f"{context.first_word} {group}", (named or others)[-1:])


@rule("reference", "the rest|other|others")
def _the_rest(context: Context) -> Thing:
    """Reads "the rest" as the name of all the cards, since a name loses those that have moved."""
    return context.pronoun("the rest", [t for t in context.things if t.quantifier == "top"][-1:])


same("possessor", "{reference} 's")
rule("possessor", "its")(lambda context: it(context, "its"))
rule("possessor", "a|an|one|target {head} 's")(lambda context, group: context.picked("one", group))

# Quantifiers.

templates(
    "quantifier",
    {
        "a|an|any": "one",
        "any one": "one",
        "{numeral}": "{0}",
        "up to {numeral}": "up to {0}",
        "any number": "any number of",
        "one or more": "one or more",
        "{NUMBER} or more": "{0} or more",
        "all|each|every": "all",
        "a|an random": "one random",
        "{numeral} random": "{0} random",
    },
)
same("thing", "{reference}", "{picked}")


@rule("picked", "{quantifier} [of] [the] [target] {group}")
def picked(context: Context, quantifier: str, group: Group) -> Thing:
    if group == Group((CARD,), group.plural) and context.shown and not context.actor:
        group = context.shown
    if "other" in group.adjectives:
        group = _other_than_the_last(context, group)
    quantifier = " ".join("one" if word == "1" else word for word in quantifier.split())
    return context.picked(quantifier, context.placed(group, quantifier == "all"))


@rule("picked", "each of {picked}")
def _each_of(context: Context, cards: Thing) -> Thing:
    reject_if(cards.is_all or not cards.plural)
    return cards


rule("picked", "target {group}")(lambda context, group: picked(context, "one", group))
rule("picked", "another [of] [target] {group}", "another one of {group}")(
    lambda context, group: picked(context, "one", _other(context, group))
)
rule("picked", "{quantifier} other target {group}")(
    lambda context, count, group: picked(context, count, _other(context, group))
)


def _other_than_the_last(context: Context, group: Group) -> Group:
    """Where the card itself cannot be one of them, "other" leaves out the last card named."""
    cards = [t for t in context.things if not (t.plural or t.is_player or t.is_gone)]
    cards = [thing for thing in cards if thing.reference != "this"]
    is_placed_by_it = any(words.startswith("in the ") for words in group.qualifiers)
    if not cards or not (context.is_spell or group.side == "enemy" or is_placed_by_it):
        return group
    return replace(group, qualifiers=(*group.qualifiers, f"except {cards[-1].ref}"))


def _other(context: Context, group: Group) -> Group:
    """ "Another" leaves out the card that was just picked, or else the card itself."""
    rivals = [t for t in context.things if t.quantifier == "one" and t.group.nouns == group.nouns]
    if rivals and not rivals[-1].is_gone:
        return replace(group, qualifiers=(*group.qualifiers, f"except {rivals[-1].ref}"))
    return group.described("other")


@rule("picked", "{quantifier} {head} [chosen] at random {qualifier?}")
def _at_random(context: Context, count: str, group: Group, more: Qualifier | None) -> Thing:
    return picked(context, f"{count} random", qualified(context, group, more) if more else group)


@rule("picked", "{group}")
def _bare(context: Context, group: Group) -> Thing:
    reject_if(
        _is_the_wearer(group) or (context.first_word in ("an", "target") and not group.plural)
    )
    if group.plural is None and any(words.startswith("with the ") for words in group.qualifiers):
        return picked(context, "one", group)
    if group.plural is False:
        return _bare_singular(context, group)
    thing = picked(context, "all", group)
    thing.is_bare = not group.is_possessed
    thing.is_unnumbered = group.plural is None
    if thing.is_bare and group.plural is None:
        thing.group = replace(thing.group, plural=None)
    return thing


def _is_the_wearer(group: Group) -> bool:
    return group.adjectives == ("equipped",) and not (group.side or group.qualifiers)


def _bare_singular(context: Context, group: Group) -> Thing:
    """Reads a note's "destroy enemy creature". A lone "enemy" could be the player."""
    is_lone = context.first_word == "enemy" and group.nouns[0].singular == "unit"
    is_lone |= context.first_word in ("ally", "attacker", "blocker")
    reject_if(PLAYER in group.nouns or (is_lone and not group.qualifiers))
    places = ("@", "on this", "behind", "in front")
    is_placed = any(words.startswith(places) for words in group.qualifiers)
    thing = definite(context, group) if is_placed else picked(context, "one", group)
    thing.is_bare = not is_placed
    return thing


@rule("picked", "the {group}")
def definite(context: Context, group: Group) -> Thing:
    """Reads "the creature behind this" as whichever there is."""
    reject_if(not (group.adjectives or group.qualifiers or group.side) or group.is_possessed)
    reject_if(group.adjectives == ("other",) and not (group.qualifiers or group.side))
    reject_if(_is_the_wearer(group))
    if any(qualifier.startswith("with the ") for qualifier in group.qualifiers):
        return picked(context, "one", group)
    if group.adjectives == ("attacking",) and "attacker" in context.roles:
        return context.known(context.roles["attacker"], group.nouns[0])
    if not (group.plural or group.qualifiers or group.adjectives):
        return _that(context, group)
    found = context.placed(group, bool(group.plural))
    thing = context.known(
        f"(all {replace(found, plural=True)})", group.nouns[0], bool(group.plural)
    )
    thing.group = found
    return thing


@rule("thing", "{quantifier} of {reference}")
def some_of(context: Context, quantifier: str, cards: Thing) -> Thing:
    reject_if(quantifier == "all" or not cards.plural)
    return picked(context, quantifier, Group((CARD,), None, qualifiers=(f"among {cards.ref}",)))


@rule("thing", "{self} from {whose_zone}")
def _from_elsewhere(context: Context, this: str, zone: Qualifier) -> Thing:
    if not any(thing.reference == this and thing.is_gone for thing in context.things):
        context.zone = zone.zone
    return context.known(this)


@rule("top", "[the] top {numeral?} [card|cards] of|from {deck}")
@rule("top", "{count} card|cards from the top of {deck}")
def _top(context: Context, count: str | None, side: str) -> Thing:
    top = f"top {count or 1} of {side} deck"
    group = Group((CARD,), None, side)
    return context.introduce(
        Thing(context, top, "top", group, count not in (None, "1"), is_gone=True)
    )


rule("top", "[the] top {numeral?} card|cards")(lambda context, count: _top(context, count, "own"))
rule("deck", "{side} [own] deck")(lambda _, side: side)
spellings("deck", "own", "[the] deck")
same("thing", "{top}")


@rule("thing", "{owner} [whole|entire] {zone}")
def _whole_zone(context: Context, whose: str, zone: str) -> Thing:
    reject_if(zone == "deck")
    side = context.side(whose)
    context.shown = Group((CARD,), True, "own" if whose == "you" else "enemy", zone=zone)
    return context.picked("all", Group((CARD,), True, side, zone=zone))


@rule("qualifier", "from|in it")
def _in_the_shown_zone(context: Context) -> Qualifier:
    reject_if(context.shown is None or context.actor)
    assert context.shown is not None
    return Qualifier(side=context.shown.side, zone=context.shown.zone)


RULES.listed("things", "thing", "and", ",", ", and")

# Players.


def player(context: Context, reference: str) -> Thing:
    if reference != "you":
        context.player = reference
    return Thing(context, reference, group=Group((PLAYER,), False))


for _reference, _forms in {
    "you": ["you", "yourself"],
    "opponent": [
        "[your|the|an|target|each] opponent",
        "the enemy [player]",
        "the opposing|defending|other player",
    ],
    "(all players)": ["each|every player", "both|all players"],
}.items():
    rule("player", *_forms)(lambda context, reference=_reference: player(context, reference))


@rule("player", "that|the player")
def that_player(context: Context) -> Thing:
    reject_if(not context.player, _("no player has been named. Write 'your opponent' or 'you'."))
    return player(context, context.player)


@rule("victim", "them")
def _that_player_as_victim(context: Context) -> Thing:
    reject_if(any(thing.plural for thing in context.things))
    return that_player(context)


@rule("player", "{possessor} controller")
def _controller(context: Context, thing: Thing) -> Thing:
    if thing.settled().reference == "this" and not context.actor:
        context.player = "you"
        return player(context, "you")
    return player(context, f"controller of {thing.ref}")


rule("player", "{possessor} owner")(lambda t, thing: player(t, f"owner of {thing.ref}"))


@rule("holder", "{possessor} controller")
@rule("owner", "{possessor} controller 's")
def _own_controller(context: Context, thing: Thing) -> str:
    """The controller of the card itself is you."""
    reject_if(thing.settled().reference != "this" or context.actor)
    return "you"


same("victim", "{thing}", "{player}")


@rule("victim", "{picked} or {player}")
def _or_player(context: Context, thing: Thing, other: Thing) -> Thing:
    reject_if(thing.quantifier != "one" or other.reference != "opponent")
    reject_if(thing.index in context.named, _("it is unclear whether a card is meant."))
    context.things.remove(thing)
    return Thing(context, f"one ({thing.group} or enemy player)")


rule("victim", "{player} or {picked}")(lambda t, other, thing: _or_player(t, thing, other))
RULES.listed("victims", "victim", "and [to]", ",", ", and")


def check_list(things: list[Thing]) -> None:
    """ "All creatures and objects" is one group, and no list of two."""
    reject_if(any(thing.is_bare for thing in things[1:]) and not things[0].reference)
