"""`tune` takes these options."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from sim.messages import _
from sim.studies.shared.kinds import KNOBS, NUMBER, TEXTS, Kind, Setting
from sim.studies.shared.options import MetricOptions, SkillOptions, option


def _items(given: Any) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _targets(given: Any) -> list[str]:
    """Targets as they are typed. A metric may also be paired with its value, or with two ends."""
    items = list(given.items()) if isinstance(given, Mapping) else _items(given)
    return [
        f"{item[0]}={'..'.join(map(str, _items(item[1])))}"
        if isinstance(item, tuple) and len(item) == 2
        else str(item)
        for item in items
    ]


TARGETS = replace(
    TEXTS,
    written=float | str | list[float | str] | dict[str, float | str | list[float]],
    described=_('a number, a list of "METRIC=VALUE", or a table of metrics'),
    read=_targets,
)
SIZES = Kind(
    str,
    int | str | list[int],
    _("a list of whole numbers"),
    read=lambda given: ",".join(map(str, _items(given))),
)


class Options(SkillOptions, MetricOptions):
    purpose = _("Which setting gives this result?")
    method = _(
        "It looks for the plainest setting near the written rules that meets every target, and "
        "plays -n games there on fresh seeds. --precision applies to that last measurement."
    )

    vary: Sequence[Setting] = option(
        KNOBS,
        "KNOB",
        _("A numeric knob, or KNOB=LOW..HIGH. Repeatable. By default, the game's own."),
    )
    target: Sequence[str] = option(
        TARGETS,
        "T",
        _(
            "METRIC=VALUE, METRIC=LOW..HIGH, or a bare value of --metric, such as 0.6. "
            "Repeatable. By default, the game's own."
        ),
    )
    tolerance: float | None = option(NUMBER, "D", _("How near a value counts as reached."))
    players: str | None = option(
        SIZES, "N,N", _("Make a table card for these sizes of team, at easy, normal and hard.")
    )
