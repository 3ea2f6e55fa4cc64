"""This view tells what each card adds."""

from collections.abc import Iterator
from math import isnan

from sim.messages import Message, _, sentences
from sim.render.charts import Forest, Scale
from sim.render.view import Block, Plot, Table, percent
from sim.studies.impact.result import Card, Result
from sim.studies.shared.context import Context
from sim.studies.shared.games import view as games
from sim.studies.shared.metrics import INTERVAL, Metric
from sim.studies.shared.wording import HOLLOW, TOGETHER, mark, some, unmeasured


def view(result: Result, context: Context) -> Iterator[Block]:
    metric = context.metric(result.metric)
    subject = metric.of(context.named(result.side))
    yield from _findings(result, metric, subject)
    yield from games.length(context, result.common.point_lengths[:1])
    yield from games.tempo(result.tempo)
    title = _("What each card adds to {subject}", subject=subject)
    impact = _("Impact ({unit})", unit=metric.unit)
    meaning = _(
        "Impact is what is lost when every copy becomes a blank, over {pairs:,} pairs of games.",
        pairs=result.pairs,
    )
    rows = []
    for row in result.cards:
        worth = metric.change(row.impact.value) + ("*" if row.significant else " ")
        figures = [worth, metric.changes(row.impact), metric.change(row.per_copy)]
        tracked = [percent(row.tracked.win_rate_when_drawn), percent(row.tracked.played)]
        rows.append([_label(row), row.copies, *figures, *tracked])
    columns = [_("Card"), _("Copies"), impact, INTERVAL, _("Per copy")]
    starred = _("* marks those that exclude 0.")
    caveat = _("Wins when drawn is no measure of worth: longer games draw more cards.")
    if isnan(result.cards[0].tracked.played):
        caveat = sentences(caveat, _("These games recorded no card as played."))
    note = sentences(meaning, TOGETHER, starred, caveat)
    yield Table(title, [*columns, _("Wins when drawn"), _("Played in")], rows, note=note)
    marks = [mark(f"{_label(r)} ×{r.copies}", r.impact, r.significant) for r in result.cards]
    chart = Forest(marks, Scale(impact, percent=metric.is_rate, reference=0))
    yield Plot("impact", title, sentences(meaning, TOGETHER, HOLLOW), chart)
    yield from games.deciding_cards(context, result.common)


def _findings(result: Result, metric: Metric, subject: Message) -> Iterator[Message]:
    if isnan(result.base.value.value):
        yield unmeasured(subject)
        return
    shown = [row for row in result.cards if row.significant]
    if helping := [row for row in shown if row.impact.value > 0]:
        best = helping[0]
        yield _(
            "{card} is measured to add the most to {subject}: {amount} ({ends}) over a blank.",
            card=f"{_label(best)} ×{best.copies}",
            subject=subject,
            amount=metric.amount(best.impact.value),
            ends=metric.changes(best.impact),
        )
        if close := [r for r in result.cards if r is not best and r.impact.high >= best.impact.low]:
            names = some([_label(row) for row in close])
            yield _("These games cannot tell whether it is better than {names}.", names=names)
        if (each := max(helping, key=lambda row: row.per_copy)) is not best:
            values = {"card": _label(each), "amount": metric.amount(each.per_copy)}
            yield _("Copy for copy, {card} is measured to add the most: {amount} each.", **values)
    else:
        values = {"deck": result.deck, "subject": subject}
        yield _("These games cannot tell whether any card of {deck} adds to {subject}.", **values)
    if lowering := [_label(row) for row in shown if row.impact.value < 0]:
        yield _("A blank gives a higher figure than {names}.", names=some(lowering))
    yield _(
        "{shown} of the {count} cards are shown to differ from a blank. With them all, {subject} "
        "is {level}.",
        shown=len(shown),
        count=len(result.cards),
        subject=subject,
        level=metric.estimate(result.base.value),
    )
    if result.not_measured:
        names = some(result.not_measured)
        yield _("Not measured, since a stand-in plays in their place: {names}.", names=names)


def _label(row: Card) -> str:
    return row.name if row.name == row.card else f"{row.card} {row.name}"
