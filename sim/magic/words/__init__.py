"""Magic's vocabulary is the shared words, and those that only Magic has."""

from sim.engine.vocabulary import Vocabulary


def magic_words() -> Vocabulary:
    from sim.engine.words import damage, shared_words
    from sim.magic.words import (
        abilities,
        battle,
        borrowing,
        casting,
        circumstances,
        copies,
        counters,
        descriptions,
        dividing,
        exploring,
        faces,
        keyword_actions,
        keywords,
        library,
        life,
        mana,
        memory,
        naming,
        pairing,
        permanents,
        picks,
        prices,
        qualities,
        rare_rules,
        rarer_keywords,
        relations,
        shields,
        spells,
        tallies,
        tokens,
        totals,
    )

    words = Vocabulary(
        shared_words(),
        damage.WORDS,
        abilities.WORDS,
        battle.WORDS,
        borrowing.WORDS,
        casting.WORDS,
        circumstances.WORDS,
        copies.WORDS,
        counters.WORDS,
        descriptions.WORDS,
        dividing.WORDS,
        exploring.WORDS,
        faces.WORDS,
        keyword_actions.WORDS,
        keywords.WORDS,
        library.WORDS,
        life.WORDS,
        mana.WORDS,
        naming.WORDS,
        memory.WORDS,
        pairing.WORDS,
        permanents.WORDS,
        picks.WORDS,
        prices.WORDS,
        qualities.WORDS,
        rare_rules.WORDS,
        rarer_keywords.WORDS,
        relations.WORDS,
        shields.WORDS,
        spells.WORDS,
        tallies.WORDS,
        tokens.WORDS,
        totals.WORDS,
    )
    words.drop("adjective", "non-{noun}")  # types are adjectives too
    words.drop(
        "selection", "{selection} in any order"
    )  # each card's owner picks, once it has moved
    words.drop("effect", "create {count} {card} token|tokens")
    words.given_names.add("X")
    return words
