"""This package holds the grammar's rules by part of speech. Importing it registers them all."""

from sim.magic.oracle.rules import (
    abilities,
    actions,
    amounts,
    conditions,
    counters,
    creating,
    keywords,
    library,
    nouns,
    paragraphs,
    predicates,
    replacements,
    sentences,
    statics,
    things,
    triggers,
)

__all__ = [
    "abilities",
    "actions",
    "amounts",
    "conditions",
    "counters",
    "creating",
    "keywords",
    "library",
    "nouns",
    "paragraphs",
    "predicates",
    "replacements",
    "sentences",
    "statics",
    "things",
    "triggers",
]
