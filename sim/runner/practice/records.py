"""These records say what practice is to be done, and what came of it."""

import hashlib
from collections.abc import Iterable, Sequence

import msgspec
from msgspec import UNSET, Struct
from msgspec.structs import replace

from sim.agents import PRACTISED
from sim.analysis.scores import Estimate
from sim.runner.figures.encoding import Main
from sim.runner.spec import Spec, distinct

CEILING = 1_000
"""Two practices differ as two samples of so many games do, by docs/measurements/practice.md."""


class Plan(Struct, frozen=True):
    """A plan is all that decides the outcome of practice, beside the release of Tenbin."""

    duels: tuple[Spec, ...]
    games_a_deck: int
    seed: int = 0

    @staticmethod
    def of(specs: Iterable[Spec], games_a_deck: int, seed: int = 0) -> "Plan":
        """Plans every table of these specifications, once each, from an ordinary deal."""
        duels = (
            replace(
                spec.seating_only(seating.decks),
                agents=(PRACTISED, PRACTISED),
                shares=(),
                given=UNSET,
                followed=UNSET,
                weights=UNSET,
            )
            for spec in specs
            for seating in spec.seatings()
        )
        return Plan(tuple({duel.encode(): duel for duel in duels}.values()), games_a_deck, seed)

    def decks(self) -> list[str]:
        """Names the decks. The versions of a deck in a comparison or a sweep count as one."""
        return list(dict.fromkeys(name for duel in self.duels for name in names_in(duel)))

    def key(self) -> str:
        return hashlib.sha256(msgspec.json.encode(self, order="deterministic")).hexdigest()[:20]


class DeckGain(Struct):
    name: str
    games: int
    gain: Main
    """The deck's win rate when practised, less the heuristic's, both against the heuristic."""


class Practice(Struct):
    games: int
    """They are 0 if practice was given up, since its games did not finish."""
    kept: bool
    """Whether the decks gained on the whole. If not, the study is played without practice."""
    decks: Sequence[DeckGain]
    ceiling: int | None = None
    """The most games that a point played with the practice can be worth."""


class Outcome(Struct, frozen=True):
    """An outcome is what the cache and a result folder keep."""

    games: int
    gains: dict[str, Estimate]
    weights: bytes
    """They are empty if they were not worth keeping."""

    def described(self) -> Practice:
        decks = [DeckGain(name, gain.games, gain) for name, gain in self.gains.items()]
        return Practice(self.games, bool(self.weights), decks, CEILING if self.weights else None)


def names_in(duel: Spec) -> list[str]:
    return distinct(deck.name for deck in duel.decks)
