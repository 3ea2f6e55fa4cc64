"""This module turns a card's games into its price."""

from collections.abc import Mapping, Sequence
from math import isnan, nan
from statistics import fmean

from sim.analysis.pricing import Gain, break_even
from sim.analysis.scores import Estimate, simultaneous
from sim.studies.price.benches import Carpenter
from sim.studies.price.result import (
    FAIR,
    TOO_STRONG,
    TOO_WEAK,
    UNDECIDED,
    AtCost,
    Card,
    InDeck,
    Price,
)
from sim.studies.price.trials import Found, Played, gains, wins
from sim.studies.shared.values import point_name

_NO_PRICE = Estimate(nan, nan, nan)


def describe(found: Found, carpenter: Carpenter, cards: int) -> Card:
    """`cards` were priced together, and their verdicts are to hold together."""
    spelled, versions = carpenter.cost.spelled, carpenter.versions(found.card)
    texts = {cost: spelled(card) if spelled else str(cost) for cost, card in versions.items()}
    costs = []
    for cost, text in texts.items():
        is_fresh = cost in found.fresh[0].at_cost
        hosts = found.fresh if is_fresh else found.searched
        difference = gains(hosts, [cost])[cost].estimate()
        costs.append(
            AtCost(
                card=found.card.id,
                cost=cost,
                cost_text=text,
                pairs=difference.games * len(hosts),
                win_rate=fmean(wins(played.at_cost[cost]).mean for played in hosts),
                difference=difference,
                fresh=is_fresh,
            )
        )
    decks = [_in_deck(*each) for each in zip(found.fresh, found.handicaps, strict=True)]
    return Card(_price(found, texts, cards), costs, decks)


def ranked(cards: Sequence[Card]) -> list[Card]:
    return sorted(cards, key=lambda card: -card.price.difference.value)


def _price(found: Found, texts: Mapping[int, str], cards: int) -> Price:
    written, fair = found.fresh[0].bench.written, _fair_cost(found.fresh)
    gain = gains(found.fresh, [written])[written]
    nearest = None if isnan(fair.value) else min(texts, key=lambda c: (abs(c - fair.value), -c))
    is_over, is_under = fair.low >= max(texts), fair.high <= min(texts)
    shown = gain.estimate(simultaneous(cards))
    # A card whose nearest whole cost is its own is as fair as it can be, however sure the gap is.
    if shown.low > 0 and (is_over or nearest is None or nearest > written):
        verdict = TOO_STRONG
    elif shown.high < 0 and (is_under or nearest is None or nearest < written):
        verdict = TOO_WEAK
    else:
        verdict = FAIR if written - 1 <= fair.low and fair.high <= written + 1 else UNDECIDED
    return Price(
        card=found.card.id,
        name=found.card.name,
        cost=written,
        cost_text=texts[written],
        fair_cost=fair,
        suggested=None if nearest is None or is_over or is_under else texts[nearest],
        verdict=verdict,
        at_every_cost=(is_over and verdict == TOO_STRONG) or (is_under and verdict == TOO_WEAK),
        difference=gain.estimate(),
        cost_effect=_cost_effect(found.fresh),
        pairs=shown.games * len(found.fresh),
    )


def _fair_cost(hosts: Sequence[Played]) -> Estimate:
    """Where neither end is known, and the cost is not seen to matter, any figure would be luck."""
    fair = break_even(gains(hosts, hosts[0].at_cost))
    is_open = isnan(fair.low) and isnan(fair.high)
    return _NO_PRICE if is_open and _cost_effect(hosts).low <= 0 else fair


def _cost_effect(hosts: Sequence[Played]) -> Estimate:
    ends = ((each.at_cost[min(each.at_cost)], each.at_cost[max(each.at_cost)]) for each in hosts)
    return Gain.mean_of([Gain.over(wins(cheap), [wins(dear)]) for cheap, dear in ends]).estimate()


def _in_deck(played: Played, handicap: Mapping[str, int]) -> InDeck:
    assert played.unchanged is not None
    bench, before = played.bench, wins(played.unchanged)
    return InDeck(
        card=bench.card.id,
        deck=bench.host.name,
        copies=len(bench.slots),
        replaces=", ".join(bench.replaced()),
        handicap=point_name(handicap) or None,
        win_rate=before.estimate(),
        gain=Gain.over(wins(played.at_cost[bench.written]), [before]).estimate(),
        fair_cost=_fair_cost([played]),
    )
