"""This module puts a card, as its designer typed it, into the notation.

A line that is a sentence of the notation means what the notation says. Any other is read as the
game's English, and failing that as the notation with a capital, a full stop or no `on use:`.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import groupby

from msgspec.structs import replace

from sim.engine.errors import InputError
from sim.engine.game import Game
from sim.engine.spec import CardSpec
from sim.messages import _, joined, sentences
from sim.notation.dialect import Dialect, NotUnderstoodError, Understood
from sim.notation.parse_cache import parse_cache_of
from sim.notation.phrases import NotNotationError
from sim.notation.reader import Reader, in_card, unreadable
from sim.notation.refusals import fault_in, nearest_sentences

_ABILITY = "ability"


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
        try:
            return self._translated()
        except NotUnderstoodError as error:
            raise in_card(self._card, unreadable(error.line, self._refusal(error))) from None

    def _translated(self) -> CardSpec:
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
            understood = Understood(texts) if is_notation else self._read(card, texts)
            abilities += understood.abilities
            card = replace(card, **understood.fields)
        return replace(card, abilities=tuple(abilities), text="")

    def _read(self, card: CardSpec, lines: list[str]) -> Understood:
        try:
            return self._dialect.read(card, lines, self._cards)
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

    def _refusal(self, error: NotUnderstoodError) -> InputError:
        cause = fault_in(error, self._game.vocabulary.lacking)
        fault = self._fault(_ABILITY, error.line)
        if fault and error.stop and fault.position > error.stop.start:
            cause = fault.args[0]
        offers = nearest_sentences(error, self._dialect, self._works)
        listing = joined([joined(["\n    ", offer]) for offer in offers])
        nearest = _("The nearest sentences that can be read:{offers}", offers=listing)
        return InputError(sentences(cause, nearest if offers else ""))

    def _works(self, line: str) -> bool:
        """Tells whether the card could have this line as its only one."""
        blank = dict.fromkeys(self._card.worded_fields, "")
        card = replace(self._card, abilities=(), text=line, unmodelled=(), **blank)
        try:
            understood = self._dialect.read(card, [line], self._cards)
            card = replace(
                card, abilities=tuple(understood.abilities), text="", **understood.fields
            )
            Reader(self._game, self._cards).define(card)
        except (NotUnderstoodError, InputError):
            return False
        return True
