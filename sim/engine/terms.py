"""Every game shares these numbers, and counts its own on from each `GAME_` constant.

They are plain `Final` ints because those compile to C constants, and enums do not.
"""

from typing import Final

NOBODY: Final = -1
FOREVER: Final = 1 << 40
"""A number that is later than any timestamp, and more than any count."""

# Zones. A set of zones is a mask of `1 << zone`.
DECK: Final = 0
HAND: Final = 1
BATTLEFIELD: Final = 2
GRAVEYARD: Final = 3
STACK: Final = 4  # a spell that is being used
SEAT: Final = 5  # the card that stands for a player
NOWHERE: Final = 6  # a token that has ceased to exist
GAME_ZONE: Final = 7
MAX_ZONES: Final = 10
EVERY_ZONE: Final = (1 << MAX_ZONES) - 1

# How a card arrives in a zone: a mask.
FACE_DOWN: Final = 1
TAPPED: Final = 2
AT_BOTTOM: Final = 4
GAME_MANNER: Final = 8

# Characteristics, which modifiers can change. There is room for `MAX_STATS`.
ABILITIES_LOST: Final = 0  # the time at which the card lost its abilities, or 0
ABILITIES: Final = 1
TAGS: Final = 2  # traits and subtypes, which are strings
TYPES: Final = 3
COLORS: Final = 4
KEYWORDS: Final = 5
POWER: Final = 6
TOUGHNESS: Final = 7
GAME_STAT: Final = 8
MAX_STATS: Final = 62

# Modifiers of one characteristic apply by layer, and within a layer by timestamp.
DEFINING: Final = 0
SETTING: Final = 1
ADJUSTING: Final = 2
FINISHING: Final = 3

# Kinds of event. There is room for `MAX_EVENTS`.
ENTERS: Final = 0  # plus the zone
LEAVES: Final = MAX_ZONES  # plus the zone
DRAWS: Final = 20
TAPS: Final = 21
UNTAPS: Final = 22
IS_DAMAGED: Final = 23
DEALS_DAMAGE: Final = 24
ATTACKS: Final = 25
BLOCKS: Final = 26
PHASE_BEGINS: Final = 27  # the subject is the player, and the amount is the game's phase
GAME_EVENT: Final = 28
MAX_EVENTS: Final = 62

# Causes of an event.
BY_RULE: Final = 0
BY_ABILITY: Final = 1
BY_COMBAT: Final = 2
GAME_CAUSE: Final = 3

# Durations.
INDEFINITELY: Final = 0
THIS_TURN: Final = 1
THIS_COMBAT: Final = 2
UNTIL_OWN_TURN: Final = 3
GAME_DURATION: Final = 4

# How a game stands. Ended and cut off are kept apart.
PLAYING: Final = -1
DECIDED: Final = 0
DRAW: Final = 1
TIMEOUT: Final = 2
ERROR: Final = 3
