"""This view tells who wins and how the games go."""

from collections.abc import Iterator
from dataclasses import replace

from sim.messages import Message, _, label, sentences
from sim.render.view import Block, Plot, Table, percent
from sim.studies.run.result import Result
from sim.studies.shared.context import Context
from sim.studies.shared.games import arc, plots
from sim.studies.shared.games import view as games
from sim.studies.shared.matches import view as matches
from sim.studies.shared.metrics import METRICS, WIN_RATE
from sim.studies.shared.skill.result import Check
from sim.studies.shared.skill.view import skill_check
from sim.studies.shared.wording import GAMES, SHARE, mark, rates


def view(result: Result, context: Context) -> Iterator[Block]:
    if result.matches and result.matches.standings:
        yield from matches.standings(context, result.matches.standings)
        yield matches.plans(result.matches)
        yield from map(_of_game_1, _games(result, context))
    else:
        yield from _games(result, context)


def _of_game_1(block: Block) -> Block:
    if isinstance(block, Table | Plot):
        return replace(block, title=_("{title} (game 1)", title=block.title))
    return _("Game 1: {finding}", finding=block) if isinstance(block, str) else block


def _games(result: Result, context: Context) -> Iterator[Block]:
    first, second = result.sides
    headline = _(
        "{side} wins {rate} against {other}.",
        side=context.opening(first.name),
        rate=WIN_RATE.estimate(first.result.win_rate),
        other=context.named(second.name),
    )
    yield sentences(headline, games.stronger(context, result.duel.favoured) if result.duel else "")
    if context.given.get("turn"):
        yield _("To see which move is best there, give `tenbin moves` the same arguments.")
    yield from games.length(context, [result.turns])
    if seat := result.duel and result.duel.first_player:
        yield games.first_player(context, seat.win_rate, seat.favoured)
    yield from games.tempo(result.tempo)
    yield from _win_rates(result, context)
    yield from skill_check(result.skill_check, context.named(first.name), _claimed, context)
    yield from arc.view(context, result.arc)
    yield from plots.against_the_enemy(context, result.reveal_curve, result.survival)
    yield from games.seatings(context, result.opponents or result.teams)
    yield _endings(result, context)
    yield games.metrics(context, result.metrics)
    yield from games.deciding_cards(context, result.common)
    yield from games.rounds(context, result.rounds)
    yield from games.reveal_curve(context, result.reveal_curve)
    yield _unmodelled(result, context)
    yield from plots.lengths(context, result.lengths)
    yield from plots.squares(context, result.squares)
    yield from plots.by_turn(context, result.rounds or result.reveal_curve, result.common)


def _win_rates(result: Result, context: Context) -> Iterator[Block]:
    rows, marks = [], []
    for side in result.sides:
        name, rate = context.side(side.name), side.result.win_rate
        seats = [seat.result.win_rate for seat in result.seats if seat.side == side.name]
        by_seat = [percent(seat.value) for seat in seats]
        rows.append([name, f"{side.result.wins:,}", *WIN_RATE.cells(rate), *by_seat])
        orders = _("{deck}, first", deck=name), _("{deck}, second", deck=name)
        marks.append(mark(name, rate))
        marks += [mark(*pair, solid=False) for pair in zip(orders, seats, strict=False)]
    seat_columns = [_("Going first"), _("Going second")] if result.seats else []
    yield Table(_("Who wins"), [_("Side"), _("Wins"), *WIN_RATE.columns, *seat_columns], rows)
    yield rates(context, "win_rates", _("Who wins"), marks)


def _claimed(check: Check, subject: Message) -> Message:
    metric = METRICS[check.metric]
    values = {"subject": subject, "level": metric.stated(check.reference)}
    if check.claim == "near":
        margin = metric.amount(check.margin)
        return _("{subject} is within {margin} of {level}", margin=margin, **values)
    if check.claim == "above":
        return _("{subject} is above {level}", **values)
    return _("{subject} is below {level}", **values)


def _endings(result: Result, context: Context) -> Table:
    totals = result.common.totals
    counts = [(context.side(row.winner), label(row.ending), row.games) for row in result.endings]
    ways = _("a draw"), _("cut off"), _("an error")
    undecided = zip(ways, (totals.draws, totals.timeouts, totals.errors), strict=True)
    counts += [(_("nobody"), how, count) for how, count in undecided if count]
    rows = [[winner, how, f"{n:,}", percent(n / totals.games)] for winner, how, n in counts]
    return Table(_("How games end"), [_("Winner"), _("Ending"), GAMES, SHARE], rows, words=2)


def _unmodelled(result: Result, context: Context) -> Table:
    rows = []
    for row in result.unmodelled:
        texts = [row.name, context.side(row.side), row.stand_in or "-", row.left_out]
        rows.append([*texts, percent(row.share), percent(row.drawn)])
    words = [_("Card"), _("Side"), _("Played as"), _("Left out")]
    columns = [*words, _("Share of cards"), _("Drawn in")]
    return Table(_("Cards that are not fully modelled"), columns, rows, len(words))
