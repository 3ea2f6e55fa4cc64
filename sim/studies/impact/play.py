"""The base is played, and then the same again without each card in turn."""

from collections import Counter
from math import nan

import numpy as np
from msgspec.structs import replace

from sim.analysis.scores import Scores, simultaneous
from sim.analysis.sequential import verdict
from sim.engine.errors import InputError
from sim.messages import _
from sim.runner.figures import measure
from sim.runner.spec import ENEMY, Spec, coverage
from sim.runner.spec.builder import SpecBuilder
from sim.runner.spec.knobs import find_deck
from sim.runner.store.tally import HELD, SEEN, CardCount, Tally
from sim.studies.impact.options import Options
from sim.studies.impact.result import Base, Card, Result, Tracked
from sim.studies.shared.arms import BASE, Arm, Budget
from sim.studies.shared.metrics import find_metric
from sim.studies.shared.session import Session

PLAYED = "played"


def play(options: Options, session: Session) -> Result:
    budget, spec = Budget.of(options), session.specify()
    metric, position = find_metric(options.metric, spec), find_deck(spec, options.of)
    deck, side = spec.deck(position), int(position == ENEMY if spec.enemy else position > 0)
    stood_in = [card for card in coverage.stand_ins(deck) if card in deck.cards]
    copies = Counter(card for card in deck.cards if card not in stood_in)
    copies -= spec.placed_cards(position)
    if not copies:
        raise InputError(_("{deck} holds no card to measure.", deck=deck.name))
    runner = session.open(spec, {"of": position, "metric": metric.name})
    blanked = {card: _blanked(session.builder, spec, position, card) for card in copies}
    runner.coach.plan([spec, *blanked.values()])  # or only the whole deck would be played well
    base = Arm(runner, BASE, spec, cards=True)
    arms = {card: Arm(runner, f"without {card}", each) for card, each in blanked.items()}
    seated = [i for i, each in enumerate(spec.seatings()) if position in (ENEMY, *each.decks)]

    def scores(arm: Arm) -> Scores:
        """Its scores in the games in which the deck was at the table."""
        return arm.scores(metric, side)[np.isin(arm.games["table"], seated)]

    def losses() -> list[Scores]:
        return [scores(base) - scores(arm) for arm in arms.values()]

    alpha, cards = simultaneous(len(arms)), []
    budget.spend(runner, [base, *arms.values()], losses, alpha)
    for (card, count), loss in zip(copies.items(), losses(), strict=True):
        worth = loss.estimate(alpha)
        tracked = _tracked(base.point.total, side, card, SEEN if position == ENEMY else HELD)
        is_shown, name = verdict(worth) != "undecided", spec.cards[card].name
        cards.append(Card(card, name, count, worth, is_shown, worth.value / count, tracked))
    return Result(
        metric=metric.name,
        deck=deck.name,
        side=spec.sides()[side],
        blank=session.builder.game.blank.name,
        pairs=len(scores(base)),
        base=Base(scores(base).estimate()),
        cards=sorted(cards, key=lambda row: -np.nan_to_num(row.impact.value)),
        not_measured=[spec.cards[card].name for card in stood_in],
        tempo=measure.tempo_of(base.point.total),
        common=measure.common(runner, [base.point]),
    )


def _blanked(builder: SpecBuilder, spec: Spec, position: int, card: str) -> Spec:
    deck, blank = spec.deck(position), builder.game.blank
    slots = [slot for slot, other in enumerate(deck.cards) if other == card]
    unplaced = slots[spec.placed_cards(position)[card] :]
    cards = tuple(blank.id if slot in unplaced else other for slot, other in enumerate(deck.cards))
    changed = spec.with_deck(position, replace(deck, cards=cards))
    return builder.complete(replace(changed, cards={**spec.cards, blank.id: blank}), spec)


def _tracked(total: Tally, side: int, card: str, draw: str) -> Tracked:
    drawn, played = (total.cards.get((side, card, e), CardCount(0, 0, 0)) for e in (draw, PLAYED))
    wins = drawn.wins / drawn.games if drawn.games else nan
    games = total.games
    if all(event != PLAYED for _side, _card, event in total.cards):
        return Tracked(drawn.games / games, wins, nan, nan)
    return Tracked(drawn.games / games, wins, played.games / games, played.times / games)
