"""Each card's worth: the same seeds again, with all of its copies replaced by a blank."""

from collections import Counter

import numpy as np
from msgspec.structs import replace

from sim.analysis.scores import Scores, simultaneous
from sim.analysis.sequential import verdict
from sim.engine.errors import InputError
from sim.runner import tempo
from sim.runner.answer import Row
from sim.runner.bench import Bench
from sim.runner.lab import Lab
from sim.runner.spec import ENEMY, Spec
from sim.runner.tally import HELD, SEEN, CardCount, Tally
from sim.studies.arms import Arm, Budget
from sim.studies.findings import Findings, findings
from sim.studies.metrics import Metric, figure

PLAYED = "played"


def impact(
    lab: Lab, bench: Bench, spec: Spec, position: int, metric: Metric, budget: Budget
) -> Findings:
    deck = spec.deck(position)
    copies = Counter(deck.cards)
    if not copies:
        raise InputError(f"{deck.name} holds no card to measure.")
    side = int(position == ENEMY if spec.enemy else position > 0)
    base = Arm(lab, "base", spec, cards=True)
    arms = {c: Arm(lab, f"without {c}", _blanked(bench, spec, position, c)) for c in copies}
    seated = [i for i, s in enumerate(spec.seatings()) if position in (ENEMY, *s.decks)]

    def scores(arm: Arm) -> Scores:
        """Of the games in which the deck was at the table."""
        return arm.scores(metric, side)[np.isin(arm.games["table"], seated)]

    alpha = simultaneous(len(arms))
    budget.spend(
        lab,
        [base, *arms.values()],
        lambda: (scores(base) - scores(a) for a in arms.values()),
        alpha,
    )
    cards: list[Row] = []
    for card, arm in arms.items():
        worth = (scores(base) - scores(arm)).estimate(alpha)
        cards.append(
            {"card": card, "name": spec.cards[card].name, "copies": copies[card]}
            | figure("impact", worth)
            | {"significant": verdict(worth) != "undecided", "per_copy": worth.value / copies[card]}
            | _usual_figures(base.point.total, side, card, SEEN if position == ENEMY else HELD)
        )
    cards.sort(key=lambda row: -np.nan_to_num(row["impact"]))
    summary = {
        "metric": metric.name,
        "deck": deck.name,
        "side": spec.sides()[side],
        "blank": bench.game.blank.name,
        "pairs": len(scores(base)),
        "base": figure("value", scores(base).estimate()),
        "cards": cards,
        "tempo": tempo.summary(base.point.total),
    }
    return findings(summary, {"cards": cards}, [base])


def _blanked(bench: Bench, spec: Spec, position: int, card: str) -> Spec:
    deck, blank = spec.deck(position), bench.game.blank
    cards = tuple(blank.id if other == card else other for other in deck.cards)
    return bench.complete(
        replace(
            spec.with_deck(position, replace(deck, cards=cards)),
            cards={**spec.cards, blank.id: blank},
        )
    )


def _usual_figures(total: Tally, side: int, card: str, draw: str) -> Row:
    """What deck trackers show. They describe the games, and are no measure of cause."""
    drawn, played = (total.cards.get((side, card, e), CardCount(0, 0, 0)) for e in (draw, PLAYED))
    return {
        "drawn": drawn.games / total.games,
        "win_rate_when_drawn": drawn.wins / drawn.games if drawn.games else None,
        "played": played.games / total.games,
        "plays_per_game": played.times / total.games,
    }
