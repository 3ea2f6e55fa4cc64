"""Measures Ijinden's learned player, on games that had no part in its training or its practice.

python benchmarks/practice.py gains DECK:DECK...    what each deck gains over the heuristic
python benchmarks/practice.py seeds DECK:DECK...    the win rate after practice on several seeds
python benchmarks/practice.py search DECK:DECK...   how far `search` in both seats moves it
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
PRACTICES = 3
TIMED_GAMES, TIMED_ROUNDS = 25, 21


def practised(pairings, seed=0):
    """Returns the specification of each pairing, with the weights of their common practice."""
    builder = SpecBuilder(Catalog(load_game("ijinden")), allow_illegal=True)
    specs = [builder.change(builder.specify(p.split(":"), ["practised"]), []) for p in pairings]
    coach = Coach(Workers(1, None, Notices()), None, Notices(), None)
    coach.plan(specs, seed)
    return [coach.prepared(spec) for spec in specs]


def winners(spec, agents, games):
    return Simulation(replace(spec, agents=agents)).play(SEED, range(games)).games["winner"]


def points(scores):
    figure = scores.estimate()
    return f"{100 * figure.value:5.1f} ±{100 * figure.ci.half_width:.1f}"


def cost(spec):
    """Returns the CPU time of a practised game, in heuristic games, which take turns with it."""
    simulations = [Simulation(replace(spec, agents=(a, a))) for a in ("practised", "heuristic")]
    seconds = np.zeros((TIMED_ROUNDS, 2))
    for turn, side in np.ndindex(seconds.shape):
        started = time.process_time()
        simulations[side].play(SEED, range(turn * TIMED_GAMES, (turn + 1) * TIMED_GAMES))
        seconds[turn, side] = time.process_time() - started
    practised_seconds, heuristic_seconds = seconds[1:].sum(axis=0)  # the first round warms up
    return practised_seconds / heuristic_seconds


def gains(pairing, games):
    [spec] = practised([pairing])
    before = winners(spec, ("heuristic", "heuristic"), games)
    for side, deck in enumerate(spec.decks):
        line = f"{deck.name:14} heuristic {points(Scores.of_rate(before == side))}"
        after = winners(spec, ("practised", "heuristic")[:: 1 - 2 * side], games)
        gain = Scores.of_rate(after == side) - Scores.of_rate(before == side)
        print(line, "practised gains", points(gain), flush=True)
    print(f"{pairing}: a practised game costs {cost(spec):.2f} heuristic games", flush=True)


def seeds(pairing, games):
    """Prints how far practices differ, less what the games' own luck would part them by."""
    specs = [practised([pairing], seed)[0] for seed in range(PRACTICES)]
    wins = np.array([winners(spec, spec.agents, games) == 0 for spec in specs])
    rates, luck = wins.mean(axis=1), wins.var(axis=0, ddof=1).mean() / games
    deviation = np.sqrt(max(rates.var(ddof=1) - luck, 0))
    print(pairing, (100 * rates).round(1), f"standard deviation {100 * deviation:.1f}", flush=True)


def search(pairings, games):
    """The pairings practise together, as those of `matchups` do."""
    squares = []
    for pairing, spec in zip(pairings, practised(pairings), strict=True):
        usual, searched = (
            Scores.of_rate(winners(spec, (agent, agent), games) == 0)
            for agent in ("practised", "search")
        )
        shift = searched - usual
        squares.append(shift.mean**2 - shift.variance / (games - 1))
        print(pairing, "practised", points(usual), "search moves it by", points(shift), flush=True)
    root = np.sqrt(max(np.mean(squares), 0))
    print(f"Root mean square, less the sampling error: {100 * root:.1f} points")


def main():
    measures = {each.__name__: each for each in (gains, seeds, search)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measure", choices=measures)
    parser.add_argument("pairings", nargs="+", metavar="DECK:DECK")
    parser.add_argument("-n", "--games", type=int, default=2_000)
    asked = parser.parse_args()
    for subject in [asked.pairings] if asked.measure == "search" else asked.pairings:
        measures[asked.measure](subject, asked.games)


if __name__ == "__main__":
    main()
