"""The figures and tables that describe one point's games."""

import re
from collections import Counter
from itertools import product
from typing import Any

from sim.analysis import histograms
from sim.analysis.intervals import wilson
from sim.catalog import load_game
from sim.engine.terms import DECIDED
from sim.runner import coverage
from sim.runner.answer import Row
from sim.runner.spec import Spec
from sim.runner.tally import SEEN, CardCount, Tally

QUANTILES = {"p10": 0.1, "p50": 0.5, "p90": 0.9}
_AT_SQUARE = re.compile(r"(stands|dies) at (\d+),(\d+)")


def rate(wins: int, games: int) -> Row:
    return {"wins": wins, "win_rate": wins / games if games else None, "ci": wilson(wins, games)}


def flat(row: Row) -> Row:
    """With `ci` as two columns, for a table."""
    columns: Row = {}
    for name, value in row.items():
        columns |= {"ci_low": value[0], "ci_high": value[1]} if name == "ci" else {name: value}
    return columns


def favoured(wins: int, losses: int, unfinished: int) -> int | None:
    """0 or 1 for the one who is clearly ahead even if every unfinished game went to the other."""
    games = wins + losses + unfinished
    return next((i for i, k in enumerate((wins, losses)) if wilson(k, games).low > 0.5), None)


def spread(histogram: Counter[int]) -> Row:
    quantiles = {name: histograms.quantile(histogram, q) for name, q in QUANTILES.items()}
    return {"mean": histograms.mean(histogram), **quantiles}


def sides(spec: Spec, tally: Tally) -> list[Row]:
    game = load_game(spec.game)
    return [
        {
            "name": name,
            **rate(tally.wins(side), tally.games),
            "modelled": round(1.0 - sum(coverage.unmodelled_shares(game, spec, side).values()), 12),
        }
        for side, name in enumerate(spec.sides())
    ]


def seats(spec: Spec, tally: Tally) -> list[Row]:
    """Each side of a duel when it goes first, and when it goes second."""
    return [
        {"side": name, "goes": goes, "games": games.games, **rate(games.wins(side), games.games)}
        for side, name in enumerate(spec.sides())
        for goes, games in (
            ("first", tally.where(first=side)),
            ("second", tally.where(first=1 - side)),
        )
    ]


def seatings(spec: Spec, tally: Tally) -> list[Row]:
    """The first side's results against each opponent of a field, or with each team."""
    rows = []
    for table, seating in enumerate(spec.seatings()):
        games = tally.at_table(table)
        name = {"name": seating.name, "share": seating.share, "games": games.games}
        rows.append(name | rate(games.wins(0), games.games))
    return rows


def length(tally: Tally) -> Row:
    lengths = tally.lengths()
    return {
        **spread(lengths),
        "ci": histograms.interval(lengths),
        "min": min(lengths, default=None),
        "max": max(lengths, default=None),
    }


def lengths(tally: Tally) -> list[Row]:
    return [{"turns": turns, "games": games} for turns, games in sorted(tally.lengths().items())]


def endings(spec: Spec, tally: Tally) -> list[Row]:
    return [
        {"winner": name, "ending": ending, "games": games, "share": games / tally.games}
        for side, name in enumerate(spec.sides())
        for number, ending in enumerate(load_game(spec.game).endings)
        if (games := tally.where(status=DECIDED, winner=side, ending=number).games)
    ]


def by_turn(spec: Spec, tally: Tally, side: int | None, turns_a_row: int = 1) -> dict[int, Row]:
    """Each statistic's mean and quantiles, over the games that reach each turn."""
    rows: dict[int, Row] = {}
    for number, statistic in enumerate(load_game(spec.game).statistics):
        pooled: dict[int, Counter[int]] = {}
        for turn, histogram in tally.turns.by_turn(number, side).items():
            pooled.setdefault(-(-turn // turns_a_row), Counter()).update(histogram)
        for turn, histogram in pooled.items():
            figures = spread(histogram)
            row = rows.setdefault(turn, {"games": histogram.total()})
            row[statistic.name] = figures.pop("mean")
            row |= {f"{statistic.name}_{name}": value for name, value in figures.items()}
    return rows


def tempo(spec: Spec, tally: Tally) -> list[Row]:
    """A duel by rounds: each side's first turn, its second, and so on."""
    return [
        {"side": name, "round": number, **row}
        for side, name in enumerate(spec.sides())
        for number, row in by_turn(spec, tally, side, turns_a_row=2).items()
    ]


def reveal_curve(spec: Spec, tally: Tally) -> list[Row]:
    """A co-operative game by enemy turns, with the chance that each side loses on that turn."""
    team, reached = spec.sides()[0], tally.lengths()
    lost = [tally.where(status=DECIDED, winner=1 - side).lengths() for side in (0, 1)]
    rows = []
    for turn, row in by_turn(spec, tally, None).items():
        games = sum(count for turns, count in reached.items() if turns >= turn)
        chances = {f"{team}_loses": lost[0][turn] / games, "enemy_loses": lost[1][turn] / games}
        rows.append({"turn": turn, **row, **chances})
    return rows


def survival(spec: Spec, tally: Tally) -> list[Row]:
    """A co-operative game: the share of all games that each side has not lost, after each turn."""
    rows, turns = [], range(max(tally.lengths(), default=-1) + 1)
    for side, name in enumerate(spec.sides()):
        losses, standing = tally.where(status=DECIDED, winner=1 - side).lengths(), tally.games
        for turn in turns:
            standing -= losses[turn]
            share = {"standing": standing / tally.games, "ci": wilson(standing, tally.games)}
            rows.append({"side": name, "turn": turn, **share})
    return rows


def squares(spec: Spec, tally: Tally) -> list[Row]:
    """Where units stand and die, in a game whose events say so. Empty unless cards were counted."""
    times: Counter[tuple[int, str, int, int]] = Counter()
    for (side, _, event), count in tally.cards.items():
        if match := _AT_SQUARE.fullmatch(event):
            times[side, match[1], int(match[2]), int(match[3])] += count.times
    # A board is square, so a row that no unit reached is still on it.
    places = range(1, max((max(key[2:]) for key in times), default=0) + 1)
    return [
        {"side": name, "event": event, "line": line, "area": area}
        | {"times": total, "per_game": total / tally.games}
        for (side, name), event in product(enumerate(spec.sides()), ("stands", "dies"))
        for area, line in product(places, places)
        for total in [times[side, event, line, area]]
    ]


def unmodelled(spec: Spec, tally: Tally) -> list[Row]:
    """The cards that are not fully modelled, the most drawn first where cards were counted."""
    game = load_game(spec.game)
    rows: list[dict[str, Any]] = []
    for side, name in enumerate(spec.sides()):
        for card, share, plays_as, stand_in in coverage.gaps(game, spec, side):
            seen = tally.cards.get((side, plays_as, SEEN), CardCount(0, 0, 0))
            rows.append(
                {
                    "side": name,
                    "card": card,
                    "name": spec.cards[card].name,
                    "support": coverage.support(game, card, spec.cards),
                    "share": share,
                    "drawn": seen.games / tally.games if tally.cards else None,
                    "left_out": " / ".join(coverage.omissions(game, card, spec.cards)),
                }
                | ({"stand_in": stand_in} if stand_in else {})
            )
    return sorted(rows, key=lambda row: (-(row["drawn"] or 0), row["card"]))
