"""This module defines a word by other words. `#` stands for its first slot, `##` the second."""

from __future__ import annotations

from sim.engine.vocabulary import Vocabulary


def _all_of(first: str, *more: str) -> str:
    return f"both ({first}) and ({_all_of(*more)})" if more else first


def define(words: Vocabulary, category: str, form: str, *meanings: str) -> None:
    meaning = _all_of(*meanings).replace("{", "{{").replace("}", "}}")
    words.alias(category, form, meaning.replace("##", "{1}").replace("#", "{0}"))
