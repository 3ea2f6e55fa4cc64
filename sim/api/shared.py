"""The options that every study takes, and the steps with which each begins."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from os import PathLike
from pathlib import Path
from typing import Any, TypedDict

from sim.catalog import Catalog, load_game
from sim.engine.errors import InputError, did_you_mean
from sim.runner import lab, own_agents
from sim.runner.bench import Bench, Setting
from sim.runner.folder import Folder
from sim.runner.notices import Notices
from sim.runner.spec import Spec

Name = str | PathLike[str]
Names = Name | Sequence[Name]
AnyAgent = str | own_agents.Agent | type[own_agents.Agent]
Settings = str | Sequence[Setting] | Mapping[str, object]

DEFAULT_GAMES = 10_000


class Shared(TypedDict, total=False):
    """Each is the command-line option of the same name, but for the last three."""

    agent: AnyAgent | Sequence[AnyAgent] | None
    enemy: Name | None
    field: Name | None
    set: Settings | None
    cards: Names | None
    mayor: str | Sequence[str] | None
    allow_illegal: bool
    strict: bool
    seed: int | None
    jobs: int | None
    cluster: str | None
    out: Name | None
    events: bool
    lang: str
    report: bool
    """With `out`, whether to write report.html. True by default."""
    quiet: bool
    """Shows neither progress nor warnings. The warnings are still in the summary."""
    keep_rows: bool
    """Without `out`, whether to keep each game's rows in a temporary folder. True by default."""


def names(given: Names | Iterable[Names] | None) -> list[str]:
    """One name, several or none, as a flat list."""
    if given is None:
        return []
    if isinstance(given, str | PathLike):
        return [str(given)]
    if not isinstance(given, Iterable):
        raise InputError(f"Expected a name or a path, not {given!r}.")
    return [name for item in given for name in names(item)]


def agent_names(shared: Shared) -> list[str]:
    given = shared.get("agent")
    listed = given if isinstance(given, list | tuple) else [] if given is None else [given]
    return [own_agents.name_of(agent) for agent in listed] or ["heuristic"]


def settings(given: Settings | None) -> list[Setting]:
    if isinstance(given, Mapping):
        return list(given.items())
    listed: Iterable[Any] = given if isinstance(given, list | tuple) else [given]
    return [s for item in listed for s in ([item] if _is_pair(item) else names(item))]


def _is_pair(item: object) -> bool:
    return isinstance(item, tuple) and len(item) == 2


def open_bench(game: str, shared: Shared, sided: bool = False) -> Bench:
    known = Shared.__annotations__
    for option in shared:
        if option not in known:
            raise TypeError(f"There is no option {option!r}.{did_you_mean(option, known)}")
    return Bench(
        Catalog(load_game(game), names(shared.get("cards"))),
        Notices(None if shared.get("quiet") else _print_warning),
        allow_illegal=shared.get("allow_illegal", False),
        strict=shared.get("strict", False),
        plays_side_decks=sided,
    )


def _print_warning(warning: str) -> None:
    print(f"Warning: {warning}", file=sys.stderr, flush=True)


def prepare(
    game: str, decks: Iterable[Names], shared: Shared, check: bool = True, sided: bool = False
) -> tuple[Bench, Spec]:
    """The specification that the decks and options describe, and the bench on which to vary it."""
    bench = open_bench(game, shared, sided)
    enemy, field = shared.get("enemy"), shared.get("field")
    spec = bench.specify(
        names(decks),
        agents=agent_names(shared),
        enemy=None if enemy is None else str(enemy),
        field=None if field is None else str(field),
        mayors=names(shared.get("mayor")),
    )
    return bench, bench.change(spec, settings(shared.get("set")), check=check, warn_same=True)


def open_lab(
    command: str,
    bench: Bench,
    spec: Spec,
    shared: Shared,
    question: Mapping[str, Any] | None = None,
) -> AbstractContextManager[lab.Lab]:
    """`question` is what, beside `spec`, must be the same for a stored study to be resumed."""
    return lab.open_lab(
        command,
        spec,
        question,
        notices=bench.notices,
        folder=_folder(shared),
        seed=shared.get("seed"),
        jobs=shared.get("jobs"),
        cluster=shared.get("cluster"),
        events=shared.get("events", False),
    )


def _folder(shared: Shared) -> Folder | None:
    if (out := shared.get("out")) is not None:
        return Folder(Path(out).expanduser())
    if shared.get("keep_rows", True):
        return Folder.scratch()
    if shared.get("events"):
        raise InputError("--events needs somewhere to keep them. Add --out DIR.")
    return None
