"""These rules read choices of cards, players and types, and what is left to chance."""

from dataclasses import replace

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import constant, fallback, listed, rule, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.lexicon import PERMANENT_TYPES
from sim.magic.oracle.rules.nouns import Qualifier, belonging_to, qualified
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
    misread_if(not kind.is_card)
    theirs = qualified(context, kind, _from_the_hand(context))
    group = qualified(context, theirs, qualifier) if qualifier else theirs
    chosen = context.outcome(kind.nouns, False, "")
    return f"(choose 1 {group} as {context.name(chosen)}: do nothing)"


@fallback("qualifier", "from|in it")
def _from_the_hand(context: Context) -> Qualifier:
    misread_if(not context.shows_hand)
    if context.actor:
        return Qualifier(adjective="@own", zone="hand")
    return Qualifier(f"controlled by {context.that_player().ref}", zone="hand")


@rule("whose_zone", "{whose} graveyard or hand", "{whose} hand and/or graveyard")
@rule("whose_zone", "{whose} graveyard and hand")
def _hand_or_graveyard(_: Context, player: Thing) -> Qualifier:
    return replace(belonging_to(player), zone="hand or graveyard")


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
        "flip|flips a coin": "roll d2: do nothing",
        "roll|rolls a d {NUMBER}": "roll d{0}: do nothing",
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
    {
        "{NUMBER}": "the roll = {0}",
        "{NUMBER} +": "the roll >= {0}",
        "{NUMBER} — {NUMBER}": "the roll >= {0} and the roll <= {1}",
    },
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


@rule("qualifier", "of the {free_choice} of your choice")
def _of_your_choice(context: Context, choice: str) -> Qualifier:
    require(context.actor is None, _("it is unclear who acts"))
    context.settled.append(f"with any {choice}: ")
    return Qualifier(adjective=f"chosen-{choice.split()[-1]}")


templates("free_choice", {"creature type": "creature type", "color": "color"})


@rule("quality", "become|becomes the creature type of your choice {keeping?}")
def _becomes_any_type(context: Context, keeping: tuple[bool, bool] | None) -> list[str]:
    context.settled.append("with any creature type: ")
    return ["the chosen type" if keeping else "only the chosen type"]


@rule("action", "choose|chooses {one_of_each} from among {counted}")
def _keep_one_of_each(context: Context, kinds: list[str], cards: str) -> str:
    letters = dict(zip("RSTUVW", kinds, strict=False))
    chosen = context.known(f"({' and '.join(letters)})", "permanent", plural=True)
    chosen.verb, chosen.group = "chosen", context.last_counted or ""
    picks = (f"pick 1 {kind} among (all {cards}) as {letter}: " for letter, kind in letters.items())
    return f"{''.join(picks)}do nothing"


templates("a_type", {"a|an {card_type}": "{0}"})
listed("some_types", "a_type", ",")
rule("one_of_each", "{some_types} , and {a_type}")(lambda _, earlier, last: [*earlier, last])


@fallback("thing", "{quantifier} {others} [chosen] at random")
def _by_chance(context: Context, count: str, group: Group) -> Thing:
    misread_if(not count.isdigit() or context.word_before.startswith("discard"))
    return context.picked(f"{count} random", group)


@rule("thing", "{number} of {reference} [chosen] at random")
def _some_by_chance(context: Context, count: str, cards: Thing) -> Thing:
    among = Group(noun="card", qualifiers=(f"among {cards.ref}",), plural=count != "1")
    return context.picked(f"{count} random", among)


@rule("action", "discard|discards a|an {kind} at random")
def _discard_one_by_chance(context: Context, kind: Group) -> str:
    misread_if(not kind.is_card or kind == Group(noun="card"))
    card = context.picked("1 random", replace(kind.described("@own"), zone="hand"))
    return context.handle(card, "put {} into graveyard".format, "discarded")


@rule("action", "flip {number} coins")
def _flip_coins(context: Context, count: str) -> str:
    context.gives.add("coins")
    return f"with Y = 0: ({count} times: roll d2: if the roll = 1: with Y = Y plus 1: do nothing)"


@rule("tally", "coin|coins that comes|come up heads", "flip|flips you won")
def _heads(context: Context) -> str:
    context.needs.add("coins")
    return "Y"
