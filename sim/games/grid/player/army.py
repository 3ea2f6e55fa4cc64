"""An army is one player's units as bare numbers, on which the heuristic tries out its ideas."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from sim.engine.streams import folded, mix
from sim.engine.terms import NOBODY, POWER, TOUGHNESS
from sim.games.grid.rules.combat import THE_PLAYER
from sim.games.grid.rules.squares import (
    FRONT_AREA,
    SQUARES,
    blocked_for,
    facing_line,
    size_of,
    squares_in,
    within_reach,
)
from sim.games.grid.terms import ANY_BLOCK, COUNTER, REACH, SHROUD, UNTAPS_IN_CLEANUP

_OPEN_LINE: Final = 20
"""The cost of an unguarded line, which invites a creature that is still in the enemy's hand."""
_OPEN_LINE_AT_LOW_LIFE: Final = 110
MAX_SUMMON_POWER: Final = 4
"""The most power to fear from a creature in the enemy's hand."""


def life_worth(life: i64) -> i64:
    """Returns the worth of a life total. A point counts for more as fewer are left."""
    return 18 * life + 28 * min(life, 10) + 20 * min(life, 5)


def body_worth(power: i64, toughness: i64, reach: i64) -> i64:
    return 65 + 31 * toughness + power * (70 + 2 * min(reach, 4))


@final
class Piece:
    """A piece is one unit as bare numbers."""

    def __init__(self) -> None:
        self.power: i64 = 0
        self.toughness: i64 = 0
        self.damage: i64 = 0
        self.reach: i64 = 0
        self.counter: i64 = 0
        self.regeneration: i64 = 0
        self.extra_targets: i64 = 0
        self.keywords: i64 = 0
        self.loss: i64 = 0
        """What the unit's player loses if it dies."""
        self.text: i64 = 0
        """The part of `loss` that its abilities make up."""
        self.draws: i64 = 0
        """The cards that its death draws."""
        self.heals = False
        self.fights = False
        self.guards = False

    @property
    def toughness_left(self) -> i64:
        return self.toughness - self.damage

    def copy_from(self, other: Piece) -> None:
        self.power = other.power
        self.toughness = other.toughness
        self.damage = other.damage
        self.reach = other.reach
        self.counter = other.counter
        self.regeneration = other.regeneration
        self.extra_targets = other.extra_targets
        self.keywords = other.keywords
        self.loss = other.loss
        self.text = other.text
        self.draws = other.draws
        self.heals = other.heals
        self.fights = other.fights
        self.guards = other.guards

    def fingerprint(self) -> i64:
        key = folded(folded(folded(self.loss, self.power), self.toughness), self.damage)
        key = folded(folded(folded(key, self.reach), self.counter), self.regeneration)
        key = folded(folded(folded(key, self.extra_targets), self.keywords), self.text)
        key = folded(key, self.draws)
        return folded(key, i64(self.heals) | i64(self.fights) << 1 | i64(self.guards) << 2)


def _unknown_creature() -> Piece:
    piece = Piece()
    piece.fights = piece.heals = True
    piece.reach = 1
    return piece


_UNKNOWN_CREATURE: Final = _unknown_creature()


@final
class Army:
    """An army holds one player's pieces, life and mana. Its masks are sets of squares."""

    def __init__(self) -> None:
        self.pieces: Final = vec[Piece]([Piece() for _ in range(SQUARES)])
        self.present: i64 = 0
        self.guards: i64 = 0
        self.shrouded: i64 = 0
        self.blockers: i64 = 0
        """The squares of the untapped units that have Block."""
        self.ready: i64 = 0
        """The squares of the units that can still attack this turn."""
        self.life: i64 = 0
        self.mana: i64 = 0
        self.lands: i64 = 0
        self.expected_summon: i64 = 0
        """The power of the creature that the player may be expected to summon next."""
        self.spent: i64 = 0
        """The worth of the mana that has gone on Regenerate."""
        self.planned: i64 = 0
        """The squares of units that are yet to be summoned, and so are in nobody's way."""
        self.income: i64 = 0
        """The mana that all the lands give."""
        self.hand: i64 = 0
        self.deck: i64 = 0
        self.traps: i64 = 0
        """The number of set spells that may be chants, for all that the judge knows."""

    def copy_from(self, other: Army) -> None:
        self.present = other.present
        self.guards = other.guards
        self.shrouded = other.shrouded
        self.blockers = other.blockers
        self.ready = other.ready
        self.life = other.life
        self.mana = other.mana
        self.lands = other.lands
        self.expected_summon = other.expected_summon
        self.spent = other.spent
        self.planned = other.planned
        self.income = other.income
        self.hand = other.hand
        self.deck = other.deck
        self.traps = other.traps
        for square in squares_in(self.present):
            self.pieces[square].copy_from(other.pieces[square])

    def fingerprint(self, key: i64) -> i64:
        """Adds to a hash all that decides a fight."""
        squares = self.present | self.guards << SQUARES | self.shrouded << 2 * SQUARES
        squares |= self.blockers << 3 * SQUARES | self.ready << 4 * SQUARES
        squares |= self.planned << 5 * SQUARES
        key = folded(folded(mix(key ^ squares), self.life), self.spent)
        for square in squares_in(self.present):
            piece = self.pieces[square]
            key = mix(key ^ piece.fingerprint())
            if piece.regeneration:
                key = folded(key, self.mana)  # it pays for nothing else
        return key

    def means(self) -> i64:
        """Returns a hash of what the player has to go on with, which `fingerprint` leaves out."""
        key = folded(folded(self.lands, self.expected_summon), self.income)
        return folded(folded(folded(key, self.hand), self.deck), self.traps)

    def add_piece(self, square: i64, untapped: bool, may_act: bool) -> None:
        """Adds to the masks the piece that has been filled in on the square."""
        piece = self.pieces[square]
        bit: i64 = 1 << square
        self.present |= bit
        if piece.guards:
            self.guards |= bit
        if piece.keywords & SHROUD:
            self.shrouded |= bit
        if untapped:
            self._untap(piece, bit, may_act)

    def _untap(self, piece: Piece, bit: i64, may_act: bool) -> None:
        if piece.keywords & ANY_BLOCK and piece.heals:
            self.blockers |= bit
        if may_act and piece.fights and piece.power > 0:
            self.ready |= bit

    def remove(self, square: i64) -> None:
        rest: i64 = ~(1 << square)
        self.present &= rest
        self.guards &= rest
        self.shrouded &= rest
        self.tap(square)

    def tap(self, square: i64) -> None:
        self.ready &= ~(1 << square)
        self.blockers &= ~(1 << square)

    def move(self, origin: i64, square: i64, taps: bool) -> None:
        was_ready = self.ready >> origin & 1 != 0
        untapped = was_ready or self.blockers >> origin & 1 != 0
        self.remove(origin)
        self.pieces[square].copy_from(self.pieces[origin])
        self.add_piece(square, untapped and not taps, was_ready)

    def regenerates(self, square: i64) -> bool:
        return 0 < self.pieces[square].regeneration <= self.mana + 1

    def loss_at(self, square: i64) -> i64:
        piece = self.pieces[square]
        return 15 * piece.regeneration if self.regenerates(square) else piece.loss

    def hurt(self, square: i64, amount: i64) -> None:
        piece = self.pieces[square]
        piece.damage += amount
        if piece.toughness_left > 0:
            return
        if self.regenerates(square) and piece.toughness > 0:
            self.spent += self.loss_at(square)
            self.mana -= piece.regeneration - 1
            piece.damage = 0
            self.tap(square)
        else:
            self.hand += piece.draws
            self.remove(square)

    def adjust(self, square: i64, stat: i64, change: i64) -> None:
        piece = self.pieces[square]
        if stat == POWER:
            piece.power += change
        elif stat == REACH:
            piece.reach += change
        elif stat == COUNTER:
            piece.counter += change
        elif stat == TOUGHNESS and self.present >> square & 1:
            piece.toughness += change
            self.hurt(square, 0)

    def boost(self, square: i64, stat: i64, change: i64) -> None:
        """Adjusts a number for good, and with it what the unit is worth."""
        piece = self.pieces[square]
        piece.loss -= body_worth(piece.power, piece.toughness, piece.reach)
        self.adjust(square, stat, max(change, -piece.power) if stat == POWER else change)
        piece.loss += body_worth(piece.power, piece.toughness, piece.reach)
        if piece.power == 0:
            self.ready &= ~(1 << square)

    def begin_turn(self) -> None:
        for square in squares_in(self.present):
            self._untap(self.pieces[square], 1 << square, True)

    def reinforce(self, enemy: Army) -> i64:
        """Makes the expected summon, facing an open line if it can.

        Returns the square, or NOBODY.
        """
        free = self.lands & ~self.present
        if free == 0 or self.expected_summon == 0:
            return NOBODY
        chosen = squares_in(free)[0]
        for square in squares_in(free):
            if enemy.guards & facing_line(square) == 0:
                chosen = square
                break
        piece = self.pieces[chosen]
        piece.copy_from(_UNKNOWN_CREATURE)
        piece.power = piece.toughness = self.expected_summon
        self.add_piece(chosen, True, True)
        return chosen

    def clean_up(self) -> None:
        self.ready = self.planned = 0
        for square in squares_in(self.present):
            piece = self.pieces[square]
            if piece.heals:
                piece.damage = 0
            if piece.keywords & UNTAPS_IN_CLEANUP:
                self._untap(piece, 1 << square, False)

    def targets(self, square: i64, enemy: Army) -> i64:
        in_the_way = self.present & ~self.planned
        reached = within_reach(square, self.pieces[square].reach, in_the_way, enemy.present)
        is_open = enemy.guards & facing_line(square) == 0
        return reached & ~enemy.shrouded | THE_PLAYER * i64(is_open)

    def blockable_damage(self, protected: i64) -> i64:
        """Returns the damage that blockers can take for a unit and live."""
        total: i64 = 0
        if self.blockers:
            for square in squares_in(self.blockers):
                piece = self.pieces[square]
                if blocked_for(square, piece.keywords) >> protected & 1:
                    total += piece.toughness_left - 1
        return total

    def worth(self) -> i64:
        total = life_worth(self.life) - self.spent
        for square in squares_in(self.present):
            piece = self.pieces[square]
            total += piece.loss - piece.damage * (i64(4) if piece.heals else i64(9))
        open_lines = size_of(FRONT_AREA & ~(self.guards | self.guards >> 3 | self.guards >> 6))
        is_low = self.life <= MAX_SUMMON_POWER
        return total - open_lines * (i64(_OPEN_LINE_AT_LOW_LIFE) if is_low else i64(_OPEN_LINE))
