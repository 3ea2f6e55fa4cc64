"""Measures Ijinden's learned player, on games that had no part in its training or its practice.

python benchmarks/practice.py gains DECK:DECK...    what each deck gains over the heuristic
python benchmarks/practice.py seeds DECK:DECK...    the win rate after practice on two seeds
python benchmarks/practice.py search DECK:DECK...   the win rate with each agent in both seats
"""

import argparse
import time

import numpy as np
from msgspec.structs import replace

from sim.analysis.scores import Scores
from sim.catalog import Catalog
from sim.registry import load_game
from sim.runner.notices import Notices
from sim.runner.practice.coach import Coach
from sim.runner.spec.builder import SpecBuilder
from sim.runner.workers.jobs import Simulation
from sim.runner.workers.pool import Workers

SEED = 20
TIMED_GAMES, TIMED_ROUNDS = 50, 5


def practised(pairing, seed=0):
    """Returns the specification of two decks, with the weights of their practice."""
    builder = SpecBuilder(Catalog(load_game("ijinden")), allow_illegal=True)
    spec = builder.change(builder.specify(pairing.split(":"), ["practised"]), [])
    coach = Coach(Workers(1, None, Notices()), None, Notices(), None)
    coach.plan([spec], seed)
    return coach.prepared(spec)


def winners(spec, agents, games):
    return Simulation(replace(spec, agents=agents)).play(SEED, range(games)).games["winner"]


def points(scores):
    figure = scores.estimate()
    return f"{100 * figure.value:5.1f} ±{100 * figure.ci.half_width:.1f}"


def cost(spec):
    """Returns the CPU time of a practised game, in heuristic games: the median of some rounds."""
    simulations = [Simulation(replace(spec, agents=(a, a))) for a in ("practised", "heuristic")]
    seconds = np.zeros((TIMED_ROUNDS, 2))
    for turn, side in np.ndindex(seconds.shape):
        started = time.process_time()
        simulations[side].play(SEED, range(turn * TIMED_GAMES, (turn + 1) * TIMED_GAMES))
        seconds[turn, side] = time.process_time() - started
    return np.median(seconds[:, 0] / seconds[:, 1])


def gains(pairing, games):
    spec = practised(pairing)
    before = winners(spec, ("heuristic", "heuristic"), games)
    for side, deck in enumerate(spec.decks):
        line = f"{deck.name:14} heuristic {points(Scores.of_rate(before == side))}"
        after = winners(spec, ("practised", "heuristic")[:: 1 - 2 * side], games)
        gain = Scores.of_rate(after == side) - Scores.of_rate(before == side)
        print(line, "practised gains", points(gain), flush=True)
    print(f"{pairing}: a practised game costs {cost(spec):.2f} heuristic games", flush=True)


def seeds(pairing, games):
    first, second = (
        Scores.of_rate(winners(practised(pairing, seed), ("practised",) * 2, games) == 0)
        for seed in (0, 1)
    )
    print(pairing, points(first), points(second), "apart:", points(first - second), flush=True)


def search(pairing, games):
    spec = practised(pairing)
    for agent, count in ("heuristic", 10 * games), ("practised", 10 * games), ("search", games):
        wins = Scores.of_rate(winners(spec, (agent, agent), count) == 0)
        print(pairing, agent, points(wins), flush=True)


def main():
    measures = {each.__name__: each for each in (gains, seeds, search)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measure", choices=measures)
    parser.add_argument("pairings", nargs="+", metavar="DECK:DECK")
    parser.add_argument("-n", "--games", type=int, default=2_000)
    asked = parser.parse_args()
    for pairing in asked.pairings:
        measures[asked.measure](pairing, asked.games)


if __name__ == "__main__":
    main()
