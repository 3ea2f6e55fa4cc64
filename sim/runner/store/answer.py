"""These records hold what a command found, in plain values that need no pandas."""

from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct, convert, json

from sim.runner.spec import Spec
from sim.runner.store.notes import Notes

FORMAT = 1
"""The format of `--json` and of a result folder. A release opens every format up to its own."""

Row = dict[str, Any]


class Manifest(Struct, frozen=True, kw_only=True):
    """A manifest says which question a result folder answers."""

    format: int = FORMAT
    tenbin: str
    command: str
    game: str
    game_version: int
    title: str
    statistics: dict[str, str]
    """The label of each column of `turns`, in order."""
    seed: int
    events: bool
    question: dict[str, Any]
    """The command's own options, but for those that only say how many games to play."""
    spec: dict[str, Any]


class StoredPoint(Struct, frozen=True, kw_only=True):
    number: int
    name: str
    seed: int
    spec: dict[str, Any]
    count_cards: bool

    def outline(self) -> Spec:
        """Returns the specification without its rules and cards, which vary by release."""
        return convert({**self.spec, "options": {}, "cards": {}}, Spec)


@dataclass(frozen=True)
class Answer:
    manifest: Manifest
    summary: dict[str, Any]
    """The object that `--json` prints."""
    tables: dict[str, list[Row]]
    played: dict[str, list[tuple[int, int]]]
    """The ranges of games behind the figures, for each point."""
    notes: Notes = field(default_factory=Notes)
    command_line: str | None = None
    """The command that gives this answer again, where it is known."""


def plain(value: Any) -> Any:
    """Returns a value as JSON would give it back, so that a loaded result equals a fresh one."""
    return json.decode(json.encode(value, enc_hook=_builtin))


def _builtin(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else str(value)
