"""These rules read what follows "if", "unless" and "as long as"."""

from dataclasses import replace

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import rule, same, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.rules.amounts import counted, earlier_spells
from sim.magic.oracle.rules.keywords import ASKED_ABOUT
from sim.magic.oracle.rules.nouns import Word, other, qualified, this_way
from sim.magic.oracle.writing import negated
from sim.messages import _

CRIME = "(an enemy card or an enemy player) is targeted from an own card"

rule("they", "they")(lambda context: context.that_player())


@rule("one_player", "{player}")
def _one_player(_context: Context, player: Thing) -> Thing:
    require(not player.plural, _("it is unclear which player"))
    return player


same("condition", "{test}")
templates("condition", {"{test} and [if] {test}": "({0}) and ({1})"})
templates("condition", {"{test} or [if] {test}": "({0}) or ({1})"})
templates(
    "how_many",
    {
        "a|an": ">= 1",
        "no": "= 0",
        "{numeral} or more": ">= {0}",
        "at least {numeral}": ">= {0}",
        "{numeral} or fewer|less": "<= {0}",
        "exactly {numeral}": "= {0}",
        "fewer than {numeral}": "< {0}",
        "more than {numeral}": "> {0}",
    },
)
rule("some", "{how_many} {others}")(lambda _, bound, group: (bound, group))
rule("some", "another {group}")(lambda context, group: (">= 1", other(context, group)))
Some = tuple[str, Group]


@rule("test", "there is|are|'s {some}")
def there_are(context: Context, some: Some) -> str:
    bound, group = some
    for limit in group.limits_on_picks:
        respect = limit.removeprefix("picked with different ")
        misread_if(respect == limit or not bound.startswith(">"))
        variety = "different names" if respect == "names" else f"values of {respect}"
        return f"{variety} among {counted(context, group.without(limit))} {bound}"
    cards = counted(context, group)
    if bound in (">= 1", "= 0"):
        return f"there is {'no' if bound == '= 0' else 'a'} {replace(group, plural=False)}"
    return f"number of {cards} {bound}"


@rule("test", "{some} is|are on the battlefield")
def _on_the_battlefield(context: Context, some: Some) -> str:
    return there_are(context, some)


@rule("test", "{some} is|are in your graveyard", "you have {some} in your graveyard")
def _in_graveyard(context: Context, some: Some) -> str:
    return there_are(context, (some[0], replace(some[1].described("own"), zone="graveyard")))


@rule("test", "you control {some}")
def _you_control(context: Context, some: Some) -> str:
    return there_are(context, (some[0], some[1].described("own")))


@rule("test", "you control {some} or {some}")
def _you_control_either(context: Context, first: Some, second: Some) -> str:
    return f"({_you_control(context, first)} or {_you_control(context, second)})"


@rule("test", "you control {some} and {some}")
def _you_control_both(context: Context, first: Some, second: Some) -> str:
    return f"({_you_control(context, first)} and {_you_control(context, second)})"


rule("test", "you don't control {some}")(lambda context, some: negated(_you_control(context, some)))


@rule("test", "your opponents control {some}")
def _opponents_control(context: Context, some: Some) -> str:
    return there_are(context, (some[0], some[1].described("enemy")))


rule("test", "your team controls {some}")(
    lambda context, some: there_are(context, (some[0], some[1].described("allied")))
)


@rule("test", "an opponent controls {some}")
def _an_opponent_controls(context: Context, some: Some) -> str:
    if some[0] == ">= 1":
        return _opponents_control(context, some)
    return f"for some enemy player U ({controls(context, 'U', some)})"


@rule("test", "{player} controls {some}", "{they} control {some}")
def _a_player_controls(context: Context, player: Thing, some: Some) -> str:
    require(player.reference and player.reference != "@you", _("it is unclear which player"))
    return controls(context, player.ref, some)


def controls(context: Context, player: str, some: Some) -> str:
    bound, group = some
    theirs = replace(group, qualifiers=(f"controlled by {player}", *group.qualifiers))
    return there_are(context, (bound, theirs))


templates(
    "test",
    {
        "you control your commander": "there is an own commander permanent owned by you",
        "you have {how_many} card|cards in [your] hand": "number of own cards in hand {0}",
        "you have {how_many} life": "life of you {0}",
        "you have {how_many} opponents": "number of enemy players {0}",
        "there are {how_many} card types among {counted}": "card types among {1} {0}",
        "there are {how_many} {counter} counters on {reference}": (
            "number of {1} counters on {2:ref} {0}"
        ),
        "{reference} has|had {how_many} {counter} counter|counters on it": (
            "number of {2} counters on {0:ref} {1}"
        ),
        "{reference} has {plain_keyword}": "{0:ref} has {1}",
        "{amount} is|was {bound}": "{0} {1}",
        "{counted} have total {stat} {bound}": "total {1} of {0} {2}",
        "it's your turn": "it is own turn",
        "it's not your turn": "it is enemy turn",
        "it's an opponent 's turn": "it is enemy turn",
        "you're the monarch": "you are monarch",
        "you have the city 's blessing": 'you have a "blessing" counter',
        "you|you've attacked this turn": "this turn (an own creature attacks)",
        "{reference} attacked this turn": "this turn ({0:ref} attacks)",
        "{reference} entered this turn": "{0:ref} is a permanent that entered this turn",
        "you|you've gained life this turn": "this turn (you gain life)",
        "you|you've gained {how_many} life this turn": "total this turn (you gain life) {0}",
        "you|you've lost life this turn": "this turn (you lose life)",
        "you've drawn {how_many} cards this turn": "times this turn (you draw) {0}",
        "you created a token this turn": "this turn (you create tokens)",
        "{being} monstrous": '{0:ref} is marked "monstrous"',
        "{being} renowned": '{0:ref} is marked "renowned"',
        "{being} equipped": '{0:ref} is a permanent bearing ("Equipment" permanent)',
        "{being} enchanted": '{0:ref} is a permanent bearing ("Aura" permanent)',
        "{reference} escaped": '{0:ref} is a card that paid "escape"',
        "{reference} has|had [a] counter|counters on it": "{0:ref} has a counter",
        "{reference} has|had {stat} {bound}": "{1} of {0:ref} {2}",
        "there is no monarch": "there is no monarch player",
        "you have at least {numeral} life more than your starting life total": (
            "life of you >= starting life plus {0}"
        ),
        "you|you've gained or lost life this turn": (
            "(this turn (you gain life) or this turn (you lose life))"
        ),
        "you|you've discarded a card this turn": "this turn (an own card is discarded)",
        "you didn't attack [with a creature] this turn": "not this turn (an own creature attacks)",
        "it's your main phase": (
            "(it is own turn and (it is the first main phase or it is the second main phase))"
        ),
        "you cast this spell during your main phase": (
            "(it is own turn and (it is the first main phase or it is the second main phase))"
        ),
    },
)


def history(event: str, side: str = "") -> object:
    def translate(_: Context, some: Some) -> str:
        bound, group = some
        return f"times this turn (a {side}{earlier_spells(group)} {event}) {bound}"

    return translate


for _form, _event, _side in [
    ("{some} died this turn", "dies", ""),
    ("{some} died under your control this turn", "dies", "own "),
    ("{some} entered [the battlefield] under your control this turn", "enters", "own "),
    ("you had {some} enter the battlefield under your control this turn", "enters", "own "),
    ("{some} died under an opponent 's control this turn", "dies", "enemy "),
    ("{some} entered [the battlefield] under an opponent 's control this turn", "enters", "enemy "),
    ("{some} left the battlefield under your control this turn", "leaves", "own "),
    ("{some} you controlled left the battlefield this turn", "leaves", "own "),
    ("{some} was|were put into a graveyard from the battlefield this turn", "dies", ""),
    ("you|you've attacked with {some} this turn", "attacks", "own "),
    ("{some} attacked this turn", "attacks", ""),
    ("you|you've cycled {some} this turn", "is cycled", "own "),
    ("{some} left the battlefield this turn", "leaves", ""),
    ("{some} left your graveyard this turn", "leaves graveyard", "own non-token "),
    ("you|you've cast {some} this turn", "is cast", "own "),
    ("you|you've sacrificed {some} this turn", "is sacrificed", "own "),
]:
    rule("test", _form)(history(_event, _side))  # type: ignore[type-var]


def _as_it_was(_: Context, thing: Thing) -> Thing:
    """A token that died cannot be moved, and can still be asked about."""
    return replace(thing, reference=thing.formerly or thing.reference)


same("being", "{reference} is")
rule("being", "{reference} was")(_as_it_was)
rule("being", "the top card of your library is")(
    lambda context: context.known("top 1 of own deck", "card")
)
rule("being", "it's")(lambda context: context.pronoun("it"))
same("not_being", "{reference} isn't")
rule("not_being", "{reference} wasn't")(_as_it_was)
rule("not_being", "it's not")(lambda context: context.pronoun("it"))


@rule("test", "{being} {attribute}")
def _is(_: Context, thing: Thing, attribute: str) -> str:
    return f"{thing.ref} is {attribute}"


rule("test", "{not_being} {attribute}")(lambda context, thing, to: negated(_is(context, thing, to)))


@rule("attribute", "{adjective}")
def _adjective(_: Context, word: Word) -> str:
    return word.text


templates("attribute", {"a|an {group}": "a {0}"})


@rule("test", "{being} kicked")
def _kicked(context: Context, thing: Thing) -> str:
    require(thing.reference == "this", _("it is another card's kicker"))
    context.needs.add("kicker")
    return 'paid "kicker"'


@rule("test", "{possessor} {paid_keyword} cost was paid")
def _paid(context: Context, thing: Thing, keyword: str) -> str:
    require(thing.reference == "this", _("it is another card's cost"))
    context.needs.add(keyword)
    return f'paid "{keyword}"'


templates("paid_keyword", {name: name for name in ASKED_ABOUT if "kick" not in name})
templates(
    "test",
    {
        "you cast {reference}": "{0:ref} was cast",
        "you cast {reference} from your {zone}": "{0:ref} was cast from {1}",
        "{being} cast from a|your {zone}": "{0:ref} was cast from {1}",
    },
)


@rule("test", "{self} is in your graveyard", "{self} is in the graveyard")
def _in_own_graveyard(context: Context, this: str) -> str:
    context.zone = "graveyard"
    return f"there is {context.known(this, 'self').ref}"


@rule("test", "{self} is in the command zone or on the battlefield")
def _eminent(context: Context, this: str) -> str:
    context.zone = "battlefield or command zone"
    return f"there is {context.known(this, 'self').ref}"


@rule("test", "{some} is|are|was|were {moved} this way")
def _moved_this_way(context: Context, some: Some, verb: str) -> str:
    bound, group = some
    misread_if(group.is_qualified)
    return f"number of {qualified(context, group, this_way(context, verb)).as_last_known} {bound}"


templates(
    "test",
    {
        "no spells were cast last turn": "spells cast last turn = 0",
        "a player cast {how_many} spells last turn": "most spells of a player last turn {0}",
        "it's day": "it is day",
        "it's night": "it is night",
        "it's neither day nor night": "(not it is day and not it is night)",
        "you're the defending player": "you are defending",
        "you have a full party": "party size = 4",
        "you have max speed": 'your rank in "speed" = 4',
        "there are {how_many} [different] mana values among {counted}": (
            "values of mana value among {1} {0}"
        ),
        "there are {how_many} colors among {counted}": "colors among {1} {0}",
        "there are {how_many} basic land types among {counted}": "land types among {1} {0}",
        "there are {how_many} counters on {reference}": "number of counters on {1:ref} {0}",
        "{reference} has|had {numeral} or more counters on it": (
            "number of counters on {0:ref} >= {1}"
        ),
        "you descended this turn": "this turn (an own non-token permanent enters graveyard)",
        "a spell was warped this turn": 'this turn (a spell that paid "warp" is cast)',
        "you|you've committed a crime this turn": f"this turn ({CRIME})",
        "you|you've scried or surveilled this turn": (
            'this turn (you are credited with "scry" or when you are credited with "surveil")'
        ),
        "you|you've surveilled this turn": 'this turn (you are credited with "surveil")',
        "you haven't|didn't cast a spell this turn": "not this turn (an own spell is cast)",
        "you haven't cast a spell from your hand this turn": (
            "not this turn (an own spell cast from hand is cast)"
        ),
        "you didn't lose life this turn": "not this turn (you lose life)",
        "you've been attacked this step": (
            "(you are defending and the attack is on a player and there is an attacking creature)"
        ),
        "it's the first combat phase of the turn": "times this turn (each combat begins) = 1",
        "{how_many} mana was spent to cast {reference}": "mana spent on {1:ref} {0}",
        "{being} saddled": '{0:ref} is marked "saddled"',
        "{being} suspected": '{0:ref} is marked "suspected"',
        "{being} your ring-bearer": '{0:ref} is an own creature marked "Ring-bearer"',
        "the ring has tempted you {how_many} times this game": 'your rank in "Ring" {0}',
        "{reference} doesn't have {plain_keyword}": "not {0:ref} has {1}",
        "{reference} doesn't|didn't have a|an {counter} counter on it": (
            "not {0:ref} has a {1} counter"
        ),
        "{reference} didn't attack this turn": "not this turn ({0:ref} attacks)",
        "{reference} attacked or blocked this turn": (
            "this turn ({0:ref} attacks or when {0:ref} blocks)"
        ),
        "{unmoved} was dealt damage this turn": "this turn ({0:ref} is dealt damage)",
        "{reference} dealt damage to an opponent this turn": (
            "this turn ({0:ref} deals damage to an enemy player)"
        ),
        "{reference} is attached to a|an {group}": "{0:ref} is a permanent attached to (all {1})",
        "you didn't cast {reference} from your hand": "not {0:ref} was cast from hand",
    },
)


@rule("test", "{being} bargained")
def _bargained(context: Context, thing: Thing) -> str:
    return _paid(context, thing, "bargain")


@rule("test", "the gift was promised")
def _promised(context: Context) -> str:
    context.needs.add("gift")
    return 'paid "gift"'


rule("test", "the gift wasn't promised")(lambda context: f"not {_promised(context)}")


@rule("test", "you didn't|don't put a card into your hand this way")
def _took_nothing(context: Context) -> str:
    return f"not (there is {context.moved('returned').ref})"


@rule("test", "{reference} shares a {shared} with {reference}")
def _shares(context: Context, card: Thing, quality: str, model: Thing) -> str:
    context.set_aside(model)
    return f"{card.ref} is a card sharing a {quality} with {model.ref}"


@rule("test", "this spell 's additional cost was paid", "evidence was collected")
@rule("test", "a|an SUBTYPE was beheld")
def _paid_more(context: Context) -> str:
    context.needs.add("an additional cost")
    return 'paid "additional"'


@rule("test", "{being} kicked with its {ordinal} kicker")
def _kicked_with(context: Context, thing: Thing, number: str) -> str:
    return _paid(context, thing, f"kicker {number}")


@rule("test", "this is the {ordinal} time this ability has resolved this turn")
@rule("test", "it's the {ordinal} time")
def _resolved(context: Context, ordinal: str) -> str:
    misread_if(context.first_word != "this" and not context.counts_resolutions)
    context.counts_resolutions = True
    return f'times this turn (this is credited with "resolution") = {ordinal}'
