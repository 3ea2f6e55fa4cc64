"""A dialect is the English in which a game's cards may be typed, beside the notation."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol

from sim.engine.spec import CardSpec
from sim.messages import Message
from sim.notation.rewording import Rewordings


@dataclass
class Understood:
    abilities: list[str] = field(default_factory=list)
    fields: dict[str, object] = field(default_factory=dict)
    """What the text says of the card's other fields, such as that a spell is lasting."""

    def __str__(self) -> str:
        fields = (f"{name} = {value}" for name, value in self.fields.items())
        return " // ".join([*self.abilities, *fields])


class Stop(NamedTuple):
    """This is the word of a line with which no rule goes on. At the line's end it is empty."""

    start: int
    end: int
    is_known: bool = True


class NotUnderstoodError(Exception):
    """A line has no reading, or several. Without a `reason`, `find_stop` may point at a word."""

    def __init__(
        self,
        line: str,
        reason: Message | None = None,
        find_stop: Callable[[], Stop | None] | None = None,
    ) -> None:
        self.line = line
        self.reason = reason
        self._find_stop = find_stop

    @cached_property
    def stop(self) -> Stop | None:
        return self._find_stop() if self._find_stop else None


class Dialect(Protocol):
    @property
    def examples(self) -> Sequence[str]:
        """Sentences that it reads, from which a refusal takes its offers."""

    @property
    def unit(self) -> str:
        """The noun for a card that fights."""

    @property
    def rewordings(self) -> Rewordings:
        """Other words for what its rules read."""

    @property
    def lacks(self) -> Mapping[str, Message]:
        """For a regular expression of an idea that the game lacks, what it has instead."""

    @property
    def words(self) -> Collection[str]:
        """Every word that some rule has."""

    def is_spell(self, card: CardSpec) -> bool:
        """Tells whether the card is used once, so that a bare instruction is what it does."""

    def paragraphs(self, card: CardSpec, lines: Sequence[str]) -> list[str]:
        """Returns the lines, each joined by those that only go on with it."""

    def read(
        self, card: CardSpec, lines: Sequence[str], cards: Mapping[str, CardSpec]
    ) -> Understood:
        """Reads lines that follow one another on the card, or raises `NotUnderstoodError`."""
