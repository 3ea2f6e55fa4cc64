"""The games share these words. Each node keeps its behaviour, its worth and its form together.

A game adds its nouns, its `stat`, `keyword`, `color`, `zone`, `phase`, `label` and `cause` words,
and whatever only it can do. A game that has damage, counters or life adds `damage.WORDS`,
`counters.WORDS` or `life_words`. The words that have names here are those that some game adapts.
"""

from sim.engine.vocabulary import Vocabulary
from sim.messages import _


def shared_words() -> Vocabulary:
    from sim.engine.words import (
        amounts,
        colors,
        conditions,
        control,
        effects,
        filters,
        modifiers,
        references,
        selections,
        selectors,
        sentences,
        subsets,
        triggers,
    )

    words = Vocabulary(
        amounts.WORDS,
        colors.WORDS,
        conditions.WORDS,
        control.WORDS,
        effects.WORDS,
        filters.WORDS,
        modifiers.WORDS,
        references.WORDS,
        selections.WORDS,
        selectors.WORDS,
        subsets.WORDS,
        sentences.WORDS,
        triggers.WORDS,
    )
    words.lack("life", _("this game has no life."))
    words.lack("damage toughness", _("this game has no damage."))
    words.lack("target", _("this game has no targets. Write 'one', as in 'one enemy card'."))
    words.lack(
        "sacrifice sacrificed",
        _("this game has no sacrifice. Write 'put ... into graveyard', or 'dies'."),
    )
    words.lack(
        "exile", _("this game has no exile. Write 'put ... under deck', or 'into graveyard'.")
    )
    words.lack("counters", _("this game has no counters. Write 'gains power +1 from now on'."))
    words.lack(
        "destroyed", _("no word of this game asks what is destroyed. For the event, write 'dies'.")
    )
    return words
