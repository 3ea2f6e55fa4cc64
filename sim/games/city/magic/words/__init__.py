"""Magic's vocabulary: the shared words, and those that only it has."""

from sim.engine.vocabulary import Vocabulary


def magic_words() -> Vocabulary:
    from sim.engine.words import damage, shared_words
    from sim.games.city.magic.words import (
        abilities,
        counters,
        descriptions,
        library,
        life,
        mana,
        permanents,
        qualities,
        spells,
        tokens,
    )

    words = Vocabulary(
        shared_words(),
        damage.WORDS,
        abilities.WORDS,
        counters.WORDS,
        descriptions.WORDS,
        library.WORDS,
        life.WORDS,
        mana.WORDS,
        permanents.WORDS,
        qualities.WORDS,
        spells.WORDS,
        tokens.WORDS,
    )
    words.drop("adjective", "non-{noun}")  # types are adjectives too
    words.drop("effect", "create {count} {card} token|tokens")
    words.given_names.add("X")
    return words
