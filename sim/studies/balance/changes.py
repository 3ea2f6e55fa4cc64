"""A change is one line of the patch notes, and a patch is a few changes that fit together."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import Any

from msgspec.structs import replace

from sim.runner.spec import Spec
from sim.runner.spec.addresses import split_address
from sim.runner.spec.builder import SpecBuilder
from sim.runner.spec.slots import with_copies
from sim.studies.balance.dials import MOST_STEPS, Dial

Patch = tuple[int, ...]
"""A patch holds the positions of its changes in the list of all changes, in rising order."""


@dataclass(frozen=True, eq=False)
class Change:
    turns: tuple[tuple[Dial, Any], ...]
    """Each is a dial and its new value. Copies leave one card of a list and go to another."""
    steps: float
    """This is how far the first dial moves. It is negative for a lower value."""

    @property
    def dial(self) -> Dial:
        return self.turns[0][0]

    @cached_property
    def decks(self) -> tuple[int, ...]:
        """The positions of the decks that it changes. A rule has none, and changes every game."""
        return tuple(deck for deck, copies in enumerate(self.dial.copies) if copies)

    def touches(self, decks: Iterable[int]) -> bool:
        return not self.decks or any(deck in self.decks for deck in decks)

    @property
    def bother(self) -> float:
        """How unwelcome it is to a designer, where one step in one card's number is 1."""
        surcharge = 0 if self.dial.family == "cards" else 0.7
        return len(self.turns) + surcharge + 0.15 * (abs(self.steps) - 1)


def settings_of(changes: Iterable[Change]) -> dict[str, Any]:
    """Returns the knobs in the order in which a patch file gives them back."""
    turns = [(dial.address, value) for change in changes for dial, value in change.turns]
    return dict(sorted(turns, key=lambda turn: split_address(turn[0])))


def list_changes(builder: SpecBuilder, spec: Spec, dials: Sequence[Dial]) -> list[Change]:
    changes = [change for d in dials if d.family != "decks" for change in _turns_of(d)]
    for position in range(len(spec.decks)):
        listed = [dial for dial in dials if dial.family == "decks" and dial.copies[position]]
        changes += _moves_of_copies(builder, spec, position, listed)
    return changes


def _turns_of(dial: Dial) -> Iterator[Change]:
    lower = [value for value in reversed(dial.values) if value < dial.value]
    higher = [value for value in dial.values if value > dial.value]
    for sign, values in ((-1, lower), (1, higher)):
        # The values of a long range that the user gave are fractions of a step apart.
        size = min(1, MOST_STEPS / max(len(values), 1))
        for rank, value in enumerate(values, 1):
            yield Change(((dial, value),), sign * rank * size)


def _moves_of_copies(
    builder: SpecBuilder, spec: Spec, position: int, dials: Sequence[Dial]
) -> Iterator[Change]:
    """A list keeps its size, and breaks no rule that it kept before."""
    deck, faults = spec.decks[position], set(builder.problems(spec, position))
    for leaving, coming in permutations(dials, 2):
        for fewer in reversed([count for count in leaving.values if count < leaving.value]):
            more = coming.value + leaving.value - fewer
            if more not in coming.values:
                continue
            cards = with_copies(deck.cards, leaving.card or "", fewer)
            cards = with_copies(cards, coming.card or "", more)
            moved = spec.with_deck(position, replace(deck, cards=cards))
            if coming.card not in spec.cards:
                moved = builder.complete(moved, spec)
            if set(builder.problems(moved, position)) <= faults:
                yield Change(((leaving, fewer), (coming, more)), fewer - leaving.value)
