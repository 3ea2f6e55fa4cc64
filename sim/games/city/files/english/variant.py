"""These rules read the variant's own words. "The enemy" is always the deck that plays itself."""

from dataclasses import replace

from sim.magic.oracle.context import Context, Thing, misread_if
from sim.magic.oracle.groups import Group
from sim.magic.oracle.rules.nouns import Qualifier, Word
from sim.magic.oracle.rules.paragraphs import instructions
from sim.magic.oracle.rules.predication import Predicate
from sim.magic.oracle.rules.sentences import Clause, Sentence
from sim.magic.oracle.rules.triggers import Trigger
from sim.magic.oracle.writing import times
from sim.notation.translation import RuleSet

RULES = RuleSet()
rule, same, spellings, templates = RULES.rule, RULES.same, RULES.spellings, RULES.templates

# The sides.


def _players(context: Context, reference: str, plural: bool = False) -> Thing:
    return context.known(reference, "player", plural=plural)


rule("player", "the enemy")(lambda context: _players(context, "the enemy"))
rule("player", "the city")(lambda context: _players(context, "the city"))
rule("player", "[the] players", "all players")(
    lambda context: _players(context, "the players", plural=True)
)
rule("player", "the attacked player", "the player being attacked", "the player it's attacking")(
    lambda context: context.known("(all defending players)", "player")
)
_CITY_PLAYERS = Group(noun="player", adjectives=("city-side",))
spellings("players", _CITY_PLAYERS, "city player|players [in the city]", "city player on your team")
rule("someone", "a city player")(lambda context: context.picked("1", _CITY_PLAYERS))
rule("someone", "a teammate")(
    lambda t: t.picked("1", Group(noun="player", adjectives=("allied", "non-own")))
)
templates("whole_side", {"the city": "the city", "the enemy": "the enemy"})
rule("damaged", "{whole_side}")(lambda t, side: Thing(t, side, nouns=frozenset({"player"})))
spellings("event", Trigger(("the city is dealt damage",)), "the city is dealt damage")
rule("event", "{whole_side} draws a card")(lambda _, side: Trigger((f"{side} draws",)))


@rule("event", "{whole_side} {life_event}")
def _life_changes(context: Context, side: str, event: str) -> Trigger:
    context.event_amount = True
    return Trigger((f"{side} {event}",))


rule("reference", "the boss")(lambda context: context.known("the boss", "boss", "self"))
spellings("team", "the enemy", "enemy", "the enemy 's")
spellings("team", "the players", "[the] players 's", "player|city", "the city 's", "a player 's")
spellings("qualifier", Qualifier("controlled by the enemy"), "the enemy casts")


@rule("kind", "{team} {kind}")
def _of_side(_: Context, side: str, kind: Group) -> Group:
    misread_if(kind.is_card and kind.noun != "card")
    return replace(kind, qualifiers=(f"controlled by {side}", *kind.qualifiers))


rule("kind", "attacking {team} {kind}")(
    lambda context, side, kind: _of_side(context, side, kind.described("attacking"))
)
rule("kind", "nontoken {team} {kind}")(
    lambda context, side, kind: _of_side(context, side, kind.described("non-token"))
)
for _form in (
    "a player controls",
    "any player controls",
    "controlled by a player",
    "controlled by [the] players",
):
    spellings("qualifier", Qualifier("controlled by the players"), _form)
spellings("qualifier", Qualifier("controlled by the enemy"), "controlled by the enemy")
spellings("qualifier", Qualifier(adjective="allied"), "your team controls")
spellings(
    "qualifier",
    Qualifier(adjective="allied non-own"),
    "another player controls",
    "a teammate controls",
    "other players control",
)
spellings("players", Group(noun="player", adjectives=("allied", "non-own")), "teammate|teammates")
spellings("noun", Word("subtype", "citizen"), "citizen")
spellings("noun", Word("subtype", "citizen", True), "citizens")
spellings("adjective", Word("adjective", "non-citizen"), "noncitizen", "non- citizen")
spellings("adjective", Word("state", "non-defending"), "dispatchable")
spellings("adjective", Word("state", "blocking non-defending"), "dispatched")
rule("action", "kill|kills {things}")(
    lambda t, thing: t.handle(thing, "destroy {}".format, "destroyed")
)
templates(
    "action",
    {
        "create|add|restore|return {count} [new|dead] citizen|citizens [token|tokens]": (
            "add {0} citizens"
        ),
    },
)


def as_clause(context: Context, text: str) -> Clause:
    context.clause += 1
    return Clause(text)


def clauses(forms: dict[str, str], rules: RuleSet = RULES) -> None:
    for form, template in forms.items():
        rules.rule("clause", form)(
            lambda t, *slots, text=template: as_clause(t, text.format(*slots))
        )


clauses({"{count} citizen|citizens die|dies": "destroy {0} citizens"})
clauses({"{count} citizen|citizens is|are killed|destroyed": "destroy {0} citizens"})
clauses({"the city takes {count} damage": "deal {0} damage to the city"})
templates(
    "happening",
    {
        "attacks|attack the boss": "@ attacks while (the city is active)",
        "attacks|attack the city": "@ attacks while (the enemy is active)",
        "is|are dispatched [to block]": "@ blocks while (that card is non-defending)",
        "blocks as a dispatched creature": "@ blocks while (that card is non-defending)",
    },
)


@rule("happening", "attacks|attack this boss")
def _attacks_this_boss(context: Context) -> str:
    """In "whenever a creature attacks the boss, it deals damage", the boss is the dealer."""
    context.last_dealer = Thing(context, "this")
    return "@ attacks while (the city is active)"


spellings(
    "event",
    Trigger(("an own creature blocks while (that card is non-defending)",)),
    "you dispatch a creature",
)
templates("whose_turn", {"[the|each] enemy ['s]": "enemy", "[the|each] city ['s]": "city"})
templates("whose_turn", {"each of the enemy 's": "enemy"})
templates(
    "team_moment",
    {
        "{whose_turn} {step}": "each {1} begins while (the {0} is active)",
        "combat on {whose_turn} turn": "each combat begins while (the {0} is active)",
    },
)
templates("step", {"turns": "upkeep", "upkeeps": "upkeep"})
rule("trigger", "at the end of {whose_turn} turn")(
    lambda _, side: Trigger((f"each end step begins while (the {side} is active)",))
)
rule("trigger", "at the beginning of {team_moment}", "as|when {team_moment} begins|starts")(
    lambda _, event: Trigger((event,))
)
rule("trigger", "as|when {moment} begins|starts")(lambda _, moment: Trigger((f"{moment} begins",)))
templates("as_long_as", {"during {whose_turn} turn": "the {0} is active"})
templates(
    "test",
    {
        "it's {whose_turn} turn": "the {0} is active",
        "the city has {how_many} life": "life of the city {0}",
        "the city is at {numeral} life or less": "life of the city <= {0}",
        "the city has {numeral} life or less": "life of the city <= {0}",
        "the city has {how_many} citizens": "number of citizens {0}",
        "{how_many} citizens remain": "number of citizens {0}",
        "{how_many} citizens are alive|left": "number of citizens {0}",
        "the city [has] lost life this turn": "this turn (the city loses life)",
        "the city didn't|hasn't lose|lost [any] life this turn": (
            "not this turn (the city loses life)"
        ),
        "the city [has] lost no life this turn": "not this turn (the city loses life)",
        "the boss was dealt damage this turn": "this turn (the boss is dealt damage)",
        "the boss wasn't dealt damage this turn": "not this turn (the boss is dealt damage)",
        "you are the defending|attacked player": "you are defending",
        "you're the defending|attacked player": "you are defending",
        "you aren't the defending|attacked player": "not you are defending",
        "you are not the defending|attacked player": "not you are defending",
        "you're not the defending|attacked player": "not you are defending",
        "you are being attacked": "you are defending",
    },
)
templates("term", {"[the] city ['s] life [total]": "(life of the city)"})
templates(
    "term",
    {
        "the number of enemy turns [so far]": "(enemy turns)",
        "the [enemy] turn number": "(enemy turns)",
    },
)
templates("tally", {"player|players": "(number of the players)"})


@rule("player", "a random player", "a player [chosen] at random")
def _random_player(context: Context) -> Thing:
    context.preludes[-1].append("choose 1 random player among the players as R: ")
    return _players(context, "R")


rule("player", "another [target] player [of your choice]")(
    lambda t: t.picked("target", Group(noun="player", adjectives=("allied", "non-own")))
)
spellings("qualifier", Qualifier(adjective="allied non-own"), "your teammates|allies control")
spellings(
    "qualifier",
    Qualifier(adjective="attacking", words="controlled by the players"),
    "attacking the boss",
)
spellings(
    "qualifier",
    Qualifier(adjective="attacking", words="controlled by the enemy"),
    "attacking the city",
)
templates(
    "place",
    {
        "on|to [the] top of the enemy 's library": "on top of deck",
        "on the bottom of the enemy 's library": "under deck",
        "to|into the enemy 's hand": "into hand",
        "to|into its hand": "into hand",
        "into its graveyard": "into graveyard",
        "into the enemy 's graveyard": "into graveyard",
    },
)
rule("action", "shuffle {things} into the enemy 's library")(
    lambda context, thing: context.handle(thing, "shuffle {} into deck".format, "shuffled")
)
rule("predicate", "kills {count} [additional] citizen|citizens")(
    lambda _, count: Predicate(action=lambda _killer: f"destroy {count} citizens")
)
templates("tally", {"dead citizen|citizens": "(starting life minus number of citizens)"})
templates("happening", {"blocks for another player": "@ blocks while (that card is non-defending)"})
rule("event", "you dispatch {self}")(
    lambda t, this: Trigger((f"{t.known(this, 'self').ref} blocks while (this is non-defending)",))
)
templates(
    "fact",
    {
        "if the city would be dealt {combat?} damage , prevent {numeral} of that damage": (
            "when the city is dealt damage{0}, instead {1} of it is prevented"
        ),
        "the city takes {numeral} less damage": (
            "when the city is dealt damage, instead {0} of it is prevented"
        ),
    },
)
spellings("fact", "the players have cannot gain life", "the city can't gain life")
templates(
    "fact",
    {
        "spells [the] players cast cost {generic} {direction} [to cast]": (
            "spells controlled by the players have cost {1}{0}"
        ),
        "{reference} deals double damage to {reference}": (
            "when {1:selector} is dealt damage from {0:selector},"
            " instead the amount is 2 x that much"
        ),
        "prevent all {combat?} damage that would be dealt to {reference} by {counted}": (
            "when {1:selector} is dealt damage from {2}{0}, instead it is prevented"
        ),
        "{reference} can't be dealt damage by {counted}": (
            "when {0:selector} is dealt damage from {1}, instead it is prevented"
        ),
    },
)
templates("nth", {"second|other": "2", "third": "3", "fourth": "4", "fifth": "5"})
rule("trigger", "[at the beginning of] every {nth} enemy turn|upkeep")(
    lambda _, nth: Trigger(
        (
            (
                f"each upkeep begins while (the enemy is active and enemy turns"
                f" = {nth} x (enemy turns divided by {nth}))"
            ),
        )
    )
)

# The boss's HP.

spellings("boss", "", "the|this boss", "~", "this", "it")
spellings("its_hp", "", "{boss} 's hp", "its hp", "[boss] hp")
templates("count", {"the boss 's [current|remaining] hp": "(hp)"})
templates("hp", {"{count} hp": "{0}", "hp equal to {amount}": "{0}"})
rule("hp", "{count} hp {per}")(lambda _, count, per: times(count, per))
templates(
    "hp_level",
    {
        "{numeral} [hp]": "{0}",
        "half [its|of] [its] [starting|maximum] [hp]": "(half of starting hp rounded down)",
    },
)
templates(
    "hp_test",
    {
        "{hp_level} or less|fewer|lower|below [hp]": "hp <= {0}",
        "{hp_level} or more|higher|above [hp]": "hp >= {0}",
        "at or below {hp_level}": "hp <= {0}",
        "less|fewer than {hp_level}": "hp < {0}",
        "below|under {hp_level}": "hp < {0}",
        "more than {hp_level}": "hp > {0}",
        "above|over {hp_level}": "hp > {0}",
    },
)


def _the_boss(context: Context) -> None:
    context.known("the boss", "boss", "self")


@rule("test", "{boss} has|is [at] {hp_test}")
def _has_hp(context: Context, _boss: str, test: str) -> str:
    _the_boss(context)
    return test


@rule("test", "{its_hp} is [at] {hp_test}")
def _hp_is(context: Context, _hp: str, test: str) -> str:
    return _has_hp(context, "", test)


for _verbs, _effect in [
    ("gains", "gains"),
    ("loses", "loses"),
    ("regains|heals|recovers", "regains"),
]:
    rule("clause", f"{{boss}} {_verbs} {{hp}}")(
        lambda context, _boss, count, verb=_effect: _changes_hp(context, verb, count)
    )


def _changes_hp(context: Context, verb: str, count: str) -> Clause:
    return as_clause(context, f"the boss {verb} {count} hp")


rule("clause", "{boss} gains|regains|heals {hp} [,] up to its starting|maximum [hp]")(
    lambda context, _boss, count: _changes_hp(context, "regains", count)
)
rule("clause", "the boss gains {life}")(lambda t, count: _changes_hp(t, "gains", count))
rule("clause", "the boss loses {life}")(lambda t, count: _changes_hp(t, "loses", count))
rule("clause", "heal the boss [for|by] {count} [hp]")(
    lambda t, count: _changes_hp(t, "regains", count)
)
rule("clause", "{boss} heals [for|by] {count}")(
    lambda t, _boss, count: _changes_hp(t, "regains", count)
)
templates(
    "threshold",
    {
        "to {hp_level} or less|below|fewer|lower [hp]": "{0}",
        "below|under {hp_level}": "({0} minus 1)",
    },
)
templates("threshold", {"to {hp_level}": "{0}", "to or below {hp_level}": "{0}"})
spellings("falling", "", "{boss} [first] drops|falls|goes", "{its_hp} [first] drops|falls|goes")
spellings("falling", "", "{boss} is [first] reduced|brought", "{its_hp} is [first] reduced")


@rule("fall", "{falling} {threshold}")
def _fall(context: Context, _falls: str, level: str) -> str:
    _the_boss(context)
    context.clause += 1
    return level


rule("fall", "{boss} [first] reaches {hp_level} [or less|below] [hp]")(_fall)


@rule("any_line", "when|whenever {fall} [for the first time] [, once per game] ,|: {passage}")
@rule("any_line", "the first time {fall} ,|: {passage}")
def _new_phase(context: Context, level: str, sentences: list[Sentence]) -> list[str]:
    """Only "whenever" lets it happen again, after the boss has regained HP."""
    event, effects = f"when the boss falls to {level} hp", instructions(context, sentences)
    if context.first_word == "whenever":
        return [f"{event}: {effects}"]
    mark = f'"{level} hp"'
    return [f"{event}, if not this is marked {mark}: mark this {mark}; {effects}"]


same("permanent_line", "phase NUMBER —|:|- {permanent_line}")
templates("life_event", {"gain|gains hp": "gains life"})
spellings("event", Trigger(("the boss loses life",)), "the boss loses hp")
templates(
    "fact",
    {
        "if {reference} would be dealt {combat?} damage , prevent {numeral} of that damage": (
            "when {0:selector} is dealt damage{1}, instead {2} of it is prevented"
        ),
        "{combat?} damage [dealt] to {reference} is reduced by {numeral}": (
            "when {1:selector} is dealt damage{0}, instead {2} of it is prevented"
        ),
        "{reference} takes {numeral} less damage [from each source|attacker|creature]": (
            "when {0:selector} is dealt damage, instead {1} of it is prevented"
        ),
        "{reference} takes half damage from {counted} , rounded down": (
            "when {0:selector} is dealt damage from {1},"
            " instead the amount is (half of that much rounded down)"
        ),
        "{reference} takes no damage from {counted}": (
            "when {0:selector} is dealt damage from {1}, instead it is prevented"
        ),
        "damage from {counted} can't be prevented": "{0} have unpreventable damage",
        "damage dealt by {counted} can't be prevented": "{0} have unpreventable damage",
    },
)
templates(
    "happening",
    {"takes damage": "@ is dealt damage", "takes combat damage": "@ is dealt damage by combat"},
)
