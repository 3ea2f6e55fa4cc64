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
SET_COST: Final = GAME_STAT + 5  # added to that of the rules
EXTRA_LANDS: Final = GAME_STAT + 6  # that a player may set in a turn
EXTRA_MANA: Final = GAME_STAT + 7  # that a land gives, as printed
EXTRA_COLORS: Final = GAME_STAT + 8  # of a land's mana, as printed
BASIC: Final = GAME_STAT + 9  # 1 for a basic land
BARRED_SQUARES: Final = GAME_STAT + 10  # where a unit cannot arrive; on a land, its own
NEEDS_NO_LAND: Final = GAME_STAT + 11  # 1 for a unit that can arrive on a bare square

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
CANNOT_MOVE: Final = 1 << 9
CANNOT_BE_BLOCKED: Final = 1 << 10
CANNOT_BE_ATTACKED: Final = 1 << 11
DOES_NOT_UNTAP: Final = 1 << 12
DOES_NOT_HEAL: Final = 1 << 13
IGNORES_COUNTER: Final = 1 << 14
IGNORES_GUARDS: Final = 1 << 15
MOVES_DIAGONALLY: Final = 1 << 16
MOVES_FREELY: Final = 1 << 17
MOVES_UNTAPPED: Final = 1 << 18
ATTACKS_UNTAPPED: Final = 1 << 19
CANNOT_ATTACK_PLAYERS: Final = 1 << 20
CANNOT_BE_DESTROYED: Final = 1 << 21  # by an effect that says so
NOT_CHOSEN_BY_ENEMY_SPELLS: Final = 1 << 22
NOT_CHOSEN_BY_ENEMY_OTHERS: Final = 1 << 23  # the abilities of units and lands
NOT_CHOSEN_BY_OWN_SPELLS: Final = 1 << 24
NOT_CHOSEN_BY_OWN_OTHERS: Final = 1 << 25
NOT_CHOSEN: Final = 15 << 22

# Events.
MOVES: Final = GAME_EVENT
GAINS_LIFE: Final = GAME_EVENT + 1
LOSES_LIFE: Final = GAME_EVENT + 2
IS_ATTACKED: Final = GAME_EVENT + 3
DESTROYS: Final = GAME_EVENT + 4  # the amount is the damage beyond what was needed
REGENERATES: Final = GAME_EVENT + 5
SETS_A_SPELL: Final = GAME_EVENT + 6
IS_USED: Final = GAME_EVENT + 7  # never announced: it marks the cards with activated abilities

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
USE: Final = GAME_VERB + 8  # the detail numbers the ability among its card's

# Where one square is from another.
ADJACENT: Final = 0
IN_FRONT: Final = 1
BEHIND: Final = 2
BESIDE: Final = 3
ANYWHERE_IN_FRONT: Final = 4
ANYWHERE_BEHIND: Final = 5
SAME_SQUARE: Final = 6
SAME_AREA: Final = 7
SAME_LINE: Final = 8
SAME_FIELD: Final = 9

# What a chant answers.
A_SUMMON: Final = 0
AN_ACTIVATION: Final = 1
A_MOVE: Final = 2
AN_ATTACK: Final = 3
THE_END_PHASE: Final = 4

# Endings.
NO_LIFE: Final = 0
DECKED: Final = 1
