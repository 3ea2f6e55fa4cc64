"""These plots show how long one point's games last, and each turn."""

from collections.abc import Iterator, Sequence

from sim.messages import _
from sim.render.charts import Bars, Cell, Curves, HeatMap, Scale, Series
from sim.render.view import Plot
from sim.runner.figures.records import Common, LengthCount, Square, Survival, TurnFigures
from sim.studies.shared.context import Context
from sim.studies.shared.games.view import often_reached
from sim.studies.shared.wording import curve

_BANDS = _(
    "Lines are means, and bands hold four games in five. Late turns describe only the long "
    "games, and turns that under 1% of games reach are left out."
)
_ENEMY_TURN = Scale(_("Enemy turn"), whole=True)


def lengths(context: Context, rows: Sequence[LengthCount]) -> Iterator[Plot]:
    if games := sum(row.games for row in rows):
        shares = Series("", [row.turns for row in rows], [row.games / games for row in rows])
        x = Scale(_("Enemy turns") if context.enemy else _("Turns, of both players"), whole=True)
        y = Scale(_("Share of games (%)"), percent=True)
        yield Plot("lengths", _("How long a game lasts"), "", Bars(shares, x, y))


def against_the_enemy(
    context: Context, turns: Sequence[TurnFigures], survival: Sequence[Survival]
) -> Iterator[Plot]:
    drawn = context.game.enemy.pressure if context.game.enemy and turns else ()
    if lines := [_banded(context.statistics[name], turns, name) for name in drawn]:
        chart = Curves(lines, _ENEMY_TURN, Scale(_("Cards"), whole=True, counts=True))
        yield Plot("reveal_curve", _("The reveal curve against the defence"), _BANDS, chart)
    lines = [
        curve(context.side(side), [(r.turn, r.standing) for r in survival if r.side == side])
        for side in dict.fromkeys(row.side for row in survival)
    ]
    if lines:
        y = Scale(_("Has not lost (% of games)"), percent=True, limits=(0, 1))
        note = _("A side that has won stays standing. Bands are 95% intervals.")
        yield Plot("survival", _("Who is still standing"), note, Curves(lines, _ENEMY_TURN, y))


def squares(context: Context, rows: Sequence[Square]) -> Iterator[Plot]:
    if not (board := context.game.board):
        return
    for event in dict.fromkeys(row.event for row in rows):
        alike = [row for row in rows if row.event == event]
        limits = (0, max(row.per_game for row in alike) or 1)
        for number, side in enumerate(dict.fromkeys(row.side for row in rows), 1):
            cells = {
                (str(row.area), str(row.line)): Cell(row.per_game, f"{row.per_game:.2f}")
                for row in alike
                if row.side == side
            }
            title, label = board.captions(event, context.side(side))
            chart = HeatMap(cells, board.axes, Scale(label, limits=limits))
            yield Plot(f"{event}_{number}", title, board.note, chart)


def by_turn(context: Context, rows: Sequence[TurnFigures], common: Common) -> Iterator[Plot]:
    """How safe a lead is, and each statistic: over all games, and in those won and lost."""
    if leaders := [(row.turn, row.leader_wins) for row in often_reached(common.leaders)]:
        x = _ENEMY_TURN if context.enemy else Scale(_("Turn"), whole=True)
        y = Scale(_("The leader wins (%)"), percent=True, limits=(0, 1), reference=2 / 3)
        note = _(
            "The leader is the side that is likelier to win, judged from the position after each "
            "turn. The band is a 95% interval, and the dashed line is two games in three."
        )
        yield Plot("leaders", _("How safe a lead is"), note, Curves([curve("", leaders)], x, y))
    x = _ENEMY_TURN if context.enemy else Scale(_("Own turn"), whole=True)
    for name, label in context.statistics.items():
        y = Scale(label, whole=True, counts=True)
        y = Scale(_("Estimated lead (score)"), reference=0) if name == "lead" else y
        if lines := [_banded(line, own, name) for line, own in _groups(context, rows).items()]:
            yield Plot(f"tempo_{name}", label, _BANDS, Curves(lines, x, y), "by turn")
        outcomes = _groups(context, common.outcome_curves).items()
        if lines := [_means(line, own, name) for line, own in outcomes]:
            title = _("{statistic}, in games won and lost", statistic=label)
            yield Plot(f"outcomes_{name}", title, "", Curves(lines, x, y), "on request")


def _groups(context: Context, rows: Sequence[TurnFigures]) -> dict[str, list[TurnFigures]]:
    """The rows of each line, by its name."""
    groups: dict[str, list[TurnFigures]] = {}
    for row in rows:
        side = context.side(row.side or "")
        names = {"won": _("{deck} won", deck=side), "lost": _("{deck} lost", deck=side)}
        groups.setdefault(names.get(row.outcome or "", side), []).append(row)
    return groups


def _means(name: str, rows: Sequence[TurnFigures], statistic: str) -> Series:
    rows = often_reached(rows)
    return Series(name, [row.number for row in rows], [row.figures[statistic] for row in rows])


def _banded(name: str, rows: Sequence[TurnFigures], statistic: str) -> Series:
    bands = [row.band(statistic) for row in often_reached(rows)]
    return _means(name, rows, statistic)._replace(spread=bands)
