"""These rules read noun phrases: the cards and players that a sentence is about."""

from dataclasses import replace
from itertools import pairwise

from sim.magic.oracle.context import INDIVIDUAL, Context, Thing, misread_if, require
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
rule("reference", "that|the {demonstrative}")(lambda context, noun: context.that(noun))
rule("reference", "[each of] those {demonstratives}")(
    lambda context, noun: context.that(noun, True)
)
rule("reference", "each of them")(lambda context: context.pronoun("them", plural=True))
rule("reference", "your commander")(lambda context: context.known("your commander", "commander"))


@rule("reference", "them")
def _them(context: Context) -> Thing:
    if context.is_aiming and not context.objects(True):
        return they(context) if context.actor else context.that_player()
    return context.pronoun("them", plural=True)


rule("reference", "that source")(lambda context: context.that("card"))


@rule("reference", "itself")
def _itself(context: Context) -> Thing:
    if context.dealer and context.dealer.quantifier == "each":
        return context.one_by_one(context.dealer)
    return context.recall([context.dealer] if context.dealer else [], "itself")


rule("reference", "that creature or planeswalker")(lambda context: context.that("planeswalker"))


@rule("reference", "the creature that died")
def _the_dead(context: Context) -> Thing:
    return context.recall([t for t in context.things if t.reference == "that card"], "the creature")


@rule("reference", "the {demonstrative} {moved} this way", "the {demonstratives} {moved} this way")
def _moved_this_way(context: Context, noun: str, verb: str) -> Thing:
    moved = context.moved(verb)
    require(noun in ("card", "permanent", *moved.nouns), _("it is unclear which one is meant"))
    return moved


@rule("thing", "{reference} from your graveyard")
def _still_in_graveyard(_: Context, card: Thing) -> Thing:
    """A name finds a card only where it went, so its zone need not be asked."""
    misread_if(card.reference != "that card")
    return card


@rule("reference", "enchanted|equipped {demonstrative}")
def _host(context: Context, noun: str) -> Thing:
    return context.known("host", noun)


@rule("reference", "the|those {moved} {demonstratives}")
def _the_several_moved(context: Context, verb: str, noun: str) -> Thing:
    cards = _the_moved(context, verb, noun)
    cards.plural = True
    return cards


@rule("reference", "the {moved} {demonstrative}")
def _the_moved(context: Context, verb: str, noun: str) -> Thing:
    misread_if(verb == "chosen")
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
        "up to {that_many} target": "up to {0} target",
        "any number of target": "any number of target",
        "one or more target": "1 to 99 target",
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
        "all [the]": "all",
        "{that_many}": "{0}",
        "up to {that_many}": "up to {0}",
        "each": "each",
    },
)
same("thing", "{reference}")


@rule("thing", "{quantifier} {others}", "[each of] {targeting} {group}")
def picked(context: Context, quantifier: str, group: Group) -> Thing:
    misread_if(BOTH in group.adjectives and quantifier != "each")
    group = replace(group, adjectives=tuple(a for a in group.adjectives if a != BOTH))
    is_several = quantifier not in ("1", "up to 1", "target", "up to 1 target", "each")
    misread_if(group.plural and not is_several)
    is_open_ended = quantifier.startswith(("up to", "any number"))
    require(is_open_ended or not group.limits_on_picks, _("too few cards may fit together"))
    if quantifier.endswith("target") and context.actor and "@own" in group.adjectives:
        require(not context.actor.plural, _("it is unclear whose they are"))
        group = group.without("@own").narrowed(f"controlled by {context.actor.ref}")
    if "other" in group.adjectives and group.is_card:  # what has just moved is among such cards
        moved = [t for t in context.things if t.verb and not t.is_hidden and "self" not in t.nouns]
        group = group.narrowed(*(f"except {t.ref}" for t in moved if t.quantifier != "top"))
    is_chosen_late = any(step.startswith("with any") for step in context.settled)
    require(not (is_chosen_late and "target" in quantifier), _("a choice has targets"))
    if THEIR_CHOICE in group.adjectives:
        require(context.actor and "target" not in quantifier, _("another player picks the target"))
        group = group.without(THEIR_CHOICE)
    is_chosen = context.word_before == "choose" and quantifier in ("1", "up to 1")
    is_single = is_chosen or quantifier in ("up to 1 target", "target")
    if context.each_player and is_single and _OF_EACH in group.qualifiers and not group.is_closed:
        return _one_for_each(context, context.each_player, quantifier, group)
    return context.picked(quantifier, replace(group, plural=is_several))


_OF_EACH = f"controlled by {INDIVIDUAL}"
THEIR_CHOICE = "@choice"
constant("qualifier", "of their choice", Qualifier(adjective=THEIR_CHOICE))


def _one_for_each(context: Context, players: Group, quantifier: str, group: Group) -> Thing:
    """Writes a card for each player as one choice of several cards."""
    count = f"up to (number of {players}s)"
    if not quantifier.startswith("up to"):
        count = f"(number of {players}s for which as {INDIVIDUAL} (there is a {group}))"
    group = group.without(_OF_EACH).described(*players.adjectives)
    context.each_player = None
    several = replace(group.narrowed("picked from different players"), plural=True)
    return context.picked(count + " target" * quantifier.endswith("target"), several)


rule("thing", "another {group}")(lambda context, group: picked(context, "1", other(context, group)))


@rule("thing", "another target {group}")
def _another_target(context: Context, group: Group) -> Thing:
    return picked(context, "target", other(context, group))


@rule("thing", "[each of] up to {number} other target {group}")
def _other_targets(context: Context, count: str, group: Group) -> Thing:
    return picked(context, f"up to {count} target", other(context, group))


rule("thing", "any number of other target {group}")(
    lambda context, group: picked(context, "any number of target", other(context, group))
)


@rule("thing", "{others}")
def _bare_plural(context: Context, group: Group) -> Thing:
    is_invariable = "".join(group.kinds[-1][-1:]).strip('"') in INVARIABLE
    misread_if(not (group.plural or (is_invariable and group.noun == "permanent")))
    misread_if(context.first_word == "another")
    thing = picked(context, "all", group)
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
        is_several = count != "1" or whose.is_all
        return context.introduce(
            Thing(context, "", "top", of_them, frozenset({"card"}), is_several)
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
    return picked(context, quantifier, among)


_LAID_OUT = ("exiled", "milled", "revealed", "found")


@rule("thing", "the rest|other", "the rest of the|those [revealed] [exiled] cards")
@rule("thing", "the rest of the cards revealed this way")
@rule("thing", "the|all [exiled] cards [exiled this way] that weren't cast [this way]")
@rule("thing", "all revealed cards not cast this way", "the other [exiled] cards")
@rule("thing", "all cards revealed this way that weren't put onto the battlefield")
def _the_rest(context: Context) -> Thing:
    """Reads "the rest" as the name of all the cards, since a name loses those that have moved."""
    shown = [t for t in context.things if t.plural and t.quantifier == "top"]
    shown = shown or [t for t in context.things if t.plural and t.verb in _LAID_OUT]
    chosen = [t for t in context.things if t.verb == "chosen" and "player" not in t.nouns]
    context.tidies_up = True
    if not shown and len(chosen) == 1 and isinstance(group := chosen[0].group, Group):
        require(not group.limits_on_picks, _("it is unclear which one is meant"))
        is_theirs = "@own" in group.adjectives
        require(context.actor or not is_theirs, _("it is unclear whose they are"))
        rest = group.narrowed(f"except {context.moved('chosen').ref}")
        return context.picked("all", replace(rest, plural=True))
    return context.recall(shown, "the rest")


@rule("things", "a|an {kind} and/or a|an {kind} from among {reference}")
def _one_of_each(context: Context, first: Group, second: Group, cards: Thing) -> Thing:
    one, another = (
        context.picked("up to 1", k.narrowed(f"among {cards.ref}")) for k in (first, second)
    )
    return both(context, [one], another)


same("things", "{thing}")
listed("some_things", "thing", ",")


@rule("things", "{some_things} [,] and {thing}")
def both(context: Context, earlier: list[Thing], last: Thing) -> Thing:
    parts = [*earlier, last]
    for part in earlier:
        _share_place(part, last)
    for first, second in pairwise(parts):
        is_plain = isinstance(first.group, Group) and not first.group.is_qualified
        is_cards = isinstance(second.group, Group) and second.group.noun != "player"
        misread_if("bare" in second.nouns and is_cards and (is_plain or first.is_target))
    context.things = [thing for thing in context.things if thing not in parts]
    nouns = frozenset[str]().union(*(part.nouns for part in parts))
    if all(part.is_all for part in parts):
        if context.individual is parts[0]:  # "each opponent and each creature they control"
            for part in parts[1:]:
                _share_side(parts[0], part)
            context.individual = None
        union = f"({' or '.join(part.picking.partition(' ')[2] for part in parts)})"
        return context.introduce(Thing(context, "", "all", union, nouns, plural=True))
    return context.introduce(Thing(context, nouns=nouns, plural=True, parts=parts))


def _share_place(cards: Thing, last: Thing) -> None:
    """In "a creature card and a land card from your graveyard", both are from there."""
    group, placed = cards.group, last.group
    if isinstance(group, Group) and isinstance(placed, Group) and not group.is_placed:
        sides = [word for word in placed.adjectives if word in ("own", "@own", "enemy")]
        places = [words for words in placed.qualifiers if words.startswith(("among", "controlled"))]
        cards.group = replace(group.described(*sides).narrowed(*places), zone=placed.zone)


def _share_side(players: Thing, cards: Thing) -> None:
    assert isinstance(players.group, Group)
    if isinstance(cards.group, Group) and _OF_EACH in cards.group.qualifiers:
        cards.group = cards.group.without(_OF_EACH).described(*players.group.adjectives)


@rule("possessor", "{reference} 's")
def _possessive(_: Context, thing: Thing) -> Thing:
    return thing


rule("possessor", "its")(lambda context: context.pronoun("its", before=context.next_word))
rule("possessor", "target {kind} 's")(lambda context, kind: context.picked("target", kind))

# Players.


def you(context: Context) -> Thing:
    return Thing(context, "you", nouns=frozenset({"player"}))


def they(context: Context) -> Thing:
    """Within what another player does, that player stands where you would."""
    return (
        Thing(context, "@you", nouns=frozenset({"player"}))
        if context.actor
        else _that_player(context)
    )


rule("player", "you")(you)


@rule("player", "that|the player|opponent")
def _that_player(context: Context) -> Thing:
    """Reads "that player", who may be the controller of "target creature an opponent controls"."""
    if context.actor and context.actor.is_all:
        return they(context)
    theirs = [thing for thing in context.things if "enemy's" in thing.nouns and not thing.plural]
    bounced = [thing for thing in context.things if thing.place == "into hand" and not thing.plural]
    if (theirs or bounced) and not any("player" in thing.nouns for thing in context.things):
        card = context.recall(theirs or bounced, "that player")
        return context.known(f"{'controller' if theirs else 'owner'} of {card.ref}", "player")
    return context.that_player()


@rule("players", "other player|players")
def _other_players(context: Context) -> Group:
    others = [t for t in context.things if "player" in t.nouns and t.reference != "you"]
    require(not others, _("it is unclear which one is meant"))
    return PLAYERS.described("non-own")


rule("player", "[the] defending player")(lambda t: t.known("(all defending players)", "player"))
constant("players", "player|players", PLAYERS)
constant("players", "opponent|opponents", OPPONENTS)
rule("player", "each {players}")(lambda context, group: context.picked("each", group))
rule("player", "each of your opponents")(lambda context: context.picked("each", OPPONENTS))
rule("player", "enchanted player|opponent")(lambda context: context.known("host", "player"))
rule("player", "the monarch")(lambda context: context.known("(all monarch players)", "player"))
rule("player", "{targeting} {players}")(lambda context, count, group: context.picked(count, group))
rule("player", "{possessor} controller")(lambda t, of: t.known(f"controller of {of.ref}", "player"))
rule("player", "{possessor} owner")(
    lambda context, of: context.known(f"owner of {of.ref}", "player")
)

# An `owner` is a player as the one whose cards are meant, where "an opponent" is any of them.
same("owner", "{player}")
rule("owner", "they")(they)
rule("owner", "an opponent", "your|all opponents")(
    lambda context: Thing(context, "", "1", OPPONENTS)
)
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


ANY_TARGET = "(creature/planeswalker/battle or player)"
EITHER = frozenset({"creature", "permanent", "player", "planeswalker"})


@rule("victim", "any target")
def _any_target(context: Context) -> Thing:
    return context.introduce(Thing(context, "", "target", ANY_TARGET, EITHER))


@rule("victim", "each of {target_count} targets")
def _any_targets(context: Context, count: str) -> Thing:
    return context.introduce(Thing(context, "", f"{count} target", ANY_TARGET, EITHER, plural=True))


templates(
    "target_count", {"up to {number}": "up to {0}", "{number}": "{0}", "one or two": "1 to 2"}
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
    chosen = [t for t in context.things if t.is_target or t.verb == "chosen"]
    chosen = [t for t in chosen if noun in t.nouns or noun in ("permanent", "card")]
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
    return context.introduce(Thing(context, "", "target", group, EITHER))


@rule("thing", "enchanted|equipped creatures {qualifier}")
def _bearers(context: Context, qualifier: Qualifier) -> Thing:
    kind = "Aura" if context.first_word == "enchanted" else "Equipment"
    bearers = Group((("creature",),), qualifiers=(f'bearing ("{kind}" permanent)',), plural=True)
    return context.picked("all", qualified(context, bearers, qualifier))


@rule("victim", "that permanent or player", "that player or planeswalker")
def _the_same_victim(context: Context) -> Thing:
    either = [t for t in context.things if t.is_target and t.nouns > {"player"}]
    return context.recall(either, "that permanent or player")


@rule("player", "that player or that planeswalker 's controller")
def _victims_player(context: Context) -> Thing:
    return context.known(f"controller of {_the_same_victim(context).ref}", "player")


@rule("victim", "the player or planeswalker it's attacking")
def _the_attacked(context: Context) -> Thing:
    return context.known("(all defending players)", "player")


@rule("player", "the chosen player")
def _the_chosen_player(context: Context) -> Thing:
    context.needs.add("a chosen player")
    return context.known("(all players among the remembered cards)", "player")
