"""Writes positions from many games, reads them again, and counts those that play on alike.

python benchmarks/positions.py GAME DECK... [--games N] [--agent NAME] [--mix] [--cards FILE]
"""

import argparse
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "support"))

from msgspec.structs import replace
from round_trips import check_round_trip, history
from running import builder_and_spec

from sim import InputError
from sim.runner.workers.jobs import Simulation

GAMES_A_MIX = 10


def mixed(builder, spec, dice):
    """Puts cards from the whole pool in half of each deck's slots."""
    pool = [card.id for card in builder.catalog.cards.values() if not getattr(card, "hp", 0)]
    for position, deck in enumerate(spec.decks):
        cards = [*deck.cards[::2], *dice.sample(pool, len(deck.cards) // 4) * 2]
        spec = spec.with_deck(position, replace(deck, cards=tuple(cards)))
    return builder.complete(spec)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("decks", nargs="+")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--agent", default="random")
    parser.add_argument("--mix", action="store_true", help="random decks from the whole pool")
    for name in ("--cards", "--set", "--enemy"):
        parser.add_argument(name, action="append")
    asked = vars(parser.parse_args())
    games, decks, mix = asked.pop("games"), asked.pop("decks"), asked.pop("mix")
    builder, spec = builder_and_spec(*decks, allow_illegal=True, **asked)
    simulation, found = Simulation(spec), Counter()
    with tempfile.TemporaryDirectory() as folder:
        for index in range(games):
            if mix and index % GAMES_A_MIX == 0:
                simulation = Simulation(mixed(builder, spec, random.Random(index)))
            played = history(simulation, 1, index)
            turn = random.Random(index).randint(1, max(played[1][3], 1))
            try:
                position = check_round_trip(
                    builder, simulation, 1, index, turn, played, Path(folder)
                )
                found[f"alike, from the {position.given.phase} phase"] += 1
                found["(of those, with a lasting effect)"] += bool(position.given.effects)
            except (InputError, AssertionError) as error:
                found["refused" if isinstance(error, InputError) else "DIFFERENT"] += 1
                print(f"game {index}, turn {turn}: {error}")
    print(dict(found))


if __name__ == "__main__":
    main()
