"""These rules read choices of cards, players and types, and what is left to chance."""

from dataclasses import replace

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import constant, listed, rule, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.lexicon import PERMANENT_TYPES
from sim.magic.oracle.rules.nouns import Qualifier, qualified
from sim.magic.oracle.rules.paragraphs import flow
from sim.magic.oracle.rules.sentences import Sentence
from sim.magic.oracle.rules.things import OPPONENTS, PLAYERS
from sim.messages import _


@rule("action", "choose|chooses a {choice}")
def _choose(context: Context, choice: str) -> str:
    if context.actor and context.actor.plural:
        require(choice == "creature type", _("each player has a choice of their own"))
        context.gives.add("a type for each player")
    else:
        context.gives.add("a chosen type" if choice == "creature type" else "a chosen color")
    return f"choose a {choice}"


templates("choice", {"creature type": "creature type", "color": "color"})
templates("choice", {"color other than {color}": "color other than {0}"})


@rule("action", "choose|chooses {victim}")
def _choose_target(context: Context, thing: Thing) -> str:
    misread_if("bare" in thing.nouns)
    if not thing.is_target:
        return _pick(context, thing)
    require(context.actor is None, _("another player picks the target"))
    context.name(thing)
    return ""


def _pick(context: Context, thing: Thing) -> str:
    misread_if(thing.reference or thing.is_all or thing.quantifier in ("", "top"))
    thing.verb = "chosen"
    return f"pick {thing.picking} as {context.name(thing)}: do nothing"


@rule("action", "choose {a_player} {by_chance?}")
def _choose_player(context: Context, players: Group, by_chance: str | None) -> str:
    return _pick(context, context.picked(by_chance or "1", players))


constant("a_player", "a player", PLAYERS)
constant("a_player", "an opponent", OPPONENTS)
constant("by_chance", "at random", "1 random")
_ONE_OF_EACH = dict(zip("RSTUVW", PERMANENT_TYPES, strict=True))
constant(
    "action",
    "chooses a permanent they control of each permanent type and sacrifices the rest",
    "".join(f"pick 1 @own {kind} as {letter}: " for letter, kind in _ONE_OF_EACH.items())
    + f"sacrifice all @own permanents except ({' and '.join(_ONE_OF_EACH)})",
)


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


# Chance.

templates(
    "sides", {"four-sided": "4", "six-sided": "6", "twelve-sided": "12", "twenty-sided": "20"}
)
templates(
    "action",
    {
        "flip a coin": "roll d2: do nothing",
        "roll a d {NUMBER}": "roll d{0}: do nothing",
        "roll a {sides} die": "roll d{0}: do nothing",
        "clash with an opponent": (
            "pick 1 enemy player as W: with V = top 1 of the deck of W:"
            " reveal top 1 of own deck; reveal V;"
            " with Y = mana value of top 1 of own deck minus mana value of V:"
            " may put top 1 of own deck under deck; (W does: may put V under deck)"
        ),
    },
)
templates("test", {"you win": "Y > 0"})
templates("side", {"win": "1", "lose": "2"})


@rule("test", "you {side} the flip")
def _flip_outcome(context: Context, side: str) -> str:
    """What the other outcome did has not happened here."""
    if context.before_flip is None:
        context.before_flip = list(context.things)
    context.things = context.before_flip + [
        thing for thing in context.things if thing.is_target and thing not in context.before_flip
    ]
    return f"the roll = {side}"


templates(
    "results",
    {"{NUMBER}": "the roll = {0}", "{NUMBER} — {NUMBER}": "the roll >= {0} and the roll <= {1}"},
)


@rule("row_start", "{results} ¦")
def _row_start(context: Context, results: str) -> tuple[str, list[Thing]]:
    return results, list(context.things)


@rule("row", "{row_start} {paragraph}")
def _row(context: Context, start: tuple[str, list[Thing]], sentences: list[Sentence]) -> Sentence:
    results, context.things = start
    return Sentence((f"if {results}: {flow(sentences)}",), starts_paragraph=True)


listed("rows", "row", "")
rule("passage", "{paragraph} {rows}")(lambda _, before, rows: [*before, *rows])
