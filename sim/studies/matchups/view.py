"""This view tells how the decks rank."""

from collections.abc import Iterator, Mapping, Sequence
from math import isnan, nan

from sim.analysis.scores import Estimate
from sim.messages import Message, _, sentences
from sim.render.charts import HeatMap, Scale
from sim.render.view import Block, Plot, Table, percent
from sim.studies.matchups.result import Result, RoundRobin, Standing
from sim.studies.shared.context import Context
from sim.studies.shared.games import view as games
from sim.studies.shared.matches import view as matches
from sim.studies.shared.metrics import FIRST_PLAYER, TURNS, WIN_RATE
from sim.studies.shared.wording import REACH, cell, mark, rates, some

NO_FIGURE = Estimate(nan, nan, nan)


def view(result: Result, context: Context) -> Iterator[Block]:
    headline, *findings = _ranking(result)
    yield _("Best of three: {finding}", finding=headline) if result.matches else headline
    yield from findings
    played = [row for row in result.matchups if not result.round_robin or row.name != row.opponent]
    wins = {(row.name, row.opponent): NO_FIGURE for row in result.matchups}
    wins |= {(row.name, row.opponent): row.win_rate for row in played}
    title = _("Each row's win rate against each column")
    title = _("Each row's match win rate against each column") if result.matches else title
    yield from matrix(context, "matchups", title, _("Win rate (%)"), wins)
    if result.teams:
        title = _("Each team against all the enemies")
        yield from _standings(context, "teams", title, _("Team"), result.teams)
        title = _("Each enemy against all the teams")
        yield from _standings(context, "enemies", title, _("Enemy"), result.enemies)
    if len(result.teams) != 1:
        holders, field = _("The teams that hold each deck"), _("Each deck against the field")
        title = holders if result.teams else field
        yield from _standings(context, "decks", title, _("Deck"), result.decks)
    if result.round_robin:
        yield from _round_robin(result, result.round_robin, context)
    else:
        lengths, game_1 = result.common.point_lengths, {row.point for row in played}
        yield from games.length(context, [row for row in lengths if row.point in game_1])
    if result.matches:
        yield _("Win rates are of matches, but the first player's and the length are of game 1.")
        rows = [([r.name, r.opponent], r.win_rate, r.stages) for r in played if r.stages]
        yield matches.by_stage(_("Before and after siding"), [_("Deck"), _("Opponent")], rows)
        yield matches.plans(result.matches)
    yield from games.deciding_cards(context, result.common)


def _ranking(result: Result) -> Iterator[Message]:
    best, *rest = result.teams or result.decks
    opponents = {row.opponent for row in result.matchups}
    if result.round_robin:
        opponents.discard(best.name)
    others = _("these enemies") if result.teams else _("the field")
    values = {
        "name": best.name,
        "rate": WIN_RATE.estimate(best.win_rate),
        "others": opponents.pop() if len(opponents) == 1 else others,
    }
    if rest and not _close_to(best, rest):
        yield _("{name} is clearly the best: it wins {rate} against {others}.", **values)
    else:
        names = some(_close_to(best, rest))
        doubt = _("These games cannot tell whether it is better than {names}.", names=names)
        yield sentences(_("{name} wins {rate} against {others}.", **values), doubt if rest else "")
    if len(rest) > 1 and not any(_close_to(row, rest[-1:]) for row in [best, *rest[:-1]]):
        rate = WIN_RATE.estimate(rest[-1].win_rate)
        yield _("{name} is clearly the weakest, at {rate}.", name=rest[-1].name, rate=rate)
    if len(result.enemies) > 1:
        enemy, *milder = result.enemies
        values = {"name": enemy.name, "rate": WIN_RATE.estimate(enemy.win_rate)}
        if _close_to(enemy, milder):
            yield _("These games cannot tell which enemy is the hardest.")
        else:
            yield _("{name} is clearly the hardest enemy: it wins {rate}.", **values)


def _close_to(leader: Standing, others: Sequence[Standing]) -> list[str]:
    return [row.name for row in others if row.win_rate.high >= leader.win_rate.low]


def _round_robin(result: Result, found: RoundRobin, context: Context) -> Iterator[Block]:
    gap, length = WIN_RATE.gap(found.spread.value), TURNS.estimate(found.turns.mean)
    yield _(
        "The highest and the lowest deck are {gap} apart, and a game lasts {length}.",
        gap=gap,
        length=length,
    )
    seat = found.first_player.win_rate
    # A draw lowers the first player's share, and gives the second player nothing.
    is_behind = seat.high < 0.5 and not result.common.totals.draws
    favoured = "first" if seat.low > 0.5 else "second" if is_behind else None
    yield games.first_player(context, seat, favoured)
    if rings := [" → ".join([*ring, ring[0]]) for ring in found.cycles]:
        yield _("Each deck beats the next in a circle: {rings}.", rings=some(rings))
    else:
        yield _("No rock-paper-scissors cycle has every edge significant.")
    first = {(row.name, row.opponent): row.first_player or NO_FIGURE for row in result.matchups}
    title, label = _("How often the first player wins"), _("The first player wins (%)")
    yield from matrix(context, "first_player", title, label, first)
    columns = [_("Highest"), _("Lowest"), _("Gap between them"), FIRST_PLAYER.title, TURNS.title]
    row = [result.decks[0].name, result.decks[-1].name, gap, WIN_RATE.estimate(seat), length]
    yield Table(_("The matchups side by side"), columns, [row], words=2, place="overview")


def with_reach(rate: Estimate) -> str:
    return "-" if isnan(rate.value) else f"{percent(rate.value)} ±{WIN_RATE.reach(rate)}"


def matrix(
    context: Context,
    name: str,
    title: str,
    label: str,
    figures: Mapping[tuple[str, str], Estimate],
    compared_with: Sequence[float] = (),
) -> Iterator[Block]:
    titles = (_("Team"), _("Enemy")) if context.enemy else (_("Deck"), _("Opponent"))
    cells = {place: cell(WIN_RATE, figure) for place, figure in figures.items()}
    chart = HeatMap(cells, titles, Scale(label, percent=True, reference=0.5), compared_with)
    rows, columns = chart.names()
    lines = [[row, *(with_reach(figures[row, column]) for column in columns)] for row in rows]
    yield Plot(name, title, REACH, chart)
    yield Table(title, ["", *columns], lines, note=REACH, wide=True)


def _standings(
    context: Context, name: str, title: str, kind: str, rows: Sequence[Standing]
) -> Iterator[Block]:
    lines = [[row.name, *WIN_RATE.cells(row.win_rate)] for row in rows]
    columns, note = [kind, *WIN_RATE.columns], ""
    if len(rows) > 1 and rows[0].equilibrium:
        for line, row in zip(lines, rows, strict=True):
            line.append(WIN_RATE.estimate(row.equilibrium or NO_FIGURE))
        columns.append(_("Equilibrium share"))
        note = _("The equilibrium is the mix of choices that no other choice can exploit.")
    yield Table(title, columns, lines, note=note)
    yield rates(context, name, title, (mark(row.name, row.win_rate) for row in rows))
