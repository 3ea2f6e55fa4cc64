"""Fits the chance of winning as a study does, and checks it on games that it has not seen."""

import argparse

import numpy as np

from sim.engine.terms import DECIDED
from sim.runner.store.tally import Tally
from sim.runner.workers.jobs import Simulation
from sim.studies.run.options import Options
from sim.studies.shared.session import Session

FITTED, HELD_OUT = 1, 2  # the seeds
LEVELS = np.arange(1, 10) / 10
FEWEST = 300
"""A level is shown if so many games pass through it."""


def city(decks, enemy, divisor, hp):
    knobs = {"rules.reveal_divisor": divisor, "boss.hp": hp}
    return {"game": "city", "decks": decks.split(), "enemy": enemy, "set": knobs}


def duel(game, decks, **more):
    return {"game": game, "decks": decks.split(), **more}


TABLES = {
    "ijinden": duel("ijinden", "red blue"),
    "ijinden-combo": duel("ijinden", "amida column-arena"),
    "ijinden-lopsided": duel("ijinden", "fes-2024 amida"),
    "ijinden-2-guardians": duel("ijinden", "green red", set={"rules.guardians": 2}),
    "grid": duel("grid", "red blue", agent="practised"),
    "grid-random": duel("grid", "green black", agent="random"),
    "city-long": city("elves soldiers vampires", "goblin-army", 3, 1000),
    "city-short": city("elves soldiers vampires", "goblin-army", 0.44, 60),
    "city-zombies": city("elves dragons", "zombie-horde", 2, 250),
    "city-solo": city("soldiers", "sky-raid", 2, 200),
    "brawl": duel("brawl", "swarm giants", agent="random"),
}


def held_out(table, games):
    """Returns each open position's game, side to have moved, chance, and whether it was won."""
    with Session("run", Options.read(table | {"jobs": 1})) as session:
        spec = session.specify()
        simulation = Simulation(session.open(spec).coach.prepared(spec))
    fitted, rows = (simulation.play(seed, range(games)) for seed in (FITTED, HELD_OUT))
    chances = Tally.of(fitted, {}, simulation.game).chance(simulation.game).of(rows)
    kept = rows.are_open() & (rows.game_of(rows.turns, "status") == DECIDED)
    turns = rows.turns[kept]
    return turns["game"], turns["side"], chances[kept], rows.game_of(turns, "winner") == 0


def excess(game, chance, won):
    """Returns the share won less the share forecast, and its standard error by whole games."""
    errors = won - chance
    by_game = np.bincount(game, errors - errors.mean())
    return errors.mean(), np.sqrt((by_game**2).sum()) / len(errors)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=list(TABLES), help=", ".join(TABLES))
    parser.add_argument("-n", type=int, default=10_000, help="games to fit, and to check")
    arguments = parser.parse_args()
    print("| Table |", *(f"{level:.0%} |" for level in LEVELS), "Noise | Mover | Gain |")
    for name in arguments.tables:
        game, side, chance, won = held_out(TABLES[name], arguments.n)
        cells, errors = [], []
        for level in LEVELS:
            near = abs(chance - level) < 0.05
            if len(np.unique(game[near])) < FEWEST:
                cells.append("- |")
                continue
            more, error = excess(game[near], chance[near], won[near])
            cells.append(f"{100 * (level + more):.1f} |")
            errors.append(error)
        # The chance given to the side that has just moved, less the share that it won.
        mover = np.mean(np.where(side == 0, chance - won, won - chance))
        gain = 1 - np.mean((won - chance) ** 2) / won.var()
        noise = 100 * 1.96 * np.sqrt(2) * np.median(errors)  # the fitted games are as noisy
        print(f"| `{name}` |", *cells, f"±{noise:.1f} | {100 * mover:+.1f} | {gain:.0%} |")


if __name__ == "__main__":
    main()
