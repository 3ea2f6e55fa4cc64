"""This module finds the equilibrium and the cycles of a matrix of matchups."""

from collections.abc import Mapping
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from sim.analysis.intervals import ALPHA, normal_quantile
from sim.analysis.scores import Estimate, Scores, simultaneous

Floats = NDArray[np.float64]
Margins = Mapping[tuple[int, int], Scores]
"""The games of each (row, column): 1 where the row won, -1 where it lost.

All cells are one size.
"""

RESAMPLES = 400
_AT_A_TIME = 50


def equilibrium(payoff: Floats) -> Floats:
    """Returns the mix of rows whose worst expected payoff against any column is the highest."""
    mix: Floats = _equilibria(payoff[np.newaxis])[0]
    return mix


def _equilibria(payoffs: Floats) -> Floats:
    """Returns the `equilibrium` of each matrix in a stack."""
    worst = payoffs.min(axis=2)
    # Where no mix beats the best single row, rows that tie share. A solver would pick one.
    best = worst == worst.max(axis=1, keepdims=True)
    mixes: Floats = best / best.sum(axis=1, keepdims=True)
    mixed = np.flatnonzero(worst.max(axis=1) < payoffs.max(axis=1).min(axis=1))
    for start in range(0, len(mixed), _AT_A_TIME):
        some = mixed[start : start + _AT_A_TIME]
        mixes[some] = _solve_together(payoffs[some])
    return mixes


def _solve_together(payoffs: Floats) -> Floats:
    """Solves the matrices as blocks of one linear programme, since each call is costly."""
    from scipy.optimize import linprog
    from scipy.sparse import block_diag

    count, rows, columns = payoffs.shape
    # Each block's unknowns are the shares, then the payoff that they guarantee.
    solution = linprog(
        c=([0] * rows + [-1]) * count,
        A_ub=block_diag([np.hstack([-each.T, np.ones((columns, 1))]) for each in payoffs]),
        b_ub=np.zeros(count * columns),
        A_eq=block_diag([np.array([[1] * rows + [0]])] * count),
        b_eq=np.ones(count),
        bounds=([(0, 1)] * rows + [(None, None)]) * count,
    )
    if not solution.success:
        raise ArithmeticError(f"no equilibrium was found: {solution.message}")
    return np.abs(np.asarray(solution.x, dtype=np.float64).reshape(count, -1)[:, :rows])


def mirrored(margins: Margins) -> Margins:
    """Returns the same games, as the columns see them."""
    return {(j, i): -margin for (i, j), margin in margins.items()}


def equilibrium_shares(
    margins: Margins, seed: int, *, symmetric: bool, resamples: int = RESAMPLES
) -> list[Estimate]:
    """Returns each row's share, with a percentile bootstrap interval.

    In a `symmetric` matrix the rows and columns are the same decks, and each pair is given once.
    Whole seeds are resampled, which keeps any correlation between cells. Each resample gives all of
    a cell's unfinished games to one side or the other.
    """
    rows, columns = np.array(list(margins)).T
    shape = (
        (max(rows.max(), columns.max()) + 1,) * 2
        if symmetric
        else (rows.max() + 1, columns.max() + 1)
    )
    least = np.array([cell.least for cell in margins.values()], dtype=np.float32)
    most = np.array([cell.most for cell in margins.values()], dtype=np.float32)
    games = least.shape[1]
    random = np.random.default_rng(seed)

    def matrix(cells: Floats) -> Floats:
        payoff = np.zeros(shape)
        payoff[rows, columns] = cells
        return payoff - payoff.T if symmetric else payoff

    def resample() -> Floats:
        repeats = np.bincount(random.integers(games, size=games), minlength=games)
        weights = (repeats / games).astype(np.float32)
        cells = np.where(random.random(len(rows)) < 0.5, most @ weights, least @ weights)
        # The spread that `mean_interval` adds, or a cell of ten straight wins would seem certain.
        return matrix(cells + random.normal(0, normal_quantile() / games, len(rows)))

    shares = equilibrium(matrix(np.array([cell.mean for cell in margins.values()])))
    draws = _equilibria(np.array([resample() for _ in range(resamples)]))
    lows, highs = np.quantile(draws, [ALPHA / 2, 1 - ALPHA / 2], axis=0)
    return [
        Estimate(float(share), float(min(low, share)), float(max(high, share)), games)
        for share, low, high in zip(shares, lows, highs, strict=True)
    ]


def significant_edges(margins: Margins) -> set[tuple[int, int]]:
    """Returns each (winner, loser) of a symmetric matrix. All hold together 95 times in 100."""
    alpha = simultaneous(len({frozenset(cell) for cell in margins}))
    both_ways = {**mirrored(margins), **margins}
    return {cell for cell, margin in both_ways.items() if margin.estimate(alpha).low > 0}


def cycles(edges: set[tuple[int, int]]) -> list[tuple[int, ...]]:
    """Returns every ring of three, and the shortest ring through each edge that is on none."""
    from scipy.sparse.csgraph import shortest_path

    nodes = range(max(map(max, edges), default=-1) + 1)
    if not nodes:
        return []
    rings: set[tuple[int, ...]] = {
        (a, b, c)
        for a, b, c in permutations(nodes, 3)
        if a < min(b, c) and {(a, b), (b, c), (c, a)} <= edges
    }
    graph = np.array([[(a, b) in edges for b in nodes] for a in nodes], dtype=np.float64)
    distance, before = shortest_path(graph, return_predecessors=True)
    for a, b in edges:
        if np.isfinite(distance[b, a]):
            ring = [a]
            while ring[0] != b:
                ring.insert(0, int(before[b, ring[0]]))
            start = ring.index(min(ring))
            rings.add((*ring[start:], *ring[:start]))
    return sorted(rings, key=lambda ring: (len(ring), ring))
