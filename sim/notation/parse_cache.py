"""Parses are kept in the user's cache, since parsing decks takes longer than a short run.

The cache only ever saves time: where it cannot be read or written, the text is parsed.
"""

from __future__ import annotations

import json
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from sim.cache import DiskCache
from sim.engine.vocabulary import Vocabulary
from sim.notation.phrases import Phrase, SlotContent, Value


@cache
def parse_cache_of(vocabulary: Vocabulary) -> ParseCache:
    return ParseCache(vocabulary)


class ParseCache:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._words = vocabulary.words()
        self._numbers = {word: number for number, word in enumerate(self._words)}
        self._stored = DiskCache("phrases", self._edition())
        self.parse = lru_cache(maxsize=20_000)(self._parse)

    def _edition(self) -> list[bytes]:
        """Returns the forms and the parser's code, so that no cached parse outlives either."""
        forms = repr([(word.category, word.form) for word in self._words]).encode()
        parser = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
        return [forms, *parser]

    def _parse(self, category: str, text: str) -> Phrase:
        key = json.dumps([category, text])
        if stored := self._stored.get(key):
            phrase = self._decoded(json.loads(stored))
            assert isinstance(phrase, Phrase)
            return phrase
        from sim.notation.grammar import grammar_of

        phrase = grammar_of(self._vocabulary).parse(category, text)
        self._stored.put(key, json.dumps(self._encoded(phrase)))
        return phrase

    def _encoded(self, content: SlotContent) -> Any:
        if isinstance(content, Phrase):
            number = self._numbers[content.word]
            return {"word": number, "text": content.text, "slots": self._slots(content.slots)}
        if isinstance(content, Value):
            return {"category": content.category, "text": content.text}
        return None if content is None else self._slots(content)

    def _slots(self, contents: tuple[SlotContent, ...]) -> list[Any]:
        return [self._encoded(content) for content in contents]

    def _decoded(self, stored: Any) -> Any:
        if isinstance(stored, list):
            return tuple(self._decoded(item) for item in stored)
        if stored is None:
            return None
        if "word" in stored:
            word = self._words[stored["word"]]
            return Phrase(word, stored["text"], self._decoded(stored["slots"]))
        return Value(stored["category"], stored["text"])
