"""Measures how the `tenbin` command scales: with workers, from a cold start, and with games.

Every figure is of whole commands, by the clock, so run it on two or more idle cores.
`python benchmarks/scale.py --games 1000000` goes up to ten million games.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

PYTHON = [sys.executable, "-P"]
TENBIN = [*PYTHON, "-m", "sim"]
RUN = [*TENBIN, "run", "ijinden", "red", "blue", "--seed=1"]
BYTES_A_UNIT = 1 if sys.platform == "darwin" else 1024
"""Of `ru_maxrss`."""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    """The peak of the largest process, whether the command's own or a worker."""
    output: bytes

    @property
    def summary(self) -> dict[str, Any]:
        return json.loads(self.output)


def measure(*command: object) -> Cost:
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, process.args)
        output.seek(0)
        return Cost(seconds, usage.ru_maxrss * BYTES_A_UNIT / 1e6, output.read())


def interleaved(commands: Sequence[Sequence[object]], rounds: int) -> list[tuple[Cost, ...]]:
    """For each command, its cost in each round."""
    return list(zip(*([measure(*c) for c in commands] for _ in range(rounds)), strict=True))


def time_ratio(costs: Sequence[Cost], others: Sequence[Cost]) -> float:
    return median(a.seconds / b.seconds for a, b in zip(costs, others, strict=True))


def seconds(costs: Sequence[Cost]) -> float:
    return median(cost.seconds for cost in costs)


def show(what: str, ratio: float, goal: str, detail: str) -> None:
    print(f"{what:44} {ratio:5.2f} ×   {goal:13} {detail}", flush=True)


def workers(options: argparse.Namespace) -> None:
    games = 1_000
    for aim in (options.seconds / 8, options.seconds):
        trial = measure(*RUN, "-j1", f"-n{games}", "--json").summary
        games = max(round(games * aim / trial["seconds"]), 1)
    one, two = interleaved([[*RUN, f"-n{games}", f"-j{j}"] for j in (1, 2)], options.rounds)
    detail = f"{games:,} games in {seconds(one):.1f} s and {seconds(two):.1f} s"
    show("Two workers against one", time_ratio(one, two), "at least 1.8", detail)


def start(options: argparse.Namespace) -> None:
    ours = {"tenbin --help": [*TENBIN, "--help"], "A 1,000-game run": [*RUN, "-n1000"]}
    commands = [[*PYTHON, "-c", "import pandas"], *ours.values()]
    interleaved(commands, 1)  # fills the caches
    pandas, *rest = interleaved(commands, options.rounds)
    for what, costs in zip(ours, rest, strict=True):
        detail = f"{seconds(costs):.2f} s against {seconds(pandas):.2f} s"
        show(f"{what} against `import pandas`", time_ratio(costs, pandas), "at most 3", detail)


def growth(options: argparse.Namespace) -> None:
    """Each step is measured at N and at 10 N games."""
    counts, agent = (options.games, 10 * options.games), ["--agent", options.agent]
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(scratch, str(games)) for games in counts]
        bare = [[*RUN, f"-n{games}", f"-j{options.jobs}", *agent] for games in counts]
        stored = [[*run, "--out", folder] for run, folder in zip(bare, folders, strict=True)]
        for what, commands in {
            "run": bare,
            "run --out, with its report": stored,
            "the same again, from its stored games": stored,
            "report": [[*TENBIN, "report", folder] for folder in folders],
        }.items():
            few, many = (measure(*command) for command in commands)
            print(f"{what}: {counts[1]:,} games against {counts[0]:,}")
            detail = f"{many.megabytes:.0f} MB against {few.megabytes:.0f} MB"
            show("  peak memory", many.megabytes / few.megabytes, "at most 1.2", detail)
            detail = f"{many.seconds:.1f} s against {few.seconds:.1f} s"
            show("  time", many.seconds / few.seconds, "at most 11", detail)


PARTS = {part.__name__: part for part in (start, workers, growth)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="by default, all")
    parser.add_argument("--games", type=int, default=100_000, help="N, for growth")
    parser.add_argument("--jobs", type=int, default=2, help="workers, for growth")
    parser.add_argument("--agent", default="random", help="for growth")
    parser.add_argument("--seconds", type=float, default=20, help="of the run on one worker")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    version = measure(*TENBIN, "--version").output.decode().strip()
    print(f"{version}, Python {sys.version.split()[0]}, {os.cpu_count()} cores")
    for name in options.only or PARTS:
        PARTS[name](options)


if __name__ == "__main__":
    main()
