"""The view of `matchups`."""

from collections.abc import Sequence
from typing import Any

from rich.console import RenderableType

from sim.report import matches
from sim.report.terminal import View, interval, percent, table
from sim.report.wording import Wording, opening, span
from sim.runner.answer import Answer, Row

COLUMNS_AT_A_TIME = 6
CYCLES_SHOWN = 10


def describe(answer: Answer) -> View:
    summary = answer.summary
    played = summary.get("matches")
    yield opening(answer, "Best of three: " * bool(played) + headline(summary))
    title = f"Each row's {'match ' * bool(played)}win rate against each column"
    yield from _matrix(summary["matchups"], title, "win_rate")
    if "players" in summary:
        yield _standings("Team", "Each team against all the enemies", summary["teams"])
        yield _standings("Enemy", "Each enemy against all the teams", summary["enemies"])
        if len(summary["teams"]) > 1:
            yield _standings("Deck", "The teams that hold each deck", summary["decks"])
        return
    yield _standings("Deck", "Each deck against the field", summary["decks"])
    if played:
        cells = [([r["name"], r["opponent"]], r) for r in summary["matchups"] if not is_mirror(r)]
        yield matches.rates("Before and after siding", ["Deck", "Opponent"], cells, words=2)
        yield matches.plans(played)
    if first := summary.get("first_player"):
        overall = f"{percent(first['win_rate'])} ({interval(*first['ci'])}) over all"
        title = f"How often the first player wins{' game 1' * bool(played)}: {overall}"
        yield from _matrix(summary["matchups"], title, "first_player")
        yield _cycles(summary["cycles"])
        game = "Game 1" if played else "A game"
        yield (
            f"{game} lasts {length(summary)} turns. "
            f"The best deck and the worst are {spread(summary)} points apart."
        )


def length(summary: dict[str, Any]) -> str:
    turns, words = summary["turns"], Wording("turns")
    return f"{words.level(turns['mean'])} ({words.levels(turns['ci'])})"


def spread(summary: dict[str, Any]) -> str:
    gap = summary["spread"]
    return f"{percent(gap['value'])} ({interval(*gap['ci'])})".replace("%", "")


def headline(summary: dict[str, Any]) -> str:
    best, *rest = summary.get("teams", summary["decks"])
    against = "these enemies" if "players" in summary else "the field"
    rate = f"{percent(best['win_rate'])} ({interval(*best['ci'])})"
    text = f"{best['name']} wins {rate} against {against}"
    if not rest:
        return f"{text}."
    if close := [row["name"] for row in rest if row["ci"][1] >= best["ci"][0]]:
        return f"{text}, and is not clearly ahead of {', '.join(close)}."
    return f"{text}, clearly the most."


def is_mirror(cell: Row) -> bool:
    return bool(cell["point"] == f"{cell['name']} vs {cell['name']}")


def _matrix(cells: Sequence[Row], title: str, figure: str) -> View:
    def text(cell: Row) -> str:
        low, high = cell["ci"] if figure == "win_rate" else span(cell, figure)
        if cell[figure] is None or (figure == "win_rate" and is_mirror(cell)):
            return "-"
        return f"{percent(cell[figure])} ±{100 * max(high - cell[figure], cell[figure] - low):.1f}"

    texts = {(cell["name"], cell["opponent"]): text(cell) for cell in cells}
    rows, columns = (list(dict.fromkeys(axis)) for axis in zip(*texts, strict=True))
    for start in range(0, len(columns), COLUMNS_AT_A_TIME):
        some = columns[start : start + COLUMNS_AT_A_TIME]
        lines = [[row, *(texts[row, column] for column in some)] for row in rows]
        yield table("" if start else title, ["", *some], lines)


def _standings(kind: str, title: str, rows: Sequence[Row]) -> RenderableType:
    columns = [kind, "Win rate", "95% interval"]
    lines = [[row["name"], percent(row["win_rate"]), interval(*row["ci"])] for row in rows]
    if "equilibrium" in rows[0] and len(rows) > 1:
        columns += ["Equilibrium share", "95% interval"]
        for line, row in zip(lines, rows, strict=True):
            ends = row["equilibrium_low"], row["equilibrium_high"]
            line += [percent(row["equilibrium"]), interval(*ends)]
    return table(title, columns, lines)


def _cycles(cycles: Sequence[Sequence[str]]) -> str:
    lines = [f"A cycle: {' beats '.join([*ring, ring[0]])}." for ring in cycles[:CYCLES_SHOWN]]
    if len(cycles) > CYCLES_SHOWN:
        lines.append(f"--json lists {len(cycles) - CYCLES_SHOWN} more.")
    return "\n".join(lines) or "No rock-paper-scissors cycle has every edge significant."
