"""What a command found, in plain values that need no pandas."""

from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct, convert

from sim.runner.spec import Spec
from sim.runner.store.notes import Notes

FORMAT = 1
"""Of `--json` and of a result folder. A release opens every format up to its own."""

Row = dict[str, Any]


class Manifest(Struct, frozen=True, kw_only=True):
    """What a result folder is an answer to."""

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
        """The specification without its rules and cards, whose fields change between releases."""
        return convert({**self.spec, "options": {}, "cards": {}}, Spec)


@dataclass(frozen=True)
class Answer:
    manifest: Manifest
    summary: dict[str, Any]
    """What `--json` prints."""
    tables: dict[str, list[Row]]
    played: dict[str, list[tuple[int, int]]]
    """For each point, the ranges of games behind the figures."""
    notes: Notes = field(default_factory=Notes)
    command_line: str | None = None
    """The command that gives this answer again, where it is known."""
