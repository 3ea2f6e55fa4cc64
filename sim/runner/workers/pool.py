"""This module plays jobs in this process, in a pool of worker processes, or on a cluster."""

import os
import signal
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from itertools import islice
from typing import Any, Protocol, TypeVar

from msgspec.structs import replace

from sim.messages import _
from sim.runner.errors import RunError
from sim.runner.limits import MAX_GAMES
from sim.runner.notices import Notices
from sim.runner.workers.interrupts import deferring_ctrl_c
from sim.runner.workers.jobs import Job, Task, simulation_of
from sim.runner.workers.stdout import give_up_output

K = TypeVar("K")
T = TypeVar("T")

WORTH_A_POOL = 2.0
"""The seconds of play that repay the start of worker processes."""

_USUAL_PART = 100
"""The games in most jobs of a study that has many points."""

MAX_RESTARTS = 3
"""The most restarts of a pool with no job finished in between."""


class Pool(Protocol):
    def size(self) -> int: ...

    def submit(self, job: Task[T]) -> Future[T]: ...

    def result(self, future: Future[T]) -> T: ...

    def close(self) -> None: ...


class LocalPool:
    """This pool uses joblib's processes by futures, so as not to play more than is stored."""

    def __init__(self, jobs: int) -> None:
        from joblib.externals.loky import ProcessPoolExecutor

        self._jobs = jobs
        one_thread = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        self._unsent: list[Future[Any]] = []
        with deferring_ctrl_c():
            self._executor: Any = ProcessPoolExecutor(
                jobs, initializer=_serve, initargs=(os.getpid(),), env=one_thread
            )

    def size(self) -> int:
        return self._jobs

    def submit(self, job: Task[T]) -> Future[T]:
        with deferring_ctrl_c():
            future: Future[T] = self._executor.submit(job.run)
            self._unsent = [*filter(_is_unsent, self._unsent), future]
        return future

    def result(self, future: Future[T]) -> T:
        return future.result()

    def close(self) -> None:
        with deferring_ctrl_c():
            # loky's thread dies with a traceback if it is shut down before it has queued each job.
            deadline = time.monotonic() + 1
            while any(map(_is_unsent, self._unsent)) and time.monotonic() < deadline:
                time.sleep(0.001)
            self._executor.shutdown(kill_workers=True)


def _is_unsent(future: Future[Any]) -> bool:
    return not (future.running() or future.done())


class Workers:
    def __init__(self, jobs: int | None, cluster: str | None, notices: Notices) -> None:
        self._jobs = jobs
        self._cluster = cluster
        self.are_remote = bool(cluster)
        self._notices = notices
        self._pool: Pool | None = None
        self._seconds_here = 0.0

    def close(self) -> None:
        if self._pool is not None:
            self._pool.close()
            self._pool = None

    def prepare(self, sample: Job, games: int) -> None:
        """Starts the pool, if it was asked for or if this many games like `sample`'s repay it."""
        if self._pool is not None or (self._jobs == 1 and not self._cluster):
            return
        if self._cluster:
            from sim.runner.workers.cluster import ClusterPool

            self._pool = ClusterPool(
                self._cluster, sample.release, simulation_of(sample.spec).game.name
            )
        elif self._jobs:
            self._pool = LocalPool(self._jobs)
        elif self._seconds_here + games * _seconds_a_game(sample) > WORTH_A_POOL:
            from joblib import cpu_count

            self._jobs = cpu_count()
            self.prepare(sample, games)

    def speed(self, sample: Job, seconds: float) -> float:
        """Returns the games a second of all workers, from about `seconds` of ever larger jobs."""
        self.prepare(sample, MAX_GAMES)
        count, size, start = self._pool.size() if self._pool else 1, 1, 0

        def wave() -> float:
            began, starts = time.perf_counter(), range(start, start + count * size, size)
            list(self.play((at, replace(sample, start=at, stop=at + size)) for at in starts))
            return time.perf_counter() - began

        wave()  # the workers start, and set their tables
        waves: list[tuple[int, float]] = []
        while not waves or sum(took for _games, took in waves) + 2 * waves[-1][1] < seconds:
            waves.append((count * size, wave()))
            start, size = start + count * size, min(2 * size, _USUAL_PART)
        games, took = map(sum, zip(*waves[len(waves) // 2 :], strict=True))
        return games / took

    def play(self, jobs: Iterable[tuple[K, Task[T]]]) -> Iterator[tuple[K, T]]:
        """Yields each job's key and part, as the jobs finish."""
        if self._pool is not None:
            yield from self._in_pool(self._pool, iter(jobs))
            return
        for key, job in jobs:
            started = time.perf_counter()
            part = job.run()
            self._seconds_here += time.perf_counter() - started
            yield key, part

    def _in_pool(self, pool: Pool, jobs: Iterator[tuple[K, Task[T]]]) -> Iterator[tuple[K, T]]:
        waiting: list[tuple[K, Task[T]]] = []
        running: dict[Future[T], tuple[K, Task[T]]] = {}
        restarts = 0
        while True:
            try:
                waiting += islice(jobs, max(0, 2 * pool.size() + 1 - len(running) - len(waiting)))
                while waiting:
                    future = pool.submit(waiting[0][1])
                    running[future] = waiting.pop(0)
                if not running:
                    return
                for future in wait(running, timeout=1, return_when=FIRST_COMPLETED).done:
                    part = pool.result(future)
                    restarts = 0
                    yield running.pop(future)[0], part
            except BrokenExecutor:
                restarts += 1
                pool = self._restart(pool, restarts)
                waiting += running.values()
                running.clear()

    def _restart(self, pool: Pool, restarts: int) -> Pool:
        self.close()
        if restarts > MAX_RESTARTS:
            raise RunError(
                _(
                    "Worker processes died {count} times in a row. If memory is short, lower "
                    "--jobs; `--jobs 1` plays in this process, and shows any other cause.",
                    count=restarts,
                )
            )
        self._notices.add(_("A worker process died. Its games were played again."))
        self._pool = LocalPool(pool.size())
        return self._pool


def _seconds_a_game(job: Job) -> float:
    simulation, played = simulation_of(job.spec), 0
    started = time.perf_counter()
    while played == 0 or (time.perf_counter() - started < 0.01 and played < 20):
        simulation.play(job.seed, range(played, played + 1))
        played += 1
    return (time.perf_counter() - started) / played


def _serve(parent: int) -> None:
    """Leaves Ctrl-C and standard output to the parent, and ends when the parent has gone."""
    give_up_output()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, args=(parent,), daemon=True).start()


def _exit_with_parent(parent: int) -> None:
    if sys.platform == "win32":
        import _winapi

        handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent)
        _winapi.WaitForSingleObject(handle, _winapi.INFINITE)
    else:
        while os.getppid() == parent:
            time.sleep(0.2)
    os._exit(1)
