"""This module declares Ijinden to the layers above."""

from collections.abc import Mapping
from pathlib import Path

from sim.engine.ability_checks import check_abilities, idle_parts
from sim.engine.cards import Definition
from sim.engine.errors import InputError
from sim.engine.game import (
    Demo,
    Game,
    Learning,
    Read,
    SearchPlan,
    StandInRules,
    Statistic,
    length_metrics,
)
from sim.engine.spec import Setup
from sim.engine.terms import BATTLEFIELD, COLORS, POWER, STACK, TYPES
from sim.games.ijinden import terms
from sim.games.ijinden.files.choices import CHOICES
from sim.games.ijinden.files.pool import IjindenPool
from sim.games.ijinden.files.positions import IjindenPositions, mana_standing
from sim.games.ijinden.files.pricing import PRICING
from sim.games.ijinden.player.heuristic import IjindenHeuristic
from sim.games.ijinden.player.senses import IjindenSenses
from sim.games.ijinden.replay.commentary import IjindenCommentary
from sim.games.ijinden.replay.layout import IjindenLayout
from sim.games.ijinden.rules import stand_ins
from sim.games.ijinden.rules.cards import Spell
from sim.games.ijinden.rules.construction import BUILDING, check_deck
from sim.games.ijinden.rules.limits import LIMITS
from sim.games.ijinden.rules.state import Ijinden
from sim.games.ijinden.rules.turn import RULES
from sim.games.ijinden.spec import IjindenCardSpec, IjindenOptions
from sim.games.ijinden.words import ijinden_words
from sim.messages import _

# Each type's bit, and the zone in which its abilities work.
_TYPES = {
    "ijin": (terms.IJIN, BATTLEFIELD),
    "haikei": (terms.HAIKEI, BATTLEFIELD),
    "mahou": (terms.MAHOU, STACK),
    "maryoku": (terms.MARYOKU, terms.MANA),
}


def define(card: IjindenCardSpec, read: Read) -> Definition:
    types, home = _TYPES[card.type]
    abilities = [read("ability", text) for text in card.abilities]
    spells = sum(isinstance(member, Spell) for line in abilities for member in line.members())
    if spells and card.type != "mahou":
        raise InputError(_("only a mahou can have 'on use:'. Write 'when this enters:' instead."))
    if spells > 1:
        raise InputError(_("it has two 'on use:' abilities. Join their effects with ';'."))
    if card.type == "mahou" and not spells and not card.unmodelled:
        raise InputError(_("a mahou needs an ability that starts with 'on use:'."))
    if card.power and card.type != "ijin":
        raise InputError(_("only an ijin has power. Remove 'power', or change 'type'."))
    if card.cost and card.type != "mahou":
        raise InputError(_("only a mahou has a magic cost. Did you mean 'level'?"))
    if card.legacy:
        abilities.append(read("legacy", card.legacy))
    stats = {
        TYPES: types,
        COLORS: sum(terms.COLOR_BITS[color] for color in set(card.colors)),
        POWER: card.power,
        terms.LEVEL: card.level,
        terms.LEVEL_TO_USE: card.level,
        terms.COST: card.cost,
    }
    notes = check_abilities(LIMITS, abilities, types, home)
    definition = Definition(card.id, card.name, stats, frozenset(card.traits), abilities, home)
    definition.idle_parts = notes
    return definition


def new_state(setup: Setup, definitions: Mapping[str, Definition]) -> Ijinden:
    return Ijinden(setup, definitions, RULES)


GAME = Game(
    name="ijinden",
    title="Ijinden",
    version=4,
    options=IjindenOptions,
    card_type=IjindenCardSpec,
    vocabulary=ijinden_words(),
    define=define,
    new_state=new_state,
    heuristic=IjindenHeuristic,
    learning=Learning(IjindenSenses, Path(__file__).with_name("player") / "general.npz", 4_000),
    check_deck=check_deck,
    pricing=PRICING,
    building=BUILDING,
    choices=CHOICES,
    positions=IjindenPositions(),
    mana_standing=mana_standing,
    cautions=idle_parts,
    card_pool=IjindenPool,
    # It can be placed face down or be a guardian, as any card can, and nothing else.
    blank=IjindenCardSpec(id="blank", name="blank", type="haikei", level=100, any_copies=True),
    stand_in_rules=StandInRules(stand_ins.distance, stand_ins.make_stand_in),
    statistics=(
        Statistic("mana", "mana level", is_standing=True),
        Statistic("mana_used", "levels played"),
        Statistic("played", "cards played"),
        Statistic("hand", "hand", is_standing=True),
        Statistic("board", "Ijin", is_standing=True),
        Statistic("power", "power", is_standing=True),
        Statistic("guardians", "guardians", is_standing=True),
        Statistic("lead", "lead"),
    ),
    metrics=length_metrics(short=6, long=17),
    endings=("an unblocked attacker", "an empty deck", "a card's ability"),
    search=SearchPlan(iterations=48, horizon=3, scale=130, extra_spread=0.3),
    demo=Demo(
        _("Does Ijinden's red starter beat the blue one, and does going first matter?"),
        ("red", "blue"),
    ),
    layout=IjindenLayout,
    commentary=IjindenCommentary,
    rank=1,
)
