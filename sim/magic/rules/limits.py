"""These limits say what Magic's rules allow at all, so that idle text can be refused.

They tell only zones, times and events: Magic's cards change type and side too freely for more.
"""

from typing import Final

from sim.engine import terms as engine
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
from sim.engine.terms import BATTLEFIELD, BY_ABILITY, BY_COMBAT, DECK, EVERY_ZONE, SEAT, STACK
from sim.magic import terms
from sim.messages import _

_A_CREATURE: Final = ANY_CARD & ~FACE_HIDDEN
_ANOTHER_CARD: Final = _A_CREATURE & ~terms.CREATURE
_ZONES: Final = [
    DECK,
    engine.HAND,
    BATTLEFIELD,
    engine.GRAVEYARD,
    STACK,
    terms.EXILE,
    terms.COMMAND,
]
_CARDS: Final = sorts_in(_ZONES, [_A_CREATURE, _ANOTHER_CARD])
_EVERYONE: Final = _CARDS | sorts_in([SEAT], [PLAYER])

COMBAT: Final = (2 << terms.END_OF_COMBAT) - (1 << terms.BEGINNING_OF_COMBAT)
_REPEATABLE: Final = COMBAT | 1 << terms.SECOND_MAIN
WITH_PRIORITY: Final = (2 << terms.CLEANUP) - (1 << terms.UPKEEP)
"""These three are masks of steps."""

_ANYTHING: Final = Requirement(-1, EVERY_ZONE, A_CARD.reason)
A_PERMANENT: Final = Requirement(
    ANY_CARD, 1 << BATTLEFIELD, _("That is only for a card on the battlefield.")
)
A_SPELL: Final = Requirement(
    ANY_CARD, 1 << STACK, _("That is only for a spell, and the card is not on the stack then.")
)
_EITHER: Final = [BY_ABILITY, BY_COMBAT]


def rough_types(types: int) -> int:
    """Returns the types under which these limits know a card that is printed with those."""
    return _A_CREATURE if types & terms.CREATURE else _ANOTHER_CARD


def _events() -> dict[int, EventKind]:
    events = {
        kind: EventKind(_ANYTHING, [BY_ABILITY]) for kind in range(engine.DRAWS, engine.MAX_EVENTS)
    }
    for zone in _ZONES:
        arrived = Requirement(ANY_CARD, 1 << zone, A_CARD.reason)
        events[engine.ENTERS + zone] = EventKind(arrived, [BY_ABILITY], replaceable=True)
    for kind in (engine.DRAWS, terms.CREATES_TOKENS):
        events[kind] = EventKind(_ANYTHING, [BY_ABILITY], has_amount=True, replaceable=True)
    for kind in (terms.GAINS_LIFE, terms.GETS_COUNTERS):
        events[kind] = EventKind(_ANYTHING, _EITHER, has_amount=True, replaceable=True)
    for kind in (engine.TAPS, engine.UNTAPS, terms.FIGHTS):
        events[kind] = EventKind(A_PERMANENT, [BY_ABILITY])
    attacks, blocks = 1 << terms.DECLARE_ATTACKERS, 1 << terms.DECLARE_BLOCKERS
    for kind in (terms.IS_BLOCKED, terms.IS_UNBLOCKED):
        events[kind] = EventKind(A_PERMANENT, [], on_own_turn=True, phases=blocks)
    return events | {
        engine.ATTACKS: EventKind(A_PERMANENT, [], on_own_turn=True, phases=attacks),
        engine.BLOCKS: EventKind(
            A_PERMANENT, [], other=A_PERMANENT.met_by(_CARDS), on_own_turn=False, phases=blocks
        ),
        engine.IS_DAMAGED: EventKind(
            _ANYTHING, _EITHER, other=_EVERYONE, has_amount=True, replaceable=True
        ),
        engine.DEALS_DAMAGE: EventKind(_ANYTHING, _EITHER, other=_EVERYONE, has_amount=True),
        engine.PHASE_BEGINS: EventKind(A_PLAYER, [], on_own_turn=True),
        terms.LOSES_LIFE: EventKind(_ANYTHING, _EITHER, has_amount=True),
        terms.IS_TARGETED: EventKind(_ANYTHING, [BY_ABILITY], other=_EVERYONE),
    }


LIMITS: Final = Limits(
    cards=_CARDS,
    unusual=frozenset(),
    stats={},
    bits={},
    events=_events(),
    causes={},
    origins={},
    arrivals={},
    tappable=A_PERMANENT,
    attached=_ANYTHING,
    standing=_ANYTHING,
    replaceable=_(
        "Only a move, a draw, being dealt damage, a gain of life, counters and tokens can be"
        " replaced. Write 'when ...:' without 'instead'."
    ),
    battle_phases=_REPEATABLE,
    destroys_at_once=True,
    turn=[
        1 << terms.UNTAP,
        1 << terms.UPKEEP,
        1 << terms.DRAW_STEP,
        1 << terms.FIRST_MAIN,
        _REPEATABLE,
        1 << terms.END_STEP,
        1 << terms.CLEANUP,
    ],
    living=_ANYTHING,
    mortal=terms.CREATURE,
    reentered=1 << DECK,
    is_rough=True,
)
