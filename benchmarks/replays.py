"""Measures how large a replay's page is, and what its three games add to a report."""

import tempfile
import time
from pathlib import Path
from unittest import mock

import sim
from sim.engine.replay.story import Replay

TEAM = ("elves", "soldiers", "vampires")
SWARM = 'when own first main phase begins: create 300 (1/1 red "Goblin" creature) tokens'
LONG_AND_CROWDED = {"boss.abilities": [SWARM], "boss.hp": 1000, "rules.life_base": 1000}
RUNS = {
    "ijinden": ("ijinden", ("red", "blue"), 2_000, {}),
    "grid": ("grid", ("red", "blue"), 2_000, {}),
    "city": ("city", TEAM, 200, {"rules.reveal_divisor": 3, "boss.hp": 1000}),
    "city, 300 tokens a turn": ("city", TEAM, 4, LONG_AND_CROWDED),
}


def cost(write) -> tuple[float, float]:
    """The kilobytes of the file that it writes, and its CPU-seconds."""
    start = time.process_time()
    size = write().stat().st_size
    return size / 1000, time.process_time() - start


def measure(game: str, decks: tuple[str, ...], games: int, knobs: dict, file: Path) -> str:
    options = {"agent": "heuristic", "seed": 1, "jobs": 1, "quiet": True}
    result = sim.run(game, decks, games=games, set=knobs, **options)
    with mock.patch.object(sim.Result, "_highlights", lambda result: Replay("", ())):
        result.report(file)  # the first one pays for imports
        bare = cost(lambda: result.report(file))
    whole = cost(lambda: result.report(file))
    page = cost(lambda: result.watch("longest").save(file))
    return " | ".join(f"{size:.0f} kB, {seconds:.1f} s" for size, seconds in (page, bare, whole))


if __name__ == "__main__":
    print("| Run | The longest game's page | Report without games | Report |")
    with tempfile.TemporaryDirectory() as folder:
        for name, run in RUNS.items():
            print(f"| {name} | {measure(*run, Path(folder, 'page.html'))} |", flush=True)
