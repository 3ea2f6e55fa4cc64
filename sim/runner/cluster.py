"""A Dask cluster as a pool. Jobs carry their whole specification, so workers need no files."""

import logging
from concurrent.futures import CancelledError, Future
from typing import Any

from sim.engine.errors import InputError
from sim.runner.errors import RunError
from sim.runner.play import Job, Part, play

CONNECT_SECONDS = 10
WORKER_SECONDS = 60
"""How long a cluster may be without workers."""


class ClusterPool:
    def __init__(self, address: str, release: str, game: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError(
                '--cluster needs Dask. In the folder of Tenbin\'s source: pip install ".[cluster]"'
            ) from None
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # we say it ourselves
        self._address = address
        self._failures = (OSError, CancelledError, distributed.KilledWorker)
        try:
            client: Any = distributed.Client
            self._client = client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(
                f"--cluster {address}: no Dask scheduler answers ({error}). "
                "Give the address that `dask scheduler` printed, as in tcp://HOST:8786"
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
                from sim.runner.play import release

                return release(game)
            except Exception:
                return "no Tenbin that has this game"

        for worker, theirs in self._client.run(installed, on_error="ignore").items():
            if theirs != release:
                raise InputError(
                    f"The worker at {worker} has {theirs}, and this is {release}. "
                    "Install the same release everywhere."
                )

    def size(self) -> int:
        try:
            if not (threads := self._client.nthreads()):
                self._client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            raise self._lost(f"it has had no worker for {WORKER_SECONDS} seconds") from None
        except Exception as error:
            raise self._lost(str(error)) from None
        return sum(threads.values()) or 1

    def submit(self, job: Job) -> Future[Part]:
        try:
            future: Future[Part] = self._executor.submit(play, job)
        except Exception as error:
            raise self._lost(str(error)) from None
        return future

    def result(self, future: Future[Part]) -> Part:
        try:
            return future.result()
        except self._failures as error:
            raise self._lost(str(error) or "the scheduler has gone, or dropped a job") from None

    def close(self) -> None:
        self._client.close()

    def _lost(self, cause: str) -> RunError:
        return RunError(
            f"The cluster at {self._address} cannot go on: {cause}. "
            "With --out, the same command will resume."
        )
