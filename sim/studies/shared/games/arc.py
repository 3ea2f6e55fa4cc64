"""These blocks tell the arc of a co-operative game."""

from collections.abc import Iterator, Sequence

from sim.messages import Message, _, sentences
from sim.render.charts import Bars, Curves, Scale, Series
from sim.render.view import Block, Plot, Table, percent
from sim.runner.figures.arc import CHANCE, Arc, ArcTurn
from sim.studies.shared.context import Context
from sim.studies.shared.metrics import WIN_RATE

_OUTCOMES = {"won": _("Games won"), "lost": _("Games lost")}
_CHANCE = _("Chance of winning")


def view(context: Context, arc: Arc | None) -> Iterator[Block]:
    if arc is None or context.game.enemy is None:
        return
    yield _when_decided(arc)
    if (low := arc.lowest) and arc.settled_turn:
        yield _(
            "A win's worst moment typically comes after enemy turn {turn}, and leaves a {chance} "
            "chance of winning. In {share} of the wins it leaves less than one in three.",
            turn=low.turn,
            chance=percent(low.chance),
            share=WIN_RATE.estimate(low.in_danger),
        )
    lines = {name: [row for row in arc.arc if row.outcome == name] for name in _OUTCOMES}
    lines = {_OUTCOMES[name]: rows for name, rows in lines.items() if rows}
    labels = {name: context.statistics[name] for name in context.game.enemy.arc}
    yield from _plots(arc, lines, labels)
    yield from _tables(lines, labels)


def _when_decided(arc: Arc) -> Message:
    early = arc.settled_by_halfway
    if not arc.settled_turn:
        return _("Most games are decided before they begin: one side wins nine in ten or more.")
    facts = _(
        "The winner's chance stays at 90% or more from enemy turn {turn} in a typical game, and "
        "from halfway in {share} of the games.",
        share=WIN_RATE.estimate(early),
        turn=arc.settled_turn,
    )
    if early.low > 0.5:
        return _("Most games are decided early. {facts}", facts=facts)
    if early.high < 0.5:
        return _("Most games are not decided early. {facts}", facts=facts)
    return _("About half of the games are decided early. {facts}", facts=facts)


def _plots(arc: Arc, lines: dict[str, list[ArcTurn]], labels: dict[str, str]) -> Iterator[Plot]:
    lowest = arc.lowest.turn if arc.lowest and arc.settled_turn else None
    x = Scale(_("Enemy turn"), whole=True, reference=lowest)
    scales = {CHANCE: Scale(_("{metric} (%)", metric=_CHANCE), percent=True, limits=(0, 1))}
    scales |= {name: Scale(label, whole=True, counts=True) for name, label in labels.items()}
    note = _(
        "Lines are medians of {games:,} games, and bands hold the middle half. A game that is "
        "over counts as it ended.",
        games=arc.games,
    )
    if lowest:
        dashed = _(
            "The dashed line is the median turn of a win's worst moment. That comes at another "
            "turn in each game, so the line of the wins need not dip there."
        )
        note = sentences(note, dashed)
    for name, y in scales.items():
        curves = [_curve(outcome, rows, name) for outcome, rows in lines.items()]
        title = _("A typical game: {figure}", figure=labels.get(name, _CHANCE))
        yield Plot(f"arc_{name}", title, note if name == CHANCE else "", Curves(curves, x, y))
    if lowest and arc.lowest:
        shares = Series("", [*range(1, len(arc.lowest.by_turn) + 1)], arc.lowest.by_turn)
        chart = Bars(shares, x, Scale(_("Share of the wins (%)"), percent=True))
        yield Plot("arc_lowest", _("When a win's chance of winning is lowest"), "", chart)


def _curve(outcome: str, rows: Sequence[ArcTurn], name: str) -> Series:
    medians = [row.figures[name] for row in rows]
    return Series(outcome, [row.turn for row in rows], medians, [row.band(name) for row in rows])


def _tables(lines: dict[str, list[ArcTurn]], labels: dict[str, str]) -> Iterator[Table]:
    note = _("Figures are medians as each enemy turn ends. A game that is over counts as it ended.")
    for outcome, turns in lines.items():
        rows = [
            [_("Still in play"), *(percent(row.playing) for row in turns)],
            [_CHANCE, *(percent(row.figures[CHANCE]) for row in turns)],
            *([label, *(f"{t.figures[name]:,}" for t in turns)] for name, label in labels.items()),
        ]
        title = _("A typical game: {figure}", figure=outcome)
        columns = [_("Enemy turn"), *(row.turn for row in turns)]
        yield Table(title, columns, rows, note=note, wide=True, place="report only")
