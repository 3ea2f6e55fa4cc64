"""Notes hold what a stored result needs, beside its figures, to be told again in any language."""

import shlex
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from msgspec import Struct

from sim.messages import Message, from_plain, to_plain, verbatim


class Notes(Struct, frozen=True):
    settings: list[str] = []
    """Each `KNOB=VALUE` that was set for all of the games."""
    cautions: list[str] = []
    messages: dict[str, Any] = {}
    """The template and the values of each message in the result, by its English text."""

    @staticmethod
    def of(settings: list[str], cautions: list[Message], figures: object) -> "Notes":
        messages = {str(each): to_plain(each) for each in _messages_in([cautions, figures])}
        return Notes(settings, [*map(str, cautions)], messages)

    @staticmethod
    def migrated(command_line: str) -> "Notes":
        """Makes notes for a result that was stored without. Its warnings can only be in English."""
        words = pairwise(shlex.split(command_line))
        return Notes([value for flag, value in words if flag == "--set"])

    def message(self, text: str) -> Message:
        return from_plain(self.messages[text]) if text in self.messages else verbatim(text)


def _messages_in(value: object) -> Iterator[Message]:
    if isinstance(value, Message):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _messages_in(item)
