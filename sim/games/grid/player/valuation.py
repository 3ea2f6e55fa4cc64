"""A valuation says how the turn player stands on an imagined board."""

from __future__ import annotations

from mypy_extensions import i64

from sim.games.grid.player.combat_model import CombatModel


class Valuation:
    """The heuristic's valuation is the lead that playing out the combat leaves."""

    def of(self, board: CombatModel) -> i64:
        """Returns the value of a board, which is used up."""
        return board.play_out()

    def fingerprint(self, board: CombatModel) -> i64:
        """Returns a 63-bit hash of all that `of` reads."""
        return board.fingerprint()

    def trap(self, board: CombatModel) -> i64:
        """Returns what the turn player would gain on this board by setting a chant."""
        return 0
