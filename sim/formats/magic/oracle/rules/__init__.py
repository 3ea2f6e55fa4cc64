"""The grammar's rules, by part of speech. Importing this package registers them all."""

from sim.formats.magic.oracle.rules import (
    abilities,
    amounts,
    conditions,
    creating,
    deeds,
    keywords,
    library,
    nouns,
    predicates,
    sentences,
    statics,
    things,
    triggers,
)

__all__ = [
    "abilities",
    "amounts",
    "conditions",
    "creating",
    "deeds",
    "keywords",
    "library",
    "nouns",
    "predicates",
    "sentences",
    "statics",
    "things",
    "triggers",
]
