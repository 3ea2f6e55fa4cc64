"""A format is some decks that all play each other, under any patch."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from sim.engine.errors import InputError
from sim.runner.spec import Spec, card_ids, coverage, distinct
from sim.runner.spec.builder import SpecBuilder
from sim.studies.balance.changes import Change, Patch, settings_of
from sim.studies.balance.goals import pairings_of
from sim.studies.matchups.play import seated
from sim.studies.shared.values import point_name


class Format:
    def __init__(self, builder: SpecBuilder, spec: Spec, changes: Sequence[Change]) -> None:
        self.spec, self.changes = spec, changes
        self.names = distinct(deck.name for deck in spec.decks)
        self.pairings = pairings_of(len(self.names))
        # What a trial's builder would warn of is nothing that the user asked for.
        self._builder = builder.silent()
        self._faults = [set(builder.problems(spec, deck)) for deck in spec.positions()]
        self._patched: dict[Patch, Spec | None] = {(): spec}

    def settings(self, patch: Patch) -> dict[str, Any]:
        return settings_of(self.changes[change] for change in patch)

    def allows(self, patch: Patch) -> bool:
        """Whether its cards make sense, and its decks break no rule that they kept before."""
        if patch not in self._patched:
            self._patched[patch] = self._checked(patch)
        return self._patched[patch] is not None

    def patched(self, patch: Patch) -> Spec:
        spec = self._patched[patch] if self.allows(patch) else None
        assert spec is not None
        return spec

    def touched(self, patch: Patch) -> list[int]:
        """Returns the positions of the pairings that the patch changes."""
        return [place for place in range(len(self.pairings)) if self.seen_in(patch, place)]

    def seen_in(self, patch: Patch, place: int) -> Patch:
        """Returns the part of a patch that matters in one pairing."""
        return tuple(c for c in patch if self.changes[c].touches(self.pairings[place]))

    def label(self, patch: Patch, place: int) -> str:
        pairing = " vs ".join(self.names[deck] for deck in self.pairings[place])
        return f"{pairing} with {point_name(self.settings(patch))}" if patch else pairing

    def duels(self, patch: Patch) -> list[Spec]:
        """Returns each pairing just as `matchups` has it, so that both practise alike."""
        return [seated(self.patched(patch), pairing) for pairing in self.pairings]

    def duel(self, patch: Patch, place: int) -> Spec:
        """Returns one pairing with only its own cards, which is quicker to set up."""
        spec = seated(self.patched(patch), self.pairings[place])
        held = card_ids([*spec.decks, *map(coverage.as_played, spec.decks)])
        held += _models(spec)
        cards = coverage.reachable(self._builder.game, held, spec.cards)
        return replace(spec, cards={card: spec.cards[card] for card in cards})

    def _checked(self, patch: Patch) -> Spec | None:
        try:
            spec = self._builder.change(self.spec, self.settings(patch).items(), check=False)
        except InputError:
            return None
        faults = (set(self._builder.problems(spec, deck)) for deck in spec.positions())
        return spec if all(map(set.issubset, faults, self._faults)) else None


def _models(spec: Spec) -> Iterable[str]:
    stand_ins = [each for deck in spec.decks for each in deck.stand_ins_by_card().values()]
    return [card for each in stand_ins for card in (each.card, each.model, each.id)]
