"""`tune` takes these options."""

from collections.abc import Sequence

from sim.messages import _
from sim.studies.shared.kinds import KNOBS, NUMBER, Setting
from sim.studies.shared.options import REQUIRED, MetricOptions, SkillOptions, option


class Options(SkillOptions, MetricOptions):
    purpose = _("Which value of a knob gives this result?")
    method = _(
        "It plays -n games at each value near the answer, and again at the answer on fresh seeds. "
        "--precision applies to that last measurement."
    )

    vary: Sequence[Setting] = option(
        KNOBS, "KNOB", _("A numeric knob. KNOB=LOW..HIGH bounds the search."), REQUIRED
    )
    target: float = option(NUMBER, "T", _("The result to reach, such as 0.6."), REQUIRED)
    tolerance: float | None = option(
        NUMBER, "D", _("How near counts as reached (0.02, or 0.2 turns).")
    )
