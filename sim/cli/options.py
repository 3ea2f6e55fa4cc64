"""The options that commands share, each defined once."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from sim.cli.output import interruptible, show_result

if TYPE_CHECKING:
    from sim.api.result import Result

Game = Annotated[str, Argument(metavar="GAME", help="One of the games of `tenbin list`.")]
Decks = Annotated[
    list[str],
    Argument(metavar="DECK...", help="A bundled name, a file or a deck code. NAME=DECK names it."),
]
ResultFolder = Annotated[Path, Argument(metavar="DIR", help="A folder written with --out.")]
Games = Annotated[
    int | None, Option("--games", "-n", metavar="N", help="Games to play, for each point.")
]
Precision = Annotated[
    float | None,
    Option(metavar="P", help="Play until the interval's half-width is P. Then -n is the most."),
]
Seed = Annotated[
    int | None, Option(metavar="N", help="By default the stored run's, or one picked and printed.")
]
Jobs = Annotated[
    int | None, Option("--jobs", "-j", metavar="N", help="Worker processes. By default, all cores.")
]
Cluster = Annotated[str | None, Option(metavar="ADDRESS", help="Play on this Dask scheduler.")]
Agent = Annotated[
    list[str] | None,
    Option(
        metavar="NAME",
        help="Who plays: a name from `tenbin list` (heuristic), or your own module:Class. "
        "Once for all, or once for each deck.",
    ),
]
SkillCheck = Annotated[
    bool, Option("--skill-check", help="Ask again with careless, heuristic and search players.")
]
SkillGames = Annotated[
    int | None, Option(metavar="N", help="The most games that search plays in that check (2,000).")
]
BestOf = Annotated[
    int | None, Option(metavar="N", help="3 plays best-of-three matches. Then -n counts matches.")
]
SidePlan = Annotated[
    list[Path] | None,
    Option(metavar="FILE", help="The cards that go out and in for games 2 and 3. Repeatable."),
]
Enemy = Annotated[
    str | None,
    Option(metavar="NAME", help="In a co-operative game: a bundled enemy, a file or a deck list."),
]
Field = Annotated[
    Path | None, Option(metavar="FILE", help="`SHARE DECK` lines, in place of the second deck.")
]
Set = Annotated[
    list[str] | None, Option("--set", metavar="KNOB=VALUE", help="Set a knob. Repeatable.")
]
Cards = Annotated[list[Path] | None, Option(metavar="FILE", help="More cards. Repeatable.")]
Mayor = Annotated[
    list[str] | None, Option(metavar="NAME", help="For a list that names no mayor. Repeatable.")
]
AllowIllegal = Annotated[
    bool, Option("--allow-illegal", help="Play a deck that breaks the construction rules.")
]
Strict = Annotated[
    bool, Option("--strict", help="Refuse a deck with a card that is not fully modelled.")
]
Out = Annotated[
    Path | None, Option(metavar="DIR", help="Keep the results here. The same command resumes.")
]
Events = Annotated[bool, Option("--events", help="With --out, also keep each card's events.")]
Lang = Annotated[str, Option(metavar="CODE", help="The language of report.html: en or ja.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object, and nothing else.")]

SHARED: dict[str, tuple[Any, object]] = {
    "seed": (Seed, None),
    "jobs": (Jobs, None),
    "cluster": (Cluster, None),
    "agent": (Agent, None),
    "enemy": (Enemy, None),
    "field": (Field, None),
    "set": (Set, None),
    "cards": (Cards, None),
    "mayor": (Mayor, None),
    "allow_illegal": (AllowIllegal, False),
    "strict": (Strict, False),
    "out": (Out, None),
    "events": (Events, False),
    "lang": (Lang, "en"),
    "json": (Json, False),
}


def study(command: Callable[..., "Result"]) -> Callable[..., None]:
    """Makes a command of a function that takes `**shared` and returns a result.

    It gains every shared option that it does not declare itself, and its result is printed.
    """
    own = [p for p in inspect.signature(command).parameters.values() if p.kind != p.VAR_KEYWORD]
    added = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind)
        for name, (kind, default) in SHARED.items()
        if name not in {parameter.name for parameter in own}
    ]

    def wrapper(*, json: bool, **options: Any) -> None:
        with interruptible(options.get("out")):
            result = command(keep_rows=False, **options)
        show_result(result, json)

    wrapper.__doc__ = command.__doc__
    wrapper.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
    wrapper.__annotations__ = {p.name: p.annotation for p in (*own, *added)}
    return wrapper
