"""This module remembers how imagined boards play out, since a turn's decisions share many."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from sim.games.grid.player.combat_model import CombatModel

_SLOTS: Final = 1 << 15


@final
class Outcomes:
    """This table holds the latest results of `CombatModel.play_out`, by the board's fingerprint.

    A result depends on nothing but the model's numbers, so none goes stale, and all games share it.
    """

    def __init__(self) -> None:
        self._checks: Final = vec[i64]([-1] * _SLOTS)
        """A fingerprint xor its result, so a slot that another thread has half filled is a miss."""
        self._results: Final = vec[i64]([0] * _SLOTS)

    def of(self, model: CombatModel) -> i64:
        """Returns how the turn player will stand. The model may or may not have been played out."""
        fingerprint = model.fingerprint()
        slot = fingerprint & _SLOTS - 1
        result = self._results[slot]
        if self._checks[slot] != fingerprint ^ result:
            result = model.play_out()
            self._results[slot] = result
            self._checks[slot] = fingerprint ^ result
        return result


OUTCOMES: Final = Outcomes()
