"""This module uses a Dask cluster as a pool. Jobs carry their specification, and need no files."""

import logging
from concurrent.futures import CancelledError, Future
from typing import Any, TypeVar

from sim.engine.errors import InputError
from sim.messages import _
from sim.runner.errors import RunError
from sim.runner.workers.jobs import Task

T = TypeVar("T")

CONNECT_SECONDS = 10
WORKER_SECONDS = 60
"""The seconds for which a cluster may be without workers."""


class ClusterPool:
    def __init__(self, address: str, release: str, game: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError(
                _(
                    "--cluster needs Dask. In the folder of Tenbin's source: "
                    'pip install ".[cluster]"'
                )
            ) from None
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # we say it ourselves
        self._address = address
        self._failures = (OSError, CancelledError, distributed.KilledWorker)
        try:
            client: Any = distributed.Client
            self._client = client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(
                _(
                    "--cluster {address}: no Dask scheduler answers ({error}). "
                    "Give the address that `dask scheduler` printed, as in tcp://HOST:8786",
                    address=address,
                    error=error,
                )
            ) from None
        try:
            self.size()
            self._check_workers(release, game)
        except BaseException:
            self._client.close()
            raise
        self._executor = self._client.get_executor(pure=False)

    def _check_workers(self, release: str, game: str) -> None:
        # Nested, so that it is sent whole, and runs even where Tenbin is missing.
        def installed() -> str:
            try:
                from sim.runner.workers.jobs import release

                return release(game)
            except Exception:
                return ""

        for worker, theirs in self._client.run(installed, on_error="ignore").items():
            if theirs != release:
                raise InputError(
                    _(
                        "The worker at {worker} has {theirs}, and this is {ours}. "
                        "Install the same release everywhere.",
                        worker=worker,
                        theirs=theirs or _("no Tenbin that has this game"),
                        ours=release,
                    )
                )

    def size(self) -> int:
        try:
            if not (threads := self._client.nthreads()):
                self._client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            cause = _("it has had no worker for {count} seconds", count=WORKER_SECONDS)
            raise self._lost(cause) from None
        except Exception as error:
            raise self._lost(str(error)) from None
        return sum(threads.values()) or 1

    def submit(self, job: Task[T]) -> Future[T]:
        try:
            future: Future[T] = self._executor.submit(job.run)
        except Exception as error:
            raise self._lost(str(error)) from None
        return future

    def result(self, future: Future[T]) -> T:
        try:
            return future.result()
        except self._failures as error:
            raise self._lost(str(error) or _("the scheduler has gone, or dropped a job")) from None

    def close(self) -> None:
        self._client.close()

    def _lost(self, cause: str) -> RunError:
        return RunError(
            _(
                "The cluster at {address} cannot go on: {cause}. "
                "With --out, the same command will resume.",
                address=self._address,
                cause=cause,
            )
        )
