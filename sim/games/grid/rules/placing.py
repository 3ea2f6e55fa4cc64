"""These rules pick a square for a card that arrives, or for a unit that moves."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from sim.engine.actions import NO_ANSWER, action, card_of, detail_of
from sim.engine.cards import Card
from sim.engine.events import happened
from sim.engine.moves import move
from sim.engine.nodes import Effect
from sim.engine.query import has
from sim.engine.scopes import Frame
from sim.engine.state import State
from sim.engine.terms import BATTLEFIELD, GRAVEYARD, KEYWORDS, NOBODY
from sim.games.grid.rules.cards import GridCard, grid_card
from sim.games.grid.rules.squares import (
    diagonals,
    neighbours,
    square_name,
    squares_from,
    squares_in,
)
from sim.games.grid.rules.state import Grid, grid
from sim.games.grid.terms import MOVES, MOVES_DIAGONALLY, SQUARE, WITHOUT_DRAW
from sim.messages import _


class OnSquare(Effect):
    """This procedure asks for a square for the card that is its frame's source."""

    def describe(self, state: State, frame: Frame, answer: i64) -> str:
        seat = state.cards[card_of(answer)].controller
        return _("choose {square}", square=square_name(seat, detail_of(answer)))


def ask_square(game: Grid, seat: i64, card: Card, squares: i64) -> None:
    for square in squares_in(squares):
        game.offer(action(SQUARE, card.index, square))
    game.ask(seat)


def destinations(game: Grid, unit: GridCard) -> i64:
    squares = neighbours(unit.square)
    if has(game, unit, KEYWORDS, MOVES_DIAGONALLY):
        squares |= diagonals(unit.square)
    return squares & game.field(unit.controller).free_for_units()


def free_squares_from(game: Grid, card: GridCard, relation: i64) -> i64:
    """Returns the squares that lie so from a card, and on which a unit could be put."""
    square = card.known_square()
    if square == NOBODY:
        return 0
    return squares_from(square, relation) & game.field(card.controller).free_for_units()


def step_to(game: Grid, unit: GridCard, square: i64) -> None:
    units = game.field(unit.controller).units
    units.vacate(unit.square)
    units.put(unit, square)
    happened(game, MOVES, unit)


def place_an_arrival(game: Grid) -> None:
    for seat in (game.active, 1 - game.active):
        for card in game.zone(seat, BATTLEFIELD).cards:
            if grid_card(card).square == NOBODY:
                game.begin_for(seat, ARRIVING).source = card.ref
                return


@final
class Arriving(OnSquare):
    """A card that an ability has brought gets a square, or with none free the graveyard."""

    def run(self, state: State, frame: Frame) -> None:
        game = grid(state)
        card = grid_card(game.card(frame.source))
        answer = frame.take_answer()
        if answer != NO_ANSWER:
            frame.finish()
            game.unplaced -= 1
            game.field(card.controller).layer_for(card).put(card, detail_of(answer))
        elif game.free_squares(card):
            ask_square(game, card.controller, card, game.free_squares(card))
        else:
            frame.finish()
            move(game, card, GRAVEYARD, WITHOUT_DRAW)


# The field of a `Shifting` frame.
DIRECTION: Final = 0  # a relation between squares


@final
class Shifting(OnSquare):
    """An ability moves a unit, to a square that the ability's controller picks."""

    def run(self, state: State, frame: Frame) -> None:
        game = grid(state)
        unit = grid_card(game.card(frame.source))
        answer = frame.take_answer()
        squares = free_squares_from(game, unit, frame[DIRECTION])
        if answer == NO_ANSWER and squares:
            ask_square(game, frame.controller, unit, squares)
            return
        frame.finish()
        if answer != NO_ANSWER:
            step_to(game, unit, detail_of(answer))


ARRIVING: Final = Arriving()
SHIFTING: Final = Shifting()
