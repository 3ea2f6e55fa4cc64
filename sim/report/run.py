"""The view of a `run`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.text import Text

from sim.report import matches, tempo
from sim.report.terminal import View, heading, interval, percent, table
from sim.runner.answer import Answer, Row

ROUNDS_SHOWN = 10
ENEMY_TURNS_SHOWN = 20
RARELY_REACHED = 0.01
"""A turn that fewer of the games reach is left to the stored tables."""


def describe(answer: Answer) -> View:
    summary, tables = answer.summary, answer.tables
    if played := summary.get("matches"):
        finding = _finding(played, played["unfinished"], "matches")
        yield Text.assemble(heading(f"Best of three: {finding}"), "\n", provenance(answer))
        yield from matches.describe(played)
        yield heading(f"The rest is of game 1 alone. {headline(summary)}")
    else:
        yield Text.assemble(heading(headline(summary)), "\n", provenance(answer))
    yield _win_rates(summary, tables)
    for key, title, column in (
        ("opponents", f"{summary['sides'][0]['name']} against each opponent", "Opponent"),
        ("teams", "Each team", "Team"),
    ):
        if key in tables:
            rows = [
                [r["name"], percent(r["share"]), f"{r['games']:,}", *_rate(r)] for r in tables[key]
            ]
            yield table(title, [column, "Share", "Games", "Win rate", "95% interval"], rows)
    if facts := "\n".join([*_first_player(summary), *_length(summary)]):
        yield facts
    if "tempo" in summary:
        yield tempo.sentences(summary["tempo"])
    yield _endings(summary)
    yield from _curves(answer)
    if summary["unmodelled"]:
        yield table(
            "Cards that are not fully modelled",
            ["Side", "Card", "Modelled", "Share of cards", "Games in which it was drawn"],
            [
                [r["side"], r["name"], r["support"], percent(r["share"]), percent(r["drawn"])]
                for r in summary["unmodelled"]
            ],
            words=3,
        )


def headline(summary: dict[str, Any]) -> str:
    return _finding(summary, summary["timeouts"] + summary["errors"], "games")


def _finding(summary: dict[str, Any], unfinished: int, unit: str) -> str:
    first, second = summary["sides"]
    text = (
        f"{first['name']} wins {percent(first['win_rate'])} ({interval(*first['ci'])}) "
        f"against {second['name']}."
    )
    if summary.get("favoured"):
        text += f" {summary['favoured']} is favoured."
    elif "favoured" in summary:
        text += " No verdict." if unfinished else " Neither is clearly ahead."
    if unfinished:
        text += f" {unfinished:,} of the {unit} did not finish."
    for side in summary["sides"]:
        if side["modelled"] < 1:
            text += (
                f" Only {percent(side['modelled'])} of {side['name']}'s cards are fully modelled."
            )
    return text


def provenance(answer: Answer) -> str:
    """One line on what was played."""
    summary, agents = answer.summary, list(dict.fromkeys(answer.manifest.spec["agents"]))
    played = f"{summary['games']:,} games"
    if "matches" in summary:
        played = "{count:,} matches from {games:,} games".format_map(summary["matches"])
    return (
        f"{answer.manifest.title}: {played}, {' and '.join(agents)} play, "
        f"seed {summary['seed']}, {summary['seconds']:.1f} s."
    )


def _rate(row: Row) -> list[str]:
    return [percent(row["win_rate"]), interval(row["ci_low"], row["ci_high"])]


def _win_rates(summary: dict[str, Any], tables: dict[str, list[Row]]) -> RenderableType:
    seats = tables.get("seats", [])
    rows = [
        [side["name"], f"{side['wins']:,}", *_rate(side)]
        + [percent(seat["win_rate"]) for seat in seats if seat["side"] == side["name"]]
        for side in tables["sides"]
    ]
    columns = ["Side", "Wins", "Win rate", "95% interval"]
    return table("", columns + ["Going first", "Going second"] * bool(seats), rows)


def _first_player(summary: dict[str, Any]) -> Iterator[str]:
    if first := summary.get("first_player"):
        verdict = f"going {first['favoured']} is an advantage" if first["favoured"] else None
        yield (
            f"The first player wins {percent(first['win_rate'])} ({interval(*first['ci'])}): "
            f"{verdict or 'no advantage is shown either way'}."
        )


def _length(summary: dict[str, Any]) -> Iterator[str]:
    turns = summary["turns"]
    if turns["mean"] is not None:
        unit = "enemy turns" if "reveal_curve" in summary else "turns"
        yield (
            f"A game lasts {turns['mean']:.1f} {unit} on average: from {turns['min']} to "
            f"{turns['max']}, and four in five from {turns['p10']} to {turns['p90']}."
        )


def _endings(summary: dict[str, Any]) -> RenderableType:
    counts = [(row["winner"], row["ending"], row["games"]) for row in summary["endings"]]
    others = {"draws": "a draw", "timeouts": "cut off", "errors": "an error"}
    counts += [("nobody", words, summary[key]) for key, words in others.items() if summary[key]]
    rows = [[winner, how, f"{n:,}", percent(n / summary["games"])] for winner, how, n in counts]
    return table("How games end", ["Winner", "Ending", "Games", "Share"], rows, words=2)


def _curves(answer: Answer) -> View:
    labels, least = answer.manifest.statistics, RARELY_REACHED * answer.summary["games"]
    for side in answer.summary["sides"]:
        rows = [row for row in answer.tables.get("tempo", []) if row["side"] == side["name"]]
        if rows := [row for row in rows if row["games"] >= least][:ROUNDS_SHOWN]:
            lines = [_line("Own turn", rows, "round", "{}"), _line("Games", rows, "games", "{:,}")]
            lines += [_means(label, rows, name) for name, label in labels.items()]
            yield _Wide(
                f"Tempo of {side['name']}: means over the games that reach each turn", lines
            )
    curve = answer.tables.get("reveal_curve", [])
    if rows := [row for row in curve if row["games"] >= least][:ENEMY_TURNS_SHOWN]:
        lines = [_line("Enemy turn", rows, "turn", "{}"), _line("Games", rows, "games", "{:,}")]
        for name, label in labels.items():
            lines.append(_means(label, rows, name))
            if any(row[f"{name}_p10"] != row[f"{name}_p90"] for row in rows):
                lines.append(_middle(rows, name))
        for loser in (answer.summary["sides"][0]["name"], "enemy"):
            chances = [percent(row[f"{loser}_loses"]) for row in rows]
            lines.append([Text(cell) for cell in (f"The {loser} loses on this turn", *chances)])
        yield _Wide("Reveal curve: means over the games that reach each turn", lines)


def _line(label: str, rows: Sequence[Row], key: str, form: str) -> list[Text]:
    return [Text(label), *(Text(form.format(row[key])) for row in rows)]


def _means(label: str, rows: Sequence[Row], name: str) -> list[Text]:
    large = any(abs(row[name]) >= 200 for row in rows)
    return _line(label[:1].upper() + label[1:], rows, name, "{:z,.0f}" if large else "{:z.1f}")


def _middle(rows: Sequence[Row], name: str) -> list[Text]:
    cells = [f"{row[f'{name}_p10']}..{row[f'{name}_p90']}" for row in rows]
    return [Text(cell, style="dim") for cell in ("  four games in five", *cells)]


@dataclass(frozen=True)
class _Wide:
    """A table with a column for each turn, in as many pieces as the screen's width needs."""

    title: str
    lines: list[list[Text]]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        label, *widths = (
            max(cell_len(cell.plain) for cell in column) + 2
            for column in zip(*self.lines, strict=True)
        )
        step = max(1, (options.max_width - label) // max(widths))
        for start in range(1, len(widths) + 1, step):
            header, *rows = ([line[0], *line[start : start + step]] for line in self.lines)
            if start > 1:
                yield ""
            yield table(self.title * (start == 1), [cell.plain for cell in header], rows)
