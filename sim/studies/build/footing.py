"""Where a team nearly always wins, or loses, a win rate ranks no lists. A knob then evens it."""

from dataclasses import dataclass
from math import sqrt

from sim.runner.spec import Spec
from sim.runner.spec.builder import SpecBuilder
from sim.studies.shared.metrics import WIN_RATE
from sim.studies.shared.search.play import Search

_TELLING, _EVEN = (0.05, 0.85), (0.3, 0.6)
"""A table is left alone in the first range. The second leaves room for the gain that is sought."""
_STRIDE, _LOOKS = 4, 7
_GAMES_A_LOOK, _FEWEST_GAMES = 60, 10
_LONG_GAMES = 10
"""An evened table is taken to be so many times as hard as the written one, to judge its speed."""


@dataclass(frozen=True)
class Footing:
    builder: SpecBuilder
    knob: str

    def slowest(self, table: Spec) -> Spec:
        """Returns a table whose games are as long as those of the evened one may be."""
        return self.at(table, {self.knob: _LONG_GAMES * self._value(table)})

    def at(self, table: Spec, settings: dict[str, int]) -> Spec:
        for address, value in settings.items():
            table = self.builder.knob(table, address).set(table, value)
        return table

    def even(self, search: Search, table: Spec) -> dict[str, int]:
        """Returns the setting at which the table's win rate tells most. It is empty if it does."""
        games = min(_GAMES_A_LOOK, search.left // (6 * _LOOKS))
        value, rates = self._value(table), dict[int, float]()
        while games >= _FEWEST_GAMES and len(rates) < _LOOKS and value not in rates:
            arm = search.arm(f"{self.knob}={value}", self.at(table, {self.knob: value}))
            if not search.play([arm], games):
                break
            low, high = _EVEN if rates else _TELLING
            rates[value] = arm.scores(WIN_RATE).mean
            if low <= rates[value] <= high:
                break
            value = _next_value(rates)
        best = min(rates, key=lambda each: abs(rates[each] - sum(_EVEN) / 2), default=None)
        return {} if best is None or best == self._value(table) else {self.knob: best}

    def _value(self, table: Spec) -> int:
        return int(self.builder.knob(table, self.knob).value)


def _next_value(rates: dict[int, float]) -> int:
    easy = [value for value, rate in rates.items() if rate > _EVEN[1]]
    hard = [value for value, rate in rates.items() if rate <= _EVEN[1]]
    if easy and hard:
        value = sqrt(max(easy) * min(hard))
    else:
        value = max(easy) * _STRIDE if easy else min(hard) / _STRIDE
    return max(int(float(f"{value:.2g}")), 1)
