"""The user's own agents play the last games of a build, after practice with the lists in them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import isqrt

from sim.analysis.lists.space import Guess
from sim.analysis.scores import Estimate, Integers
from sim.runner.spec import Spec
from sim.studies.build.aims import Aim
from sim.studies.build.bench import Bench
from sim.studies.build.listing import listing
from sim.studies.build.result import Rates, Result, Swap
from sim.studies.build.screening import Screening
from sim.studies.build.swaps import Step, steps_between, without_swaps
from sim.studies.shared.arms import BASE, Arm
from sim.studies.shared.metrics import WIN_RATE
from sim.studies.shared.search.play import Search
from sim.studies.shared.session import Session

_MOST_FINALISTS = 16
_AS_ASKED, _FIRST_OF_TWO = 0.08, 0.55
"""These measurements have such a share of the fresh games that are left."""


@dataclass(frozen=True)
class Final:
    session: Session
    search: Search
    bench: Bench
    aim: Aim
    table: Spec
    as_asked: Spec | None
    """The user's own table, if it had to be evened."""

    def race(self, screening: Screening) -> Integers:
        search = self.search
        finalists = screening.finalists(min(max(isqrt(search.left) // 10, 2), _MOST_FINALISTS))
        if len(finalists) < 2 or search.left < len(finalists):
            return next(iter(finalists), self.bench.draft)
        specs = self._practised(finalists)
        arms = [search.arm(f"finalist {number}", spec) for number, spec in enumerate(specs, 1)]
        entrants = [[arm] for arm in arms]
        standings = search.race(entrants, lambda i, n: self.aim.merit(arms[i], n), search.left)
        return finalists[standings.ranking[0]]

    def confirm(self, found: Integers, guess: Guess) -> Result:
        bench, aim = self.bench, self.aim
        unswapped = without_swaps(bench, found, guess)
        steps = steps_between(bench, unswapped, found, guess)
        # The draft gets as much practice as the answer, so that the headline leans to neither.
        self._practised([bench.draft, unswapped, found])
        if bench.task == "swap":
            as_asked = self._rates_as_asked(found)
            pair = self._pair(self.table, found, _FIRST_OF_TWO if steps[1:] else 1)
            ladder = self._ladder(unswapped, steps, 1) if steps[1:] else pair
            keeps_swaps = aim.is_better(*pair)
        else:
            ladder = self._ladder(unswapped, steps, _FIRST_OF_TWO) if steps else []
            keeps_swaps = bool(steps) and aim.is_better(ladder[0], ladder[-1])
            found = found if keeps_swaps else unswapped
            as_asked = self._rates_as_asked(found)
            pair = self._pair(self.table, found, 1)
        swaps = [self._swap(*each) for each in zip(steps, pairwise(ladder), strict=False)]
        catalog, answer = self.session.builder.catalog, found if keeps_swaps else unswapped
        targets = [target.measured(pair[keeps_swaps]) for target in aim.targets]
        return Result(
            side=self.table.sides()[0],
            difference=_gain(*pair),
            pairs=len(pair[0].games),
            rates=_rates(pair),
            recommended=aim.is_better(*pair),
            swaps=swaps if keeps_swaps else [],
            rejected=[] if keeps_swaps else swaps,
            listing=listing(bench, catalog, unswapped, answer),
            as_asked=as_asked,
            targets=targets,
            targets_before=[target.measured(pair[0]) for target in aim.targets],
            reached=all(each.met for each in targets) if targets else None,
            effort=self.search.effort(pair[1]),
            common=self.search.common(pair),
        )

    def _practised(self, lists: Sequence[Integers]) -> list[Spec]:
        specs = [self.bench.seated(self.table, counts) for counts in lists]
        self.session.runner.coach.plan(specs)
        return specs

    def _pair(self, table: Spec, found: Integers, share: float, suffix: str = "") -> list[Arm]:
        lists = {BASE: self.bench.draft, "built": found}
        specs = {name + suffix: self.bench.seated(table, counts) for name, counts in lists.items()}
        return self.search.confirm(specs, share)

    def _rates_as_asked(self, found: Integers) -> Rates | None:
        if self.as_asked is None:
            return None
        return _rates(self._pair(self.as_asked, found, _AS_ASKED, " as asked"))

    def _ladder(self, start: Integers, steps: Sequence[Step], share: float) -> list[Arm]:
        """Measures the list before the steps, and after each."""
        lists = accumulate(steps, lambda counts, step: step.made(counts), initial=start)
        specs = {f"step {n}": self.bench.seated(self.table, each) for n, each in enumerate(lists)}
        return self.search.confirm(specs, share)

    def _swap(self, step: Step, arms: tuple[Arm, Arm]) -> Swap:
        out, in_ = (self.bench.stock.cards[self.bench.ids[card]] for card in (step.out, step.in_))
        return Swap(out.id, out.name, in_.id, in_.name, step.copies, _gain(*arms))


def _gain(before: Arm, after: Arm) -> Estimate:
    return (after.scores(WIN_RATE) - before.scores(WIN_RATE)).estimate()


def _rates(pair: Sequence[Arm]) -> Rates:
    return Rates(*(arm.scores(WIN_RATE).estimate() for arm in pair))
