"""Fits the weights of City Defense's `lead`, and tries them on each table that they did not see."""

import numpy as np
from scipy.optimize import minimize

from sim.engine.terms import PLAYING
from sim.games.city.terms import CITY
from sim.runner.workers.jobs import Simulation
from sim.studies.run.options import Options
from sim.studies.shared.session import Session

SEED = 5
TABLES = [  # the decks, the enemy, the reveal divisor, the boss's HP and the games
    ("elves soldiers vampires", "goblin-army", 3, 1000, 110),
    ("elves soldiers vampires", "goblin-army", 2, 1000, 90),
    ("elves soldiers vampires", "goblin-army", 2, 60, 80),
    ("elves soldiers vampires", "goblin-army", 0.44, 60, 250),
    ("elves soldiers vampires", "goblin-army", 0.33, 60, 150),
    ("vampires dragons", "goblin-army", 2, 200, 130),
    ("vampires dragons", "goblin-army", 1.5, 400, 110),
    ("elves soldiers vampires", "zombie-horde", 3, 600, 100),
    ("soldiers vampires", "zombie-horde", 2, 600, 90),
    ("elves dragons", "zombie-horde", 2, 250, 130),
    ("elves dragons", "zombie-horde", 1, 250, 110),
    ("dragons", "zombie-horde", 2, 150, 120),
    ("soldiers vampires dragons elves", "sky-raid", 1.5, 300, 130),
    ("soldiers vampires dragons elves", "sky-raid", 1, 600, 90),
    ("soldiers dragons vampires", "sky-raid", 0.5, 100, 120),
    ("elves vampires", "sky-raid", 4, 1500, 60),
    ("soldiers", "sky-raid", 3, 100, 150),
    ("soldiers", "sky-raid", 2, 200, 150),
]


def positions(decks, enemy, divisor, hp, games):
    """Returns a row after each enemy turn but the last: who won, whether halfway, and the sizes."""
    knobs = {"rules.reveal_divisor": divisor, "boss.hp": hp}
    options = Options.read({"game": "city", "decks": decks.split(), "enemy": enemy, "set": knobs})
    (table,) = Simulation(Session("run", options).specify()).tables
    game, rows = table.state, []
    for index in range(games):
        table.start(SEED, index)
        sizes = {}
        while game.status == PLAYING:
            if game.turn and game.turn not in sizes and game.active != game.enemy:
                game.race.update()
                sizes[game.turn] = game.race.log_sizes()
            game.apply(table.agents[game.decider].choose(game))
        won = 1 if game.winner == CITY else -1
        rows += [[won, t == game.turn // 2, *row] for t, row in sizes.items() if t < game.turn]
    return np.array(rows)


def fit(tables):
    """Returns the weights of a logistic regression in which each table counts alike."""

    def loss(weights):
        return sum(np.logaddexp(0, -rows[:, 0] * (rows[:, 2:] @ weights)).mean() for rows in tables)

    return minimize(loss, np.zeros(tables[0].shape[1] - 2)).x


def main():
    tables, right = [positions(*table) for table in TABLES], []
    for held_out in tables:
        weights = fit([rows for rows in tables if rows is not held_out])
        halfway = held_out[held_out[:, 1] == 1]
        right.append((halfway[:, 0] * (halfway[:, 2:] @ weights) > 0).mean())
    print("Weights:", [round(100 * weight) for weight in fit(tables)])
    print(f"Right at halfway: {np.mean(right):.0%} on average, {min(right):.0%} at the worst table")


if __name__ == "__main__":
    main()
