"""The tempo of one point's games: winners against losers, the decisive turn, and comebacks."""

from collections import Counter

from sim.analysis import histograms, tempo
from sim.analysis.intervals import wilson
from sim.catalog import load_game
from sim.runner.answer import Row
from sim.runner.spec import Spec
from sim.runner.tally import LOST, WON, Tally


def summary(tally: Tally) -> Row:
    decided, comebacks = tally.wins(0) + tally.wins(1), tempo.comebacks(tally.standings)
    low, high = wilson(comebacks, decided)
    return {
        "decisive_turn": tempo.decisive_turn(tempo.leaders(tally.standings), decided),
        "comebacks": comebacks / decided if decided else None,
        "comebacks_low": low,
        "comebacks_high": high,
    }


def tables(spec: Spec, tally: Tally) -> dict[str, list[Row]]:
    leaders = [
        {"turn": turn, "games": games, "leader_wins": wins / games, "ci": wilson(wins, games)}
        for turn, games, wins in tempo.leaders(tally.standings)
    ]
    return {"leaders": leaders, "outcome_curves": _outcome_curves(spec, tally)}


def _outcome_curves(spec: Spec, tally: Tally) -> list[Row]:
    """Each statistic's mean by a side's own turns, in the games that it won and that it lost."""
    rows: dict[tuple[int, int, int], Row] = {}
    for side, name in enumerate(spec.sides()):
        for outcome, word in ((WON, "won"), (LOST, "lost")):
            for number, statistic in enumerate(load_game(spec.game).statistics):
                pooled: dict[int, Counter[int]] = {}
                for turn, histogram in tally.turns.by_turn(number, side, outcome).items():
                    own = turn if spec.enemy else (turn + 1) // 2
                    pooled.setdefault(own, Counter()).update(histogram)
                for own, histogram in pooled.items():
                    key = {"side": name, "outcome": word, "round": own, "games": histogram.total()}
                    row = rows.setdefault((side, outcome, own), key)
                    row[statistic.name] = histograms.mean(histogram)
    return list(rows.values())
