"""Real processes and real signals."""

import json
import os
import random
import signal
import subprocess
import sys
import time

import pandas as pd
import psutil
import pytest
from processes import LONG_RUN, finished_run, started, wait_for_parts, wait_until
from running import TENBIN, builder_and_spec, figures, quick_run, snapshot

import sim
from sim.runner.workers.jobs import Job
from sim.runner.workers.pool import LocalPool

posix = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")


def test_any_number_of_workers_gives_the_same_games():
    alone, three = (quick_run(games=250, jobs=jobs, events=True) for jobs in (1, 3))
    assert figures(alone.summary) == figures(three.summary)
    for table in ("games", "turns", "events"):
        pd.testing.assert_frame_equal(getattr(alone, table), getattr(three, table))


def interrupt(process):
    os.killpg(process.pid, signal.SIGINT)
    _, errors = process.communicate(timeout=60)
    assert process.returncode == 130
    assert "will resume" in errors and "Traceback" not in errors


def kill_parent(process):
    process.kill()
    process.wait()


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@posix
def test_after_ctrl_c_and_sigkill_the_command_resumes_and_survives_a_killed_worker(tmp_path):
    command, moments = [*TENBIN, *LONG_RUN, "-j2", "--out", tmp_path], random.Random(1)
    kept = {}
    for stop in (interrupt, kill_parent):
        with started(command) as process:
            wait_for_parts(tmp_path, len(kept) + 1)
            time.sleep(moments.uniform(0, 0.02))
            children = psutil.Process(process.pid).children(recursive=True)
            stop(process)
            assert len(children) >= 2
            wait_until(lambda children=children: all(map(gone, children)))
        assert not (tmp_path / "summary.json").exists()
        parts = {f: data for f, data in snapshot(tmp_path / "games").items() if f.name[0] != "."}
        assert kept.items() < parts.items()
        kept = parts

    with started(command) as process:
        wait_for_parts(tmp_path, len(kept) + 1)
        children = psutil.Process(process.pid).children()
        next(child for child in children if "LokyProcess" in " ".join(child.cmdline())).kill()
        output, errors = process.communicate(timeout=300)
    assert process.returncode == 0
    assert "A worker process died" in errors
    assert kept.items() < snapshot(tmp_path / "games").items()
    assert figures(json.loads(output)) == figures(finished_run().summary)
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / "turns"), finished_run().turns)


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_pool_that_is_closed_at_once_ends_quietly_and_needs_no_pgrep(monkeypatch):
    monkeypatch.setenv("PATH", "")
    job = Job(point="", spec=builder_and_spec()[1].encode(), seed=1, start=0, stop=100, release="")
    pool = LocalPool(1)
    for _ in range(3):
        pool.submit(job)
    workers = [
        child for child in psutil.Process().children() if child.pid in pool._executor._processes
    ]
    pool.close()
    assert workers and all(map(gone, workers))


def test_workers_that_keep_dying_end_the_run(monkeypatch):
    monkeypatch.setattr("sim.runner.workers.pool.MAX_RESTARTS", 1)
    monkeypatch.setattr("sim.runner.workers.pool._serve", lambda parent: os._exit(1))
    with pytest.raises(sim.RunError, match="died 2 times"):
        quick_run(jobs=2)


@posix
def test_a_real_refusal_to_write_ends_cleanly_and_resumes(tmp_path):
    import resource

    def small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1_000, 1_000))

    quick_run(games=10, out=tmp_path)
    command = [*TENBIN, "run", "ijinden", "red", "blue", "--agent=random", "-n30", "-j1"]
    full = subprocess.run(
        [*command, "--out", tmp_path], capture_output=True, text=True, preexec_fn=small_files
    )
    assert full.returncode == 3
    assert "will resume" in full.stderr and "Traceback" not in full.stderr
    assert len(sim.load(tmp_path).games) == 10
    assert figures(quick_run(games=30, out=tmp_path).summary) == figures(
        quick_run(games=30).summary
    )
