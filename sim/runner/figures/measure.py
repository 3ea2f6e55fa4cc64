"""These functions turn a point's tally into the records that describe its games."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import inf, nan
from typing import Any

from sim.analysis import histograms, tempo
from sim.analysis.chance import Floats, Positions
from sim.analysis.intervals import wilson
from sim.analysis.scores import Estimate
from sim.engine.terms import DECIDED
from sim.messages import joined
from sim.registry import load_game
from sim.runner.figures import records
from sim.runner.figures.records import TurnFigures
from sim.runner.game_runner import GameRunner, Point
from sim.runner.spec import Spec, coverage
from sim.runner.store.tally import LOST, SEEN, WON, CardCount, Tally

QUANTILES = {"p10": 0.1, "p50": 0.5, "p90": 0.9}


def rate(wins: int, games: int, ceiling: float = inf) -> Estimate:
    return Estimate(wins / games if games else nan, *wilson(wins, games, ceiling=ceiling), games)


def _won_by(side: int, tally: Tally) -> records.Wins:
    return records.Wins(tally.wins(side), rate(tally.wins(side), tally.games, tally.ceiling))


def favoured(
    wins: int, losses: int, unfinished: int, names: Sequence[str], ceiling: float = inf
) -> str | None:
    """Returns the side that is clearly ahead even if every unfinished game went to the other."""
    games = wins + losses + unfinished
    ahead = (names[i] for i, k in enumerate((wins, losses)) if rate(k, games, ceiling).low > 0.5)
    return next(ahead, None)


def totals(points: Iterable[Point]) -> records.Totals:
    tallies, counts = [point.total for point in points], records.Totals.__struct_fields__
    return records.Totals(*(sum(getattr(tally, name) for tally in tallies) for name in counts))


def common(runner: GameRunner, shown: Sequence[Point]) -> records.Common:
    """Returns what every study ends with. Tempo and modelled shares are of the points `shown`."""
    modelled: dict[str, float] = {}
    for point in shown:
        for side in sides(point.spec, point.total):
            modelled[side.name] = min(side.modelled, modelled.get(side.name, 1.0))
    return records.Common(
        modelled=modelled,
        ended_by=deciding_cards(shown),
        leaders=[row for point in shown for row in leaders(point.total, point.name)],
        outcome_curves=[row for p in shown for row in outcome_curves(p.spec, p.total, p.name)],
        point_lengths=[
            length(point.total, name) for name, point in runner.points.items() if not point.is_trial
        ],
        totals=totals(runner.points.values()),
    )


def sides(spec: Spec, tally: Tally) -> list[records.Side]:
    rows = []
    for side, name in enumerate(spec.sides()):
        gaps = coverage.unmodelled_shares(load_game(spec.game), spec, side)
        rows.append(records.Side(name, _won_by(side, tally), round(1.0 - sum(gaps.values()), 12)))
    return rows


def seats(spec: Spec, tally: Tally) -> list[records.Seat]:
    rows = []
    for side, name in enumerate(() if spec.enemy else spec.sides()):
        for goes, first in (("first", side), ("second", 1 - side)):
            some = tally.where(first=first)
            rows.append(records.Seat(name, goes, some.games, _won_by(side, some)))
    return rows


def seatings(spec: Spec, tally: Tally) -> list[records.Seating]:
    """Returns a row for each opponent or team, or none where every game has the same decks."""
    rows = []
    for table, seating in enumerate(spec.seatings()):
        some = tally.at_table(table)
        rows.append(records.Seating(seating.name, seating.share, some.games, _won_by(0, some)))
    return rows if spec.shares or len(rows) > 1 else []


def length(tally: Tally, point: str | None = None) -> records.Length:
    counts = tally.lengths()
    mean = Estimate(histograms.mean(counts), *histograms.interval(counts, ceiling=tally.ceiling))
    p10, p50, p90 = (histograms.quantile(counts, share) for share in QUANTILES.values())
    least, most = min(counts, default=None), max(counts, default=None)
    return records.Length(point=point, mean=mean, p10=p10, p50=p50, p90=p90, min=least, max=most)


def lengths(tally: Tally) -> list[records.LengthCount]:
    return [records.LengthCount(*pair) for pair in sorted(tally.lengths().items())]


def endings(spec: Spec, tally: Tally) -> list[records.Ending]:
    return [
        records.Ending(name, ending, games, games / tally.games)
        for side, name in enumerate(spec.sides())
        for number, ending in enumerate(load_game(spec.game).endings)
        if (games := tally.where(status=DECIDED, winner=side, ending=number).games)
    ]


def deciding_cards(points: Sequence[Point]) -> list[records.DecidingCard]:
    counts, games = Counter[tuple[str, str, str]](), totals(points).games
    for point in points:
        for (side, card), count in point.total.ended_by.items():
            counts[point.spec.sides()[side], card, point.spec.cards[card].name] += count
    rows = [records.DecidingCard(*key, count, count / games) for key, count in counts.items()]
    return sorted(rows, key=lambda row: (-row.games, row.card, row.winner))


def tempo_of(tally: Tally, point: str | None = None) -> records.Tempo:
    decided, rated = tally.wins(0) + tally.wins(1), _rated_positions(tally)
    turn = tempo.decisive_turn(tempo.leaders(*rated), decided)
    comebacks = rate(tempo.comebacks(*rated), decided, tally.ceiling)
    return records.Tempo(point=point, decisive_turn=turn, comebacks=comebacks)


def leaders(tally: Tally, point: str | None = None) -> list[records.Leader]:
    return [
        records.Leader(
            point=point, turn=turn, games=games, leader_wins=rate(wins, games, tally.ceiling)
        )
        for turn, games, wins in tempo.leaders(*_rated_positions(tally))
    ]


def _rated_positions(tally: Tally) -> tuple[Positions, Floats]:
    seen = tally.positions.as_positions()
    return seen, tally.win_chance.after(seen.turn, seen.side, seen.lead)


def metrics(spec: Spec, tally: Tally) -> list[records.MetricValue]:
    """Returns each metric that the game declares, as an arm's scores would give it."""
    rows = []
    for metric in load_game(spec.game).metrics:
        counts, open_ended = Counter[int](), 0
        for (name, value, is_finished), games in tally.scores.items():
            if name == metric.name:
                counts[value] += games
                open_ended += games * (metric.is_share_of_all and not is_finished and not value)
        games = counts.total()
        if metric.unit is None:
            most = rate(counts[1] + open_ended, games, tally.ceiling)
            figure = rate(counts[1], games, tally.ceiling)._replace(high=most.high)
        else:
            low, high = histograms.interval(counts, ceiling=tally.ceiling)
            figure = Estimate(histograms.mean(counts), max(low, 0.0), high)
        rows.append(records.MetricValue(metric.name, games, figure))
    return rows


def rounds(spec: Spec, tally: Tally) -> list[TurnFigures]:
    """Returns a duel's figures by each side's first turn, its second, and so on."""
    return [
        TurnFigures(side=name, round=number, games=games, figures=figures)
        for side, name in enumerate(spec.sides())
        for number, games, figures in _by_turn(spec, tally, side)
        if spec.enemy is None
    ]


def reveal_curve(spec: Spec, tally: Tally) -> list[TurnFigures]:
    """Returns a co-operative game's figures by enemy turn, with each side's chance to lose then."""
    rows, reached = [], tally.lengths()
    for turn, games, figures in _by_turn(spec, tally) if spec.enemy else ():
        playing = sum(count for turns, count in reached.items() if turns >= turn)
        for side, name in enumerate((spec.sides()[0], "enemy")):
            figures[f"{name}_loses"] = _losses(tally, side)[turn] / playing
        rows.append(TurnFigures(turn=turn, games=games, figures=figures))
    return rows


def outcome_curves(spec: Spec, tally: Tally, point: str | None = None) -> list[TurnFigures]:
    """Returns each statistic's mean by a side's own turns, in its won games and its lost ones."""
    return [
        TurnFigures(point=point, side=name, outcome=word, round=number, games=games, figures=means)
        for side, name in enumerate(spec.sides())
        for outcome, word in ((WON, "won"), (LOST, "lost"))
        for number, games, means in _by_turn(spec, tally, side, outcome)
    ]


def _by_turn(
    spec: Spec, tally: Tally, side: int | None = None, outcome: int | None = None
) -> Iterator[tuple[int, int, dict[str, Any]]]:
    """Yields each own turn, its games and each statistic's mean, with quantiles if no `outcome`."""
    pooled: dict[int, dict[str, Counter[int]]] = {}
    for number, statistic in enumerate(load_game(spec.game).statistics):
        for turn, histogram in tally.turns.by_turn(number, side, outcome).items():
            own = pooled.setdefault(turn if spec.enemy else (turn + 1) // 2, {})
            own.setdefault(statistic.name, Counter()).update(histogram)
    for turn, statistics in pooled.items():
        figures = {}
        for name, histogram in statistics.items():
            figures[name] = histograms.mean(histogram)
            for suffix, share in QUANTILES.items() if outcome is None else ():
                figures[f"{name}_{suffix}"] = histograms.quantile(histogram, share)
        yield turn, histogram.total(), figures


def survival(spec: Spec, tally: Tally) -> list[records.Survival]:
    """Returns the share of co-operative games that each side has not lost, after each turn."""
    rows = []
    for side, name in enumerate(spec.sides() if spec.enemy else ()):
        losses, standing = _losses(tally, side), tally.games
        for turn in range(max(tally.lengths(), default=-1) + 1):
            standing -= losses[turn]
            rows.append(records.Survival(name, turn, rate(standing, tally.games)))
    return rows


def _losses(tally: Tally, side: int) -> Counter[int]:
    return tally.where(status=DECIDED, winner=1 - side).lengths()


def squares(spec: Spec, tally: Tally) -> list[records.Square]:
    """Returns what happens on each square of the board, or nothing unless cards were counted."""
    if not (board := load_game(spec.game).board):
        return []
    times = Counter[tuple[int, str]]()
    for (side, _card, event), count in tally.cards.items():
        times[side, event] += count.times
    return [
        records.Square(name, *square, times[side, event], times[side, event] / tally.games)
        for side, name in enumerate(spec.sides() if times else ())
        for event, square in board.squares.items()
    ]


def unmodelled(spec: Spec, tally: Tally) -> list[records.UnmodelledCard]:
    """Returns the cards that are not fully modelled, the most drawn first."""
    game = load_game(spec.game)
    rows = [
        records.UnmodelledCard(
            side=name,
            card=card,
            name=spec.cards[card].name,
            support=coverage.support(game, card, spec.cards),
            share=share,
            drawn=tally.cards.get((side, plays_as, SEEN), CardCount(0, 0, 0)).games / tally.games,
            left_out=joined(coverage.omissions(game, card, spec.cards), " / "),
            stand_in=stand_in,
        )
        for side, name in enumerate(spec.sides())
        for card, share, plays_as, stand_in in coverage.gaps(game, spec, side)
    ]
    return sorted(rows, key=lambda row: (-row.drawn, row.card))
