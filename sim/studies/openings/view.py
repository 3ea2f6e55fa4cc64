"""This view tells which cards to keep, when the cards come, and how the mana goes."""

from collections.abc import Iterator, Sequence
from math import isnan, sqrt

from sim.analysis.scores import Estimate
from sim.messages import Message, _, sentences
from sim.render.charts import Forest, Scale
from sim.render.view import Block, Plot, Table, percent
from sim.studies.openings.result import Card, Cards, Result, Worth
from sim.studies.shared.context import Context
from sim.studies.shared.games import view as games
from sim.studies.shared.metrics import INTERVAL, WIN_RATE
from sim.studies.shared.wording import GAMES, HOLLOW, TOGETHER, mark, some

HEADLINE_TURN = 3


def view(result: Result, context: Context) -> Iterator[Block]:
    measured = [(card, card.measured) for card in result.cards if card.measured]
    yield from _findings(result, measured)
    yield from _stumbles(result)
    if result.mulligans.value > 0:
        yield _(
            "{deck} takes a mulligan in {share} of its games, and {side} wins {rate}. "
            "Keeping every hand, it wins {kept}.",
            deck=result.deck,
            share=percent(result.mulligans.value),
            side=context.named(result.side),
            rate=WIN_RATE.estimate(result.win_rate),
            kept=WIN_RATE.estimate(result.win_rate_without_mulligans),
        )
    if result.not_measured:
        yield _(
            "No worth is measured for {names}: a stand-in plays, or --given places every copy.",
            names=some(result.not_measured),
        )
    if measured:
        yield from _guide(result, measured)
    yield from _timing(result)
    yield _mana(result)
    yield from games.length(context, result.common.point_lengths[:1])
    yield from games.deciding_cards(context, result.common)


def _findings(result: Result, measured: Sequence[tuple[Card, Worth]]) -> Iterator[Message]:
    shown = [(card, worth.worth) for card, worth in measured if worth.significant]
    if good := [(card, worth) for card, worth in shown if worth.value > 0]:
        yield _(
            "An opening hand of {deck} is better for holding {names}. {card} is measured to add "
            "the most: {amount} ({ends}).",
            deck=result.deck,
            names=some([_label(card) for card, _worth in good]),
            card=_label(good[0][0]),
            amount=WIN_RATE.amount(good[0][1].value),
            ends=WIN_RATE.changes(good[0][1]),
        )
    elif measured:
        yield _(
            "These games show no card that makes an opening hand of {deck} better.",
            deck=result.deck,
        )
    if bad := [_label(card) for card, worth in reversed(shown) if worth.value < 0]:
        yield _("It is worse for holding {names}.", names=some(bad))


def _stumbles(result: Result) -> Iterator[Message]:
    for mana in result.mana[:HEADLINE_TURN][-1:]:
        yield _(
            "On its turn {turn}, {deck} stumbles on mana in {share} of its games.",
            turn=mana.turn,
            deck=result.deck,
            share=WIN_RATE.estimate(mana.stumbles),
        )


def _guide(result: Result, measured: Sequence[tuple[Card, Worth]]) -> Iterator[Block]:
    title, unit = _("What each card is worth in the opening hand"), _("Worth (points)")
    meaning = _(
        "Worth is what the win rate gains when the card is dealt in place of a random one and the "
        "hand is kept, over {pairs:,} pairs of games.",
        pairs=result.pairs,
    )
    rows = []
    for card, (worth, is_shown) in ((c, (w.worth, w.significant)) for c, w in measured):
        cells = [WIN_RATE.change(worth.value) + ("*" if is_shown else " "), WIN_RATE.changes(worth)]
        seats = (card.by_seat.worth_first, card.by_seat.worth_second) if card.by_seat else ()
        rows.append([_label(card), card.copies, *cells, *map(_by_seat, seats)])
    orders = [_("Going first"), _("Going second")] if measured[0][0].by_seat else []
    note = sentences(meaning, TOGETHER, _("* marks those that exclude 0."))
    yield Table(title, [_("Card"), _("Copies"), unit, INTERVAL, *orders], rows, note=note)
    marks = [mark(_label(card), worth.worth, worth.significant) for card, worth in measured]
    chart = Forest(marks, Scale(unit, percent=True, reference=0))
    yield Plot("worth", title, sentences(meaning, TOGETHER, HOLLOW), chart)


def _by_seat(worth: Estimate) -> str:
    """`--given` may let the deck go only first, or only second."""
    return "-" if isnan(worth.value) else f"{WIN_RATE.change(worth.value)} ±{WIN_RATE.reach(worth)}"


def _timing(result: Result) -> Iterator[Table]:
    timings = [(_label(card), card.timing) for card in result.cards]
    timings += [(_set_label(cards), cards.timing) for cards in result.sets]
    turns = range(1, len(timings[0][1].drawn_by) + 1)
    columns = [_("Card"), *(_("Turn {turn}", turn=turn) for turn in turns)]
    basis = _(
        "Every first hand is kept, and each share is good to ±{reach:.1f} points.",
        reach=100 * 1.96 * sqrt(0.25 / max(result.pairs, 1)),
    )
    yield Table(
        _("Drawn by the end of each own turn"),
        columns,
        [[name, *map(percent, timing.drawn_by)] for name, timing in timings],
        note=sentences(basis, _("A game that is over goes on drawing a card a turn.")),
    )
    played = [(name, timing.in_play_by) for name, timing in timings]
    played += [(result.leader.name, result.leader.in_play_by)] if result.leader else []
    yield Table(
        _("Played or in play by the end of each own turn"),
        columns,
        [[name, *map(percent, shares)] for name, shares in played],
        note=sentences(basis, _("A game that is over plays no more cards.")),
    )


def _mana(result: Result) -> Table:
    rows = [
        [
            str(row.turn),
            f"{row.games:,}",
            *WIN_RATE.cells(row.stumbles),
            *map(percent, (row.short, row.no_color, row.stumbles_without_mulligans)),
        ]
        for row in result.mana
    ]
    causes = [_("Short"), _("No colour"), _("Keeping every hand")]
    note = _(
        "The deck stumbles if it ends the turn short, with less mana than the turn's number, or "
        "with no mana of a colour that a card in its hand needs."
    )
    columns = [_("Own turn"), GAMES, _("Stumbles"), INTERVAL, *causes]
    return Table(_("How often the deck stumbles on mana"), columns, rows, note=note)


def _label(card: Card) -> str:
    return card.name if card.name == card.id else f"{card.id} {card.name}"


def _set_label(cards: Cards) -> Message:
    if cards.needs_all:
        return _("all of {cards}", cards=cards.cards)
    return _("any of {cards}", cards=cards.cards)
