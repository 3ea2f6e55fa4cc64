"""This module plays whole games, with the agents and statistics inside the compiled loop."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from sim.engine.agent import Agent
from sim.engine.errors import AgentError, RunawayError
from sim.engine.recorder import BatchRecorder, Recorder
from sim.engine.starts import Start
from sim.engine.state import State
from sim.engine.streams import subkey
from sim.engine.terms import ERROR, NOBODY, PLAYING
from sim.messages import _


@final
class GameTable:
    """A table holds a state and an agent for each seat, and is reused from game to game."""

    def __init__(self, state: State, agents: list[Agent]) -> None:
        self.state = state
        self.agents = agents
        self.opening = Start()

    def start(self, seed: i64, index: i64) -> None:
        for seat, agent in enumerate(self.agents):
            agent.start_game(subkey(seed, index), seat)
        self.opening.begin(self.state, seed, index)

    def play(self, seed: i64, index: i64) -> None:
        """Plays game `index`, which depends on nothing but that and the seed."""
        self.start(seed, index)
        state, agents = self.state, vec[Agent](self.agents)
        try:
            while state.status == PLAYING:
                state.apply(agents[state.decider].choose(state))
        except RunawayError:
            state.break_off()
        state.record_turn()

    def work(self) -> int:
        """Returns the work of the last game, the agents' simulated games included."""
        return int(self.state.work.done) + sum([int(agent.work) for agent in self.agents])

    def listen(self, listener: Recorder, observed: bool, narrating: bool = False) -> None:
        self.state.recorder = listener
        self.state.observed = observed
        self.state.narrating = narrating


def play_games(
    tables: list[GameTable], seating: list[int], seed: i64, start: i64, batch: BatchRecorder
) -> None:
    """Plays game `start + k` at `tables[seating[k]]`."""
    for offset, number in enumerate(seating):
        play_game(tables[number], number, seed, start + offset, batch)


def play_game(table: GameTable, number: i64, seed: i64, index: i64, batch: BatchRecorder) -> None:
    """Records a game at the table of this number. One that raises is recorded as an error."""
    table.listen(batch, batch.keep_events)
    batch.start_game(index)
    try:
        table.play(seed, index)
    except AgentError as error:
        error.args = (
            _("Game {index} of seed {seed}: {error}", index=index, seed=seed, error=error),
        )
        raise
    except Exception as error:
        batch.errors.append((index, f"{type(error).__name__}: {error}"))
        table.state.status = ERROR
        table.state.winner = table.state.ending = NOBODY
    batch.end_game(table.state, number)
