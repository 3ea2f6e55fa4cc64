"""A metric is what a study looks at in each game. It puts its own figures into words."""

from dataclasses import dataclass
from functools import cache
from math import inf, isfinite

import numpy as np

from sim.analysis.scores import Estimate, Scores
from sim.engine.errors import InputError, did_you_mean
from sim.engine.game import Game, MetricSpec
from sim.engine.terms import DECIDED, ERROR, TIMEOUT
from sim.messages import Message, _, listed, sentences, verbatim
from sim.registry import load_game
from sim.render.charts import Scale
from sim.render.view import percent
from sim.runner.spec import Spec
from sim.runner.store.rows import Records


@dataclass(frozen=True, eq=False)
class Metric:
    name: str
    title: Message
    subject: Message
    """This names it within a sentence, and may name the `side`."""
    unit: Message
    is_rate: bool = True
    margin: float = 0.01
    """By default, a difference smaller than this does not matter."""
    tolerance: float = 0.02
    """By default, a tuning that comes this near has reached its target."""
    declared: MetricSpec | None = None
    """A game's own metric has its declaration."""

    def scores(self, games: Records, spec: Spec, side: int = 0) -> Scores:
        """Scores a win rate or a length. The other metrics need an arm's `Scorebook`."""
        unfinished = np.isin(games["status"], (TIMEOUT, ERROR))
        if not self.is_rate:
            return Scores.of_count(games["turns"], unfinished, spec.options.turn_limit)
        wanted = games["first"] if self is FIRST_PLAYER else side
        won = (games["status"] == DECIDED) & (games["winner"] == wanted)
        return Scores.of_rate(won, unfinished)

    def checked(self, option: str, value: object, spec: Spec) -> float:
        """`value`, if it is a number that a level or a difference of this metric can be."""
        return self.below(spec.options.turn_limit if self is TURNS else inf, option, value)

    def below(self, limit: float, option: str, value: object) -> float:
        """`value`, if it is a number above 0, and below 1 for a rate or else the `limit`."""
        below = 1 if self.is_rate else limit
        if isinstance(value, int | float) and not isinstance(value, bool) and 0 < value < below:
            return value
        values = {"option": option, "below": below, "value": repr(value)}
        if below == inf:
            raise InputError(_("{option} must be a number above 0, not {value}.", **values))
        refusal = _("{option} must lie between 0 and {below:,}, not {value}.", **values)
        hint = _("Rates are shares: 0.05 is five points.") if self.is_rate else ""
        raise InputError(sentences(refusal, hint))

    def of(self, side: str) -> Message:
        """The subject of a sentence, such as "the win rate of red"."""
        return Message(self.subject.template, **{**self.subject.values, "side": side})

    def level(self, value: float) -> str:
        return f"{value:.2f}" if isfinite(value) and not self.is_rate else percent(value)

    def change(self, value: float) -> str:
        if not isfinite(value):
            return "-"
        size, places = (100 * value, 1) if self.is_rate else (value, 2)
        # One more place keeps an end that is just off zero from reading as zero.
        return f"{size:+.{places + (0 < abs(size) < 10**-places)}f}" if size else f"{0:.{places}f}"

    def levels(self, figure: Estimate) -> str:
        return _span(self.level(figure.low), self.level(figure.high))

    def changes(self, figure: Estimate) -> str:
        return _span(self.change(figure.low), self.change(figure.high))

    def amount(self, value: float) -> Message:
        """The size of a change, with its unit."""
        return _("{size} {unit}", size=self.change(abs(value)).lstrip("+"), unit=self.unit)

    def stated(self, value: float) -> str:
        """A level with its unit."""
        level = self.level(value)
        return level if self.is_rate else _("{size} {unit}", size=level, unit=self.unit)

    def estimate(self, figure: Estimate) -> str:
        """A level, with its interval if there were games enough for one."""
        return with_interval(self.stated(figure.value), self.levels(figure))

    def gap(self, figure: Estimate) -> str:
        """A distance between two levels, which has no sign, with its interval."""
        low, high = (self.change(end).lstrip("+") for end in figure.ci)
        return with_interval(self.amount(figure.value), _span(low, high))

    def reach(self, figure: Estimate) -> str:
        """How far off the further end of the interval is."""
        furthest = max(figure.high - figure.value, figure.value - figure.low)
        return self.change(furthest).lstrip("+")

    @property
    def columns(self) -> list[str]:
        """The heads of `cells`."""
        return [self.title, INTERVAL]

    def cells(self, figure: Estimate) -> list[str]:
        return [self.level(figure.value), self.levels(figure)]

    def change_cells(self, figure: Estimate) -> list[str]:
        return [self.change(figure.value), self.changes(figure)]

    def level_scale(self, even: bool = False) -> Scale:
        if not self.is_rate:
            return Scale(_("Mean length (turns)") if self is TURNS else self.title)
        half = 0.5 if even and self in (WIN_RATE, FIRST_PLAYER) else None
        return Scale(_("{metric} (%)", metric=self.title), True, reference=half)

    def change_scale(self) -> Scale:
        return Scale(_("Changed minus base ({unit})", unit=self.unit), self.is_rate, reference=0)


INTERVAL = _("95% interval")
WIN_RATE = Metric("win_rate", _("Win rate"), _("the win rate of {side}", side=""), _("points"))
FIRST_PLAYER = Metric(
    "first_player", _("First player wins"), _("the first player's win rate"), _("points")
)
TURNS = Metric("turns", _("Turns"), _("the mean game length"), _("turns"), False, 0.1, 0.2)
COMEBACKS = Metric("comebacks", _("Comebacks"), _("the share of comebacks"), _("points"))
METRICS = {metric.name: metric for metric in (WIN_RATE, FIRST_PLAYER, TURNS, COMEBACKS)}
"""The metrics that no game has to declare."""


@cache
def own_metrics(game: Game) -> list[Metric]:
    found = []
    for each in game.metrics:
        is_rate, texts = each.unit is None, (each.subject or each.title, each.unit or _("points"))
        title, subject, unit = (
            text if isinstance(text, Message) else verbatim(text) for text in (each.title, *texts)
        )
        margin = each.margin or (WIN_RATE if is_rate else TURNS).margin
        found.append(Metric(each.name, title, subject, unit, is_rate, margin, 2 * margin, each))
    return found


def metrics_of(spec: Spec) -> list[Metric]:
    return list(_by_name(load_game(spec.game)).values())


def _by_name(game: Game) -> dict[str, Metric]:
    shared = [metric for metric in METRICS.values() if not (game.enemy and metric is FIRST_PLAYER)]
    return {metric.name: metric for metric in (*shared, *own_metrics(game))}


def find_metric(name: str, spec: Spec) -> Metric:
    return metric_of(load_game(spec.game), name)


def metric_of(game: Game, name: str) -> Metric:
    known = _by_name(game)
    if not isinstance(name, str) or name not in known:
        values = {"game": game.name, "near": did_you_mean(str(name), known), "all": listed(known)}
        raise InputError(
            _("{game} has no --metric {name!r}.{near} Its metrics are {all}.", name=name, **values)
        )
    return known[name]


def with_interval(value: str, ends: str) -> str:
    return value if "-" in (value, ends) else _("{value} ({ends})", value=value, ends=ends)


def _span(low: str, high: str) -> str:
    return "-" if "-" in (low, high) else _("{low} to {high}", low=low, high=high)
