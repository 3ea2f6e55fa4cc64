"""Parses are kept in the user's cache, since parsing decks takes longer than a short run.

The cache only ever saves time: where it cannot be read or written, the text is parsed.
"""

from __future__ import annotations

import hashlib
import json
import sqlite3
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from threading import Lock
from typing import Any

from sim.cache import cache_folder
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
        self._lock = Lock()
        self._store = _open(cache_folder() / "phrases" / f"{self._edition()}.sqlite")
        self.parse = lru_cache(maxsize=20_000)(self._parse)

    def _edition(self) -> str:
        """Hashes the forms and the parser's code, so that no cached parse outlives either."""
        forms = repr([(word.category, word.form) for word in self._words]).encode()
        parser = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
        return hashlib.sha256(b"".join([forms, *parser])).hexdigest()[:20]

    def _parse(self, category: str, text: str) -> Phrase:
        key = json.dumps([category, text])
        for (stored,) in self._query("SELECT phrase FROM phrases WHERE text = ?", key):
            phrase = self._decoded(json.loads(stored))
            assert isinstance(phrase, Phrase)
            return phrase
        from sim.notation.grammar import grammar_of

        phrase = grammar_of(self._vocabulary).parse(category, text)
        encoded = json.dumps(self._encoded(phrase))
        self._query("INSERT OR IGNORE INTO phrases VALUES (?, ?)", key, encoded)
        return phrase

    def _query(self, statement: str, *values: str) -> list[Any]:
        if self._store is not None:
            with self._lock, suppress(sqlite3.Error):
                return self._store.execute(statement, values).fetchall()
        return []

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


def _open(path: Path) -> sqlite3.Connection | None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        store = sqlite3.connect(path, timeout=0.05, isolation_level=None, check_same_thread=False)
        store.execute("PRAGMA synchronous = OFF")
        store.execute("CREATE TABLE IF NOT EXISTS phrases (text TEXT PRIMARY KEY, phrase TEXT)")
    except (OSError, sqlite3.Error):
        return None
    return store
