"""Practice is rounds of lessons, and then an examination on games that had no part in them."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle, islice
from math import ceil

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from sim.agents import HEURISTIC, PRACTISED
from sim.agents.learning.layout import names_in_play
from sim.agents.learning.optimiser import PRACTICE_PACE, Optimiser
from sim.agents.learning.players import general_weights
from sim.agents.learning.weights import Weights
from sim.analysis.scores import Estimate, Scores
from sim.engine.game import Learning
from sim.engine.streams import subkey
from sim.engine.terms import NOBODY
from sim.messages import _
from sim.runner.agents import shelf
from sim.runner.practice.records import Outcome, Plan, names_in
from sim.runner.spec import Spec
from sim.runner.store import parts
from sim.runner.workers.jobs import Job, release, simulation_of
from sim.runner.workers.lessons import Lesson
from sim.runner.workers.pool import Workers
from sim.runner.workers.progress import ProgressBar
from sim.runner.workers.unfinished import EndlessError

_GAMES_A_LESSON = 50
_LESSONS_A_ROUND = range(2, 9)
"""A round has a lesson for each deck, within this range, however many workers there are."""
_EXAMINED_SHARE = 0.2
"""The games on which a deck's gain is measured, as a share of those that it practises."""
_LEARNING, _EXAMINING = 1 << 40, 2 << 40  # far from the index of any game of a study

Winners = NDArray[np.int64]


def practise(plan: Plan, learning: Learning, workers: Workers, progress: ProgressBar) -> Outcome:
    """Plays a plan's games. The outcome does not depend on the workers."""
    decks, duels = len(plan.decks()), len(plan.duels)
    lessons = min(max(decks, _LESSONS_A_ROUND[0]), _LESSONS_A_ROUND[-1])
    rounds = ceil(max(plan.games_a_deck * decks / _GAMES_A_LESSON, duels) / lessons)
    games = rounds * lessons * _GAMES_A_LESSON
    examination = _Examination(plan, workers, progress)
    progress.expect(games + 3 * duels * len(examination.games))
    workers.prepare(examination.job(plan.duels[0], range(1)), 2 * games)
    try:
        before = examination.winners((HEURISTIC, HEURISTIC))  # first, to find endless games soon
        general = general_weights(learning)
        weights = _learn(plan, general, rounds, lessons, workers, progress).encode()
        gains = examination.gains(before, shelf.put(weights))
    except EndlessError:  # the study's own games may end, and it says why if they do not
        return Outcome(0, {}, b"")
    return Outcome(games, gains, weights if is_better(gains) else b"")


def is_better(gains: dict[str, Estimate]) -> bool:
    """Judges the decks together: to keep only each lucky deck's weights would flatter them."""
    return sum(gain.value for gain in gains.values()) > 0


def _learn(
    plan: Plan, general: Weights, rounds: int, lessons: int, workers: Workers, progress: ProgressBar
) -> Weights:
    duels = [duel.encode() for duel in plan.duels]
    cards = (
        definition
        for duel in duels
        for definition in simulation_of(duel).tables[0].state.definitions.values()
    )
    optimiser = Optimiser(general.of(names_in_play(general, cards)), PRACTICE_PACE, rounds)
    seed, timetable = subkey(plan.seed, _LEARNING), enumerate(cycle(duels))
    for _round in range(rounds):
        weights = optimiser.weights()
        taught = (
            (n, Lesson(duel, weights, seed, range(n * _GAMES_A_LESSON, (n + 1) * _GAMES_A_LESSON)))
            for n, duel in islice(timetable, lessons)
        )
        found = dict(workers.play(taught))
        optimiser.step([found[n] for n in sorted(found)])
        progress.advance(lessons * _GAMES_A_LESSON)
    return optimiser.weights()


class _Examination:
    """Each duel is played on the same seeds by the heuristic, and with each side practised."""

    def __init__(self, plan: Plan, workers: Workers, progress: ProgressBar) -> None:
        self._duels, self._workers, self._progress = plan.duels, workers, progress
        self._seed = subkey(plan.seed, _EXAMINING)
        seats = plan.games_a_deck * _EXAMINED_SHARE * len(plan.decks())
        self.games = range(2 * ceil(seats / (4 * len(plan.duels))))

    def job(self, duel: Spec, games: range, number: int = 0) -> Job:
        return Job(
            point=str(_("Practice")),
            spec=duel.encode(),
            seed=subkey(self._seed, number),
            start=games.start,
            stop=games.stop,
            release=release(duel.game),
            send_rows=True,
            weights=shelf.encoded(duel.weights),
        )

    def winners(self, agents: tuple[str, str], **changes: str) -> Winners:
        """Returns the winning side of each game, by duel."""
        winners = np.full((len(self._duels), len(self.games)), NOBODY)

        def jobs() -> Iterator[tuple[int, Job]]:
            for number, duel in enumerate(self._duels):
                seated = replace(duel, agents=agents, **changes)
                for games in parts.cut(self.games):
                    yield number, self.job(seated, games, number)

        for number, part in self._workers.play(jobs()):
            assert part.rows is not None
            winners[number, part.rows.games["game"]] = part.rows.games["winner"]
            self._progress.advance(len(part.rows.games))
        return winners

    def gains(self, before: Winners, digest: str) -> dict[str, Estimate]:
        pairs: dict[str, list[Winners]] = defaultdict(list)
        for side, agents in enumerate([(PRACTISED, HEURISTIC), (HEURISTIC, PRACTISED)]):
            after = self.winners(agents, weights=digest)
            for number, duel in enumerate(self._duels):
                pairs[names_in(duel)[side]].append(
                    np.stack([before[number], after[number]]) == side
                )
        wins = {name: np.hstack(each) for name, each in pairs.items()}
        return {
            name: (Scores.of_rate(after) - Scores.of_rate(before)).estimate()
            for name, (before, after) in wins.items()
        }
