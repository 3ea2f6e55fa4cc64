"""Times Tenbin beside OpenSpiel's `crazy_eights`, played wholly in C++, and an earlier build.

All figures are of CPU time on one core. Each piece of work runs once a round in each build, on the
same seeds, and each ratio is the median over the rounds.
"""

import argparse
import json
import os
import platform
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import combinations, count
from pathlib import Path
from statistics import mean, median
from typing import Any

import pyspiel

ROOT = Path(__file__).resolve().parents[1]
PYTHON = [sys.executable, "-P"]
AGENTS = ("random", "heuristic")
CITY_STARTERS = ("elves", "soldiers", "vampires")
FEWEST_GAMES = 30
"""The least that a round plays. One long game can cost ten times another."""
LONG_GAME = (("reveal_divisor", 3),)
FEW_TOKENS = 20
TOKEN_LAND = """
[cards."Muster {count}"]
type = "Land"
abilities = ['when this enters: create {count} (1/1 green "Elf" creature) tokens']
"""


@dataclass(frozen=True)
class Match:
    game: str
    decks: tuple[str, ...]
    agent: str = "heuristic"
    rules: tuple[tuple[str, object], ...] = ()
    boss_hp: int = 0
    """At 0 the boss keeps its own."""
    card_files: tuple[str, ...] = ()


@dataclass(frozen=True)
class Timing:
    seconds: float
    count: int
    """The games or copies."""
    decisions: float = 0
    turns: int = 0

    def rate(self, figure: str = "count") -> float:
        return getattr(self, figure) / self.seconds


Work = Callable[[int, int], Timing]
"""It takes the number of the first game, and how many games to play or copies to make."""


class Build:
    """A build is one compiled Tenbin, with a process and a cache folder of its own."""

    def __init__(self, folder: Path | None, cache: Path) -> None:
        path = {"PYTHONPATH": str(folder)} if folder else {}
        self._environment = os.environ | path | {"TENBIN_CACHE": str(cache)}
        worker = [*PYTHON, Path(__file__).with_name("speed_worker.py")]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self._worker = subprocess.Popen(worker, env=self._environment, **pipes)

    def ask(self, *request: object) -> Any:
        print(json.dumps(request), file=self._worker.stdin, flush=True)
        return json.loads(self._worker.stdout.readline() or sys.exit("A build has stopped."))

    def work(self, task: str, match: Match, *options: object) -> Work:
        described = json.dumps(asdict(match))
        return lambda start, count: Timing(**self.ask(task, described, start, count, *options))

    def command(self, *arguments: object, statuses: Sequence[int] = (0,)) -> float:
        """Returns the CPU time of Python with these arguments."""
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        command = [*PYTHON, *map(str, arguments)]
        done = subprocess.run(command, env=self._environment, capture_output=True, text=True)
        if done.returncode not in statuses or "Traceback" in done.stderr:
            sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


class Peer:
    """Every move of a player counts as the peer's decision, forced ones too."""

    def __init__(self) -> None:
        self._game = pyspiel.load_game("crazy_eights")
        seats = range(self._game.num_players())
        self._bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in seats]
        histories = [self._one_game(seed).full_history() for seed in range(1, 2001)]
        self._moves = mean(sum(step.player >= 0 for step in history) for history in histories)
        self._halfway = self._game.new_initial_state()
        typical = sorted(histories, key=len)[len(histories) // 2]
        for step in typical[: len(typical) // 2]:
            self._halfway.apply_action(step.action)

    def _one_game(self, seed: int) -> pyspiel.State:
        state = self._game.new_initial_state()
        pyspiel.evaluate_bots(state, self._bots, seed)
        return state

    def play(self, start: int, count: int) -> Timing:
        began = time.process_time()
        for seed in range(start + 1, start + count + 1):
            self._one_game(seed)
        return Timing(time.process_time() - began, count, count * self._moves)

    def copy(self, start: int, count: int) -> Timing:
        clone, began = self._halfway.clone, time.process_time()
        for _ in range(count):
            clone()
        return Timing(time.process_time() - began, count)


def enough(works: Sequence[Work], seconds: float) -> int:
    """Returns the count with which the works take about that long each. It also warms them up."""
    for tried in (4**power for power in count()):
        taken = mean(work(0, tried).seconds for work in works)
        if taken >= seconds / 8:
            break
    return max(1, round(tried * seconds / taken))


def ratio(timings: Sequence[Timing], others: Sequence[Timing], figure: str = "count") -> float:
    return median(a.rate(figure) / b.rate(figure) for a, b in zip(timings, others, strict=True))


def total(timings: Sequence[Timing], figure: str) -> float:
    return sum(getattr(timing, figure) for timing in timings)


def show(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def show_heading(first: str, *others: str) -> None:
    print()
    show(first, *others)
    print("|---|" + "--:|" * len(others))


@dataclass
class Benchmark:
    builds: list[Build]
    """The present build, and then the earlier one if there is one."""
    earlier: list[str]
    """The name of the earlier build, if there is one."""
    folder: Path
    data: Path | None
    rounds: int
    seconds: float
    peer: Peer = field(default_factory=Peer)

    def interleaved(self, *groups: Sequence[Work], fewest: int = 1) -> list[Sequence[Timing]]:
        """Returns each work's timing in each round. The works of a group play the same games."""
        counts = [max(fewest, enough(group, self.seconds)) for group in groups]
        runs = [(work, size) for group, size in zip(groups, counts, strict=True) for work in group]
        rounds = [[work(n * size, size) for work, size in runs] for n in range(self.rounds)]
        return list(zip(*rounds, strict=True))

    def works(self, task: str, match: Match) -> list[Work]:
        return [build.work(task, match) for build in self.builds]

    def tribal_decks(self) -> list[Path]:
        """Returns three of the data's decks, spread evenly."""
        decks = sorted(self.data.glob("decks/tribal/*.txt")) if self.data else []
        return decks[:: max(len(decks) // 3, 1)][:3]

    def slowest_pairing(self, game: str, agent: str) -> Match:
        """Tries each pair of bundled decks, for random decisions or heuristic games a second."""
        names = set.intersection(*(set(build.ask("deck_names", game)) for build in self.builds))
        matches = [Match(game, pair, agent) for pair in combinations(sorted(names), 2)]
        figure, games = ("decisions", 600) if agent == "random" else ("count", 150)
        size = round(games * self.seconds)

        def rate(match: Match, size: int) -> float:
            return self.builds[0].work("play", match)(0, size).rate(figure)

        shortlist = sorted(matches, key=lambda match: rate(match, size))[:5]
        return min(shortlist, key=lambda match: rate(match, 10 * size))

    def duels(self, game: str) -> Iterator[tuple[str, Match]]:
        for agent in AGENTS:
            yield "red against blue", Match(game, ("red", "blue"), agent)
        if game == "ijinden":
            for agent in AGENTS:
                yield "tournament decks", Match(game, ("fes-2024", "rs-colosseo"), agent)
        for agent in AGENTS:
            slowest = self.slowest_pairing(game, agent)
            yield f"slowest ({' against '.join(slowest.decks)})", slowest

    def city_tables(self) -> Iterator[tuple[str, Match]]:
        for agent in AGENTS:
            yield "printed rules", Match("city", CITY_STARTERS, agent)
        yield "long games", Match("city", CITY_STARTERS, rules=LONG_GAME, boss_hp=1000)
        if decks := tuple(map(str, self.tribal_decks())):
            yield "real decks, long games", Match("city", decks, rules=LONG_GAME, boss_hp=1440)

    def play(self, matches: Iterator[tuple[str, Match]]) -> None:
        rates = ["Games/s", *(f"× {name}" for name in self.earlier), "Decisions/s", "× peer"]
        show_heading("Play", "Turns", *rates, *(f"{name} × peer" for name in self.earlier))
        for title, match in matches:
            works = [self.peer.play], self.works("play", match)
            peer, now, *before = self.interleaved(*works, fewest=FEWEST_GAMES)
            show(
                f"`{match.game}`, {title}, {match.agent}",
                f"{total(now, 'turns') / total(now, 'count'):.1f}",
                f"{total(now, 'count') / total(now, 'seconds'):,.0f}",
                *(f"{ratio(now, each):.2f}" for each in before),
                f"{total(now, 'decisions') / total(now, 'seconds'):,.0f}",
                *(f"{ratio(each, peer, 'decisions'):.2f}" for each in (now, *before)),
            )

    def ijinden(self) -> None:
        self.play(self.duels("ijinden"))

    def grid(self) -> None:
        self.play(self.duels("grid"))

    def city(self) -> None:
        self.play(self.city_tables())

    def copies(self) -> None:
        show_heading("A copy in mid-game", "ns", "× the peer's `clone`", *self.earlier)
        for match in starters():
            peer, now, *before = self.interleaved([self.peer.copy], self.works("copy", match))
            nanoseconds = 1e9 * total(now, "seconds") / total(now, "count")
            ratios = (f"{ratio(peer, each):.2f}" for each in (now, *before))
            show(f"`{match.game}`", f"{nanoseconds:,.0f}", *ratios)

    def statistics(self) -> None:
        show_heading("Turn statistics add", *AGENTS)
        for match in starters():
            added = []
            for agent in AGENTS:
                played = replace(match, agent=agent)
                works = [self.builds[0].work("play", played, keep) for keep in (False, True)]
                added.append(f"{ratio(*self.interleaved(works)) - 1:.0%}")
            show(f"`{match.game}`", *added)

    def tokens(self) -> None:
        """Each player's deck is a land that makes tokens, and the boss outlasts the game."""
        show_heading("Ten times the tokens", "× the time", *self.earlier)
        for agent in AGENTS:
            few, many = (self.token_match(n, agent) for n in (FEW_TOKENS, 10 * FEW_TOKENS))
            timings = self.interleaved([*self.works("play", few), *self.works("play", many)])
            pairs = zip(timings, timings[len(self.builds) :], strict=False)
            show(f"`city`, {agent}", *(f"{ratio(*pair):.1f}" for pair in pairs))

    def token_match(self, count: int, agent: str) -> Match:
        cards, deck = self.folder / f"muster-{count}.toml", self.folder / f"muster-{count}.txt"
        cards.write_text(TOKEN_LAND.format(count=count))
        deck.write_text(f"Mayor\n1 Ezuri, Renegade Leader\n\nDeck\n59 Muster {count}\n")
        rules = (("turn_limit", 3),)
        return Match("city", (str(deck),) * 3, agent, rules, 1_000_000, (str(cards),))

    def check(self) -> None:
        if not self.data:
            print("\nReal City Defense decks and `check` are timed only with --data.")
            return
        show_heading("A second `check`", "Seconds", "× `import pandas`", *self.earlier)
        for deck in self.tribal_decks()[: self.rounds // 3]:
            rounds = []
            for _ in range(1 + self.rounds // 2):
                checks = [check_seconds(build, deck) for build in self.builds]
                rounds.append([self.builds[0].command("-c", "import pandas"), *checks])
            pandas, now, *before = zip(*rounds[1:], strict=True)
            ratios = (median(map(float.__truediv__, each, pandas)) for each in (now, *before))
            show(deck.stem, f"{median(now):.2f}", *map("{:.2f}".format, ratios))


def starters() -> list[Match]:
    duels = [Match(game, ("red", "blue")) for game in ("ijinden", "grid")]
    return [*duels, Match("city", CITY_STARTERS)]


def check_seconds(build: Build, deck: Path) -> float:
    """A Commander deck is illegal here, and the command then ends with status 1."""
    return build.command("-m", "sim", "check", "city", deck, statuses=(0, 1))


def built(against: str) -> Path:
    """Returns the folder that holds that build's `sim`. A commit is built once, under build/."""
    if Path(against, "sim").is_dir():
        return Path(against).resolve()
    git = ["git", "-C", ROOT]
    found = subprocess.run(
        [*git, "rev-parse", "--verify", f"{against}^{{commit}}"], capture_output=True, text=True
    )
    if found.returncode:
        sys.exit(f"--against {against} is neither a commit nor a folder that holds `sim`.")
    commit = found.stdout.strip()
    target = ROOT / "build" / "against" / commit
    if not target.is_dir():
        print(f"Compiling {against}. This takes a few minutes.", file=sys.stderr)
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            source, draft = Path(folder, "source.tar"), Path(folder, "built")
            subprocess.run([*git, "archive", "--prefix=tenbin/", "-o", source, commit], check=True)
            pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]
            subprocess.run([*pip, "--target", draft, source], check=True)
            if not any(draft.glob("sim/*.so")):
                sys.exit(f"{against} could not be compiled. Install a C compiler.")
            draft.rename(target)
    return target


def main() -> None:
    parts = ["ijinden", "grid", "city", "copies", "statistics", "tokens", "check"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts, help="the parts to run")
    parser.add_argument("--against", help="an earlier commit, or a folder that holds its build")
    parser.add_argument("--data", type=Path, help="holds cards.jsonl.gz and decks/tribal/*.txt")
    parser.add_argument("--quick", action="store_true", help="run fewer and shorter rounds")
    options = parser.parse_args()
    if options.data and not any(options.data.glob("decks/tribal/*.txt")):
        parser.error(f"--data {options.data} holds no decks/tribal/*.txt")
    folders = [None, built(options.against)] if options.against else [None]
    earlier = [Path(options.against).name] if options.against else []
    rounds, seconds = (3, 0.02) if options.quick else (9, 0.08)
    with tempfile.TemporaryDirectory() as scratch:
        builds = [Build(folder, Path(scratch, f"cache-{n}")) for n, folder in enumerate(folders)]
        if options.data and {"city", "check"} & set(options.only):
            for build in builds:
                build.command("-m", "sim", "cards", "import", options.data / "cards.jsonl.gz")
        print(f"Python {platform.python_version()} on {platform.machine()}, {rounds} rounds")
        benchmark = Benchmark(builds, earlier, Path(scratch), options.data, rounds, seconds)
        for part in options.only:
            getattr(benchmark, part)()


if __name__ == "__main__":
    main()
