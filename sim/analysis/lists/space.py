"""A space holds the lists that a search may try, and climbs among them a swap at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.analysis.scores import Integers

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

_UNSOUND, _TOO_MANY_NEW, _SHORT_OF_QUOTA = 1e3, 1e6, 1e9
"""Each fault costs more than any number of the one before it, and than any gain."""
_MOST_FOR_A_COLOR = 0.85
"""A list of one colour may have some mana of none."""
_FEWEST_SOURCES = 3
_SHORTLIST = 12
"""A step weighs so many cards each way, and the best of each class besides."""


@dataclass(frozen=True)
class Guess:
    """A guess values a list by sums over its cards."""

    terms: Floats
    """A row for each card, of what one copy adds to each sum."""
    worth: Callable[[Floats], Floats]
    """A function of the sums, which lie along the last axis."""

    @staticmethod
    def linear(each: Floats) -> "Guess":
        return Guess(each[:, None], lambda sums: sums[..., 0])

    def of(self, counts: Integers) -> float:
        return float(self.worth(counts @ self.terms))


@dataclass(frozen=True)
class Mana:
    """A mana base is sound if its size is in range, and each colour has its share of sources.

    Sources of many colours meet every share, so those of one colour must be in proportion too.
    """

    size: range
    is_source: Flags
    needs: Flags
    gives: Flags
    """These two have a row for each card, and a column for each colour."""

    @cached_property
    def terms(self) -> Floats:
        alone = self.gives & (self.gives.sum(axis=1, keepdims=True) == 1)
        return np.column_stack([self.is_source, self.needs, self.gives, alone]).astype(float)

    def faults(self, sums: Floats) -> Floats:
        """Returns by how many cards the lists with these sums of `terms` fall short."""
        size, (needs, gives, alone) = sums[..., :1], np.split(sums[..., 1:], 3, axis=-1)
        share = needs / np.maximum(needs.sum(axis=-1, keepdims=True), 1)
        wanted = np.floor(np.minimum(share, _MOST_FOR_A_COLOR) * size)
        lacking = np.maximum(np.maximum(wanted, _FEWEST_SOURCES * (needs > 0)) - gives, 0)
        fair = np.maximum(np.ceil(share * alone.sum(axis=-1, keepdims=True)), _FEWEST_SOURCES)
        excess = np.maximum(alone - fair - 1, 0) * needs.any(axis=-1, keepdims=True)
        outside = np.maximum(np.maximum(self.size[0] - size, size - self.size[-1]), 0)
        return np.asarray(outside[..., 0] + (lacking + excess).sum(axis=-1))

    def fault(self, counts: Integers) -> float:
        return float(self.faults(counts @ self.terms))


@dataclass(frozen=True, kw_only=True)
class Space:
    """Unless it says otherwise, an array has an item for each card."""

    own: Integers
    least: Integers
    most: Integers
    names: Integers
    name_limits: Integers
    """The cards that have one number in `names` share the limit at that place."""
    is_free: Flags
    most_new: int
    """A copy beyond `own` is new unless its card is free, and a list may have so many."""
    kinds: Flags
    quotas: Integers
    """A list needs so many of the cards that are marked in each column of `kinds`."""
    mana: Mana
    tolerated: float = 0.0
    """A mana base may have so many faults."""

    def new_copies(self, counts: Integers) -> int:
        return int(np.maximum(counts - self.own, 0)[~self.is_free].sum())

    def resized(self, size: int, dice: np.random.Generator) -> Integers:
        """Returns `own`, with copies dropped or added at random, as near to `size` as can be."""
        counts = self.own.copy()
        while way := int(np.sign(size - counts.sum())):
            open_ = self._can_enter(counts) if way > 0 else counts > self.least
            if not open_.any():
                break
            counts[dice.choice(np.flatnonzero(open_))] += way
        return counts

    def climb(self, start: Integers, guess: Guess, price: float = 0.0) -> Integers:
        """Makes the best swap until none gains. Each new copy must gain `price`."""
        counts = start
        while (step := self.step(counts, guess, price)) and step[1] > 1e-9:
            counts = step[0]
        return counts

    def neighbour(self, counts: Integers, guess: Guess) -> Integers | None:
        """Returns the best list one swap away that has no more faults, even if it is worse."""
        step = self.step(counts, guess)
        return step[0] if step and step[1] > -_UNSOUND / 2 else None

    def step(
        self, counts: Integers, guess: Guess, price: float = 0.0
    ) -> tuple[Integers, float] | None:
        """Returns the list after the best swap, and what that gains less what its faults cost."""
        costs = (counts >= self.own) & ~self.is_free
        refunds = (counts > self.own) & ~self.is_free
        guessed = counts @ guess.terms
        ins = self._shortlist(self._can_enter(counts), guess.worth(guessed + guess.terms), costs)
        outs = self._shortlist(counts > self.least, guess.worth(guessed - guess.terms), refunds)

        def after(terms: NDArray[Any]) -> Floats:
            return np.asarray(counts @ terms - terms[outs, None] + terms[None, ins])

        def value(new: Any, sums: Callable[[NDArray[Any]], Floats]) -> Floats:
            short = np.maximum(self.quotas - sums(self.kinds.astype(float)), 0).sum(axis=-1)
            unsound = np.maximum(self.mana.faults(sums(self.mana.terms)) - self.tolerated, 0)
            faults = _UNSOUND * unsound + _TOO_MANY_NEW * np.maximum(new - self.most_new, 0)
            faults += _SHORT_OF_QUOTA * short
            return np.stack([guess.worth(sums(guess.terms)) - price * new, -faults], axis=-1)

        new = self.new_copies(counts)
        swapped = value(new - refunds[outs, None] + costs[None, ins], after)
        # Worth and faults are subtracted apart, so that a large fault rounds no small gain away.
        gains = (swapped - value(new, lambda terms: counts @ terms)).sum(axis=-1)
        gains[outs[:, None] == ins] = -np.inf
        if not np.isfinite(gains).any():
            return None
        out, in_ = np.unravel_index(gains.argmax(), gains.shape)
        changed = counts.copy()
        changed[outs[out]] -= 1
        changed[ins[in_]] += 1
        return changed, float(gains[out, in_])

    def _can_enter(self, counts: Integers) -> Flags:
        held = np.bincount(self.names, counts, len(self.name_limits))
        return np.asarray((counts < self.most) & (held < self.name_limits)[self.names])

    @cached_property
    def _classes(self) -> Integers:
        """The cards of one class are alike to the quotas and the mana base."""
        traits = np.column_stack([self.kinds, self.mana.terms])
        return np.unique(traits, axis=0, return_inverse=True)[1].ravel()

    def _shortlist(self, allowed: Flags, worths: Floats, changes_new: Flags) -> Integers:
        cards = np.flatnonzero(allowed)
        cards = cards[np.argsort(-worths[cards], kind="stable")]
        firsts = np.unique(2 * self._classes[cards] + changes_new[cards], return_index=True)[1]
        return np.union1d(cards[:_SHORTLIST], cards[firsts])
