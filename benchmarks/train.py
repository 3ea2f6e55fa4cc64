"""Trains the weights from which a game's practice starts, on random decks, and writes them.

python benchmarks/train.py GAME [--games N] [--seed N] [--out FILE]
"""

import argparse
import random
from pathlib import Path

import numpy as np
from rich.progress import track
from varied_decks import DECKS

from sim.agents.learning.layout import (
    ANY_QUESTION,
    FACT_NAMES,
    UNKNOWN_CARD,
    Layout,
    is_of_position,
    is_trait,
    question_names,
)
from sim.agents.learning.lesson import lesson
from sim.agents.learning.optimiser import CURVES, Optimiser, Pace
from sim.agents.learning.traits import traits_of
from sim.agents.learning.weights import CRITIC, CRITIC_WIDTH, NETWORK, Weights
from sim.agents.senses import HINDSIGHT
from sim.agents.sight import ASKED, FACTS_A_TOPIC, SLOTS, SUGGESTED_VERB
from sim.catalog import Catalog
from sim.engine.spec import Setup
from sim.notation import define_cards
from sim.registry import load_game

GAMES = 80_000
GAMES_A_STEP = 256
GAMES_A_PAIRING = 16
PACE = Pace(options=0.005, positions=0.002, critic=0.0015)
WIDTH = 24
TRUST = 2.5
"""The log-odds by which an untrained player prefers the heuristic's choice to any one other."""
SMOOTH_CURVES = 6


def untrained(definitions, seed):
    """Returns weights that see a position through random eyes, and play as the heuristic does."""
    questions = sorted({name for _kind, name in question_names()})
    traits = sorted({trait for definition in definitions for trait in traits_of(definition)})
    names = (*FACT_NAMES, UNKNOWN_CARD, ANY_QUESTION, *questions, *traits)
    dice, columns = np.random.default_rng(seed), WIDTH + CRITIC_WIDTH
    blocks = np.zeros((len(names), SLOTS, columns), np.float32)
    for block, name in zip(blocks, names, strict=True):
        if name in FACT_NAMES:
            block[:] = CURVES[:, :SMOOTH_CURVES] @ dice.normal(0, 0.15, (SMOOTH_CURVES, columns))
        else:
            block[:] = dice.normal(0, 0.03 if is_trait(name) else 0.3, block.shape)
    blocks[..., CRITIC] *= 0.3
    blocks[names.index(ANY_QUESTION), ASKED, NETWORK] = 0.1
    blocks[HINDSIGHT * FACTS_A_TOPIC, :, WIDTH] = np.linspace(-1, 1, SLOTS)  # the heuristic's lead
    return without_opinions(Weights.rounded(names, blocks))


def without_opinions(weights):
    """Keeps the critic and the reading of positions, and leaves every choice to the heuristic.

    What is right with random decks is wrong with some real ones, and practice is slow to undo it.
    """
    blocks = weights.unrounded()
    for block, name in zip(blocks, weights.names, strict=True):
        block[~is_of_position(name), NETWORK] = 0
    blocks[weights.names.index(ANY_QUESTION), SUGGESTED_VERB:, 0] = TRUST
    return Weights.rounded(weights.names, blocks)


def train(game, games, seed):
    cards = Catalog(game).cards
    varied = DECKS[game.name](cards, random.Random(seed))
    definitions = define_cards(game, cards)

    def pairing():
        decks = next(varied), next(varied)
        ids = sorted({id for deck in decks for id in deck.cards})
        setup = Setup(options=game.options(), decks=decks, cards={id: cards[id] for id in ids})
        return game.new_state(setup, {id: definitions[id] for id in ids})

    start, steps = untrained(definitions.values(), seed), games // GAMES_A_STEP
    layout, optimiser = Layout(start.names, definitions.values()), Optimiser(start, PACE, steps)
    for step in track(range(steps), "Training"):
        firsts = range(step * GAMES_A_STEP, (step + 1) * GAMES_A_STEP, GAMES_A_PAIRING)
        tables = [(pairing(), range(first, first + GAMES_A_PAIRING)) for first in firsts]
        optimiser.step([lesson(layout, optimiser.weights(), game.learning.senses, tables, seed)])
    trained = optimiser.weights()
    was_met = (trained.blocks != start.blocks).any(axis=(1, 2))
    return trained.of(name for name, is_kept in zip(start.names, was_met, strict=True) if is_kept)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=DECKS)
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, help="by default, the file that the game ships")
    asked = parser.parse_args()
    game = load_game(asked.game)
    weights = without_opinions(train(game, asked.games, asked.seed))
    (asked.out or game.learning.weights).write_bytes(weights.encode())


if __name__ == "__main__":
    main()
