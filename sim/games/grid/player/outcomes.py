"""This module remembers how imagined boards play out, since a turn's decisions share many."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

_SLOTS: Final = 256
"""Enough for a turn. A table that spans games loses more in the processor's cache than it gains."""


@final
class Outcomes:
    """This table holds the latest results of `CombatModel.play_out`, by the board's fingerprint.

    A result depends on nothing but the numbers in that fingerprint, so none goes stale.
    """

    def __init__(self) -> None:
        self._fingerprints: Final = vec[i64]([-1] * _SLOTS)
        self._results: Final = vec[i64]([0] * _SLOTS)

    def has(self, fingerprint: i64) -> bool:
        return self._fingerprints[fingerprint & _SLOTS - 1] == fingerprint

    def of(self, fingerprint: i64) -> i64:
        """Returns the result for a fingerprint that the table has."""
        return self._results[fingerprint & _SLOTS - 1]

    def keep(self, fingerprint: i64, result: i64) -> None:
        self._fingerprints[fingerprint & _SLOTS - 1] = fingerprint
        self._results[fingerprint & _SLOTS - 1] = result
