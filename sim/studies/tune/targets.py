"""These functions say what a tuning aims at: as the user typed it, or as the game declares it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil, isfinite, nan

from sim.analysis.tuning.bands import Band, Reading
from sim.engine.errors import InputError
from sim.engine.game import TuningPlan
from sim.formats.text import quoted
from sim.messages import _, all_of
from sim.runner.spec import Spec
from sim.studies.shared.arms import MAX_GAMES_AN_ARM, Arm
from sim.studies.shared.metrics import WIN_RATE, Metric, find_metric
from sim.studies.tune.options import Options
from sim.studies.tune.result import NORMAL, Measured

GAMES_AT_USUAL_TOLERANCE = 10_000
"""With one knob and one value, so many make a rate's standard error a quarter of its tolerance."""
FRUGAL_GAMES = 5_000
"""With more, so many put it at about a third."""
FEWEST_GAMES = 800
"""However wide a range is, the answer may lie near its edge, so it takes so many."""

Aim = float | tuple[float, float]


@dataclass(frozen=True)
class Target:
    metric: Metric
    aim: Aim
    """A value, or the two ends of a range."""
    tolerance: float

    @property
    def value(self) -> float | None:
        return None if isinstance(self.aim, tuple) else self.aim

    @property
    def band(self) -> Band:
        if isinstance(self.aim, tuple):
            return Band(*self.aim)
        low, high = (round(self.aim + way * self.tolerance, 12) for way in (-1, 1))
        return Band(low, high, aims_at_middle=True)

    def reading(self, arm: Arm) -> Reading:
        scores = arm.scores(self.metric)
        least, most = float(scores.least.mean()), float(scores.most.mean())
        counted = scores.as_counted().estimate()
        return Reading(counted, scores.variance if isfinite(counted.high) else nan, least, most)

    def measured(self, arm: Arm) -> Measured:
        band, figure = self.band, arm.scores(self.metric).estimate()
        met = band.holds(self.reading(arm))
        return Measured(self.metric.name, self.value, band.low, band.high, figure, met)

    def games(self, usual: float) -> int:
        """The games that measure it as well as `usual` ones do at the metric's own tolerance."""
        scale = min(self.metric.tolerance / self.band.half_width, 100)
        return min(ceil(round(usual * scale**2 / 200, 6)) * 200, MAX_GAMES_AN_ARM)


def read_targets(options: Options, spec: Spec, plan: TuningPlan | None) -> list[Target]:
    """With the game's own knobs go its own targets, of which the user's replace some."""
    aims: dict[str, Aim] = {}
    for text in options.target:
        name, _equals, aim = text.rpartition("=")
        metric = find_metric(name.strip() or options.metric, spec)
        if metric.name in aims:
            raise InputError(
                _(
                    "{metric} has two targets. Give one, or a range as {metric}=LOW..HIGH",
                    metric=metric.name,
                )
            )
        aims[metric.name] = _checked(metric, _read_aim(aim, text), spec)
    if options.metric != WIN_RATE.name and find_metric(options.metric, spec).name not in aims:
        raise InputError(
            _("--metric {metric} has no value to reach. Add --target.", metric=options.metric)
        )
    if plan and not (aims and options.vary):
        aims = dict(plan.targets) | aims
    if not aims:
        raise InputError(
            _("--target is missing. Give the result to reach, such as --target win_rate=0.5")
        )
    is_single = len(aims) == len(options.vary) == 1 and options.players is None
    targets = []
    for name, value in aims.items():
        metric = find_metric(name, spec)
        is_planned = plan and metric.is_rate and not is_single
        targets.append(
            Target(metric, value, plan.tolerance if plan and is_planned else metric.tolerance)
        )
    return targets if options.tolerance is None else _within(options.tolerance, targets, spec)


def _read_aim(text: str, whole: str) -> Aim:
    low, dots, high = text.partition("..")
    try:
        aim = (float(low), float(high)) if dots else float(text)
    except ValueError:
        aim = None
    if aim is None or "..." in text:
        raise InputError(
            _(
                "--target {text} is no number and no range. Write it as 0.6, win_rate=0.6 or "
                "turns=6..9, with one --target for each.",
                text=quoted(whole),
            )
        )
    if isinstance(aim, tuple) and not (aim[0] < aim[1] and isfinite(aim[1])):
        raise InputError(
            _("{text} should be LOW..HIGH, with LOW below HIGH, as in 1..4", text=quoted(whole))
        )
    return aim


def _checked(metric: Metric, aim: Aim, spec: Spec) -> Aim:
    if not isinstance(aim, tuple):
        return metric.checked("--target", aim, spec)
    low, high = aim
    if low != 0:
        metric.checked("--target", low, spec)
    if metric.is_rate and high != 1:
        metric.checked("--target", high, spec)
    return aim


def _within(tolerance: float, targets: Sequence[Target], spec: Spec) -> list[Target]:
    values = [target.metric for target in targets if target.value is not None]
    if not values:
        raise InputError(_("--tolerance is for a value, and each target is a range. Leave it out."))
    if len({metric.unit for metric in values}) > 1:
        raise InputError(
            _(
                "One --tolerance cannot serve {metrics}, whose units differ. "
                "Give a range instead, as in --target turns=6..8",
                metrics=all_of([metric.name for metric in values]),
            )
        )
    tolerance = values[0].checked("--tolerance", tolerance, spec)
    return [replace(target, tolerance=tolerance) for target in targets]


def games_for(targets: Sequence[Target], plan: TuningPlan | None) -> int:
    """The size of a confirmation of several targets, by default."""
    # A game that asks less of its rates, since it is slow to play, asks less of its counts too.
    for_counts = FRUGAL_GAMES * (WIN_RATE.tolerance / plan.tolerance if plan else 1) ** 2
    needs = [each.games(FRUGAL_GAMES if each.metric.is_rate else for_counts) for each in targets]
    return max(FEWEST_GAMES if any(each.value is None for each in targets) else 0, *needs)


def at_each_level(targets: Sequence[Target], plan: TuningPlan | None) -> dict[str, list[Target]]:
    """The targets as given are `normal`. Each other level changes the odds as the game's does."""
    if not (plan and plan.levels and any(target.metric is WIN_RATE for target in targets)):
        return {NORMAL: list(targets)}

    def at(level: float, target: Target) -> Target:
        def moved(rate: float) -> float:
            wins, losses = rate * level / usual, (1 - rate) * (1 - level) / (1 - usual)
            return round(wins / (wins + losses), 2)

        usual, aim = plan.levels["normal"], target.aim
        if target.metric is not WIN_RATE or level == usual:
            return target
        return replace(
            target, aim=(moved(aim[0]), moved(aim[1])) if isinstance(aim, tuple) else moved(aim)
        )

    return {name: [at(level, target) for target in targets] for name, level in plan.levels.items()}
