"""Tallies sum up games in integers. They merge exactly, and soon stop growing."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import Annotated, NamedTuple

import msgspec
import numpy as np

from sim.analysis.chance import Positions, WinChance, rounded
from sim.engine.game import Game
from sim.engine.terms import DECIDED, DRAW, ERROR, TIMEOUT
from sim.runner.store.chances import Chances
from sim.runner.store.played import UNCOUNTED, PlayedRows
from sim.runner.store.rows import Integers, Records, Rows
from sim.runner.store.sample import sample_of

WON, LOST, OTHER = range(3)
"""The ways that a game can go for the side that a turn's row describes."""

KEPT_ERRORS = 10

SEEN = "seen"
"""The name, among a card's counts, for any event: the card was kept, drawn or revealed."""
HELD = "held"
"""The name for either way into a hand from the deck: the opening hand, or a draw."""

# A histogram's cell is one integer, which sorts quickly: from the top, these fields of bits.
_STATISTIC, _SIDE, _OUTCOME, _TURN = 57, 56, 54, 40
LARGEST_VALUE = 2 ** (_TURN - 1) - 1

_Int64 = Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]


class Outcome(NamedTuple):
    table: int
    first: int
    status: int
    winner: int
    ending: int
    turns: int


class Score(NamedTuple):
    metric: str
    value: int
    is_finished: bool


class CardCount(NamedTuple):
    games: int
    """The number of games in which the event happened to the card at least once."""
    wins: int
    """The number of those games that the card's side won."""
    times: int


CardCounts = dict[tuple[int, str, str], CardCount]
"""The counts by side, card id and event."""


def _nothing() -> Integers:
    return np.empty(0, np.int64)


@dataclass(frozen=True, eq=False)
class TurnHistograms:
    """These histograms count how often each statistic had each value, by side, outcome and turn."""

    cells: Integers = field(default_factory=_nothing)
    counts: Integers = field(default_factory=_nothing)

    @staticmethod
    def of(rows: Rows) -> "TurnHistograms":
        turns = rows.turns[rows.game_of(rows.turns, "status") != ERROR]
        values = turns["values"]
        return TurnHistograms._counted(rows, turns, np.arange(values.shape[1]), values)

    @staticmethod
    def of_positions(rows: Rows, game: Game) -> "TurnHistograms":
        """Counts the lead in each position from which a game went on to have a winner.

        The statistic is 1 where half of the game's turns had been played, and else 0.
        """
        chosen = rows.are_open() & (rows.game_of(rows.turns, "status") == DECIDED)
        turns, leads = rows.turns[chosen], rounded(rows.leads(game)[chosen])
        is_halfway = rows.are_halfway()[chosen].astype(np.int64)
        return TurnHistograms._counted(rows, turns, is_halfway[:, None], leads[:, None])

    @staticmethod
    def _counted(
        rows: Rows, turns: Records, statistics: Integers, values: Integers
    ) -> "TurnHistograms":
        winner = rows.game_of(turns, "winner")
        outcome = np.where(winner < 0, OTHER, np.where(winner == turns["side"], WON, LOST))
        place = turns["side"] << _SIDE | outcome << _OUTCOME | turns["turn"] << _TURN
        values = np.clip(values, -LARGEST_VALUE, LARGEST_VALUE) + LARGEST_VALUE
        cells = place[:, None] | statistics << _STATISTIC | values
        return TurnHistograms(*np.unique(cells, return_counts=True))

    def __add__(self, other: "TurnHistograms") -> "TurnHistograms":
        if not len(self.cells) or not len(other.cells):
            return self if len(self.cells) else other
        cells = np.concatenate([self.cells, other.cells])
        order = np.argsort(cells, kind="stable")
        cells, counts = cells[order], np.concatenate([self.counts, other.counts])[order]
        starts = np.flatnonzero(np.diff(cells, prepend=-1))
        return TurnHistograms(cells[starts], np.add.reduceat(counts, starts))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, TurnHistograms)
            and np.array_equal(self.cells, other.cells)
            and np.array_equal(self.counts, other.counts)
        )

    def by_turn(
        self, statistic: int, side: int | None = None, outcome: int | None = None
    ) -> dict[int, Counter[int]]:
        """Returns the histogram of the statistic at this position for each turn, in order."""
        chosen = self.cells >> _STATISTIC == statistic
        if side is not None:
            chosen &= self.cells >> _SIDE & 1 == side
        if outcome is not None:
            chosen &= self.cells >> _OUTCOME & 3 == outcome
        cells = self.cells[chosen]
        turns = _turns(cells)
        histograms: dict[int, Counter[int]] = {
            turn: Counter() for turn in np.unique(turns).tolist()
        }
        for turn, value, count in zip(
            turns.tolist(), _values(cells).tolist(), self.counts[chosen].tolist(), strict=True
        ):
            histograms[turn][value] += count
        return histograms

    def as_positions(self) -> Positions:
        """Reads what `of_positions` counted."""
        cells = self.cells
        side, has_won = cells >> _SIDE & 1, cells >> _OUTCOME & 3 == WON
        is_halfway, first_won = cells >> _STATISTIC == 1, has_won == (side == 0)
        return Positions(_turns(cells), side, _values(cells), is_halfway, first_won, self.counts)

    @property
    def saturated(self) -> bool:
        return bool((abs(_values(self.cells)) == LARGEST_VALUE).any())


def _turns(cells: Integers) -> Integers:
    turns: Integers = (cells & (1 << _OUTCOME) - 1) >> _TURN
    return turns


def _values(cells: Integers) -> Integers:
    values: Integers = (cells & (1 << _TURN) - 1) - LARGEST_VALUE
    return values


@dataclass(frozen=True)
class Tally:
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    decisions: int = 0
    turns: TurnHistograms = field(default_factory=TurnHistograms)
    cards: CardCounts = field(default_factory=dict)
    """The counts of each card's events, which are empty unless the point counts its cards."""
    first_errors: tuple[tuple[int, str], ...] = ()
    """The index and message of the first few games that raised."""
    positions: TurnHistograms = field(default_factory=TurnHistograms)
    ended_by: Counter[tuple[int, str]] = field(default_factory=Counter)
    """The games that one card decided by itself, by the winning side and the card's id."""
    scores: Counter[Score] = field(default_factory=Counter)
    """The games that count towards each of the game's own metrics."""
    sample: tuple[Records, ...] = field(default=(), compare=False)
    """The first co-operative games, in pieces of no fixed order. They are not stored."""
    ceiling: float = inf
    """The most games that these can be worth, since all rest on one practice. It is not stored."""

    @staticmethod
    def of(rows: Rows, cards: CardCounts, game: Game | None = None) -> "Tally":
        """Without the `game`, a tally has no `positions`, `scores` or `sample`."""
        outcomes = Counter(rows.games[list(Outcome._fields)].tolist())
        return Tally(
            Counter({Outcome(*outcome): count for outcome, count in outcomes.items()}),
            int(rows.games["decisions"].sum()),
            TurnHistograms.of(rows),
            cards,
            tuple(sorted(rows.errors.items())[:KEPT_ERRORS]),
            TurnHistograms.of_positions(rows, game) if game else TurnHistograms(),
            _ended_by(rows),
            _scores(rows, game) if game else Counter(),
            sample_of(rows, game) if game else (),
        )

    def __add__(self, other: "Tally") -> "Tally":
        outcomes, cards = self.outcomes.copy(), dict(self.cards)
        outcomes.update(other.outcomes)
        for key, (games, wins, times) in other.cards.items():
            old = cards.get(key, CardCount(0, 0, 0))
            cards[key] = CardCount(old.games + games, old.wins + wins, old.times + times)
        errors = tuple(sorted(self.first_errors + other.first_errors)[:KEPT_ERRORS])
        return Tally(
            outcomes,
            self.decisions + other.decisions,
            self.turns + other.turns,
            cards,
            errors,
            self.positions + other.positions,
            self.ended_by + other.ended_by,
            self.scores + other.scores,
            self.sample + other.sample,
            min(self.ceiling, other.ceiling),
        )

    @cached_property
    def win_chance(self) -> WinChance:
        return WinChance.fit(self.positions.as_positions())

    def chance(self, game: Game) -> Chances:
        """Returns the first side's chance of winning, as these games have shown it to be."""
        starts = {first: self.where(first=first) for first in {o.first for o in self.outcomes}}
        wins = {first: (some.wins(0), some.wins(1)) for first, some in starts.items()}
        return Chances(game, self.win_chance, wins)

    def where(self, **wanted: int) -> "Tally":
        """Returns the outcomes alone, of the games with these values of `Outcome`'s fields."""
        return Tally(
            Counter(
                {
                    outcome: count
                    for outcome, count in self.outcomes.items()
                    if all(getattr(outcome, name) == value for name, value in wanted.items())
                }
            ),
            ceiling=self.ceiling,
        )

    def at_table(self, table: int) -> "Tally":
        return self.where(table=table)

    @property
    def games(self) -> int:
        return self.outcomes.total()

    def wins(self, side: int) -> int:
        return self.where(status=DECIDED, winner=side).games

    @property
    def first_wins(self) -> int:
        return sum(self.where(first=side).wins(side) for side in (0, 1))

    @property
    def draws(self) -> int:
        return self.where(status=DRAW).games

    @property
    def timeouts(self) -> int:
        return self.where(status=TIMEOUT).games

    @property
    def errors(self) -> int:
        return self.where(status=ERROR).games

    @property
    def unfinished(self) -> int:
        return self.timeouts + self.errors

    def lengths(self) -> Counter[int]:
        """Counts games by their turns.

        A timeout counts as far as it went, and an error not at all.
        """
        lengths: Counter[int] = Counter()
        for outcome, count in self.outcomes.items():
            if outcome.status != ERROR:
                lengths[outcome.turns] += count
        return lengths

    def stored(self) -> "StoredTally":
        return StoredTally(
            sorted(self.outcomes.items()),
            self.decisions,
            self.turns.cells.tolist(),
            self.turns.counts.tolist(),
            sorted(self.cards.items()),
            self.first_errors,
            (self.positions.cells.tolist(), self.positions.counts.tolist()),
            sorted(self.ended_by.items()),
            sorted(self.scores.items()),
        )


class StoredTally(msgspec.Struct):
    """This is a tally in the plain values of JSON."""

    outcomes: list[tuple[Outcome, int]]
    decisions: int
    cells: list[_Int64]
    counts: list[_Int64]
    cards: list[tuple[tuple[int, str, str], CardCount]]
    first_errors: tuple[tuple[int, str], ...]
    positions: tuple[list[_Int64], list[_Int64]] = msgspec.field(default_factory=lambda: ([], []))
    ended_by: list[tuple[tuple[int, str], int]] = []
    scores: list[tuple[Score, int]] = []

    def tally(self) -> Tally:
        return Tally(
            Counter(dict(self.outcomes)),
            self.decisions,
            TurnHistograms(np.array(self.cells, np.int64), np.array(self.counts, np.int64)),
            dict(self.cards),
            self.first_errors,
            TurnHistograms(*(np.array(numbers, np.int64) for numbers in self.positions)),
            Counter(dict(self.ended_by)),
            Counter(dict(self.scores)),
        )


def _ended_by(rows: Rows) -> Counter[tuple[int, str]]:
    indices, winners = rows.games["game"], rows.games["winner"]
    return Counter((int(winners[game - indices[0]]), card) for game, card in rows.ended_by.items())


def _scores(rows: Rows, game: Game) -> Counter[Score]:
    played, found = PlayedRows(rows, game), Counter[Score]()
    for metric in game.metrics:
        pairs = Counter(zip(played.scores(metric).tolist(), played.finished.tolist(), strict=True))
        found.update({Score(metric.name, *k): n for k, n in pairs.items() if k[0] != UNCOUNTED})
    return found


def count_cards(rows: Rows) -> CardCounts:
    events = rows.events[rows.events["side"] >= 0]
    if not len(events):
        return {}
    counts = _count_events(rows, events, [*rows.words])
    draws = [i for i, word in enumerate(rows.words) if word in ("opening", "drawn")]
    returned = [i for i, word in enumerate(rows.words) if word in ("mulligan", "bottomed")]
    held, seen = np.isin(events["event"], draws), ~np.isin(events["event"], returned)
    for word, some in ((HELD, events[held]), (SEEN, events[seen])):
        if len(some):
            some["event"] = len(rows.words)
            counts |= _count_events(rows, some, [*rows.words, word])
    return counts


def _count_events(rows: Rows, events: Records, words: list[str]) -> CardCounts:
    shape = (2, len(words), len(words), len(rows.games))
    places = (
        events["side"],
        events["card"],
        events["event"],
        events["game"] - rows.games["game"][0],
    )
    cells, times = np.unique(np.ravel_multi_index(places, shape), return_counts=True)
    side, card, event, game = np.unravel_index(cells, shape)
    starts = np.flatnonzero(np.diff(cells // len(rows.games), prepend=-1))
    columns = np.stack([np.ones_like(times), rows.games["winner"][game] == side, times], axis=1)
    return {
        (int(side[i]), words[card[i]], words[event[i]]): CardCount(*sums)
        for i, sums in zip(starts, np.add.reduceat(columns, starts).tolist(), strict=True)
    }
