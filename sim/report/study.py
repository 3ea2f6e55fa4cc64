"""The view of a study file: each part's, under its question."""

from dataclasses import dataclass
from typing import Any

from rich.text import Text

from sim.report import matchups, terminal
from sim.report.terminal import interval, percent
from sim.runner.answer import Answer, Row


@dataclass(frozen=True)
class StudyAnswer(Answer):
    parts: dict[str, Answer]


def describe(answer: StudyAnswer) -> terminal.View:
    yield terminal.heading(answer.summary["title"])
    for number, part in enumerate(answer.summary["parts"], 1):
        question = f": {part['question']}" if part["question"] else ""
        yield Text(f"== {number}. {part['name']}{question}", style="bold underline")
        yield from terminal.describe(answer.parts[part["name"]])
    if rows := side_by_side(answer.summary):
        columns = ["Part", "First player wins", "Turns", "Spread, in points", "Best", "Worst"]
        yield terminal.table("The matchups side by side, with 95% intervals", columns, rows)


def side_by_side(summary: dict[str, Any]) -> list[list[str]]:
    return [
        [
            part["name"],
            f"{percent(first['win_rate'])} ({interval(*first['ci'])})",
            matchups.length(part),
            matchups.spread(part),
            part["decks"][0]["name"],
            part["decks"][-1]["name"],
        ]
        for part in round_robins(summary)
        for first in [part["first_player"]]
    ]


def round_robins(summary: dict[str, Any]) -> list[Row]:
    """The parts in which every deck played every other, if there are several."""
    parts = [part for part in summary["parts"] if "spread" in part]
    return parts if len(parts) > 1 else []
