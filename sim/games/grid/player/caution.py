"""This module says how a player of the grid game could lose on the spot."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from sim.agents.foresight import Foresight
from sim.agents.tolls import FOE, Tolls, most_of
from sim.engine.nodes import Node
from sim.engine.state import State
from sim.engine.terms import DECK
from sim.engine.words.effects import Draw
from sim.games.grid.rules.state import grid
from sim.games.grid.rules.turn import TURN


@final
class GridTolls(Tolls):
    def of_word(self, node: Node, side: i64) -> i64:
        if isinstance(node, Draw) and side != FOE:
            return most_of(node.count)
        return super().of_word(node, side)


@final
class GridForesight(Foresight):
    def margin(self, seat: i64) -> i64:
        """A player loses with no life left, or by a draw from an empty deck."""
        return min(grid(self.state).life(seat), self.state.zone(seat, DECK).size + 1)

    def is_at_rest(self, state: State) -> bool:
        return state.frame.node is TURN
