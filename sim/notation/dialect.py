"""A dialect is the English in which a game's cards may be typed, beside the notation."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from sim.engine.spec import CardSpec
from sim.messages import Message


@dataclass
class Understood:
    abilities: list[str] = field(default_factory=list)
    fields: dict[str, object] = field(default_factory=dict)
    """What the text says of the card's other fields, such as that a spell is lasting."""


class NotUnderstoodError(Exception):
    """A line has no reading, or several. `span` is the word at which no rule goes on, if any."""

    def __init__(
        self, line: str, reason: Message | None = None, span: tuple[int, int] | None = None
    ) -> None:
        self.line = line
        self.reason = reason
        self.span = span


class Dialect(Protocol):
    examples: Sequence[str]
    """Sentences that it reads, from which a refusal takes its offers."""

    @property
    def words(self) -> Collection[str]:
        """Every word that some rule has."""

    def is_spell(self, card: CardSpec) -> bool:
        """Tells whether the card is used once, so that a bare instruction is what it does."""

    def read(
        self, card: CardSpec, lines: Sequence[str], cards: Mapping[str, CardSpec]
    ) -> Understood:
        """Reads lines that follow one another on the card, or raises `NotUnderstoodError`."""
