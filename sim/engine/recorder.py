"""A recorder listens to a game. The one here fills the tables of a batch."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from sim.engine.actions import IntList
from sim.engine.cards import Card
from sim.engine.terms import DECIDED, HAND, NOWHERE, STACK

if TYPE_CHECKING:
    from sim.engine.state import State

GAME_COLUMNS: Final = ("game", "table", "first", "status", "winner", "ending", "turns", "decisions")
TURN_COLUMNS: Final = ("game", "turn", "side")
"""The first columns of the turns table. The game's statistics follow them."""
EVENT_COLUMNS: Final = ("game", "turn", "side", "seat", "card", "event")


@mypyc_attr(allow_interpreted_subclasses=True)
class Recorder:
    """The base recorder hears everything and keeps nothing."""

    def dealt(self, state: State) -> None:
        pass

    def turn_began(self, state: State) -> None:
        """Hears of each turn of any side, before anything has happened in it."""

    def turn_ended(self, state: State) -> None:
        pass

    def note(self, state: State, card: Card, event: str) -> None:
        pass

    def moving(self, state: State, card: Card, zone: i64, manner: i64) -> None:
        pass

    def choosing(self, state: State, seat: i64, chosen: i64) -> None:
        pass

    def resolving(self, state: State, source: Card, text: str) -> None:
        pass

    def affected(self, state: State, cards: list[Card]) -> None:
        pass

    def say(self, line: str) -> None:
        pass

    def heading(self, state: State, heading: str) -> None:
        pass

    def pause(self) -> None:
        pass


@final
class BatchRecorder(Recorder):
    """This recorder keeps the tables of some games, row after row, for `numpy.frombuffer`."""

    def __init__(self, keep_events: bool = False, keep_turns: bool = True) -> None:
        self.keep_events = keep_events
        self.keep_turns = keep_turns
        self.games = vec[i64]()
        self.turns = vec[i64]()
        self.events = vec[i64]()
        self.words: list[str] = []
        """The card ids and event names, which `events` gives by number."""
        self.errors: list[tuple[int, str]] = []
        self.ended_by: list[tuple[int, str]] = []
        """Each game that one card decided by itself, with that card's id."""
        self._numbers: dict[str, int] = {}
        self._row = IntList()
        self._game: i64 = 0
        self._last_turn: i64 = 0
        self._has_opening = False

    def start_game(self, index: i64) -> None:
        self._game = index
        self._last_turn = 0
        self._has_opening = False

    def dealt(self, state: State) -> None:
        """Unless the game has noted the opening hands, they are what the first turn finds."""
        if not self._has_opening:
            for seat in range(state.seats):
                for card in state.zone(seat, HAND).to_list():
                    self.note(state, card, "opening")

    def end_game(self, state: State, table: i64) -> None:
        row = self._start_row()
        row.add(table)
        row.add(state.team(state.first))
        row.add(state.status)
        row.add(state.winner)
        row.add(state.ending)
        row.add(state.turn)
        row.add(state.decisions)
        self.games = _extended(self.games, row)
        if state.status == DECIDED and (card := state.ended_by()):
            self.ended_by.append((self._game, card))

    def turn_ended(self, state: State) -> None:
        if self.keep_turns and state.turn > self._last_turn:
            self._last_turn = state.turn
            side = state.team(state.active)
            row = self._start_row()
            row.add(state.turn)
            row.add(side)
            state.measure(side, row)
            self.turns = _extended(self.turns, row)

    def note(self, state: State, card: Card, event: str) -> None:
        if not self._has_opening:
            self._has_opening = event == "opening"
        row = self._start_row()
        row.add(state.turn)
        row.add(state.team(card.owner))
        row.add(card.owner)
        row.add(self._number(card.printed.id))
        row.add(self._number(event))
        self.events = _extended(self.events, row)

    def moving(self, state: State, card: Card, zone: i64, manner: i64) -> None:
        if not state.is_dealing() and zone != STACK and zone != NOWHERE:
            self.note(state, card, f"to {state.destination(zone, manner)}")

    def _start_row(self) -> IntList:
        self._row.clear()
        self._row.add(self._game)
        return self._row

    def _number(self, word: str) -> i64:
        if word not in self._numbers:
            self._numbers[word] = len(self.words)
            self.words.append(word)
        return self._numbers[word]


def _extended(table: vec[i64], row: IntList) -> vec[i64]:
    for position in range(row.size):
        table = append(table, row.at(position))
    return table
