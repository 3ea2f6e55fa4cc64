"""The view of a `compare`."""

from typing import Any

from sim.report import tempo
from sim.report.terminal import View, percent, table
from sim.report.wording import Wording, opening
from sim.runner.answer import Answer, Row

_FIGURES = ["Base", "Changed", "Difference", "95% interval"]
_VERDICTS = {"better": "higher", "worse": "lower", "same": "the same", "undecided": "undecided"}


def describe(answer: Answer) -> View:
    summary = answer.summary
    words = Wording(summary["metric"])
    yield opening(answer, headline(summary))
    if candidates := summary.get("candidates"):
        yield table(
            "The race, on shared seeds; its intervals hold together",
            ["Candidate", "", "Games", words.title, "Against the base", "95% interval"],
            [
                [
                    f"{row['rank']}. {row['name']}",
                    "dropped" if row["dropped"] else "not ruled out" if row["rank"] > 1 else "",
                    f"{row['games']:,}",
                    words.level(row["changed"]),
                    words.change(row["difference"]),
                    words.changes(row["ci"]),
                ]
                for row in candidates
            ],
            words=2,
        )
    yield table(
        f"{summary['pairs']:,} pairs of games" + " on fresh seeds" * bool(candidates),
        ["", *_FIGURES, "Verdict"],
        [
            [each.title, *_figures(each, row), _VERDICTS[row["verdict"]]]
            for row in summary["differences"]
            for each in [Wording(row["metric"])]
        ],
    )
    for key, title in (("opponents", "Opponent"), ("teams", "Team")):
        if key in summary:
            rows = [[r["name"], percent(r["share"]), *_figures(words, r)] for r in summary[key]]
            yield table(f"{words.title} by {title.lower()}", [title, "Share", *_FIGURES], rows)
    before, after = map(tempo.sentences, summary["tempo"])
    yield f"Base: {before}\nChanged: {after}"
    if notes := _notes(summary):
        yield notes


def headline(summary: dict[str, Any]) -> str:
    words, verdict = Wording(summary["metric"]), summary["verdict"]
    change = summary["change"] + ", the best of the candidates," * ("candidates" in summary)
    subject, ci = words.subject(summary["side"]), words.changes(summary["ci"])
    if verdict in ("better", "worse"):
        label = f"{verdict.capitalize()}: " if summary["metric"] == "win_rate" else ""
        moves = "raises" if verdict == "better" else "lowers"
        return f"{label}{change} {moves} {subject} by {words.amount(summary['difference'])} ({ci})."
    if verdict == "same":
        margin = words.amount(summary["margin"])
        return f"The same: {change} moves {subject} by less than {margin} ({ci})."
    moved = words.change(summary["difference"])
    return f"Undecided: {change} moves {subject} by {moved} {words.unit} ({ci})."


def _figures(words: Wording, row: Row) -> list[str]:
    levels = [words.level(row["base"]), words.level(row["changed"])]
    return [*levels, words.change(row["difference"]), words.changes(row["ci"])]


def _notes(summary: dict[str, Any]) -> str:
    notes = []
    if summary["sequential"]:
        notes.append("The intervals allow for stopping as soon as the question was settled.")
    if summary["verdict"] == "undecided":
        notes.append("A larger -n or --margin may settle it.")
    if (summary["pairing_gain"] or 0) >= 1.1:
        notes.append(f"Unpaired runs would need {summary['pairing_gain']:.1f} times the games.")
    return " ".join(notes)
