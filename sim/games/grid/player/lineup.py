"""A lineup is a few units that are yet to be summoned, with a square for each."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from sim.engine.terms import NOBODY
from sim.games.grid.player.army import Piece
from sim.games.grid.player.auras import give_auras, receive_auras
from sim.games.grid.player.combat_model import CombatModel
from sim.games.grid.player.evaluator import BoardEvaluator
from sim.games.grid.rules.cards import GridCard
from sim.games.grid.rules.squares import (
    EVERY_SQUARE,
    SQUARES,
    area_of,
    facing_line,
    rows_ahead,
    squares_in,
)
from sim.games.grid.terms import BARRED_SQUARES

MOST_RECRUITS: Final = SQUARES
"""The most units to weigh at once. A set of them is then a mask that `squares_in` can list."""


@final
class Recruit:
    """A recruit is a unit in hand that the turn's mana could pay for."""

    def __init__(self) -> None:
        self.card = GridCard(NOBODY)
        self.piece: Final = Piece()
        self.cost: i64 = 0
        self.worth: i64 = 0
        """What it adds to its piece's `loss`, such as what it would do as it entered."""
        self.square: i64 = NOBODY


@final
class Lineup:
    """A lineup places a set of its recruits on a base board, where one more land may be due."""

    def __init__(self, evaluator: BoardEvaluator) -> None:
        self._evaluator: Final = evaluator
        self._game: Final = evaluator.game
        self.recruits: Final = vec[Recruit]([Recruit() for _ in range(MOST_RECRUITS)])
        self.base: Final = CombatModel()
        self.chosen: i64 = 0
        self.spare_land: i64 = 0
        """Where the land that is due goes unless a recruit needs it, as a mask, or 0 for none."""

    def deploy(self, chosen: i64) -> bool:
        """Puts each of a set where it can attack the most. Tells whether all have a square."""
        self.chosen = 0
        for place in squares_in(chosen):
            recruit = self.recruits[place]
            recruit.square = NOBODY
            most: i64 = -1
            for square in squares_in(self._squares_for(place)):
                scope = self._scope(recruit.piece, square)
                if scope > most:
                    recruit.square, most = square, scope
            if recruit.square == NOBODY:
                return False
            self.chosen |= 1 << place
        return True

    def refine(self) -> i64:
        """Moves each recruit in turn to its best square, and returns the board's score."""
        most = self.score()
        for place in squares_in(self.chosen):
            recruit = self.recruits[place]
            best = recruit.square
            for square in squares_in(self._squares_for(place) & ~(1 << best)):
                recruit.square = square
                score = self.score()
                if score > most:
                    best, most = square, score
            recruit.square = best
        return most

    def score(self) -> i64:
        self.imagine()
        return self._evaluator.score(self._game.active)

    def imagine(self) -> CombatModel:
        evaluator = self._evaluator
        board = evaluator.suppose(self.base)
        own = board.attackers
        own.lands |= self.needed_land() or self.spare_land
        for place in squares_in(self.chosen):
            recruit = self.recruits[place]
            own.pieces[recruit.square].copy_from(recruit.piece)
            own.add_piece(recruit.square, True, not self._game.summoning_sickness)
            own.planned |= 1 << recruit.square
            own.hand -= 1
            own.mana -= recruit.cost
            if self._game.modifiers.kinds:
                receive_auras(evaluator, recruit.card, recruit.square)
            if recruit.piece.text:
                give_auras(evaluator, recruit.card, recruit.square)
        return board

    def take_effects(self, board: CombatModel) -> None:
        """Takes into the base what an ability has done to the enemy on an imagined board."""
        self.base.defenders.copy_from(board.defenders)

    def needed_land(self) -> i64:
        """Returns, as a mask, the square on which a recruit needs the land that is due."""
        return (
            self._squares_of(self.chosen) & ~self.base.attackers.lands
            if self.spare_land
            else i64(0)
        )

    def hindmost(self) -> Recruit:
        found = self.recruits[squares_in(self.chosen)[0]]
        for place in squares_in(self.chosen):
            if self.recruits[place].square > found.square:
                found = self.recruits[place]
        return found

    def _squares_of(self, places: i64) -> i64:
        squares: i64 = 0
        for place in squares_in(places):
            squares |= 1 << self.recruits[place].square
        return squares

    def _squares_for(self, place: i64) -> i64:
        card, own = self.recruits[place].card, self.base.attackers
        taken = self._squares_of(self.chosen & ~(1 << place))
        squares = self._game.free_squares(card)
        if self.spare_land and taken & ~own.lands == 0:
            squares |= EVERY_SQUARE & ~(
                own.lands | own.present | card.printed.stats[BARRED_SQUARES]
            )
        return squares & ~taken

    def _scope(self, piece: Piece, square: i64) -> i64:
        """Rates how much a unit could attack from a square. It spares the new land if it can."""
        own, enemy = self.base.attackers, self.base.defenders
        rows = max(0, min(piece.reach - rows_ahead(own.present, square), 3))
        is_open = enemy.guards & facing_line(square) == 0
        scope = 32 * i64(rows > 0) + 24 * i64(is_open) + 8 * rows + 4 * (own.lands >> square & 1)
        return scope + (area_of(square) if piece.reach != 1 else 2 - area_of(square))
