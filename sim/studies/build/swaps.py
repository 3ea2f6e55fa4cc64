"""These functions tell the way from one list to another as swaps, the most promising first."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from sim.analysis.lists.space import Guess
from sim.analysis.scores import Integers
from sim.studies.build.bench import Bench


class Step(NamedTuple):
    """So many copies of one card leave, and as many of another come in."""

    out: int
    in_: int
    copies: int

    def made(self, counts: Integers) -> Integers:
        changed = counts.copy()
        changed[[self.out, self.in_]] += (-self.copies, self.copies)
        return changed


def without_swaps(bench: Bench, found: Integers, guess: Guess) -> Integers:
    """Returns the best list near `found` that brings in no more cards than the draft had to."""
    if bench.task == "swap":
        return bench.draft
    space, counts = replace(bench.space, most_new=bench.space.new_copies(bench.draft)), found
    for _swap in range(space.new_copies(found) - space.most_new):
        counts = step[0] if (step := space.step(counts, guess)) else counts
    is_possible = space.new_copies(counts) <= space.most_new and not bench.problems(counts)
    return counts if is_possible else bench.draft


def steps_between(bench: Bench, start: Integers, end: Integers, guess: Guess) -> list[Step]:
    """Pairs the cards that leave with those that come, mana with mana where it can."""
    is_source, moved = bench.space.mana.is_source, end - start
    # Cards that move by as many copies as each other meet, which makes for few rows.
    cards = sorted(range(len(moved)), key=lambda card: (is_source[card], -abs(moved[card])))
    outs, ins = ([card for card in cards for _ in range(way * moved[card])] for way in (-1, 1))
    steps = [Step(*pair, copies) for pair, copies in Counter(zip(outs, ins, strict=True)).items()]
    return sorted(steps, key=lambda step: -guess.of(step.made(start)))
