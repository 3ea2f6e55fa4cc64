"""These constants number Ijinden's own zones, types, keywords, events and actions."""

from typing import Final

from sim.engine.actions import GAME_VERB
from sim.engine.terms import GAME_CAUSE, GAME_EVENT, GAME_MANNER, GAME_STAT, GAME_ZONE, MAX_ZONES
from sim.messages import _

MANA: Final = GAME_ZONE
ZONE_NAMES: Final[list[str]] = [
    _("deck"),
    _("hand"),
    _("battlefield"),
    _("graveyard"),
    _("stack"),
    "seat",
    "",
    _("mana zone"),
]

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
SUPPRESSED: Final = GAME_STAT + 3  # the kinds of its abilities that do not trigger
RULE_CHANGES: Final = GAME_STAT + 4  # what it cannot do, and what it can against the rules
EVADES: Final = GAME_STAT + 5  # whether `Ijinden.candidate_blocker` cannot block it
MUST_BLOCK: Final = GAME_STAT + 6  # the ref of an attacker
# Characteristics of players, who also have `RULE_CHANGES`.
EXTRA_LEVELS: Final = GAME_STAT + 7
EXTRA_PLACEMENTS: Final = GAME_STAT + 8
ECHO_LEVELS: Final = GAME_STAT + 9  # added to a card's level for its 木霊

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
COUNTS_TWICE: Final = 2048
OFFERING: Final = 4096  # 反魂 may put it under the deck in place of a guardian
PRESSURE: Final = DOUBLE_PRESSURE | TRIPLE_PRESSURE | QUADRUPLE_PRESSURE

# Rule changes. The bit of a zone says that abilities cannot put the card there.
NO_DESTRUCTION: Final = 1 << MAX_ZONES
NO_UNTAPPING: Final = 1 << 11
NO_PLAYING: Final = 1 << 12
NO_PLACING_FACE_DOWN: Final = 1 << 13
NO_PAYING: Final = 1 << 14
NO_DRAWING: Final = 1 << 15
NO_MORE_PLACEMENTS: Final = 1 << 16
NO_BATTLE: Final = 1 << 17
DOOMED: Final = 1 << 18  # as an attacker, it is destroyed in its fight even if it wins
ANY_COLOR: Final = 1 << 19
FREE_SUMMON: Final = 1 << 20
SUMMON_WITH_NONE_LEFT: Final = 1 << 21
SUMMON_BY_PLACEMENT: Final = 1 << 22
PLACE_BY_SUMMON: Final = 1 << 23
PLACE_FROM_GRAVEYARD: Final = 1 << 24
ATTACK_TAPPED: Final = 1 << 25
NO_CHOOSING: Final = 1 << 26
MUST_ATTACK: Final = 1 << 27

LABELS: Final = {
    "航海": "voyage",
    "執筆": "writing",
    "決起": "uprising",
    "徴募": "levy",
    "勝鬨": "triumph",
    "躍進": "advance",
    "遺業": "legacy",
    "消耗": "fading",
}
LABEL_BITS: Final = {label: 1 << position for position, label in enumerate(LABELS)}
LEGACY: Final = "遺業"
FADING: Final = "消耗"

# Kinds of ability, beyond the bits of their labels.
TRIGGERED: Final = 1 << 10
DISCARDING: Final = 1 << 11
MAGIC: Final = 1 << 12  # 魔導
EQUIPMENT: Final = 1 << 13
LEGACY_BITS: Final = {
    name: 1 << 14 + position
    for position, name in enumerate(["冥府発動", "魔力化", "復元", "反魂", "木霊", "喪神"])
}
AFTERLIFE: Final = 1 << 14  # 冥府発動
OTHER_LEGACY: Final = 1 << 20

# Events.
IS_DESTROYED: Final = GAME_EVENT
ACTIVATES: Final = GAME_EVENT + 1  # the amount is the bit of the ability's label
IS_PLAYED: Final = GAME_EVENT + 2
IS_BLOCKED: Final = GAME_EVENT + 3
WINS_ATTACK: Final = GAME_EVENT + 4
LOSES_ATTACK: Final = GAME_EVENT + 5
GAINS_PLACEMENTS: Final = GAME_EVENT + 6
GAINS_SUMMONS: Final = GAME_EVENT + 7
WINS_FIGHT: Final = GAME_EVENT + 8  # as the attacker or as a blocker
DEFEATS: Final = GAME_EVENT + 9  # the other card is one that loses to it

# Causes.
BY_PLACEMENT: Final = GAME_CAUSE
BY_SUMMON: Final = GAME_CAUSE + 1
BY_USE: Final = GAME_CAUSE + 2

# Phases and steps.
START_PHASE: Final = 0
DRAW_PHASE: Final = 1
MAIN_PHASE: Final = 2
END_PHASE: Final = 3
ATTACK_STEP: Final = 4
BLOCK_STEP: Final = 5
RESOLUTION_STEP: Final = 6

# Verbs.
PLACE: Final = GAME_VERB
PLACE_FACE_DOWN: Final = GAME_VERB + 1
PLAY: Final = GAME_VERB + 2  # summons an Ijin, or uses a Haikei or a Mahou
ATTACK: Final = GAME_VERB + 3
BLOCK: Final = GAME_VERB + 4
OTHER_RIGHT: Final = 1
"""The detail of an action that spends a placement for a summon, or the reverse."""

# Endings.
UNBLOCKED: Final = 0
DECKED: Final = 1
BY_CARD: Final = 2
