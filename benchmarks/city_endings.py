"""Plays real lists, and compares the cards that ended games with those that were cautioned about.

DATA holds `cards.jsonl.gz`, and lists in `decks/enemy` and `decks/tribal`. Players' decks are
played by the `random` agent, since the heuristic never kills the citizens.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))

from tables import new_table, play

from sim.catalog import Catalog
from sim.engine.recorder import BatchRecorder
from sim.engine.spec import Deck
from sim.games.city.terms import HORDE
from sim.registry import load_game

GAME = load_game("city")


def compare(catalog: Catalog, deck: Deck, is_enemy: bool, games: int) -> Counter[str]:
    cards = catalog.cards_for([deck])
    own = list(cards.values())
    if is_enemy:
        table = new_table("city", ["elves", "soldiers"], "heuristic", deck, cards=own)
    else:
        table = new_table("city", [deck], "random", "sky-raid", {"reveal_divisor": 6}, own)
    state = table.state
    cautions = GAME.cautions(deck, is_enemy, cards, state.definitions, state.setup.options)
    named = {caution.card for caution in cautions if caution.kind == "ends_game"}
    batch = BatchRecorder()
    rows = play(table, games, batch=batch)
    ended = Counter(card for _, card in batch.ended_by if card in cards)
    print(f"{deck.name}: {len(cautions) - len(named)} idle texts;", end=" ")
    print(f"{(rows['winner'] == HORDE).sum()} of {games} games lost")
    counts: Counter[str] = Counter()
    for card in sorted(named | set(ended)):
        verdict = "MISSED" if card not in named else "confirmed" if ended[card] else "unconfirmed"
        print(f"  {verdict}: {card}, which ended {ended[card]}", flush=True)
        counts[verdict] += 1
    return counts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("-n", "--games", type=int, default=500, help="for each list")
    options = parser.parse_args()
    catalog = Catalog(GAME, [options.data / "cards.jsonl.gz"])
    total: Counter[str] = Counter()
    for path in sorted(options.data.glob("decks/*/*.txt")):
        is_enemy = path.parent.name == "enemy"
        deck = catalog.load_enemy(path) if is_enemy else catalog.load_deck(path)
        total += compare(catalog, deck, is_enemy, options.games)
    print(*(f"{count} {verdict};" for verdict, count in sorted(total.items())))
