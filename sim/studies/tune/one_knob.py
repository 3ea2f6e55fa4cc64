"""One knob is bisected towards one value on shared seeds, and confirmed on fresh ones."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from sim.analysis.scales import Continuous, Scale, Stepped, Whole
from sim.analysis.scores import Scores
from sim.analysis.search import Search
from sim.engine.errors import InputError
from sim.engine.game import Schedule
from sim.messages import _
from sim.runner.spec import Spec
from sim.runner.spec.knobs import Knob
from sim.studies.shared.arms import FRESH, Arm, Budget, play_arms
from sim.studies.shared.metrics import Metric
from sim.studies.shared.session import Session
from sim.studies.shared.values import point_name
from sim.studies.tune.bounds import around, starting_values
from sim.studies.tune.offers import Offers, Settings, horizon
from sim.studies.tune.result import Offer, OneKnob, Span, Trial, best_offer
from sim.studies.tune.targets import Target

WIDENINGS = 2
"""A search without bounds that misses its target goes four times as far, at most so often."""


class Found(NamedTuple):
    offer: Offer
    """The knob's value, or the nearest that was found."""
    search: OneKnob
    alternatives: Sequence[Offer]

    @property
    def to_play(self) -> Offer:
        return best_offer(self.offer, self.alternatives)


@dataclass(frozen=True)
class Tuning:
    session: Session
    offers: Offers
    spec: Spec
    aim: Target
    most: int
    """A value near the answer plays so many games."""
    confirmation: Budget
    may_widen: bool
    suffix: str = ""
    """This ends the name of each point, where a study holds more than one tuning."""
    _arms: dict[str, Arm] = field(default_factory=dict, init=False)

    @property
    def metric(self) -> Metric:
        return self.aim.metric

    @property
    def target(self) -> float:
        assert self.aim.value is not None, "a range is for the joint search"
        return self.aim.value

    def conduct(self, knob: Knob, values: Sequence[float]) -> Found:
        def settings(value: float) -> Settings:
            return {knob.address: knob.read(value)}

        search = self._search(settings, values)
        for _widening in range(WIDENINGS if self.may_widen else 0):
            search.scan(self._further(knob, search))
        values = sorted(search.trials)
        start = knob.value if isinstance(knob.value, int | float) else values[0]
        near = [self.arm(settings(value)) for value in search.crossing(start) or [search.best]]
        turns = max(map(horizon, near))
        scale = self.scale(knob, values, turns)
        search.narrow(scale, start)
        best, finding = search.best, search.finding
        answer, confirmed = self.confirm(settings(best)), self.arm(settings(best), stream=1)
        if finding != "not_monotone" and answer.reached:
            outcome = "reached"
        elif finding == "found":
            missed = abs(answer.measured.value - self.target) > self.aim.tolerance
            outcome = "unconfirmed" if missed else "unfinished"
        else:
            outcome = finding
        crossing = search.crossing(best)
        span = _span(scale, *search.working_range(scale)) if outcome == "reached" else None
        alternatives = []
        if outcome == "between_steps" and crossing:
            steps = [settings(value) for value in crossing]
            alternatives = self._alternatives(steps, settings(best), turns)
        trials = {
            value: Trial(knob.read(value), len(scores), scores.estimate())
            for value, scores in sorted(search.trials.items())
        }
        self._warn(knob, [self.arm(settings(value)) for value in trials], confirmed)
        searched = OneKnob(
            knob=knob.address,
            value=knob.read(best),
            range=span,
            searched=[values[0], values[-1]],
            nearest=[trials[value] for value in crossing or [best]],
            trials=list(trials.values()),
        )
        offer = replace(answer, reached=outcome == "reached", outcome=outcome)
        return Found(offer, searched, alternatives)

    def arm(self, settings: Settings, stream: int = 0) -> Arm:
        name = point_name(settings) + (FRESH if stream else "") + self.suffix
        if name not in self._arms:
            spec = self.session.builder.change(self.spec, settings.items())
            self._arms[name] = Arm(self.session.runner, name, spec, stream)
        return self._arms[name]

    def _search(self, settings: Callable[[float], Settings], values: Sequence[float]) -> Search:
        def scores(some: Sequence[float], games: int) -> list[Scores]:
            arms = [self.arm(settings(value)) for value in some]
            play_arms(self.session.runner, arms, games)
            return [arm.scores(self.metric)[:games] for arm in arms]

        search = Search(scores, self.target, self.aim.tolerance, self.most)
        search.scan(values)
        return search

    def _further(self, knob: Knob, search: Search) -> list[float]:
        """A playable value beyond each end of the search at which the target may lie."""
        ends = min(search.trials), max(search.trials)
        beyond = around(knob, ends[0])[0], around(knob, ends[1])[1]
        values = []
        for end, value in zip(ends, beyond, strict=True):
            if value != end and search.may_lie_beyond(end):
                with suppress(InputError):
                    self.session.at(self.spec, {knob.address: value})
                    values.append(value)
        return values

    def scale(self, knob: Knob, values: Sequence[float], turns: int) -> Scale:
        schedule = self.session.builder.game.schedule
        if knob.integer:
            return Whole()
        if schedule and knob.address in schedule.breaks:
            return Stepped(schedule.breaks[knob.address](self.spec.options, turns))
        return Continuous(resolution=min(b - a for a, b in pairwise(values)) / 1000)

    def confirm(self, settings: Settings, stream: int = 1) -> Offer:
        arm = self.arm(settings, stream)
        self.confirmation.spend(self.session.runner, [arm], lambda: [arm.scores(self.metric)])
        return self.offers.of(arm, settings, [self.aim])

    def _alternatives(
        self, steps: Sequence[Settings], nearest: Settings, turns: int
    ) -> list[Offer]:
        """Settings between two steps: each way is tried in turn, until one is confirmed."""
        schedule = self.session.builder.game.schedule
        if schedule is None:
            return []
        fewer, more = sorted(schedule.counts(self.arm(s).spec.options, turns) for s in steps)
        ways = [_mixed(schedule, fewer, more), _mixed(schedule, more, fewer)]
        ways += [self._fine_tuning(a, nearest) for a in schedule.fine_tuning if a not in nearest]
        found = []
        for stream, (settings, values, scale) in enumerate(filter(None, ways), 2):
            search = self._search(settings, values)
            search.narrow(scale, values[len(values) // 2])
            if search.finding == "found":
                found.append(self.confirm(settings(search.best), stream))
                if found[-1].reached:
                    break
        return found

    def _fine_tuning(self, address: str, nearest: Settings) -> "_Way":
        spec = self.arm(nearest).spec
        knob = self.session.builder.knob(spec, address)
        values = starting_values(self.session, spec, knob, None)
        scale = self.scale(knob, values, turns=1)
        return lambda value: {**nearest, address: knob.read(value)}, values, scale

    def _warn(self, knob: Knob, tried: Sequence[Arm], confirmed: Arm) -> None:
        if all(arm.plays_like(tried[0]) for arm in tried):
            warning = _("{knob} altered no game at any of the values tried.", knob=knob.address)
            self.session.runner.notices.add(warning)
        width = confirmed.scores(self.metric).as_counted().estimate().ci.half_width
        if width > self.aim.tolerance:
            warning = _(
                "{games:,} games measure only to ±{width:.3f}, which is more than the "
                "tolerance of {tolerance:g}. Raise --games.",
                games=len(confirmed.games),
                width=width,
                tolerance=self.aim.tolerance,
            )
            self.session.runner.notices.add(warning)


_Way = tuple[Callable[[float], Settings], Sequence[float], Scale]
"""A way is a line to search: a function from a number to settings, first numbers, and a scale."""


def _mixed(schedule: Schedule, early: list[int], late: list[int]) -> _Way | None:
    """One step's counts on the early turns and the other's on the later, split at any turn."""
    splits = [turn for turn in range(len(early)) if early[turn] != late[turn]]
    if len(splits) < 2:
        return None
    mixes = [early[:split] + late[split:] for split in [*splits, len(early)]]
    return lambda i: {schedule.explicit: mixes[int(i)]}, [0, len(splits)], Whole()


def _span(scale: Scale, low: float, high: float) -> Span:
    """The values that work: for a stepped knob, up to the start of the next step."""
    if isinstance(scale, Stepped):
        start, end = scale.step(low)[0], scale.step(high)[1]
        if end is not None:
            return Span(float(start or low), float(end), includes_high=False)
        low = float(start or low)
    return Span(low, high, includes_high=True)
