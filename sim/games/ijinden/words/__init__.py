"""Ijinden adds these words. Keywords, labels and legacies may be in English or Japanese."""

from sim.engine.vocabulary import Vocabulary


def ijinden_words() -> Vocabulary:
    from sim.engine.words import shared_words
    from sim.games.ijinden.words import (
        amounts,
        basics,
        effects,
        filters,
        hidden_cards,
        modifiers,
        sentences,
        triggers,
    )

    modules = [amounts, basics, effects, filters, modifiers, hidden_cards, sentences, triggers]
    return Vocabulary(shared_words(), *(module.WORDS for module in modules))
