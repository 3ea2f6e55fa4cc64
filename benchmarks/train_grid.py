"""Trains the grid's practised player from nothing, by self-play with random decks.

The network learns by TD(lambda) who will win from the end of each turn. The same games fit the
prices by SPSA: two players whose prices are nudged opposite ways play each deal from both seats.
"""

import argparse
import random
from array import array
from pathlib import Path

import numpy as np
from grid_decks import OTHER_RULES, Workshop
from rich.progress import track
from scipy.sparse import csr_array, vstack
from scipy.special import expit

from sim.engine.actions import PASS
from sim.engine.playout import GameTable
from sim.engine.recorder import Recorder
from sim.engine.terms import DECIDED, PLAYING
from sim.games.grid.files.training import SHIPPED, Training
from sim.games.grid.player.facts import FACTS, FIRSTS, SECONDS, THIRDS
from sim.games.grid.player.learned_valuation import LANES, LOG_ODDS, ONE
from sim.games.grid.rules.placing import OnSquare

ROWS = FACTS * FIRSTS * SECONDS * THIRDS
ROUNDS = (400, 400, 600, 900, 1100)
"""The pairings of decks that play before each study of all the games so far."""
DEALS_A_PAIRING = 12
WHIMS = {True: 0.06, False: 0.01}
"""The share of choices that are made at random, of squares and of all else."""
LAMBDA = 0.3
PASSES = 3
BATCH = 4096
PACE = 0.002
DECAY = 5
PRICES = {
    "move": (20, 25),
    "keeping_a_ritual": (30, 80),
    "keeping_a_chant": (150, 80),
    "answer": (250, 100),
    "answer_to_attack": (250, 100),
    "spell_bonus": (0, 80),
    "summon_bonus": (40, 60),
    "set_for_later": (30, 50),
    "set_with_mana_open": (100, 100),
    "mana_for_a_chant": (45, 60),
    "mana_for_a_spell": (100, 80),
    "draw": (60, 50),
    "regeneration_percent": (15, 15),
    "lasting_percent": (100, 70),
    "aura_percent": (100, 80),
    "change_percent": (180, 60),
    "aura_gain_percent": (70, 40),
}
"""Where each price starts, and how far it is nudged."""
PRICE_PACE = 0.003


class Diary(Recorder):
    """The diary keeps the facts of the board at the end of each turn."""

    def __init__(self):
        self.rows, self.starts, self.guesses, self.results = array("i"), [0], [], []
        self.judge = None

    def turn_ended(self, state):
        self.judge.take_seat(state.active)
        evaluator = self.judge.evaluator
        self.guesses.append(evaluator.valuation.read(evaluator.imagine()) / LOG_ODDS)
        self.rows.fromlist(evaluator.valuation.facts.to_list())
        self.starts.append(len(self.rows))
        self.results.append(np.nan)
        self.mover = state.active

    def game_ended(self, state):
        self.results[-1] = state.winner == self.mover if state.status == DECIDED else 0.5

    def arrays(self):
        """Returns each turn's facts, its lead by the combat model, and a last turn's result."""
        parts = np.ones(len(self.rows), np.float32), np.int32(self.rows), np.int32(self.starts)
        facts = csr_array(parts, shape=(len(self.guesses), ROWS))
        return facts, np.float32(self.guesses), np.float32(self.results)


class Haggler:
    """The haggler moves the prices toward those of the player that has won more."""

    def __init__(self):
        self.numbers, self.nudges = np.array(list(PRICES.values()), float).T

    def prices(self, nudge=0):
        return dict(zip(PRICES, np.rint(self.numbers + nudge).astype(int).tolist(), strict=True))

    def play(self, workshop, training, diary, pace):
        dice = workshop.dice
        rules = dice.choice(OTHER_RULES) if dice.random() < 0.2 else {}
        state, seed = workshop.state(dice.random() < 0.7, rules), dice.getrandbits(60)
        nudge = self.nudges * dice.choices([-1, 1], k=len(PRICES))
        players = [training.player(**self.prices(sign * nudge)) for sign in (1, -1)]
        state.recorder, diary.judge = diary, training.player().new_judge(state)
        for seat in (0, 1):
            table = GameTable(state, players[:: 1 - 2 * seat])
            for index in range(DEALS_A_PAIRING):
                play_with_whims(table, seed, index)
                diary.game_ended(state)
                self.numbers += pace * nudge * ((state.winner == seat) - (state.winner == 1 - seat))


def play_with_whims(table, seed, index):
    state, agents, dice = table.state, table.agents, random.Random(seed + index)
    table.start(seed, index)
    while state.status == PLAYING:
        chosen, luck = PASS, dice.random()
        if luck < WHIMS[True] and luck < WHIMS[isinstance(state.frame.node, OnSquare)]:
            chosen = dice.choice(state.options.to_list())
        state.apply(agents[state.decider].choose(state) if chosen == PASS else chosen)


class Learner:
    """A row's weights are its own, plus those that it shares with rows that have a like number."""

    def __init__(self, seed):
        self.dice = np.random.default_rng(seed)
        sizes = (FIRSTS, SECONDS, THIRDS)
        self.curves = [np.float32(np.tri(size) - 0.5) / np.float32(size**0.5) * 2 for size in sizes]
        shapes = [(FACTS, size, LANES) for size in sizes]
        shared = [self.dice.normal(0, 0.04, shape).astype(np.float32) for shape in shapes]
        own = np.zeros((FACTS, *sizes, LANES), np.float32)
        self.parts = [*shared, own, np.zeros(LANES, np.float32)]
        for part in shared:
            part[..., 0] = 0
        self.parts[-1][:] = [1, *np.resize([0.1, -0.1], LANES - 1)]
        self.means = [np.zeros_like(part) for part in self.parts]
        self.squares = [np.zeros_like(part) for part in self.parts]
        self.steps = 0

    def rows(self):
        first, second, third = (c @ part for c, part in zip(self.curves, self.parts, strict=False))
        shared = first[:, :, None, None] + second[:, None, :, None] + third[:, None, None]
        return (self.parts[3] + shared).reshape(ROWS, LANES)

    def chances(self, facts, guesses):
        """Returns the mover's chance on each board, and the lanes from which it comes."""
        lanes = facts @ self.rows()
        np.maximum(lanes[:, 1:], 0, out=lanes[:, 1:])
        return expit(guesses + lanes @ self.parts[-1]), lanes

    def targets(self, facts, guesses, results):
        chances, targets = self.chances(facts, guesses)[0], results.copy()
        known = np.flatnonzero(~np.isnan(targets))
        while len(known := known[np.isnan(targets[known - 1])]):
            targets[known - 1] = 1 - (LAMBDA * targets[known] + (1 - LAMBDA) * chances[known])
            known -= 1
        return targets

    def study(self, rounds):
        """Makes a few passes over the rounds' turns, at a pace that falls to nothing."""
        facts, guesses, results = zip(*rounds, strict=True)
        facts, guesses = vstack(facts, format="csr"), np.concatenate(guesses)
        batches = np.array_split(self.dice.permutation(len(guesses)), len(guesses) // BATCH)
        left = steps = PASSES * len(batches)
        for _ in range(PASSES):
            targets = self.targets(facts, guesses, np.concatenate(results))
            for batch in batches:
                slopes = self._slopes(facts[batch], guesses[batch], targets[batch])
                self._follow(slopes, PACE * min(1, 2 * left / steps))
                left -= 1

    def _slopes(self, facts, guesses, targets):
        chances, lanes = self.chances(facts, guesses)
        errors = (chances - targets) / len(targets)
        by_lane = errors[:, None] * self.parts[-1]
        by_lane[:, 1:] *= lanes[:, 1:] > 0
        own = (facts.T @ by_lane).reshape(self.parts[3].shape)
        sums = own.sum((2, 3)), own.sum((1, 3)), own.sum((1, 2))
        return [
            *(c.T @ total for c, total in zip(self.curves, sums, strict=True)),
            own,
            errors @ lanes,
        ]

    def _follow(self, slopes, pace):
        """Takes a step of Adam. A row's own weights decay, so that a rare one follows its like."""
        self.steps += 1
        size = pace * (1 - 0.99**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for part, mean, square, slope in zip(
            self.parts, self.means, self.squares, slopes, strict=True
        ):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope + 1e-16 - square)
            part -= size * mean / (np.sqrt(square) + 1e-5)
            mean[abs(mean) < 1e-20] = 0  # or denormal numbers make each step slow
        self.parts[3] *= 1 - DECAY * pace

    def training(self, prices):
        rows, outputs = (np.rint(ONE * w).astype(np.int16) for w in (self.rows(), self.parts[-1]))
        return Training(rows, outputs, prices)


def train(seed):
    """Yields what has been learned after each round."""
    workshop, learner, haggler, rounds = Workshop(seed), Learner(seed), Haggler(), []
    training, left = learner.training(haggler.prices()), sum(ROUNDS)
    for number, pairings in enumerate(ROUNDS, 1):
        diary = Diary()
        for _ in track(range(pairings), f"Round {number} of {len(ROUNDS)}"):
            haggler.play(workshop, training, diary, PRICE_PACE * min(1, 2 * left / sum(ROUNDS)))
            left -= 1
        rounds.append(diary.arrays())
        learner.study(rounds)
        training = learner.training(haggler.prices())
        yield training


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=SHIPPED, help="by default, the shipped file")
    asked = parser.parse_args()
    *_, training = train(asked.seed)
    training.write(asked.out)


if __name__ == "__main__":
    main()
