"""Ijinden adds these words. Keywords, labels and legacies may be in English or Japanese."""

from sim.engine.vocabulary import Vocabulary


def ijinden_words() -> Vocabulary:
    from sim.engine.words import counters, shared_words
    from sim.games.ijinden.words import (
        amounts,
        basics,
        control,
        effects,
        filters,
        hidden_cards,
        modifiers,
        sentences,
        triggers,
    )

    modules = [amounts, basics, control, effects, filters, modifiers, hidden_cards, sentences]
    own = [module.WORDS for module in (*modules, triggers)]
    return Vocabulary(shared_words(), counters.WORDS, *own)
