"""The value of a knob that gives a target: searched on shared seeds, confirmed on fresh ones."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np

from sim.analysis.scales import Continuous, Scale, Stepped, Whole, spread
from sim.analysis.scores import Scores
from sim.analysis.search import Search
from sim.engine.errors import InputError
from sim.engine.game import Schedule
from sim.runner import figures, tempo
from sim.runner.answer import Row
from sim.runner.bench import Bench
from sim.runner.knobs import Knob
from sim.runner.lab import Lab
from sim.runner.play import hall
from sim.runner.spec import Spec
from sim.studies.arms import FRESH, Arm, Budget, play
from sim.studies.findings import Findings, findings
from sim.studies.metrics import WIN_RATE, Metric, figure
from sim.studies.sweep import name_of

SCANNED = 7
"""How many values a search starts with."""
WIDENINGS = 2
"""How often a search without given bounds goes four times as far, if it has not met its target."""
HORIZON = 0.99
"""Schedules count as the same if they agree on the turns in which this share of games is played."""
LEAST_TURNS = 16
"""A schedule is given for at least so many, since people's games may outlast the agents'."""

Settings = Mapping[str, Any]


def starting_values(
    bench: Bench, spec: Spec, knob: Knob, bounds: tuple[float, float] | None
) -> list[float]:
    """Spread over `bounds`, or else from a quarter to four times the knob's value."""
    if not knob.numeric:
        raise InputError(f"{knob.address} takes {knob.takes}, so it cannot be tuned. Sweep it.")
    low, high = map(knob.read, bounds) if bounds else _default_bounds(knob)
    values = spread(low, high, SCANNED, knob.integer)
    if isinstance(knob.value, int | float) and low < knob.value < high:
        values = sorted({*values, knob.value})
    playable, refusals = [], []
    for value in values:
        try:
            _check_playable(bench, spec, knob, value)
            playable.append(value)
        except InputError as error:
            refusals.append(f"At {name_of({knob.address: value})}: {error}")
    if refusals and (bounds or len(playable) < 2):
        raise InputError(refusals[0])
    return playable


def _check_playable(bench: Bench, spec: Spec, knob: Knob, value: float) -> None:
    hall(bench.change(spec, [(knob.address, value)]).encode())


def _default_bounds(knob: Knob) -> tuple[float, float]:
    value = knob.value
    if not isinstance(value, int | float):
        raise InputError(
            f"{knob.address} has no value to start from. Give {knob.address}=LOW..HIGH"
        )
    return _around(knob, value)


def _around(knob: Knob, value: float) -> tuple[float, float]:
    if value <= 0:
        low, high = value - 10, value + 10
    else:
        low, high = (value // 4, max(4 * value, 10)) if knob.integer else (value / 4, 4 * value)
    low = low if knob.low is None else max(low, knob.low)
    return low, high if knob.high is None else min(high, knob.high)


@dataclass(frozen=True)
class Tuning:
    lab: Lab
    bench: Bench
    spec: Spec
    metric: Metric
    target: float
    tolerance: float
    most: int
    """The games of a value near the answer."""
    confirmation: Budget
    suffix: str = ""
    """Ends the name of each point, where a lab holds more than one tuning."""
    may_widen: bool = False
    _arms: dict[str, Arm] = field(default_factory=dict, init=False)

    def conduct(self, knob: Knob, values: Sequence[float]) -> Findings:
        def settings(value: float) -> Settings:
            return {knob.address: knob.read(value)}

        search = self._search(settings, values)
        for _ in range(WIDENINGS * self.may_widen):
            search.scan(self._further(knob, search))
        values = sorted(search.trials)
        start = knob.value if isinstance(knob.value, int | float) else values[0]
        near = [self.arm(settings(value)) for value in search.crossing(start) or [search.best]]
        turns = max(map(_horizon, near))
        scale = self.scale(knob, values, turns)
        search.narrow(scale, start)
        best, finding = search.best, search.finding
        confirmed, answer = self.confirm(settings(best), stream=1)
        if finding != "not_monotone" and answer["reached"]:
            outcome = "reached"
        elif finding == "found":
            missed = abs(answer["measured"] - self.target) > self.tolerance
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
            value: {"value": knob.read(value), "games": len(s), **figure("measured", s.estimate())}
            for value, s in sorted(search.trials.items())
        }
        self._warn(knob, [self.arm(settings(value)) for value in trials], confirmed)
        summary = {
            "knob": knob.address,
            "metric": self.metric.name,
            "side": self.spec.sides()[0],
            "target": self.target,
            "tolerance": self.tolerance,
            "value": knob.read(best),
            **answer,
            "reached": outcome == "reached",
            "outcome": outcome,
            "range": span,
            "searched": [values[0], values[-1]],
            "nearest": [trials[value] for value in crossing or [best]],
            "alternatives": alternatives,
            "trials": list(trials.values()),
            "tempo": tempo.summary(confirmed.point.total),
        }
        return findings(summary, self._tables(summary, confirmed), [confirmed])

    def arm(self, settings: Settings, stream: int = 0) -> Arm:
        name = name_of(settings) + FRESH * bool(stream) + self.suffix
        if name not in self._arms:
            spec = self.bench.change(self.spec, settings.items())
            self._arms[name] = Arm(self.lab, name, spec, stream)
        return self._arms[name]

    def _search(self, settings: Callable[[float], Settings], values: Sequence[float]) -> Search:
        def scores(some: Sequence[float], games: int) -> list[Scores]:
            arms = [self.arm(settings(value)) for value in some]
            play(self.lab, arms, games)
            return [arm.scores(self.metric)[:games] for arm in arms]

        search = Search(scores, self.target, self.tolerance, self.most)
        search.scan(values)
        return search

    def _further(self, knob: Knob, search: Search) -> list[float]:
        """A playable value beyond each end of the search at which the target may lie."""
        ends = min(search.trials), max(search.trials)
        beyond = _around(knob, ends[0])[0], _around(knob, ends[1])[1]
        values = []
        for end, value in zip(ends, beyond, strict=True):
            if value != end and search.may_lie_beyond(end):
                with suppress(InputError):
                    _check_playable(self.bench, self.spec, knob, value)
                    values.append(value)
        return values

    def scale(self, knob: Knob, values: Sequence[float], turns: int) -> Scale:
        schedule = self.bench.game.schedule
        if knob.integer:
            return Whole()
        if schedule and knob.address in schedule.breaks:
            return Stepped(schedule.breaks[knob.address](self.spec.options, turns))
        return Continuous(resolution=min(b - a for a, b in pairwise(values)) / 1000)

    def confirm(self, settings: Settings, stream: int) -> tuple[Arm, Row]:
        arm = self.arm(settings, stream)
        self.confirmation.spend(self.lab, [arm], lambda: [arm.scores(self.metric)])
        scores = arm.scores(self.metric)
        misses = [abs(extreme.mean() - self.target) for extreme in (scores.least, scores.most)]
        return arm, {
            "point": arm.name,
            "win_rate": arm.scores(WIN_RATE).mean,
            **figure("measured", scores.estimate()),
            "fresh_games": len(scores),
            "reached": bool(round(max(misses), 12) <= self.tolerance),
            "schedule": self._schedule(arm),
        }

    def _schedule(self, arm: Arm) -> Row | None:
        schedule = self.bench.game.schedule
        if schedule is None:
            return None
        longest = max(int(arm.games["turns"].max()), LEAST_TURNS)
        counts = schedule.counts(arm.spec.options, longest)
        return {"label": schedule.label, "counts": counts, "usual_turns": _horizon(arm)}

    def _alternatives(self, steps: Sequence[Settings], nearest: Settings, turns: int) -> list[Row]:
        """Settings between two steps: each way is tried in turn, until one is confirmed."""
        schedule = self.bench.game.schedule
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
                chosen = settings(search.best)
                found.append({"set": dict(chosen), **self.confirm(chosen, stream)[1]})
                if found[-1]["reached"]:
                    break
        return found

    def _fine_tuning(self, address: str, nearest: Settings) -> "_Way":
        spec = self.arm(nearest).spec
        knob = self.bench.knob(spec, address)
        values = starting_values(self.bench, spec, knob, None)
        scale = self.scale(knob, values, turns=1)
        return lambda value: {**nearest, address: knob.read(value)}, values, scale

    def _warn(self, knob: Knob, tried: Sequence[Arm], confirmed: Arm) -> None:
        if all(arm.plays_like(tried[0]) for arm in tried):
            self.lab.notices.add(f"{knob.address} altered no game at any of the values tried.")
        width = confirmed.scores(self.metric).as_counted().estimate().ci.half_width
        if width > self.tolerance:
            self.lab.notices.add(
                f"{len(confirmed.games):,} games measure only to ±{width:.3f}, which is more than "
                f"the tolerance of {self.tolerance:g}. Raise --games."
            )

    def _tables(self, summary: Row, confirmed: Arm) -> dict[str, list[Row]]:
        tables = {"trials": summary["trials"], "lengths": figures.lengths(confirmed.point.total)}
        if confirmed.spec.enemy:
            tables["reveal_curve"] = figures.reveal_curve(confirmed.spec, confirmed.point.total)
            tables["survival"] = figures.survival(confirmed.spec, confirmed.point.total)
        if len(confirmed.spec.seatings()) > 1:
            key = "opponents" if confirmed.spec.shares else "teams"
            tables[key] = figures.seatings(confirmed.spec, confirmed.point.total)
        tables["schedule"] = [
            {"point": answer["point"], "turn": turn, "count": count}
            for answer in [summary, *summary["alternatives"]]
            if answer["schedule"]
            for turn, count in enumerate(answer["schedule"]["counts"], 1)
        ]
        return tables


_Way = tuple[Callable[[float], Settings], Sequence[float], Scale]
"""A line of settings to search: from a number to the settings, the first numbers, their scale."""


def _mixed(schedule: Schedule, early: list[int], late: list[int]) -> _Way | None:
    """One step's counts on the early turns and the other's on the later, split at any turn."""
    splits = [turn for turn in range(len(early)) if early[turn] != late[turn]]
    if len(splits) < 2:
        return None
    mixes = [early[:split] + late[split:] for split in [*splits, len(early)]]
    return lambda i: {schedule.explicit: mixes[int(i)]}, [0, len(splits)], Whole()


def _horizon(arm: Arm) -> int:
    return max(int(np.quantile(arm.games["turns"], HORIZON, method="higher")), 1)


def _span(scale: Scale, low: float, high: float) -> Row:
    """The values that work: for a stepped knob, up to the start of the next step."""
    if isinstance(scale, Stepped):
        start, end = scale.step(low)[0], scale.step(high)[1]
        if end is not None:
            return {"low": float(start or low), "high": float(end), "includes_high": False}
        low = float(start or low)
    return {"low": low, "high": high, "includes_high": True}
