"""A study's coach has its decks practise when a player first needs that, and only once."""

from collections.abc import Sequence
from contextlib import closing, suppress
from functools import cache
from importlib.metadata import version
from math import inf

import msgspec
from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from sim.agents import needs_practice
from sim.cache import DiskCache, source_of
from sim.engine.errors import InputError
from sim.engine.game import Learning
from sim.messages import _
from sim.registry import load_game
from sim.runner.agents import shelf
from sim.runner.notices import Notices
from sim.runner.practice.records import CEILING, Outcome, Plan, Practice
from sim.runner.spec import Spec
from sim.runner.store.folder import Folder
from sim.runner.workers.pool import Workers
from sim.runner.workers.progress import ProgressBar

_FOLDER = "practice"


class Coach:
    def __init__(
        self, workers: Workers, folder: Folder | None, notices: Notices, games: int | None
    ) -> None:
        """`games` is the practice of each deck, or None for the game's own number."""
        self._workers, self._folder, self._notices = workers, folder, notices
        self._specs: Sequence[Spec] = ()
        self._games = games
        self._seed = 0
        self._outcome: Outcome | None = None
        self._digest: str | UnsetType = UNSET

    def plan(self, specs: Sequence[Spec], seed: int = 0) -> None:
        """Says what is to be practised. All the points that are made from here on share it."""
        self._specs, self._seed = specs, seed
        self._outcome, self._digest = None, UNSET

    def prepared(self, spec: Spec) -> Spec:
        """Returns the specification with the weights that its players need."""
        learning, games = load_game(spec.game).learning, self.games_a_deck(spec)
        if learning is None or not games:
            return replace(spec, weights=UNSET)
        if self._outcome is None:
            self._outcome = self._outcome_of(Plan.of(self._specs, games, self._seed), learning)
            if self._outcome.weights:
                self._digest = shelf.put(self._outcome.weights)
        return replace(spec, weights=self._digest)

    def games_a_deck(self, spec: Spec) -> int:
        """Returns the practice that the specification's players need, which may be none."""
        learning = load_game(spec.game).learning
        if learning is None or not any(map(needs_practice, spec.agents)):
            return 0
        return learning.practice if self._games is None else self._games

    def ceiling(self, spec: Spec) -> float:
        """Returns the most games that a prepared specification's games can be worth."""
        return inf if spec.weights is UNSET else CEILING

    def report(self) -> Practice | None:
        """Says what the decks gained, if they have practised."""
        return self._outcome.described() if self._outcome else None

    def _outcome_of(self, plan: Plan, learning: Learning) -> Outcome:
        key, folder = plan.key(), self._folder
        name = f"{_FOLDER}/{key}.json"
        if folder:
            with suppress(InputError):  # a file that is missing or damaged is made again
                return folder.read(name, Outcome)
        outcome = self._cached(key, plan, learning)
        if folder:
            folder.write_json(name, outcome)
        return outcome

    def _cached(self, key: str, plan: Plan, learning: Learning) -> Outcome:
        outcomes = _cache_for(learning)
        if known := outcomes.get(key):
            return msgspec.json.decode(known, type=Outcome)
        from sim.runner.practice.rounds import practise

        label = self._notices.translate(_("Practising these decks, once (--practice 0 skips it)"))
        with closing(ProgressBar(self._notices.quiet, label)) as progress:
            outcome = practise(plan, learning, self._workers, progress)
        outcomes.put(key, msgspec.json.encode(outcome).decode())
        return outcome


@cache
def _cache_for(learning: Learning) -> DiskCache:
    libraries = " ".join(map(version, ("numpy", "scipy"))).encode()
    source = source_of([Coach, learning.senses])
    return DiskCache("practice", [libraries, learning.weights.read_bytes(), *source])


def shelve_stored_weights(folder: Folder, digest: str) -> None:
    """Puts a result's practised weights on the shelf, so that its games can be replayed."""
    for path in folder.path.glob(f"{_FOLDER}/[0-9a-f]*.json"):
        if shelf.put(folder.read(f"{_FOLDER}/{path.name}", Outcome).weights) == digest:
            return
    raise InputError(
        _(
            "{path} lacks what the players learned in practice. Repeat the command that wrote the "
            "folder, which practises again.",
            path=folder.path / _FOLDER,
        )
    )
