"""The view of a `sweep`."""

from typing import Any

from rich.console import RenderableType

from sim.report.terminal import View, percent, table
from sim.report.wording import Wording, opening, setting, span
from sim.runner.answer import Answer, Row


def describe(answer: Answer) -> View:
    summary = answer.summary
    yield opening(answer, headline(summary))
    yield _line(summary) if len(summary["knobs"]) == 1 else _grid(summary)


def headline(summary: dict[str, Any]) -> str:
    words, points = Wording(summary["metric"]), summary["points"]
    subject = words.subject(summary["side"]).replace("the", "The", 1)
    low, high = (pick(points, key=lambda row: row["value"]) for pick in (min, max))
    if low["value"] == high["value"]:
        return f"{subject} is {words.level(low['value'])} at every point."
    text = (
        f"{subject} runs from {words.level(low['value'])} at {low['point']} "
        f"to {words.level(high['value'])} at {high['point']}."
    )
    return text if summary["moves"] else f"{text} That much could be noise."


def _line(summary: dict[str, Any]) -> RenderableType:
    words, (knob,), points = Wording(summary["metric"]), summary["knobs"], summary["points"]
    others = [
        Wording(name)
        for name in ("win_rate", "first_player", "turns")
        if name != words.metric and name in points[0]
    ]
    titles = [knob, words.title, "95% interval", "Against the first"]
    return table(
        f"{points[0]['games']:,} games at each value, on shared seeds",
        [*titles, *(other.title for other in others), "Decided by turn", "Comebacks"],
        [
            [
                setting(row[knob]),
                words.level(row["value"]),
                words.levels(row["ci"]),
                "" if row is points[0] else _against_first(words, row),
                *(other.level(row[other.metric]) for other in others),
                row["decisive_turn"] or "-",
                percent(row["comebacks"]),
            ]
            for row in points
        ],
    )


def _against_first(words: Wording, row: Row) -> str:
    return f"{words.change(row['difference'])} ({words.changes(span(row, 'difference'))})"


def _grid(summary: dict[str, Any]) -> RenderableType:
    """The knob with fewer values runs across."""
    words, points = Wording(summary["metric"]), summary["points"]
    values = {k: list(dict.fromkeys(setting(row[k]) for row in points)) for k in summary["knobs"]}
    down, across = sorted(values, key=lambda knob: -len(values[knob]))
    cells = {
        (setting(row[down]), setting(row[across])): (
            f"{words.level(row['value'])} ({words.levels(row['ci'])})"
        )
        for row in points
    }
    return table(
        f"{words.title}, with 95% intervals: {points[0]['games']:,} games at each point",
        [down, *(f"{across}={value}" for value in values[across])],
        [[y, *(cells[y, x] for x in values[across])] for y in values[down]],
    )
