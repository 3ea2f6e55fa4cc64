"""These rules read where cards are put."""

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import constant, listed, rule, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.rules.nouns import Qualifier, qualified
from sim.magic.oracle.writing import sequence
from sim.messages import _
from sim.notation.writing import atom

_OWNERS = "its|their owner|owners 's"
templates(
    "place",
    {
        f"to|into {_OWNERS} hand|hands": "into hand",
        f"into|to {_OWNERS} graveyard|graveyards": "into graveyard",
        "to|into your|their hand": "into hand",
        "back in any order": "back in any order",
        "back on top [of your library] in any order": "back in any order",
        "on top of your library in any order": "on top of deck in any order",
        "into your|their graveyard": "into graveyard",
        f"on top of {_OWNERS} library|libraries": "on top of deck",
        "on top of your|their library": "on top of deck",
        f"on the bottom of {_OWNERS} library|libraries": "under deck",
        "on the bottom [of your|their library]": "under deck",
        "on the bottom of that [player 's] library": "under deck",
        "on the bottom of that [player 's] library in a random order": "under deck in random order",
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


@rule("place", "to|onto the battlefield {arrival?} under their control")
def _under_their_control(context: Context, arrival: str | None) -> str:
    require(context.actor, _("it is unclear whose it is"))
    return " ".join(filter(None, ["onto battlefield", arrival, "under @your control"]))


@rule("action", "return|returns|put|puts {things} {place}")
def move(context: Context, thing: Thing, place: str) -> str:
    require(context.actor is None or "under your" not in place, _("it changes hands"))
    if place == "back on top":
        place = "back in any order" if "deck" in str(thing.group) else "on top of deck"
    if thing.plural and place in ("on top of deck", "under deck"):
        place += " in any order"  # it goes without saying (CR 401.4)
    if place == "onto battlefield transformed under your control" and "self" in thing.nouns:
        place = "onto battlefield transformed"
    is_shown = "deck" in str(thing.group) or (thing.reference and thing.verb == "revealed")
    require(place != "back in any order" or is_shown, _("their order is a choice"))
    if "transformed" in place:
        context.needs.add("a back face")
    wording = "return {} to hand" if (context.first_word, place) == ("return", "into hand") else ""
    known = context.introduced
    moving = context.handle(thing, (wording or f"put {{}} {place}").format, "returned")
    for moved in context.things:
        moved.place = place if moved.index >= known else moved.place
    return moving


@rule("action", "puts {reference} on their choice of the top or bottom of their library")
def _top_or_bottom(context: Context, card: Thing) -> str:
    ends = "either (put {0} on top of deck) or (put {0} under deck)"
    return context.handle(card, ends.format, "returned")


@rule("action", f"shuffle|shuffles {{things}} into {_OWNERS} library|libraries")
@rule("action", "shuffle {things} into that player 's library")
@rule("action", "shuffle|shuffles {things} into your|their library")
def _shuffle_in(context: Context, thing: Thing) -> str:
    return context.handle(thing, "shuffle {} into deck".format, "shuffled")


templates(
    "place",
    {
        "into that player 's graveyard": "into graveyard",
        "to|into that player 's hand": "into hand",
        "[back] on top of that player 's library": "on top of deck",
        "back on top of your|their library": "on top of deck",
        "back": "on top of deck",
        "[back] on top of their|that [player 's] library in any order": "back on top",
        "on the bottom of that [player 's] library in any order": "under deck in any order",
        f"on the bottom of {_OWNERS} library|libraries in a random order": (
            "under deck in random order"
        ),
        "into {a_library} {depth}": "beneath top {1} of {0}",
        "to|onto the battlefield under your control tapped and attacking": (
            "onto battlefield tapped and attacking under your control"
        ),
        f"to|onto the battlefield tapped and transformed under {_OWNERS} control": (
            "onto battlefield tapped and transformed"
        ),
        "to|onto the battlefield tapped and attacking that player|opponent": (
            "onto battlefield tapped and attacking"
        ),
        "to the command zone": "into command zone",
    },
)
templates("a_library", {f"{_OWNERS} library": "deck", "your|their library": "deck"})
templates("depth", {"just beneath the top {number} cards of that library": "{0}"})
for _depth, _word in enumerate(("second", "third", "fourth", "fifth", "sixth", "seventh"), 1):
    templates("depth", {f"{_word} from the top": str(_depth)})

rule("transfer", "{things} {place}")(move)


@rule("transfer", "one {place}")
def _one_of_those(context: Context, place: str) -> str:
    laid_out = [
        t for t in context.things if t.plural and (t.quantifier == "top" or t.verb == "found")
    ]
    among = f"among {context.recall(laid_out, 'one').ref}"
    return move(context, context.picked("1", Group(noun="card", qualifiers=(among,))), place)


listed("transfers", "transfer", ",")


@rule("action", "put|puts|return|returns {transfers} [,] and {transfer}")
def _several_moves(_: Context, earlier: list[str], last: str) -> str:
    return sequence([*earlier, last])


rule("action", "put|puts one {place}")(_one_of_those)
rule("action", "return|returns|put|puts {place} {things}")(
    lambda context, place, thing: move(context, thing, place)
)


@rule("action", "put|puts {thing} {either_place}")
def _here_or_there(context: Context, card: Thing, places: tuple[str, str]) -> str:
    require(card.reference or card.is_target, _("several may be picked"))
    card = card if card.reference else context.recall([card], "it")
    ends = " or ".join(f"(put {{0}} {place})" for place in places)
    return context.handle(card, f"either {ends}".format, "returned")


for _ends in (
    f"on your choice of the top or bottom of {_OWNERS} library",
    "on the top or bottom of your|their library",
):
    constant("either_place", _ends, ("on top of deck", "under deck"))
constant("either_place", "into your hand or graveyard", ("into hand", "into graveyard"))
rule("either_place", "into {a_library} {depth} or on the bottom")(
    lambda _, library, depth: (f"beneath top {depth} of {library}", "under deck")
)


@rule("action", "return|returns|put|puts {thing} {place} attached to {victim}")
def _move_attached(context: Context, card: Thing, place: str, host: Thing) -> str:
    misread_if(not place.startswith("onto battlefield"))
    require(
        place in ("onto battlefield", "onto battlefield under your control"), _("it may be an Aura")
    )
    is_known = host.reference or host.is_target
    opening = "" if is_known else f"choose {host.picking} as {host.ref}: "
    return atom(opening + move(context, card, f"onto battlefield attached to {host.ref}"))


@rule("action", "return|returns {thing} {place} except for {kind}")
def _move_all_but(context: Context, cards: Thing, place: str, spared: Group) -> str:
    misread_if(not (cards.is_all and isinstance(cards.group, Group)))
    assert isinstance(cards.group, Group)
    cards.group = cards.group.narrowed(f"except (all {spared})")
    return move(context, cards, place)


@rule("action", "remove|removes {things} from combat")
def _out_of_combat(context: Context, thing: Thing) -> str:
    return context.handle(thing, "remove {} from combat".format)


@rule("thing", "your commander from the command zone")
def _waiting_commander(context: Context) -> Thing:
    return context.picked("1", Group((("commander",),), "card", ("@own",), zone="command zone"))


rule("action", "put your commander {place} from the command zone")(
    lambda context, place: move(context, _waiting_commander(context), place)
)


@rule("thing", "the cards in|from {whose_zone}")
def _all_in(context: Context, zone: Qualifier) -> Thing:
    misread_if(context.word_before not in ("put", "puts", "shuffle", "shuffles"))
    return context.picked("all", qualified(context, Group(noun="card", plural=True), zone))
