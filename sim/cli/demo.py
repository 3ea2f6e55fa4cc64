import typer

import sim
from sim.cli.options import Games, Jobs, Json, Lang, Out, Seed
from sim.cli.output import show, show_result

DUEL = ("ijinden", "red", "blue")
TEAM = ("city", "elves", "soldiers", "vampires")
KNOB, TARGET = "rules.reveal_divisor", 0.6


def demo(
    games: Games = None,
    seed: Seed = 1,
    jobs: Jobs = None,
    out: Out = None,
    lang: Lang = "en",
    json: Json = False,
) -> None:
    """What can this do? Measures two starter decks, and tunes an enemy for a table of three."""
    from sim.engine import is_compiled

    # Sized to end within a minute on two cores. An uncompiled build can only show the idea.
    duels, trials, tolerance = (20_000, 2_000, 0.03) if is_compiled() else (400, 40, 0.15)
    duels, trials = (duels, trials) if games is None else (games, games)

    def announce(question: str, *command: object) -> None:
        if not json:
            print(f"{question}\n$ tenbin {' '.join(map(str, command))} --seed {seed}\n", flush=True)

    announce(
        "Does Ijinden's red starter beat the blue one, and how much does going first matter?",
        *("run", *DUEL, "-n", duels),
    )
    duel = sim.run(*DUEL, games=duels, seed=seed, jobs=jobs, out=out, lang=lang, keep_rows=False)
    if not json:
        show_result(duel, json)
    announce(
        "\nIn City Defense, how many cards should the goblin army reveal, for three friends to "
        f"win {TARGET:.0%} of their games?",
        *(
            "tune",
            *TEAM,
            "--vary",
            KNOB,
            "--target",
            TARGET,
            "--tolerance",
            tolerance,
            "-n",
            trials,
        ),
    )
    tuning = sim.tune(
        *TEAM,
        vary=KNOB,
        target=TARGET,
        tolerance=tolerance,
        games=trials,
        seed=seed,
        jobs=jobs,
        out=out and out / "tuning",
        lang=lang,
        keep_rows=False,
    )
    if json:
        show(duel.summary | {"tuning": tuning.summary}, [], json)
        raise typer.Exit(1 if duel.summary["errors"] or tuning.summary["errors"] else 0)
    show_result(tuning, json)
    print("\nNext: `tenbin list` shows the decks and knobs, and `tenbin --help` the commands.")
