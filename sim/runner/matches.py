"""Best-of-three matches, put together from ordinary games that share no shuffle.

Match i opens with game i of a point. Whoever went second begins game 2, and a toss decides who
begins game 3. Each two matches at a table share out four games of that table's point after siding,
of which each side begins two: one pair for their games 2, and one for their games 3.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.engine.terms import DECIDED, DRAW
from sim.runner.spec import Spec
from sim.runner.spec.seating import table_order
from sim.runner.store.rows import Integers, Records

BEST_OF = 3

DRAWN, UNFINISHED = 2, 3
"""The result of a game or a match, where it is not the winning side, 0 or 1."""

Read = Callable[[str, Integers], Integers]
"""From a point's name and some of its games, in rising order: their results."""


class MatchOutcome(NamedTuple):
    length: int
    """How many of its three games the match takes."""
    wins: tuple[int, int]
    result: int


def match_outcome(results: Sequence[int]) -> MatchOutcome:
    length, wins = 0, [0, 0]
    while length < BEST_OF and 2 * max(wins) < BEST_OF:
        result = results[length]
        length += 1
        if result == UNFINISHED:
            return MatchOutcome(length, (wins[0], wins[1]), UNFINISHED)
        if result != DRAWN:
            wins[result] += 1
    winner = DRAWN if wins[0] == wins[1] else int(wins[1] > wins[0])
    return MatchOutcome(length, (wins[0], wins[1]), winner)


_SHAPE = (UNFINISHED + 1,) * BEST_OF
MATCH_OUTCOMES = [match_outcome(results) for results in product(*map(range, _SHAPE))]


def results_of(games: Records) -> Integers:
    undecided = np.where(games["status"] == DRAW, DRAWN, UNFINISHED)
    return np.where(games["status"] == DECIDED, games["winner"], undecided)


def later_points(name: str, spec: Spec) -> list[str]:
    """For each table of the point that holds game 1: the point that holds games 2 and 3."""
    opponents = [f" against {seating.name}" * bool(spec.shares) for seating in spec.seatings()]
    return [f"{name}, after siding{opponent}" for opponent in opponents]


def later_games(matches: int) -> int:
    """How many games after siding so many matches at one table need."""
    return (matches + 1) // 2 * 4


def seats(spec: Spec, matches: Integers) -> tuple[Integers, Integers]:
    """The table of each match, and how many matches were played there before it."""
    order = table_order(spec)
    visits, earlier = np.bincount(order), np.empty_like(order)
    earlier[np.argsort(order, kind="stable")] = np.concatenate([np.arange(n) for n in visits])
    rounds, position = np.divmod(matches, len(order))
    return order[position], rounds * visits[order[position]] + earlier[position]


@dataclass(frozen=True)
class Matches:
    """An entry for each match."""

    tables: Integers
    games: Integers
    """For each of its three games, taken or not, the index of that game in its point."""
    results: NDArray[np.int8]
    """For each of its three games."""
    outcomes: Integers
    """A position in `MATCH_OUTCOMES`."""

    def __len__(self) -> int:
        return len(self.tables)

    def winners(self) -> Integers:
        found: Integers = np.array([each.result for each in MATCH_OUTCOMES])[self.outcomes]
        return found


def assemble(name: str, spec: Spec, matches: Integers, read: Read) -> Matches:
    """These matches of the point `name`."""
    tables, earlier = seats(spec, matches)
    # Side 0 begins each even game. The tosses are dealt evenly, whoever began game 1.
    first, pair = matches & 1, earlier // 2
    toss = first ^ (pair & 1)
    games = np.stack([matches, 4 * pair + 1 - first, 4 * pair + 2 + toss])
    results = np.zeros(games.shape, np.int8)

    def fill(number: int, point: str, chosen: Integers) -> None:
        chosen = chosen[np.argsort(games[number, chosen])]
        results[number, chosen] = read(point, games[number, chosen])

    fill(0, name, np.arange(len(matches)))
    for table, point in enumerate(later_points(name, spec)):
        for number in (1, 2):
            fill(number, point, np.flatnonzero(tables == table))
    return Matches(tables, games, results, np.asarray(np.ravel_multi_index(tuple(results), _SHAPE)))
