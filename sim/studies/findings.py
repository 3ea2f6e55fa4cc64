"""What every study ends with, beside its own figures."""

from collections.abc import Mapping, Sequence
from typing import Any

from sim.runner import figures, tempo
from sim.runner.answer import Row
from sim.studies.arms import Arm

Findings = tuple[dict[str, Any], dict[str, list[Row]]]
"""A summary, and tables by name."""


def findings(
    summary: Mapping[str, Any], tables: Mapping[str, list[Row]], shown: Sequence[Arm]
) -> Findings:
    """Adds the tempo of the arms that are `shown`, and how much of their decks is modelled."""
    whole = {name: [figures.flat(row) for row in rows] for name, rows in tables.items() if rows}
    modelled: dict[str, float] = {}
    for arm in shown:
        for side in figures.sides(arm.spec, arm.point.total):
            modelled[side["name"]] = min(side["modelled"], modelled.get(side["name"], 1.0))
        for name, rows in tempo.tables(arm.spec, arm.point.total).items():
            whole.setdefault(name, []).extend({"point": arm.name, **figures.flat(r)} for r in rows)
    return {**summary, "modelled": modelled}, whole
