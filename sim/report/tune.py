"""The view of a `tune`."""

import shlex
from math import ceil, floor
from typing import Any

from sim.report import tempo
from sim.report.terminal import View, heading, table
from sim.report.wording import Wording, opening, setting
from sim.runner.answer import Answer, Row

TURNS_AT_A_TIME = 16


def describe(answer: Answer) -> View:
    summary = answer.summary
    words = Wording(summary["metric"])
    yield opening(answer, headline(summary))
    if span := summary["range"]:
        yield _range(summary["knob"], span)
    offered = [row for row in summary["alternatives"] if row["reached"]]
    for row in summary["alternatives"]:
        flags = " ".join(f"--set {shlex.quote(f'{k}={setting(v)}')}" for k, v in row["set"].items())
        text = f"{flags} gives {_measured(words, row)} on fresh seeds"
        yield heading(f"This does reach it: {text}.") if row["reached"] else f"Nor does {flags}."
    if summary["outcome"] == "between_steps" and summary["schedule"] and not offered:
        yield "No other setting that was tried reaches it either. Try a wider --tolerance."
    yield from schedule_tables(offered[0] if offered else summary)
    yield table(
        "The search, on shared seeds",
        [summary["knob"], "Games", words.title, "95% interval"],
        [
            [
                setting(r["value"]),
                f"{r['games']:,}",
                words.level(r["measured"]),
                words.levels(r["ci"]),
            ]
            for r in summary["trials"]
        ],
    )
    yield f"At {summary['knob']}={setting(summary['value'])}: {tempo.sentences(summary['tempo'])}"


def headline(summary: dict[str, Any]) -> str:
    words, knob = Wording(summary["metric"]), summary["knob"]
    result = (
        f"{knob}={setting(summary['value'])} puts {words.subject(summary['side'])} at "
        f"{_measured(words, summary)} in {summary['fresh_games']:,} games on fresh seeds"
    )
    target, (low, high) = words.level(summary["target"]), map(setting, summary["searched"])
    within = f"within {words.amount(summary['tolerance'])} of {target}"
    match summary["outcome"]:
        case "reached":
            return f"Reached: {result}, {within}."
        case "out_of_range":
            return (
                f"Out of reach: no value from {low} to {high} was found to give {target}. The "
                f"nearest, {result}. {knob}=LOW..HIGH searches elsewhere."
            )
        case "between_steps":
            steps = " and ".join(
                f"{words.level(row['measured'])} at {setting(row['value'])}"
                for row in summary["nearest"]
            )
            return f"Not reached: {target} lies between two steps, {steps}. The nearest, {result}."
        case "not_monotone":
            return (
                f"Not settled: the result both rises and falls from {low} to {high}, so the knob "
                f"is not monotone. The nearest, {result}. Narrow it with {knob}=LOW..HIGH."
            )
        case "unfinished":
            return f"Not settled: {result}, but the unfinished games could change the answer."
    return f"Not confirmed: {result}, not {within} as in the search. A larger -n may settle it."


def _measured(words: Wording, row: Row) -> str:
    return f"{words.level(row['measured'])} ({words.levels(row['ci'])})"


def _range(knob: str, span: Row) -> str:
    if span["low"] == span["high"]:
        return f"No other value of {knob} was found to work."
    low, high = rounded_inwards(span)
    up_to = "to" if span["includes_high"] else "up to, but not including,"
    return f"Values from {setting(low)} {up_to} {setting(high)} were found to work."


def rounded_inwards(span: Row) -> tuple[float, float]:
    """So that the printed ends are on the right side of a step."""
    low, high = (round(span[end] * 10**4, 6) for end in ("low", "high"))
    return ceil(low) / 10**4, floor(high) / 10**4


def schedule_tables(answer: Row) -> View:
    if not (schedule := answer["schedule"]):
        return
    counts, label = schedule["counts"], schedule["label"].capitalize()
    title = "At the table" if answer["reached"] else "At the table, for the nearest value"
    for start in range(0, len(counts), TURNS_AT_A_TIME):
        if start < schedule["usual_turns"]:
            some = counts[start : start + TURNS_AT_A_TIME]
            turns = [str(start + turn) for turn in range(1, len(some) + 1)]
            yield table("" if start else title, ["Turn", *turns], [[label, *some]])
