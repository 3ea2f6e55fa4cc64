"""This module puts best-of-three matches together from ordinary games that share no shuffle.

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
"""A function from a point's name and some of its games, in rising order, to their results."""


class MatchOutcome(NamedTuple):
    length: int
    """The number of its three games that the match takes."""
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
    """Returns the name of the point that holds games 2 and 3, for each table of game 1's point."""
    opponents = [f" against {seating.name}" * bool(spec.shares) for seating in spec.seatings()]
    return [f"{name}, after siding{opponent}" for opponent in opponents]


def later_games(matches: int) -> int:
    """Returns how many games after siding are needed for so many matches at one table."""
    return (matches + 1) // 2 * 4


def seats(spec: Spec, matches: Integers) -> tuple[Integers, Integers]:
    """Returns the table of each match, and how many matches were played there before it."""
    order = table_order(spec)
    visits, earlier = np.bincount(order), np.empty_like(order)
    earlier[np.argsort(order, kind="stable")] = np.concatenate([np.arange(n) for n in visits])
    rounds, position = np.divmod(matches, len(order))
    return order[position], rounds * visits[order[position]] + earlier[position]


@dataclass(frozen=True)
class Matches:
    """These arrays have an entry for each match."""

    tables: Integers
    games: Integers
    """The index in its point of each of a match's three games, whether it is taken or not."""
    results: NDArray[np.int8]
    """The result of each of a match's three games."""
    outcomes: Integers
    """Each match's position in `MATCH_OUTCOMES`."""

    def __len__(self) -> int:
        return len(self.tables)

    def winners(self) -> Integers:
        found: Integers = np.array([each.result for each in MATCH_OUTCOMES])[self.outcomes]
        return found


def assemble(name: str, spec: Spec, matches: Integers, read: Read) -> Matches:
    """Puts together these matches of the point `name` from the results of their games."""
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
