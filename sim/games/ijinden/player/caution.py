"""This module says how a player of Ijinden could lose on the spot: only by a card that says so."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from sim.agents.foresight import Foresight
from sim.agents.tolls import FOE, OWN, Tolls
from sim.engine.nodes import Node
from sim.engine.state import State
from sim.games.ijinden.rules.turn import TURN
from sim.games.ijinden.words.effects import EndTheGame


@final
class IjindenTolls(Tolls):
    def of_word(self, node: Node, side: i64) -> i64:
        return i64(isinstance(node, EndTheGame) and side != (OWN if node.wins else FOE))


@final
class IjindenForesight(Foresight):
    def margin(self, seat: i64) -> i64:
        return 1

    def is_at_rest(self, state: State) -> bool:
        return state.frame.node is TURN
