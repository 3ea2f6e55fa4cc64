"""This module tells a board, at the end of a turn, as the rows of a table of weights.

A fact is up to three small numbers, and has a row for each combination of them. No fact comes from
a card's name. The player whose turn has ended and the opponent each have rows of their own.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from sim.games.grid.player.army import Army, Piece
from sim.games.grid.player.menace import Menace
from sim.games.grid.rules.squares import (
    FRONT_AREA,
    SQUARES,
    facing_line,
    line_of,
    rows_ahead,
    size_of,
    squares_in,
    within_reach,
)
from sim.games.grid.rules.state import Grid
from sim.games.grid.terms import ANY_BLOCK

# How many values each number of a fact can have. Those past either end look the same.
FIRSTS: Final = 16
SECONDS: Final = 8
THIRDS: Final = 4

# The facts of a unit.
_BODY: Final = 0
_THREAT: Final = 1
_PLACE: Final = 2
_DANGER: Final = 3
_DANGER_FROM_HAND: Final = 4
_TEXT: Final = 5
_DEFENCES: Final = 6
# The facts of a player.
_LIFE: Final = 7
_RACE: Final = 8
_MEANS: Final = 9
_LANDS: Final = 10
_ROOM: Final = 11
_LINES: Final = 12
_DECK: Final = 13
# The facts of what the foe's deck list may bring against a unit, and against the player.
_HAZARD: Final = 14
_LETHAL: Final = 15
_MENACE: Final = 16
_FACTS_A_SIDE: Final = 17
# The facts of the expected reply.
_LOSS: Final = 2 * _FACTS_A_SIDE
_SURVIVAL: Final = _LOSS + 1
_COUNTERATTACK: Final = _LOSS + 2

FACTS: Final = _LOSS + 3
_MOST_ROWS: Final = FACTS * SQUARES
_MIDDLE_AREA: Final = FRONT_AREA << 3
_BACK_AREA: Final = FRONT_AREA << 6


@final
class Facts:
    def __init__(self, game: Grid) -> None:
        self._rules: Final[i64] = 2 * i64(game.summoning_sickness) + i64(not game.draw_on_death)
        self._menaces: Final = vec[Menace]([Menace(cards) for cards in game.lists])
        self.rows: Final = vec[i64]([0] * _MOST_ROWS)
        self.size: i64 = 0
        self._threats: Final = vec[i64]([0] * 3)
        """The enemy power that reaches each area of the army that is being told."""

    def to_list(self) -> list[int]:
        return [self.rows[position] for position in range(self.size)]

    def tell_board(self, mover: Army, other: Army, seat: i64) -> None:
        """Begins anew with a board on which `mover`, in this seat, has just ended a turn."""
        self.size = 0
        self._tell_army(0, mover, other, self._menaces[1 - seat])
        self._tell_army(_FACTS_A_SIDE, other, mover, self._menaces[seat])

    def tell_reply(self, mover: Army, other: Army, loss: i64) -> None:
        """Adds the board that the expected reply leaves, and what it costs the mover."""
        power = _power_of(mover)
        self._tell(_LOSS, loss >> 6, size_of(mover.present), self._rules)
        self._tell(_SURVIVAL, mover.life + 3, other.income - 2, other.hand >> 1)
        self._tell(_COUNTERATTACK, other.life - power + 2, mover.income - 2, mover.hand >> 1)

    def _tell_army(self, side: i64, army: Army, foe: Army, menace: Menace) -> None:
        unopposed = self._tell_threats(side, army, foe)
        for square in squares_in(army.present):
            self._tell_unit(side, army, square)
            if army.shrouded >> square & 1 == 0:
                self._tell_danger(side, army, foe, menace, square)
        free = army.lands & ~army.present
        open_lines = FRONT_AREA & ~_lines_of(army.guards)
        foe_lines = _mirrored(_lines_of(foe.lands & ~foe.present))
        inviting = 2 if open_lines & foe_lines else i64(open_lines != 0)
        self._tell(side + _LIFE, army.life >> 1, army.income - 1, army.life & 1)
        self._tell(side + _RACE, army.life - unopposed, foe.income - 2, inviting)
        self._tell(side + _MEANS, army.income, army.hand, army.traps)
        lands = army.lands
        front, middle = size_of(lands & FRONT_AREA), size_of(lands & _MIDDLE_AREA)
        self._tell(
            side + _LANDS,
            4 * front + middle,
            size_of(lands & _BACK_AREA),
            size_of(_lines_of(lands)),
        )
        self._tell(side + _ROOM, _areas_of(free), _areas_of(army.present), size_of(free))
        self._tell(
            side + _LINES,
            size_of(army.present),
            size_of(open_lines & foe_lines) + 4 * i64(open_lines & _lines_of(free) != 0),
            size_of(open_lines),
        )
        self._tell(side + _DECK, army.deck, (army.life - unopposed + 1) >> 1, army.traps)
        cards, mana = foe.hand + 1, foe.income + 1
        lethal = menace.level(cards, mana, 0, army.life - unopposed)
        self._tell(side + _LETHAL, army.life - unopposed, lethal, inviting)
        near, far = menace.level(cards, mana, 0, 4), menace.level(cards, mana, 1, 3)
        self._tell(side + _MENACE, near, far, menace.level(cards, mana, 2, 3) >> 1)

    def _tell_threats(self, side: i64, army: Army, foe: Army) -> i64:
        """Tells what each of the foe's units could attack. Returns the power on open lines."""
        unopposed: i64 = 0
        front: i64 = 0
        middle: i64 = 0
        back: i64 = 0
        for square in squares_in(foe.present):
            piece = foe.pieces[square]
            if piece.fights and piece.power > 0:
                reached = within_reach(square, piece.reach, foe.present, army.present)
                front += piece.power * i64(reached & FRONT_AREA != 0)
                middle += piece.power * i64(reached & _MIDDLE_AREA != 0)
                back += piece.power * i64(reached & _BACK_AREA != 0)
                guards = size_of(army.guards & facing_line(square))
                unopposed += piece.power * i64(guards == 0)
                spare_reach = piece.reach - rows_ahead(foe.present, square)
                self._tell(side + _THREAT, piece.power, min(spare_reach + 1, 4), guards)
        self._threats[0], self._threats[1], self._threats[2] = front, middle, back
        return unopposed

    def _tell_unit(self, side: i64, army: Army, square: i64) -> None:
        piece = army.pieces[square]
        area = square // 3
        rank = rows_ahead(army.present, square)
        power = piece.power if piece.fights else i64(0)
        self._tell(side + _BODY, _lasting_toughness(piece), power, rank)
        self._tell(
            side + _PLACE,
            3 * min(piece.reach, 4) + area,
            2 * rank + i64(line_of(square) == 1),
            size_of(army.present & FRONT_AREA << 3 * area),
        )
        is_shrouded = army.shrouded >> square & 1 != 0
        if piece.text:
            self._tell(side + _TEXT, (piece.text >> 4) + 3, power, rank)
        if piece.counter or piece.regeneration or piece.extra_targets or piece.keywords:
            kinds = (
                i64(is_shrouded)
                | i64(piece.regeneration != 0) << 1
                | i64(piece.extra_targets != 0) << 2
            )
            self._tell(
                side + _DEFENCES,
                kinds | i64(piece.keywords & ANY_BLOCK != 0) << 3,
                piece.counter,
                rank,
            )

    def _tell_danger(self, side: i64, army: Army, foe: Army, menace: Menace, square: i64) -> None:
        """Tells how much more damage than the foe has on the board would kill a unit."""
        piece, rank = army.pieces[square], rows_ahead(army.present, square)
        margin = (
            _lasting_toughness(piece) + army.blockable_damage(square) - self._threats[square // 3]
        )
        regenerates = army.regenerates(square)
        exposure = i64(3) if regenerates else rank
        self._tell(side + _DANGER, margin + 4, (piece.loss >> 6) - 1, exposure)
        self._tell(side + _DANGER_FROM_HAND, margin + 4, foe.income - 1, exposure)
        hazard = menace.level(foe.hand + 1, foe.income + 1, rank, margin)
        is_first_in_line = i64(rank == 0)
        self._tell(side + _HAZARD, piece.loss >> 6, hazard, 2 * i64(regenerates) + is_first_in_line)

    def _tell(self, fact: i64, first: i64, second: i64, third: i64) -> None:
        row = (fact * FIRSTS + _within(first, FIRSTS)) * SECONDS + _within(second, SECONDS)
        self.rows[self.size] = row * THIRDS + _within(third, THIRDS)
        self.size += 1


def _within(number: i64, values: i64) -> i64:
    return i64(0) if number < 0 else number if number < values else values - 1


def _lasting_toughness(piece: Piece) -> i64:
    return piece.toughness if piece.heals else piece.toughness_left


def _power_of(army: Army) -> i64:
    total: i64 = 0
    for square in squares_in(army.present):
        total += army.pieces[square].power
    return total


def _lines_of(squares: i64) -> i64:
    return (squares | squares >> 3 | squares >> 6) & FRONT_AREA


def _mirrored(lines: i64) -> i64:
    """Returns lines as the other player sees them."""
    return lines >> 2 | lines & 2 | (lines & 1) << 2


def _areas_of(squares: i64) -> i64:
    """Returns a bit for each area that has one of the squares."""
    firsts = squares | squares >> 1 | squares >> 2
    return firsts & 1 | firsts >> 2 & 2 | firsts >> 4 & 4
