"""An allowance turns `--minutes` into games, so that nothing else in a search reads a clock."""

import time
from contextlib import suppress

from msgspec import Struct

from sim.engine.errors import InputError
from sim.messages import _
from sim.runner.game_runner import GameRunner
from sim.runner.limits import whole_number
from sim.runner.spec import Spec
from sim.studies.shared.arms import MAX_GAMES_A_STUDY
from sim.studies.shared.options import SearchOptions

MAX_MINUTES = 10_000
FEWEST_GAMES = 100
"""However short the time is, it buys so many."""

_FILE = "budget.json"
_PLAYING = 0.92
"""The share of the time that may pass before the last game ends. The rest is for the report."""
_AT_FULL_SPEED = 0.8
"""A search plays more slowly than a trial of speed does, since it sets up variants and thinks."""
_TRIAL_SHARE, _LONGEST_TRIAL = 0.05, 4.0


class _Purchase(Struct):
    """A folder keeps what the minutes bought, so that a resumed search has the same plan."""

    minutes: float
    most: int
    games: int
    games_a_second: float
    stop_at: int | None = None


class Allowance:
    def __init__(
        self,
        runner: GameRunner,
        options: SearchOptions,
        spec: Spec,
        default: int,
        started: float,
        other_games: int,
        slowdown: float,
    ) -> None:
        """`started` is the moment, by `time.monotonic`, from which the minutes count."""
        self._runner, self._other_games, self._slowdown = runner, other_games, slowdown
        self._purchase: _Purchase | None = None
        self._deadline = started + _PLAYING * 60 * (options.minutes or 0)
        self.stop_at = options.stop_at
        self.games = options.games or (MAX_GAMES_A_STUDY if options.minutes else default)
        if options.minutes and self.games > FEWEST_GAMES:
            self._purchase = self._stored(options.minutes) or self._bought(options.minutes, spec)
            self.games, self.stop_at = self._purchase.games, self._purchase.stop_at

    def note_speed(self, games: int, seconds: float) -> None:
        """Takes in how long the search's games have taken so far."""
        if self._purchase and seconds > _LONGEST_TRIAL:
            self._purchase.games_a_second = games / seconds

    def stops(self, searched: int, to_come: int) -> bool:
        """Whether the search must end here, given the games that going on would commit it to."""
        purchase = self._purchase
        if purchase is None or self.stop_at is not None:
            return self.stop_at is not None and searched >= self.stop_at
        if searched == 0 or time.monotonic() + to_come / purchase.games_a_second < self._deadline:
            return False
        self.stop_at = purchase.stop_at = searched
        self._store(purchase)
        return True

    def _stored(self, minutes: float) -> _Purchase | None:
        if folder := self._runner.folder:
            with suppress(InputError):  # a file that is missing or damaged is made again
                stored = folder.read(_FILE, _Purchase)
                if (stored.minutes, stored.most) == (minutes, self.games):
                    return stored
        return None

    def _bought(self, minutes: float, spec: Spec) -> _Purchase:
        speed = self._runner.speed(spec, min(_TRIAL_SHARE * 60 * minutes, _LONGEST_TRIAL))
        speed /= self._slowdown
        games = (
            int(speed * _AT_FULL_SPEED * (self._deadline - time.monotonic())) - self._other_games
        )
        if games < FEWEST_GAMES:
            self._runner.notices.add(
                _(
                    "--minutes {minutes:g} leaves no time to search, after practice and set-up. "
                    "The search plays {count} games. Allow more time.",
                    minutes=minutes,
                    count=FEWEST_GAMES,
                )
            )
        rounded = max(round(games, 2 - len(str(games))), FEWEST_GAMES)
        purchase = _Purchase(minutes, self.games, min(rounded, self.games), speed)
        self._store(purchase)
        return purchase

    def _store(self, purchase: _Purchase) -> None:
        if self._runner.folder:
            self._runner.folder.write_json(_FILE, purchase)


def check_limits(options: SearchOptions) -> None:
    """Refuses a budget that no search can keep to."""
    if options.precision is not None:
        raise InputError(_("A search takes no --precision. Give it --minutes, or -n games in all."))
    if options.games is not None:
        whole_number("--games", options.games, 1, MAX_GAMES_A_STUDY)
    if options.stop_at is not None:
        whole_number("--stop-at", options.stop_at, 0, MAX_GAMES_A_STUDY)
    if (minutes := options.minutes) is None:
        return
    if (
        type(minutes) is bool
        or not isinstance(minutes, int | float)
        or not 0 < minutes <= MAX_MINUTES
    ):
        raise InputError(
            _(
                "--minutes must be a number above 0 and at most {most:,}, not {value}.",
                most=MAX_MINUTES,
                value=repr(minutes),
            )
        )
    if options.stop_at is not None:
        raise InputError(_("Give --minutes or --stop-at, not both: each says when to stop."))
