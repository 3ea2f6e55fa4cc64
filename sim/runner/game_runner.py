"""A study gets all its games here: any range of any point, played or read back, counted once."""

import hashlib
import secrets
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec
import numpy as np

from sim import engine
from sim.engine.errors import InputError
from sim.messages import Message, _
from sim.registry import load_game
from sim.runner.agents import own_agents, shelf
from sim.runner.figures.encoding import encode
from sim.runner.limits import MAX_GAMES, MAX_JOBS, MAX_POINTS, MAX_PRACTICE, MAX_SEED, whole_number
from sim.runner.notices import Notices
from sim.runner.practice.coach import Coach
from sim.runner.replay import replays
from sim.runner.spec import Spec
from sim.runner.store import parts
from sim.runner.store.answer import FORMAT, Answer, Manifest, Row, StoredPoint, plain
from sim.runner.store.folder import Folder
from sim.runner.store.notes import Notes
from sim.runner.store.resuming import open_for_study
from sim.runner.store.rows import GAME, Records, Rows
from sim.runner.store.tally import LARGEST_VALUE, Tally, TurnHistograms
from sim.runner.workers.jobs import Job, release, simulation_of
from sim.runner.workers.pool import Workers
from sim.runner.workers.progress import ProgressBar
from sim.version import __version__

_A_LONG_WAIT = 10
"""The seconds after which a user is told of trouble without waiting for the end."""
_DIGESTS = "agent_digests"
"""The key of a stored specification that tells its `module:Class` agents from edited ones."""


@dataclass(eq=False)
class Point:
    """A point is one specification with its seed: a run, a sweep's point, or a comparison's arm."""

    spec: Spec
    record: StoredPoint
    encoded: bytes
    stored: list[range]
    counted: list[range] = field(default_factory=list)
    total: Tally = field(default_factory=Tally)
    stops_if_endless: bool = True
    """Whether the whole study ends if this point's games do not finish."""
    is_trial: bool = False
    """A search has hundreds of these. They keep their games, but no histograms of their turns."""

    @property
    def name(self) -> str:
        return self.record.name


Request = tuple[Point, range]
Listener = Callable[[int, Rows], None]
"""A function that is given each part's rows, in no fixed order, with its request's position."""


@dataclass(frozen=True)
class _Piece:
    request: int
    games: range
    is_new: bool
    """Whether the point's total has yet to count these games."""
    is_unstored: bool


class GameRunner:
    def __init__(
        self,
        manifest: Manifest,
        folder: Folder | None,
        workers: Workers,
        notices: Notices,
        agent_digests: dict[str, str],
        coach: Coach,
    ) -> None:
        self.manifest = manifest
        self.folder = folder
        self.notices = notices
        self.coach = coach
        self.points: dict[str, Point] = {}
        self.progress = ProgressBar(notices.quiet)
        self._workers = workers
        self._records = folder.points() if folder else {}
        self._stored = folder.parts() if folder else {}
        self._started = time.perf_counter()
        self._agent_digests = agent_digests
        self._packed: dict[tuple[str, ...], dict[str, bytes]] = {}
        if folder:
            _refuse_edited_agents(folder, self._records.values(), agent_digests)

    @property
    def seed(self) -> int:
        return self.manifest.seed

    def point(self, name: str, spec: Spec, stream: int = 0, cards: bool = False) -> Point:
        """Returns the named point. Only points of one stream share their shuffles and dice.

        With `cards`, the tallies count each card's events.
        """
        spec = self.coach.prepared(spec)
        encoded = spec.encode()
        known, record = self._records.get(name), self._record(name, encoded, stream, cards)
        if known and known != record:
            raise InputError(
                _(
                    "This study already has another point called {name!r}. Choose a new --out.",
                    name=name,
                )
            )
        if record.number >= MAX_POINTS:
            raise InputError(
                _("A study is limited to {most:,} points. Ask for fewer.", most=MAX_POINTS)
            )
        if name not in self.points:
            simulation_of(
                encoded
            )  # a card that makes no sense is refused here, and not in a worker
            stored = self._stored.get(record.number, [])
            if self.folder and not known:
                self.folder.write_point(record)
            elif self.folder and stored:
                replays.check_unchanged(self.folder, record, stored[0], stored[0][:2])
            self._records[name] = record
            total = Tally(ceiling=self.coach.ceiling(spec))
            self.points[name] = Point(spec, record, encoded, stored, total=total)
        return self.points[name]

    def free_name(self, label: str, spec: Spec, stream: int = 0, cards: bool = False) -> str:
        """Returns `label`, numbered if another point has it here or in the folder."""
        encoded, name, copy = self.coach.prepared(spec).encode(), label, 1
        while name in self.points or (
            name in self._records
            and self._records[name] != self._record(name, encoded, stream, cards)
        ):
            copy += 1
            name = f"{label}#{copy}"
        return name

    def speed(self, spec: Spec, seconds: float) -> float:
        """Returns the games a second, from about `seconds` of games that count for nothing."""
        spec = self.coach.prepared(spec)
        record = self._record("base", spec.encode(), 0, False)
        piece = _Piece(0, range(1), is_new=True, is_unstored=True)
        sample = self._job(Point(spec, record, spec.encode(), []), piece, send_rows=True)
        return self._workers.speed(sample, seconds)

    def total(self, point: Point) -> Tally:
        """Returns the tally of every game that was asked of this point, each counted once."""
        return point.total

    def play(self, requests: Sequence[Request], each: Listener | None = None) -> list[Tally]:
        """Returns a tally for each request.

        Stored games are read, and the rest played in parallel.
        """
        tallies = [Tally(ceiling=point.total.ceiling) for point, _games in requests]

        def take(piece: _Piece, tally: Tally, rows: Rows | None) -> None:
            point = requests[piece.request][0]
            tallies[piece.request] += tally
            if piece.is_new and point.is_trial:
                point.total += replace(tally, turns=TurnHistograms(), sample=())
            elif piece.is_new:
                point.total += tally
            if each and rows:
                each(piece.request, rows)
            self.progress.advance(len(piece.games))

        def job(piece: _Piece) -> Job:
            return self._job(requests[piece.request][0], piece, send_rows=each is not None)

        self.progress.expect(sum(len(games) for _point, games in requests))
        to_play = []
        for piece in self._plan(requests):
            point = requests[piece.request][0]
            if self.folder and parts.holding(point.stored, piece.games.start) == piece.games:
                number = point.record.number
                rows, cards = replays.read_part(self.folder, number, point.spec, piece.games)
                if rows.ends is not None:
                    take(piece, Tally.of(rows, cards, load_game(point.spec.game)), rows)
                    continue
                self.notices.mention(
                    _("The stored games lack their final standings, and are being played again.")
                )
            to_play.append(piece)
        if to_play:
            self._workers.prepare(job(to_play[0]), sum(len(piece.games) for piece in to_play))
        for piece, part in self._workers.play((piece, job(piece)) for piece in to_play):
            if self.folder and part.files:
                point = requests[piece.request][0]
                self.folder.write_part(point.record.number, piece.games, part.files)
                parts.add(point.stored, piece.games)
            take(piece, part.tally, part.rows)
            if part.tally.timeouts and self._is_long():
                self.notices.mention(_("Some games do not finish, and are being cut off."))
        return tallies

    def outcomes(self, requests: Sequence[Request]) -> list[Records]:
        """Returns, for each request, a row for each game, in order."""
        found = [np.empty(len(games), GAME) for _point, games in requests]

        def keep(request: int, rows: Rows) -> None:
            found[request][rows.games["game"] - requests[request][1].start] = rows.games

        self.play(requests, keep)
        return found

    def finish(
        self,
        summary: Mapping[str, Any],
        tables: Mapping[str, list[Row]],
        settings: Sequence[str] = (),
        cautions: Sequence[Message] = (),
        command_line: str | None = None,
    ) -> Answer:
        """Completes a command's own figures with those that all share, and stores the whole."""
        self._warn()
        totals = [point.total for point in self.points.values()]
        opening = {
            "format": FORMAT,
            "command": self.manifest.command,
            "game": self.manifest.game,
            "games": sum(total.games for total in totals),
            "seed": self.seed,
            "compiled": engine.is_compiled(),
        }
        closing: dict[str, float] = {
            name: sum(getattr(total, name) for total in totals)
            for name in ("draws", "timeouts", "errors", "decisions")
        }
        closing["seconds"] = round(time.perf_counter() - self._started, 3)
        whole = opening | dict(summary) | {k: v for k, v in closing.items() if k not in summary}
        if practice := self.coach.report():
            whole["practice"] = encode(practice)[0]
        whole["warnings"] = self.notices.messages
        played = {
            name: [(games.start, games.stop) for games in point.counted]
            for name, point in self.points.items()
        }
        notes = Notes.of([*settings], [*cautions], [whole, dict(tables)])
        answer = Answer(self.manifest, plain(whole), plain(tables), played, notes, command_line)
        if self.folder:
            tallies = {p.record.number: p.total for p in self.points.values() if not p.is_trial}
            self.folder.write_answer(answer, tallies)
        return answer

    def _record(self, name: str, encoded: bytes, stream: int, cards: bool) -> StoredPoint:
        known, digests = self._records.get(name), self._agent_digests
        return StoredPoint(
            number=known.number if known else len(self._records),
            name=name,
            seed=_stream_seed(self.seed, stream),
            spec=msgspec.json.decode(encoded) | ({_DIGESTS: digests} if digests else {}),
            count_cards=cards,
        )

    def _is_long(self) -> bool:
        return time.perf_counter() - self._started > _A_LONG_WAIT

    def _plan(self, requests: Sequence[Request]) -> list[_Piece]:
        pieces = []
        for number, (point, games) in enumerate(requests):
            whole_number(_("The number of games"), games.stop, 0, MAX_GAMES)
            for piece in parts.cut(games, point.stored, point.counted):
                is_new = parts.holding(point.counted, piece.start) is None
                is_unstored = is_new and parts.holding(point.stored, piece.start) is None
                pieces.append(_Piece(number, piece, is_new, is_unstored))
            point.counted = parts.joined([*point.counted, games])
        return pieces

    def _job(self, point: Point, piece: _Piece, send_rows: bool) -> Job:
        files = ("games", "turns", "events") if self.manifest.events else ("games", "turns")
        agents = point.spec.agents
        if agents not in self._packed:
            self._packed[agents] = own_agents.pack(agents, with_code=self._workers.are_remote)
        return Job(
            point=point.name,
            spec=point.encoded,
            seed=point.record.seed,
            start=piece.games.start,
            stop=piece.games.stop,
            release=release(point.spec.game),
            count_cards=point.record.count_cards,
            files=files if self.folder and piece.is_unstored else (),
            send_rows=send_rows,
            stops_if_endless=point.stops_if_endless,
            agents=self._packed[agents],
            weights=shelf.encoded(point.spec.weights),
        )

    def _warn(self) -> None:
        points = list(self.points.values())
        games = sum(point.total.games for point in points)
        if timeouts := sum(point.total.timeouts for point in points):
            self.notices.add(
                _(
                    "{count:,} of {games:,} games were cut off, by rules.turn_limit, as loops or "
                    "as far too long. They count as wins for neither side.",
                    count=timeouts,
                    games=games,
                )
            )
        if failed := [point for point in points if point.total.errors]:
            index, message = failed[0].total.first_errors[0]
            first = _("game {index}", index=index)
            if len(points) > 1:
                first = _("game {index} of {point}", index=index, point=failed[0].name)
            self.notices.add(
                _(
                    "{count:,} of {games:,} games raised an error, and count as wins for neither "
                    "side. The first is {first}: {error}",
                    count=sum(point.total.errors for point in failed),
                    games=games,
                    first=first,
                    error=message,
                )
            )
        if any(point.total.turns.saturated for point in points):
            self.notices.add(
                _("A turn's statistic passed {most:,}, and counts as that.", most=LARGEST_VALUE)
            )
        if any(parts.joined([*point.stored, *point.counted]) != point.counted for point in points):
            self.notices.add(
                _("The folder holds more games than these figures use. They are kept.")
            )


def _refuse_edited_agents(
    folder: Folder, stored: Iterable[StoredPoint], digests: dict[str, str]
) -> None:
    for point in stored:
        for name, digest in digests.items():
            if point.spec.get(_DIGESTS, {}).get(name) != digest:
                raise InputError(
                    _(
                        "--out {path} holds games of the agent {name}, and its code or its data "
                        "may have changed since. Name a new folder. The old result still opens.",
                        path=folder.path,
                        name=name,
                    )
                )


@contextmanager
def open_runner(
    command: str,
    spec: Spec,
    question: Mapping[str, Any] | None = None,
    *,
    notices: Notices | None = None,
    folder: Folder | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    events: bool = False,
    more_agents: Sequence[str] = (),
    practice: int | None = None,
) -> Iterator[GameRunner]:
    """Gives a runner. `command`, `spec`, `question` and `seed` identify a folder's study.

    Its coach plans `practice` games for each deck of `spec`, until it is given another plan.
    """
    notices = notices or Notices()
    game = load_game(spec.game)
    manifest = Manifest(
        tenbin=__version__,
        command=command,
        game=game.name,
        game_version=game.version,
        title=game.title,
        statistics={statistic.name: statistic.label for statistic in game.statistics},
        seed=secrets.randbelow(10**9)
        if seed is None
        else whole_number("--seed", seed, 0, MAX_SEED),
        events=events,
        question=plain(dict(question or {})),
        spec=msgspec.json.decode(spec.encode()),
    )
    jobs = None if jobs is None else whole_number("--jobs", jobs, 1, MAX_JOBS)
    if practice is not None:
        practice = whole_number("--practice", practice, 0, MAX_PRACTICE)
    with ExitStack() as stack:
        agent_digests = stack.enter_context(own_agents.digests([*spec.agents, *more_agents]))
        if folder:
            manifest = stack.enter_context(
                open_for_study(folder, manifest, seed_given=seed is not None)
            )
        if not engine.is_compiled():
            notices.add(
                _(
                    "This build is not compiled, so it plays many times slower. "
                    "Install a C compiler, then run `pip install .` again."
                )
            )
        workers = stack.enter_context(closing(Workers(jobs, cluster, notices)))
        coach = Coach(workers, folder, notices, practice)
        coach.plan([spec])
        runner = GameRunner(manifest, folder, workers, notices, agent_digests, coach)
        stack.callback(runner.progress.close)
        yield runner


def _stream_seed(seed: int, stream: int) -> int:
    if stream == 0:
        return seed
    return int.from_bytes(hashlib.sha256(f"{seed} {stream}".encode()).digest()[:8]) >> 1
