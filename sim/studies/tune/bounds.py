"""These functions say where a search starts, and how far it may go."""

from sim.analysis.scales import spread
from sim.engine.errors import InputError
from sim.messages import _
from sim.runner.spec import Spec
from sim.runner.spec.knobs import Knob
from sim.studies.shared.session import Session

SCANNED = 7
"""A search starts with so many values."""


def starting_values(
    session: Session, spec: Spec, knob: Knob, bounds: tuple[float, float] | None
) -> list[float]:
    """Values spread over `bounds`, or else from a quarter to four times the knob's value."""
    named = {"knob": knob.address, "takes": knob.takes}
    if not knob.numeric:
        raise InputError(_("{knob} takes {takes}, so it cannot be tuned. Sweep it.", **named))
    if not bounds and not isinstance(knob.value, int | float):
        raise InputError(_("{knob} has no value to start from. Give {knob}=LOW..HIGH", **named))
    low, high = map(knob.read, bounds) if bounds else around(knob, knob.value)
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


def around(knob: Knob, value: float) -> tuple[float, float]:
    if value <= 0:
        low, high = value - 10, value + 10
    else:
        low, high = (value // 4, max(4 * value, 10)) if knob.integer else (value / 4, 4 * value)
    low = low if knob.low is None else max(low, knob.low)
    return low, high if knob.high is None else min(high, knob.high)
