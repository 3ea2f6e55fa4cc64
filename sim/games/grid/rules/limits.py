"""These limits say what the grid game's rules allow, to find card text that can never work."""

from typing import Final

from sim.engine.limits import (
    A_CARD,
    A_PLAYER,
    ANY_CARD,
    FACE_HIDDEN,
    PLAYER,
    EventKind,
    Limits,
    Requirement,
    sorts_in,
)
from sim.engine.terms import (
    ATTACKS,
    BATTLEFIELD,
    BLOCKS,
    BY_ABILITY,
    BY_COMBAT,
    COLORS,
    DEALS_DAMAGE,
    DECK,
    DRAWS,
    ENTERS,
    EVERY_ZONE,
    GRAVEYARD,
    HAND,
    IS_DAMAGED,
    KEYWORDS,
    PHASE_BEGINS,
    POWER,
    SEAT,
    STACK,
    TAGS,
    TAPS,
    TOUGHNESS,
    UNTAPS,
)
from sim.games.grid import terms
from sim.games.grid.terms import CHANT, CREATURE, LAND, LASTING, OBJECT, RITUAL, SPELL, UNIT
from sim.messages import _

_FIELD: Final = 1 << BATTLEFIELD
_STAYING: Final = UNIT | LAND | LASTING
IN_COMBAT: Final = 1 << terms.END_PHASE + 1
"""The bit of the tactics phase, which no trigger names, in a mask of phases."""

_SINGLE_USE: Final = [SPELL | CHANT, SPELL | RITUAL]
_LASTING: Final = [SPELL | CHANT | LASTING, SPELL | RITUAL | LASTING]
_PLAYED: Final = [CREATURE, OBJECT, *_SINGLE_USE, *_LASTING]
_CARDS: Final = (
    sorts_in([DECK, HAND, GRAVEYARD], [LAND, *_PLAYED])
    | sorts_in([BATTLEFIELD], [CREATURE, OBJECT, LAND, *_LASTING, SPELL | FACE_HIDDEN])
    | sorts_in([STACK], _PLAYED)
)
_PLAYERS: Final = sorts_in([SEAT], [PLAYER])

_FIGHTER: Final = Requirement(
    CREATURE, _FIELD, _("Only a creature on the battlefield attacks or blocks.")
)
A_CREATURE: Final = Requirement(
    CREATURE,
    _FIELD,
    _("Only a creature on the battlefield heals. For a player, write 'gain 2 life'."),
)
A_UNIT: Final = Requirement(
    UNIT, _FIELD, _("That is only for a creature or an object on the battlefield.")
)
A_TARGET: Final = Requirement(
    UNIT,
    _FIELD,
    _("Only a player, or a creature or an object on the battlefield, is attacked or damaged."),
    also=_PLAYERS,
)
TAPPABLE: Final = Requirement(
    ANY_CARD, _FIELD, _("Only a card on the battlefield taps and untaps.")
)
_STANDING: Final = Requirement(
    _STAYING,
    _FIELD,
    _(
        "A spell that is not lasting is never face up on the battlefield. Put what it does after"
        " 'on use:', as in 'on use: this turn: ...', or write lasting = true."
    ),
)
ON_A_SQUARE: Final = Requirement(
    ANY_CARD, _FIELD | 1 << STACK, _("Only a card on the battlefield or in the chain has a square.")
)


def _arrival(zone: int, causes: list[int]) -> EventKind:
    return EventKind(Requirement(ANY_CARD, 1 << zone, A_CARD.reason), causes, replaceable=True)


def _combat(on_own_turn: bool) -> EventKind:
    other = A_TARGET if on_own_turn else _FIGHTER
    return EventKind(
        _FIGHTER,
        [BY_COMBAT],
        other=other.met_by(_CARDS | _PLAYERS),
        on_own_turn=on_own_turn,
        phases=IN_COMBAT,
    )


_EITHER: Final = [BY_ABILITY, BY_COMBAT]

LIMITS: Final = Limits(
    cards=_CARDS,
    unusual=frozenset(),
    stats={
        POWER: Requirement(
            CREATURE, _FIELD, _("Only a creature on the battlefield has a use for power.")
        ),
        terms.REACH: Requirement(
            CREATURE, _FIELD, _("Only a creature on the battlefield has a use for reach.")
        ),
        TOUGHNESS: Requirement(
            UNIT,
            _FIELD,
            _("Only a unit on the battlefield has a use for toughness. A player has life."),
        ),
        terms.COST: Requirement(
            UNIT | SPELL,
            1 << HAND,
            _("A cost is paid only for a set spell, or a unit or a spell in hand. Add 'in hand'."),
            also=sorts_in([BATTLEFIELD], [*_LASTING, SPELL | FACE_HIDDEN]),
            follows_use=True,
        ),
        terms.SET_COST: Requirement(
            SPELL,
            1 << HAND,
            _("Only a spell in hand is set. Write 'spells in hand'."),
            follows_use=True,
        ),
        terms.EXTRA_LANDS: A_PLAYER,
        terms.COUNTER: A_TARGET,
        terms.REGENERATION: A_UNIT,
        terms.EXTRA_TARGETS: _FIGHTER,
        TAGS: A_CARD,
        COLORS: A_CARD,
    },
    bits={
        KEYWORDS: {
            terms.ANY_BLOCK: _FIGHTER,
            terms.CANNOT_ATTACK: _FIGHTER,
            terms.SHROUD: Requirement(
                ANY_CARD,
                _FIELD,
                _("Shroud protects only a card on the battlefield, and a set spell shows none."),
            ),
            terms.MOBILE: Requirement(
                OBJECT, _FIELD, _("'mobile' is for an object on the battlefield: creatures move.")
            ),
            terms.UNTAPS_IN_CLEANUP: A_UNIT,
            terms.CANNOT_MOVE: A_UNIT,
            terms.CANNOT_BE_BLOCKED: _FIGHTER,
            terms.CANNOT_BE_ATTACKED: A_UNIT,
            terms.DOES_NOT_UNTAP: TAPPABLE,
            terms.DOES_NOT_HEAL: A_CREATURE,
            terms.IGNORES_COUNTER: _FIGHTER,
            terms.IGNORES_GUARDS: _FIGHTER,
            terms.MOVES_DIAGONALLY: A_UNIT,
            terms.MOVES_FREELY: _FIGHTER,
            terms.MOVES_UNTAPPED: A_UNIT,
            terms.ATTACKS_UNTAPPED: _FIGHTER,
            terms.CANNOT_ATTACK_PLAYERS: _FIGHTER,
            terms.CANNOT_BE_DESTROYED | terms.NOT_CHOSEN: Requirement(
                ANY_CARD, _FIELD, _("That protects only a card on the battlefield.")
            ),
            terms.NEEDS_NO_SETTING: Requirement(
                SPELL,
                1 << HAND,
                _("Only a spell in hand can do without setting. Write 'spells in hand'."),
                follows_use=True,
            ),
        }
    },
    events={
        ENTERS + DECK: _arrival(DECK, [BY_ABILITY]),
        ENTERS + HAND: _arrival(HAND, [BY_ABILITY]),
        ENTERS + GRAVEYARD: _arrival(GRAVEYARD, _EITHER),
        ENTERS + BATTLEFIELD: EventKind(
            Requirement(
                _STAYING,
                _FIELD,
                _(
                    "Only a unit, a land or a lasting spell enters the battlefield. A spell that is"
                    " activated 'enters chain'."
                ),
            ),
            _EITHER,
            replaceable=True,
        ),
        ENTERS + STACK: EventKind(
            Requirement(UNIT | SPELL, 1 << STACK, _("Only a unit or a spell enters the chain.")),
            [BY_ABILITY],
        ),
        DRAWS: EventKind(A_PLAYER, [BY_ABILITY], has_amount=True, replaceable=True),
        TAPS: EventKind(TAPPABLE, _EITHER),
        UNTAPS: EventKind(TAPPABLE, [BY_ABILITY]),
        IS_DAMAGED: EventKind(
            A_TARGET, _EITHER, other=_CARDS | _PLAYERS, has_amount=True, replaceable=True
        ),
        DEALS_DAMAGE: EventKind(
            Requirement(-1, EVERY_ZONE, A_CARD.reason),
            _EITHER,
            other=A_TARGET.met_by(_CARDS | _PLAYERS),
            has_amount=True,
        ),
        ATTACKS: _combat(True),
        BLOCKS: _combat(False),
        PHASE_BEGINS: EventKind(A_PLAYER, [], on_own_turn=True),
        terms.MOVES: EventKind(A_UNIT, [BY_ABILITY]),
        terms.IS_ATTACKED: EventKind(
            A_TARGET,
            [BY_COMBAT],
            other=_FIGHTER.met_by(_CARDS),
            on_own_turn=False,
            phases=IN_COMBAT,
        ),
        terms.DESTROYS: EventKind(A_CARD, _EITHER, other=TAPPABLE.met_by(_CARDS), has_amount=True),
        terms.REGENERATES: EventKind(A_UNIT, _EITHER),
        terms.SETS_A_SPELL: EventKind(A_PLAYER, [], on_own_turn=True, phases=IN_COMBAT),
        terms.GAINS_LIFE: EventKind(A_PLAYER, [BY_ABILITY], has_amount=True),
        terms.LOSES_LIFE: EventKind(A_PLAYER, _EITHER, has_amount=True),
    },
    causes={
        BY_COMBAT: Requirement(
            UNIT | PLAYER, EVERY_ZONE, _("Only units and players take part in combat.")
        )
    },
    origins={BY_COMBAT: _FIELD},
    arrivals={
        BATTLEFIELD: Requirement(
            _STAYING,
            ~_FIELD,
            _(
                "Only a unit, a land or a lasting spell from another zone can be put onto the"
                " battlefield. Say where it comes from, with 'in'."
            ),
        )
    },
    tappable=TAPPABLE,
    attached=Requirement(
        LAND | SPELL,
        EVERY_ZONE,
        _("'host' is the unit on the square of a land or a spell. A unit writes 'this'."),
    ),
    standing=_STANDING,
    replaceable=_(
        "Only a change of zone, a draw and 'is dealt damage' can be replaced, and no entering of"
        " the chain. Write 'when ...:' without 'instead', or for a dealer 'is dealt damage from'."
    ),
    battle_phases=IN_COMBAT,
    destroys_at_once=True,
    turn=[1 << terms.UPKEEP, IN_COMBAT, 1 << terms.END_PHASE],
    mortal=UNIT,
    has_one_color=True,
)
