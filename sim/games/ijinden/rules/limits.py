"""These limits say what Ijinden's rules allow, to find card text that can never work."""

from typing import Final

from sim.engine.limits import (
    A_CARD,
    A_PLAYER,
    ANY_CARD,
    FACE_HIDDEN,
    EventKind,
    Limits,
    Requirement,
    lying_in,
    sorts_in,
)
from sim.engine.terms import (
    ATTACKS,
    BATTLEFIELD,
    BLOCKS,
    BY_ABILITY,
    BY_COMBAT,
    COLORS,
    DECK,
    DRAWS,
    ENTERS,
    EVERY_ZONE,
    GRAVEYARD,
    HAND,
    KEYWORDS,
    PHASE_BEGINS,
    POWER,
    STACK,
    TAGS,
    TAPS,
    TYPES,
    UNTAPS,
)
from sim.games.ijinden import terms
from sim.games.ijinden.terms import GUARDIAN, HAIKEI, IJIN, MAHOU, MANA, MARYOKU
from sim.messages import _

_FIELD: Final = 1 << BATTLEFIELD
_IN_HAND: Final = 1 << HAND
_PLAYED: Final = IJIN | HAIKEI | MAHOU
BATTLE_PHASES: Final = 1 << terms.ATTACK_STEP | 1 << terms.BLOCK_STEP | 1 << terms.RESOLUTION_STEP

_CARDS: Final = (
    sorts_in([DECK, HAND, GRAVEYARD], [IJIN, HAIKEI, MAHOU, MARYOKU])
    | sorts_in([BATTLEFIELD], [IJIN, HAIKEI, GUARDIAN | FACE_HIDDEN, FACE_HIDDEN])
    | sorts_in([MANA], [MARYOKU, FACE_HIDDEN])
    | sorts_in([STACK], [MAHOU])
)
_UNUSUAL: Final = sorts_in(
    [BATTLEFIELD], [IJIN | HAIKEI, IJIN | GUARDIAN | FACE_HIDDEN, MAHOU, MARYOKU]
) | sorts_in([MANA], [IJIN, HAIKEI, MAHOU])

ON_FIELD: Final = Requirement(ANY_CARD, _FIELD, _("That is only for a card on the battlefield."))
AN_IJIN: Final = Requirement(IJIN, _FIELD, _("That is only for an Ijin on the battlefield."))
A_BLOCKER: Final = Requirement(
    IJIN | GUARDIAN, _FIELD, _("Only an Ijin or a guardian on the battlefield blocks.")
)
_TAPPABLE: Final = Requirement(
    ANY_CARD, _FIELD | 1 << MANA, _("Only a card on the battlefield or in the mana zone is tapped.")
)
SUMMONED: Final = Requirement(
    IJIN, _IN_HAND, _("Only an Ijin in hand is summoned. Write 'ijin in hand'."), follows_use=True
)
_TO_PLAY: Final = Requirement(
    _PLAYED,
    _IN_HAND,
    _("That is only for an Ijin, a Haikei or a Mahou in hand. Add 'in hand' to a group."),
    follows_use=True,
)
_TO_PLACE: Final = Requirement(
    ANY_CARD,
    _IN_HAND,
    _("That is only for a card that is about to be placed or played. Add 'in hand'."),
    also=sorts_in([GRAVEYARD], [MARYOKU]),
    follows_use=True,
)
NO_RIGHTS: Final = _("Summons and placements last only for one's own turn, up to its main phase.")


def _arrival(zone: int, causes: list[int]) -> EventKind:
    return EventKind(Requirement(ANY_CARD, 1 << zone, A_CARD.reason), causes, replaceable=True)


def _of_attackers(step: int, causes: list[int], replaceable: bool = False) -> EventKind:
    return EventKind(AN_IJIN, causes, replaceable=replaceable, on_own_turn=True, phases=1 << step)


LIMITS: Final = Limits(
    cards=_CARDS,
    unusual=_UNUSUAL,
    stats={
        POWER: Requirement(IJIN, _FIELD, _("Only an Ijin on the battlefield has a use for power.")),
        terms.LEVEL: A_CARD,
        terms.LEVEL_TO_USE: _TO_PLAY,
        terms.COST: Requirement(
            MAHOU,
            _IN_HAND,
            _("A magic cost is paid only for a Mahou in hand. Write 'mahou in hand'."),
            follows_use=True,
        ),
        terms.EVADES: AN_IJIN,
        terms.MUST_BLOCK: A_BLOCKER,
        terms.EXTRA_LEVELS: A_PLAYER,
        terms.EXTRA_PLACEMENTS: A_PLAYER,
        terms.ECHO_LEVELS: A_PLAYER,
        terms.SUPPRESSED: A_CARD,
        TYPES: A_CARD,
        TAGS: A_CARD,
        COLORS: A_CARD,
    },
    bits={
        KEYWORDS: {
            terms.HASTE | terms.PRESSURE | terms.MORTAL: AN_IJIN,
            terms.CANNOT_ATTACK | terms.UNBEATABLE: AN_IJIN,
            terms.WATCHER | terms.CANNOT_BLOCK | terms.DRAIN: A_BLOCKER,
            terms.COUNTS_TWICE | terms.OFFERING: ON_FIELD,
            terms.STAND: Requirement(
                ANY_CARD,
                EVERY_ZONE,
                _("Stand is read off the printed card. Write 'stand' as a line of its own."),
                printed=True,
            ),
        },
        terms.RULE_CHANGES: {
            EVERY_ZONE: A_CARD,
            terms.NO_DESTRUCTION | terms.NO_CHOOSING: ON_FIELD,
            terms.NO_UNTAPPING: _TAPPABLE,
            terms.NO_PLAYING | terms.NO_PLACING_FACE_DOWN | terms.PLACE_BY_SUMMON: _TO_PLACE,
            terms.NO_PAYING: Requirement(
                ANY_CARD, 1 << MANA, _("Only a card in the mana zone pays. Add 'in mana'.")
            ),
            terms.NO_DRAWING | terms.NO_MORE_PLACEMENTS | terms.NO_BATTLE: A_PLAYER,
            terms.DOOMED | terms.ATTACK_TAPPED | terms.MUST_ATTACK: AN_IJIN,
            terms.ANY_COLOR: _TO_PLAY,
            terms.FREE_SUMMON | terms.SUMMON_WITH_NONE_LEFT | terms.SUMMON_BY_PLACEMENT: SUMMONED,
            terms.PLACE_FROM_GRAVEYARD: Requirement(
                MARYOKU,
                1 << GRAVEYARD,
                _("That is only for a Maryoku in the graveyard. Write 'maryoku in graveyard'."),
                follows_use=True,
            ),
        },
        terms.SUPPRESSED: {
            terms.EQUIPMENT: Requirement(0, 0, _("Equipping is no trigger. Write 'no abilities'."))
        },
    },
    events={
        ENTERS + DECK: _arrival(DECK, [BY_ABILITY]),
        ENTERS + HAND: _arrival(HAND, [BY_ABILITY]),
        ENTERS + GRAVEYARD: _arrival(GRAVEYARD, [BY_ABILITY, terms.BY_USE]),
        ENTERS + MANA: _arrival(MANA, [BY_ABILITY, terms.BY_PLACEMENT]),
        ENTERS + BATTLEFIELD: EventKind(
            Requirement(
                IJIN | HAIKEI | GUARDIAN,
                _FIELD,
                _(
                    "Only an Ijin, a Haikei or a guardian enters the battlefield. A Maryoku 'enters"
                    " mana', and a Mahou 'is played' or has 'on use:'."
                ),
            ),
            [BY_ABILITY, terms.BY_SUMMON, terms.BY_USE],
            replaceable=True,
        ),
        ENTERS + STACK: EventKind(
            Requirement(0, 0, _("Going to the stack is no event. Write 'a mahou is played'.")), []
        ),
        DRAWS: EventKind(A_PLAYER, [BY_ABILITY], has_amount=True, replaceable=True),
        TAPS: EventKind(_TAPPABLE, [BY_ABILITY]),
        UNTAPS: EventKind(_TAPPABLE, [BY_ABILITY]),
        ATTACKS: _of_attackers(terms.ATTACK_STEP, []),
        BLOCKS: EventKind(
            A_BLOCKER,
            [],
            other=AN_IJIN.met_by(_CARDS | _UNUSUAL),
            on_own_turn=False,
            phases=1 << terms.BLOCK_STEP,
        ),
        PHASE_BEGINS: EventKind(A_PLAYER, [], on_own_turn=True),
        terms.IS_DESTROYED: EventKind(ON_FIELD, [BY_ABILITY, BY_COMBAT]),
        terms.ACTIVATES: EventKind(A_CARD, [BY_ABILITY]),
        terms.IS_PLAYED: EventKind(
            _TO_PLAY,
            [terms.BY_SUMMON, terms.BY_USE],
            on_own_turn=True,
            phases=1 << terms.MAIN_PHASE,
        ),
        terms.IS_BLOCKED: _of_attackers(terms.BLOCK_STEP, []),
        terms.WINS_ATTACK: _of_attackers(terms.RESOLUTION_STEP, [BY_COMBAT]),
        terms.WINS_FIGHT: EventKind(AN_IJIN, [BY_COMBAT], phases=1 << terms.RESOLUTION_STEP),
        terms.DEFEATS: EventKind(
            AN_IJIN, [BY_COMBAT], other=ON_FIELD.met_by(_CARDS), phases=1 << terms.RESOLUTION_STEP
        ),
        terms.LOSES_ATTACK: _of_attackers(terms.RESOLUTION_STEP, [BY_COMBAT], replaceable=True),
        terms.GAINS_PLACEMENTS: EventKind(A_PLAYER, [BY_ABILITY], has_amount=True),
        terms.GAINS_SUMMONS: EventKind(A_PLAYER, [BY_ABILITY], has_amount=True),
    },
    causes={
        terms.BY_SUMMON: Requirement(
            IJIN, EVERY_ZONE, _("Only an Ijin is summoned. Write 'by use'.")
        ),
        terms.BY_USE: Requirement(
            HAIKEI | MAHOU,
            EVERY_ZONE,
            _("Only a Haikei or a Mahou is used. Write 'by a summon'."),
            also=lying_in(1 << GRAVEYARD | 1 << MANA, _CARDS),  # what pays a magic cost
        ),
    },
    origins={
        terms.BY_SUMMON: _IN_HAND,
        terms.BY_PLACEMENT: _IN_HAND | 1 << GRAVEYARD,
        terms.BY_USE: _IN_HAND | 1 << STACK | 1 << MANA,
    },
    arrivals={},
    tappable=_TAPPABLE,
    attached=Requirement(
        FACE_HIDDEN,
        _FIELD,
        _("A worn card has no text of its own. Write 'equips an ijin:' and what the Ijin gains."),
    ),
    standing=Requirement(
        IJIN | HAIKEI | MARYOKU,
        EVERY_ZONE,
        _(
            "A Mahou is gone once it has resolved. Put what it does after 'on use:', as in"
            " 'on use: this turn: ...', or name a zone, as in 'in graveyard:'."
        ),
    ),
    replaceable=_(
        "Only a change of zone, a draw and 'would be destroyed for losing its attack' can be"
        " replaced. Write 'when ...:' without 'instead', and to save a card 'undestroy'."
    ),
    battle_phases=BATTLE_PHASES,
    destroys_at_once=False,
    turn=[
        1 << terms.START_PHASE,
        1 << terms.DRAW_PHASE,
        1 << terms.MAIN_PHASE | BATTLE_PHASES,
        1 << terms.END_PHASE,
    ],
)
