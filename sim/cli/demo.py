from typing import Any

import typer

import sim
from sim.cli.options import Cluster, Games, Jobs, Json, Lang, Out, Seed
from sim.cli.output import interruptible, show, show_result

DUEL = ("ijinden", "red", "blue")
TEAM = ("city", "elves", "soldiers", "vampires")


def demo(
    games: Games = None,
    seed: Seed = 1,
    jobs: Jobs = None,
    cluster: Cluster = None,
    out: Out = None,
    lang: Lang = "en",
    json: Json = False,
) -> None:
    """What can this do? Measures two starter decks, and tunes an enemy for a table of three."""
    from sim.engine import is_compiled

    # Sized to end within a minute on two cores. An uncompiled build can only show the idea.
    duels, trials, tolerance = (10_000, 2_000, 0.03) if is_compiled() else (400, 40, 0.15)
    duels, trials = (duels, trials) if games is None else (games, games)
    how: dict[str, Any] = {"jobs": jobs, "cluster": cluster, "lang": lang, "keep_rows": False}

    def ask(question: str, command: str, words: tuple[str, ...], **options: Any) -> "sim.Result":
        if not json:
            flags = [f"--{name} {value}" for name, value in options.items() if name != "out"]
            print(f"{question}\n$ tenbin {command}", *words, *flags, end="\n\n", flush=True)
        with interruptible(out):
            result: sim.Result = getattr(sim, command)(*words, **options, **how)
        if not json:
            show_result(result, json)
            print()
        return result

    duel = ask(
        "Does Ijinden's red starter beat the blue one, and how much does going first matter?",
        "run",
        DUEL,
        games=duels,
        seed=seed,
        out=out,
    )
    tuning = ask(
        "In City Defense, how many cards should the goblin army reveal, for three friends to win "
        "60% of their games?",
        "tune",
        TEAM,
        vary="rules.reveal_divisor",
        target=0.6,
        tolerance=tolerance,
        games=trials,
        seed=seed,
        out=out and out / "tuning",
    )
    if json:
        show(duel.summary | {"tuning": tuning.summary}, [], json)
        raise typer.Exit(1 if duel.summary["errors"] or tuning.summary["errors"] else 0)
    print("Next: `tenbin list` shows the decks and knobs, and `tenbin --help` the commands.")
