"""This view tells which move is best."""

from collections.abc import Iterator

from sim.messages import _, sentences
from sim.render.view import Block, Table
from sim.studies.moves.result import Result
from sim.studies.shared.context import Context
from sim.studies.shared.games import view as games
from sim.studies.shared.metrics import INTERVAL, WIN_RATE
from sim.studies.shared.wording import mark, rates, some


def view(result: Result, context: Context) -> Iterator[Block]:
    first, *others = result.moves
    values = {
        "player": result.player,
        "move": first.move,
        "rate": WIN_RATE.estimate(first.win_rate),
    }
    if result.best:
        yield _('The best move for {player} is "{move}", which wins {rate}.', **values)
    else:
        yield _('For {player}, "{move}" is measured the best, and wins {rate}.', **values)
        close = [_('"{move}"', move=move.move) for move in others if not move.worse]
        yield _("These games cannot tell whether it is better than {names}.", names=some(close))
    yield _("After the move, the agent plays on. A move that it follows up badly is undersold.")
    rows = [[first.move, *WIN_RATE.cells(first.win_rate), "-", "-"]]
    for move in others:
        gap = WIN_RATE.change(move.difference.value) + ("*" if move.worse else " ")
        rows.append(
            [move.move, *WIN_RATE.cells(move.win_rate), gap, WIN_RATE.changes(move.difference)]
        )
    title = _("How each move does for {side}", side=context.named(result.side))
    note = sentences(
        _("Each move is played on the same {pairs:,} seeds.", pairs=result.pairs),
        _("The intervals of the win rates hold together at 95%, as do those of the differences."),
        _("* marks those that exclude 0."),
    )
    columns = [_("Move"), *WIN_RATE.columns, _("Behind the first (points)"), INTERVAL]
    yield Table(title, columns, rows, note=note)
    marks = [mark(move.move, move.win_rate) for move in result.moves]
    yield rates(context, "moves", title, marks)
    yield from games.length(context, result.common.point_lengths[:1])
    yield from games.deciding_cards(context, result.common)
