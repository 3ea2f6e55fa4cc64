"""This module lists stored matches and their games."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from sim.engine.errors import InputError
from sim.messages import _
from sim.runner.matches import (
    DRAWN,
    MATCH_OUTCOMES,
    UNFINISHED,
    assemble,
    later_points,
    results_of,
)
from sim.runner.replay import replays
from sim.runner.store.answer import Row, StoredPoint
from sim.runner.store.audit import check_rows
from sim.runner.store.folder import Folder
from sim.runner.store.rows import Integers


def opens_matches(points: Mapping[str, StoredPoint], name: str) -> bool:
    """Returns whether each of this point's games is game 1 of a match."""
    spec = points[name].outline()
    return spec.enemy is None and later_points(name, spec)[0] in points


def all_rows(folder: Folder, played: Mapping[str, Sequence[tuple[int, int]]]) -> list[Row]:
    check_rows(folder)
    reader = _Reader(folder)
    return [
        row
        for name, ranges in played.items()
        if opens_matches(reader.points, name)
        for start, stop in ranges
        for row in _rows(reader, name, range(start, stop))
    ]


def _rows(reader: "_Reader", name: str, matches: range) -> Iterator[Row]:
    spec = reader.points[name].outline()
    found = assemble(name, spec, np.array(matches), reader.read)
    sides, seatings, later = spec.sides(), spec.seatings(), later_points(name, spec)
    for at, match in enumerate(matches):
        table, match_outcome = found.tables[at], MATCH_OUTCOMES[found.outcomes[at]]
        yield {
            "point": name,
            "match": match,
            "table": seatings[table].name,
            "first": sides[match & 1],
            "status": {DRAWN: "draw", UNFINISHED: "unfinished"}.get(
                match_outcome.result, "decided"
            ),
            "winner": sides[match_outcome.result] if match_outcome.result < DRAWN else None,
            "score": "{}-{}".format(*match_outcome.wins),
            "games": [
                (later[table] if number else name, int(found.games[number, at]))
                for number in range(match_outcome.length)
            ],
        }


def games_of(folder: Folder, point: StoredPoint, index: int) -> tuple[list[tuple[str, int]], str]:
    """Returns the point and index of each game of a match, and a sentence on how it ended."""
    (match,) = _rows(_Reader(folder), point.name, range(index, index + 1))
    first, second = point.outline().sides()[0], match["table"]
    winner, score = (
        first if match["winner"] == first else second,
        f"{first} {match['score']} {second}",
    )
    verdicts = {
        "decided": _("{winner} wins the match: {score}.", winner=winner, score=score),
        "draw": _("The match is drawn: {score}.", score=score),
        "unfinished": _("The match did not finish: {score}.", score=score),
    }
    return match["games"], verdicts[match["status"]]


class _Reader:
    def __init__(self, folder: Folder) -> None:
        self._folder, self.points, self._parts = folder, folder.points(), folder.parts()

    def read(self, name: str, games: Integers) -> Integers:
        point, results = self.points.get(name), np.full(len(games), -1)
        for part in self._parts.get(point.number, []) if point else []:
            start, stop = games.searchsorted([part.start, part.stop])
            if point and start < stop:
                stored = replays.read_part(self._folder, point.number, point.outline(), part)[0]
                results[start:stop] = results_of(stored.games)[games[start:stop] - part.start]
        if (results < 0).any():
            raise InputError(
                _(
                    "Games of {name!r} are missing from {path}. "
                    "The command that began it will play them.",
                    name=name,
                    path=self._folder.path,
                )
            )
        return results
