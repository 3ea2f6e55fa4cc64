"""This module plays whole games, with the agents and statistics inside the compiled loop."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from sim.engine.agent import Agent
from sim.engine.errors import AgentError, RunawayError
from sim.engine.recorder import BatchRecorder, Narrator, Recorder
from sim.engine.starts import Start
from sim.engine.state import State
from sim.engine.streams import subkey
from sim.engine.terms import DRAW, ERROR, NOBODY, PLAYING, TIMEOUT
from sim.messages import _, joined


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


def replay(table: GameTable, seed: i64, index: i64) -> list[str]:
    """Plays one game again, as a match report. A game that raised is told up to its error."""
    narrator = Narrator()
    table.listen(narrator, True, True)
    state = table.state
    try:
        table.play(seed, index)
    except Exception as error:
        narrator.say_heading(
            _("The game raised {kind}: {error}", kind=type(error).__name__, error=error)
        )
        return narrator.lines
    narrator.say_heading(_verdict(state))
    for line in state.sketch():
        narrator.say(line)
    return narrator.lines


def _verdict(state: State) -> str:
    if state.status == TIMEOUT:
        return _(
            "Cut off in turn {turn}, by the turn limit, as a loop or as far too long.",
            turn=state.turn,
        )
    if state.status == DRAW:
        return _("A draw in turn {turn}.", turn=state.turn)
    seats = [seat for seat in range(state.seats) if state.team(seat) == state.winner]
    winners = [state.name(state.cards[seat]) for seat in seats]
    return _(
        "Won by {winners} in turn {turn}.", winners=joined(winners, _(" and ")), turn=state.turn
    )
