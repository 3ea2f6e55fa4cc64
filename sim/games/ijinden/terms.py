"""The numbers of Ijinden's own zones, types, keywords, events and actions."""

from typing import Final

from sim.engine.actions import GAME_VERB
from sim.engine.terms import GAME_CAUSE, GAME_EVENT, GAME_MANNER, GAME_STAT, GAME_ZONE

MANA: Final = GAME_ZONE
ZONE_NAMES: Final = ["deck", "hand", "battlefield", "graveyard", "stack", "seat", "", "mana zone"]

WITHOUT_LEGACY: Final = GAME_MANNER

# Types.
IJIN: Final = 1
HAIKEI: Final = 2
MAHOU: Final = 4
MARYOKU: Final = 8
GUARDIAN: Final = 16

COLOR_BITS: Final = {"red": 1, "blue": 2, "green": 4, "yellow": 8, "purple": 16}

# Characteristics of cards.
LEVEL: Final = GAME_STAT
LEVEL_TO_USE: Final = GAME_STAT + 1  # what the level condition asks for
COST: Final = GAME_STAT + 2
# Characteristics of players.
EXTRA_LEVELS: Final = GAME_STAT + 3
SUPPRESSED_LABELS: Final = GAME_STAT + 4

# Keywords.
HASTE: Final = 1
WATCHER: Final = 2
DOUBLE_PRESSURE: Final = 4
TRIPLE_PRESSURE: Final = 8
QUADRUPLE_PRESSURE: Final = 16
STAND: Final = 32
MORTAL: Final = 64
DRAIN: Final = 128
CANNOT_BLOCK: Final = 256
CANNOT_ATTACK: Final = 512
UNBEATABLE: Final = 1024  # as an attacker, it is not destroyed by losing a fight

LABELS: Final = {
    "航海": "voyage",
    "執筆": "writing",
    "決起": "uprising",
    "徴募": "levy",
    "勝鬨": "triumph",
    "躍進": "advance",
    "遺業": "legacy",
}
LABEL_BITS: Final = {label: 1 << position for position, label in enumerate(LABELS)}
LEGACY: Final = "遺業"

# Events.
IS_DESTROYED: Final = GAME_EVENT
ACTIVATES: Final = GAME_EVENT + 1  # the amount is the bit of the ability's label

# Causes.
BY_PLACEMENT: Final = GAME_CAUSE
BY_SUMMON: Final = GAME_CAUSE + 1
BY_USE: Final = GAME_CAUSE + 2

# Phases and steps.
START_PHASE: Final = 0
DRAW_PHASE: Final = 1
MAIN_PHASE: Final = 2
END_PHASE: Final = 3
BLOCK_STEP: Final = 4

# Verbs.
PLACE: Final = GAME_VERB
PLACE_FACE_DOWN: Final = GAME_VERB + 1
PLAY: Final = GAME_VERB + 2  # summons an Ijin, or uses a Haikei or a Mahou
ATTACK: Final = GAME_VERB + 3
BLOCK: Final = GAME_VERB + 4

# Endings.
UNBLOCKED: Final = 0
DECKED: Final = 1
