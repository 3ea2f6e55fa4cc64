"""Times Tenbin beside OpenSpiel's `crazy_eights`, played wholly in C++, on one core.

Each piece of work runs once a round, in CPU time, and each ratio is the median over the rounds.
Arguments pick rows: `python benchmarks/speed.py ijinden`.
"""

import platform
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyspiel
from seating import new_table

from sim.agents import make_agent
from sim.engine import is_compiled
from sim.engine.playout import GameTable, play_games
from sim.engine.recorder import GAME_COLUMNS, BatchRecorder
from sim.registry import load_game

ROUNDS = 9
SECONDS = 0.15
PLAY = [
    ("ijinden", ["red", "blue"], "random"),
    ("ijinden", ["red", "blue"], "heuristic"),
    ("grid", ["red", "blue"], "random"),
    ("grid", ["red", "blue"], "heuristic"),
    ("city", ["elves", "soldiers", "vampires"], "random"),
    ("city", ["elves", "soldiers", "vampires"], "heuristic"),
]

Work = Callable[[], tuple[int, float]]
"""Does a little of something. Returns the games or copies, and the decisions."""


@dataclass
class Rate:
    items: float
    decisions: float


def timed(work: Work) -> Rate:
    items = decisions = 0.0
    start = time.process_time()
    while (elapsed := time.process_time() - start) < SECONDS:
        done, decided = work()
        items += done
        decisions += decided
    return Rate(items / elapsed, decisions / elapsed)


def table_of(game: str, decks: list[str], agent: str) -> GameTable:
    return new_table(game, decks, [make_agent(agent, load_game(game)) for _ in decks])


def our_play(table: GameTable, keep_turns: bool = False) -> Work:
    played = 0

    def work() -> tuple[int, float]:
        nonlocal played
        batch = BatchRecorder(False, keep_turns)
        play_games([table], [0] * 50, 1, played, batch)
        assert not batch.errors, batch.errors
        played += 50
        games = np.frombuffer(batch.games, dtype=np.int64).reshape(50, -1)
        return 50, float(games[:, GAME_COLUMNS.index("decisions")].sum())

    return work


def repeated(copy: Callable[[], object]) -> Work:
    def work() -> tuple[int, float]:
        for _ in range(2000):
            copy()
        return 2000, 0

    return work


def our_copy() -> Work:
    table = table_of("ijinden", ["red", "blue"], "heuristic")
    table.start(1, 0)
    state = table.state
    while state.turn < 7:
        state.apply(table.agents[state.decider].choose(state))
    twin = state.clone()
    return repeated(lambda: twin.copy_from(state))


def peer() -> tuple[Work, Work]:
    """Its play and its copy. Every move of a player counts as its decision, forced ones too."""
    game = pyspiel.load_game("crazy_eights")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    seeds = iter(range(1, sys.maxsize))

    def one_game() -> pyspiel.State:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, next(seeds))
        return state

    histories = [one_game().full_history() for _ in range(2000)]
    moves = statistics.mean(sum(step.player >= 0 for step in history) for history in histories)
    halfway = game.new_initial_state()
    typical = sorted(histories, key=len)[len(histories) // 2]
    for step in typical[: len(typical) // 2]:
        halfway.apply_action(step.action)

    def play() -> tuple[int, float]:
        for _ in range(50):
            one_game()
        return 50, 50 * moves

    return play, repeated(lambda: halfway.clone())


def main(wanted: list[str]) -> None:
    if not is_compiled():
        sys.exit("This is the uncompiled build. Run `make benchmark`.")
    peer_play, peer_copy = peer()
    works = {"peer": peer_play, "peer copy": peer_copy, "copy": our_copy()}
    names = []
    for game, decks, agent in PLAY:
        name = f"{game}, {agent}"
        if all(word in name for word in wanted):
            names.append(name)
            works[name] = our_play(table_of(game, decks, agent))
            works[f"{name}, recorded"] = our_play(table_of(game, decks, agent), keep_turns=True)
    rounds = [{name: timed(work) for name, work in works.items()} for _ in range(ROUNDS)]

    def median(figure: str, name: str, against: str | None = None) -> float:
        return statistics.median(
            getattr(rates[name], figure) / (getattr(rates[against], figure) if against else 1)
            for rates in rounds
        )

    print(f"Python {platform.python_version()} on {platform.machine()}, {ROUNDS} rounds\n")
    print("| Play | Games/s | × peer | Decisions/s | × peer | Turn statistics add |")
    print("|---|--:|--:|--:|--:|--:|")
    for name in ["peer", *names]:
        extra = f"{median('items', name, f'{name}, recorded') - 1:.0%}" if name in names else ""
        print(
            f"| {name} | {median('items', name):,.0f} | {median('items', name, 'peer'):.3f}"
            f" | {median('decisions', name):,.0f} | {median('decisions', name, 'peer'):.2f}"
            f" | {extra} |"
        )
    print(
        f"\nCopying a mid-game Ijinden state takes {1e9 / median('items', 'copy'):,.0f} ns:"
        f" {median('items', 'peer copy', 'copy'):.2f} × the time of the peer's clone."
    )


if __name__ == "__main__":
    main(sys.argv[1:])
