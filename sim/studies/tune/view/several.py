"""This view tells of a search with several knobs or targets."""

from collections.abc import Iterator, Sequence

from sim.messages import Message, _, all_of, plural, sentences
from sim.render.view import Block, Caution, Table
from sim.studies.shared.context import Context
from sim.studies.shared.games import view as games
from sim.studies.shared.metrics import INTERVAL, WIN_RATE
from sim.studies.shared.wording import REACH, flags, knob_value
from sim.studies.tune.result import NORMAL, Offer, Result, Uneven
from sim.studies.tune.view import pictures
from sim.studies.tune.view.wording import aim, gives, row_name, team_size, unplayable


def view(result: Result, context: Context) -> Iterator[Block]:
    yield from _of_the_table(result, context) if result.table else _of_one_setting(result, context)
    for uneven in result.uneven:
        yield _uneven(result, uneven)
    yield _every_row(result, context) if result.table else _targets(result, context)
    yield from pictures.of_several(result, context)


def _of_one_setting(result: Result, context: Context) -> Iterator[Block]:
    offer = result.own
    found = gives(result, context, offer, as_flags=True)
    if offer.reached and offer.unplayable:
        yield unplayable(context, offer)
        yield _("{result}.", result=found)
    elif offer.reached:
        yield _("Reached: {result}, and meets every target.", result=found)
    else:
        yield _missed(result, context, offer)
        yield from _remedies(result, [offer])
        yield from map(Caution, offer.unplayable)
    lengths = [row for row in result.common.point_lengths if row.point == offer.point]
    yield from games.length(context, lengths)


def _of_the_table(result: Result, context: Context) -> Iterator[Block]:
    missed = [row for row in result.table if not row.reached]
    if spoilt := [row for row in result.table if row.unplayable]:
        rows = all_of([_("“{row}”", row=row_name(row)) for row in spoilt])
        yield sentences(_("No table could play {rows}.", rows=rows), *spoilt[0].unplayable)
    if missed:
        yield plural(
            "Not reached: 1 of the table card's {rows} rows misses a target.",
            "Not reached: {count} of the table card's {rows} rows miss a target.",
            len(missed),
            rows=len(result.table),
        )
    else:
        yield _("Reached: each row of the table card meets every target on fresh seeds.")
    for row in missed:
        yield _("{row}: {finding}", row=row_name(row), finding=_missed(result, context, row))
    yield from _remedies(result, missed)


def _missed(result: Result, context: Context, offer: Offer) -> Message:
    side = context.named(result.side)
    wanted = [
        _("{subject} ({aim})", subject=context.metric(t.metric).of(side), aim=aim(context, t))
        for t in offer.targets
        if t.metric in offer.at_fault
    ]
    named = {"targets": all_of(wanted)}
    verdicts = {
        "conflict": _("The targets conflict: no setting was found for {targets} at once.", **named),
        "out_of_range": _("Out of reach: no setting was found for {targets}.", **named),
        "between_steps": _(
            "Not reached: between neighbouring settings, the result jumps past the target for "
            "{targets}.",
            **named,
        ),
        "unfinished": _("Not settled: the unfinished games could decide {targets}.", **named),
        "unconfirmed": _(
            "Not confirmed: fresh seeds missed the target for {targets}. "
            "A larger -n may settle it.",
            **named,
        ),
    }
    misses = [
        _("{subject} is {level}", subject=metric.of(side), level=metric.estimate(t.measured))
        for t in offer.targets
        if not t.met and (metric := context.metric(t.metric))
    ]
    nearest = _(
        "The nearest is {setting}, where {misses}.", setting=flags(offer.set), misses=all_of(misses)
    )
    return sentences(verdicts[offer.outcome or ""], nearest)


def _remedies(result: Result, missed: Sequence[Offer]) -> Iterator[Message]:
    if any(offer.outcome in ("conflict", "out_of_range", "between_steps") for offer in missed):
        spans = []
        for each in result.knobs:
            values = [row.knobs[each.knob] for row in result.tried]
            ends = {"low": knob_value(min(values)), "high": knob_value(max(values))}
            spans.append(_("{knob} from {low} to {high}", knob=each.knob, **ends))
        yield _(
            "The search tried {spans}. Widen a --target, or --vary another knob as well.",
            spans=all_of(spans),
        )


def _uneven(result: Result, uneven: Uneven) -> Message:
    spread = _(
        "Teams of {size} differ widely: with one setting for all, {weakest} win {low}, and "
        "{strongest} win {high}.",
        size=team_size(uneven.players),
        weakest=uneven.weakest,
        low=WIN_RATE.estimate(uneven.weakest_wins),
        strongest=uneven.strongest,
        high=WIN_RATE.estimate(uneven.strongest_wins),
    )
    if any(row.players == uneven.players for row in result.team_table):
        return sentences(spread, _("The table card has a figure for each team."))
    return sentences(spread, _("Tune the team that will play, by naming only its decks."))


def _targets(result: Result, context: Context) -> Table:
    rows = []
    for target in result.own.targets:
        metric, met = context.metric(target.metric), _("yes") if target.met else _("no")
        rows.append([metric.title, aim(context, target), *metric.cells(target.measured), met])
    columns = [_("Metric"), _("Target"), _("Measured"), INTERVAL, _("Met")]
    return Table(_("The targets, on fresh seeds"), columns, rows)


def _every_row(result: Result, context: Context) -> Table:
    targets = next(row for row in result.table if row.level == NORMAL).targets
    metrics, rows = [context.metric(target.metric) for target in targets], []
    for row in result.table:
        cells = [
            f"{metric.level(each.measured.value)} ±{metric.reach(each.measured)}"
            for metric, each in zip(metrics, row.targets, strict=True)
        ]
        rows.append([row_name(row), *(knob_value(row.set[k.knob]) for k in result.knobs), *cells])
    aims = [
        _("{subject} ({aim})", subject=metric.title, aim=aim(context, target))
        for metric, target in zip(metrics, targets, strict=True)
    ]
    columns = ["", *(each.knob for each in result.knobs), *(metric.title for metric in metrics)]
    note = sentences(_("The targets at normal are {targets}.", targets=all_of(aims)), REACH)
    return Table(_("The targets, on fresh seeds"), columns, rows, note=note, wide=True)
