"""Playing a stored game again, unless it would now be another game."""

import msgspec

from sim.catalog import load_game
from sim.engine.errors import InputError, did_you_mean
from sim.runner.answer import Manifest, StoredPoint
from sim.runner.folder import Folder
from sim.runner.parts import holding, joined
from sim.runner.play import hall
from sim.runner.rows import Rows
from sim.runner.spec import Spec
from sim.runner.tally import CardCounts


def choose_point(points: dict[str, StoredPoint], wanted: str | int | None) -> StoredPoint:
    """By name, or by number from 1. None is the first."""
    names = list(points)
    if not names:
        raise InputError("This study has not played a game yet.")
    if wanted is None or wanted in points:
        return points[names[0] if wanted is None else str(wanted)]
    if str(wanted) in map(str, range(1, len(names) + 1)):
        return points[names[int(wanted) - 1]]
    listed = "".join(f"\n  {number}. {name}" for number, name in enumerate(names[:40], 1))
    raise InputError(
        f"There is no point {wanted!r}.{did_you_mean(str(wanted), names)} Give a name or a number:"
        + listed
        + (f"\n  ... and {len(names) - 40} more." if len(names) > 40 else "")
    )


def read_part(folder: Folder, point: int, spec: Spec, games: range) -> tuple[Rows, CardCounts]:
    from sim.runner.parquet import decode_part

    files = [folder.part_file(table, point, games) for table in ("games", "turns")]
    try:
        return decode_part(spec, *files)
    except (OSError, ValueError, KeyError) as error:
        raise InputError(
            f"The stored games {games.start} to {games.stop - 1} cannot be read ({error}). "
            f"Delete {files[0]}, and the same command will play them again."
        ) from None


def check_unchanged(folder: Folder, point: StoredPoint, part: range, games: range) -> None:
    """Plays some games of a stored part again, and refuses if they do not come out as stored."""
    room = hall(msgspec.json.encode(point.spec))
    stored, _ = read_part(folder, point.number, room.spec, part)
    again = room.play(point.seed, games)
    for table, fresh in ((stored.games, again.games), (stored.turns, again.turns)):
        kept = table[(table["game"] >= games.start) & (table["game"] < games.stop)]
        if kept.tobytes() != fresh.tobytes():
            raise InputError(
                f"The games in {folder.path} no longer play out as they were stored: the rules or "
                "an agent have changed since. Its figures still load; for more, start a new folder."
            )


def replay(folder: Folder, index: int, point: str | int | None = None) -> list[str]:
    manifest = folder.manifest()
    _check_version(folder, manifest)
    chosen = choose_point(folder.points(), point)
    parts = folder.parts().get(chosen.number, [])
    part = holding(parts, index)
    if part is None:
        held = ", ".join(f"{games.start} to {games[-1]}" for games in joined(parts)) or "none"
        raise InputError(f"{folder.path} has no game {index}. Its games are {held}.")
    check_unchanged(folder, chosen, part, range(index, index + 1))
    return hall(msgspec.json.encode(chosen.spec)).replay(chosen.seed, index)


def _check_version(folder: Folder, manifest: Manifest) -> None:
    version = load_game(manifest.game).version
    if version != manifest.game_version:
        raise InputError(
            f"{folder.path} was played under version {manifest.game_version} of {manifest.game}'s "
            f"rules and agents, and this is version {version}, so a replay would show a different "
            f"game. Install Tenbin {manifest.tenbin}, or run the study again in a new folder."
        )
