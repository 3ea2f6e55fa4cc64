"""Shortcuts for tests of the runner, the public calls and the command line."""

import contextlib
import io
import json
import sys
from dataclasses import dataclass
from pathlib import Path

import sim
from sim.cli import main
from sim.engine.replay.story import Replay
from sim.render.replay import text
from sim.runner.replay.stories import tell
from sim.studies.run.options import Options
from sim.studies.shared.session import Session

TENBIN = [sys.executable, "-P", "-m", "sim"]
"""`-P` keeps the checkout from hiding the build under test."""

QUICK = {"agent": "random", "seed": 1, "jobs": 1, "quiet": True, "report": False}


def quick_run(*decks, game="ijinden", games=40, **options):
    return sim.run(game, decks or ("red", "blue"), games=games, **(QUICK | options))


def builder_and_spec(*decks, game="ijinden", **options):
    given = {"game": game, "decks": decks or ("red", "blue"), **QUICK, **options}
    session = Session("run", Options.read(given))
    return session.builder, session.specify()


def told(simulation, index):
    """Every line of a game of seed 1."""
    status = simulation.play(1, range(index, index + 1)).games["status"][0]
    story = tell(simulation, 1, index, status, with_scenes=False)
    return text.lines(Replay("", (story,)), True, "en")


def figures(summary):
    """What must not depend on how a run was carried out."""
    return {key: value for key, value in summary.items() if key not in ("seconds", "warnings")}


def snapshot(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@dataclass
class Finished:
    status: int
    out: str
    err: str

    def json(self):
        return json.loads(self.out)


def tenbin(*arguments):
    """Runs the command line in this process."""
    out, err, status = io.StringIO(), io.StringIO(), 0
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as ending:
            status = ending.code
    return Finished(status, out.getvalue(), err.getvalue())
