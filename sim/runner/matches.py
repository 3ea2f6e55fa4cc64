"""Best-of-three matches, put together from ordinary games that share no shuffle.

Match i opens with game i of a point. Since the loser goes first, each side begins just one of
games 2 and 3. So the k-th match at a table owns games 2k and 2k + 1 of that table's point after
siding, one begun by each side, and takes them in the order that it needs. Only after a drawn
game 1 can a side begin both, and its second comes from a spare point.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.engine.terms import DECIDED, DRAW
from sim.runner.rows import Integers, Records
from sim.runner.seating import rota
from sim.runner.spec import Spec

BEST_OF = 3

DRAWN, UNFINISHED = 2, 3
"""The result of a game or a match, where it is not the winning side, 0 or 1."""

OPENING, SIDED, SPARE = 0, 1, 3
"""The places of a match's games. `SIDED + side` is the one that `side` begins."""

Read = Callable[[str, Integers], Integers]
"""From a point's name and some of its games, in rising order: their results."""


class Course(NamedTuple):
    places: tuple[int, ...]
    """Those of the games that the match takes, in order."""
    wins: tuple[int, int]
    result: int


def course(first: int, results: Sequence[int]) -> Course:
    """The match that `first` begins, given the result of the game in each place."""
    places, wins, place = list[int](), [0, 0], OPENING
    while len(places) < BEST_OF and 2 * max(wins) < BEST_OF:
        places.append(place)
        result = results[place]
        if result == UNFINISHED:
            return Course(tuple(places), (wins[0], wins[1]), UNFINISHED)
        if result != DRAWN:
            wins[result] += 1
        first = 1 - (first if result == DRAWN else result)
        place = SPARE if SIDED + first in places else SIDED + first
    winner = DRAWN if wins[0] == wins[1] else int(wins[1] > wins[0])
    return Course(tuple(places), (wins[0], wins[1]), winner)


_SHAPE = (2, 4, 4, 4, 4)
COURSES = [course(first, results) for first, *results in product(*map(range, _SHAPE))]


def results_of(games: Records) -> Integers:
    undecided = np.where(games["status"] == DRAW, DRAWN, UNFINISHED)
    return np.where(games["status"] == DECIDED, games["winner"], undecided)


def later_points(name: str, spec: Spec) -> list[tuple[str, str]]:
    """For each table of the point that holds game 1: the point after siding, and the spare."""
    opponents = [f" against {seating.name}" * bool(spec.shares) for seating in spec.seatings()]
    return [(f"{name}, after siding{o}", f"{name}, after a draw{o}") for o in opponents]


def seats(spec: Spec, matches: Integers) -> tuple[Integers, Integers]:
    """The table of each match, and how many matches were played there before it."""
    order = rota(spec)
    visits, earlier = np.bincount(order), np.empty_like(order)
    earlier[np.argsort(order, kind="stable")] = np.concatenate([np.arange(n) for n in visits])
    rounds, position = np.divmod(matches, len(order))
    return order[position], rounds * visits[order[position]] + earlier[position]


@dataclass(frozen=True)
class Matches:
    """An entry for each match."""

    tables: Integers
    games: Integers
    """For each place, the index of its game in its point."""
    results: NDArray[np.int8]
    """For each place. The spare's means nothing unless the match takes it."""
    courses: Integers
    """A position in `COURSES`."""

    def __len__(self) -> int:
        return len(self.tables)

    def winners(self) -> Integers:
        found: Integers = np.array([each.result for each in COURSES])[self.courses]
        return found


def assemble(name: str, spec: Spec, matches: Integers, read: Read) -> Matches:
    """These matches, in rising order, of the point `name`. A spare is read only if it is needed."""
    tables, earlier = seats(spec, matches)
    first = matches & 1
    games = np.stack([matches, 2 * earlier, 2 * earlier + 1, 2 * earlier + 1 - first])
    results = np.zeros(games.shape, np.int8)

    def fill(place: int, point: str, chosen: Integers) -> None:
        if len(chosen):
            results[place, chosen] = read(point, games[place, chosen])

    def courses(chosen: Integers | slice) -> Integers:
        return np.asarray(np.ravel_multi_index((first[chosen], *results[:, chosen]), _SHAPE))

    takes_spare = np.array([SPARE in each.places for each in COURSES])
    fill(OPENING, name, np.arange(len(matches)))
    for table, (sided, spare) in enumerate(later_points(name, spec)):
        here = np.flatnonzero(tables == table)
        for side in (0, 1):
            fill(SIDED + side, sided, here)
        fill(SPARE, spare, here[takes_spare[courses(here)]])
    return Matches(tables, games, results, courses(slice(None)))
