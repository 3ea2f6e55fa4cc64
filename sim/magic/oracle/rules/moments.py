"""These rules read the steps of a turn at which an ability triggers."""

from sim.magic.oracle.context import Context, Thing, misread_if, require
from sim.magic.oracle.grammar import constant, rule, templates
from sim.magic.oracle.groups import Group
from sim.magic.oracle.rules.things import OPPONENTS, PLAYERS
from sim.magic.oracle.rules.triggers import Trigger, two_events
from sim.messages import _

templates(
    "step",
    {
        "upkeep": "upkeep",
        "draw step": "draw step",
        "end step": "end step",
        "combat [step]": "combat",
        "first|precombat main phase": "first main phase",
        "second|postcombat main phase": "second main phase",
    },
)
templates(
    "moment",
    {
        "your {step}": "own {0}",
        "each|the {step}": "each {0}",
        "combat on your turn": "own combat",
        "each of your postcombat main phases": "own second main phase",
    },
)
rule("trigger", "at the beginning of {moment}")(lambda _, moment: Trigger((f"{moment} begins",)))
constant("trigger", "at end of combat on your turn", Trigger(("own end of combat begins",)))
constant("trigger", "at end of combat", Trigger(("each end of combat begins",)))


@rule("trigger", "at the beginning of each {players} 's {step}")
def _each_players(context: Context, players: Group, step: str) -> Trigger:
    misread_if(players not in (PLAYERS, OPPONENTS))
    player = context.outcome(frozenset({"player"}), False, "")
    side = "each" if players == PLAYERS else "enemy"
    return Trigger((f"{side} {step} begins",), turn_player=player)


templates(
    "later",
    {
        "at the beginning of the next {step}": "each {0} begins",
        "at the beginning of the next turn 's upkeep": "each upkeep begins",
        "at the beginning of your next {step}": "own {0} begins",
        "at end of combat": "each end of combat begins",
    },
)


@rule("trigger", "at the beginning of combat on each {players} 's turn")
def _each_combat(context: Context, players: Group) -> Trigger:
    return _each_players(context, players, "combat")


constant(
    "trigger",
    "at the beginning of each of your main phases",
    Trigger(("own first main phase begins", "own second main phase begins")),
)


@rule("trigger", "at the beginning of the {step} of {player}")
def _of_one_player(_context: Context, step: str, player: Thing) -> Trigger:
    require(player.reference and player.reference != "you", _("it is unclear which player"))
    return Trigger((f"each {step} begins while ({player.ref} is active)",))


rule("trigger", "at the beginning of combat on {player} 's turn")(
    lambda context, player: _of_one_player(context, "combat", _not_each(player))
)
rule("trigger", "at the beginning of {player} 's {step}")(
    lambda context, player, step: _of_one_player(context, step, _not_each(player))
)


def _not_each(player: Thing) -> Thing:
    misread_if(player.is_all)
    return player


@rule("trigger", "{trigger} and at the beginning of {moment}")
def _also_at(context: Context, first: Trigger, moment: str) -> Trigger:
    return two_events(context, first, Trigger((f"{moment} begins",)))
