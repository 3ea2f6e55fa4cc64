"""The plots that answer a study's own question."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from matplotlib.axes import Axes

from sim.report.plots import charts, plot
from sim.report.plots.charts import Cell, Mark, Scale, Series
from sim.report.plots.games import rate_marks, rate_scale
from sim.report.plots.plot import Plot
from sim.report.plots.style import COLORS
from sim.report.story import Measure, Story, copies_label, ends
from sim.report.wording import setting
from sim.runner.answer import Row

WIDE_RATIOS = (8, 100)
"""A knob whose largest value is so many times its smallest gets an axis of ratios."""


def compare(story: Story) -> Iterator[Plot]:
    say, rows = story.say, story.table("differences")
    asked = story.measure.is_rate
    hollow = say("A hollow point is not shown to differ from 0.")
    for name, is_rate in (("difference", asked), ("side_effects", not asked)):
        alike = [(Measure(row["metric"], say), row) for row in rows]
        alike = [(measure, row) for measure, row in alike if measure.is_rate == is_rate]
        marks = [_difference(measure.title, row) for measure, row in alike]
        title = say("What the change does") if name == "difference" else say("What else it does")
        note = say.sentences([say("Lines are 95% intervals."), hollow])
        yield plot.forest(name, title, note, marks, _change_scale(alike[0][0]))
    parts = [
        (n, title, say("Lines are 95% intervals.")) for n, (title, _) in story.seatings.items()
    ]
    race = ("candidates", say("The race"), say("The intervals hold together, at 95%."))
    for name, title, note in (race, *parts):
        if marks := [_difference(story.candidate(row["name"]), row) for row in story.table(name)]:
            note = say.sentences([note, hollow])
            yield plot.forest(name, title, note, marks, _change_scale(story.measure))


def sweep(story: Story) -> Iterator[Plot]:
    say, rows, knobs = story.say, story.table("points"), story.summary["knobs"]
    values = {knob: list(dict.fromkeys(setting(row[knob]) for row in rows)) for knob in knobs}
    longer, *rest = sorted(
        knobs, key=lambda knob: (not _are_numbers(rows, knob), -len(values[knob]))
    )
    title = say("How {subject} moves with {knobs}", subject=story.subject, knobs=say.each(knobs))
    note, scale = say("Lines are 95% intervals."), _level_scale(story.measure, even=not story.enemy)
    if _are_numbers(rows, longer) and all(len(values[knob]) <= len(COLORS) for knob in rest):
        groups: dict[str, list[Row]] = {}
        for row in rows:
            groups.setdefault(" ".join(f"{k}={setting(row[k])}" for k in rest), []).append(row)
        lines = [_estimates(name, group, longer, "value") for name, group in groups.items()]
        x = _knob_scale(longer, rows, longer)
        draw = partial(charts.curves, lines=lines, x=x, y=scale, spread="bars")
        yield Plot("sweep", title, note, draw)
    elif not rest:
        marks = [Mark(setting(row[longer]), row["value"], *ends(row)) for row in rows]
        yield plot.forest("sweep", title, note, marks, scale)
    if rest:
        down, across = sorted(knobs, key=lambda knob: -len(values[knob]))
        cells = {
            (setting(row[down]), setting(row[across])): _cell(story.measure, row, "value", "ci")
            for row in rows
        }
        yield plot.heat_map("sweep_map", title, _cell_note(story), cells, (down, across), scale)


def tune(story: Story) -> Iterator[Plot]:
    say, summary, rows = story.say, story.summary, story.table("trials")
    search = _estimates("", rows, "value", "measured")
    value = setting(summary["value"])
    name = say("Answer: {value}", value=value)
    name = name if summary["reached"] else say("Nearest: {value}", value=value)
    answer = _estimates(name, [summary], "value", "measured")
    aim = say("Target: {level}", level=story.measure.stated(summary["target"]))
    x, y = _knob_scale(summary["knob"], rows, "value"), _level_scale(story.measure)

    def draw(ax: Axes) -> Axes:
        charts.curves(ax, [search], x, y, spread="bars")
        return charts.target(ax, summary["target"], summary["tolerance"], answer, aim)

    note = say(
        "Points are the search, and the star was measured on fresh seeds, with 95% intervals. "
        "The band is the tolerance."
    )
    yield Plot("tuning", say("The search for the target"), note, draw)


def matchups(story: Story) -> Iterator[Plot]:
    say, rows = story.say, story.table("matchups")
    titles = (say("Team"), say("Enemy")) if story.enemy else (say("Deck"), say("Opponent"))
    is_round_robin = "cycles" in story.summary

    def cells(figure: str, interval: str) -> dict[tuple[str, str], Cell]:
        return {(r["name"], r["opponent"]): _cell(story.rate, r, figure, interval) for r in rows}

    wins = cells("win_rate", "ci")
    if is_round_robin:
        wins |= {(name, name): Cell(None, "") for name, _ in wins}
    scale = Scale(say("Win rate (%)"), percent=True, reference=0.5)
    title = say("Each row's win rate against each column")
    if "matches" in story.summary:
        title = say("Each row's match win rate against each column")
    yield plot.heat_map("matchups", title, _cell_note(story), wins, titles, scale)
    for name, title in standings(story).items():
        marks = rate_marks(story.table(name))
        yield plot.forest(name, title, say("Lines are 95% intervals."), marks, rate_scale(story))
    if is_round_robin:
        first = cells("first_player", "first_player")
        scale = rate_scale(story, say("The first player wins (%)"))
        title = say("How often the first player wins")
        yield plot.heat_map("first_player", title, _cell_note(story), first, titles, scale)


def standings(story: Story) -> dict[str, str]:
    """The title of each table of standings that a `matchups` has."""
    say = story.say
    if not story.enemy:
        return {"decks": say("Each deck against the field")}
    titles = {
        "teams": say("Each team against all the enemies"),
        "enemies": say("Each enemy against all the teams"),
    }
    if len(story.table("teams")) > 1:
        titles["decks"] = say("The teams that hold each deck")
    return titles


def impact(story: Story) -> Iterator[Plot]:
    say = story.say
    marks = [
        Mark(copies_label(row), row["impact"], *ends(row), row["significant"])
        for row in story.table("cards")
    ]
    title = say("What each card adds to {subject}", subject=story.subject)
    note = say(
        "What is lost when every copy becomes a blank. The intervals hold together, at 95%. "
        "A hollow point is not shown to differ from 0."
    )
    label = say("Impact ({unit})", unit=story.measure.unit)
    scale = Scale(label, percent=story.measure.is_rate, reference=0)
    yield plot.forest("impact", title, note, marks, scale)


def skill_check(story: Story) -> Iterator[Plot]:
    say = story.say
    for check in story.summary.get("skill_check", {}).get("checks", []):
        measure = Measure(check["metric"], say)
        marks = [Mark(row["agent"], row["value"], *ends(row)) for row in check["levels"]]
        scale = _change_scale(measure) if story.command == "compare" else _level_scale(measure)
        yield plot.forest(
            f"skill_{measure.metric}",
            say("Skill check: {subject}", subject=measure.subject(story.first_side)),
            say("The weakest players are at the top. Lines are 95% intervals."),
            marks,
            replace(scale, reference=check["reference"]),
        )


def _difference(name: str, row: Row) -> Mark:
    low, high = ends(row)
    differs = low is not None and high is not None and (low > 0 or high < 0)
    return Mark(name, row["difference"], low, high, differs)


def _change_scale(measure: Measure) -> Scale:
    label = measure.say("Changed minus base ({unit})", unit=measure.unit)
    return Scale(label, percent=measure.is_rate, reference=0)


def _level_scale(measure: Measure, even: bool = False) -> Scale:
    if not measure.is_rate:
        return Scale(measure.say("Mean length (turns)"))
    label = measure.say("{metric} (%)", metric=measure.title)
    return Scale(label, percent=True, reference=0.5 if even else None)


def _knob_scale(knob: str, rows: Sequence[Row], column: str) -> Scale:
    values = [row[column] for row in rows]
    if all(isinstance(value, int) for value in values):
        return Scale(knob, whole=True)
    least, most = WIDE_RATIOS
    return Scale(knob, ratios=min(values) > 0 and least <= max(values) / min(values) <= most)


def _are_numbers(rows: Sequence[Row], knob: str) -> bool:
    return all(type(row[knob]) in (int, float) for row in rows)


def _estimates(name: str, rows: Sequence[Row], x: str, y: str) -> Series:
    rows = sorted(rows, key=lambda row: row[x])
    return Series(name, [r[x] for r in rows], [r[y] for r in rows], [ends(r) for r in rows])


def _cell(measure: Measure, row: Row, figure: str, interval: str) -> Cell:
    value, (low, high) = row[figure], ends(row, interval)
    if value is None:
        return Cell(None, "")
    scale = 100 if measure.is_rate else 1
    text = f"{scale * value:.1f}"
    if low is not None and high is not None:
        text += f"\n±{scale * max(high - value, value - low):.{1 if measure.is_rate else 2}f}"
    return Cell(value, text)


def _cell_note(story: Story) -> str:
    return story.say("± reaches the further end of the 95% interval.")
