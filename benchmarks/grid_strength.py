"""Measures the grid's practised player against its heuristic, in mirrors, and what a game costs.

Each deal is played from both seats, so equal players win exactly half.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from grid_decks import COLORS, GAME, OTHER_RULES, Workshop

from sim.catalog import Catalog
from sim.engine.playout import GameTable
from sim.games.grid.files.training import SHIPPED, Training

DEALS_A_RANDOM_DECK = 5
TIMED_GAMES = 20


def scores(state, players, seed, deals):
    """Returns the first player's share of each deal's two games. A draw counts half."""
    shares = np.zeros(deals)
    for seat in (0, 1):
        table = GameTable(state, players[:: 1 - 2 * seat])
        for index in range(deals):
            table.play(seed, index)
            shares[index] += (1 + (state.winner == seat) - (state.winner == 1 - seat)) / 4
    return shares


def show(label, shares):
    error = 1.96 * np.std(shares, ddof=1) / np.sqrt(len(shares))
    print(f"| {label} | {np.mean(shares):.1%} ± {100 * error:.1f} |", flush=True)


def cost(states, makers, seed):
    """Returns the CPU time of games between players of the first kind, over that of the second."""
    seconds = [0.0, 0.0]
    tables = [[GameTable(state, [make(), make()]) for make in makers] for state in states]
    for batch in range(10):  # by turns, so that both meet the same load
        for pair in tables:
            for kind, table in enumerate(pair):
                start = time.process_time()
                for index in range(TIMED_GAMES):
                    table.play(seed + batch, index)
                seconds[kind] += time.process_time() - start
    return seconds[0] / seconds[1]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("-n", "--deals", type=int, default=800, help="for each bundled deck")
    parser.add_argument("--seed", type=int, default=1000, help="one that training has not used")
    parser.add_argument("--weights", type=Path, default=SHIPPED)
    asked = parser.parse_args()
    workshop, training = Workshop(asked.seed), Training.read(asked.weights)
    players = [training.player(), GAME.heuristic()]
    mirrors = [workshop.seat([Catalog(GAME).load_deck(name)] * 2, {}) for name in COLORS]
    bundled = [scores(state, players, asked.seed, asked.deals) for state in mirrors]
    for name, shares in zip(COLORS, bundled, strict=True):
        show(f"`{name}`", shares)
    show("The five together", np.mean(bundled, axis=0))
    for label, all_rules in (("Random decks", [{}]), ("Under other rules", OTHER_RULES)):
        decks = range(asked.deals // 2)
        states = (workshop.state(True, all_rules[deck % len(all_rules)]) for deck in decks)
        by_deck = [
            scores(state, players, asked.seed + deck, DEALS_A_RANDOM_DECK).mean()
            for deck, state in enumerate(states)
        ]
        show(label, by_deck)
    ratio = cost(mirrors, [training.player, GAME.heuristic], asked.seed)
    print(f"A practised game costs {ratio:.2f} heuristic games.")


if __name__ == "__main__":
    main()
