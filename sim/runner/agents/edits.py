"""This module tells a user's agent from an edited one, within one process and between two."""

from collections.abc import Iterator
from contextlib import contextmanager

from sim.engine.errors import InputError
from sim.messages import _
from sim.runner.agents.fingerprint import Fingerprint, hashed

_loaded: dict[str, tuple[object, str]] = {}
"""Each module's `__spec__`, which a reload replaces, and its source's digest then, by name."""
_before_play: dict[str, str] = {}
"""Each agent's digest before play, by its digest after. Filling a cache is no edit."""


def digest_of(agent: object) -> str:
    return _digest(Fingerprint(agent))


@contextmanager
def watching(agent: object) -> Iterator[str]:
    """Gives the digest of an agent that plays inside this block."""
    before = Fingerprint(agent)
    digest = _digest(before)
    try:
        yield digest
    finally:
        after = Fingerprint(agent)
        _before_play.setdefault(after.in_memory, _unplayed(before))
        _note_new_modules(after, after.sources | before.sources)


def _digest(found: Fingerprint) -> str:
    """Returns the digest, unless a file has changed: new workers would play another agent."""
    _note_new_modules(found, found.sources)
    for name, module in found.modules.items():
        if _loaded[name][1] != found.sources[name]:
            raise InputError(
                _(
                    "{file} was edited after Python loaded it, so the agent would play as it did "
                    "before. Restart Python, or call importlib.reload on the module {name}.",
                    file=module.__file__,
                    name=name,
                )
            )
    return hashed(repr([_unplayed(found), sorted(found.sources.items())]))


def _unplayed(found: Fingerprint) -> str:
    return _before_play.get(found.in_memory, found.in_memory)


def _note_new_modules(found: Fingerprint, sources: dict[str, str]) -> None:
    for name, module in found.modules.items():
        if name not in _loaded or _loaded[name][0] is not module.__spec__:
            _loaded[name] = (module.__spec__, sources[name])
