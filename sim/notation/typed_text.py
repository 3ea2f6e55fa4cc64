"""This module puts a card, as its designer typed it, into the notation.

A line that is a sentence of the notation means what the notation says. Any other is read as the
game's English, then as that English reworded, and failing both as the notation with a capital, a
full stop or no `on use:`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import groupby, islice

from msgspec.structs import replace

from sim.engine.errors import InputError
from sim.engine.game import Game
from sim.engine.spec import CardSpec
from sim.messages import Message, joined
from sim.notation.dialect import Dialect, NotUnderstoodError, Understood
from sim.notation.loose_reading import read_loosely
from sim.notation.parse_cache import parse_cache_of
from sim.notation.phrases import NotNotationError
from sim.notation.reader import Reader, in_card, unreadable
from sim.notation.refusals import Refusal

_ABILITY = "ability"
_MOST_REFUSALS = 3


class CardText:
    def __init__(
        self,
        game: Game,
        card: CardSpec,
        cards: Mapping[str, CardSpec],
        english: Callable[[], Dialect],
    ) -> None:
        """`english` is called only for a card that needs it."""
        self._english = english
        self._game = game
        self._card = card
        self._cards = cards

    @cached_property
    def _dialect(self) -> Dialect:
        return self._english()

    def in_notation(self) -> CardSpec:
        card = self._card
        lines = [(line, self._fault(_ABILITY, line) is None) for line in card.abilities]
        lines += [(line.strip(), False) for line in card.text.splitlines() if line.strip()]
        # A semicolon runs on after a colon in the notation, and ends a sentence in English.
        lines = [
            (tidied, True)
            if ";" in line and (tidied := self._as_notation(line))
            else (line, is_own)
            for line, is_own in lines
        ]
        fields: dict[str, object] = {}
        for name in self._card.worded_fields:
            if (text := getattr(card, name)) and self._fault(name, text):
                lines.append((f"{name}: {text}", False))
                fields[name] = ""
        card = replace(card, **fields)
        abilities: list[str] = []
        for is_notation, run in groupby(lines, lambda line: line[1]):
            texts = [text for text, _is_notation in run]
            if not is_notation:
                texts = self._dialect.paragraphs(card, texts)
            try:
                understood = Understood(texts) if is_notation else self._read(card, texts)
            except NotUnderstoodError as error:
                errors = islice(self._errors_from(error, card, texts), _MOST_REFUSALS)
                causes = [unreadable(each.line, InputError(self._cause(each))) for each in errors]
                raise in_card(card, InputError(joined(causes, "\n"))) from None
            abilities += understood.abilities
            card = replace(card, **understood.fields)
        return replace(card, abilities=tuple(abilities), text="")

    def _read(self, card: CardSpec, lines: list[str]) -> Understood:
        try:
            return read_loosely(self._dialect, card, lines, self._cards)
        except NotUnderstoodError as error:
            at = next((n for n, line in enumerate(lines) if line == error.line), None)
            tidied = None if at is None else self._as_notation(lines[at])
            if at is None or tidied is None:
                raise
        before, after = (
            self._read(card, rest) if rest else Understood()
            for rest in (lines[:at], lines[at + 1 :])
        )
        return Understood(
            [*before.abilities, tidied, *after.abilities], before.fields | after.fields
        )

    def _errors_from(
        self, error: NotUnderstoodError, card: CardSpec, lines: list[str]
    ) -> Iterator[NotUnderstoodError]:
        """Yields an error, and then each other line whose words fail, so that one try mends all."""
        yield error
        while error.line in lines and (lines := [line for line in lines if line != error.line]):
            try:
                self._read(card, lines)
                return
            except NotUnderstoodError as further:
                error = further
            if not error.reason:
                yield error

    def _as_notation(self, line: str) -> str | None:
        """Returns the notation that a line is, but for its capital, full stop or `on use:`."""
        plain = (line[:1].lower() + line[1:]).rstrip(". ")
        for text in (line, plain):
            if self._fault(_ABILITY, text) is None:
                return text
        use = f"on use: {plain}"
        return (
            use if self._dialect.is_spell(self._card) and not self._fault(_ABILITY, use) else None
        )

    def _fault(self, category: str, text: str) -> NotNotationError | None:
        """A text that the notation reads in two ways is its own, for the reader to refuse."""
        try:
            parse_cache_of(self._game.vocabulary).parse(category, text)
        except InputError as error:
            return error if isinstance(error, NotNotationError) else None
        return None

    def _cause(self, error: NotUnderstoodError) -> Message:
        fault = self._fault(_ABILITY, error.line)
        is_meant_as_notation = re.search(r"\b(?:own|on use)\b|[<>]=|: .*\(", error.line)
        if fault and error.stop and is_meant_as_notation and fault.position > error.stop.end:
            cause: Message = fault.args[0]
            return cause
        return Refusal(self._dialect, self._game.vocabulary.lacking, self._attempt).of(error)

    def _attempt(self, line: str) -> Understood | NotUnderstoodError:
        """Reads a line as the card's only one."""
        blank = dict.fromkeys(self._card.worded_fields, "")
        card = replace(self._card, **blank)
        try:
            understood = read_loosely(self._dialect, card, [line], self._cards)
            card = replace(card, abilities=tuple(understood.abilities), **understood.fields)
            Reader(self._game, self._cards).define(replace(card, text="", unmodelled=(line,)))
        except NotUnderstoodError as error:
            return error
        except InputError as error:
            return NotUnderstoodError(line, error.args[0])
        return understood
