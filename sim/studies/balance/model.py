"""A Bayesian linear model learns from every trial what each change does to each pairing.

A pairing's log odds are a sum of terms, each with a weight of its own. Changes share terms, so a
trial of one tells about the same dial's other values, its other pairings, and dials of its kind.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.linalg import cho_factor, cho_solve

from sim.analysis.chance import Floats
from sim.studies.balance.changes import Change, Patch
from sim.studies.balance.goals import pairings_of

Terms = Iterator[tuple[Hashable, float]]
"""Each is a term's name, and the standard deviation of its weight before any game, in log odds."""
Prominence = Mapping[tuple[int, str | None], float]
"""By deck and card: how far its holder's win rate is from the deck's usual, in deviations."""

_SLOPE = 0.25
"""A win rate near one half moves by this share of a change in its log odds."""


class Case(NamedTuple):
    """A case is one figure, under one patch, for players who had one practice."""

    patch: Patch
    figure: int
    practice: Hashable


class Observation(NamedTuple):
    case: Case
    wins: float
    games: int
    likeness: float
    """This is its correlation with the unchanged pairing, game by game on the same seeds."""


class Model:
    def __init__(
        self, changes: Sequence[Change], decks: int, figures: int, prominence: Prominence
    ) -> None:
        self._changes, self._prominence = changes, prominence
        self._pairings, self.figures = pairings_of(decks), figures
        self._columns: dict[Hashable, int] = {}
        self._rows: dict[Case, dict[int, float]] = {}
        self.alone = self._matrix(
            [self._row(self._effect(c, figure)) for c in changes for figure in range(figures)]
        )
        """It has a row for each change and figure, with the terms of that change alone."""

    def rows(self, cases: Sequence[Case]) -> sparse.csr_array:
        for case in cases:
            if case not in self._rows:
                self._rows[case] = self._row(self._terms(case))
        return self._matrix([self._rows[case] for case in cases])

    def _row(self, terms: Terms) -> dict[int, float]:
        row: dict[int, float] = {}
        for name, size in terms:
            column = self._columns.setdefault(name, len(self._columns))
            row[column] = row.get(column, 0) + size
        return row

    def _matrix(self, rows: Sequence[dict[int, float]]) -> sparse.csr_array:
        sizes = [size for row in rows for size in row.values()]
        columns = [column for row in rows for column in row]
        starts = np.cumsum([0, *map(len, rows)])
        return sparse.csr_array((sizes, columns, starts), shape=(len(rows), len(self._columns)))

    def _terms(self, case: Case) -> Terms:
        is_seat, place = divmod(case.figure, len(self._pairings))
        pairing = self._pairings[place]
        yield ("as written", case.figure), 0.2 if is_seat else 1.5
        for change in case.patch:
            yield from self._effect(self._changes[change], case.figure)
        if is_seat:
            yield "seat", 1.5
            rules = tuple(c for c in case.patch if not self._changes[c].decks)
            yield ("together", rules), 0.08 * sqrt(max(len(rules) - 1, 0))
        for deck, sign in () if is_seat else zip(pairing, (1, -1), strict=True):
            # Changes to one deck do not quite add up, so a patch's own games count for most.
            own = tuple(c for c in case.patch if self._changes[c].touches([deck]))
            yield ("together", deck, own), sign * 0.04 * sqrt(max(len(own) - 1, 0))
            if case.practice is not None:
                yield ("practice", case.practice, deck), sign * 0.04
        if case.practice is not None:
            yield ("practice", case.practice, case.figure, pairing), 0.02

    def _effect(self, change: Change, figure: int) -> Terms:
        is_seat, place = divmod(figure, len(self._pairings))
        pairing = self._pairings[place]
        if not change.touches(pairing):
            return
        if is_seat:
            yield from _scaled(_dial_terms(change), "seat", 0.15 if change.decks else 3)
            return
        for deck, sign in zip(pairing, (1, -1), strict=True):
            if not change.decks:
                yield from _scaled(_dial_terms(change), deck, sign * _size(change))
            elif deck in change.decks:
                yield from _scaled(self._strength(change, deck), "any deck", sign)
                yield (change.dial.address, pairing, deck), sign * 0.02 * change.steps

    def _strength(self, change: Change, deck: int) -> Terms:
        """Yields what a change to its cards or its list does for a deck, against any other."""
        dial = change.dial
        if dial.family == "decks":
            for each, count in change.turns:
                yield each.address, 0.04 * (count - each.value) * self._notability(deck, each.card)
            yield (*(each.address for each, _count in change.turns), change.steps), 0.02
            return
        weight = (dial.copies[deck] / 2.5) ** 0.7
        yield ("kind", dial.kind), 0.07 * weight * change.steps
        yield from _scaled(_dial_terms(change), "card", weight * self._notability(deck, dial.card))
        if len(change.decks) > 1:
            yield (dial.address, deck), 0.03 * weight * change.steps

    def _notability(self, deck: int, card: str | None) -> float:
        return 0.8 + 0.3 * abs(self._prominence.get((deck, card), 0))


def _size(change: Change) -> float:
    return 2 if isinstance(change.dial.value, bool) else 0.6


def _dial_terms(change: Change) -> Terms:
    address, steps = change.dial.address, change.steps
    yield address, 0.05 * steps
    yield (address, steps > 0), 0.025 * steps
    # Each further step may do less or more than the last, and the steps before it count too.
    for step in range(1, round(abs(steps)) + 1):
        yield (address, steps > 0, step), 0.025


def _scaled(terms: Terms, name: Hashable, factor: float) -> Terms:
    return (((name, term), size * factor) for term, size in terms)


@dataclass(frozen=True)
class Forecast:
    """Each array has a row for each patch."""

    figures: Floats
    doubt: Floats
    """It holds the variance of each goal's rate."""


class Fit:
    """A fit is what the model believes after some observations."""

    def __init__(self, model: Model, seen: Sequence[Observation]) -> None:
        self._model = model
        self._rows = model.rows([each.case for each in seen])
        self._noise = _noise(seen)
        wins, games = np.array([(each.wins, each.games) for each in seen]).T
        self._odds = np.log((wins + 0.5) / (games - wins + 0.5))
        self._variances = np.ones(self._rows.shape[1])
        for _round in range(3):
            self._factor = cho_factor(self._covariance(self._rows).T + self._noise, lower=True)
            self._weights = self._explained(self._odds)
            # Heavy tails: a broken card's weight may lie far beyond its deviation.
            widened = np.maximum(1, (1 + self._weights**2) / 2)
            self._variances = widened if _round < 2 else self._variances

    def forecast(self, patches: Iterable[tuple[Patch, Hashable]], goal_weights: Floats) -> Forecast:
        """Each patch comes with its players' practice."""
        figures = range(self._model.figures)
        rows = self._model.rows([Case(p, f, practice) for p, practice in patches for f in figures])
        count, known = rows.shape[0] // len(figures), len(self._weights)
        goals = sparse.kron(sparse.eye_array(count), _SLOPE * goal_weights.T, format="csr") @ rows
        variances = np.concatenate([self._variances, np.ones(rows.shape[1] - known)])
        shared = self._covariance(goals[:, :known])
        doubt = goals.power(2) @ variances - (shared * cho_solve(self._factor, shared)).sum(axis=0)
        means = rows[:, :known] @ self._weights
        return Forecast(means.reshape(count, -1), np.maximum(doubt, 0).reshape(count, -1))

    def effects(self) -> Floats:
        """Returns what each change is expected to add to each figure."""
        table: Floats = self._alone(self._weights[:, None])[0]
        return table

    def draws(self, count: int, random: np.random.Generator) -> Floats:
        """Returns several tables like that of `effects`, each as likely as the games make it."""
        guesses = np.sqrt(self._variances)[:, None] * random.normal(
            size=(len(self._weights), count)
        )
        luck = np.linalg.cholesky(self._noise) @ random.normal(size=(len(self._odds), count))
        surprise = self._odds[:, None] - self._rows @ guesses - luck
        return self._alone(guesses + self._explained(surprise))

    def _alone(self, weights: Floats) -> Floats:
        alone = self._model.alone
        table: Floats = (alone @ weights[: alone.shape[1]]).T
        return table.reshape(weights.shape[1], -1, self._model.figures)

    def _covariance(self, rows: sparse.csr_array) -> Floats:
        """Returns that of each observation with each of these rows, before any game."""
        found: Floats = (self._rows @ sparse.diags_array(self._variances) @ rows.T).toarray()
        return found

    def _explained(self, odds: Floats) -> Floats:
        """Returns the likeliest weights for these log odds, or for each column of them."""
        weights: Floats = ((self._rows.T @ cho_solve(self._factor, odds)).T * self._variances).T
        return weights


def _noise(seen: Sequence[Observation]) -> Floats:
    """Trials of one pairing share their seeds, and so part of their luck."""
    wins, games, likeness = np.array([each[1:] for each in seen]).T
    figures = np.array([each.case.figure for each in seen])
    rate = (wins + 2) / (games + 4)
    spread = 1 / np.sqrt(rate * (1 - rate))
    shared = np.outer(spread * likeness, spread * likeness) / np.maximum.outer(games, games)
    noise: Floats = shared * np.equal.outer(figures, figures)
    np.fill_diagonal(noise, spread**2 / games)
    return noise
