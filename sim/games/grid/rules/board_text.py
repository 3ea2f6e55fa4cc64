"""This module draws the board for a replay, with the first seat at the bottom."""

from __future__ import annotations

import unicodedata
from typing import TYPE_CHECKING

from mypy_extensions import i64

from sim.engine.cards import Card
from sim.engine.knowledge import knows
from sim.engine.query import value
from sim.engine.terms import DECK, HAND, NOBODY, POWER, TOUGHNESS
from sim.games.grid.rules.cards import is_a
from sim.games.grid.rules.squares import line_letter
from sim.games.grid.terms import ANY_COLOR, CREATURE, REACH
from sim.messages import _, joined

if TYPE_CHECKING:
    from sim.games.grid.rules.state import Grid


def draw_board(game: Grid) -> list[str]:
    far = [_row(game, 1, area) for area in (2, 1, 0)]
    near = [_row(game, 0, area) for area in (0, 1, 2)]
    width = max([16] + [width_of(text) for row in far + near for cell in row for text in cell])
    letters = " ".join([line_letter(0, line).center(width + 2) for line in range(3)])
    lines = [_summary(game, 1), f"   {letters}".rstrip()]
    for position, row in enumerate(far + near):
        lines.append(_border("=" if position == 3 else "-", width))
        lines += _drawn(row, "321123"[position], width)
    return [*lines, _border("-", width), _summary(game, 0)]


def width_of(text: str) -> int:
    """Returns a text's width in a terminal's columns, of which a Japanese character takes two."""
    spacing = [letter for letter in text if not unicodedata.combining(letter)]
    return len(spacing) + len([c for c in spacing if unicodedata.east_asian_width(c) in "WF"])


def _border(stroke: str, width: int) -> str:
    return "  +" + (stroke * (width + 2) + "+") * 3


def _drawn(row: list[list[str]], label: str, width: int) -> list[str]:
    lines: list[str] = []
    for depth in range(max([1] + [len(cell) for cell in row])):
        texts = [cell[depth] if depth < len(cell) else "" for cell in row]
        padded = [joined([text, " " * (width - width_of(text))]) for text in texts]
        lines.append(joined([" " if depth else label, " | ", joined(padded, " | "), " |"]))
    return lines


def _row(game: Grid, seat: i64, area: i64) -> list[list[str]]:
    return [_cell(game, seat, 3 * area + (at if seat == 0 else 2 - at)) for at in range(3)]


def _cell(game: Grid, seat: i64, square: i64) -> list[str]:
    field = game.field(seat)
    texts: list[str] = []
    if field.units.holds(square):
        unit = field.units.at(square)
        aliases = game.setup.cards[unit.printed.id].aliases
        texts.append(unit.printed.name + _tap_mark(unit))
        texts.append(" ".join([*aliases[:1], _numbers(game, unit)]))
    if field.spells.holds(square):
        texts.append(_spell(game, field.spells.at(square)))
    if field.lands.holds(square):
        land = field.lands.at(square)
        stacked = f" +{land.attachments}" if land.attachments else ""
        texts.append(f"~ {land.printed.name}{stacked}{_tap_mark(land)}")
    return texts


def _tap_mark(card: Card) -> str:
    return "*" if card.tapped else ""


def _numbers(game: Grid, unit: Card) -> str:
    toughness = str(game.toughness_left(unit))
    if unit.damage:
        toughness += f"({value(game, unit, TOUGHNESS)})"
    if not is_a(unit, CREATURE):
        return f"-/{toughness}/-"
    return f"{game.number(unit, POWER)}/{toughness}/{game.number(unit, REACH)}"


def _spell(game: Grid, spell: Card) -> str:
    if not spell.face_down:
        return f"<{spell.printed.name}>"
    visible = game.decider == NOBODY or knows(game, game.decider, spell)
    # The board is laid out in English, so a translation must be just as wide.
    return _("[set: {spell}]", spell=spell.printed.name) if visible else "[set]"


def _summary(game: Grid, seat: i64) -> str:
    return _(
        "[{player}: life {life}, mana {mana} of {full}, hand {hand}, deck {deck}]",
        player=game.name(game.cards[seat]),
        life=game.life(seat),
        mana=game.mana(seat, ANY_COLOR),
        full=game.full_mana(seat),
        hand=game.zone(seat, HAND).size,
        deck=game.zone(seat, DECK).size,
    )
