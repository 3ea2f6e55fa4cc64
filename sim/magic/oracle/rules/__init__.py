"""The grammar's rules, by part of speech. Importing this package registers them all."""

from sim.magic.oracle.rules import (
    abilities,
    amounts,
    conditions,
    counters,
    creating,
    deeds,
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
    "amounts",
    "conditions",
    "counters",
    "creating",
    "deeds",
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
