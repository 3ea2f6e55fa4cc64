"""This view tells what the change does."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import inf, isfinite, isnan

from sim.analysis.scores import Estimate
from sim.messages import Message, _, capitalised, sentences
from sim.render.charts import Forest
from sim.render.view import Block, Plot, Table, percent
from sim.runner.practice.records import Practice
from sim.studies.compare.result import Candidate, Difference, Result
from sim.studies.shared.context import Context
from sim.studies.shared.games import view as games
from sim.studies.shared.metrics import FIRST_PLAYER, INTERVAL, TURNS, WIN_RATE, Metric
from sim.studies.shared.skill.result import Check
from sim.studies.shared.skill.view import skill_check
from sim.studies.shared.wording import GAMES, HOLLOW, LINES, SHARE, TOGETHER, mark, some, unmeasured

_FIGURES = [_("Base"), _("Changed"), _("Difference"), INTERVAL]
_VERDICTS = {
    "better": _("higher"),
    "worse": _("lower"),
    "same": _("the same"),
    "undecided": _("undecided"),
}


def view(result: Result, context: Context) -> Iterator[Block]:
    metric, side = context.metric(result.asked.metric), context.named(result.side)
    yield from _findings(result, context, side)
    yield from _differences(result, context, metric)
    if result.candidates:
        yield from _race(result.candidates, metric)
    if seatings := result.opponents or result.teams:
        name, title, column = context.seating
        rows = [[row.name, percent(row.share or 0), *_figures(metric, row)] for row in seatings]
        yield Table(title, [column, SHARE, *_FIGURES], rows)
        yield _plot(name, title, LINES, metric, [(r.name or "", r.difference) for r in seatings])
    yield from games.deciding_cards(context, result.common)
    claimed = partial(_claimed, metric)
    yield from skill_check(result.skill_check, side, claimed, context, of_changes=True)


def _findings(result: Result, context: Context, side: str) -> Iterator[Message]:
    asked, rows = result.asked, {row.metric: row for row in result.differences}
    yield _headline(result, context.metric(asked.metric), side, context.header.practice)
    for name in dict.fromkeys([asked.metric, WIN_RATE.name, TURNS.name]):
        metric = context.metric(name)
        if isnan(rows[name].difference.value):
            continue
        yield _(
            "{subject} is {base} in the base, and {changed} with the change.",
            subject=capitalised(metric.of(side)),
            base=metric.stated(rows[name].base),
            changed=metric.stated(rows[name].changed),
        )
    for row in result.differences:
        is_main = row.metric in (WIN_RATE.name, FIRST_PLAYER.name, TURNS.name)
        if is_main and row.metric != asked.metric and row.verdict in ("better", "worse"):
            yield _effect(row, context.metric(row.metric), _("The change"), side, result.margin)
    if result.candidates:
        yield _(
            "{change} led a race of {count} candidates, and was measured again on fresh seeds.",
            change=result.change,
            count=len(result.candidates),
        )
    if rivals := [row.name for row in result.candidates[1:] if not row.dropped]:
        yield _("The race did not rule out {names}.", names=some(rivals))
    for arm, tempo in zip((_("Base"), _("Changed")), result.tempo, strict=True):
        yield from (_("{arm}: {tempo}", arm=arm, tempo=text) for text in games.tempo(tempo))


def _headline(result: Result, metric: Metric, side: str, practice: Practice | None) -> Message:
    if isnan(result.asked.base) and isnan(result.asked.changed):
        return unmeasured(metric.of(side))
    if not isfinite(result.asked.difference.low):
        return _(
            "Undecided: too few games count towards {subject} to compare it.",
            subject=metric.of(side),
        )
    effect = _effect(result.asked, metric, result.change, side, result.margin)
    match result.asked.verdict:
        case "undecided" if practice and result.asked.pairs > 4 * (practice.ceiling or inf):
            return _(
                "Undecided: {effect} Most of that doubt comes from practice, and more games leave "
                "it. A larger --margin may settle it, or --agent heuristic, which is weaker.",
                effect=effect,
            )
        case "undecided":
            return _("Undecided: {effect} A larger -n or --margin may settle it.", effect=effect)
        case "same":
            return _("The same: {effect}", effect=effect)
        case "better" if result.asked.metric == WIN_RATE.name:
            return _("Better: {effect}", effect=effect)
        case "worse" if result.asked.metric == WIN_RATE.name:
            return _("Worse: {effect}", effect=effect)
    return effect


def _effect(row: Difference, metric: Metric, change: str, side: str, margin: float) -> Message:
    values = {
        "change": change,
        "subject": metric.of(side),
        "amount": metric.amount(margin if row.verdict == "same" else row.difference.value),
        "ends": metric.changes(row.difference),
        "unit": metric.unit,
    }
    return {
        "better": _("{change} raises {subject} by {amount} ({ends}).", **values),
        "worse": _("{change} lowers {subject} by {amount} ({ends}).", **values),
        "same": _("{change} moves {subject} by less than {amount} ({ends}).", **values),
        "undecided": _(
            "these games cannot tell whether {change} moves {subject} ({ends} {unit}).", **values
        ),
    }[row.verdict]


def _differences(result: Result, context: Context, asked: Metric) -> Iterator[Block]:
    rows = [(context.metric(row.metric), row) for row in result.differences]
    notes = [_("A difference between rates is in percentage points.")]
    if result.sequential:
        notes.append(_("The intervals allow for stopping as soon as the question was settled."))
    if (gain := result.pairing_gain) >= 1.1:
        notes.append(_("Unpaired runs would need {gain:.1f} times the games.", gain=gain))
    title = _("What the change does, over {pairs:,} pairs of games", pairs=result.asked.pairs)
    cells = [[each.title, _VERDICTS[row.verdict], *_figures(each, row)] for each, row in rows]
    yield Table(title, ["", _("Verdict"), *_FIGURES], cells, 2, sentences(*notes))
    for name, title, unit in (
        ("difference", _("What the change does"), asked.unit),
        ("side_effects", _("What else it does"), (TURNS if asked.is_rate else WIN_RATE).unit),
    ):
        alike = [(each, row) for each, row in rows if each.unit == unit]
        yield _plot(name, title, LINES, alike[0][0], [(m.title, r.difference) for m, r in alike])


def _race(candidates: Sequence[Candidate], metric: Metric) -> Iterator[Block]:
    rows = []
    for row in candidates:
        fate = _("dropped") if row.dropped else _("not ruled out") if row.rank > 1 else ""
        figures = [metric.level(row.changed), *metric.change_cells(row.difference)]
        rows.append([row.rank, row.name, fate, f"{row.games:,}", *figures])
    title = _("The race, on shared seeds")
    columns = ["", _("Candidate"), "", GAMES, metric.title, _("Against the base"), INTERVAL]
    yield Table(title, columns, rows, 3, TOGETHER)
    yield _plot("candidates", title, TOGETHER, metric, [(r.name, r.difference) for r in candidates])


def _figures(metric: Metric, row: Difference) -> list[str]:
    return [metric.level(row.base), metric.level(row.changed), *metric.change_cells(row.difference)]


def _plot(
    name: str, title: str, note: str, metric: Metric, rows: list[tuple[str, Estimate]]
) -> Plot:
    marks = [mark(label, each, solid=each.low > 0 or each.high < 0) for label, each in rows]
    return Plot(name, title, sentences(note, HOLLOW), Forest(marks, metric.change_scale()))


def _claimed(metric: Metric, check: Check, subject: Message) -> Message:
    if check.claim == "near":
        margin = metric.amount(check.margin)
        return _("the change moves {subject} by less than {margin}", subject=subject, margin=margin)
    if check.claim == "above":
        return _("the change raises {subject}", subject=subject)
    return _("the change lowers {subject}", subject=subject)
