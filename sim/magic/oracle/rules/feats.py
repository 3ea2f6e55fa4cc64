"""These rules read keyword actions, and the rarer things that a player does or has happen."""

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import constant, fallback, rule, templates
from sim.magic.oracle.rules.predication import Predicate
from sim.magic.oracle.rules.sentences import Clause, Sentence
from sim.magic.oracle.rules.triggers import plain_event
from sim.messages import _

templates(
    "action",
    {
        "venture|ventures into the dungeon": "venture into the dungeon",
        "take|takes the initiative": "take the initiative",
        "proliferate again": "proliferate",
        "proliferate a number of times equal to {amount}": "({0} times: proliferate)",
        "populate {repeats}": "({0} times: populate)",
        "manifest dread {repeats}": "({0} times: manifest dread)",
        "investigate|investigates [once] {per}": "create {0} Clue tokens",
        "investigate an additional time": "create 1 Clue token",
        "scry a number of cards equal to {amount}": "scry {0}",
        "discovers {numeral}": "discover {0}",
        "play up to {number} additional lands this turn": (
            "@may @you gain land plays +{0} this turn"
        ),
        "take|takes {number} extra turns after this one": "({0} times: take an extra turn)",
        "draw|draws up to {number} cards": "({0} times: may draw 1)",
        "gain life and draw cards equal to {amount}": "@you gain {0} life; draw {0}",
        "double your life total": "set the life of @you to (2 x life of @you)",
        "pay|pays mana equal to {amount}": "pay {0} mana",
        "pay|pays {mana} or {life}": "either ({0}) or (pay {1} life)",
        "pay|pays {mana} or {mana}": "either ({0}) or ({1})",
        "fateseal {NUMBER}": (
            "(pick 1 enemy player as V: look at top {0} of the deck of V as W:"
            " put any number of cards among W under deck; put W back in any order)"
        ),
    },
)
templates(
    "test",
    {
        "you've|you [have] completed a dungeon": 'your rank in "dungeons" > 0',
        "you haven't completed a dungeon": 'your rank in "dungeons" = 0',
        "you have the initiative": 'you are marked "initiative"',
    },
)
plain_event("you complete a dungeon", 'you are credited with "dungeon completion"')


@rule("action", "pay|pays {generic} plus an additional {generic} {per}")
def _pay_more(context: Context, base: str, each: str, count: str) -> str:
    return f"pay {context.settle(f'({base} plus {each} x {count})')} mana"


@rule("action", "pay any amount of life")
def _pay_any_life(context: Context) -> str:
    require(context.xs == 0, _("it is unclear when X is set"))
    context.amounts.append("X")
    return "(with any X: pay X life)"


@rule("action", "pay any amount of {mana}")
def _pay_any_mana(context: Context, mana: str) -> str:
    require(context.xs == 0, _("it is unclear when X is set"))
    context.amounts.append("X")
    return f"pay X x {mana}"


@rule("clause", "{whose} life total becomes [equal to] {amount}")
def _life_becomes(context: Context, player: Thing, total: str) -> Clause:
    require("@" not in total and player.reference != "@you", _("it is unclear whose it is"))
    context.clause += 1
    return Clause(f"set the life of {player} to {total}")


constant(
    "clause",
    "after this combat phase , there is an additional combat phase",
    Clause("add a combat phase"),
)
constant(
    "clause",
    "there is an additional combat phase after this phase , followed by an additional main phase",
    Clause("add a combat phase"),
)


@rule("action", "switch {possessor} power and toughness until end of turn")
@rule("action", "switch the power and toughness of {thing} until end of turn")
def _switch(context: Context, creature: Thing) -> str:
    return context.handle(creature, "switch the size of {} this turn".format)


rule("possessor", "each {kind} 's")(lambda context, kind: context.picked("each", kind))


@rule("action", "untap and goad {thing}")
def _untap_and_goad(_: Context, creature: Thing) -> str:
    return f"untap {creature.ref}; goad {creature.ref}"


@rule("predicate", "assign|assigns no combat damage this turn")
def _assigns_none(_: Context) -> Predicate:
    blows = "when (cards or players) are dealt damage from S by combat, instead the amount is 0"
    return Predicate(action=lambda it: f"(with S = {it.ref}: this turn: {blows})")


@rule("predicate", "becomes saddled until end of turn")
def _saddled(context: Context) -> Predicate:
    return Predicate(action=lambda it: context.handle(it, 'mark {} "saddled" this turn'.format))


@rule("predicate", "gain|gains suspend")
def _suspended(context: Context) -> Predicate:
    return Predicate(action=lambda card: context.handle(card, "suspend {}".format))


@rule("statement", "if it doesn't have suspend , it gains suspend")
def _suspended_once(context: Context) -> Sentence:
    return Sentence((f"suspend {context.pronoun('it').ref}",))


def _leaving_one(context: Context, effect: str, *nouns: str) -> str:
    """Only "that land" or "the amassed Army" can mean the card, and no pronoun."""
    card = context.outcome(frozenset(nouns), False, "")
    card.is_hidden = True
    return context.leaving(effect, card)


@rule("action", "amass|amasses {SUBTYPES} {numeral}")
def _amass(context: Context, subtype: str, count: str) -> str:
    return _leaving_one(context, f'amass "{subtype}" {count}', "amassed")


rule("action", "earthbend {numeral}")(
    lambda t, count: _leaving_one(t, f"earthbend {count}", "bent")
)


@rule("reference", "the amassed SUBTYPE", "the SUBTYPE you amassed")
def _the_army(context: Context) -> Thing:
    return context.recall([t for t in context.things if "amassed" in t.nouns], "the Army")


@fallback("reference", "that land")
def _the_bent_land(context: Context) -> Thing:
    bent = [thing for thing in context.things if "bent" in thing.nouns]
    misread_if(not bent)
    return context.recall(bent, "that land")


@rule(
    "clause",
    "for each kind of counter on target permanent or player , give that permanent or player"
    " another counter of that kind",
)
def _proliferate_on_one(_: Context) -> Clause:
    return Clause("proliferate on target (permanent or player)")
