"""The view of best-of-three matches."""

from collections.abc import Sequence
from typing import Any

from rich.console import RenderableType

from sim.report.terminal import View, interval, percent, table
from sim.runner.answer import Row

STAGES = {"before_siding": "Games won before siding", "after_siding": "After siding"}


def describe(matches: dict[str, Any]) -> View:
    """A run's matches, below its headline."""
    first = matches["sides"][0]["name"]
    yield rates("", ["Side"], [([side["name"]], side) for side in matches["sides"]])
    if opponents := matches.get("opponents"):
        rows = [([row["name"], percent(row["share"])], row) for row in opponents]
        yield rates(f"{first} against each opponent", ["Opponent", "Share"], rows)
    if scores := [f"{r['won']}-{r['lost']} in {percent(r['share'])}" for r in matches["scores"]]:
        yield f"The score for {first} is {', '.join(scores)}."
    yield plans(matches)


def rates(
    title: str, columns: Sequence[str], rows: Sequence[tuple[Sequence[str], Row]], words: int = 1
) -> RenderableType:
    """Each row is its first cells, and then where its figures are."""
    lines = [
        [*cells, f"{row['matches']:,}", _rate(row["win_rate"], *row["ci"])]
        + [_rate(row[key], row[f"{key}_low"], row[f"{key}_high"]) for key in STAGES]
        for cells, row in rows
    ]
    return table(title, [*columns, "Matches", "Matches won", *STAGES.values()], lines, words)


def plans(matches: dict[str, Any]) -> RenderableType:
    if rows := plan_cells(matches["side_plans"]):
        return table("Siding", ["Deck", "Against", "Out", "In"], rows, words=4)
    return "No deck sides: all three games are played with the main decks."


def plan_cells(moves: Sequence[Row]) -> list[list[str]]:
    """The deck, its opponents, and the cards out and in. Like plans share a row."""
    by_pair: dict[tuple[str, str], tuple[list[str], list[str]]] = {}
    for move in moves:
        ways = by_pair.setdefault((move["deck"], move["opponent"]), ([], []))
        ways[move["change"] > 0].append(f"{abs(move['change'])} {move['name']}")
    opponents: dict[tuple[str, str, str], list[str]] = {}
    for (deck, opponent), (leaving, coming) in by_pair.items():
        opponents.setdefault((deck, ", ".join(leaving), ", ".join(coming)), []).append(opponent)
    return [[deck, ", ".join(names), *cards] for (deck, *cards), names in opponents.items()]


def _rate(value: float | None, low: float, high: float) -> str:
    return "-" if value is None else f"{percent(value)} ({interval(low, high)})"
