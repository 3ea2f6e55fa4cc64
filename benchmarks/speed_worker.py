"""This script does the work that `speed.py` times, in whichever build of Tenbin is on the path.

It reads a request from each line, and answers with a line. Both are JSON. It uses only what release
0.2.0 has too, under the names of either.
"""

import json
import sys
import time
from functools import cache
from typing import Any

import numpy as np
from msgspec.structs import replace

from sim import catalog
from sim.agents import make_agent
from sim.engine import is_compiled, playout, recorder
from sim.engine.spec import Setup
from sim.notation import define_cards

try:
    from sim.registry import load_game
except ImportError:
    load_game = catalog.load_game
Table = getattr(playout, "GameTable", None) or playout.Table
Batch = getattr(recorder, "BatchRecorder", None) or recorder.Batch

SEED = 1


@cache
def catalog_of(game: str, *card_files: str) -> catalog.Catalog:
    return catalog.Catalog(load_game(game), card_files)


@cache
def table_of(described: str) -> Any:
    """Seats a `speed.Match`, which comes as JSON."""
    match = json.loads(described)
    game, known = load_game(match["game"]), catalog_of(match["game"], *match["card_files"])
    decks = known.load_decks(match["decks"])
    agents = [make_agent(match["agent"], game) for _ in decks]
    if game.enemy:
        decks.append(known.load_enemy(game.enemy.default))
    cards = known.cards_for(decks)
    if match["boss_hp"]:
        cards[decks[-1].leader] = replace(cards[decks[-1].leader], hp=match["boss_hp"])
    setup = Setup(options=game.options(**dict(match["rules"])), decks=tuple(decks), cards=cards)
    return Table(game.new_state(setup, define_cards(game, cards)), agents)


def play(match: str, start: int, count: int, keep_turns: bool = False) -> dict[str, float]:
    table, batch = table_of(match), Batch(False, keep_turns)
    began = time.process_time()
    playout.play_games([table], [0] * count, SEED, start, batch)
    seconds = time.process_time() - began
    if batch.errors:
        sys.exit(f"A game of {match} raised {batch.errors[0]}")
    sums = np.frombuffer(batch.games, dtype=np.int64).reshape(count, -1).sum(axis=0).tolist()
    totals = dict(zip(recorder.GAME_COLUMNS, sums, strict=False))
    return {"seconds": seconds, "count": count} | {k: totals[k] for k in ("decisions", "turns")}


def copy(match: str, start: int, count: int) -> dict[str, float]:
    """Copies game `start`, as it stands after half of its decisions, into another state."""
    table, half = table_of(match), play(match, start, 1)["decisions"] // 2
    table.start(SEED, start)
    state = table.state
    for _ in range(int(half)):
        state.apply(table.agents[state.decider].choose(state))
    copy_from = state.clone().copy_from
    began = time.process_time()
    for _ in range(count):
        copy_from(state)
    return {"seconds": time.process_time() - began, "count": count}


def deck_names(game: str) -> list[str]:
    return catalog.deck_names(load_game(game))


def main() -> None:
    if not is_compiled():
        sys.exit(f"{catalog.__file__} is of an uncompiled build. Run `make benchmark`.")
    tasks = {task.__name__: task for task in (play, copy, deck_names)}
    for line in sys.stdin:
        task, *arguments = json.loads(line)
        print(json.dumps(tasks[task](*arguments)), flush=True)


if __name__ == "__main__":
    main()
