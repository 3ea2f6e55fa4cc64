"""These functions say which knobs a search turns, where it starts, and how far it may go."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sim.analysis.scales import spread
from sim.analysis.tuning.ladders import Ladder
from sim.engine.errors import InputError
from sim.messages import _, all_of
from sim.runner.spec import Spec
from sim.runner.spec.addresses import split_setting
from sim.runner.spec.knobs import Knob
from sim.studies.shared.kinds import Setting
from sim.studies.shared.session import Session
from sim.studies.shared.values import read_bounds

MOST_KNOBS = 6
FURTHEST = 64
"""Without bounds, a knob may go to so many times its value, or to that share of it."""
SCANNED = 7
"""A search starts with so many values."""


@dataclass(frozen=True)
class Varied:
    knob: Knob
    low: float
    high: float
    is_bounded: bool = False
    """Whether the user gave the two ends."""

    @property
    def address(self) -> str:
        return self.knob.address

    @property
    def bounds(self) -> tuple[float, float] | None:
        return (self.low, self.high) if self.is_bounded else None

    def ladder(self) -> Ladder:
        return Ladder.between(self.low, self.high, self.knob.value, self.knob.integer)

    def starting_at(self, value: float) -> "Varied":
        return replace(self, knob=replace(self.knob, value=value))


def read_knobs(
    vary: Sequence[Setting], session: Session, spec: Spec, fixed: Sequence[str]
) -> list[Varied]:
    """The knobs of `--vary`, or else those of the game's own that `--set` has not `fixed`."""
    plan = session.builder.game.tuning
    planned = plan.knobs if plan else {}
    if not (vary := vary or [address for address in planned if address not in fixed]):
        if planned:
            knobs = all_of(list(planned))
            raise InputError(_("--set has fixed {knobs}. Name a knob with --vary.", knobs=knobs))
        raise InputError(
            _("--vary is missing. Name a numeric knob from `tenbin list {game}`.", game=spec.game)
        )
    if len(vary) > MOST_KNOBS:
        raise InputError(
            _("A tuning takes at most {most} knobs. Fix the others with --set.", most=MOST_KNOBS)
        )
    found: dict[str, Varied] = {}
    for text in vary:
        if not isinstance(text, str):
            raise InputError(_("A tuning takes each --vary as KNOB or KNOB=LOW..HIGH."))
        address, span = split_setting(text) if "=" in text else (text, None)
        knob = session.builder.knob(spec, address)
        if knob.address in found:
            raise InputError(_("{knob} is varied twice. Give it once.", knob=knob.address))
        found[knob.address] = _varied(knob, span, planned.get(knob.address))
    return list(found.values())


def _varied(knob: Knob, span: str | None, planned: tuple[float, float] | None) -> Varied:
    named = {"knob": knob.address, "takes": knob.takes}
    if not knob.numeric:
        raise InputError(_("{knob} takes {takes}, so it cannot be tuned. Sweep it.", **named))
    if span is not None:
        low, high = map(knob.read, read_bounds(span))
        return Varied(knob, low, high, is_bounded=True)
    if not isinstance(knob.value, int | float):
        raise InputError(_("{knob} has no value to start from. Give {knob}=LOW..HIGH", **named))
    if planned and planned[0] < knob.value < planned[1]:
        return Varied(knob, *planned)
    return Varied(knob, *around(knob, knob.value, FURTHEST))


def starting_values(
    session: Session, spec: Spec, knob: Knob, bounds: tuple[float, float] | None
) -> list[float]:
    """Values spread over `bounds`, or else from a quarter to four times the knob's value."""
    low, high = bounds or around(knob, knob.value)
    values = spread(low, high, SCANNED, knob.integer)
    if isinstance(knob.value, int | float) and low < knob.value < high:
        values = sorted({*values, knob.value})
    playable, refusals = [], []
    for value in values:
        try:
            session.at(spec, {knob.address: value})
            playable.append(value)
        except InputError as error:
            refusals.append(error)
    if refusals and (bounds or len(playable) < 2):
        raise refusals[0]
    return playable


def around(knob: Knob, value: float, times: int = 4) -> tuple[float, float]:
    if value <= 0:
        low, high = value - 10, value + 10
    else:
        low, high = (
            (value // times, max(times * value, 10))
            if knob.integer
            else (value / times, times * value)
        )
    low = low if knob.low is None else max(low, knob.low)
    return low, high if knob.high is None else min(high, knob.high)
