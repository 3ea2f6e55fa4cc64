"""How the studies' views put a metric's figures into words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rich.text import Text

from sim.report.run import provenance
from sim.report.terminal import heading, percent
from sim.runner.addresses import spell
from sim.runner.answer import Answer, Row


@dataclass(frozen=True)
class Wording:
    """Of one metric. A figure is None where too few games were played to give it."""

    metric: str

    @property
    def title(self) -> str:
        titles = {"win_rate": "Win rate", "first_player": "First player wins", "turns": "Turns"}
        return titles[self.metric]

    @property
    def unit(self) -> str:
        return "turns" if self.metric == "turns" else "points"

    def subject(self, side: str) -> str:
        others = {"first_player": "the first player's win rate", "turns": "the mean game length"}
        return others.get(self.metric, f"the win rate of {side}")

    def level(self, value: float | None) -> str:
        return f"{value:.2f}" if self.metric == "turns" and value is not None else percent(value)

    def levels(self, ci: Sequence[float | None]) -> str:
        return "-" if None in ci else " to ".join(map(self.level, ci))

    def change(self, value: float | None) -> str:
        if value is None:
            return "-"
        size, places = (value, 2) if self.metric == "turns" else (100 * value, 1)
        # One more place keeps an end that is just off zero from reading as zero.
        return f"{size:+.{places + (0 < abs(size) < 10**-places)}f}" if size else f"{0:.{places}f}"

    def changes(self, ci: Sequence[float | None]) -> str:
        return "-" if None in ci else " to ".join(map(self.change, ci))

    def amount(self, value: float) -> str:
        return f"{self.change(abs(value)).lstrip('+')} {self.unit}"


def span(row: Row, name: str) -> tuple[float | None, float | None]:
    return row[f"{name}_low"], row[f"{name}_high"]


def opening(answer: Answer, finding: str) -> Text:
    """The finding, with whatever weakens it, and then what was played."""
    summary = answer.summary
    if unfinished := summary["timeouts"] + summary["errors"]:
        finding += f" {unfinished:,} of the games did not finish; intervals allow for any ending."
    for name, share in summary["modelled"].items():
        if share < 1:
            finding += f" Only {percent(share)} of {name}'s cards are fully modelled."
    return Text.assemble(heading(finding), "\n", provenance(answer))


def setting(value: Any) -> str:
    return f"{value:.10g}" if isinstance(value, float) else spell(value).strip('"')
