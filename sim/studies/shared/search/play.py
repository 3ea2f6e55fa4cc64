"""A search spends one budget of games: first on choosing, and then on fresh seeds."""

import time
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence

from numpy.typing import ArrayLike

from sim.analysis.racing import Standings, halving
from sim.messages import _
from sim.runner.figures import measure
from sim.runner.figures.records import Common
from sim.runner.limits import MAX_POINTS
from sim.runner.spec import Spec
from sim.studies.shared.arms import FRESH, MAX_GAMES_AN_ARM, Arm, play_arms, play_counts
from sim.studies.shared.options import SearchOptions
from sim.studies.shared.search.allowance import Allowance
from sim.studies.shared.search.result import Effort
from sim.studies.shared.session import Session

MOST_VARIANTS = MAX_POINTS * 4 // 5
"""A search ends once it has tried so many, which leaves points for a last race and to confirm."""
_STRETCHES = 20
"""The clock is read about so many times in a search."""
_LEAST_STEP = 100
"""A stretch adds at least this to each arm, since a smaller part costs more than its games."""


class Search:
    """Its choices must depend on games alone. Then one seed and budget give one answer."""

    def __init__(
        self,
        session: Session,
        options: SearchOptions,
        spec: Spec,
        default_games: int,
        confirming: float = 0.25,
        other_games: int = 0,
        slowdown: float = 1.0,
    ) -> None:
        """`spec` plays as fast as the variants do. `confirming` is the share for fresh seeds.

        `--minutes` leaves the time of `other_games` for work outside the budget, such as practice.
        If the variants play more slowly than `spec` on the whole, `slowdown` is the factor.
        """
        self._session, self._runner = session, session.runner
        self._minutes, self._confirming = options.minutes, confirming
        self._allowance = Allowance(
            self._runner, options, spec, default_games, session.started, other_games, slowdown
        )
        self.games = self._allowance.games
        self._variants: dict[tuple[bytes, bool, int], Arm] = {}
        self._fresh: list[Arm] = []
        self._streams = self._searched = 0
        self._seconds = 0.0
        self._is_stopped = False
        self._runner.progress.foresee(self.games)

    @property
    def left(self) -> int:
        """The games that are still free for searching."""
        if self._tried() >= MOST_VARIANTS:
            limit = _("The search ended at its limit of {most:,} variants.", most=MOST_VARIANTS)
            self._runner.notices.add(limit)
            return 0
        return 0 if self._is_stopped else self.games - self._reserve() - self._searched

    def arm(self, label: str, spec: Spec, cards: bool = False, stream: int = 0) -> Arm:
        """Returns the one arm of this specification. Those of one `stream` share their seeds."""
        key = self._runner.coach.prepared(spec).encode(), cards, stream
        if key not in self._variants:
            self._variants[key] = arm = self._new_arm(label, spec, stream, cards)
            arm.point.is_trial, arm.point.stops_if_endless = True, False
        return self._variants[key]

    def play(self, arms: Iterable[Arm], games: int) -> int:
        """Brings each arm up to `games`, or as far as `left` allows. Returns what they all have."""
        arms = list(dict.fromkeys(arms))
        goal = affordable(arms, self.left, games)
        self.play_each(dict.fromkeys(arms, goal))
        return min([goal, *(len(arm.games) for arm in arms)])

    def play_each(self, goals: Mapping[Arm, int]) -> bool:
        """Brings each arm up to its own count, if `left` allows. Returns whether all got there."""
        if _cost(goals) > self.left:
            return False
        step = _LEAST_STEP * max(self.games // (_STRETCHES * _LEAST_STEP * max(len(goals), 1)), 1)
        while short := [len(arm.games) for arm, goal in goals.items() if len(arm.games) < goal]:
            reach = (min(short) // step + 1) * step
            counts = {arm: min(goal, reach) for arm, goal in goals.items()}
            cost = _cost(counts)
            if self._allowance.stops(self._searched, cost + self._earned(self._searched + cost)):
                self._is_stopped = True
                return False
            started = time.monotonic()
            play_counts(self._runner, counts)
            self._searched += cost
            self._seconds += time.monotonic() - started
            self._allowance.note_speed(self._searched, self._seconds)
        return True

    def race(
        self,
        entrants: Sequence[Sequence[Arm]],
        merit: Callable[[int, int], ArrayLike],
        games: int,
        keep: int = 1,
    ) -> Standings:
        """Finds the `keep` best entrants, with at most `games` new games.

        An entrant is the arms that it needs. `merit(i, n)` scores one on each of the first n seeds.
        """
        end = self._searched + min(games, self.left)

        def play(running: Sequence[int], rounds: int, seeds: int) -> list[ArrayLike]:
            arms = list(dict.fromkeys(arm for i in running for arm in entrants[i]))
            count = affordable(arms, (end - self._searched) // rounds, MAX_GAMES_AN_ARM)
            count = max(self.play(arms, count), seeds)
            return [merit(i, count) if count else () for i in running]

        return halving(len(entrants), play, keep)

    def confirm(
        self,
        specs: Mapping[str, Spec],
        share: float = 1.0,
        most: int | None = None,
        cards: bool = False,
        streams: Mapping[str, int] | None = None,
    ) -> list[Arm]:
        """Plays each alike on seeds that nothing has seen, with a `share` of the games for that.

        No arm plays more than `most`, or fewer than one game. They share their seeds, unless
        `streams` gives their labels different numbers, of 0 or more.
        """
        numbers = [self._streams + 1 + (streams or {}).get(label, 0) for label in specs]
        self._streams = max(numbers, default=self._streams)
        arms = [  # the variants' streams are never negative
            self._new_arm(label + FRESH, spec, -number, cards)
            for (label, spec), number in zip(specs.items(), numbers, strict=True)
        ]
        kept = self._earned(self._searched) if self._is_stopped else self._reserve()
        spare = int(share * max(kept - self._confirmed(), 0))
        play_arms(self._runner, arms, max(affordable(arms, spare, most or MAX_GAMES_AN_ARM), 1))
        self._fresh += arms
        return arms

    def effort(self, watched: Arm | None = None) -> Effort:
        """Says what was spent. Replays show the arm `watched`, or else the last to be confirmed."""
        stop_at = self._allowance.stop_at if self._is_stopped else None
        if self._minutes is not None:
            self._session.repeat_with(games=self.games, minutes=None, stop_at=stop_at)
        watched = watched or next(reversed(self._fresh), None)
        return Effort(
            budget=self.games,
            searched=self._searched,
            confirmed=self._confirmed(),
            variants=self._tried(),
            minutes=self._minutes,
            stop_at=stop_at,
            point=watched.name if watched else None,
        )

    def common(self, shown: Sequence[Arm]) -> Common:
        """Returns what every study ends with. `shown` are arms that `confirm` gave."""
        return measure.common(self._runner, [arm.point for arm in shown])

    def _new_arm(self, label: str, spec: Spec, stream: int, cards: bool) -> Arm:
        name = self._runner.free_name(str(label), spec, stream, cards)
        return Arm(self._runner, name, spec, stream, cards)

    def _tried(self) -> int:
        return sum(len(arm.games) > 0 for arm in self._variants.values())

    def _reserve(self) -> int:
        return round(self.games * self._confirming)

    def _earned(self, searched: int) -> int:
        """A search that is stopped confirms in proportion to what it played."""
        return round(self._reserve() * searched / max(self.games - self._reserve(), 1))

    def _confirmed(self) -> int:
        return sum(len(arm.games) for arm in self._fresh)


def affordable(arms: Sequence[Arm], games: int, most: int) -> int:
    """Returns how far, up to `most`, all the arms can be brought with so many new games.

    A count that the games limit is even, so that each side of a duel goes first equally often.
    """

    def cost(count: int) -> int:
        return _cost(dict.fromkeys(arms, count))

    count = bisect_right(range(most + 1), games, key=cost) - 1
    return count if count in (1, most) else count - count % 2


def _cost(counts: Mapping[Arm, int]) -> int:
    return sum(max(count - len(arm.games), 0) for arm, count in counts.items())
