"""Screening plays many lists briefly, and fits a model that says which to try next."""

from collections import Counter
from collections.abc import Iterable
from math import isqrt

import numpy as np
from threadpoolctl import threadpool_limits

from sim.agents.learning.traits import traits_of
from sim.analysis.lists.model import Cards, Model, Trial
from sim.analysis.lists.space import Floats, Guess, Space
from sim.analysis.scores import Integers
from sim.runner.spec import Spec
from sim.studies.build.aims import Aim
from sim.studies.build.bench import Bench
from sim.studies.shared.search.play import Search

_WIDE_ROUNDS, _NEAR_ROUNDS = (0.26, 0.19, 0.15), (0.14, 0.13, 0.13)
"""Each round has this share of the screening's games. A near round tries only possible answers."""
_MOST_LISTS = 300
_LONGER_WHEN_NEAR = 2.5
_DRAWS_A_FINALIST = 4


class Screening:
    def __init__(self, bench: Bench, aim: Aim, seed: int) -> None:
        self._bench, self._aim = bench, aim
        self._dice = np.random.default_rng(seed)
        self._cards = _known_beforehand(bench)
        self._trials: list[Trial] = []
        self._fit()

    def conduct(self, search: Search, table: Spec, games: int) -> None:
        wide = self._bench.wide_space()
        for number, share in enumerate([*_WIDE_ROUNDS, *_NEAR_ROUNDS], 1):
            spent, is_wide = min(int(share * games), search.left), number <= len(_WIDE_ROUNDS)
            count = min(int(isqrt(spent) / (1.2 if is_wide else _LONGER_WHEN_NEAR)), _MOST_LISTS)
            with threadpool_limits(1):  # threads only slow such small matrices down
                if self._trials:
                    space = wide if is_wide else self._bench.space
                    lists = _distinct(self._best_in(space, self._guess(1)) for _ in range(count))
                else:
                    lists = self._dealt(wide, count)
            if lists:
                self._try(search, table, lists, spent // len(lists), number)

    def finalists(self, count: int) -> list[Integers]:
        """Returns legal lists other than the draft, the most promising first."""
        bench, likeliest, price = self._bench, self.likeliest, self._aim.price
        with threadpool_limits(1):
            guesses = [likeliest, *(self._guess(0.7) for _ in range(_DRAWS_A_FINALIST * count))]
            found = _distinct(self._best_in(bench.space, each, price) for each in guesses)
        found.sort(key=lambda each: price * bench.space.new_copies(each) - likeliest.of(each))
        return [counts for counts in found if not bench.problems(counts)][:count]

    def _guess(self, doubt: float) -> Guess:
        """Returns a plausible worth of every list, or with no `doubt` the likeliest."""
        cards, effects = self._cards, [model.draw(self._dice, doubt) for model in self._models]
        terms = np.column_stack([*(each.copies for each in effects), cards.totals])
        levels = np.array([each.level for each in effects])
        bends, centre = np.column_stack([each.bends for each in effects]), cards.centre @ terms

        def worth(sums: Floats) -> Floats:
            moved = sums - centre
            linear, totals = moved[..., : len(levels)], moved[..., len(levels) :]
            return self._aim.worth(levels + linear + totals**2 @ bends)

        return Guess(terms, worth)

    def _best_in(self, space: Space, guess: Guess, price: float = 0.0) -> Integers | None:
        draft = self._bench.draft
        best = space.climb(draft, guess, price)
        return space.neighbour(draft, guess) if np.array_equal(best, draft) else best

    def _dealt(self, space: Space, count: int) -> list[Integers]:
        """Returns random lists, among which each card comes in or goes out about as often."""
        draft, lists = self._bench.draft, list[Integers | None]()
        moved = np.zeros(len(draft))
        for _ in range(count):
            counts = self._best_in(space, Guess.linear(self._dice.random(len(draft)) - moved / 2))
            lists.append(counts)
            moved += 0 if counts is None else np.sign(counts - draft)
        return _distinct(lists)

    def _try(
        self, search: Search, table: Spec, lists: list[Integers], games: int, number: int
    ) -> None:
        specs = [self._bench.seated(table, counts) for counts in lists]
        names = [f"trial {len(self._trials) + i}" for i in range(1, len(lists) + 1)]
        arms = [
            search.arm(name, spec, stream=number) for name, spec in zip(names, specs, strict=True)
        ]
        if played := search.play(arms, games - games % 2):
            for counts, arm in zip(lists, arms, strict=True):
                scores = [arm.scores(metric)[:played] for metric in self._aim.metrics]
                means, variances = np.array([(each.mean, each.variance) for each in scores]).T
                self._trials.append(Trial(counts, played, number, means, variances))
            self._fit()

    def _fit(self) -> None:
        with threadpool_limits(1):
            metrics = range(len(self._aim.metrics))
            self._models = [Model(self._cards, self._trials, metric) for metric in metrics]
            self.likeliest = self._guess(0)


def _distinct(lists: Iterable[Integers | None]) -> list[Integers]:
    return list({each.tobytes(): each for each in lists if each is not None}.values())


def _known_beforehand(bench: Bench) -> Cards:
    """A card's traits are its numbers and the words of its abilities, which count for less."""
    profiles = bench.profiles
    worded = [traits_of(bench.stock.definition(card)) for card in bench.ids]
    shared = Counter(trait for traits in worded for trait in traits)
    words = sorted(trait for trait, cards in shared.items() if cards > 1)
    by_word = np.array([[trait in traits for trait in words] for traits in map(set, worded)])
    by_word = by_word / np.sqrt(max(by_word.sum(axis=1).mean(), 1))
    kinds = sorted({each.kind for each in profiles})
    by_kind = np.array([[each.kind == kind for kind in kinds] for each in profiles])
    costs = np.array([min(each.cost, 10) / 3 for each in profiles])
    mana = bench.space.mana
    colors = [mana.needs, mana.gives, mana.gives.sum(axis=1) > 1]
    plain = np.column_stack([by_kind, costs, bench.own > 0, *colors])
    totals = np.column_stack([by_kind, costs / 2])
    return Cards(np.hstack([by_word, plain / 2]), totals, bench.draft)
