"""These rules read noun phrases: the cards and players that a sentence is about."""

from dataclasses import replace
from itertools import pairwise

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import constant, listed, rule, same, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.lexicon import INVARIABLE, PERMANENT_TYPES
from sim.magic.oracle.rules.nouns import BOTH, Qualifier, other, qualified
from sim.messages import _

PLAYERS = Group(noun="player")
OPPONENTS = PLAYERS.described("enemy")

# References.

constant("self", "~", "this")
constant("self", f"this {'|'.join(PERMANENT_TYPES)}|permanent|card|spell|token|SUBTYPE", "this")
same("demonstrative", "{card_type}", "{SUBTYPE}")
templates("demonstrative", {noun: noun for noun in ("permanent", "card", "spell", "token")})
templates("demonstratives", {f"{n}s": n for n in (*PERMANENT_TYPES, "permanent", "card", "token")})
same("demonstratives", "{SUBTYPES}")
rule("reference", "{self}")(lambda context, this: context.known(this, "self"))
rule("reference", "it")(lambda context: context.pronoun("it", before=context.next_word))
rule("reference", "them")(lambda context: context.pronoun("them", plural=True))
rule("reference", "that|the {demonstrative}")(lambda context, noun: context.that(noun))
rule("reference", "[each of] those {demonstratives}")(
    lambda context, noun: context.that(noun, True)
)
rule("reference", "itself")(
    lambda context: context.recall([context.dealer] if context.dealer else [], "itself")
)
rule("reference", "each of them")(lambda context: context.pronoun("them", plural=True))
rule("reference", "your commander")(lambda context: context.known("your commander", "commander"))


@rule("reference", "enchanted|equipped {demonstrative}")
def _host(context: Context, noun: str) -> Thing:
    return context.known("host", noun)


@rule("reference", "the {moved} {demonstrative}", "the {moved} {demonstratives}")
def _the_moved(context: Context, verb: str, noun: str) -> Thing:
    if verb == "exiled" and not any(thing.verb == verb for thing in context.things):
        context.needs.add("an exiled card")
        return context.known("the remembered cards", noun)
    return context.moved(verb)


@rule("thing", "{self} from {own_zone}")
def _self_elsewhere(context: Context, this: str, zone: str) -> Thing:
    context.zone = zone
    return context.known(this, "self")


templates("own_zone", {"your graveyard": "graveyard", "your hand": "hand"})

# Quantifiers.

templates(
    "targeting",
    {
        "target": "target",
        "{number} target": "{0} target",
        "up to {number} target": "up to {0} target",
        "any number of target": "any number of target",
        "one or two target": "1 to 2 target",
        "one , two , or three target": "1 to 3 target",
    },
)
templates(
    "quantifier",
    {
        "a|an": "1",
        "{number}": "{0}",
        "up to {number}": "up to {0}",
        "any number of": "any number of",
        "one or more": "one or more",
        "all": "all",
        "each": "each",
    },
)
same("thing", "{reference}")


@rule("thing", "{quantifier} {others}", "[each of] {targeting} {group}")
def _picked(context: Context, quantifier: str, group: Group) -> Thing:
    misread_if(BOTH in group.adjectives and quantifier != "each")
    group = replace(group, adjectives=tuple(a for a in group.adjectives if a != BOTH))
    is_several = quantifier not in ("1", "up to 1", "target", "up to 1 target", "each")
    misread_if(group.plural and not is_several)
    return context.picked(quantifier, replace(group, plural=is_several))


rule("thing", "another {group}")(
    lambda context, group: _picked(context, "1", other(context, group))
)


@rule("thing", "another target {group}")
def _another_target(context: Context, group: Group) -> Thing:
    return _picked(context, "target", other(context, group))


@rule("thing", "[each of] up to {number} other target {group}")
def _other_targets(context: Context, count: str, group: Group) -> Thing:
    return _picked(context, f"up to {count} target", other(context, group))


@rule("thing", "{others}")
def _bare_plural(context: Context, group: Group) -> Thing:
    is_invariable = "".join(group.kinds[-1][-1:]).strip('"') in INVARIABLE
    misread_if(not (group.plural or (is_invariable and group.noun == "permanent")))
    misread_if(context.first_word == "another")
    thing = _picked(context, "all", group)
    thing.nouns |= {"bare"}
    return thing


@rule("thing", "{quantifier} {kind} at random {qualifier}")
def _at_random(context: Context, count: str, kind: Group, qualifier: Qualifier) -> Thing:
    return context.picked(f"{count} random", qualified(context, kind, qualifier))


@rule("thing", "the top card of {whose} library")
def _top_card(context: Context, whose: Thing) -> Thing:
    return _top_cards(context, "1", whose)


@rule("thing", "the top {number} cards of {whose} library")
@rule("thing", "{count} cards from the top of {whose} library")
def _top_cards(context: Context, count: str, whose: Thing) -> Thing:
    if whose.reference not in ("you", "@you"):
        of_them = f"{count} of the deck of {whose.ref}"
        return context.introduce(
            Thing(context, "", "top", of_them, frozenset({"card"}), count != "1")
        )
    side = "own" if whose.reference == "you" else "@own"
    top = Thing(context, "", "top", f"{count} of {side} deck", frozenset({"card"}), count != "1")
    return context.introduce(top)


@rule("thing", "[all cards from] {whose_zone}")
def _whole_zone(context: Context, zone: Qualifier) -> Thing:
    misread_if(context.first_word in ("a", "all") and zone.adjective)
    require(context.first_word != "a", _("it is unclear whose graveyard"))
    return context.picked("all", qualified(context, Group(noun="card", plural=True), zone))


@rule("thing", "{quantifier} of {reference}")
def _some_of(context: Context, quantifier: str, cards: Thing) -> Thing:
    misread_if(quantifier == "each")
    among = Group(noun="card", qualifiers=(f"among {cards.ref}",))
    return _picked(context, quantifier, among)


@rule("thing", "the rest|other")
def _the_rest(context: Context) -> Thing:
    """Reads "the rest" as the name of all the cards, since a name loses those that have moved."""
    shown = [t for t in context.things if t.plural and t.quantifier == "top"]
    return context.recall(shown, "the rest")


same("things", "{thing}")
listed("some_things", "thing", ",")


@rule("things", "{some_things} [,] and {thing}")
def both(context: Context, earlier: list[Thing], last: Thing) -> Thing:
    parts = [*earlier, last]
    for first, second in pairwise(parts):
        is_plain = isinstance(first.group, Group) and not first.group.is_qualified
        is_cards = isinstance(second.group, Group) and second.group.noun != "player"
        misread_if("bare" in second.nouns and is_cards and (is_plain or first.is_target))
    context.things = [thing for thing in context.things if thing not in parts]
    nouns = frozenset[str]().union(*(part.nouns for part in parts))
    if all(part.is_all for part in parts):
        union = f"({' or '.join(part.picking.partition(' ')[2] for part in parts)})"
        return context.introduce(Thing(context, "", "all", union, nouns, plural=True))
    return context.introduce(Thing(context, nouns=nouns, plural=True, parts=parts))


@rule("possessor", "{reference} 's")
def _possessive(_: Context, thing: Thing) -> Thing:
    return thing


rule("possessor", "its")(lambda context: context.pronoun("its"))
rule("possessor", "target {kind} 's")(lambda context, kind: context.picked("target", kind))

# Players.


def you(context: Context) -> Thing:
    return Thing(context, "you", nouns=frozenset({"player"}))


def they(context: Context) -> Thing:
    """Within what another player does, that player stands where you would."""
    return (
        Thing(context, "@you", nouns=frozenset({"player"}))
        if context.actor
        else context.that_player()
    )


rule("player", "you")(you)


@rule("player", "that|the player|opponent")
def _that_player(context: Context) -> Thing:
    """Reads "that player", who may be the controller of "target creature an opponent controls"."""
    theirs = [thing for thing in context.things if "enemy's" in thing.nouns and not thing.plural]
    if theirs and not any("player" in thing.nouns for thing in context.things):
        return context.known(f"controller of {context.recall(theirs, 'that player').ref}", "player")
    return context.that_player()


rule("player", "[the] defending player")(lambda t: t.known("(all defending players)", "player"))
constant("players", "player|players", PLAYERS)
constant("players", "opponent|opponents", OPPONENTS)
constant("players", "other player|players", PLAYERS.described("non-own"))
rule("player", "each {players}")(lambda context, group: context.picked("each", group))
rule("player", "{targeting} {players}")(lambda context, count, group: context.picked(count, group))
rule("player", "{possessor} controller")(lambda t, of: t.known(f"controller of {of.ref}", "player"))
rule("player", "{possessor} owner")(
    lambda context, of: context.known(f"owner of {of.ref}", "player")
)

# An `owner` is a player as the one whose cards are meant, where "an opponent" is any of them.
same("owner", "{player}")
rule("owner", "they")(they)
rule("owner", "an opponent", "your opponents")(lambda context: Thing(context, "", "1", OPPONENTS))
rule("whose", "your")(you)
rule("whose", "their")(they)


@rule("whose", "{owner} 's")
def _whose(_: Context, player: Thing) -> Thing:
    return player


# What can be dealt damage.

same("victim", "{thing}", "{player}")
same("victims", "{victim}")


@rule("victims", "{victim} and {victim}")
def _two_victims(context: Context, first: Thing, second: Thing) -> Thing:
    return both(context, [first], second)


_ANY = "(creature/planeswalker/battle or player)"
_EITHER = frozenset({"creature", "permanent", "player", "planeswalker"})


@rule("victim", "any target")
def _any_target(context: Context) -> Thing:
    return context.introduce(Thing(context, "", "target", _ANY, _EITHER))


@rule("victim", "each of up to {number} targets")
def _any_targets(context: Context, count: str) -> Thing:
    return context.introduce(
        Thing(context, "", f"up to {count} target", _ANY, _EITHER, plural=True)
    )


@rule("victim", "target {players} or {card_type}")
def _player_or(context: Context, players: Group, card_type: str) -> Thing:
    nouns = frozenset({"player", card_type})
    return context.introduce(Thing(context, "", "target", f"({players} or {card_type})", nouns))


@rule("victim", "target {card_type} or {players}")
def _or_player(context: Context, card_type: str, players: Group) -> Thing:
    return _player_or(context, players, card_type)


@rule("reference", "the chosen {demonstrative}", "the chosen {demonstratives}")
def _the_chosen(context: Context, noun: str) -> Thing:
    chosen = [t for t in context.things if t.is_target and (noun in t.nouns or noun == "permanent")]
    return context.recall(chosen, "the chosen one")


@rule("player", "the owner of {thing}")
def _owner_of(context: Context, thing: Thing) -> Thing:
    return context.known(f"owner of {thing.ref}", "player")


@rule("player", "the controller of {thing}")
def _controller_of(context: Context, thing: Thing) -> Thing:
    return context.known(f"controller of {thing.ref}", "player")


@rule("player", "you and {player} each")
def _you_and(context: Context, player: Thing) -> Thing:
    return context.known(f"(you and {player.ref})", "player", plural=True)


@rule("player", "each player other than {player}")
def _all_but(context: Context, player: Thing) -> Thing:
    return context.picked("each", replace(PLAYERS, qualifiers=(f"except {player.ref}",)))


@rule("victim", "any other target")
def _any_other_target(context: Context) -> Thing:
    earlier = context.recall(context.things[-1:], "other").ref
    group = f"(creature/planeswalker/battle except {earlier} or player except {earlier})"
    return context.introduce(Thing(context, "", "target", group, _EITHER))


@rule("thing", "enchanted|equipped creatures {qualifier}")
def _bearers(context: Context, qualifier: Qualifier) -> Thing:
    kind = "Aura" if context.first_word == "enchanted" else "Equipment"
    bearers = Group((("creature",),), qualifiers=(f'bearing ("{kind}" permanent)',), plural=True)
    return context.picked("all", qualified(context, bearers, qualifier))
