"""Taking an `--out` folder for a study, or refusing it and leaving it as it was."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from sim.engine.errors import InputError
from sim.runner.answer import Manifest
from sim.runner.folder import LOCK, MANIFEST, UNFINISHED, Folder

_HARMLESS = {LOCK, f".{MANIFEST}{UNFINISHED}", ".DS_Store"}

_SPEC_PARTS = {
    "options": "other rules",
    "decks": "other decks",
    "agents": "other agents",
    "enemy": "another enemy",
    "shares": "another field",
    "players": "another number of players",
    "cards": "other cards",
}


@contextmanager
def claim(folder: Folder, wanted: Manifest, seed_given: bool) -> Iterator[Manifest]:
    """Holds the folder's lock, and gives the manifest in force: the stored one, on resuming."""
    from filelock import FileLock, Timeout

    # The system lets go of this lock when its holder dies, however that comes about.
    lock = FileLock(folder.path / LOCK, blocking=False)
    try:
        _stored(folder, wanted, seed_given)
        folder.path.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise InputError(
            f"Another run is writing to {folder.path}. Wait for it, or choose another --out."
        ) from None
    except OSError as error:
        raise InputError(f"--out {folder.path}: {error.strerror or error}.") from None
    try:
        # Again, since another run may have come and gone before the lock was ours.
        stored = _stored(folder, wanted, seed_given)
        if stored is None:
            folder.write_manifest(wanted)
        folder.tidy()
        try:
            yield stored or wanted
        except InputError:
            if stored is None:
                folder.withdraw()
            raise
    finally:
        lock.release()


def _stored(folder: Folder, wanted: Manifest, seed_given: bool) -> Manifest | None:
    path = folder.path
    if not path.exists():
        return None
    if not path.is_dir():
        raise InputError(f"--out {path} is a file. Name a new or empty folder.")
    if not folder.is_result():
        if others := sorted({entry.name for entry in path.iterdir()} - _HARMLESS):
            raise InputError(
                f"--out {path} holds other files, such as {others[0]}. Name a new or empty folder."
            )
        return None
    stored = folder.manifest()
    if difference := _difference(
        stored, wanted if seed_given else replace(wanted, seed=stored.seed)
    ):
        raise InputError(
            f"--out {path} holds another study, with {difference}. "
            "Name a new folder, or repeat the command that wrote this one."
        )
    return stored


def _difference(stored: Manifest, wanted: Manifest) -> str | None:
    if (stored.command, stored.game) != (wanted.command, wanted.game):
        return f"the command `{stored.command} {stored.game}`"
    if stored.game_version != wanted.game_version:
        return f"version {stored.game_version} of the rules and agents (now {wanted.game_version})"
    for part, words in _SPEC_PARTS.items():
        if stored.spec.get(part) != wanted.spec.get(part):
            return words
    for option in sorted({*stored.question, *wanted.question}):
        if stored.question.get(option) != wanted.question.get(option):
            return f"another `{option}`"
    if stored.seed != wanted.seed:
        return f"seed {stored.seed}"
    return "no --events" if wanted.events and not stored.events else None
