"""The games share these words. Each node keeps its behaviour, its worth and its form together.

A game adds its nouns, its `stat`, `keyword`, `color`, `zone`, `phase`, `label` and `cause` words,
and whatever only it can do.
"""

from sim.engine.vocabulary import Vocabulary


def shared_words() -> Vocabulary:
    from sim.engine.words import (
        amounts,
        conditions,
        control,
        effects,
        filters,
        modifiers,
        references,
        selections,
        selectors,
        sentences,
        triggers,
    )

    return Vocabulary(
        amounts.WORDS,
        conditions.WORDS,
        control.WORDS,
        effects.WORDS,
        filters.WORDS,
        modifiers.WORDS,
        references.WORDS,
        selections.WORDS,
        selectors.WORDS,
        sentences.WORDS,
        triggers.WORDS,
    )
