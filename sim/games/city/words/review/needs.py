"""These tables say what each effect, event and quality must apply to, if it is to do anything."""

from dataclasses import dataclass

from sim.engine import terms as engine
from sim.engine.words.effects import Destroy, Put, Show
from sim.engine.words.life import ChangeLife
from sim.games.city.words.review import reasons as why
from sim.games.city.words.review.reach import (
    ANYTHING,
    CARDS,
    CITYS,
    CREATURES,
    FIGHTERS,
    PERMANENTS,
    PLAYERS,
    SPELLS,
    Kind,
)
from sim.games.city.words.review.reasons import Reason
from sim.magic import terms
from sim.magic.words import (
    casting,
    copies,
    exploring,
    faces,
    library,
    life,
    permanents,
    spell_copies,
    spells,
)


@dataclass(frozen=True)
class Requirement:
    fits: Kind
    """The kinds of object for which the words make sense in Magic."""
    misfit: Reason
    works: Kind = ANYTHING
    """The kinds in `fits` for which the words still work under the variant's rules."""
    idle: Reason | None = None

    def unmet_by(self, kinds: Kind) -> Reason | None:
        if kinds & self.fits:
            return None if kinds & self.fits & self.works else self.idle
        if not kinds:
            return why.OF_NOTHING
        is_boss = kinds == Kind.BOSS and self.fits != PLAYERS
        return why.BOSS_IS_APART if is_boss else self.misfit

    def only(self, works: Kind, idle: Reason) -> "Requirement":
        return Requirement(self.fits, self.misfit, works, idle)


_PLAYER = Requirement(PLAYERS, why.OF_PLAYERS)
_CREATURE = Requirement(CREATURES, why.OF_CREATURES)
_FIGHTER = Requirement(FIGHTERS, why.OF_FIGHTERS)
_PERMANENT = Requirement(PERMANENTS, why.OF_PERMANENTS)
_OR_BOSS = Requirement(PERMANENTS | Kind.BOSS, why.OF_PERMANENTS)
_CONTROLLED = Requirement(PERMANENTS & ~Kind.CITIZEN, why.OF_CONTROLLED)
_MOVABLE = Requirement(PERMANENTS | SPELLS | CARDS, why.OF_CARDS)
_COPIABLE = Requirement(_MOVABLE.fits & ~Kind.CITIZEN, why.OF_CONTROLLED)
_NO_PLAYER = Requirement(~PLAYERS, why.OF_CARDS)
_SPELL = Requirement(SPELLS, why.OF_SPELLS)
_UNCAST = Requirement(SPELLS | CARDS, why.OF_SPELLS)
_ELSEWHERE = Requirement(CARDS, why.OF_OTHER_ZONES)
_LIVING = Requirement(PLAYERS | Kind.BOSS, why.OF_LIFE).only(
    ~Kind.ENEMY_PLAYER, why.NO_LIFE_TO_GAIN
)
_HURT = Requirement(PLAYERS | PERMANENTS, why.OF_TARGETS).only(~Kind.ENEMY_PLAYER, why.NO_LIFE)
_BLOCKER = _FIGHTER.only(CITYS, why.NEVER_BLOCKS)
_BLOCKED = _FIGHTER.only(~CITYS, why.NEVER_BLOCKS)

EFFECTS: dict[type, Requirement] = {
    ChangeLife: _LIVING,
    life.DealDamageFrom: _HURT,
    life.Shield: Requirement(PLAYERS | PERMANENTS | Kind.BOSS, why.OF_TARGETS),
    life.Fight: _CREATURE,
    Put: _MOVABLE,
    library.IntoLibrary: _MOVABLE,
    library.PutInOrder: _MOVABLE,
    permanents.ExileUntilLeaves: _MOVABLE,
    Destroy: _PERMANENT,
    permanents.DestroyWithoutRegeneration: _PERMANENT,
    permanents.Regenerate: _PERMANENT,
    permanents.Sacrifice: _CONTROLLED,
    permanents.GainControl: _CONTROLLED,
    permanents.Tap: _OR_BOSS,
    permanents.Untap: _OR_BOSS,
    permanents.SkipUntap: _OR_BOSS,
    permanents.Attach: Requirement(PLAYERS | PERMANENTS, why.OF_TARGETS),
    permanents.PutUnderControl: Requirement(CARDS | SPELLS, why.OF_OTHER_ZONES),
    casting.CastNow: _ELSEWHERE,
    spells.Counter: _SPELL,
    spell_copies.CopySpell: _SPELL,
    copies.CreateCopies: _COPIABLE,
    copies.BecomeCopy: _COPIABLE,
    copies.EnterAs: _COPIABLE,
    library.Reveal: _NO_PLAYER,
    Show: _NO_PLAYER,
    faces.Meld: _CONTROLLED,
    exploring.EachDoes: _CONTROLLED,
    faces.Transform: _OR_BOSS,
}
"""The requirement on the cards that an effect picks, by the effect's class."""

EVENTS: dict[int, Requirement] = {
    **{engine.ENTERS + zone: _MOVABLE for zone in range(engine.MAX_ZONES)},
    **{engine.LEAVES + zone: _MOVABLE for zone in range(engine.MAX_ZONES)},
    engine.ENTERS + engine.BATTLEFIELD: Requirement(
        PERMANENTS & ~Kind.CITIZEN | Kind.BOSS, why.OF_CONTROLLED
    ),
    engine.LEAVES + engine.BATTLEFIELD: _PERMANENT,
    engine.DRAWS: _PLAYER,
    engine.TAPS: _OR_BOSS,
    engine.UNTAPS: _OR_BOSS,
    engine.IS_DAMAGED: Requirement(PLAYERS | PERMANENTS | Kind.BOSS, why.OF_TARGETS),
    engine.DEALS_DAMAGE: _NO_PLAYER,
    engine.ATTACKS: _FIGHTER,
    engine.BLOCKS: _BLOCKER,
    terms.IS_BLOCKED: _BLOCKED,
    terms.IS_UNBLOCKED: _FIGHTER,
    terms.IS_CAST: _SPELL,
    terms.IS_COPIED: _SPELL,
    terms.IS_CYCLED: _ELSEWHERE.only(CITYS, why.NO_ACTIVATION),
    terms.GAINS_LIFE: _LIVING,
    terms.LOSES_LIFE: _LIVING,
    terms.IS_TARGETED: Requirement(~Kind.BOSS, why.OF_TARGETS),
    terms.IS_SACRIFICED: _CONTROLLED,
    terms.CREATES_TOKENS: _PLAYER,
    terms.TURNS_OVER: _OR_BOSS,
    terms.EXPLORES: _CONTROLLED,
    terms.FIGHTS: _CREATURE,
}
"""The requirement on an event's subject, by the kind of event."""

FOR_DAMAGE = terms.INFECT | terms.WITHER | terms.DEATHTOUCH | terms.UNPREVENTABLE | terms.LIFELINK

STATS: dict[int, Requirement] = {
    engine.POWER: _CREATURE,
    engine.TOUGHNESS: _CREATURE,
    engine.TYPES: _NO_PLAYER,
    engine.TAGS: _NO_PLAYER,
    engine.COLORS: _NO_PLAYER,
    terms.MANA_VALUE: _NO_PLAYER,
    terms.COST_CHANGE: _SPELL.only(CITYS, why.NO_MANA),
    terms.ATTACK_TAX: _PLAYER.only(CITYS, why.NO_TAX),
    terms.EXTRA_LANDS: _PLAYER.only(CITYS, why.NO_LANDS),
    terms.EXTRA_HAND_SIZE: _PLAYER,
    terms.PERMITS: _ELSEWHERE,
    terms.EXTRA_MANA: _CONTROLLED.only(CITYS, why.NO_MANA),
    terms.EXTRA_TRIGGERS: _NO_PLAYER,
}
"""The requirement on what has a characteristic changed, by characteristic."""

KEYWORDS: dict[int, Requirement] = {
    terms.MENACE | terms.TRAMPLE | terms.UNBLOCKABLE | terms.EVASIVE: _BLOCKED,
    terms.REACH | terms.CANNOT_BLOCK | terms.BLOCKS_ONLY: _BLOCKER,
    terms.FLYING | terms.SHADOW | terms.HORSEMANSHIP | terms.VIGILANCE | terms.HASTE: _FIGHTER,
    terms.FIRST_STRIKE | terms.DOUBLE_STRIKE | terms.DAMAGE_BY_TOUGHNESS: _FIGHTER,
    terms.DEFENDER | terms.CANNOT_ATTACK | terms.DESPITE_DEFENDER: _FIGHTER,
    terms.MUST_ATTACK: _FIGHTER.only(CITYS, why.ALWAYS_ATTACKS),
    terms.LIFELINK: _NO_PLAYER.only(CITYS | Kind.BOSS, why.NO_LIFE_TO_GAIN),
    terms.INFECT | terms.WITHER | terms.DEATHTOUCH | terms.UNPREVENTABLE: _NO_PLAYER,
    terms.CHANGELING: _NO_PLAYER,
    terms.HEXPROOF | terms.SHROUD: Requirement(PLAYERS | PERMANENTS, why.OF_TARGETS),
    terms.INDESTRUCTIBLE | terms.NO_LEGEND_RULE: _PERMANENT,
    terms.DOES_NOT_UNTAP: _OR_BOSS,
    terms.CANNOT_ACTIVATE: _NO_PLAYER.only(CITYS, why.NO_ACTIVATION),
    terms.UNCOUNTERABLE | terms.UNCASTABLE: _SPELL,
    terms.FLASH: _UNCAST.only(CITYS, why.CASTS_BY_RULE),
    terms.CONVOKE | terms.DELVE | terms.IMPROVISE: _SPELL.only(CITYS, why.NO_MANA),
    terms.CANNOT_GAIN_LIFE: _LIVING,
    terms.SEES_TOP_CARD: _PLAYER.only(CITYS, why.CASTS_BY_RULE),
    terms.SKIPS_DRAW_STEP: _PLAYER.only(CITYS, why.NO_DRAW_STEP),
    terms.SKIPS_UPKEEP: _PLAYER,
}
"""The requirement on what gains or loses a keyword, by a mask of keywords."""
