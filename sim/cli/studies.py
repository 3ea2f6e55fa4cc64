"""Each study as a command, made from its options, and the command that runs a study file."""

from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Annotated, Any

from typer import Argument, Option

import sim
from sim.cli import output
from sim.cli.parameters import Cluster, Games, Jobs, Json, Out, Seed, described
from sim.messages import _
from sim.studies.shared.options import REQUIRED, StudyOptions


def study_command(study: str, declared: type[StudyOptions]) -> Callable[..., None]:
    options = declared.declared("argument", "question", "conduct")

    def command(game: str, decks: list[str], json: bool, **given: Any) -> None:
        for each in options:
            if (size := each.kind.words) > 1 and (words := given[each.name]):
                given[each.name] = [words[at : at + size] for at in range(0, len(words), size)]
        _answer(getattr(sim, study), json, game, decks, **given)

    parameters = [
        Parameter(each.name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
        for each in options
        for default in [Parameter.empty if each.default is REQUIRED else each.default or None]
        for annotation in [Annotated[each.kind.typed, described(each)]]
    ]
    parameters.append(Parameter("json", Parameter.KEYWORD_ONLY, default=False, annotation=Json))
    command.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    return command


def study(
    file: Annotated[
        str, Argument(metavar="FILE", help=_("A TOML file, or a bundled study of `tenbin list`."))
    ],
    only: Annotated[
        list[str] | None, Option(metavar="NAME", help=_("Run this part alone. Repeatable."))
    ] = None,
    games: Games = None,
    seed: Seed = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    out: Out = None,
    json: Json = False,
) -> None:
    _answer(
        sim.study,
        json,
        file,
        only=only,
        games=games,
        seed=seed,
        jobs=jobs,
        cluster=cluster,
        out=out,
    )


def _answer(call: Callable[..., "sim.Result"], json: bool, *words: object, **options: Any) -> None:
    with output.playing(is_stored=options["out"] is not None):
        result = call(*words, **options, keep_rows=False, lang=output.LANGUAGE.get())
    output.show_result(result, json)
