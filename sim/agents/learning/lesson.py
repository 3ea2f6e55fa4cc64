"""A lesson plays some games, and works out how the weights should change to win more of them.

It is an actor and a critic. The critic learns to foretell the winner, and a choice is made likelier
if the critic's hopes rose after it (generalised advantage estimation, arXiv 1506.02438).
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from sim.agents.diary import Diary, Sights
from sim.agents.learning.layout import Layout
from sim.agents.learning.weights import CRITIC, CRITIC_WIDTH, NETWORK, Floats, Weights
from sim.agents.network import ONE
from sim.agents.practised import ExploringAgent
from sim.agents.senses import Senses
from sim.engine.playout import GameTable
from sim.engine.state import State
from sim.engine.terms import DECIDED
from sim.engine.work import MAX_WORK

# A choice is credited with each later surprise, faded by one of these at each decision between.
_WITHIN_A_TURN = 0.88
_ACROSS_TURNS = 0.55
_FOR_THE_CRITIC = 0.97
_CURIOSITY = 0.02
"""The reward for an open mind, without which the player soon stops trying anything new."""
_MOST_WORK = MAX_WORK // 20

_FIELDS = ("team", "turn", "options", "taken")
_DECISION = np.dtype([(name, np.int64) for name in _FIELDS])
_CRITIC_SIGNS = np.resize(np.array([0.5, -0.5], np.float32), CRITIC_WIDTH)


@dataclass(frozen=True)
class Findings:
    """All of these are sums over decisions, so the findings of several lessons add up."""

    gradient: Floats
    readings: Floats
    """How often the network read each row as part of a position, and how often the critic did."""
    qualities: Floats
    """The sum of each of the positions' qualities. The first counts the decisions."""


@dataclass(frozen=True)
class _Game:
    winner: int | None
    decisions: range


def lesson(
    layout: Layout,
    weights: Weights,
    senses: Callable[[], Senses],
    tables: Iterable[tuple[State, range]],
    seed: int,
) -> Findings:
    """Learns from some games with the setup of each state, which is left as it is."""
    table = layout.load(weights).astype(np.float32) / np.float32(ONE)
    diary = Diary()
    games = [
        game
        for state, indices in tables
        for game in _explore(state.new_state(), layout, senses, diary, seed, indices)
    ]
    found = _findings(table, diary, games)
    named = layout.by_name(np.hstack([found.gradient, found.readings]))
    return Findings(named[..., :-2], named[..., -2:], found.qualities)


def _explore(
    state: State,
    layout: Layout,
    senses: Callable[[], Senses],
    diary: Diary,
    seed: int,
    games: range,
) -> Iterator[_Game]:
    """Plays until a game is broken off, after which neither state nor agents can be trusted."""
    state.work.limit = _MOST_WORK
    table = GameTable(state, [ExploringAgent(senses(), layout.network, diary) for _seat in (0, 1)])
    for index in games:
        start = _size(diary)
        try:
            table.play(seed, index)
        except Exception:  # the study's own games count and report errors
            state.break_off()
        if state.ran_away:
            _tear_out(diary, start)
            return
        yield _Game(state.winner if state.status == DECIDED else None, range(start, _size(diary)))


def _size(diary: Diary) -> int:
    return len(diary.decisions) // len(_FIELDS)


def _tear_out(diary: Diary, start: int) -> None:
    """Drops the decisions from this one on, the last of which may be half written."""
    diary.decisions = diary.decisions[: start * len(_FIELDS)]
    options = int(np.asarray(diary.decisions).view(_DECISION)["options"].sum())
    for sights, kept in (
        (diary.positions, start),
        (diary.hindsights, start),
        (diary.options, options),
    ):
        sights.ends = sights.ends[: kept + 1]
        sights.rows = sights.rows[: sights.ends[kept]]


def _findings(table: Floats, diary: Diary, games: list[_Game]) -> Findings:
    gradient = np.zeros_like(table)
    if _size(diary) == 0:
        return Findings(gradient, gradient[:, :2], gradient[0, NETWORK])
    decisions = np.asarray(diary.decisions).view(_DECISION)
    positions, hindsights, options = (
        _matrix(sights, len(table)) for sights in (diary.positions, diary.hindsights, diary.options)
    )
    sums = positions @ table

    opinions = sums[:, CRITIC] + hindsights @ table[:, CRITIC]
    slopes = (opinions > 0) * _CRITIC_SIGNS
    slopes[:, 0] = 1
    advantages, errors = _surprises(np.tanh((opinions * slopes).sum(axis=1)), decisions, games)
    for_critic = errors[:, None] * slopes

    qualities = np.maximum(sums[:, NETWORK], 0)
    is_live = qualities > 0
    qualities[:, 0], is_live[:, 0] = 1, False
    by_option = np.repeat(qualities, decisions["options"], axis=0)
    offers = options @ table[:, NETWORK]
    pushes = _pushes(np.einsum("ij,ij->i", offers, by_option), decisions, advantages)
    for_network = (_by_decision(pushes, decisions) @ offers) * is_live

    gradient += positions.T @ np.hstack([for_network, for_critic])
    gradient[:, NETWORK] += options.T @ (pushes[:, None] * by_option)
    gradient[:, CRITIC] += hindsights.T @ for_critic
    readings = np.cumsum([positions.sum(axis=0), hindsights.sum(axis=0)], axis=0).T
    return Findings(gradient, readings, qualities.sum(axis=0))


def _surprises(hopes: Floats, decisions: NDArray[Any], games: list[_Game]) -> tuple[Floats, Floats]:
    """Returns how much better than hoped each decision turned out: soon, and in the long run."""
    hoped, teams, turns = hopes.tolist(), decisions["team"].tolist(), decisions["turn"].tolist()
    soon, later = [0.0] * len(hoped), [0.0] * len(hoped)
    for game in games:
        for team in (0, 1):
            following = 0.0 if game.winner is None else 1.0 if game.winner == team else -1.0
            turn, near, far = -1, 0.0, 0.0
            for at in reversed(game.decisions):
                if teams[at] == team:
                    change = following - hoped[at]
                    fading = _WITHIN_A_TURN if turns[at] == turn else _ACROSS_TURNS
                    soon[at] = near = change + near * fading
                    later[at] = far = change + far * _FOR_THE_CRITIC
                    following, turn = hoped[at], turns[at]
    return np.array(soon, np.float32), np.array(later, np.float32)


def _pushes(scores: Floats, decisions: NDArray[Any], advantages: Floats) -> Floats:
    """Returns the gradient of each option's score."""
    counts = decisions["options"]
    starts = np.cumsum(counts) - counts
    scores = scores - np.repeat(np.maximum.reduceat(scores, starts), counts)
    logs = scores - np.repeat(np.log(np.add.reduceat(np.exp(scores), starts)), counts)
    chances = np.exp(logs)
    entropy = -np.repeat(np.add.reduceat(chances * logs, starts), counts)
    pushes: Floats = -chances * (np.repeat(advantages, counts) + _CURIOSITY * (logs + entropy))
    pushes[starts + decisions["taken"]] += advantages
    return pushes


def _matrix(sights: Sights, rows: int) -> Any:
    """Returns a sparse matrix that sums the table's rows for each sight."""
    columns, ends = (np.asarray(each) for each in (sights.rows, sights.ends))
    return csr_array((np.ones(len(columns), np.float32), columns, ends), (len(ends) - 1, rows))


def _by_decision(pushes: Floats, decisions: NDArray[Any]) -> Any:
    """Returns a sparse matrix that sums each decision's options, each times its push."""
    ends = np.concatenate([[0], np.cumsum(decisions["options"])])
    return csr_array((pushes, np.arange(len(pushes)), ends))
