"""The view of a skill check, which follows that of its command."""

import shlex
from typing import Any

from sim.report.terminal import View, heading, table
from sim.report.tune import schedule_tables
from sim.report.wording import Wording, setting
from sim.runner.answer import Row

_OVERALL = {
    "holds": "the verdict holds at every level of play.",
    "fails": "the verdict fails. It depends on how well people play.",
    "undecided": "undecided.",
}


def describe(summary: dict[str, Any]) -> View:
    section = summary["skill_check"]
    yield heading(
        f"Skill check, in {section['games']:,} more games: {_OVERALL[section['verdict']]}"
    )
    paired = summary["command"] == "compare"
    for check in section["checks"]:
        words = Wording(check["metric"])
        value, span = (words.change, words.changes) if paired else (words.level, words.levels)
        columns = ["Pairs", "Difference"] if paired else ["Games", words.title]
        yield sentence(summary, check)
        yield table(
            "",
            ["Players", *columns, "95% interval", "Verdict"],
            [
                [r["agent"], f"{r['games']:,}", value(r["value"]), span(r["ci"]), r["verdict"]]
                for r in check["levels"]
            ],
        )
    for row in section.get("tuned", []):
        words = Wording(summary["metric"])
        nearest = "" if row["reached"] else " It is the nearest found, and misses the tolerance."
        yield heading(
            f"For {row['players']} ({row['agent']}): {_flags(row['set'])} gives "
            f"{words.level(row['measured'])} ({words.levels(row['ci'])}) in "
            f"{row['fresh_games']:,} games on fresh seeds.{nearest}"
        )
        yield from schedule_tables(row)


def sentence(summary: dict[str, Any], check: Row) -> str:
    """What was claimed, and how it fared."""
    words = Wording(check["metric"])
    subject = words.subject(summary.get("side") or summary["sides"][0]["name"])
    if check["claim"] is None:
        return f"There is no verdict on {subject} to check."
    claim = f"That {_claim(summary, check, words, subject)}"
    if check["verdict"] == "holds":
        return f"{claim} holds for all three."
    agents = [row["agent"] for row in check["levels"] if row["verdict"] == check["verdict"]]
    if check["verdict"] == "fails":
        return f"{claim} fails with {' and '.join(agents)} play."
    budget = "-n and --skill-games" if "search" in agents else "-n"
    return f"{claim} is undecided with {' and '.join(agents)} play. Raising {budget} may settle it."


def _claim(summary: dict[str, Any], check: Row, words: Wording, subject: str) -> str:
    margin, reference = words.amount(check["margin"]), words.level(check["reference"])
    if summary["command"] == "compare":
        moves = {"above": "raises {}", "below": "lowers {}", "near": "moves {} by under " + margin}
        return f"{summary['change']} {moves[check['claim']].format(subject)}"
    if summary["command"] == "tune":
        return (
            f"{_flags(summary['skill_check']['set'])} puts {subject} within {margin} of {reference}"
        )
    where = f"within {margin} of" if check["claim"] == "near" else check["claim"]
    return f"{subject} is {where} {reference}"


def _flags(settings: Row) -> str:
    return " ".join(f"--set {shlex.quote(f'{k}={setting(v)}')}" for k, v in settings.items())
