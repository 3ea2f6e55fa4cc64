"""This module plays a stored game again, unless it would now be another game."""

import msgspec

from sim.engine.errors import InputError, did_you_mean
from sim.messages import Message, _, joined, listed
from sim.registry import load_game
from sim.runner.practice.coach import shelve_stored_weights
from sim.runner.spec import Spec
from sim.runner.store import parts
from sim.runner.store.answer import StoredPoint
from sim.runner.store.folder import SUMMARY, Folder
from sim.runner.store.rows import Rows
from sim.runner.store.tally import CardCounts
from sim.runner.workers.jobs import Simulation, simulation_of

_SHOWN = 40
"""The most points that a message lists."""


class _Answered(msgspec.Struct):
    point: str | None = None


def usual_point(folder: Folder) -> str | None:
    """Returns the point that is a finished study's answer, if it has one as a tuning does."""
    point = folder.read(SUMMARY, _Answered).point if (folder.path / SUMMARY).exists() else None
    return point if point in folder.points() else None


def choose_point(points: dict[str, StoredPoint], wanted: str | int | None) -> StoredPoint:
    """Returns the point of that name, or of that number from 1. None means the first."""
    names = list(points)
    if not names:
        raise InputError(_("This study has not played a game yet."))
    if wanted is None or wanted in points:
        return points[names[0] if wanted is None else str(wanted)]
    if str(wanted) in map(str, range(1, len(names) + 1)):
        return points[names[int(wanted) - 1]]
    lines: list[str] = [f"{number}. {name}" for number, name in enumerate(names[:_SHOWN], 1)]
    if len(names) > _SHOWN:
        lines.append(_("... and {count} more.", count=len(names) - _SHOWN))
    question = _(
        "There is no point {wanted!r}.{near} Give a name or a number:",
        wanted=wanted,
        near=did_you_mean(str(wanted), names),
    )
    raise InputError(joined([question, *lines], "\n  "))


def read_part(folder: Folder, point: int, spec: Spec, games: range) -> tuple[Rows, CardCounts]:
    from sim.runner.store import parquet

    statistics = [statistic.name for statistic in load_game(spec.game).statistics]
    return parquet.read_part(folder, point, spec, games, statistics)


def stored_simulation(folder: Folder, point: StoredPoint) -> Simulation:
    if digest := point.spec.get("weights"):
        shelve_stored_weights(folder, digest)
    try:
        return simulation_of(msgspec.json.encode(point.spec))
    except (msgspec.MsgspecError, LookupError):
        raise folder.damaged_point(point.number) from None


def check_unchanged(folder: Folder, point: StoredPoint, part: range, games: range) -> Rows:
    """Plays some games of a stored part again, and returns the part if they come out as stored."""
    simulation = stored_simulation(folder, point)
    stored = read_part(folder, point.number, simulation.spec, part)[0]
    again = simulation.play(point.seed, games)
    lead = [statistic.name for statistic in simulation.game.statistics].index("lead")
    for table, fresh in ((stored.games, again.games), (stored.turns, again.turns)):
        kept = table[(table["game"] >= games.start) & (table["game"] < games.stop)]
        if table is stored.turns and len(kept) == len(fresh):
            # The lead is an estimate, which a release may improve without changing play.
            kept["values"][:, lead] = fresh["values"][:, lead]
        if kept.tobytes() != fresh.tobytes():
            raise InputError(
                _(
                    "The games in {path} no longer play out as they were stored: the rules or an "
                    "agent have changed since Tenbin {release} played them. Its figures still "
                    "load; for more, start a new folder.",
                    path=folder.path,
                    release=folder.manifest().tenbin,
                )
            )
    return stored


def part_holding(folder: Folder, point: StoredPoint, index: int) -> range:
    stored = folder.parts().get(point.number, [])
    part = parts.holding(stored, index)
    if part is None:
        held = [_("{first} to {last}", first=r[0], last=r[-1]) for r in parts.joined(stored)]
        raise InputError(
            _(
                "{path} has no game {index}. Its games are {held}.",
                path=folder.path,
                index=index,
                held=listed(held),
            )
            if held
            else no_games_yet(folder, point)
        )
    return part


def no_games_yet(folder: Folder, point: StoredPoint) -> Message:
    return _("{path} has no game of {point!r} yet.", path=folder.path, point=point.name)
