"""What `search` costs beside the heuristic, and how it fares against information-set MCTS.

The ladders in `experiments/` measure its strength against the other agents.
"""

import argparse
import time
from statistics import median

from ismcts import Ismcts
from seating import new_table

from sim.agents import make_agent, make_heuristic
from sim.analysis.intervals import wilson
from sim.engine.playout import GameTable
from sim.registry import load_game

TEAM = ["elves", "soldiers", "vampires"]
TABLES = [
    ("ijinden", ["red", "blue"], {}),
    ("grid", ["red", "blue"], {}),
    ("city", TEAM, {}),
    ("city", TEAM, {"reveal_divisor": 0.4}),
]
ROUNDS = 5
HEURISTIC_GAMES = 30
"""For each game of search, so that both are timed over a while."""


def play(table: GameTable, seed: int, games: int) -> tuple[int, float]:
    """The first side's wins, and the CPU time of a game."""
    wins, start = 0, time.process_time()
    for index in range(games):
        table.play(seed, index)
        wins += table.state.winner == 0
    return wins, (time.process_time() - start) / games


def cost(options: argparse.Namespace) -> None:
    """Every seat searches."""
    games = max(options.games // ROUNDS, 1)
    for name, decks, rules in TABLES:
        search, heuristic = (
            new_table(name, decks, [make_agent(agent, load_game(name)) for _ in decks], **rules)
            for agent in ("search", "heuristic")
        )
        rounds = [
            (play(search, seed, games)[1], play(heuristic, seed, HEURISTIC_GAMES * games)[1])
            for seed in range(options.seed, options.seed + ROUNDS)
        ]
        ratio, seconds = median(a / b for a, b in rounds), median(a for a, _ in rounds)
        print(f"{name} {rules or ''}: {ratio:.0f} × a heuristic game, {seconds:.2f} s", flush=True)


def ismcts(options: argparse.Namespace) -> None:
    """Each has the default number of iterations, and plays the heuristic in a red mirror."""
    for name in ("ijinden", "grid"):
        game = load_game(name)
        rival = Ismcts(game, game.search.iterations, options.exploration, options.trust)
        for label, agent in {"search": make_agent("search", game), "ISMCTS": rival}.items():
            table = new_table(name, ["red", "red"], [agent, make_heuristic(game)])
            wins, seconds = play(table, options.seed, options.games)
            low, high = wilson(wins, options.games)
            rate = f"{wins / options.games:.1%} ({low:.1%} to {high:.1%})"
            print(f"{name}, {label}: wins {rate}, {seconds:.2f} s a game", flush=True)


def main() -> None:
    checks = {check.__name__: check for check in (cost, ismcts)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=checks)
    parser.add_argument("-n", "--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--exploration", type=float, default=0.5, help="of ISMCTS")
    parser.add_argument("--trust", type=float, default=0.5, help="of ISMCTS in the heuristic")
    options = parser.parse_args()
    checks[options.check](options)


if __name__ == "__main__":
    main()
