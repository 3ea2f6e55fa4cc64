"""This module declares the grid game to the layers above."""

from collections.abc import Mapping

from sim.engine.ability_checks import check_abilities, idle_parts
from sim.engine.agent import Agent
from sim.engine.cards import Definition
from sim.engine.errors import InputError
from sim.engine.game import Board, Game, Read, SearchPlan, StandInRules, Statistic, length_metrics
from sim.engine.spec import Setup
from sim.engine.terms import BATTLEFIELD, COLORS, POWER, TOUGHNESS, TYPES
from sim.games.grid import terms
from sim.games.grid.files.choices import CHOICES
from sim.games.grid.files.pool import GridPool
from sim.games.grid.files.positions import GridPositions, mana_standing
from sim.games.grid.files.pricing import PRICING
from sim.games.grid.player.heuristic import GridHeuristic
from sim.games.grid.replay.commentary import GridCommentary
from sim.games.grid.replay.layout import GridLayout
from sim.games.grid.rules import stand_ins
from sim.games.grid.rules.cards import OnUse, PrintedRule
from sim.games.grid.rules.construction import BUILDING, check_deck
from sim.games.grid.rules.limits import LIMITS
from sim.games.grid.rules.squares import SQUARES, area_of, line_of, square_event
from sim.games.grid.rules.state import Grid
from sim.games.grid.rules.timing import DYING
from sim.games.grid.rules.turn import RULES
from sim.games.grid.spec import GridCardSpec, GridOptions
from sim.games.grid.words.board import WORDS
from sim.messages import Message, _

# Each type's bits, and the fields that it has beside its colour.
_TYPES = {
    "creature": (terms.CREATURE, {"cost", "power", "toughness", "reach"}),
    "object": (terms.OBJECT, {"cost", "toughness"}),
    "land": (terms.LAND, {"basic"}),
    "chant": (terms.SPELL | terms.CHANT, {"cost", "lasting"}),
    "ritual": (terms.SPELL | terms.RITUAL, {"cost", "lasting"}),
}


def define(card: GridCardSpec, read: Read) -> Definition:
    types, fields = _TYPES[card.type]
    for field in ("cost", "power", "toughness", "reach", "lasting", "basic"):
        if getattr(card, field) and field not in fields:
            raise InputError(
                _(
                    "no {type} has {field!r}. Remove it, or change 'type'.",
                    type=card.type,
                    field=field,
                )
            )
    for field in ("toughness", "reach"):
        if field in fields and not getattr(card, field):
            raise InputError(
                _("every {type} needs a {field!r} of 1 or more.", type=card.type, field=field)
            )
    abilities = [read("ability", text) for text in card.abilities]
    uses = sum(isinstance(member, OnUse) for line in abilities for member in line.members())
    single_use = types & terms.SPELL and not card.lasting
    if uses and not single_use:
        raise InputError(
            _("only a spell that is not lasting can have 'on use:'. Write 'when this enters:'.")
        )
    if uses > 1:
        raise InputError(_("it has two 'on use:' abilities. Join their effects with ';'."))
    if single_use and not uses and not card.unmodelled:
        raise InputError(
            _("a spell needs an ability that starts with 'on use:', or lasting = true.")
        )
    stats = {
        TYPES: types | (terms.LASTING if card.lasting else 0),
        COLORS: terms.COLOR_BITS[card.color],
        POWER: card.power,
        TOUGHNESS: card.toughness,
        terms.REACH: card.reach,
        terms.COST: card.cost,
        terms.BASIC: int(card.basic),
    }
    for ability in (member for line in abilities for member in line.members()):
        if isinstance(ability, PrintedRule):
            stats[ability.stat] = ability.number
    notes = check_abilities(LIMITS, abilities, stats[TYPES], BATTLEFIELD)
    definition = Definition(card.id, card.name, stats, frozenset(card.traits), abilities)
    definition.idle_parts = notes
    return definition


def new_state(setup: Setup, definitions: Mapping[str, Definition]) -> Grid:
    return Grid(setup, definitions, RULES, DYING)


def general_player() -> Agent:
    from sim.games.grid.files.training import shipped  # only a game in play needs NumPy

    return shipped().player()


def captions(verb: str, deck: str) -> tuple[Message, Message]:
    if verb == "dies":
        return _("Where the units of {deck} die", deck=deck), _("Deaths per game")
    return _("Where the units of {deck} stand", deck=deck), _("Turns occupied, per game")


GAME = Game(
    name="grid",
    title="The 3×3 grid game",
    version=4,
    options=GridOptions,
    card_type=GridCardSpec,
    vocabulary=WORDS,
    define=define,
    new_state=new_state,
    heuristic=GridHeuristic,
    general=general_player,
    search=SearchPlan(iterations=16, horizon=3),
    check_deck=check_deck,
    pricing=PRICING,
    building=BUILDING,
    choices=CHOICES,
    positions=GridPositions(),
    mana_standing=mana_standing,
    cautions=idle_parts,
    card_pool=GridPool,
    # It can be stacked on a land, as any card can, and nothing else.
    blank=GridCardSpec(id="blank", name="blank", type="object", color="red", cost=100, toughness=1),
    stand_in_rules=StandInRules(stand_ins.distance, stand_ins.make_stand_in),
    statistics=(
        Statistic("mana", "mana", is_standing=True),
        Statistic("mana_used", "mana spent"),
        Statistic("played", "cards played"),
        Statistic("hand", "hand", is_standing=True),
        Statistic("board", "units", is_standing=True),
        Statistic("power", "power", is_standing=True),
        Statistic("life", "life", is_standing=True),
        Statistic("lead", "lead"),
    ),
    metrics=length_metrics(short=8, long=22),
    endings=("no life left", "an empty deck"),
    board=Board(
        squares={
            square_event(verb, square): (verb, line_of(square) + 1, area_of(square) + 1)
            for verb in ("stands", "dies")
            for square in range(SQUARES)
        },
        captions=captions,
        axes=(_("Area, from the front"), _("Line, from the left")),
        note=_("As its player sees the board, with the opponent at the top."),
    ),
    layout=GridLayout,
    commentary=GridCommentary,
    rank=2,
)
