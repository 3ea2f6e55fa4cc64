"""This module picks the table for each game, from the game's index alone."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from pathlib import Path
from typing import TYPE_CHECKING

from sim.engine.errors import InputError
from sim.formats.fields import Opponent, read_opponents
from sim.formats.text import place, read_text, refuse
from sim.messages import _
from sim.runner.limits import MAX_SEATINGS
from sim.runner.spec import Spec

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

RESOLUTION = 100_000
"""Shares are kept to one part in this many."""


def table_order(spec: Spec) -> "NDArray[np.int64]":
    """Returns the repeating order of tables: game i sits at table `order[i % len(order)]`.

    Each table's visits are spread evenly, so that any stretch of games holds the tables in
    proportion. A duel stays for two games, so that each deck goes first in half of a table's.
    """
    import numpy as np  # a check needs this module, and no NumPy

    visits = _whole_shares([seating.share for seating in spec.seatings()])
    due = np.concatenate([(np.arange(count) + 0.5) / count for count in visits])
    order = np.repeat(np.arange(len(visits)), visits)[np.argsort(due, kind="stable")]
    return order if spec.enemy else np.repeat(order, 2)


def _whole_shares(shares: Sequence[float]) -> list[int]:
    exact = [Fraction(share).limit_denominator(RESOLUTION) for share in shares]
    period = min(lcm(*(share.denominator for share in exact)), RESOLUTION)
    return [round(share * period) for share in shares]


def read_field(path: Path) -> list[Opponent]:
    entries = read_opponents(read_text(path), str(path))
    if not 1 <= len(entries) <= MAX_SEATINGS:
        raise InputError(
            _(
                "{path}: a field holds 1 to {most:,} `SHARE DECK` lines, not {count:,}.",
                path=path,
                most=MAX_SEATINGS,
                count=len(entries),
            )
        )
    least = sum(entry.share for entry in entries) / RESOLUTION
    refuse(
        [
            _(
                "{place}: this share is under 1 in {finest:,}. Raise or remove it.",
                place=place(str(path), entry.line),
                finest=RESOLUTION,
            )
            for entry in entries
            if entry.share < least
        ]
    )
    return entries
