"""A real Dask scheduler and its workers, on loopback."""

import contextlib
import importlib
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pytest
from processes import LONG_RUN, finished_run, started, wait_for_parts, wait_until
from running import TENBIN, figures, quick_run, tenbin

import sim

distributed = pytest.importorskip("distributed", reason="needs the extra `cluster`")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses process groups")

DASK = [sys.executable, "-P", "-m", "dask"]
LOOPBACK = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
SILENT = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
SECONDS = re.compile(r'"seconds": [\d.]+')

OTHER_COMMANDS = [
    "run ijinden red blue --best-of 3",
    "compare ijinden red blue --change rules.guardians=3",
    "sweep ijinden red blue --vary rules.guardians=2,3",
    "tune ijinden red blue --vary rules.guardians=2..4 --target 0.5",
    "matchups ijinden red blue",
    "impact ijinden red blue",
    "balance grid red white",
    "build grid red white --swaps 1",
    "price grid cinder-hound red",
    "study maryoku-count",
    "demo",
]
AGENT = """
import sim
from far_beside import pick

class Fixed(sim.Agent):
    def choose(self, view):
        return pick(view)
"""


class Forgetful(dict):
    """This cache keeps nothing."""

    def put(self, key, value):
        pass


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    file = tmp_path_factory.mktemp("dask") / "scheduler.json"
    with started([*DASK, "scheduler", *LOOPBACK, "--port=0", "--scheduler-file", file], **SILENT):
        wait_until(lambda: file.exists() and file.read_text().rstrip().endswith("\n}"))
        yield json.loads(file.read_text())["address"]


@contextlib.contextmanager
def workers(address, count, folder, threads=1, **options):
    command = [*DASK, "worker", address, *LOOPBACK, f"--nthreads={threads}", "--no-nanny"]
    command += ["--local-directory", folder]
    with contextlib.ExitStack() as stack, distributed.Client(address) as client:
        wait_until(lambda: not client.nthreads())
        processes = [
            stack.enter_context(started(command, **SILENT, **options)) for _ in range(count)
        ]
        client.wait_for_workers(count, timeout=120)
        yield processes


def test_a_cluster_gives_the_local_result_though_a_worker_dies(address, tmp_path):
    out = tmp_path / "out"
    with workers(address, 2, tmp_path) as (first, _):
        with started([*TENBIN, *LONG_RUN, "--cluster", address, "--out", out]) as process:
            wait_for_parts(out, 2)
            first.kill()
            assert not (out / "summary.json").exists()
            output, errors = process.communicate(timeout=300)
        assert process.returncode == 0, errors
        assert figures(json.loads(output)) == figures(finished_run().summary)
        pd.testing.assert_frame_equal(pd.read_parquet(out / "games"), finished_run().games)

        with contextlib.chdir(tmp_path):
            check_that_no_file_is_needed(address)
        for command in OTHER_COMMANDS:
            there, here = (
                tenbin(*command.split(), "--seed=1", "-n2", "--json", *where)
                for where in (["--cluster", address], ["-j1"])
            )
            assert there.status == 0, there.err
            assert SECONDS.sub("", there.out) == SECONDS.sub("", here.out)


def check_that_no_file_is_needed(address):
    """The worker, in another folder, can see neither the deck nor the agent's modules."""
    Path("mine.txt").write_text("40 R-13\n")
    decisions = []
    for choice in ("0", "+1"):  # edited between two runs on the same worker
        Path("far_away.py").write_text(AGENT)
        Path("far_beside.py").write_text(f"def pick(view): return view.actions[{choice}]")
        for module in ("far_away", "far_beside"):
            sys.modules.pop(module, None)
        importlib.invalidate_caches()
        there, here = (
            quick_run("mine.txt", "red", games=4, agent="far_away:Fixed", cluster=at)
            for at in (address, None)
        )
        assert figures(there.summary) == figures(here.summary)
        decisions.append(there.summary["decisions"])
    assert decisions[0] != decisions[1]


def test_the_threads_of_one_worker_share_no_game(address, tmp_path, monkeypatch):
    def choose(self, view):
        time.sleep(0)  # lets the other thread in
        return view.suggestion

    monkeypatch.setattr("sim.runner.store.parts.next_boundary", lambda index: index + 3)
    agent = type("Mine", (sim.Agent,), {"choose": choose, "__module__": "__main__"})
    with workers(address, 1, tmp_path, threads=2):
        there = quick_run(agent=agent, games=12, cluster=address)
    pd.testing.assert_frame_equal(there.games, quick_run(games=12, agent="heuristic").games)


def test_practice_on_a_cluster_teaches_what_it_does_here(address, tmp_path, monkeypatch):
    monkeypatch.setattr("sim.runner.practice.coach._cache_for", lambda learning: Forgetful())
    monkeypatch.setattr("sim.runner.practice.rounds._GAMES_A_LESSON", 2)
    monkeypatch.setattr("sim.runner.practice.rounds.is_better", lambda gains: True)
    options = {"agent": "practised", "practice": 4, "games": 4}
    with workers(address, 1, tmp_path, threads=2):
        there = quick_run(**options, cluster=address, out=tmp_path / "there")
    assert figures(there.summary) == figures(quick_run(**options, out=tmp_path / "here").summary)
    [ours], [theirs] = (tmp_path.glob(f"{place}/practice/*.json") for place in ("here", "there"))
    assert ours.read_bytes() == theirs.read_bytes()


def test_a_worker_of_another_release_is_refused(address, tmp_path):
    package = Path(sim.__file__).parent
    other = shutil.copytree(package, tmp_path / "other" / "sim") / "version.py"
    other.write_text(other.read_text().replace(f'"{sim.__version__}"', '"0.0.1"'))
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "other")}
    with (
        workers(address, 1, tmp_path, env=environment),
        pytest.raises(sim.InputError, match=r"has Tenbin 0\.0\.1 .* same release"),
    ):
        quick_run(cluster=address)


def test_a_port_with_no_scheduler_is_bad_input(monkeypatch):
    monkeypatch.setattr("sim.runner.workers.cluster.CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(sim.InputError, match="no Dask scheduler answers"):
            quick_run(cluster=f"tcp://127.0.0.1:{ours.getsockname()[1]}")
