"""These rules read conditions on players, on the turn so far, and on how a card was cast."""

from dataclasses import replace

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import fallback, rule, same, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.lexicon import COLORS
from sim.magic.oracle.rules.conditions import Some, controls, there_are
from sim.messages import _

# A `standing` is said of a player, for whom `#` stands.

_HAND = "number of cards in hand controlled by #"
templates("more", {"more": ">", "fewer|less": "<"})
templates(
    "standing",
    {
        "has|have {how_many} life": "life of # {0}",
        "has|have {more} life than you": "life of # {0} life of you",
        "has|have at least {numeral} more life than you": "life of # >= life of you plus {0}",
        "has|have {how_many} card|cards in [their] hand": f"{_HAND} {{0}}",
        "has|have {more} cards in hand than you": f"{_HAND} {{0}} number of own cards in hand",
        "has|have {how_many} {kind} in their graveyard": (
            "number of {1} in graveyard controlled by # {0}"
        ),
        "has|have {how_many} poison counter|counters": 'number of "poison" counters on # {0}',
        "is|are poisoned": '# has a "poison" counter',
        "is|are the monarch": "# is monarch",
        "controls|control {more} {kind} than you": (
            "number of {1} controlled by # {0} number of own {1}"
        ),
        "controls|control at least {numeral} more {kind} than you": (
            "number of {1} controlled by # >= number of own {1} plus {0}"
        ),
        "controls|control more {kind} than each other player": (
            "not for some player except # V"
            " (number of {0} controlled by V >= number of {0} controlled by #)"
        ),
        "controls|control the most {kind} or is tied for the most": (
            "not for some player V (number of {0} controlled by V > number of {0} controlled by #)"
        ),
        "[has|have] lost life this turn": "this turn (# loses life)",
        "[has|have] lost {how_many} life this turn": "total this turn (# loses life) {0}",
        "[has|have] gained life this turn": "this turn (# gains life)",
        "was|were|has [been] dealt {combat?} damage this turn": "this turn (# is dealt damage{0})",
        "was|were|has [been] dealt {how_many} damage this turn": (
            "total this turn (# is dealt damage) {0}"
        ),
        "[has|have] drew|drawn {how_many} card|cards this turn": "times this turn (# draws) {0}",
        "[has|have] discarded a card this turn": "this turn (a card controlled by # is discarded)",
        "searched their library this turn": 'this turn (# is credited with "search")',
        "attacked this turn": "this turn (a creature controlled by # attacks)",
        "didn't cast a|an {spells} this turn": "not this turn ({0} controlled by # are cast)",
    },
)


@rule("standing", "[has|have] cast {some} this turn")
def _has_cast(_: Context, some: Some) -> str:
    bound, spells = some
    misread_if(spells.noun != "spell")
    return f"times this turn (a {spells.narrowed('controlled by #')} is cast) {bound}"


@rule("holding", "controls|control {some}")
def _holding(context: Context, some: Some) -> str:
    return controls(context, "#", some)


same("holding", "{standing}")
templates(
    "which_players",
    {
        "an opponent": "for some enemy player W (@)",
        "a|any player": "for some player W (@)",
        "no opponent": "not for some enemy player W (@)",
        "each opponent": "not for some enemy player W (not (@))",
        "each player": "not for some player W (not (@))",
    },
)


@fallback("test", "{which_players} {holding}")
def _of_some_players(_: Context, players: str, standing: str) -> str:
    return players.replace("@", standing.replace("#", "W"))


@fallback("test", "{player} {standing}", "{they} {standing}")
def _of_one_player(_context: Context, player: Thing, standing: str) -> str:
    misread_if(player.is_all)
    is_known = (player.reference or player.is_target) and player.reference != "@you"
    require(is_known and not player.plural, _("it is unclear which player"))
    return f"({standing.replace('#', player.ref)})"


@fallback("test", "you {rivalry} than {rival}")
def _against_opponents(_: Context, comparison: str, rivals: str) -> str:
    return rivals.replace("@", comparison)


templates(
    "rival",
    {
        "an opponent": "for some enemy player W (@)",
        "each opponent": "not for some enemy player W (not (@))",
        "each other player": "not for some non-own player W (not (@))",
    },
)
templates(
    "rivalry",
    {
        "have {more} life": "life of you {0} life of W",
        "have {more} cards in hand": (
            "number of own cards in hand {0} number of cards in hand controlled by W"
        ),
        "control {more} {kind}": "number of own {1} {0} number of {1} controlled by W",
    },
)
templates(
    "test",
    {
        "your life total is less than or equal to half your starting life total": (
            "2 x life of you <= starting life"
        ),
        "your life total is less than half your starting life total": (
            "2 x life of you < starting life"
        ),
        "you|you've gained and lost life this turn": (
            "(this turn (you gain life) and this turn (you lose life))"
        ),
        "you|you've played a land this turn": 'this turn (own lands are credited with "land play")',
        "you didn't play a land this turn": (
            'not this turn (own lands are credited with "land play")'
        ),
        "you didn't activate a loyalty ability of a planeswalker this turn": (
            'not this turn (own cards are credited with "loyalty activation")'
        ),
        "you|you've put one or more {counter} counters on a|an {kind} this turn": (
            "this turn (a {1} gets {0} counters put by you)"
        ),
        "you|you've put a counter on a|an {kind} this turn": (
            "this turn (a {0} gets counters put by you)"
        ),
        "a graveyard has {how_many} cards in it": (
            "for some player W (number of cards in graveyard controlled by W {0})"
        ),
        "there are {how_many} cards in a single graveyard": (
            "for some player W (number of cards in graveyard controlled by W {0})"
        ),
        "you own a card in exile": "there is a card in exile owned by you",
        "an opponent owns a card in exile": "there is a card in exile owned by opponent",
        "there are {how_many} counters among {counted}": "number of counters on (all {1}) {0}",
        "you control {numeral} or more {kind} with the same name [as one another]": (
            "for some own {1} W (number of own {1} sharing a name with W >= {0})"
        ),
        "you control a land of each basic land type": "land types among own lands = 5",
        "you control a|an {kind} of each color": "colors among own {0} = 5",
        "you don't control {reference}": "not {0:ref} is own",
        "it's the first combat phase of your turn": (
            "(it is own turn and times this turn (each combat begins) = 1)"
        ),
        "it isn't your main phase": (
            "not (it is own turn and (it is the first main phase or it is the second main phase))"
        ),
        "it isn't {one_player} 's turn": "not {0:ref} is active",
        "it's not {one_player} 's turn": "not {0:ref} is active",
        "{being} attacking alone": "({0:ref} is attacking and number of attacking creatures = 1)",
        "{being} cast": "{0:ref} was cast",
        "{not_being} cast": "not {0:ref} was cast",
        "{being} cast from exile": "{0:ref} was cast from exile",
        "{being} cast from anywhere other than your hand": (
            "({0:ref} was cast and not {0:ref} was cast from hand)"
        ),
        "you cast {reference} from anywhere other than your hand": (
            "({0:ref} was cast and not {0:ref} was cast from hand)"
        ),
        "{being} foretold": '{0:ref} is a card that paid "foretell"',
        "{not_being} equipped": 'not {0:ref} is a permanent bearing ("Equipment" permanent)',
        "{not_being} enchanted": 'not {0:ref} is a permanent bearing ("Aura" permanent)',
        "{not_being} suspected": 'not {0:ref} is marked "suspected"',
        "{being} enchanted by {how_many} SUBTYPE|SUBTYPES": (
            'number of "Aura" permanents attached to {0:ref} {1}'
        ),
        "{reference} has|had no counters on it": "not {0:ref} has a counter",
        "{unmoved} wasn't dealt damage this turn": "not this turn ({0:ref} is dealt damage)",
        "{unmoved} dealt combat damage to a player this turn": (
            "this turn ({0:ref} deals damage to a player by combat)"
        ),
        "{unmoved} was blocked this turn": "this turn ({0:ref} becomes blocked)",
        "a counter was put on {unmoved} this turn": "this turn ({0:ref} gets counters)",
        "{reference} has the same name as a|an {counted}": (
            "{0:ref} is a card sharing a name with (all {1})"
        ),
        "{reference} shares a {shared} with a|an {counted}": (
            "{0:ref} is a card sharing a {1} with (all {2})"
        ),
    },
)
fallback("test", "you have no {kind} in [your] hand")(
    lambda _, cards: f"there is no own {cards} in hand"
)
fallback("test", "you control|controlled {reference}")(lambda _, card: f"{card.ref} is own")


@rule("unmoved", "{reference}")
def _unmoved(_: Context, card: Thing) -> Thing:
    """A card that the ability has moved is a new object, with no history."""
    misread_if(card.verb)
    return card


@rule("test", "{reference} targets a|an {group}")
def _targets(_: Context, spell: Thing, aim: Group) -> str:
    misread_if(spell.reference == "this")  # its cost is settled before it has targets
    return f"{spell.ref} is a spell targeting {aim}"


@rule(
    "test", "you control the|a|an {kind} with the greatest {stat} or tied for the greatest {stat}"
)
def _greatest(_: Context, kind: Group, stat: str, again: str) -> str:
    misread_if(stat != again)
    return (
        f"there is an own {kind} among (all {replace(kind, plural=True)} with the highest {stat})"
    )


@rule("test", "{color} is the most common color among all permanents or is tied for most common")
def _commonest(_: Context, color: str) -> str:
    rivals = [other for other in COLORS if other != color]
    leads = [f"number of {color} permanents >= number of {other} permanents" for other in rivals]
    return f"({' and '.join(leads)})"


@rule("test", "{self} is on the battlefield")
def _in_play(context: Context, this: str) -> str:
    return f"there is a permanent among {context.known(this, 'self').ref}"


@rule("test", "it's not their turn")
def _not_their_turn(context: Context) -> str:
    return f"not {context.that_player().ref} is active"


@rule("test", "{some} was|were put into your graveyard from {origin} this turn")
def _buried(_: Context, some: Some, event: str) -> str:
    bound, group = some
    cards = group.described("non-token") if group.is_card else group
    return f"times this turn (a {cards.narrowed('owned by you')} {event}) {bound}"


@rule("test", "there is|'s {some} and {some} in your graveyard")
@rule("test", "{some} and {some} are in your graveyard")
def _both_buried(context: Context, *somes: Some) -> str:
    placed = [(n, replace(cards.described("own"), zone="graveyard")) for n, cards in somes]
    misread_if(any(cards.is_qualified or not cards.is_card for _bound, cards in somes))
    return f"({' and '.join(there_are(context, some) for some in placed)})"


@rule("test", "{some} is|are exiled with {reference}", "{some} have been exiled with {reference}")
def _exiled_with(context: Context, some: Some, source: Thing) -> str:
    require(source.reference == "this", _("another card exiled it"))
    context.needs.add("an exiled card")
    return there_are(context, (some[0], some[1].narrowed("among the remembered cards")))


@rule("test", "{not_being} kicked")
def _not_kicked(context: Context, thing: Thing) -> str:
    require(thing.reference == "this", _("it is another card's kicker"))
    context.needs.add("kicker")
    return 'not paid "kicker"'


@rule("test", "tribute wasn't paid")
def _spurned(context: Context) -> str:
    context.needs.add("tribute")
    return 'not this is marked "given tribute"'


@rule("test", "this spell was cast using teamwork")
def _by_teamwork(context: Context) -> str:
    context.needs.add("teamwork")
    return 'paid "teamwork"'


# A `state` is a condition that triggers an ability by holding.

rule("state", "you control {some}")(
    lambda t, some: there_are(t, (some[0], some[1].described("own")))
)
rule("state", "there is|are {some}", "{some} is|are on the battlefield")(there_are)
templates(
    "state",
    {
        "there are {how_many} {counter} counters on {reference}": (
            "number of {1} counters on {2:ref} {0}"
        ),
        "{reference} has {how_many} {counter} counters on it": (
            "number of {2} counters on {0:ref} {1}"
        ),
        "you have {how_many} life": "life of you {0}",
        "an opponent controls a|an {group}": "there is an enemy {0}",
    },
)
