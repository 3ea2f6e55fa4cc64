"""The view of a study file: each part's, under its question."""

from dataclasses import dataclass

from rich.text import Text

from sim.report import terminal
from sim.runner.answer import Answer


@dataclass(frozen=True)
class StudyAnswer(Answer):
    parts: dict[str, Answer]


def describe(answer: StudyAnswer) -> terminal.View:
    yield terminal.heading(answer.summary["title"])
    for number, part in enumerate(answer.summary["parts"], 1):
        question = f": {part['question']}" if part["question"] else ""
        yield Text(f"== {number}. {part['name']}{question}", style="bold underline")
        yield from terminal.describe(answer.parts[part["name"]])
