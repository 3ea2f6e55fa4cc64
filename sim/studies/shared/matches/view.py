"""These sentences, tables and plots tell of matches."""

from collections.abc import Iterable, Iterator, Sequence

from sim.analysis.scores import Estimate
from sim.messages import _, listed, sentences
from sim.render.view import Block, Table, percent
from sim.studies.shared.context import Context
from sim.studies.shared.games.view import stronger
from sim.studies.shared.matches.result import Matches, Stages, Standings
from sim.studies.shared.metrics import WIN_RATE
from sim.studies.shared.wording import SHARE, mark, rates


def standings(context: Context, found: Standings) -> Iterator[Block]:
    first, second = found.sides
    side, rate = context.opening(first.name), WIN_RATE.estimate(first.result.win_rate)
    values = {"side": side, "rate": rate, "other": context.named(second.name)}
    text = _("{side} wins {rate} of best-of-three matches against {other}.", **values)
    yield sentences(text, stronger(context, found.favoured))
    yield _(
        "{side} wins {before} of games before siding, and {after} after.",
        side=side,
        before=WIN_RATE.estimate(first.stages.before_siding),
        after=WIN_RATE.estimate(first.stages.after_siding),
    )
    marks = []
    for row in found.sides:
        deck, stages = context.side(row.name), row.stages
        marks += [
            mark(deck, row.result.win_rate),
            mark(_("{deck}, games before siding", deck=deck), stages.before_siding, solid=False),
            mark(_("{deck}, games after siding", deck=deck), stages.after_siding, solid=False),
        ]
    title = _("Who wins the match")
    yield rates(context, "matches", title, marks)
    rows = [([context.side(row.name)], row.result.win_rate, row.stages) for row in found.sides]
    yield by_stage(title, [_("Side")], rows)
    if opponents := found.opponents:
        title = _("Matches of {side} against each opponent", side=context.named(first.name))
        marks = [mark(row.name, row.result.win_rate) for row in opponents]
        yield rates(context, "match_opponents", title, marks)
        rows = [([r.name, percent(r.share)], r.result.win_rate, r.stages) for r in opponents]
        yield by_stage(title, [_("Opponent"), SHARE], rows)
    scores = [[f"{r.won}-{r.lost}", f"{r.matches:,}", percent(r.share)] for r in found.scores]
    title = _("How matches end, for {side}", side=context.named(first.name))
    yield Table(title, [_("Score"), _("Matches"), SHARE], scores)


def by_stage(
    title: str, columns: Sequence[str], rows: Iterable[tuple[Sequence[str], Estimate, Stages]]
) -> Table:
    """Each row is its first cells, its share of the matches, and its stages."""
    lines = [
        [*cells, f"{each.matches:,}"]
        + [WIN_RATE.estimate(rate) for rate in (wins, each.before_siding, each.after_siding)]
        for cells, wins, each in rows
    ]
    heads = [_("Matches"), _("Matches won"), _("Games won before siding"), _("After siding")]
    return Table(title, [*columns, *heads], lines, len(columns))


def plans(matches: Matches) -> Block:
    """The cards that go out and in. Like plans share a row."""
    if not matches.side_plans:
        return _("No deck sides: all three games are played with the main decks.")
    by_pair: dict[tuple[str, str], tuple[list[str], list[str]]] = {}
    for move in matches.side_plans:
        ways = by_pair.setdefault((move.deck, move.opponent), ([], []))
        ways[move.change > 0].append(f"{abs(move.change)} {move.name}")
    opponents: dict[tuple[str, str, str], list[str]] = {}
    for (deck, opponent), (leaving, coming) in by_pair.items():
        opponents.setdefault((deck, listed(leaving), listed(coming)), []).append(opponent)
    rows = [[deck, listed(names), *cards] for (deck, *cards), names in opponents.items()]
    return Table(_("Siding"), [_("Deck"), _("Opponent"), _("Out"), _("In")], rows, words=4)
