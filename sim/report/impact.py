"""The view of `impact`."""

from typing import Any

from sim.report import tempo
from sim.report.terminal import View, percent, table
from sim.report.wording import Wording, opening
from sim.runner.answer import Answer, Row


def describe(answer: Answer) -> View:
    summary = answer.summary
    words, base = Wording(summary["metric"]), summary["base"]
    yield opening(answer, headline(summary))
    yield table(
        f"What each card adds to {words.subject(summary['side'])}, which is "
        f"{words.level(base['value'])}, in {words.unit}",
        ["Card", "Copies", "Impact", "95% interval", "Per copy", "Wins when drawn", "Played"],
        [
            [
                _label(row),
                row["copies"],
                words.change(row["impact"]) + ("*" if row["significant"] else " "),
                words.changes(row["ci"]),
                words.change(row["per_copy"]),
                percent(row["win_rate_when_drawn"]),
                percent(row["played"]),
            ]
            for row in summary["cards"]
        ],
    )
    yield (
        f"Impact is what is lost when every copy becomes a blank, over {summary['pairs']:,} pairs "
        "of games.\nThe intervals hold together, and * marks those that exclude 0.\n"
        "Wins when drawn is no measure of worth: longer games draw more cards."
    )
    yield tempo.sentences(summary["tempo"])


def headline(summary: dict[str, Any]) -> str:
    words, top = Wording(summary["metric"]), summary["cards"][0]
    subject = words.subject(summary["side"])
    if not any(row["significant"] and row["impact"] > 0 for row in summary["cards"]):
        return f"No card of {summary['deck']} is shown to add to {subject}."
    return (
        f"{_label(top)} adds the most to {subject}: {words.change(top['impact'])} {words.unit} "
        f"({words.changes(top['ci'])}) over a blank."
    )


def _label(row: Row) -> str:
    return str(row["name"] if row["name"] == row["card"] else f"{row['card']} {row['name']}")
