"""A worker's job turns a plain specification and a range of games into arrays and summaries."""

import threading
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Protocol, TypeVar

import numpy as np
from msgspec import UNSET, Struct

from sim import notation
from sim.engine import playout
from sim.engine.errors import InputError
from sim.engine.recorder import BatchRecorder
from sim.engine.spec import Setup
from sim.engine.terms import ERROR, NOBODY
from sim.messages import _
from sim.registry import load_game
from sim.runner.agents import own_agents, shelf
from sim.runner.spec import ENEMY, Spec, card_ids, decode_spec
from sim.runner.spec.coverage import as_played, reachable
from sim.runner.spec.seating import table_order
from sim.runner.store.ends import EndRecorder
from sim.runner.store.rows import EVENT, Rows
from sim.runner.store.tally import Tally, count_cards
from sim.runner.workers.openings import count_openings
from sim.runner.workers.starts import start_of
from sim.runner.workers.unfinished import EndlessError, TimeoutGuard
from sim.version import __version__

T_co = TypeVar("T_co", covariant=True)


class Task(Protocol[T_co]):
    """A task is whatever a worker can be sent to do."""

    def run(self) -> T_co: ...


class Job(Struct, frozen=True, kw_only=True):
    point: str
    spec: bytes
    seed: int
    start: int
    stop: int
    release: str
    """The sender's release. A worker with other rules would play other games."""
    count_cards: bool = False
    files: tuple[str, ...] = ()
    """The tables to send back as Parquet."""
    send_rows: bool = False
    stops_if_endless: bool = True
    agents: dict[str, bytes] = {}
    """The agents that were given as objects, pickled."""
    weights: bytes = b""
    """The practised weights that the specification names."""

    def run(self) -> "Part":
        if self.weights:
            shelf.put(self.weights)
        return play(self)


@dataclass(frozen=True)
class Part:
    tally: Tally
    rows: Rows | None
    files: dict[str, bytes]


def release(game: str) -> str:
    return f"Tenbin {__version__} ({game} v{load_game(game).version})"


class Simulation:
    """A simulation holds the tables of one specification, ready to play."""

    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self.game = load_game(spec.game)
        self.table_order = table_order(spec)
        self.definitions = notation.define_cards(self.game, spec.cards)
        self._seatings = [seating.decks for seating in spec.seatings()]
        self.tables = [self._table(number) for number in range(len(self._seatings))]
        self._untidy: set[int] = set()
        """Tables whose last game was broken off. What it left behind must reach no other game."""

    def _tidy_table(self, number: int) -> playout.GameTable:
        if number in self._untidy:
            self.tables[number] = self._table(number)
        self._untidy.add(number)  # until the game is seen to end in good order
        return self.tables[number]

    def table_of(self, index: int, is_reused: bool = False) -> playout.GameTable:
        """Returns the table of a game. `is_reused` vouches that no error broke off its last."""
        number = int(self.table_order[index % len(self.table_order)])
        if is_reused and not self.tables[number].state.ran_away:
            self._untidy.discard(number)
        return self._tidy_table(number)

    def decks_of(self, index: int) -> list[int]:
        """Returns the position of each seat's deck in a game."""
        return self._seated_at(self.table_order[index % len(self.table_order)])

    def _seated_at(self, number: int) -> list[int]:
        return [*self._seatings[number], *[ENEMY] * bool(self.spec.enemy)]

    def _table(self, number: int) -> playout.GameTable:
        spec, positions = self.spec, self._seatings[number]
        decks = (*(spec.decks[i] for i in positions), *([spec.enemy] if spec.enemy else []))
        decks = tuple(map(as_played, decks))
        makers = [] if spec.given is UNSET else spec.given.makers(spec.cards)
        ids = sorted(reachable(self.game, card_ids(decks) + makers, spec.cards))
        setup = Setup(options=spec.options, decks=decks, cards={i: spec.cards[i] for i in ids})
        state = self.game.new_state(setup, {i: self.definitions[i] for i in ids})
        agents = [spec.agents[i] for i in positions] + ["random"] * bool(spec.enemy)
        practised = shelf.decoded(spec.weights)
        table = playout.GameTable(
            state, [own_agents.seat_agent(name, self.game, practised) for name in agents]
        )
        if spec.given is not UNSET:
            seated = self._seated_at(number)
            table.opening = start_of(self.game, spec.given, seated, state, table.agents)
        return table

    def play(
        self, seed: int, games: range, events: bool = False, stops_if_endless: bool = True
    ) -> Rows:
        batch, guard = BatchRecorder(events), TimeoutGuard(games.start)
        ends = EndRecorder(self.game)
        seating = self.table_order[
            np.arange(games.start, games.stop) % len(self.table_order)
        ].tolist()
        for index, number in zip(games, seating, strict=True):
            table = self._tidy_table(number)
            playout.play_game(table, number, seed, index, batch)
            if table.state.status != ERROR and not table.state.ran_away:
                self._untidy.remove(number)
            if stops_if_endless:
                guard.note(index, table)
            ends.add(table.state)
        rows = replace(Rows.of(batch, len(self.game.statistics)), ends=ends.records())
        if self.spec.enemy:  # only a duel has a first player
            rows = replace(rows, games=rows.games.copy())
            rows.games["first"] = NOBODY
        return rows


class _Simulations(threading.local):
    """A simulation's states and agents change as they play, so each thread has its own."""

    def __init__(self) -> None:
        self.get = lru_cache(maxsize=32)(lambda spec: Simulation(decode_spec(spec)))


_simulations = _Simulations()


def simulation_of(spec: bytes) -> Simulation:
    return _simulations.get(spec)


def play(job: Job) -> Part:
    with own_agents.unpacked(job.agents):
        return _play(job, simulation_of(job.spec))


def _play(job: Job, simulation: Simulation) -> Part:
    if job.release != release(simulation.game.name):
        raise InputError(
            _(
                "A worker runs {theirs}, and this is {ours}. Install the same release everywhere.",
                theirs=release(simulation.game.name),
                ours=job.release,
            )
        )
    events = job.count_cards or "events" in job.files
    try:
        rows = simulation.play(job.seed, range(job.start, job.stop), events, job.stops_if_endless)
    except EndlessError as error:
        raise EndlessError(
            _("{point}, seed {seed}: {error}", point=job.point, seed=job.seed, error=error)
        ) from None
    cards = count_cards(rows) if job.count_cards else {}
    if simulation.spec.followed is not UNSET:
        cards |= count_openings(simulation, simulation.spec.followed, job.seed, rows)
    files = {}
    if job.files:
        from sim.runner.store.parquet import encode_part

        files = encode_part(job.point, simulation.spec, rows, cards, job.files)
    lean = replace(rows, events=np.empty(0, EVENT)) if job.send_rows else None
    return Part(Tally.of(rows, cards, simulation.game), lean, files)
