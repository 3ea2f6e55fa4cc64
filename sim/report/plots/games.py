"""The plots that describe one point's games: who wins, how long it takes, and each turn."""

from collections.abc import Iterator, Sequence
from functools import partial

from sim.report.plots import charts, plot
from sim.report.plots.charts import Cell, Mark, Scale, Series
from sim.report.plots.plot import SMALL, Plot
from sim.report.story import Story, ends, often_reached
from sim.runner.answer import Row

ATTACK_AND_DEFENCE = ("revealed", "enemy_creatures", "blockers")
"""The statistics of the reveal curve, where a game has them. All are counts of cards."""


def rate_scale(story: Story, label: str = "") -> Scale:
    even = None if story.enemy else 0.5
    return Scale(label or story.say("Win rate (%)"), percent=True, reference=even)


def rate_marks(rows: Sequence[Row]) -> list[Mark]:
    return [Mark(row["name"], row["win_rate"], *ends(row)) for row in rows]


def win_rates(story: Story) -> Iterator[Plot]:
    say, marks = story.say, []
    for side in story.table("sides"):
        name = story.side(side["name"])
        marks.append(Mark(name, side["win_rate"], *ends(side)))
        for seat in story.table("seats", side=side["name"]):
            first, second = say("{deck}, first", deck=name), say("{deck}, second", deck=name)
            label = first if seat["goes"] == "first" else second
            marks.append(Mark(label, seat["win_rate"], *ends(seat), solid=False))
    note = say("Lines are 95% intervals.")
    yield plot.forest("win_rates", say("Who wins"), note, marks, rate_scale(story))


def matches(story: Story) -> Iterator[Plot]:
    say, marks = story.say, []
    for row in story.table("match_sides"):
        deck = story.side(row["name"])
        marks.append(Mark(deck, row["win_rate"], *ends(row)))
        for stage, label in (
            ("before_siding", say("{deck}, games before siding", deck=deck)),
            ("after_siding", say("{deck}, games after siding", deck=deck)),
        ):
            marks.append(Mark(label, row[stage], *ends(row, stage), solid=False))
    note, scale = say("Lines are 95% intervals."), rate_scale(story)
    if marks:
        yield plot.forest("matches", say("Who wins the match"), note, marks, scale)
    if marks := rate_marks(story.table("match_opponents")):
        title = say("Matches of {side} against each opponent", side=story.first_side)
        yield plot.forest("match_opponents", title, note, marks, scale)


def seatings(story: Story) -> Iterator[Plot]:
    say = story.say
    for name, (title, _) in story.seatings.items():
        if rows := story.table(name):
            note = say("Lines are 95% intervals.")
            yield plot.forest(name, title, note, rate_marks(rows), rate_scale(story))


def lengths(story: Story) -> Iterator[Plot]:
    say = story.say
    if rows := story.table("lengths"):
        games = sum(row["games"] for row in rows)
        shares = Series("", [r["turns"] for r in rows], [r["games"] / games for r in rows])
        x = Scale(say("Enemy turns") if story.enemy else say("Turns, of both players"), whole=True)
        y = Scale(say("Share of games (%)"), percent=True)
        draw = partial(charts.bars, series=shares, x=x, y=y)
        yield Plot("lengths", say("How long a game lasts"), "", draw)


def leaders(story: Story) -> Iterator[Plot]:
    say = story.say
    if rows := often_reached(story.table("leaders")):
        line = _series("", rows, "turn", "leader_wins", [ends(row) for row in rows])
        x = Scale(say("Enemy turn") if story.enemy else say("Turn"), whole=True)
        y = Scale(say("The leader wins (%)"), percent=True, limits=(0, 1), reference=2 / 3)
        note = say(
            "The lead is an estimate from the position after each turn. The band is a 95% "
            "interval, and the dashed line is two games in three."
        )
        draw = partial(charts.curves, lines=[line], x=x, y=y)
        yield Plot("leaders", say("How safe a lead is"), note, draw)


def reveal_curve(story: Story) -> Iterator[Plot]:
    say, labels = story.say, story.statistics
    rows = often_reached(story.table("reveal_curve"))
    lines = [_banded(labels[n], rows, "turn", n) for n in ATTACK_AND_DEFENCE if n in labels]
    if rows and lines:
        x, y = Scale(say("Enemy turn"), whole=True), Scale(say("Cards"), whole=True, counts=True)
        draw = partial(charts.curves, lines=lines, x=x, y=y)
        title = say("The reveal curve against the defence")
        yield Plot("reveal_curve", title, _by_turn_note(story), draw)


def survival(story: Story) -> Iterator[Plot]:
    say, rows = story.say, story.table("survival")
    lines = [
        _series(story.side(side), own, "turn", "standing", [ends(row) for row in own])
        for side in dict.fromkeys(row["side"] for row in rows)
        for own in [story.table("survival", side=side)]
    ]
    if lines:
        x = Scale(say("Enemy turn"), whole=True)
        y = Scale(say("Has not lost (% of games)"), percent=True, limits=(0, 1))
        note = say("A side that has won stays standing. Bands are 95% intervals.")
        draw = partial(charts.curves, lines=lines, x=x, y=y)
        yield Plot("survival", say("Who is still standing"), note, draw)


def squares(story: Story) -> Iterator[Plot]:
    say, rows = story.say, story.table("squares")
    kinds = {
        "stands": (say("Turns occupied, per game"), "Where the units of {deck} stand"),
        "dies": (say("Deaths per game"), "Where the units of {deck} die"),
    }
    for event, (label, title) in kinds.items():
        most = max((row["per_game"] for row in rows if row["event"] == event), default=0)
        for number, side in enumerate(dict.fromkeys(row["side"] for row in rows), 1):
            cells = {
                (str(row["area"]), str(row["line"])): Cell(count, f"{count:.2f}")
                for row in story.table("squares", side=side, event=event)
                for count in [row["per_game"]]
            }
            yield plot.heat_map(
                f"{event}_{number}",
                say(title, deck=story.side(side)),
                say("As its player sees the board, with the opponent at the top."),
                cells,
                (say("Area, from the front"), say("Line, from the left")),
                Scale(label, limits=(0, most or 1)),
            )


def by_turn(story: Story) -> Iterator[Plot]:
    """A small plot of each statistic, and one more of it in the games won and the games lost."""
    say = story.say
    x = Scale(say("Enemy turn") if story.enemy else say("Own turn"), whole=True)
    sides = dict.fromkeys(row["side"] for row in story.table("tempo"))
    groups = {story.side(side): story.table("tempo", side=side) for side in sides}
    groups, key = (groups, "round") if groups else ({"": story.table("reveal_curve")}, "turn")
    outcomes = story.table("outcome_curves")
    for name, label in story.statistics.items():
        y = Scale(label, whole=True, counts=True)
        if name == "lead":
            y = Scale(say("Estimated lead (score)"), reference=0)
        if any(groups.values()):
            lines = [_banded(n, often_reached(rows), key, name) for n, rows in groups.items()]
            draw = partial(charts.curves, lines=lines, x=x, y=y, small=True)
            yield Plot(f"tempo_{name}", label, _by_turn_note(story), draw, SMALL, "by turn")
        if outcomes:
            title = say("{statistic}, in games won and lost", statistic=label)
            draw = partial(charts.curves, lines=_won_and_lost(story, name), x=x, y=y)
            yield Plot(f"outcomes_{name}", title, "", draw, place="on request")


def _by_turn_note(story: Story) -> str:
    return story.say(
        "Lines are means, and bands hold four games in five. Late turns describe only the long "
        "games, and turns that under 1% of games reach are left out."
    )


def _won_and_lost(story: Story, statistic: str) -> list[Series]:
    lines = []
    kinds = dict.fromkeys((row["side"], row["outcome"]) for row in story.table("outcome_curves"))
    for side, outcome in kinds:
        say, name = story.say, story.side(side)
        label = say("{deck} won", deck=name) if outcome == "won" else say("{deck} lost", deck=name)
        rows = often_reached(story.table("outcome_curves", side=side, outcome=outcome))
        lines.append(_series(label, rows, "round", statistic))
    return lines


def _banded(name: str, rows: Sequence[Row], x: str, y: str) -> Series:
    return _series(name, rows, x, y, [(row[f"{y}_p10"], row[f"{y}_p90"]) for row in rows])


def _series(
    name: str,
    rows: Sequence[Row],
    x: str,
    y: str,
    spread: Sequence[tuple[float | None, float | None]] = (),
) -> Series:
    return Series(name, [row[x] for row in rows], [row[y] for row in rows], spread)
