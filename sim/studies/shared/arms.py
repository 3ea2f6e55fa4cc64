"""An arm is a point that keeps each game's outcome, which paired figures need."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from math import inf, isinf

import numpy as np

from sim.analysis.intervals import ALPHA
from sim.analysis.scores import Scores
from sim.engine.errors import InputError
from sim.messages import _
from sim.registry import load_game
from sim.runner.game_runner import GameRunner
from sim.runner.limits import whole_number
from sim.runner.precision import FIRST_LOOK, check_precision, next_look
from sim.runner.spec import Spec
from sim.runner.store.rows import Records, Rows
from sim.studies.shared.metrics import COMEBACKS, Metric, metric_of
from sim.studies.shared.options import MetricOptions, StudyOptions
from sim.studies.shared.scorebook import Scorebook

MAX_GAMES_AN_ARM = 10_000_000
MAX_GAMES_A_STUDY = 200_000_000
DEFAULT_GAMES = 4_000
"""A study that has many points plays so many at each."""

BASE = "base"
FRESH = " (fresh seeds)"
"""This ends the name of a point that confirms a choice, on games that had no part in it."""

Watched = Callable[[], Iterable[Scores]]
_OUTCOME = np.dtype("i2,i1,i1,i1,i2,i4")
_OUTCOME.names = ("table", "first", "status", "winner", "turns", "decisions")


class Arm:
    unit = _("games")

    def __init__(
        self, runner: GameRunner, name: str, spec: Spec, stream: int = 0, cards: bool = False
    ) -> None:
        self.name = name
        self.spec = spec
        self.point = runner.point(name, spec, stream, cards)
        self.games: Records = np.empty(0, _OUTCOME)
        self.scorebook = Scorebook(load_game(spec.game))

    def scores(self, metric: Metric, side: int = 0) -> Scores:
        """Only a win rate depends on the `side`."""
        if metric is COMEBACKS:
            scores = self.scorebook.comebacks(self.games, self.point.total.win_chance)
        elif metric.declared:
            scores = self.scorebook.scores(self.games, metric.declared)
        else:
            scores = metric.scores(self.games, self.spec, side)
        return self.allowing_for_practice(scores)

    def allowing_for_practice(self, scores: Scores) -> Scores:
        return replace(scores, ceiling=self.point.total.ceiling)

    def needs(self, games: int) -> list[tuple["Arm", int]]:
        """The arms that must play, and how many games each, for this one to have `games` scores."""
        return [(self, games)]

    def settle(self) -> None:
        """This is called once all that the arm needs has been played."""

    def plays_like(self, other: "Arm") -> bool:
        """Whether each game that both played had the same result, length and count of choices."""
        shared = min(len(self.games), len(other.games))
        return np.array_equal(self.games[:shared], other.games[:shared])


def pooled(arms: Sequence[Arm]) -> Arm:
    """Returns one table's games under several practices as one arm, to be read and not played."""
    whole = copy(arms[0])
    whole.games = np.concatenate([arm.games for arm in arms])
    total = sum((arm.point.total for arm in arms[1:]), whole.point.total)
    whole.point = replace(whole.point, total=replace(total, ceiling=total.ceiling * len(arms)))
    return whole


def play_arms(runner: GameRunner, arms: Sequence[Arm], games: int) -> None:
    """Bring each arm up to `games` games, all in one parallel call."""
    play_counts(runner, dict.fromkeys(arms, games))


def play_counts(runner: GameRunner, arms: Mapping[Arm, int]) -> None:
    """Bring each arm up to its own count, all in one parallel call."""
    needs = (need for arm, games in arms.items() for need in arm.needs(games))
    short = [(each, n) for each, n in needs if len(each.games) < n]
    requests = [(arm.point, range(len(arm.games), count)) for arm, count in short]
    total = sum(p.total.games for p in runner.points.values()) + sum(len(r[1]) for r in requests)
    if total > MAX_GAMES_A_STUDY:
        raise InputError(
            _(
                "This study needs {total:,} games, and the limit is {limit:,}. "
                "Ask for fewer games or fewer points.",
                total=total,
                limit=MAX_GAMES_A_STUDY,
            )
        )
    for arm, count in short:
        arm.games = np.concatenate([arm.games, np.empty(count - len(arm.games), _OUTCOME)])
        arm.scorebook.extend(count)

    def keep(request: int, rows: Rows) -> None:
        start = rows.games["game"][0]
        outcomes = rows.games[list(_OUTCOME.names or ())]
        short[request][0].games[start : start + len(outcomes)] = outcomes
        short[request][0].scorebook.keep(rows)

    runner.play(requests, keep)
    for arm in arms:
        arm.settle()


@dataclass(frozen=True)
class Budget:
    """A budget allows `games` games, or fewer once the intervals are as narrow as `precision`."""

    games: int
    precision: float | None = None

    @staticmethod
    def of(
        options: StudyOptions, default: int = DEFAULT_GAMES, limit: int = MAX_GAMES_AN_ARM
    ) -> "Budget":
        if options.games is not None:
            default = limit = whole_number("--games", options.games, 1, limit)
        if options.precision is None:
            return Budget(default)
        if isinstance(options, MetricOptions):
            metric = metric_of(load_game(options.game), options.metric)
            if metric.declared and not metric.is_rate:  # five HP either way is a fine precision
                return Budget(limit, metric.below(inf, "--precision", options.precision))
        return Budget(limit, check_precision(options.precision))

    def spend(
        self, runner: GameRunner, arms: Sequence[Arm], watched: Watched, alpha: float = ALPHA
    ) -> None:
        """Play every arm alike. `precision` applies to the widest interval of `watched`."""

        def width() -> float:
            # More games cannot take away the doubt that unfinished ones, or practice, leave.
            return max(scores.as_counted().estimate(alpha).ci.half_width for scores in watched())

        for games in self.looks(runner, width, arms[0].unit):
            play_arms(runner, arms, games)

    def looks(
        self, runner: GameRunner, width: Callable[[], float], unit: str = Arm.unit
    ) -> Iterator[int]:
        """Yield each count to play up to, until `width` is narrow enough or the games run out."""
        games = self.games if self.precision is None else min(FIRST_LOOK, self.games)
        yield games
        if self.precision and any(p.total.ceiling < inf for p in runner.points.values()):
            runner.notices.add(
                _(
                    "--precision limits the luck of the games alone. The intervals are wider, "
                    "since they also allow for practice. Those of --agent heuristic need not."
                )
            )
        while self.precision is not None and (reached := width()) > self.precision:
            if isinf(reached) and games >= min(self.games, DEFAULT_GAMES):
                shortfall = _(
                    "Too few of {count:,} {unit} count towards the metric to reach --precision.",
                    count=games,
                    unit=unit,
                )
                return runner.notices.add(shortfall)
            if games == self.games:
                shortfall = _(
                    "{count:,} {unit} give ±{width:.4f}, short of --precision {precision:g}. "
                    "Raise --games, or leave it out.",
                    count=games,
                    unit=unit,
                    width=reached,
                    precision=self.precision,
                )
                return runner.notices.add(shortfall)
            games = min(next_look(games, reached, self.precision), self.games)
            yield games
