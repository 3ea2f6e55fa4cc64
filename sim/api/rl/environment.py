"""This class plays a specification's games through PettingZoo's turn-based interface."""

import secrets
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from sim.api.rl.encoding import LARGEST, Encoding, Observation
from sim.engine.errors import RunawayError
from sim.engine.streams import subkey
from sim.engine.terms import DECIDED, NOWHERE, PLAYING, SEAT, TIMEOUT
from sim.runner.agents import shelf
from sim.runner.agents.view import Action, View, Viewer
from sim.runner.limits import MAX_GAMES, MAX_SEED, whole_number
from sim.runner.spec import Spec
from sim.runner.workers.jobs import Simulation


class Environment(AECEnv):  # type: ignore[misc]
    """Each seat that learns is an agent, `player_0` and so on. Tenbin's agents play the others."""

    def __init__(self, spec: Spec, learners: Sequence[int], render_mode: str | None = None) -> None:
        super().__init__()
        name = f"tenbin_{spec.game}_v0"
        self.metadata = {
            "name": name,
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self._spec, self._simulation = spec, Simulation(spec)
        self._viewer = Viewer(self._simulation.game)
        self._seats = {f"player_{seat}": seat for seat in learners}
        self.possible_agents = list(self._seats)
        self.encoding = self._encoding()
        count, size = len(self.encoding.actions), self.encoding.size
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-LARGEST, LARGEST, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self._seats
        }
        self._seed, self._next_game = secrets.randbelow(10**9), 0
        self._view: View | None = None
        self._narrowed: Sequence[Action] = ()

    def __reduce__(self) -> tuple[Any, ...]:
        """A state does not pickle, so a copy is a new environment that is yet to be reset."""
        weights = shelf.encoded(self._spec.weights)
        return _unpickled, (self._spec, list(self._seats.values()), self.render_mode, weights)

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Starts the seed's next game, or with `options={"game": i}` its game i."""
        if seed is not None:
            self._seed = whole_number("seed", seed, 0, MAX_SEED)
            # From game 0, a trainer that seeds every game would always have one seat go first.
            self._next_game = subkey(self._seed, 0) % 10**6
        index = whole_number("game", (options or {}).get("game", self._next_game), 0, MAX_GAMES)
        self._next_game = (index + 1) % MAX_GAMES
        self._table = self._simulation.table_of(index, is_reused=True)
        self._table.start(self._seed, index)
        self.agents = list(self._seats)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._play_on()

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self._view is None:
            self._was_dead_step(action)
            return
        self._narrowed = self.encoding.narrow(self._view, self._narrowed, action)
        self._cumulative_rewards[agent] = 0.0
        if len(self._narrowed) == 1:
            state = self._table.state
            state.apply(state.options.at(self._view.actions.index(self._narrowed[0])))
            self._play_on()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        view = self.view(agent)
        return self.encoding.observe(view, self._narrowed if view is self._view else ())

    def view(self, agent: str | None = None) -> View:
        """Returns what an agent sees, as a `sim.Agent` would. Only the one to act has actions."""
        seat = self._seats[self.agent_selection if agent is None else agent]
        if self._view is not None and self._view.seat == seat:
            return self._view
        return self._viewer.onlooker(self._table.state, seat)

    def render(self) -> str | None:
        text = "\n".join(self._table.state.sketch())
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def close(self) -> None:
        pass

    def _play_on(self) -> None:
        """Lets Tenbin's agents play until a learner must choose, or the game is over."""
        state, learners = self._table.state, {seat: agent for agent, seat in self._seats.items()}
        try:
            while state.status == PLAYING and state.decider not in learners:
                state.apply(self._table.agents[state.decider].choose(state))
        except RunawayError:
            state.break_off()
        self._view, self._narrowed = None, ()
        if state.status == PLAYING:
            self.agent_selection = learners[state.decider]
            self._view = self._viewer.view(state, state.options.at(0), Random(0))
            return
        for seat, agent in learners.items():
            if state.status == DECIDED:
                self.rewards[agent] = 1.0 if state.team(seat) == state.winner else -1.0
            (self.truncations if state.status == TIMEOUT else self.terminations)[agent] = True
        self._accumulate_rewards()

    def _encoding(self) -> Encoding:
        game, states = self._simulation.game, [table.state for table in self._simulation.tables]
        names = states[0].zone_names
        return Encoding(
            cards=tuple(sorted({card for state in states for card in state.definitions})),
            kinds=(*game.choices.kinds(), "other"),
            zones=tuple(str(name) for z, name in enumerate(names) if z not in (SEAT, NOWHERE)),
            statistics=tuple(statistic.name for statistic in game.statistics),
            numbers=tuple(self._viewer.number_names()),
            squares=tuple(game.choices.squares()),
            seats=states[0].seats,
        )


def _unpickled(
    spec: Spec, learners: Sequence[int], render_mode: str | None, weights: bytes
) -> Environment:
    shelf.put(weights)
    return Environment(spec, learners, render_mode)
