"""These sentences and tables tell of one point's games."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import isnan
from typing import TypeVar

from sim.analysis.scores import Estimate
from sim.messages import Message, _, label, sentences
from sim.render.view import Block, Table, percent
from sim.runner.figures.records import (
    Common,
    Leader,
    Length,
    MetricValue,
    Seating,
    Tempo,
    TurnFigures,
)
from sim.studies.shared.context import Context
from sim.studies.shared.metrics import INTERVAL, WIN_RATE, own_metrics
from sim.studies.shared.wording import GAMES, SHARE, mark, rates

ByTurn = TypeVar("ByTurn", TurnFigures, Leader)

TURNS_SHOWN = 20
RARELY_REACHED = 0.01
"""A turn that fewer of the games reach is left to the stored tables."""


def stronger(context: Context, favoured: str | None) -> Message:
    if favoured is None:
        return _("These games cannot tell which is stronger.")
    return _("{side} is favoured.", side=context.opening(favoured))


def first_player(context: Context, wins: Estimate, favoured: str | None) -> Message:
    rate, totals = WIN_RATE.estimate(wins), context.header.totals
    if context.given.get("turn") or context.given.get("active"):
        return _("Who goes first is given, so these games say nothing of its worth.")
    if favoured is None:
        return _("The first player wins {rate}: no advantage is shown either way.", rate=rate)
    order = _("first") if favoured == "first" else _("second")
    if totals.draws or totals.timeouts or totals.errors:
        # Where some games have no winner, an even game is not a half.
        values = {"rate": rate, "order": order}
        return _("The first player wins {rate}: going {order} is an advantage.", **values)
    return _(
        "The first player wins {rate}: going {order} is worth {points:.1f} ± {error} points.",
        rate=rate,
        order=order,
        points=100 * abs(wins.value - 0.5),
        error=WIN_RATE.reach(wins),
    )


def length(context: Context, points: Iterable[Length]) -> Iterator[Message]:
    """Tell how long the games of one point last, or those of several."""
    known = [point for point in points if not isnan(point.mean.value)]
    if not known:
        return
    means = sorted({round(point.mean.value, 1) for point in known})
    unit = _("enemy turns") if context.enemy else _("turns")
    values = {"least": means[0], "most": means[-1], "unit": unit}
    if len(known) == 1:
        text = _(
            "A game lasts {least:.1f} {unit} on average, and four in five last from "
            "{low} to {high}.",
            low=known[0].p10,
            high=known[0].p90,
            **values,
        )
    elif len(means) == 1:
        text = _("A game lasts {least:.1f} {unit} on average.", **values)
    else:
        text = _("A game lasts {least:.1f} to {most:.1f} {unit} on average.", **values)
    cut_off = _("A game that was cut off counts as ending there.")
    yield sentences(text, cut_off if context.header.totals.timeouts else "")


def tempo(figures: Tempo | None) -> Iterator[Message]:
    if figures is None or isnan(figures.comebacks.value):
        return
    if turn := figures.decisive_turn:
        lead = _("The favourite after turn {turn} wins at least two games in three.", turn=turn)
    else:
        lead = _("At no turn is the favourite shown to win two games in three.")
    share = WIN_RATE.estimate(figures.comebacks)
    yield sentences(lead, _("Of the winners, {share} were behind at halfway.", share=share))


def metrics(context: Context, rows: Sequence[MetricValue]) -> Table:
    found = {row.metric: row for row in rows}
    cells = [
        [metric.title, f"{row.games:,}", *metric.cells(row.value)]
        for metric in own_metrics(context.game)
        if (row := found.get(metric.name))
    ]
    return Table(_("More figures"), ["", GAMES, _("Share or mean"), INTERVAL], cells)


def deciding_cards(context: Context, common: Common) -> Iterator[Block]:
    for row in common.ended_by[:1]:
        values = {"card": row.name, "share": percent(row.share), "side": context.named(row.winner)}
        yield _("{card} ended {share} of the games by itself, as wins for {side}.", **values)
    rows = [
        [row.name, context.side(row.winner), f"{row.games:,}", percent(row.share)]
        for row in common.ended_by
    ]
    columns = [_("Card"), _("Winner"), GAMES, SHARE]
    yield Table(_("Cards that ended games by themselves"), columns, rows, words=2)


def seatings(context: Context, rows: Sequence[Seating]) -> Iterator[Block]:
    name, title, column = context.seating
    cells = [
        [row.name, percent(row.share), f"{row.games:,}", *WIN_RATE.cells(row.result.win_rate)]
        for row in rows
    ]
    if rows:
        yield Table(title, [column, SHARE, GAMES, *WIN_RATE.columns], cells)
        yield rates(context, name, title, (mark(row.name, row.result.win_rate) for row in rows))


def often_reached(rows: Sequence[ByTurn]) -> list[ByTurn]:
    """Of a table by turns, the rows that are more than a few long games."""
    most = max((row.games for row in rows), default=0)
    return [row for row in rows if row.games >= RARELY_REACHED * most]


def rounds(context: Context, rows: Sequence[TurnFigures]) -> Iterator[Table]:
    for side in dict.fromkeys(row.side or "" for row in rows):
        name = context.named(side)
        title = _("Tempo of {side}: means over the games that reach each turn", side=name)
        yield _by_turn(context, title, _("Own turn"), [row for row in rows if row.side == side])


def reveal_curve(context: Context, rows: Sequence[TurnFigures]) -> Iterator[Table]:
    if rows and (rules := context.game.enemy):
        title = _("Reveal curve: means over the games that reach each turn")
        table = _by_turn(context, title, _("Enemy turn"), rows, bands=True)
        shown = often_reached(rows)[:TURNS_SHOWN]
        losses = [
            [_("The {side} loses on this turn", side=word)]
            + [percent(row.figures[f"{word}_loses"]) for row in shown]
            for word in (label(rules.team_name), _("enemy"))
        ]
        yield replace(table, rows=[*table.rows, *losses])


def _by_turn(
    context: Context, title: str, turn: str, whole: Sequence[TurnFigures], bands: bool = False
) -> Table:
    rows = often_reached(whole)[:TURNS_SHOWN]
    lines = [[GAMES, *(f"{row.games:,}" for row in rows)]]
    for name, statistic in context.statistics.items():
        means = [row.figures[name] for row in rows]
        form = "z,.0f" if max(map(abs, means)) >= 200 else "z.1f"
        lines.append([statistic, *(format(mean, form) for mean in means)])
        ends = [row.band(name) for row in rows]
        if bands and any(low != high for low, high in ends):
            lines.append([_("  four games in five"), *(f"{low}..{high}" for low, high in ends)])
    is_cut = len(often_reached(whole)) > TURNS_SHOWN
    note = _("The later turns are in the exported tables.") if is_cut else ""
    return Table(title, [turn, *(r.number for r in rows)], lines, 1, note, True, "folded")
