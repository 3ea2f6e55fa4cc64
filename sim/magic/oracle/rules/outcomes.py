"""These rules read what an earlier sentence brought about: all that is said to be "this way"."""

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import constant, fallback, rule, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.rules.nouns import Qualifier, qualified, this_way
from sim.magic.oracle.rules.sentences import Sentence, body_of, provided_that
from sim.messages import _

constant("moved", "tapped", "tapped")
constant("moved", "created", "created")
constant("moved", "returned to your|its|their [owner 's] hand", "returned")
constant("moved", "shuffled into your library", "shuffled")
templates(
    "act",
    {
        f"{verb}|{verb}s|{past}": past
        for verb, past in {
            "discard": "discarded",
            "exile": "exiled",
            "mill": "milled",
            "return": "returned",
            "reveal": "revealed",
            "sacrifice": "sacrificed",
        }.items()
    },
)
rule("acted", "{act} {how_many} {kind} [to your hand] this way")(lambda _, *deed: deed)
rule("acted", "{act} one or more {kind} this way")(lambda _, verb, kind: (verb, ">= 1", kind))
Acted = tuple[str, str, Group]


def _of_kind(context: Context, verb: str, kind: Group) -> str:
    return f"(all {kind} as they were among {context.moved(verb).ref})"


@fallback("test", "you|they {acted}", "the|that player {acted}")
def _did_so(context: Context, acted: Acted) -> str:
    verb, bound, kind = acted
    if context.moved(verb).ref in context.pooled:
        require(context.first_word in ("you", "when"), _("it is unclear which player"))
        kind = kind.described("own")
    return f"number of {_of_kind(context, verb, kind)} {bound}"


rule("test", "you don't|didn't {acted}")(lambda context, acted: f"not ({_did_so(context, acted)})")


@rule("opened_if", "when you {acted} ,")
def _when_you_do_so(context: Context, acted: Acted) -> str:
    condition = _did_so(context, acted)
    context.preludes.append([])
    context.clause += 1
    return condition


@rule("statement", "{opened_if} {defined}")
def _reflexive_if(context: Context, condition: str, then: Sentence) -> Sentence:
    require(not then.condition, _("it has two conditions"))
    effects = f"when you do: {''.join(context.preludes.pop())}{body_of(then)}"
    return provided_that(context, condition, Sentence((effects,)))


@rule("who", "who {acted}")
def _who_did(context: Context, acted: Acted) -> str:
    verb, bound, kind = acted
    misread_if(bound != ">= 1")
    return f"among controller of {_of_kind(context, verb, kind)}"


rule("who", "who didn't {acted}")(
    lambda context, acted: _who_did(context, acted).replace("among", "except", 1)
)


@rule("term", "the greatest number of cards a player discarded this way")
def _most_discarded(context: Context) -> str:
    return f"(the most of one player among {context.moved('discarded').ref})"


@rule("tally", "{kind} {owner} controlled that was|were {moved} this way")
def _lost_by(context: Context, kind: Group, player: Thing, verb: str) -> str:
    misread_if(player.reference not in ("you", "@you"))
    lost = qualified(context, kind.narrowed(f"controlled by {player.ref}"), this_way(context, verb))
    return f"(number of {lost.as_last_known})"


# Damage.


def _after_damage(context: Context) -> None:
    dealt = context.last_dealer is not None
    require(dealt, _("{words!r} refers to nothing that is modelled", words="this way"))
    context.counts_resolutions = True


@rule("term", "the [amount of] damage dealt this way")
def _damage_dealt(context: Context) -> str:
    _after_damage(context)
    return "(the damage just dealt)"


@rule("term", "the [amount of] excess damage dealt [to that creature] this way")
@rule("term", "that excess damage")
def _excess_dealt(context: Context) -> str:
    _after_damage(context)
    is_a_creature = context.victim and not context.victim.nouns & {"planeswalker", "player"}
    require(is_a_creature, _("only a creature's excess damage is known"))
    return "(the excess damage just dealt)"


@rule("test", "excess damage was dealt [to that creature] this way")
@rule("test", "that creature is|was dealt excess damage this way")
def _was_excessive(context: Context) -> str:
    return f"{_excess_dealt(context)} > 0"


@fallback("qualifier", "dealt damage this way")
def _wounded(context: Context) -> Qualifier:
    _after_damage(context)
    return Qualifier("just dealt damage")


rule("who", "dealt damage this way")(lambda context: _wounded(context).words)


@rule("test", "a|an {wounded_kind} is dealt damage this way")
def _any_wounded(context: Context, noun: str) -> str:
    victims = f"{noun} {_wounded(context).words}"
    assert context.victim is not None
    require(not context.victim.plural, _("it is unclear which one is meant"))
    return f"there is a {victims} among {context.recall([context.victim], noun).ref}"


templates("wounded_kind", {"{card_type}": "{0}", "player": "player"})
