"""A phrase is a parsed text: which word it is, and what fills that word's slots."""

from __future__ import annotations

from dataclasses import dataclass

from sim.engine.errors import InputError
from sim.engine.vocabulary import Word
from sim.messages import Message

CARD = "card"


@dataclass(frozen=True)
class Phrase:
    word: Word
    text: str
    slots: tuple[SlotContent, ...]


@dataclass(frozen=True)
class Value:
    """A value fills a slot of a built-in category."""

    category: str
    text: str


SlotContent = Phrase | Value | tuple[Phrase | Value, ...] | None


class NotNotationError(InputError):
    """A text is no sentence of the notation. Its characters before `position` could begin one."""

    def __init__(self, position: int, cause: Message) -> None:
        super().__init__(cause)
        self.position = position
