"""A vocabulary holds the words that a game's cards may use. Their forms make its grammar.

A form is literal words and slots. `draw|draws` offers two spellings. `{amount}` is a phrase of that
category; `{amount?}` may be missing, `{amount*}` is a list of any length, and `{amount/and}` is a
list of one or more with that word between them. Five categories are built in: `number`, `quoted`
(a string), `letter` (one capital), `symbols` (a run such as `{2}{G}`, as its text) and `card`
(a quoted id, which gives its `Definition`).

A form that two games share is written once, in `sim.engine.words`. A game whose rules give it
another meaning adapts it, and a game that has no such rule refuses it.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, final

from sim.engine.errors import InputError
from sim.messages import Message, _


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
        self.adapts: Word | None = None
        """The shared word whose place it takes."""
        self.is_refused = False
        """Whether the game knows the form only to say why it has no such word."""


@final
class Vocabulary:
    def __init__(self, *parts: Vocabulary) -> None:
        self._words: dict[tuple[str, str], Word] = {}
        self.given_names: set[str] = set()
        """Names that the game's rules bind, such as the X of a cost."""
        self.lacking: dict[str, Message] = {}
        """For a literal word of other games, why this game has no use for it."""
        for part in parts:
            self.lacking.update(part.lacking)
            self.given_names |= part.given_names
            self._words.update(part._words)

    def add(self, category: str, form: str, build: Callable[..., Any], *fixed: object) -> Word:
        """Adds or replaces a word. `build` gets the fixed arguments, then the slots."""
        return self._keep(Word(category, form, lambda *s: build(*fixed, *s), ""))

    def constant(self, category: str, form: str, value: object) -> None:
        """Adds a word for a plain value.

        A node goes through `add`, since each use needs its own.
        """
        self.add(category, form, _same, value)

    def same(self, category: str, form: str) -> None:
        """Adds a form whose value is that of its one slot."""
        self.add(category, form, _same)

    def alias(self, category: str, form: str, meaning: str) -> Word:
        return self._keep(Word(category, form, None, meaning))

    def hook(self, category: str, form: str) -> Word:
        """Adds a shared form that has no meaning until a game adapts it."""
        word = self.add(category, form, _refuse, _("this game has no such rule."))
        word.is_refused = True
        return word

    def adapt(self, shared: Word, build: Callable[..., Any], *fixed: object) -> None:
        """Gives a shared form this game's meaning."""
        self.add(shared.category, shared.form, build, *fixed).adapts = shared

    def reword(self, shared: Word, meaning: str) -> None:
        """Gives a shared form the meaning of other words, as `alias` does."""
        self.alias(shared.category, shared.form, meaning).adapts = shared

    def refuse(self, shared: Word, reason: Message) -> None:
        """Says why this game has no use for a shared form."""
        self.adapt(shared, _refuse, reason)
        self._words[shared.category, shared.form].is_refused = True

    def lack(self, literals: str, reason: Message) -> None:
        """Says why none of these words, which have spaces between them, is in this game's forms."""
        for literal in literals.split():
            self.lacking[literal] = reason

    def _keep(self, word: Word) -> Word:
        self._words[word.category, word.form] = word
        return word

    def drop(self, category: str, form: str) -> None:
        """Takes out a shared word that would make the game's own ambiguous."""
        del self._words[category, form]

    def words(self) -> list[Word]:
        return list(self._words.values())

    def forms(self) -> dict[str, list[str]]:
        listed: dict[str, list[str]] = {}
        for word in self._words.values():
            if not word.is_refused:
                listed.setdefault(word.category, []).append(word.form)
        return listed


def _refuse(reason: Message, *slots: object) -> None:
    raise InputError(reason)


def _same(value: object) -> object:
    return value
