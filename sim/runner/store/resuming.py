"""This module takes an `--out` folder for a study, or refuses it and leaves it as it was."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from sim.engine.errors import InputError
from sim.messages import Message, _
from sim.runner.store.answer import Manifest
from sim.runner.store.audit import check_rows
from sim.runner.store.folder import LOCK, MANIFEST, STUDY, UNFINISHED, Folder

T = TypeVar("T")

_HARMLESS = {LOCK, f".{MANIFEST}{UNFINISHED}", f".{STUDY}{UNFINISHED}", ".DS_Store"}

_SPEC_PARTS = {
    "options": _("other rules"),
    "decks": _("other decks"),
    "agents": _("other agents"),
    "enemy": _("another enemy"),
    "shares": _("another field"),
    "players": _("another number of players"),
    "cards": _("other cards"),
    "given": _("another --given"),
}


@contextmanager
def open_for_study(folder: Folder, wanted: Manifest, seed_given: bool) -> Iterator[Manifest]:
    """Holds the folder's lock, and gives the manifest in force: the stored one, on resuming."""
    with locked(folder, lambda: resumable(folder, wanted, seed_given)) as stored:
        if stored is None:
            folder.write_manifest(wanted)
        check_rows(folder)
        folder.tidy()
        try:
            yield stored or wanted
        except InputError:
            if stored is None:
                folder.withdraw()
            raise


@contextmanager
def locked(folder: Folder, inspect: Callable[[], T]) -> Iterator[T]:
    """Makes and locks the folder, unless `inspect` refuses it, and gives what `inspect` found."""
    from filelock import FileLock, Timeout

    # The system lets go of this lock when its holder dies, however that comes about.
    lock = FileLock(folder.path / LOCK, blocking=False)
    try:
        inspect()
        folder.path.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise InputError(
            _(
                "Another run is writing to {path}. Wait for it, or choose another --out.",
                path=folder.path,
            )
        ) from None
    except OSError as error:
        raise InputError(
            _("--out {path}: {error}.", path=folder.path, error=error.strerror or error)
        ) from None
    try:
        # Again, since another run may have come and gone before the lock was ours.
        yield inspect()
    finally:
        lock.release()


def check_empty(path: Path) -> None:
    if not path.exists():
        return
    if not path.is_dir():
        raise InputError(_("--out {path} is a file. Name a new or empty folder.", path=path))
    if others := sorted({entry.name for entry in path.iterdir()} - _HARMLESS):
        raise InputError(
            _(
                "--out {path} holds other files, such as {name}. Name a new or empty folder.",
                path=path,
                name=others[0],
            )
        )


def resumable(folder: Folder, wanted: Manifest, seed_given: bool) -> Manifest | None:
    """Returns the manifest of the same study in the folder, or None if the folder is free."""
    path = folder.path
    if not folder.is_result():
        check_empty(path)
        return None
    stored = folder.manifest()
    if difference := _difference(
        stored, wanted if seed_given else replace(wanted, seed=stored.seed)
    ):
        raise InputError(
            _(
                "--out {path} holds another study, with {difference}. "
                "Name a new folder, or repeat the command that wrote this one.",
                path=path,
                difference=difference,
            )
        )
    return stored


def _difference(stored: Manifest, wanted: Manifest) -> Message | None:
    if (stored.command, stored.game) != (wanted.command, wanted.game):
        return _("the command `{command} {game}`", command=stored.command, game=stored.game)
    if stored.game_version != wanted.game_version:
        return _(
            "version {theirs} of the rules and agents (now {ours})",
            theirs=stored.game_version,
            ours=wanted.game_version,
        )
    for part, words in _SPEC_PARTS.items():
        if stored.spec.get(part) != wanted.spec.get(part):
            return words
    for option in sorted({*stored.question, *wanted.question}):
        if stored.question.get(option) != wanted.question.get(option):
            return _("another `{option}`", option=option)
    if stored.seed != wanted.seed:
        return _("seed {seed}", seed=stored.seed)
    return _("no --events") if wanted.events and not stored.events else None
