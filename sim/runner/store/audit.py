"""This module checks a folder that has no checksums, by what its files repeat of each other."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from sim.engine.errors import InputError
from sim.messages import _
from sim.runner.store import parts
from sim.runner.store.answer import Answer, StoredPoint
from sim.runner.store.folder import SUMMARY, Folder, tally_name
from sim.runner.store.rows import Rows
from sim.runner.store.tally import Tally

_COUNTS = ("games", "draws", "timeouts", "errors", "decisions")
_SHARED_KEYS = {*_COUNTS, "format", "compiled", "seconds", "warnings"}


def check_summary(folder: Folder, answer: Answer) -> None:
    """Compares a summary with the manifest, and a run's counts with its first tally."""
    summary, manifest = answer.summary, answer.manifest
    points = folder.points_of(answer.played)
    expected: dict[str, Any] = {key: getattr(manifest, key) for key in ("command", "game", "seed")}
    agrees = summary.keys() >= _SHARED_KEYS
    if manifest.command == "run" and points:
        tally = folder.tally(points[0].number)
        if len(points) == 1:
            expected |= {key: getattr(tally, key) for key in _COUNTS}
        shown = [(side.get("wins"), side.get("win_rate")) for side in summary.get("sides", ())]
        wins = [tally.wins(side) for side in (0, 1)]
        agrees &= shown == [(count, count / max(tally.games, 1)) for count in wins]
    agrees &= all(summary.get(key) == value for key, value in expected.items())
    if not agrees:
        raise InputError(
            _(
                "{path} disagrees with the tallies or the manifest beside it, so one of them is "
                "damaged. Restore the folder from a copy, or run the study again with a new --out.",
                path=folder.path / SUMMARY,
            )
        )


def check_rows(folder: Folder) -> None:
    """Compares the stored games with the tallies of the last answer, where there is one."""
    if folder.has_checksums() or not (folder.path / SUMMARY).exists():
        return
    counted, stored = [], folder.parts()
    with suppress(InputError):  # a damaged answer vouches for nothing, and can be made again
        played = folder.played()
        counted = [(p, played[p.name], folder.tally(p.number)) for p in folder.points_of(played)]
    statistics = list(folder.manifest().statistics)
    for point, ends, tally in counted:
        ranges, held = [range(*pair) for pair in ends], stored.get(point.number, [])
        if not ranges or parts.joined([*held, *ranges]) != parts.joined(held):
            continue
        found, is_whole = _tally(folder, point, held, ranges, statistics)
        figures = ["outcomes", "decisions", "turns", *["cards"] * is_whole]
        if any(getattr(found, name) != getattr(tally, name) for name in figures):
            raise InputError(
                _(
                    "The files {number:04}-*.parquet in {games} and {turns} disagree with {tally}, "
                    "so one of them is damaged. Restore the folder from a copy, or run the study "
                    "again with a new --out.",
                    number=point.number,
                    games=folder.path / "games",
                    turns=folder.path / "turns",
                    tally=folder.path / tally_name(point.number),
                )
            )


def _tally(
    folder: Folder,
    point: StoredPoint,
    held: Sequence[range],
    ranges: Sequence[range],
    statistics: Sequence[str],
) -> tuple[Tally, bool]:
    """Returns the tally of `ranges`, and whether they are whole parts, whose cards are counted."""
    from sim.runner.store.parquet import read_part

    spec, total, is_whole = point.outline(), Tally(), True
    for part in held:
        for games in ranges:
            if both := range(max(games.start, part.start), min(games.stop, part.stop)):
                rows, cards = read_part(folder, point.number, spec, part, statistics)
                kept = [table[np.isin(table["game"], both)] for table in (rows.games, rows.turns)]
                total += Tally.of(Rows(kept[0], kept[1], {}), cards)
                is_whole &= both == part
    return total, is_whole
