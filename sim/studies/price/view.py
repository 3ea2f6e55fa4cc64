"""This view tells what each card should cost."""

from collections.abc import Iterator, Sequence
from math import isnan
from typing import Literal

from sim.analysis.scores import Estimate
from sim.messages import Message, _, capitalised, sentences
from sim.render.charts import Curves, Forest, Scale
from sim.render.view import Block, Caution, Plot, Table, percent
from sim.studies.price.result import FAIR, TOO_STRONG, TOO_WEAK, UNDECIDED, Card, Price, Result
from sim.studies.price.subjects import cost_named
from sim.studies.shared.context import Context
from sim.studies.shared.games import view as games
from sim.studies.shared.metrics import INTERVAL, WIN_RATE
from sim.studies.shared.search.view import effort_spent
from sim.studies.shared.wording import LINES, curve, mark, some

NO_EFFECT = 0.02
"""A cost makes no difference if, from its lowest to its highest, it moves the win rate by less."""
LOPSIDED = 0.1

_VERDICTS = {
    TOO_STRONG: _("too strong"),
    TOO_WEAK: _("too weak"),
    FAIR: _("fair"),
    UNDECIDED: _("undecided"),
}
_ALWAYS = {TOO_STRONG: _("too strong at every cost"), TOO_WEAK: _("too weak at every cost")}
_GAIN, _FAIR_COST, _RANGE = _("Over the standard (points)"), _("Fair cost"), _("95% range")


def view(result: Result, context: Context) -> Iterator[Block]:
    cost, is_single = cost_named(context.game, result.cost_name).title, len(result.cards) == 1
    yield from _cautions(result)
    yield from _findings(result.cards[0], cost) if is_single else _ranking_findings(result.prices)
    yield _standard(result)
    if left_out := [each.name for each in result.not_priced]:
        yield _("Not priced: {names}.", names=some(left_out))
    yield from games.length(context, result.common.point_lengths)
    yield effort_spent(result.effort)
    if is_single:
        yield from _costs(result.cards[0], cost)
    else:
        yield from _ranking(result.prices, cost)
        yield _all_costs(result.cards, cost)
    yield _decks(result.cards, is_single)
    reasons = [[each.name, each.reason] for each in result.not_priced]
    yield Table(_("Not priced"), [_("Card"), _("Reason")], reasons, words=2)
    yield from games.deciding_cards(context, result.common)


def _cautions(result: Result) -> Iterator[Caution]:
    for deck, rate in {row.deck: row.win_rate for row in result.decks}.items():
        if rate.high < LOPSIDED or rate.low > 1 - LOPSIDED:
            yield Caution(
                _(
                    "{deck} wins {rate} of these games, so they say little of any card.",
                    deck=deck,
                    rate=percent(rate.value),
                )
            )


def _findings(card: Card, cost: str) -> Iterator[Message]:
    price, effect = card.price, card.price.cost_effect
    values = {"card": price.name, "cost": cost}
    values |= {"lowest": card.costs[0].cost_text, "highest": card.costs[-1].cost_text}
    is_flat = effect.low > -NO_EFFECT and effect.high < NO_EFFECT
    if price.at_every_cost and price.verdict == TOO_STRONG:
        yield _("{card} is too strong at every {cost} up to {highest}. Weaken it.", **values)
    elif price.at_every_cost:
        yield _("{card} is too weak at every {cost} down to {lowest}. Strengthen it.", **values)
    elif price.suggested is not None:
        yield _(
            "The fair {cost} of {card} is {fair:.1f} ({ends}). The nearest is {nearest}.",
            fair=price.fair_cost.value,
            ends=_range(price.fair_cost),
            nearest=price.suggested,
            **values,
        )
    elif is_flat:
        yield _("The {cost} of {card} makes no difference, so it has no fair one.", **values)
    else:
        yield _("These games cannot tell the fair {cost} of {card}. Try a larger -n.", **values)
    if effect.low <= 0:
        yield _(
            "Lowering its {cost} from {highest} to {lowest} moves the win rate by {change}.",
            change=_change(effect),
            **values,
        )
    written = {"written": price.cost_text, "change": _change(price.difference)}
    yield {
        TOO_STRONG: _("At {written}, as written, it is too strong: {change}.", **written),
        TOO_WEAK: _("At {written}, as written, it is too weak: {change}.", **written),
        FAIR: _("At {written}, as written, it is within 1 of fair: {change}.", **written),
        UNDECIDED: _(
            "At {written}, as written, it is not shown to be unfair: {change}.", **written
        ),
    }[price.verdict]


def _ranking_findings(prices: Sequence[Price]) -> Iterator[Message]:
    names = {key: [each.name for each in prices if each.verdict == key] for key in _VERDICTS}
    yield _(
        "Of {count} cards, the games show {strong} too strong, {weak} too weak and {fair} within 1 "
        "of fair.",
        count=len(prices),
        strong=len(names[TOO_STRONG]),
        weak=len(names[TOO_WEAK]),
        fair=len(names[FAIR]),
    )
    if names[TOO_STRONG]:
        yield _("Too strong, the worst first: {names}.", names=some(names[TOO_STRONG]))
    if names[TOO_WEAK]:
        yield _("Too weak, the worst first: {names}.", names=some(names[TOO_WEAK][::-1]))
    if names[UNDECIDED]:
        yield _("Undecided, which a larger -n may settle: {names}.", names=some(names[UNDECIDED]))


def _standard(result: Result) -> Message:
    if result.against:
        return _("The standard is {card}, in the same slots.", card=result.against)
    return _(
        "The standard is the game's cards of the same kind and about the same cost, given the "
        "deck's colour and put in the same slots."
    )


def _costs(card: Card, cost: str) -> Iterator[Block]:
    title = _("{card} at each {cost}", card=card.price.name, cost=cost)
    rows = [
        [
            row.cost_text + ("" if row.fresh else "*"),
            f"{row.pairs:,}",
            percent(row.win_rate),
            *WIN_RATE.change_cells(row.difference),
        ]
        for row in card.costs
    ]
    note = _("* marks a cost that the search ruled out. The others were played on fresh seeds.")
    columns = [capitalised(cost), _("Pairs"), WIN_RATE.title, _GAIN, INTERVAL]
    yield Table(title, columns, rows, note="" if all(row.fresh for row in card.costs) else note)
    line = curve(card.price.name, [(row.cost, row.difference) for row in card.costs])
    chart = Curves([line], Scale(capitalised(cost), whole=True), _scale(), spread="bars")
    yield Plot("costs", title, sentences(_("The fair cost is where it crosses 0."), LINES), chart)


def _ranking(prices: Sequence[Price], cost: str) -> Iterator[Block]:
    title = _("The cards as written, from too strong to too weak")
    rows = [
        [
            each.name,
            (_ALWAYS if each.at_every_cost else _VERDICTS)[each.verdict],
            each.cost_text,
            *_fair_cells(each.fair_cost),
            *WIN_RATE.change_cells(each.difference),
        ]
        for each in prices
    ]
    columns = [_("Card"), _("Verdict"), capitalised(cost), _FAIR_COST, _RANGE, _GAIN, INTERVAL]
    note = _("Each interval holds by itself. The verdicts allow for the number of cards.")
    yield Table(title, columns, rows, words=2, note=note)
    marks = [mark(p.name, p.difference, p.verdict in (TOO_STRONG, TOO_WEAK)) for p in prices]
    hollow = _("A hollow point is not shown to need another cost.")
    yield Plot("cards", title, sentences(LINES, hollow), Forest(marks, _scale()))


def _all_costs(cards: Sequence[Card], cost: str) -> Table:
    values = sorted({row.cost for card in cards for row in card.costs})
    rows = []
    for card in cards:
        gains = {row.cost: WIN_RATE.change(row.difference.value) for row in card.costs}
        rows.append([card.price.name, *(gains.get(value, "-") for value in values)])
    title = _("Points over the standard, at each {cost}", cost=cost)
    return Table(title, [_("Card"), *map(str, values)], rows, wide=True, place="report only")


def _decks(cards: Sequence[Card], is_single: bool) -> Table:
    rows = [
        [
            *([] if is_single else [card.price.name]),
            row.deck + (f" ({row.handicap})" if row.handicap else ""),
            row.replaces,
            percent(row.win_rate.value),
            *WIN_RATE.change_cells(row.gain),
            *_fair_cells(row.fair_cost),
        ]
        for card in cards
        for row in card.decks
    ]
    words = [*([] if is_single else [_("Card")]), _("Deck"), _("In place of")]
    columns = [*words, WIN_RATE.title, _("Gain (points)"), INTERVAL, _FAIR_COST, _RANGE]
    note = _(
        "The win rate is the unchanged deck's. The gain is that of {copies} copies as written, "
        "over the cards that they replace.",
        copies=max(row.copies for card in cards for row in card.decks),
    )
    place: Literal["main", "report only"] = "main" if is_single else "report only"
    return Table(_("In each deck"), columns, rows, len(words), note, place=place)


def _scale() -> Scale:
    return Scale(_GAIN, percent=True, reference=0)


def _change(figure: Estimate) -> Message:
    return _(
        "{size} points ({ends})", size=WIN_RATE.change(figure.value), ends=WIN_RATE.changes(figure)
    )


def _fair_cells(fair: Estimate) -> list[str]:
    return ["-", "-"] if isnan(fair.value) else [f"{fair.value:.1f}", _range(fair)]


def _range(fair: Estimate) -> Message:
    if isnan(fair.low) and isnan(fair.high):
        return _("no cost is ruled out")
    if isnan(fair.low):
        return _("{high:.1f} or less", high=fair.high)
    if isnan(fair.high):
        return _("{low:.1f} or more", low=fair.low)
    return _("{low} to {high}", low=f"{fair.low:.1f}", high=f"{fair.high:.1f}")
