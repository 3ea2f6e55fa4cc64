"""A game's package imports all that it needs from here.

Plain Python may subclass the names of `BASE_CLASSES`, though they are compiled.
"""

from sim.agents.general import GeneralHeuristic, GeneralJudge
from sim.engine import terms
from sim.engine.abilities import Ability
from sim.engine.actions import (
    ACCEPT,
    GAME_VERB,
    NO_ANSWER,
    PASS,
    IntList,
    action,
    card_of,
    detail_of,
    verb_of,
)
from sim.engine.agent import Agent
from sim.engine.cards import Card, Definition
from sim.engine.construction import Building, Profile
from sim.engine.errors import InputError
from sim.engine.events import happened, phase_begins, resolve
from sim.engine.game import (
    Board,
    CardData,
    CardPlan,
    Caution,
    Cost,
    Enemy,
    Game,
    Imported,
    MetricSpec,
    Played,
    Pricing,
    Read,
    Schedule,
    SearchPlan,
    StandInRules,
    Statistic,
    TuningPlan,
    WordedAbility,
    length_metrics,
)
from sim.engine.judge import Judge
from sim.engine.knowledge import knows, shuffle
from sim.engine.moves import create_tokens, deal_damage, draw, move, move_all, set_tapped
from sim.engine.nodes import (
    Amount,
    Condition,
    Effect,
    Filter,
    Modifier,
    Selection,
    Selector,
    Trigger,
)
from sim.engine.replay import scene
from sim.engine.replay.commentary import Commentary, Remark
from sim.engine.replay.layout import Layout
from sim.engine.scopes import Event, Frame, Scope
from sim.engine.spec import CardSpec, Deck, Options, Setup, about
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, DECK, GRAVEYARD, HAND, POWER, TOUGHNESS, TYPES
from sim.engine.vocabulary import Vocabulary
from sim.engine.words import shared_words
from sim.engine.words.damage import WORDS as DAMAGE_WORDS
from sim.engine.words.selections import OnCards
from sim.engine.words.selectors import Noun
from sim.formats.pool import CardPool
from sim.messages import _, verbatim

__all__ = [
    "ACCEPT",
    "BASE_CLASSES",
    "BATTLEFIELD",
    "DAMAGE_WORDS",
    "DECK",
    "GAME_VERB",
    "GRAVEYARD",
    "HAND",
    "NO_ANSWER",
    "PASS",
    "POWER",
    "TOUGHNESS",
    "TYPES",
    "ZONE_NAMES",
    "Ability",
    "Agent",
    "Amount",
    "Board",
    "Building",
    "Card",
    "CardData",
    "CardPlan",
    "CardPool",
    "CardSpec",
    "Caution",
    "Commentary",
    "Condition",
    "Cost",
    "Deck",
    "Definition",
    "Effect",
    "Enemy",
    "Event",
    "Filter",
    "Frame",
    "Game",
    "GeneralHeuristic",
    "GeneralJudge",
    "Imported",
    "InputError",
    "IntList",
    "Judge",
    "Layout",
    "MetricSpec",
    "Modifier",
    "Noun",
    "OnCards",
    "Options",
    "Played",
    "Pricing",
    "Profile",
    "Read",
    "Remark",
    "Schedule",
    "Scope",
    "SearchPlan",
    "Selection",
    "Selector",
    "Setup",
    "StandInRules",
    "State",
    "Statistic",
    "Trigger",
    "TuningPlan",
    "Vocabulary",
    "WordedAbility",
    "about",
    "action",
    "card_of",
    "create_tokens",
    "deal_damage",
    "detail_of",
    "draw",
    "happened",
    "knows",
    "length_metrics",
    "move",
    "move_all",
    "phase_begins",
    "resolve",
    "scene",
    "set_tapped",
    "shared_words",
    "shuffle",
    "terms",
    "verb_of",
    "verbatim",
]

BASE_CLASSES = (
    Ability,
    Agent,
    Amount,
    CardPool,
    CardSpec,
    Condition,
    Effect,
    Filter,
    GeneralJudge,
    Judge,
    Modifier,
    OnCards,
    Options,
    Selector,
    State,
    Trigger,
)
ZONE_NAMES: list[str] = [
    _("deck"),
    _("hand"),
    _("battlefield"),
    _("graveyard"),
    _("stack"),
    "seat",
    "",
]
"""These name the zones that every game has. A game adds the names of its own."""
