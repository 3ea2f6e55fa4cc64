from typing import Annotated

from typer import Argument, Option

import sim
from sim.cli.options import Cluster, Games, Jobs, Json, Lang, Out, Seed
from sim.cli.output import interruptible, show_result


def study(
    file: Annotated[
        str, Argument(metavar="FILE", help="A TOML file, or a bundled study of `tenbin list`.")
    ],
    only: Annotated[
        list[str] | None, Option(metavar="NAME", help="Run this part alone. Repeatable.")
    ] = None,
    games: Games = None,
    seed: Seed = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    out: Out = None,
    lang: Lang = "en",
    json: Json = False,
) -> None:
    """Runs the commands of a study file. `tenbin new study` writes one to start from."""
    with interruptible(out):
        result = sim.study(
            file,
            only=only,
            games=games,
            seed=seed,
            jobs=jobs,
            cluster=cluster,
            out=out,
            lang=lang,
            keep_rows=False,
        )
    show_result(result, json)
