"""The points of a study with the outcome of each game, which paired figures need."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from sim.analysis.intervals import ALPHA
from sim.analysis.scores import Scores
from sim.engine.errors import InputError
from sim.messages import Message, _
from sim.runner.lab import Lab
from sim.runner.limits import whole_number
from sim.runner.precision import FIRST_LOOK, check_precision, next_look
from sim.runner.rows import Records, Rows
from sim.runner.spec import Spec
from sim.studies.shared.metrics import Metric

MAX_GAMES_AN_ARM = 10_000_000
MAX_GAMES_A_STUDY = 200_000_000
DEFAULT_GAMES = 4_000
"""For each point of a study that has many."""

BASE = "base"
FRESH = " (fresh seeds)"
"""Ends the name of a point that confirms a choice, on games that took no part in making it."""

_OUTCOME = np.dtype(
    {
        "names": ["table", "first", "status", "winner", "turns", "decisions"],
        "formats": ["i2", "i1", "i1", "i1", "i2", "i4"],
    }
)


class Arm:
    def __init__(
        self, lab: Lab, name: str, spec: Spec, stream: int = 0, cards: bool = False
    ) -> None:
        self.name = name
        self.spec = spec
        self.point = lab.point(name, spec, stream, cards)
        self.games: Records = np.empty(0, _OUTCOME)

    def scores(self, metric: Metric, side: int = 0) -> Scores:
        return metric.scores(self.games, self.spec, side)

    def needs(self, games: int) -> list[tuple["Arm", int]]:
        """The arms that must play, and how many games each, for this one to have `games` scores."""
        return [(self, games)]

    def settle(self) -> None:
        """Called once all that it needs has been played."""

    def plays_like(self, other: "Arm") -> bool:
        """Whether each game that both played had the same result, length and count of choices."""
        shared = min(len(self.games), len(other.games))
        return np.array_equal(self.games[:shared], other.games[:shared])


def play_arms(lab: Lab, arms: Sequence[Arm], games: int) -> None:
    """Brings each arm up to `games` games, all in one parallel call."""
    short = [(each, n) for arm in arms for each, n in arm.needs(games) if len(each.games) < n]
    requests = [(arm.point, range(len(arm.games), count)) for arm, count in short]
    total = sum(p.total.games for p in lab.points.values()) + sum(len(r[1]) for r in requests)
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

    def keep(request: int, rows: Rows) -> None:
        start = rows.games["game"][0]
        outcomes = rows.games[list(_OUTCOME.names or ())]
        short[request][0].games[start : start + len(outcomes)] = outcomes

    lab.play(requests, keep)
    for arm in arms:
        arm.settle()


@dataclass(frozen=True)
class Budget:
    """How long to play: `games` games, or until the intervals are as narrow as `precision`."""

    games: int
    precision: float | None = None
    of_matches: bool = False

    @staticmethod
    def of(
        games: int | None,
        precision: float | None,
        default: int = DEFAULT_GAMES,
        of_matches: bool = False,
    ) -> "Budget":
        if games is None:
            games = default if precision is None else MAX_GAMES_AN_ARM
        return Budget(
            whole_number("--games", games, 1, MAX_GAMES_AN_ARM),
            None if precision is None else check_precision(precision),
            of_matches,
        )

    def spend(
        self,
        lab: Lab,
        arms: Sequence[Arm],
        watched: Callable[[], Iterable[Scores]],
        alpha: float = ALPHA,
    ) -> None:
        """Plays every arm alike. `precision` applies to the widest interval of `watched`."""
        if self.precision is None:
            return play_arms(lab, arms, self.games)
        games = min(FIRST_LOOK, self.games)
        while True:
            play_arms(lab, arms, games)
            # More games cannot take away the doubt that unfinished ones leave.
            width = max(scores.as_counted().estimate(alpha).ci.half_width for scores in watched())
            if width <= self.precision:
                return None
            if games == self.games:
                return lab.notices.add(self.shortfall(width))
            games = min(next_look(games, width, self.precision), self.games)

    def shortfall(self, width: float) -> Message:
        return _(
            "{count:,} {unit} give ±{width:.4f}, short of --precision {precision:g}. "
            "Raise --games, or leave it out.",
            count=self.games,
            unit=_("matches") if self.of_matches else _("games"),
            width=width,
            precision=self.precision,
        )
