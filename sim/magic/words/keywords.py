"""Keyword abilities are spelt out here in other words."""

from __future__ import annotations

from typing import Final

from sim.engine.vocabulary import Vocabulary
from sim.magic.words.shorthand import define

WORDS: Final = Vocabulary()


def _keyword(form: str, *meanings: str) -> None:
    define(WORDS, "ability", form, *meanings)


def alternative(name: str, price: str = "#") -> str:
    return f'in hand or command zone: castable as "{name}" for ({price})'


def _at_end_if(name: str, effect: str) -> str:
    return f'when each end step begins, if paid "{name}": {effect}'


# Optional costs.
_keyword("kicker {price}", 'optional cost "kicker": #')
_keyword("multikicker {price}", 'repeatable cost "kicker": #')
_keyword("entwine {price}", 'optional cost "entwine": #')
_keyword(
    "buyback {price}",
    'optional cost "buyback": #',
    'while paid "buyback": after resolving: put this into hand',
)
_keyword(
    "offspring {price}",
    'optional cost "offspring": #',
    'when this enters, if paid "offspring": create 1 copy of this except (base size 1/1)',
)
_keyword(
    "squad {price}",
    'repeatable cost "squad": #',
    'when this enters, if paid "squad": create (times paid "squad") copies of this',
)
_keyword(
    "replicate {price}",
    'repeatable cost "replicate": #',
    'when this is cast, if paid "replicate": (times paid "replicate") times:'
    " copy this with new targets",
)

_keyword(
    "casualty {number}",
    'optional cost "casualty": sacrifice 1 own creature with power >= #',
    'when this is cast, if paid "casualty": copy this with new targets',
)
_keyword(
    "conspire",
    'optional cost "conspire": tap 2 own creatures sharing a color with this',
    'when this is cast, if paid "conspire": copy this with new targets',
)
_keyword(
    "bargain",
    'optional cost "bargain": sacrifice 1 own (artifact or enchantment or token) permanent',
)
_keyword("undaunted", "costs (number of enemy players) less")

# Alternative costs.
_keyword("overload {price}", alternative("overload"))
_keyword(
    "spectacle {price}", f"while this turn (enemy players lose life): {alternative('spectacle')}"
)
_keyword("surge {price}", f"while this turn (allied spells are cast): {alternative('surge')}")
_keyword("evoke {price}", alternative("evoke"), 'when this enters, if paid "evoke": sacrifice this')
_keyword(
    "dash {price}",
    alternative("dash"),
    'while paid "dash": haste',
    _at_end_if("dash", "return this to hand"),
)
_keyword(
    "blitz {price}",
    alternative("blitz"),
    'while paid "blitz": haste',
    'when this dies, if paid "blitz": draw 1',
    _at_end_if("blitz", "sacrifice this"),
)
MASK: Final = '(2/2 creature named "face-down creature" with hidden face)'
WARDED_MASK: Final = MASK.replace(")", " and (ward {2}))")
_MORPHING: Final = f"{alternative('morph', '{3}')} transformed"
_FACE_DOWN: Final = (f"back face {MASK} {{0}}", _MORPHING)
_keyword(
    "disguise {price}",
    f"back face {WARDED_MASK} {{0}}",
    _MORPHING,
    "other face: at once: #: transform this",
)
_keyword("morph {price}", *_FACE_DOWN, "other face: at once: #: transform this")
_keyword(
    "megamorph {price}",
    *_FACE_DOWN,
    "other face: at once: #: transform this; put 1 +1/+1 counter on this",
)

# Casting from elsewhere, or later.
_keyword("flashback {price}", 'in graveyard: castable as "flashback" for (#) then exiled')
_keyword("escape {price}", 'in graveyard: castable as "escape" for (#)')
_keyword("disturb {price}", 'in graveyard: castable as "disturb" for (#) transformed')
_keyword(
    "retrace",
    'in graveyard: castable as "retrace" with (put 1 own land card in hand into graveyard)',
)
_keyword("jump-start", 'in graveyard: castable as "jump-start" with (discard 1) then exiled')
_keyword(
    "madness {symbols}", 'when this leaves hand for graveyard: may cast this as "madness" for #'
)
_keyword(
    "rebound",
    "while this was cast from hand: after resolving: exile this;"
    " the next time own upkeep begins: may cast it free",
)
_AT_SORCERY_SPEED: Final = (
    "while it is own turn and (it is the first main phase or it is the second main phase)"
    " and there are no spells"
)
_ON_A_LATER_TURN: Final = "in exile: while not this is a card that entered this turn"
_keyword(
    "foretell {price}",
    "in hand: while it is own turn: at once: {2}: exile this;"
    f' it gains ({_ON_A_LATER_TURN}: castable as "foretell" for (#)) from now on',
)
_keyword(
    "plot {price}",
    "in hand: as a sorcery: at once: #: exile this;"
    f' it gains ({_ON_A_LATER_TURN}: {_AT_SORCERY_SPEED}: castable as "plot" free) from now on',
)
_keyword(
    "suspend {number} {symbols}",
    'in hand: as a sorcery: at once: ##: exile this; put # "time" counters on it;'
    ' it gains (when own upkeep begins, if this has a "time" counter:'
    ' remove 1 "time" counter from this;'
    ' if not this has a "time" counter: may cast this as "suspend" free) from now on',
    'while paid "suspend": haste',
)
_keyword(
    "miracle {symbols}",
    "in hand: when you draw this while (times this turn (you draw) = 0):"
    ' may cast this as "miracle" for #',
)
_keyword("storm", "when this is cast: (spells cast before this) times: copy this with new targets")
_keyword("cascade", "when this is cast: cascade to (mana value of this minus 1)")
_keyword(
    "hideaway {number}",
    "when this enters: look at top # of own deck as L: exile 1 card among L; remember it;"
    " put L under deck in random order",
)

_keyword(
    "warp {price}",
    'in hand: castable as "warp" for (#)',
    _at_end_if("warp", f"exile this; it gains ({_ON_A_LATER_TURN}: castable) from now on"),
)
_keyword(
    "mayhem {price}",
    "in graveyard: while this is a card for which this turn (cards enter graveyard from hand):"
    ' castable as "mayhem" for (#)',
)
_keyword(
    "sneak {price}",
    "while it is the declare blockers step: "
    + alternative("sneak", "#, return 1 own attacking non-blocked creature to hand")
    + " at any time",
    'while paid "sneak": when this enters, instead it enters tapped and attacking',
)
_keyword(
    "freerunning {price}",
    'while this turn (own ("Assassin" or commander) creatures deals damage to players by combat):'
    f" {alternative('freerunning')}",
)

# Abilities of cards in the hand and the graveyard.
_keyword(
    "dredge {number}",
    "in graveyard: while number of own cards in deck >= #:"
    " when you draw, may instead: mill #; return this to hand; draw that many minus 1",
)
_keyword("cycling {price}", "cycling - in hand: #, cycle this: draw 1")
_keyword(
    "cycling {price} for {group}",
    "cycling - in hand: #, cycle this: search for 1 ## and put it into hand",
)
_keyword(
    "ninjutsu {price}",
    "ninjutsu - in hand: while it is the declare blockers step:"
    " #, return 1 own attacking non-blocked creature to hand:"
    " put this onto battlefield tapped and attacking",
)
_keyword(
    "unearth {price}",
    "in graveyard: as a sorcery: #: put this onto battlefield;"
    " it gains haste and (when this leaves, instead it goes into exile) from now on;"
    " the next time each end step begins: exile it",
)
_FROM_THE_GRAVE: Final = "in graveyard: as a sorcery: #, exile this"
_MUMMY: Final = 'trait "Zombie" and mana value set to 0'
_keyword(
    "embalm {price}",
    f"{_FROM_THE_GRAVE}: create 1 copy of this except (only color white and {_MUMMY})",
)
_keyword(
    "eternalize {price}",
    f"{_FROM_THE_GRAVE}: create 1 copy of this"
    f" except (only color black and base size 4/4 and {_MUMMY})",
)
_keyword(
    "encore {price}",
    f"{_FROM_THE_GRAVE}: create (number of enemy players) copies of this;"
    " them gain haste and must attack from now on;"
    " the next time each end step begins: sacrifice them",
)
_keyword(
    "scavenge {price}", f"{_FROM_THE_GRAVE}: put (power of this) +1/+1 counters on target creature"
)

# Abilities of permanents.

_keyword("equip {price}", "equip - as a sorcery: #: attach this to target own creature")
_keyword("equip {price} to {group}", "equip - as a sorcery: #: attach this to target own ##")
_keyword("outlast {price}", "as a sorcery: #, {T}: put 1 +1/+1 counter on this")
_keyword("level up {price}", 'as a sorcery: #: put 1 "level" counter on this')
_keyword(
    "crew {number}",
    "crew - tap other own creatures for power # counting crewing power:"
    " this gains type artifact and type creature this turn",
)
_keyword(
    "ward {effect}",
    "when this is targeted from enemy cards:"
    " unless controller of the other card pays (#): counter that spell or ability",
)
_keyword(
    "echo {effect}",
    'when own upkeep begins, if not this is marked "echoed": mark this "echoed";'
    " unless you pay (#): sacrifice this",
)
_keyword(
    "cumulative upkeep {symbols}",
    'when own upkeep begins: put 1 "age" counter on this;'
    ' unless you pay (pay (number of "age" counters on this) x #): sacrifice this',
)
_keyword(
    "vanishing {number}",
    'enters with # "time" counters',
    'when own upkeep begins, if this has a "time" counter: remove 1 "time" counter from this;'
    ' if not this has a "time" counter: sacrifice this',
)
_keyword(
    "fading {number}",
    'enters with # "fade" counters',
    'when own upkeep begins: if this has a "fade" counter: remove 1 "fade" counter from this,'
    " otherwise: sacrifice this",
)
_keyword(
    "champion {group}",
    "when this enters: unless you pay (exile 1 other own # until this leaves): sacrifice this",
)
_keyword(
    "ascend",
    'when own permanents enters, if number of own permanents >= 10 and not you has a "blessing"'
    ' counter: put 1 "blessing" counter on you',
)

_keyword(
    "reconfigure {price}",
    "reconfigurable",
    "as a sorcery: #: attach this to target other own creature",
    "as a sorcery: while there is host: #: unattach this",
    "while there is host: no type creature",
)
_keyword(
    "saddle {number}",
    "as a sorcery: tap other own creatures for power # counting saddling power:"
    ' mark this "saddled" this turn',
)
_keyword(
    "station",
    'as a sorcery: (tap 1 other own creature) as W: put (power of W) "charge" counters on this',
)
_keyword(
    "start your engines",
    'as this enters: if your rank in "speed" = 0: raise your rank in "speed";'
    " from now on: once a turn: when enemy players lose life while (it is own turn),"
    ' if your rank in "speed" < 4: raise your rank in "speed"',
)

# Dying and entering.
_keyword(
    "graft {number}",
    "enters with # +1/+1 counters",
    "when other creatures enters, if there is that card:"
    " may pay (remove 1 +1/+1 counter from this): put 1 +1/+1 counter on that card",
)
_keyword("ravenous", "enters with X +1/+1 counters", "when this enters, if X >= 5: draw 1")
_RETURN: Final = "put this onto battlefield; put 1 {0} counter on it"
_keyword("undying", "when this dies, if not this has a +1/+1 counter: " + _RETURN.format("+1/+1"))
_keyword("persist", "when this dies, if not this has a -1/-1 counter: " + _RETURN.format("-1/-1"))
_keyword(
    "afterlife {number}",
    'when this dies: create # (1/1 white black "Spirit" creature with flying) tokens',
)
_keyword(
    "modular {number}",
    "enters with # +1/+1 counters",
    "when this dies: may put (number of +1/+1 counters on this) +1/+1 counters"
    " on target artifact creature",
)
_keyword(
    "evolve",
    "when other own creatures enters, if power of that card > power of this"
    " or toughness of that card > toughness of this: put 1 +1/+1 counter on this;"
    ' credit this with "evolving"',
)
_keyword(
    "fabricate {number}",
    "when this enters: either (put # +1/+1 counters on this)"
    ' or (create # (1/1 "Servo" artifact creature) tokens)',
)
_keyword(
    "living weapon",
    'when this enters: create 1 (0/0 black "Phyrexian" "Germ" creature) token; attach this to it',
)
_keyword(
    "exploit",
    'when this enters: may choose 1 own creature as V: mark this "exploiting"; sacrifice V',
)
WORDS.alias("event", "{selector} exploits", '{0} becomes marked "exploiting"')
_keyword(
    "bloodthirst {number}",
    "while this turn (enemy players are dealt damage): enters with # +1/+1 counters",
)
_keyword(
    "devour {number}",
    "as this enters: sacrifice any number of other own creatures;"
    " put (# x number of them) +1/+1 counters on this",
)
_keyword(
    "amplify {number}",
    "as this enters: reveal any number of own cards in hand sharing a creature type with this;"
    " put (# x number of them) +1/+1 counters on this",
)
_keyword(
    "riot", "as this enters: either (put 1 +1/+1 counter on this) or (this gains haste from now on)"
)
_keyword(
    "unleash",
    "as this enters: may put 1 +1/+1 counter on this",
    "while this has a +1/+1 counter: cannot block",
)

# Casting spells.
_keyword("prowess", "when own non-creature spells are cast: this gains +1/+1 this turn")
_keyword(
    "extort",
    "when own spells are cast: may pay ({W/B}): each enemy player loses 1 life;"
    " you gain (the life lost) life",
)
_keyword(
    "prowl {price}",
    "while this turn (own creatures sharing a creature type with this deals damage to players"
    f" by combat): {alternative('prowl')}",
)

# Combat.
_keyword(
    "exalted",
    "when own creatures attack while (number of attacking own creatures = 1):"
    " that card gains +1/+1 this turn",
)
_keyword(
    "dethrone", "when this attacks while (the attack is on a player): put 1 +1/+1 counter on this"
)
_keyword("melee", "when this attacks while (the attack is on a player): this gains +1/+1 this turn")
_keyword("battle cry", "when this attacks: all other attacking creatures gain +1/+0 this turn")
_keyword(
    "mentor",
    "when this attacks: put 1 +1/+1 counter on target attacking creature"
    " with power < power of this",
)
_keyword(
    "training",
    "when this attacks while (there is attacking own creature with power > power of this):"
    " put 1 +1/+1 counter on this",
)
_keyword(
    "mobilize {count}",
    'when this attacks: create # (1/1 red "Warrior" creature) tokens tapped and attacking;'
    " the next time each end step begins: sacrifice them",
)
_keyword(
    "annihilator {number}",
    "when this attacks: each defending player does: sacrifice # own permanents",
)
_keyword("afflict {number}", "when this becomes blocked: each defending player loses # life")
_keyword(
    "bushido {number}", "when this blocks or when this becomes blocked: this gains +#/+# this turn"
)
_keyword(
    "renown {number}",
    'when this deals damage to players by combat, if not this is marked "renowned":'
    ' put # +1/+1 counters on this; mark this "renowned"',
)
_keyword(
    "decayed",
    "cannot block",
    "when this attacks: the next time each end of combat begins: sacrifice this",
)
_keyword(
    "rampage {number}",
    "when this becomes blocked while (number of creatures that blocks this > 1):"
    " with Y = # x (number of creatures that blocks this minus 1): this gains +Y/+Y this turn",
)
_keyword(
    "ingest",
    "when this deals damage to players by combat: exile top 1 of the deck of the other player",
)
WORDS.constant("label", "flanking", "flanking")
_keyword(
    "flanking",
    "flanking - when creatures without flanking blocks this: that card gains -1/-1 this turn",
)
_keyword("{adjective} walk", "while there is defending # land: cannot be blocked")
define(
    WORDS,
    "quality",
    "intimidate",
    "cannot be blocked by non-artifact creatures not (sharing a color with this)",
)
define(WORDS, "quality", "skulk", "cannot be blocked by creatures with power > (power of this)")
