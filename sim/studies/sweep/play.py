"""A sweep lays out its points, and plays them all alike."""

from collections.abc import Iterable, Sequence
from itertools import product
from math import comb, isnan, prod
from typing import Any

from sim.analysis.scores import simultaneous
from sim.engine.errors import InputError
from sim.messages import _
from sim.runner.figures import measure
from sim.runner.game_runner import GameRunner
from sim.runner.limits import MAX_POINTS
from sim.runner.spec import Spec
from sim.runner.spec.addresses import spell, split_setting
from sim.runner.spec.builder import SpecBuilder
from sim.studies.shared.arms import Arm, Budget
from sim.studies.shared.kinds import Setting
from sim.studies.shared.metrics import FIRST_PLAYER, TURNS, WIN_RATE, find_metric, own_metrics
from sim.studies.shared.session import Session
from sim.studies.shared.values import point_name, read_values
from sim.studies.sweep.options import Options
from sim.studies.sweep.result import Point, PointSeating, Result

Settings = dict[str, Any]


def play(options: Options, session: Session) -> Result:
    budget, spec = Budget.of(options), session.specify(check=False)
    metric, axes = find_metric(options.metric, spec), _axes(session.builder, spec, options.vary)
    cells = [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]
    specs = [session.at(spec, settings) for settings in cells]
    runner = session.open(spec, {"vary": list(axes.items()), "metric": metric.name})
    runner.coach.plan(specs)
    arms = [Arm(runner, point_name(cell), each) for cell, each in zip(cells, specs, strict=True)]
    budget.spend(runner, arms, lambda: (arm.scores(metric) for arm in arms))
    for knob in axes:
        _warn_if_idle(runner, knob, cells, arms)
    points, seatings = [], []
    for settings, arm in zip(cells, arms, strict=True):
        scores, total = arm.scores(metric), arm.point.total
        points.append(
            Point(
                point=arm.name,
                settings=settings,
                games=len(scores),
                unfinished=total.unfinished,
                value=scores.estimate(),
                difference=(scores - arms[0].scores(metric)).estimate(),
                win_rate=arm.scores(WIN_RATE).estimate(),
                first_player=None if spec.enemy else arm.scores(FIRST_PLAYER).estimate(),
                turns=arm.scores(TURNS).estimate(),
                tempo=measure.tempo_of(total),
                own={m.name: arm.scores(m).estimate() for m in own_metrics(session.builder.game)},
            )
        )
        seatings += [PointSeating(arm.name, settings, s) for s in measure.seatings(arm.spec, total)]
    known = [arm for arm in arms if not isnan(arm.scores(metric).mean)] or arms
    lowest, highest = (pick(known, key=lambda a: a.scores(metric).mean) for pick in (min, max))
    widest = highest.scores(metric) - lowest.scores(metric)
    return Result(
        metric=metric.name,
        side=spec.sides()[0],
        knobs=list(axes),
        # The two extremes were picked from all the pairs, and the test allows for that.
        moves=widest.estimate(simultaneous(comb(len(arms), 2))).low > 0,
        points=points,
        opponents=() if spec.enemy else seatings,
        teams=seatings if spec.enemy else (),
        common=measure.common(runner, [arm.point for arm in arms]),
    )


def _axes(builder: SpecBuilder, spec: Spec, vary: Sequence[Setting]) -> dict[str, list[Any]]:
    """The values of each knob, by its address."""
    if not 1 <= len(vary) <= 2:
        raise InputError(
            _("A sweep takes one or two --vary KNOB=VALUES, not {count}.", count=len(vary))
        )
    axes: dict[str, list[Any]] = {}
    for setting in vary:
        address, written = split_setting(setting) if isinstance(setting, str) else setting
        knob = builder.knob(spec, address)
        if knob.address in axes:
            raise InputError(
                _("{knob} is varied twice. List all of its values at once.", knob=knob.address)
            )
        listed = read_values(written) if isinstance(written, str) else written
        values = [knob.read(v) for v in listed] if isinstance(listed, Iterable) else []
        if not values:
            named = {"knob": knob.address, "given": repr(written)}
            raise InputError(_("{knob} needs a list of values to sweep, not {given}.", **named))
        axes[knob.address] = list({spell(value): value for value in values}.values())
    if (size := prod(map(len, axes.values()))) > MAX_POINTS:
        sizes = {"size": size, "limit": MAX_POINTS}
        raise InputError(
            _("These values make {size:,} points, and the limit is {limit:,}.", **sizes)
        )
    return axes


def _warn_if_idle(
    runner: GameRunner, knob: str, cells: Sequence[Settings], arms: Sequence[Arm]
) -> None:
    lines: dict[str, list[Arm]] = {}
    for settings, arm in zip(cells, arms, strict=True):
        lines.setdefault(point_name({**settings, knob: None}), []).append(arm)
    if len(lines) < len(arms) and all(a.plays_like(row[0]) for row in lines.values() for a in row):
        runner.notices.add(_("{knob} altered no game at any of these values.", knob=knob))
