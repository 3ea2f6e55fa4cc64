"""These constants number the grid game's own zones, types, keywords, events and actions."""

from typing import Final

from sim.engine.actions import GAME_VERB
from sim.engine.terms import GAME_CAUSE, GAME_EVENT, GAME_MANNER, GAME_STAT, GAME_ZONE
from sim.messages import _

UNDER_LAND: Final = GAME_ZONE
ZONE_NAMES: Final[list[str]] = [
    _("deck"),
    _("hand"),
    _("battlefield"),
    _("graveyard"),
    _("chain"),
    "seat",
    "",
    _("land stack"),
]

# Manners.
WITHOUT_DRAW: Final = GAME_MANNER
ON_SQUARE: Final = GAME_MANNER << 1  # times one more than the square

# Types. Every spell is also a chant or a ritual, and may be lasting.
CREATURE: Final = 1
OBJECT: Final = 2
LAND: Final = 4
SPELL: Final = 8
CHANT: Final = 16
RITUAL: Final = 32
LASTING: Final = 64
UNIT: Final = CREATURE | OBJECT

COLOR_BITS: Final = {"red": 1, "blue": 2, "green": 4, "black": 8, "white": 16}
ANY_COLOR: Final = 31

# Characteristics.
COST: Final = GAME_STAT
REACH: Final = GAME_STAT + 1
COUNTER: Final = GAME_STAT + 2
REGENERATION: Final = GAME_STAT + 3  # one more than its cost, or 0 for a card without it
EXTRA_TARGETS: Final = GAME_STAT + 4

# Keywords.
BLOCK_F: Final = 1
BLOCK_B: Final = 2
BLOCK_L: Final = 4
BLOCK_R: Final = 8
ANY_BLOCK: Final = 15
SHROUD: Final = 16
MOBILE: Final = 32
NEEDS_NO_SETTING: Final = 64
CANNOT_ATTACK: Final = 128
UNTAPS_IN_CLEANUP: Final = 256

# Events.
MOVES: Final = GAME_EVENT
GAINS_LIFE: Final = GAME_EVENT + 1
LOSES_LIFE: Final = GAME_EVENT + 2

# Causes.
BY_PLAY: Final = GAME_CAUSE  # a player sets, summons or activates the card

# Phases.
UPKEEP: Final = 0
END_PHASE: Final = 1

# Verbs.
SET_LAND: Final = GAME_VERB
STACK_ON_LAND: Final = GAME_VERB + 1
SUMMON: Final = GAME_VERB + 2
SET_SPELL: Final = GAME_VERB + 3
ACTIVATE: Final = GAME_VERB + 4
MOVE: Final = GAME_VERB + 5
ATTACK: Final = GAME_VERB + 6
SQUARE: Final = GAME_VERB + 7  # the detail is the square

# What a chant answers.
A_SUMMON: Final = 0
AN_ACTIVATION: Final = 1
A_MOVE: Final = 2
AN_ATTACK: Final = 3
THE_END_PHASE: Final = 4

# Endings.
NO_LIFE: Final = 0
DECKED: Final = 1
