"""`tenbin demo` plays two real studies, and shows the command that asks each."""

from pathlib import Path
from typing import Any

import typer

import sim
from sim.cli import output
from sim.cli.parameters import play
from sim.messages import _


def demo(json: bool, games: int | None, seed: int | None, out: str | None, **how: Any) -> None:
    from sim.engine import is_compiled
    from sim.registry import working_games

    # Sized to end within a minute on two cores. An uncompiled build can only show the idea.
    duels, trials = (10_000, None) if is_compiled() else (400, 24)
    duels, trials = (duels, trials) if games is None else (games, games)
    seed = 1 if seed is None else seed

    def ask(question: str, command: str, words: tuple[str, ...], **options: Any) -> "sim.Result":
        if not json:
            given = {name: value for name, value in options.items() if value is not None}
            flags = [f"--{name} {value}" for name, value in given.items() if name != "out"]
            output.show([[question, " ".join(["$ tenbin", command, *words, *flags])]])
            print(flush=True)
        result = play(command, *words, **options, **how)
        if not json:
            output.show_result(result, json)
            print()
        return result

    demos = [(game.name, game.demo, game.tuning) for game in working_games() if game.demo]
    name, run = next((name, demo) for name, demo, plan in demos if not plan)
    duel = ask(run.question, "run", (name, *run.decks), games=duels, seed=seed, out=out)
    name, tune = next((name, demo) for name, demo, plan in demos if plan)
    folder = None if out is None else Path(out, "tuning")
    tuning = ask(tune.question, "tune", (name, *tune.decks), games=trials, seed=seed, out=folder)
    advice = _("Next: `tenbin list` shows the decks and knobs, and `tenbin --help` the commands.")
    output.show([[advice]], duel.summary | {"tuning": tuning.summary}, json)
    raise typer.Exit(int(duel._has_errors() or tuning._has_errors()))
