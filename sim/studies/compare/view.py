"""This view tells what the change does."""

from collections.abc import Iterator, Sequence

from sim.analysis.scores import Estimate
from sim.messages import Message, _, capitalised, sentences
from sim.render.charts import Forest
from sim.render.view import Block, Plot, Table, percent
from sim.studies.compare.result import Candidate, Difference, Result
from sim.studies.shared.context import Context
from sim.studies.shared.games import view as games
from sim.studies.shared.metrics import INTERVAL, METRICS, TURNS, WIN_RATE, Metric
from sim.studies.shared.skill.result import Check
from sim.studies.shared.skill.view import skill_check
from sim.studies.shared.wording import GAMES, HOLLOW, LINES, SHARE, TOGETHER, mark, some

_FIGURES = [_("Base"), _("Changed"), _("Difference"), INTERVAL]
_VERDICTS = {
    "better": _("higher"),
    "worse": _("lower"),
    "same": _("the same"),
    "undecided": _("undecided"),
}


def view(result: Result, context: Context) -> Iterator[Block]:
    metric, side = METRICS[result.asked.metric], context.named(result.side)
    yield from _findings(result, side)
    yield from _differences(result, metric)
    if result.candidates:
        yield from _race(result.candidates, metric)
    if seatings := result.opponents or result.teams:
        name, title, column = context.seating
        rows = [[row.name, percent(row.share or 0), *_figures(metric, row)] for row in seatings]
        yield Table(title, [column, SHARE, *_FIGURES], rows)
        yield _plot(name, title, LINES, metric, [(r.name or "", r.difference) for r in seatings])
    yield from games.deciding_cards(context, result.common)
    yield from skill_check(result.skill_check, side, _claimed, of_changes=True)


def _findings(result: Result, side: str) -> Iterator[Message]:
    asked, rows = result.asked, {row.metric: row for row in result.differences}
    yield _headline(result, side)
    for name in dict.fromkeys([asked.metric, WIN_RATE.name, TURNS.name]):
        metric = METRICS[name]
        yield _(
            "{subject} is {base} in the base, and {changed} with the change.",
            subject=capitalised(metric.of(side)),
            base=metric.stated(rows[name].base),
            changed=metric.stated(rows[name].changed),
        )
    for row in result.differences:
        if row.metric != asked.metric and row.verdict in ("better", "worse"):
            yield _effect(row, _("The change"), side, result.margin)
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


def _headline(result: Result, side: str) -> Message:
    effect = _effect(result.asked, result.change, side, result.margin)
    match result.asked.verdict:
        case "undecided":
            return _("Undecided: {effect} A larger -n or --margin may settle it.", effect=effect)
        case "same":
            return _("The same: {effect}", effect=effect)
        case "better" if result.asked.metric == WIN_RATE.name:
            return _("Better: {effect}", effect=effect)
        case "worse" if result.asked.metric == WIN_RATE.name:
            return _("Worse: {effect}", effect=effect)
    return effect


def _effect(row: Difference, change: str, side: str, margin: float) -> Message:
    metric = METRICS[row.metric]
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


def _differences(result: Result, asked: Metric) -> Iterator[Block]:
    rows = [(METRICS[row.metric], row) for row in result.differences]
    notes = [_("A difference between rates is in percentage points.")]
    if result.sequential:
        notes.append(_("The intervals allow for stopping as soon as the question was settled."))
    if (gain := result.pairing_gain) >= 1.1:
        notes.append(_("Unpaired runs would need {gain:.1f} times the games.", gain=gain))
    title = _("What the change does, over {pairs:,} pairs of games", pairs=result.asked.pairs)
    cells = [[each.title, _VERDICTS[row.verdict], *_figures(each, row)] for each, row in rows]
    yield Table(title, ["", _("Verdict"), *_FIGURES], cells, 2, sentences(*notes))
    for name, title, is_rate in (
        ("difference", _("What the change does"), asked.is_rate),
        ("side_effects", _("What else it does"), not asked.is_rate),
    ):
        alike = [(each, row) for each, row in rows if each.is_rate == is_rate]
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


def _claimed(check: Check, subject: Message) -> Message:
    if check.claim == "near":
        margin = METRICS[check.metric].amount(check.margin)
        return _("the change moves {subject} by less than {margin}", subject=subject, margin=margin)
    if check.claim == "above":
        return _("the change raises {subject}", subject=subject)
    return _("the change lowers {subject}", subject=subject)
