"""`compare` takes these options."""

from collections.abc import Iterable, Sequence
from typing import Any

from sim.engine.errors import InputError
from sim.messages import _
from sim.studies.shared.kinds import AGENTS, FILES, KNOBS, NUMBER, Kind, Setting
from sim.studies.shared.options import MetricOptions, SkillOptions, flag, option

Swap = tuple[str, str, int]
"""A swap names the card that leaves, the card that takes its place, and how many copies."""


def _swaps(given: Any) -> list[Swap]:
    swaps = list(given) if isinstance(given, Iterable) else [given]
    is_single = bool(swaps) and isinstance(swaps[0], str)
    return [_swap(each) for each in ([given] if is_single else swaps)]


def _swap(given: Any) -> Swap:
    if not isinstance(given, tuple | list) or len(given) != 3:
        raise InputError(
            _("A swap is OUT, IN and COUNT, as in ('R-1', 'R-2', 2), not {swap}.", swap=repr(given))
        )
    out, in_, count = given
    is_typed = isinstance(count, str) and count.isdecimal() and len(count) < 10
    return str(out), str(in_), int(count) if is_typed else count


SWAPS = Kind(
    list[str],
    tuple[Swap, ...],
    _('a list of ["OUT", "IN", COUNT]'),
    _swaps,
    lambda swaps: [list(map(str, swap)) for swap in swaps],
    unset=(),
    words=3,
)


class Options(SkillOptions, MetricOptions):
    purpose = _("Does this change matter, and by how much?")
    method = _(
        "The base and the change play the same shuffles and dice. Several candidates are raced, "
        "and the winner is measured again on fresh seeds. Without -n, it plays until it is sure."
    )

    change: Sequence[Setting] = option(
        KNOBS, "KNOB=VALUE", _("A knob to change. Repeated, they make one change.")
    )
    swap: Sequence[Swap] = option(
        SWAPS,
        "OUT IN COUNT",
        _("A candidate: the first deck with COUNT copies of OUT replaced by IN. Repeatable."),
    )
    with_: Sequence[str] = option(FILES, "DECK", _("A candidate for the first deck. Repeatable."))
    with_agent: Sequence[str] = option(
        AGENTS,
        "NAME",
        _("A candidate: this agent plays the first deck, or the whole team. Repeatable."),
    )
    margin: float | None = option(
        NUMBER, "M", _("A smaller difference counts as the same (0.01, or 0.1 turns).")
    )
    sequential: bool = flag(_("Stop as soon as it is settled. Then -n is the most."))
