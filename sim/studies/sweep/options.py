"""`sweep` takes these options."""

from collections.abc import Sequence
from dataclasses import replace

from sim.messages import _
from sim.studies.shared.kinds import KNOBS, Setting, spell_setting
from sim.studies.shared.options import REQUIRED, MetricOptions, option

AXES = replace(KNOBS, spell=lambda axes: [[spell_setting(axis, several=True)] for axis in axes])


class Options(MetricOptions):
    purpose = _("How does the result move with one or two knobs?")
    method = _("It plays 4,000 games at each combination of values, on shared seeds.")

    vary: Sequence[Setting] = option(
        AXES, "KNOB=VALUES", _("1,2,3 or 1..4:0.5 or [1,1,2],[1,2,2]. Once or twice."), REQUIRED
    )
