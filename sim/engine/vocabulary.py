"""A vocabulary holds the words that a game's cards may use. Their forms make its grammar.

A form is literal words and slots. `draw|draws` offers two spellings. `{amount}` is a phrase of that
category; `{amount?}` may be missing, `{amount*}` is a list of any length, and `{amount/and}` is a
list of one or more with that word between them. Five categories are built in: `number`, `quoted`
(a string), `letter` (one capital), `symbols` (a run such as `{2}{G}`, as its text) and `card`
(a quoted id, which gives its `Definition`).
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, final


@final
class Word:
    """A word is one form of the notation, with the way to build its value."""

    def __init__(
        self, category: str, form: str, build: Callable[..., Any] | None, meaning: str
    ) -> None:
        self.category = category
        self.form = form
        self.build = build
        """A function that makes the phrase's value from the values of its slots."""
        self.meaning = meaning
        """An alias's phrase in other words, with `{0}` for the text of the first slot."""


@final
class Vocabulary:
    def __init__(self, *parts: Vocabulary) -> None:
        self._words: dict[tuple[str, str], Word] = {}
        self.given_names: set[str] = set()
        """Names that the game's rules bind, such as the X of a cost."""
        for part in parts:
            self.given_names |= part.given_names
            self._words.update(part._words)

    def add(self, category: str, form: str, build: Callable[..., Any], *fixed: object) -> None:
        """Adds or replaces a word. `build` gets the fixed arguments, then the slots."""
        self._words[category, form] = Word(category, form, lambda *s: build(*fixed, *s), "")

    def constant(self, category: str, form: str, value: object) -> None:
        """Adds a word for a plain value.

        A node goes through `add`, since each use needs its own.
        """
        self.add(category, form, _same, value)

    def same(self, category: str, form: str) -> None:
        """Adds a form whose value is that of its one slot."""
        self.add(category, form, _same)

    def alias(self, category: str, form: str, meaning: str) -> None:
        self._words[category, form] = Word(category, form, None, meaning)

    def drop(self, category: str, form: str) -> None:
        """Takes out a shared word that would make the game's own ambiguous."""
        del self._words[category, form]

    def words(self) -> list[Word]:
        return list(self._words.values())

    def forms(self) -> dict[str, list[str]]:
        listed: dict[str, list[str]] = {}
        for word in self._words.values():
            listed.setdefault(word.category, []).append(word.form)
        return listed


def _same(value: object) -> object:
    return value
