"""Starting real processes in a test, and leaving none behind."""

import contextlib
import functools
import os
import signal
import subprocess
import time

from running import quick_run

from sim.engine import is_compiled

GAMES = 8_000 if is_compiled() else 1_500
"""Enough for a run to be interrupted several times."""

LONG_RUN = ["run", "ijinden", "red", "blue", "--agent=random", "--seed=1", f"-n{GAMES}", "--json"]


@functools.cache
def finished_run():
    return quick_run(games=GAMES)


@contextlib.contextmanager
def started(command, **options):
    """In a process group of its own, which is killed on the way out."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    with subprocess.Popen(
        command,
        text=True,
        start_new_session=True,
        # A test run in the background would hand down its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **options,
    ) as process:
        try:
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)


def wait_for_parts(folder, count):
    wait_until(lambda: len(list(folder.glob("games/[0-9]*.parquet"))) >= count)
