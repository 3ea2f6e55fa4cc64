"""The registry finds the games, each of which is an entry point of the group `tenbin.games`."""

import tomllib
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from sim.engine.errors import InputError, did_you_mean
from sim.engine.game import SHARED_METRICS, Game
from sim.messages import Message, _, all_of, listed

GROUP = "tenbin.games"


def game_names() -> list[str]:
    """Returns every registered name, and imports no game."""
    return sorted(_entries())


@cache
def load_game(name: str) -> Game:
    if name not in _entries():
        raise InputError(
            _(
                "There is no game {name!r}.{near} The games are {games}.",
                name=name,
                near=did_you_mean(name, game_names()),
                games=listed(game_names()),
            )
        )
    entry = _entries()[name][0]
    if not _is_bundled(entry) and (clash := _clash(name)):
        raise InputError(clash)
    try:
        game: Game = entry.load()
    except (Exception, SystemExit) as error:
        raise _broken(entry, f"{type(error).__name__}: {error}") from error
    if fault := _fault_of(game, name):
        raise _broken(entry, fault)
    return game


def working_games() -> list[Game]:
    """Returns the games that load, by rank."""
    games = [load_game(name) for name in game_names() if not _error_of(name)]
    return sorted(games, key=lambda game: game.rank)


def problems() -> list[Message]:
    """Returns a message for each plug-in that cannot be used."""
    found = [_error_of(name) or _clash(name) for name in game_names()]
    return [problem for problem in found if problem]


@cache
def _entries() -> dict[str, list[EntryPoint]]:
    """A bundled game comes first under its name, so that no plug-in can put it out of use."""
    found: dict[str, dict[str, EntryPoint]] = {}
    for entry in [*_checkout_entries(), *entry_points(group=GROUP)]:
        found.setdefault(entry.name, {}).setdefault(entry.value, entry)
    return {
        name: sorted(claims.values(), key=_is_bundled, reverse=True)
        for name, claims in found.items()
    }


def _checkout_entries() -> list[EntryPoint]:
    """A checkout that is merely on the path has no metadata, but has its project file."""
    path = Path(__file__).parents[1] / "pyproject.toml"
    project = tomllib.loads(path.read_text("utf-8")).get("project", {}) if path.is_file() else {}
    declared = project.get("entry-points", {}).get(GROUP, {})
    entries = [EntryPoint(name, value, GROUP) for name, value in declared.items()]
    return [entry for entry in entries if _is_bundled(entry)]


def _is_bundled(entry: EntryPoint) -> bool:
    return entry.value.startswith(f"{__package__}.")


def _origin(entry: EntryPoint) -> str:
    return f"{entry.dist.name} ({entry.value})" if entry.dist else entry.value


def _error_of(name: str) -> Message | None:
    try:
        load_game(name)
    except InputError as error:
        message: Message = error.args[0]
        return message
    return None


def _clash(name: str) -> Message | None:
    first, *rivals = _entries()[name]
    if not rivals:
        return None
    if _is_bundled(first):
        return _(
            "{plugins} cannot be used, since {name!r} is a bundled game. Register another name.",
            plugins=all_of([_origin(entry) for entry in rivals]),
            name=name,
        )
    return _(
        "{plugins} each register a game {name!r}. Uninstall all but one, or rename theirs.",
        plugins=all_of(sorted(_origin(entry) for entry in (first, *rivals))),
        name=name,
    )


def _fault_of(game: object, name: str) -> Message | None:
    if not isinstance(game, Game):
        return _("its entry point must refer to a `Game`")
    if game.name != name:
        return _("its `Game` is named {other!r}, unlike its entry point", other=game.name)
    if "lead" not in game.statistic_names:
        return _("one of its statistics must be `lead`")
    names = [*SHARED_METRICS, *(metric.name for metric in game.metrics)]
    if taken := [metric for metric in names if names.count(metric) > 1]:
        return _("the name of its metric {name!r} is taken", name=taken[0])
    if game.folder and not game.folder.is_dir():
        return _("its folder {path} is missing", path=game.folder)
    return None


def _broken(entry: EntryPoint, cause: str) -> InputError:
    return InputError(
        _(
            "The game {name!r} of {plugin} cannot be loaded: {cause}. "
            "Mend that package, or uninstall it.",
            name=entry.name,
            plugin=_origin(entry),
            cause=cause,
        )
    )
