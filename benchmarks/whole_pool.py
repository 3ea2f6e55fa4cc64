"""Checks Ijinden's whole pool at a size that is too much for the tests.

`games` plays seeded random decks, and `abilities` shows that each line of each card takes effect.
Either exits with 1 if it finds a fault.
"""

import argparse
import sys
import time
from collections import Counter
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))

from ablation import idle_lines, variants
from ijinden_pool import check_conformance, pool, random_table

from sim.engine.playout import play_games
from sim.engine.recorder import GAME_COLUMNS, BatchRecorder
from sim.engine.terms import TIMEOUT

GAMES_A_TABLE = 400
# The heuristic and the conformance checks are slow, so each gets one table in so many.
TABLES_A_HEURISTIC = 20
TABLES_A_CHECK = 21


def play_random_decks(games: int) -> bool:
    counts: Counter[str] = Counter()
    for seed in range(-(-games // GAMES_A_TABLE)):
        agent = "random" if seed % TABLES_A_HEURISTIC else "heuristic"
        table, batch = random_table(seed, agent), BatchRecorder(keep_turns=False)
        play_games([table], [0] * GAMES_A_TABLE, seed, 0, batch)
        statuses = list(batch.games)[GAME_COLUMNS.index("status") :: len(GAME_COLUMNS)]
        counts["games"] += len(statuses)
        counts["errors"] += len(batch.errors)
        counts["timeouts"] += statuses.count(TIMEOUT)
        for index, error in batch.errors[:1]:
            print(f"Table {seed}, {agent}, game {index}: {error}")
        if TIMEOUT in statuses:
            print(f"Table {seed}, {agent}, game {statuses.index(TIMEOUT)}: a timeout")
        if seed % TABLES_A_CHECK == 0:
            check_conformance(table)
            counts["tables checked for conformance"] += 1
    print(", ".join(f"{count:,} {name}" for name, count in counts.items()))
    return counts["errors"] == 0


def try_every_ability(ids: list[str], tables: int) -> bool:
    lines = idle = 0
    for id in ids or pool():
        lines += len(variants(pool()[id]))
        for text in idle_lines(pool()[id], tables):
            idle += 1
            print(f"{id} never took effect: {text}", flush=True)
    print(f"{lines - idle:,} of {lines:,} abilities and legacies took effect")
    return idle == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    checks = parser.add_subparsers(dest="check", required=True)
    checks.add_parser("games").add_argument("-n", "--games", type=int, default=1_000_000)
    abilities = checks.add_parser("abilities")
    abilities.add_argument("ids", nargs="*", metavar="ID", help="by default, every card")
    abilities.add_argument("--tables", type=int, default=100, help="the most to try for a card")
    options = parser.parse_args()
    if options.check == "games":
        passed = play_random_decks(options.games)
    elif unknown := [id for id in options.ids if id not in pool()]:
        parser.error(f"no card has the id {unknown[0]}. Ids look like R-1 or 2nd1-5.")
    else:
        passed = try_every_ability(options.ids, options.tables)
    print(f"{time.process_time():.0f} s of CPU time")
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
