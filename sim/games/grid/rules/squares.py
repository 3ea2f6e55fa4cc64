"""This module holds the geometry of the two fields.

A square is `3 * area + line`, both counted from 0 as its own player sees them: areas from the
front, and lines from the left. A set of squares is a mask of `1 << square`.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from sim.games.grid.terms import (
    ADJACENT,
    ANYWHERE_BEHIND,
    ANYWHERE_IN_FRONT,
    BEHIND,
    BESIDE,
    BLOCK_B,
    BLOCK_F,
    BLOCK_L,
    BLOCK_R,
    IN_FRONT,
    SAME_AREA,
    SAME_LINE,
    SAME_SQUARE,
)

SQUARES: Final = 9
EVERY_SQUARE: Final = 0b111_111_111
FRONT_AREA: Final = 0b000_000_111
LEFT_LINE: Final = 0b001_001_001
RIGHT_LINE: Final = 0b100_100_100

_MEMBERS: Final = vec[vec[i64]](
    [vec[i64]([at for at in range(SQUARES) if mask >> at & 1]) for mask in range(1 << SQUARES)]
)
_SIZES: Final = vec[i64]([len(members) for members in _MEMBERS])


def squares_in(squares: i64) -> vec[i64]:
    """Lists a mask's squares from a table, since testing each bit defeats branch prediction."""
    return _MEMBERS[squares & EVERY_SQUARE]


def line_of(square: i64) -> i64:
    return square % 3


def area_of(square: i64) -> i64:
    return square // 3


def square_event(verb: str, square: i64) -> str:
    return f"{verb} at {line_of(square) + 1},{area_of(square) + 1}"


def own_line(square: i64) -> i64:
    return LEFT_LINE << line_of(square)


def facing_line(square: i64) -> i64:
    """Returns the enemy's squares in the same line. One player's left is the other's right."""
    return RIGHT_LINE >> line_of(square)


def neighbours(square: i64) -> i64:
    here: i64 = 1 << square
    sideways = (here & ~LEFT_LINE) >> 1 | (here & ~RIGHT_LINE) << 1
    return (sideways | here >> 3 | here << 3) & EVERY_SQUARE


def diagonals(square: i64) -> i64:
    sideways = neighbours(square) & own_area(square)
    return (sideways >> 3 | sideways << 3) & EVERY_SQUARE


def own_area(square: i64) -> i64:
    return FRONT_AREA << 3 * area_of(square)


def squares_from(square: i64, relation: i64) -> i64:
    """Returns the squares of the same field that lie so, such as `BEHIND`, from a square."""
    here: i64 = 1 << square
    if relation == ADJACENT:
        return neighbours(square)
    if relation == IN_FRONT:
        return here >> 3
    if relation == BEHIND:
        return here << 3 & EVERY_SQUARE
    if relation == BESIDE:
        return neighbours(square) & own_area(square)
    if relation == ANYWHERE_IN_FRONT:
        return here >> 3 | here >> 6
    if relation == ANYWHERE_BEHIND:
        return (here << 3 | here << 6) & EVERY_SQUARE
    if relation == SAME_SQUARE:
        return here
    if relation == SAME_AREA:
        return own_area(square)
    return own_line(square) if relation == SAME_LINE else i64(EVERY_SQUARE)


def blocked_for(square: i64, keywords: i64) -> i64:
    """Returns the squares that a creature may block for. The rules print L as the right."""
    here: i64 = 1 << square
    covered: i64 = 0
    if keywords & BLOCK_F:
        covered |= here >> 3
    if keywords & BLOCK_B:
        covered |= here << 3
    if keywords & BLOCK_L:
        covered |= (here & ~RIGHT_LINE) << 1
    if keywords & BLOCK_R:
        covered |= (here & ~LEFT_LINE) >> 1
    return covered & EVERY_SQUARE


def within_reach(square: i64, reach: i64, own_units: i64, enemy_units: i64) -> i64:
    """Returns the enemy units that a creature reaches, counting only rows that hold a unit."""
    rows = reach - rows_ahead(own_units, square)
    return _NEAREST_ROWS[enemy_units << 2 | max(0, min(rows, 3))]


def rows_ahead(units: i64, square: i64) -> i64:
    """Counts the rows in front of a square that hold one of the units."""
    return size_of(_first_of_rows(units & (1 << square - line_of(square)) - 1))


def _nearest_rows(units: i64, rows: i64) -> i64:
    reached: i64 = 0
    row: i64 = FRONT_AREA
    while rows > 0 and units & ~reached:
        if units & row:
            reached |= units & row
            rows -= 1
        row <<= 3
    return reached


_NEAREST_ROWS: Final = vec[i64](
    [_nearest_rows(units, rows) for units in range(1 << SQUARES) for rows in range(4)]
)


def _first_of_rows(squares: i64) -> i64:
    """Returns the left square of each row that has one of the squares."""
    return (squares | squares >> 1 | squares >> 2) & LEFT_LINE


def size_of(squares: i64) -> i64:
    return _SIZES[squares & EVERY_SQUARE]


def line_letter(seat: i64, line: i64) -> str:
    """Returns a line's letter as a replay draws it, with seat 0 at the bottom."""
    return "abc"[line if seat == 0 else 2 - line]


def square_name(seat: i64, square: i64) -> str:
    return f"{line_letter(seat, line_of(square))}{area_of(square) + 1}"
