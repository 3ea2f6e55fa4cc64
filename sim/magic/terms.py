"""This module numbers Magic's own zones, types, keywords, events, steps and actions."""

from typing import Final

from sim.engine.actions import GAME_VERB
from sim.engine.terms import GAME_DURATION, GAME_EVENT, GAME_MANNER, GAME_STAT, GAME_ZONE
from sim.messages import _

EXILE: Final = GAME_ZONE
COMMAND: Final = GAME_ZONE + 1
REMOVED: Final = GAME_ZONE + 2  # out of the game for good, or phased out
ZONE_NAMES: Final[list[str]] = [
    _("library"),
    _("hand"),
    _("battlefield"),
    _("graveyard"),
    _("stack"),
    "seat",
    "",
    _("exile zone"),
    _("command zone"),
    _("void"),
]

ATTACKING: Final = GAME_MANNER
TRANSFORMED: Final = GAME_MANNER << 1

THROUGH_OWN_TURN: Final = GAME_DURATION
WHILE_IT_HOLDS: Final = GAME_DURATION + 1

# Types and supertypes.
CREATURE: Final = 1 << 0
LAND: Final = 1 << 1
ARTIFACT: Final = 1 << 2
ENCHANTMENT: Final = 1 << 3
PLANESWALKER: Final = 1 << 4
BATTLE: Final = 1 << 5
INSTANT: Final = 1 << 6
SORCERY: Final = 1 << 7
KINDRED: Final = 1 << 8
LEGENDARY: Final = 1 << 9
BASIC: Final = 1 << 10
SNOW: Final = 1 << 11
WORLD: Final = 1 << 12
TOKEN_CARD: Final = 1 << 13  # a token that is a card of a deck
UNTOUCHABLE: Final = 1 << 14  # nothing targets it, moves it or takes control of it
GAME_TYPE: Final = 1 << 15
PERMANENT: Final = CREATURE | LAND | ARTIFACT | ENCHANTMENT | PLANESWALKER | BATTLE
TYPE_BITS: Final = {
    "creature": CREATURE,
    "land": LAND,
    "artifact": ARTIFACT,
    "enchantment": ENCHANTMENT,
    "planeswalker": PLANESWALKER,
    "battle": BATTLE,
    "instant": INSTANT,
    "sorcery": SORCERY,
    "kindred": KINDRED,
    "legendary": LEGENDARY,
    "basic": BASIC,
    "snow": SNOW,
    "world": WORLD,
}

# A colour's bit is its position here. Mana has a sixth kind, colourless.
MANA_LETTERS: Final = "WUBRGC"
COLOR_NAMES: Final[list[str]] = [_("white"), _("blue"), _("black"), _("red"), _("green")]
MANA_KINDS: Final = 6
ANY_COLOR: Final = 31
ANY_MANA: Final = 63

# Characteristics of cards.
MANA_VALUE: Final = GAME_STAT
COST_CHANGE: Final = GAME_STAT + 1  # generic mana added to a spell's cost
LOYALTY: Final = GAME_STAT + 2
# Characteristics of players.
ATTACK_TAX: Final = GAME_STAT + 3
EXTRA_LANDS: Final = GAME_STAT + 4
EXTRA_HAND_SIZE: Final = GAME_STAT + 5
# These three have no value: the rules read the modifiers themselves.
PERMITS: Final = GAME_STAT + 6
EXTRA_MANA: Final = GAME_STAT + 7
EXTRA_TRIGGERS: Final = GAME_STAT + 8
ABILITY_COSTS: Final = GAME_STAT + 9  # nor has this one
# Characteristics that few cards have.
TOXIC: Final = GAME_STAT + 10
CREW_POWER: Final = GAME_STAT + 11  # added to a creature's power as it crews
SADDLE_POWER: Final = GAME_STAT + 12
COMBAT_MANA: Final = GAME_STAT + 13  # the red mana that a player keeps until the combat ends
RARE_RULES: Final = GAME_STAT + 14  # a mask of the bits below

MAY_IGNORE_BLOCKERS: Final = 1 << 0
PHASING: Final = 1 << 1
SHUNS_SOME: Final = 1 << 2  # it has a `Restriction` of the kind `SHROUD`
NO_LONE_ATTACK: Final = 1 << 3
NO_LONE_BLOCK: Final = 1 << 4
CLINGS: Final = 1 << 5  # its host's protection does not remove it
GOADED: Final = 1 << 6
TAPS_AT_ONCE: Final = 1 << 7
ONLY_MANA_ABILITIES: Final = 1 << 8
PAIRS: Final = 1 << 9  # no card has it: a card that pairs creatures names it

# Keywords, and the rules that are as simple as one.
FLYING: Final = 1 << 0
REACH: Final = 1 << 1
FIRST_STRIKE: Final = 1 << 2
DOUBLE_STRIKE: Final = 1 << 3
DEATHTOUCH: Final = 1 << 4
TRAMPLE: Final = 1 << 5
LIFELINK: Final = 1 << 6
VIGILANCE: Final = 1 << 7
HASTE: Final = 1 << 8
MENACE: Final = 1 << 9
DEFENDER: Final = 1 << 10
HEXPROOF: Final = 1 << 11
SHROUD: Final = 1 << 12
INDESTRUCTIBLE: Final = 1 << 13
WITHER: Final = 1 << 14
INFECT: Final = 1 << 15
FLASH: Final = 1 << 16
CHANGELING: Final = 1 << 17
CANNOT_ATTACK: Final = 1 << 18
CANNOT_BLOCK: Final = 1 << 19
UNBLOCKABLE: Final = 1 << 20
MUST_ATTACK: Final = 1 << 21
DOES_NOT_UNTAP: Final = 1 << 22
UNCOUNTERABLE: Final = 1 << 23
UNPREVENTABLE: Final = 1 << 24
CANNOT_GAIN_LIFE: Final = 1 << 25
CANNOT_ACTIVATE: Final = 1 << 26
# These three say that the card has a `Restriction` of that kind.
PROTECTED: Final = 1 << 27
EVASIVE: Final = 1 << 28
BLOCKS_ONLY: Final = 1 << 29
SHADOW: Final = 1 << 30
HORSEMANSHIP: Final = 1 << 31
CONVOKE: Final = 1 << 32
DELVE: Final = 1 << 33
IMPROVISE: Final = 1 << 34
UNCASTABLE: Final = 1 << 35
NO_LEGEND_RULE: Final = 1 << 36
DAMAGE_BY_TOUGHNESS: Final = 1 << 37
SEES_TOP_CARD: Final = 1 << 38
SKIPS_UPKEEP: Final = 1 << 39
SKIPS_DRAW_STEP: Final = 1 << 40
CONTROLS_HOST: Final = 1 << 41
HIDDEN_FACE: Final = 1 << 42
BESTOWED: Final = 1 << 43
RECONFIGURABLE: Final = 1 << 44
UMBRA_ARMOR: Final = 1 << 45
SPLIT_SECOND: Final = 1 << 46
CANNOT_BE_SACRIFICED: Final = 1 << 47
CANNOT_LOSE_LIFE: Final = 1 << 48
UNTAPS_WITH_OTHERS: Final = 1 << 49
ONE_BLOCKER: Final = 1 << 50
MUST_BE_BLOCKED: Final = 1 << 51
LURE: Final = 1 << 52
MUST_BLOCK: Final = 1 << 53
DAYBOUND: Final = 1 << 54
NIGHTBOUND: Final = 1 << 55
BEGINS_IN_PLAY: Final = 1 << 56
MAY_STAY_TAPPED: Final = 1 << 57
DESPITE_DEFENDER: Final = 1 << 58
WATCHES: Final = 1 << 59  # it has a state trigger
KEYWORD_BITS: Final = {
    "flying": FLYING,
    "reach": REACH,
    "first strike": FIRST_STRIKE,
    "double strike": DOUBLE_STRIKE,
    "deathtouch": DEATHTOUCH,
    "trample": TRAMPLE,
    "lifelink": LIFELINK,
    "vigilance": VIGILANCE,
    "haste": HASTE,
    "menace": MENACE,
    "defender": DEFENDER,
    "hexproof": HEXPROOF,
    "shroud": SHROUD,
    "indestructible": INDESTRUCTIBLE,
    "wither": WITHER,
    "infect": INFECT,
    "flash": FLASH,
    "changeling": CHANGELING,
    "cannot attack": CANNOT_ATTACK,
    "cannot block": CANNOT_BLOCK,
    "cannot be blocked": UNBLOCKABLE,
    "must attack": MUST_ATTACK,
    "does not untap": DOES_NOT_UNTAP,
    "cannot be countered": UNCOUNTERABLE,
    "unpreventable damage": UNPREVENTABLE,
    "cannot gain life": CANNOT_GAIN_LIFE,
    "cannot activate abilities": CANNOT_ACTIVATE,
    "shadow": SHADOW,
    "horsemanship": HORSEMANSHIP,
    "convoke": CONVOKE,
    "delve": DELVE,
    "improvise": IMPROVISE,
    "cannot be cast": UNCASTABLE,
    "ignores the legend rule": NO_LEGEND_RULE,
    "deals damage by toughness": DAMAGE_BY_TOUGHNESS,
    "sees the top card": SEES_TOP_CARD,
    "skips the upkeep": SKIPS_UPKEEP,
    "skips the draw step": SKIPS_DRAW_STEP,
    "controls its host": CONTROLS_HOST,
    "hidden face": HIDDEN_FACE,
    "bestowed": BESTOWED,
    "reconfigurable": RECONFIGURABLE,
    "umbra armor": UMBRA_ARMOR,
    "split second": SPLIT_SECOND,
    "cannot be sacrificed": CANNOT_BE_SACRIFICED,
    "cannot lose life": CANNOT_LOSE_LIFE,
    "untaps in every untap step": UNTAPS_WITH_OTHERS,
    "at most one blocker": ONE_BLOCKER,
    "must be blocked": MUST_BE_BLOCKED,
    "must be blocked by all": LURE,
    "must block": MUST_BLOCK,
    "daybound": DAYBOUND,
    "nightbound": NIGHTBOUND,
    "may begin the game in play": BEGINS_IN_PLAY,
    "may stay tapped": MAY_STAY_TAPPED,
    "attacks despite defender": DESPITE_DEFENDER,
    "watches the table": WATCHES,
}

PLUS_ONE: Final = "+1/+1"
MINUS_ONE: Final = "-1/-1"
LOYALTY_COUNTER: Final = "loyalty"
LORE: Final = "lore"
STUN: Final = "stun"
SHIELD: Final = "shield"
POISON: Final = "poison"

EVERY_CREATURE_TYPE: Final = "*"
"""The subtype that stands for all creature types at once."""
PREVENTION: Final = "prevention"
"""The label of a replacement that prevents damage."""
GATHERING: Final = "gathering"
"""The label of a triggered ability that answers all the events of one moment together."""
INVOLVED: Final = "involved"
"""The name under which such an ability keeps their subjects, and the sum of their amounts."""

# Events.
IS_CAST: Final = GAME_EVENT
GAINS_LIFE: Final = GAME_EVENT + 1
LOSES_LIFE: Final = GAME_EVENT + 2
IS_TARGETED: Final = GAME_EVENT + 3  # the other card is the spell, or the ability's source
IS_BLOCKED: Final = GAME_EVENT + 4
IS_SACRIFICED: Final = GAME_EVENT + 5
IS_CYCLED: Final = GAME_EVENT + 6
GETS_COUNTERS: Final = GAME_EVENT + 7  # the manner is the `code_of` their kind
IS_MARKED: Final = GAME_EVENT + 8  # the manner is the `code_of` the mark
CREATES_TOKENS: Final = GAME_EVENT + 9
TURNS_OVER: Final = GAME_EVENT + 10
EXPLORES: Final = GAME_EVENT + 11
IS_UNBLOCKED: Final = GAME_EVENT + 12
IS_COPIED: Final = GAME_EVENT + 13  # the subject is the copy
FIGHTS: Final = GAME_EVENT + 14
DOES_A_DEED: Final = GAME_EVENT + 15  # such as scrying; the manner is the `code_of` its name
LOSES_COUNTERS: Final = GAME_EVENT + 16  # the manner is the `code_of` their kind

# The times of day. A game has neither until a card brings one.
DAY: Final = 1
NIGHT: Final = 2

# The steps of a turn, in order.
UNTAP: Final = 0
UPKEEP: Final = 1
DRAW_STEP: Final = 2
FIRST_MAIN: Final = 3
BEGINNING_OF_COMBAT: Final = 4
DECLARE_ATTACKERS: Final = 5
DECLARE_BLOCKERS: Final = 6
FIRST_STRIKE_DAMAGE: Final = 7
COMBAT_DAMAGE: Final = 8
END_OF_COMBAT: Final = 9
SECOND_MAIN: Final = 10
END_STEP: Final = 11
CLEANUP: Final = 12
STEP_NAMES: Final[list[str]] = [
    _("untap step"),
    _("upkeep"),
    _("draw step"),
    _("first main phase"),
    _("combat"),
    _("declare attackers step"),
    _("declare blockers step"),
    _("first-strike damage step"),
    _("combat damage step"),
    _("end of combat"),
    _("second main phase"),
    _("end step"),
    _("cleanup step"),
]

# Verbs.
PLAY_LAND: Final = GAME_VERB
CAST: Final = GAME_VERB + 1  # the detail of these two is the option: see `play_options`
ACTIVATE: Final = GAME_VERB + 2  # the detail is the ability's position among the card's
ATTACK: Final = GAME_VERB + 3
BLOCK_WITH: Final = GAME_VERB + 4
BLOCK: Final = GAME_VERB + 5  # the card is the attacker

HAND_SIZE: Final = 7

TARGET: Final = "target "
"""The prefix of each name under which a spell or an ability keeps its targets."""

# What a permanent remembers.
HELD: Final = "held"  # the cards that it keeps in exile until it leaves
HELD_FROM_HAND: Final = "held from a hand"  # the same, which go back there
PARTNER: Final = "partner"  # the creature that it is paired with
MELDED: Final = "melded"  # its other half
ENTERS_WITH: Final = "enters with "  # and a kind of counter
