"""This view tells which list to play, and what it gains."""

from collections.abc import Iterator, Sequence

from sim.analysis.scores import Estimate
from sim.messages import Message, _, plural, sentences
from sim.render.charts import Forest
from sim.render.view import Block, Plot, Table
from sim.studies.build.result import DECK_FILE, ENEMY_FILE, Copies, Rates, Result, Swap
from sim.studies.shared.context import Context
from sim.studies.shared.games import view as games
from sim.studies.shared.metrics import INTERVAL, WIN_RATE, with_interval
from sim.studies.shared.search.view import effort_spent
from sim.studies.shared.wording import HOLLOW, LINES, flags, mark, rates
from sim.studies.tune.view.wording import aim

_LOPSIDED = 0.9


def view(result: Result, context: Context) -> Iterator[Block]:
    yield from _findings(result, context)
    yield from result.listing.remarks
    if result.listing.code:
        yield _("Deck code: {code}", code=result.listing.code)
    yield from games.length(
        context, [p for p in result.common.point_lengths if p.point == result.effort.point]
    )
    tried = plural(
        "1 card could come in.", "{count:,} cards could come in.", result.listing.candidates
    )
    yield sentences(tried, effort_spent(result.effort))
    yield from _swaps(_("The swaps"), result.swaps)
    yield from _swaps(_("The best swaps found, which are not recommended"), result.rejected)
    yield _targets(result, context)
    yield _changes(_("Taken out"), result.listing.removed)
    yield _changes(_("Put in"), result.listing.added)
    lines = [[line] for line in result.listing.text.splitlines()]
    note = _(
        "With --out, this is written to `{file}` in that folder.",
        file=ENEMY_FILE if result.targets else DECK_FILE,
    )
    yield Table(_("The list"), [""], lines, note=note)
    first = _("As given") if result.listing.task == "swap" else _("At random")
    marks = [mark(first, result.rates.before), mark(_("As built"), result.rates.after)]
    yield rates(context, "rates", _("Both lists, on fresh seeds"), marks)


def _findings(result: Result, context: Context) -> Iterator[Message]:
    subject, (before, after) = WIN_RATE.of(context.named(result.side)), _levels(result.rates)
    if result.targets:
        yield _enemy_headline(result)
    else:
        setting = _("That is with {setting}.", setting=flags(result.set)) if result.set else ""
        headline = _swap_headline if result.listing.task == "swap" else _draft_headline
        yield sentences(headline(result, subject), setting)
    figures = {"subject": subject, "pairs": result.pairs, "before": before, "after": after}
    if result.listing.task == "swap":
        yield _(
            "In {pairs:,} pairs of games on fresh seeds, {subject} is {before} with the list as "
            "given, and {after} with the best swaps found.",
            **figures,
        )
    else:
        yield _(
            "In {pairs:,} pairs of games on fresh seeds, {subject} is {after} with this list, and "
            "{before} with a legal one that was chosen at random but for its mana base.",
            **figures,
        )
    if result.as_asked:
        before, after = _levels(result.as_asked)
        yield _(
            "Under the rules as you gave them the win rate hardly ranks lists: it goes from "
            "{before} to {after}. So the lists were chosen and compared with {setting}.",
            before=before,
            after=after,
            setting=flags(result.set),
        )
    elif not (result.recommended or result.targets) and _is_lopsided(result.rates.before):
        yield _("One side nearly always wins, so these games rank few cards. Even the contest.")
    if result.rejected and result.listing.task != "swap":
        yield _("No swap is recommended, since fresh seeds show no gain from the best ones found.")
    if result.reached is False:
        yield _("A list alone may not reach the targets. `tenbin tune` changes the rules and boss.")


def _levels(rates: Rates) -> tuple[str, str]:
    return WIN_RATE.estimate(rates.before), WIN_RATE.estimate(rates.after)


def _is_lopsided(rate: Estimate) -> bool:
    return rate.low > _LOPSIDED or rate.high < 1 - _LOPSIDED


def _change(gain: Estimate) -> str:
    size = _("{size} {unit}", size=WIN_RATE.change(gain.value), unit=WIN_RATE.unit)
    return with_interval(size, WIN_RATE.changes(gain))


def _swap_headline(result: Result, subject: Message) -> Message:
    if not result.recommended:
        return _(
            "Keep {deck} as it is. Fresh seeds show no gain from the best swaps found: {change}.",
            deck=result.listing.name,
            change=_change(result.difference),
        )
    return plural(
        "Better: 1 swap raises {subject} by {amount} ({ends}).",
        "Better: {count} swaps raise {subject} by {amount} ({ends}).",
        _count(result.swaps),
        subject=subject,
        amount=WIN_RATE.amount(result.difference.value),
        ends=WIN_RATE.changes(result.difference),
    )


def _draft_headline(result: Result, subject: Message) -> Message:
    values = {"deck": result.listing.name, "size": sum(row.count for row in result.listing.deck)}
    if result.listing.task == "cut":
        done = _("{deck} is cut to a legal {size} cards.", **values)
    else:
        done = _("{deck} is made a legal list of {size} cards.", **values)
    if result.recommended:
        verdict = _(
            "It raises {subject} by {amount} ({ends}) over a random choice of cards.",
            subject=subject,
            amount=WIN_RATE.amount(result.difference.value),
            ends=WIN_RATE.changes(result.difference),
        )
    else:
        verdict = _(
            "Fresh seeds show no gain over a random choice of cards: {change}.",
            change=_change(result.difference),
        )
    return sentences(done, verdict)


def _enemy_headline(result: Result) -> Message:
    count, enemy = _count(result.swaps), result.listing.name
    if result.reached and not count:
        return _("Reached: {enemy} meets every target with no swap.", enemy=enemy)
    if result.reached:
        return plural(
            "Reached: with 1 swap, {enemy} meets every target.",
            "Reached: with {count} swaps, {enemy} meets every target.",
            count,
            enemy=enemy,
        )
    if count:
        return plural(
            "Not reached, but 1 swap brings {enemy} nearer to the targets.",
            "Not reached, but {count} swaps bring {enemy} nearer to the targets.",
            count,
            enemy=enemy,
        )
    return _(
        "Not reached: fresh seeds do not show that the best swaps found bring {enemy} nearer to "
        "the targets.",
        enemy=enemy,
    )


def _count(swaps: Sequence[Swap]) -> int:
    return sum(swap.count for swap in swaps)


def _card(card: str, name: str) -> str:
    return name if card == name else f"{name} ({card})"


def _swaps(title: Message, swaps: Sequence[Swap]) -> Iterator[Block]:
    if not swaps:
        return
    rows = [
        [
            _card(s.remove, s.remove_name),
            _card(s.add, s.add_name),
            s.count,
            *WIN_RATE.change_cells(s.gain),
        ]
        for s in swaps
    ]
    note = _(
        "Each change in the win rate comes on top of those above it. They are measured on other "
        "fresh seeds than the total, so they need not add up to it."
    )
    columns = [_("Card out"), _("Card in"), _("Copies"), _("Change (points)"), INTERVAL]
    yield Table(title, columns, rows, 2, note if swaps[1:] else "")
    marks = [
        mark(
            _("{count} {new} for {old}", count=s.count, new=s.add_name, old=s.remove_name),
            s.gain,
            s.gain.low > 0 or s.gain.high < 0,
        )
        for s in swaps
    ]
    yield Plot("swaps", title, sentences(LINES, HOLLOW), Forest(marks, WIN_RATE.change_scale()))


def _targets(result: Result, context: Context) -> Table:
    rows = []
    for before, target in zip(result.targets_before, result.targets, strict=True):
        metric, met = context.metric(target.metric), _("yes") if target.met else _("no")
        given = metric.level(before.measured.value)
        rows.append(
            [metric.title, aim(context, target), given, *metric.cells(target.measured), met]
        )
    columns = [_("Metric"), _("Target"), _("As given"), _("Measured"), INTERVAL, _("Met")]
    return Table(_("The targets, on fresh seeds"), columns, rows)


def _changes(title: Message, rows: Sequence[Copies]) -> Table:
    cells = [[row.count, _card(row.id, row.name), row.reason or ""] for row in rows]
    return Table(title, [_("Copies"), _("Card"), ""], cells, 3)
