import sim
from sim.cli.options import Games, Jobs, Json, Lang, Out, Seed
from sim.cli.output import show_result

DUEL = ("ijinden", "red", "blue")


def demo(
    games: Games = None,
    seed: Seed = 1,
    jobs: Jobs = None,
    out: Out = None,
    lang: Lang = "en",
    json: Json = False,
) -> None:
    """What can this do? Answers a real question about two starter decks."""
    from sim.engine import is_compiled

    if games is None:
        games = 20_000 if is_compiled() else 400
    if not json:
        print("Does Ijinden's red starter beat the blue one, and how much does going first matter?")
        print(f"$ tenbin run {' '.join(DUEL)} -n {games} --seed {seed}\n", flush=True)
    show_result(
        sim.run(*DUEL, games=games, seed=seed, jobs=jobs, out=out, lang=lang, keep_rows=False), json
    )
    if not json:
        print("\nNext: `tenbin list` shows the decks and knobs, and `tenbin --help` the commands.")
